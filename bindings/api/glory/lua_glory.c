// Glory kills in Lua: starting and ending them. rules/glory.lua chooses which.
#include "bindings/api/glory/lua_glory.h"

#include "bindings/api/api.h"

Glory *api_playing_glory(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    Glory *glory = world_glory(vm_world_to_change(lua));
    if (!glory->playing || glory->return_ticks >= 0) vm_fail(lua, NULL, "this glory kill is over");
    arena_reset(&world_simulation(scripts->world)->scratch);
    return glory;
}

/// A kill's tasks end with it, and it ends once its victim has been removed.
static bool kill_is_over(GoreWorld *world, const Task *task) {
    const Glory *glory = world_glory(world);
    if (!world_find_actor(world, ID_OF(GoreActorId, glory->victim)) && glory->return_ticks < 0)
        glory_end(world, "removed");
    return task->owner.index != glory->playing || glory->return_ticks >= 0;
}

/// A kill cannot go on without any one of its tasks.
static void end_kill_on_failure(GoreWorld *world, const Task *task, bool failed) {
    if (failed && task->owner.index == world_glory(world)->playing)
        glory_end(world, "script_error");
}

static Task task_of_kill(uint32_t number) {
    static const TaskKind kind = {.is_cancelled = kill_is_over, .ended = end_kill_on_failure};
    return (Task){.kind = &kind, .owner = {.index = number}};
}

bool api_is_in_glory_kill(lua_State *lua) {
    const Scripts *scripts = vm_scripts(lua);
    const Glory *glory = world_glory(scripts->world);
    const Task *task =
        scripts->running_task >= 0 ? &scripts->tasks.items[scripts->running_task] : NULL;
    return task && task->kind == task_of_kill(0).kind && task->owner.index == glory->playing &&
           glory->return_ticks < 0;
}

/// (request) checks its fields.
static int check_request(lua_State *lua) {
    GoreGloryKillDef def = gore_glory_kill_def();
    vm_read_fields(lua, 1, glory_kill_fields, &def);
    if (!lua_istable(lua, 1)) return 0;
    lua_getfield(lua, 1, "victim");
    if (!lua_isnil(lua, -1)) api_check_actor(lua, -1);
    return 0;
}

/// (victim, name, eye, aim, script) -> its number
static int begin(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    Actor *victim = api_existing_actor(lua, 1);
    const char *name = vm_check_string(lua, 2, "name");
    Vec3 eye = v3_from_public(vm_check_vector(lua, 3, "from"));
    Vec3 aim = v3_from_public(vm_check_vector(lua, 4, "aim"));
    glory_end(world, "cancelled");
    vm_queue_task(lua, 5, task_of_kill(world_glory(world)->played + 1));
    glory_begin(world, victim, name, eye, aim);
    lua_pushnumber(lua, world_glory(world)->playing);
    return 1;
}

/// (function) runs it alongside, for as long as the kill lasts.
static int start_task(lua_State *lua) {
    vm_queue_task(lua, 1, task_of_kill(api_playing_glory(lua)->playing));
    return 0;
}

static int finish(lua_State *lua) {
    glory_finish(vm_world_to_change(lua));
    return 0;
}

static int cancel(lua_State *lua) {
    glory_end(vm_world_to_change(lua), "cancelled");
    return 0;
}

static int doom(lua_State *lua) {
    api_playing_glory(lua);
    glory_kill_victim(vm_world(lua));
    return 0;
}

/// () -> the number of the kill that is playing or 0, and whether the player has control
static int playing(lua_State *lua) {
    lua_pushnumber(lua, world_glory(vm_world(lua))->playing);
    lua_pushboolean(lua, gore_world_player_has_control(vm_world(lua)));
    return 2;
}

/// (actor, point) -> the name of its nearest part
static int part_nearest(lua_State *lua) {
    Actor *actor = api_existing_actor(lua, 1);
    Vec3 point = v3_from_public(vm_check_vector(lua, 2, "aim"));
    int part = actor_part_nearest(world_simulation(vm_world(lua)), actor, point);
    lua_pushstring(lua, actor_anatomy(actor)->parts[part].name);
    return 1;
}

static int ask_predicate(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "glory predicate");
    lua_call(lua, 0, 0);
    return 0;
}

/// (function) calls it as a rule, which only reads. Its errors are reported, and go no further.
static int ask(lua_State *lua) {
    Error error;
    lua_settop(lua, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "glory predicate");
    if (!vm_protect(vm_scripts(lua), PHASE_QUERY, ask_predicate, NULL, &error))
        vm_report(vm_scripts(lua), &error);
    return 0;
}

static int glory_kills(lua_State *lua) {
    api_existing_actor(lua, 1);
    vm_push_entry_point(lua, "glory_kills");
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

typedef struct HostRequest {
    const GoreGloryKillDef *def;
    Error *error;
    bool started;
} HostRequest;

static int start_for_host(lua_State *lua) {
    HostRequest *request = lua_touserdata(lua, 1);
    const GoreGloryKillDef *def = request->def;
    vm_push_entry_point(lua, "glory_kill");
    lua_newtable(lua);
    api_push_actor(lua, def->victim);
    lua_setfield(lua, -2, "victim");
    if (def->has_from) vm_set_vector(lua, "from", def->from);
    if (def->has_aim) vm_set_vector(lua, "aim", def->aim);
    vm_set_string(lua, "weapon", def->weapon);
    vm_set_string(lua, "force", def->force);
    lua_call(lua, 1, 2);
    request->started = lua_toboolean(lua, -2);
    if (!request->started)
        error_format(request->error, GORE_NOT_FOUND, "%s", lua_tostring(lua, -1));
    return 0;
}

bool scripts_glory_kill(Scripts *scripts, const GoreGloryKillDef *def, Error *error) {
    HostRequest request = {def, error, false};
    return vm_protect(scripts, PHASE_RUNNING, start_for_host, &request, error) && request.started;
}

static int motions(lua_State *lua) {
    lua_newtable(lua);
    luaL_setfuncs(lua, glory_motion_functions, 0);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_actor[] = {{"glory_kills", glory_kills}, {NULL, NULL}};
    vm_define_type(lua, "actor", of_actor, NULL);
}

static const luaL_Reg native[] = {{"glory_check_request", check_request},
                                  {"glory_begin", begin},
                                  {"glory_start_task", start_task},
                                  {"glory_finish", finish},
                                  {"glory_cancel", cancel},
                                  {"glory_doom", doom},
                                  {"glory_playing", playing},
                                  {"glory_part_nearest", part_nearest},
                                  {"glory_ask", ask},
                                  {"glory_motions", motions},
                                  {NULL, NULL}};

const Binding glory_binding = {.native = native, .define_types = define_types};
