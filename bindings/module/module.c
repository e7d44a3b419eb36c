// require("gore"): a world's life and its loop.
#include "bindings/module/module.h"

#include "base/host_state.h"

#include <string.h>

const char *binding_source(const char *path);

enum { MOST_SEARCH_PATHS = 64 };
static const char handle_type[] = "gore.world", codecs_name[] = "gore.codecs";

int module_fail(lua_State *lua, const char *message) {
    lua_pushstring(lua, message);
    return lua_error(lua);
}

void module_check(lua_State *lua, const GoreWorld *world, GoreResult result) {
    if (result != GORE_OK) module_fail(lua, gore_world_error(world));
}

HostedWorld *module_world(lua_State *lua) {
    HostedWorld *hosted = luaL_checkudata(lua, 1, handle_type);
    if (!hosted->world) module_fail(lua, "this world has been destroyed");
    hosted->caller = lua;
    return hosted;
}

void module_push_codec(lua_State *lua, HostedWorld *hosted) {
    lua_getfield(lua, LUA_REGISTRYINDEX, codecs_name);
    lua_pushlightuserdata(lua, hosted);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

static int destroy(lua_State *lua) {
    HostedWorld *hosted = luaL_checkudata(lua, 1, handle_type);
    GoreWorld *world = hosted->world;
    hosted->world = NULL;
    gore_world_destroy(world);
    return 0;
}

/// gore.lua has checked the type and the range of each option.
static double number_option(lua_State *lua, const char *name, double otherwise) {
    lua_getfield(lua, 2, name);
    double number = luaL_optnumber(lua, -1, otherwise);
    lua_pop(lua, 1);
    return number;
}

/// (codec, options) -> handle
static int create(lua_State *lua) {
    GoreWorldDef def = gore_world_def();
    def.seed = (uint64_t)number_option(lua, "seed", (double)def.seed);
    def.threads = (uint32_t)number_option(lua, "threads", def.threads);
    def.max_actors = (uint32_t)number_option(lua, "max_actors", def.max_actors);
    def.max_bodies = (uint32_t)number_option(lua, "max_bodies", def.max_bodies);
    def.script_memory_limit =
        (uint32_t)number_option(lua, "script_memory_limit", def.script_memory_limit);
    def.gravity = (GoreVec3){(float)number_option(lua, "gravity_x", def.gravity.x),
                             (float)number_option(lua, "gravity_y", def.gravity.y),
                             (float)number_option(lua, "gravity_z", def.gravity.z)};
    def.physics = (int)number_option(lua, "physics", def.physics);
    lua_getfield(lua, 2, "stock_folder");
    def.stock_folder = lua_tostring(lua, -1);
    lua_getfield(lua, 2, "background_loading");
    def.background_loading.enabled = lua_toboolean(lua, -1);
    lua_getfield(lua, 2, "ground");
    def.ground = lua_isnil(lua, -1) ? def.ground : lua_toboolean(lua, -1);

    const char *paths[MOST_SEARCH_PATHS];
    def.search_paths = paths;
    lua_getfield(lua, 2, "search_paths");
    def.search_path_count = (uint32_t)lua_objlen(lua, -1);
    if (def.search_path_count > MOST_SEARCH_PATHS)
        return module_fail(lua, "\"search_paths\" lists too many folders");
    for (uint32_t i = 0; i < def.search_path_count; i++) {
        lua_rawgeti(lua, -1, (int)i + 1);
        paths[i] = lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }

    HostedWorld *hosted = lua_newuserdata(lua, sizeof *hosted);
    *hosted = (HostedWorld){0};
    luaL_setmetatable(lua, handle_type);
    lua_pushvalue(lua, 1);
    lua_setfenv(lua, -2);
    lua_getfield(lua, LUA_REGISTRYINDEX, codecs_name);
    lua_pushlightuserdata(lua, hosted);
    lua_pushvalue(lua, 1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    module_check(lua, NULL, gore_world_create(&def, &hosted->world));
    return 1;
}

/// -> true, or nil and why not
static int push_outcome(lua_State *lua, const GoreWorld *world, bool succeeded) {
    if (succeeded) {
        lua_pushboolean(lua, true);
        return 1;
    }
    lua_pushnil(lua);
    lua_pushstring(lua, gore_world_error(world));
    return 2;
}

/// (handle, path?) -> true, or nil and why not
static int load(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    GoreScriptDef def = gore_script_def();
    def.path = lua_tostring(lua, 2);
    return push_outcome(lua, world, gore_world_load(world, &def) == GORE_OK);
}

static int add_script(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    return push_outcome(lua, world, gore_world_add_script(world, lua_tostring(lua, 2)) == GORE_OK);
}

static int remove_script(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    return push_outcome(lua, world,
                        gore_world_remove_script(world, lua_tostring(lua, 2)) == GORE_OK);
}

/// Completes world:define_enemy, whose fields have crossed as a request.
static int load_amended(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    return push_outcome(lua, world, scripts_load_amended(world_scripts(world), world_error(world)));
}

/// (handle, x, y, z)
static int shift_origin(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    GoreVec3 origin = {(float)lua_tonumber(lua, 2), (float)lua_tonumber(lua, 3),
                       (float)lua_tonumber(lua, 4)};
    return push_outcome(lua, world, gore_world_shift_origin(world, origin) == GORE_OK);
}

typedef struct ZoneMark {
    HostedWorld *hosted;
    const char *name;
    bool begins;
} ZoneMark;

static int call_profiler(lua_State *lua) {
    const ZoneMark *zone = lua_touserdata(lua, 1);
    module_push_codec(lua, zone->hosted);
    lua_getfield(lua, -1, "profiler");
    lua_pushstring(lua, zone->name);
    lua_pushboolean(lua, zone->begins);
    lua_call(lua, 2, 0);
    return 0;
}

/// An error in the host's function is dropped: it cannot unwind through the world.
static void mark_zone(ZoneMark zone) {
    lua_State *caller = zone.hosted->caller;
    int top = lua_gettop(caller);
    lua_cpcall(caller, call_profiler, &zone);
    lua_settop(caller, top);
}

static void begin_zone(void *hosted, const char *name) {
    mark_zone((ZoneMark){hosted, name, true});
}

static void end_zone(void *hosted, const char *name) {
    mark_zone((ZoneMark){hosted, name, false});
}

/// (handle, whether to call the codec's `profiler`)
static int set_profiler(lua_State *lua) {
    HostedWorld *hosted = module_world(lua);
    GoreProfilerDef def = {sizeof def, begin_zone, end_zone, hosted};
    module_check(lua, hosted->world,
                 gore_world_set_profiler(hosted->world, lua_toboolean(lua, 2) ? &def : NULL));
    return 0;
}

static int watch(lua_State *lua) {
    gore_world_watch(module_world(lua)->world);
    return 0;
}

static int start_scene(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world, gore_world_start_scene(world));
    return 0;
}

/// (handle) -> bytes
static int save(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    const void *bytes = NULL;
    size_t size = 0;
    module_check(lua, world, gore_world_save(world, &bytes, &size));
    lua_pushlstring(lua, bytes, size);
    return 1;
}

/// (handle, bytes, start_scene) -> true, and the losses if there are any; or nil and why not
static int restore(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    GoreRestoreDef def = gore_restore_def();
    def.start_scene = lua_toboolean(lua, 3);
    size_t size = 0;
    const char *bytes = lua_tolstring(lua, 2, &size), *losses = "";
    if (gore_world_restore(world, bytes, size, &def, &losses) != GORE_OK) {
        lua_pushnil(lua);
        lua_pushstring(lua, gore_world_error(world));
        return 2;
    }
    lua_pushboolean(lua, true);
    lua_pushstring(lua, losses[0] ? losses : NULL);
    return 2;
}

static int scene_is_running(lua_State *lua) {
    lua_pushboolean(lua, gore_world_scene_is_running(module_world(lua)->world));
    return 1;
}

static int player_has_control(lua_State *lua) {
    lua_pushboolean(lua, gore_world_player_has_control(module_world(lua)->world));
    return 1;
}

static int update(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world, gore_world_update(world, lua_tonumber(lua, 2)));
    return 0;
}

static int tick(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world, gore_world_tick(world));
    return 0;
}

static int set_time_scale(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world, gore_world_set_time_scale(world, (float)lua_tonumber(lua, 2)));
    return 0;
}

static int time_scale(lua_State *lua) {
    lua_pushnumber(lua, gore_world_time_scale(module_world(lua)->world));
    return 1;
}

static int set_input(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world,
                 gore_world_set_input(world, lua_tostring(lua, 2), (float)lua_tonumber(lua, 3)));
    return 0;
}

static int sound_speed(lua_State *lua) {
    lua_pushnumber(lua, gore_world_sound_speed(module_world(lua)->world));
    return 1;
}

/// A voice's id is one number to the host: its generation times this, plus its index.
enum { VOICE_INDICES = 1 << 16 };

/// Returns the table on top of the stack, and the three numbers of a position if it has one.
static int return_placed(lua_State *lua, bool has_position, GoreVec3 position) {
    if (!has_position) return 1;
    lua_pushnumber(lua, position.x);
    lua_pushnumber(lua, position.y);
    lua_pushnumber(lua, position.z);
    return 4;
}

/// (handle, voice) -> as `next_cue`
static int voice(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    double number = luaL_checknumber(lua, 2);
    uint64_t id = number >= 0 && number < 0x1p48 ? (uint64_t)number : 0;
    const GoreVoice *now = gore_world_voice(
        world, (GoreVoiceId){(uint32_t)(id % VOICE_INDICES), (uint32_t)(id / VOICE_INDICES)});
    if (!now) return 0;
    lua_newtable(lua);
    vm_set_boolean(lua, "stopped", now->stopped);
    vm_set_number(lua, "volume", now->volume);
    vm_set_number(lua, "pitch", now->pitch);
    return return_placed(lua, now->has_position, now->position);
}

/// (handle) -> cue, and its position's three numbers if it has one; or nothing
static int next_cue(lua_State *lua) {
    const GoreCue *cue = gore_world_next_cue(module_world(lua)->world);
    if (!cue) return 0;
    lua_newtable(lua);
    vm_set_string(lua, "sound", cue->sound);
    vm_set_string(lua, "path", cue->path);
    vm_set_number(lua, "reach", cue->reach);
    vm_set_number(lua, "volume", cue->volume);
    vm_set_number(lua, "pitch", cue->pitch);
    vm_set_boolean(lua, "slows", cue->slows);
    vm_set_boolean(lua, "loop", cue->loop);
    vm_set_number(lua, "voice", (double)cue->voice.generation * VOICE_INDICES + cue->voice.index);
    return return_placed(lua, cue->has_position, cue->position);
}

/// (a Lua file's path within bindings/) -> function
static int compile(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const char *source = binding_source(name);
    if (!source) return luaL_error(lua, "the gore module has no file %s", name);
    if (luaL_loadbuffer(lua, source, strlen(source), lua_pushfstring(lua, "=gore:%s", name)) != 0)
        return lua_error(lua);
    return 1;
}

static const luaL_Reg functions[] = {{"create", create},
                                     {"destroy", destroy},
                                     {"load", load},
                                     {"watch", watch},
                                     {"add_script", add_script},
                                     {"remove_script", remove_script},
                                     {"load_amended", load_amended},
                                     {"shift_origin", shift_origin},
                                     {"set_profiler", set_profiler},
                                     {"start_scene", start_scene},
                                     {"save", save},
                                     {"restore", restore},
                                     {"scene_is_running", scene_is_running},
                                     {"player_has_control", player_has_control},
                                     {"update", update},
                                     {"tick", tick},
                                     {"set_time_scale", set_time_scale},
                                     {"time_scale", time_scale},
                                     {"set_input", set_input},
                                     {"sound_speed", sound_speed},
                                     {"next_cue", next_cue},
                                     {"voice", voice},
                                     {"compile", compile},
                                     {NULL, NULL}};

/// Calls its upvalue in Gore's floating-point state and locale. The call is protected, so that an
/// error restores the host's too.
static int entry_point(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    HostState host;
    host_state_save(&host);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    host_state_restore(&host);
    return status == 0 ? lua_gettop(lua) : lua_error(lua);
}

/// Replaces each function in the table on top of the stack with an entry point for it.
static void add_entry_points(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushcclosure(lua, entry_point, 1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

GORE_API int luaopen_gore(lua_State *lua);
int luaopen_gore(lua_State *lua) {
    luaL_newmetatable(lua, handle_type);
    lua_pushcfunction(lua, destroy);
    lua_pushcclosure(lua, entry_point, 1);
    lua_setfield(lua, -2, "__gc");
    // Weak, so that a world that the host has dropped is collected.
    if (luaL_newmetatable(lua, codecs_name)) {
        vm_set_string(lua, "__mode", "v");
        lua_pushvalue(lua, -1);
        lua_setmetatable(lua, -2);
    }

    lua_pushcfunction(lua, compile);
    lua_pushliteral(lua, "module/gore.lua");
    lua_call(lua, 1, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    luaL_setfuncs(lua, module_exchange_functions, 0);
    luaL_setfuncs(lua, module_batch_functions, 0);
    luaL_setfuncs(lua, module_model_functions, 0);
    add_entry_points(lua);
    vm_set_string(lua, "version", GORE_VERSION);
    lua_call(lua, 1, 1);
    return 1;
}
