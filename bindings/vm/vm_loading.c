// Loading and reloading. Each load runs in a fresh environment and builds a catalog of its own;
// only when all of it has succeeded does anything in the world change.
#include "bindings/vm/vm.h"

#include <stdio.h>
#include <string.h>

const char *stock_script_source(const char *path);

enum { LARGEST_SCRIPT_BYTES = 16 << 20, MOST_LEVELS_ABOVE_A_SPEC = 3 };

/// Watching where a file is not notices one that appears there.
static bool is_in(lua_State *lua, const char *folder, const char *name, char path[PATH_CAPACITY]) {
    if (!path_join(path, folder, name)) return false;
    vm_watch_file(lua, path);
    return file_stamp(vm_files(vm_scripts(lua)), path) != 0;
}

static bool is_on_search_path(lua_State *lua, const char *name, char path[PATH_CAPACITY]) {
    const Assets *assets = world_assets(vm_world(lua));
    for (int i = 0; i < assets->search_paths.count; i++) {
        if (is_in(lua, assets->search_paths.items[i], name, path)) return true;
    }
    return false;
}

/// If it is nowhere, `path` is where it would be beside the script.
static void find_file_beside(lua_State *lua, const char *script, const char *name,
                             char path[PATH_CAPACITY]) {
    char folder[PATH_CAPACITY];
    path_folder(folder, script);
    if (assets_host_model(world_assets(vm_world(lua)), name))
        path_join(path, "", name);
    else if (!is_in(lua, folder, name, path) && !is_on_search_path(lua, name, path))
        path_join(path, folder, name);
}

void vm_find_file(lua_State *lua, const char *name, char path[PATH_CAPACITY]) {
    lua_Debug frame;
    find_file_beside(lua, vm_find_caller(lua, &frame) ? frame.source + 1 : "", name, path);
}

/// (name, the script that named it) -> path
static int native_find_file(lua_State *lua) {
    char path[PATH_CAPACITY];
    find_file_beside(lua, luaL_checkstring(lua, 2), luaL_checkstring(lua, 1), path);
    lua_pushstring(lua, path);
    return 1;
}

/// A spec may be kept in a folder below the scripts that it tests.
static bool is_above_spec(lua_State *lua, const char *spec, const char *name,
                          char path[PATH_CAPACITY]) {
    char folder[PATH_CAPACITY], inner[PATH_CAPACITY];
    path_folder(folder, spec);
    for (int level = 0; level < MOST_LEVELS_ABOVE_A_SPEC && path_has_extension(spec, "_spec.lua");
         level++) {
        snprintf(inner, sizeof inner, "%.*s", (int)strlen(folder) - (folder[0] != '\0'), folder);
        const char *last = path_file_name(inner);
        if (!last[0] || strcmp(last, ".") == 0 || strcmp(last, "..") == 0) {
            snprintf(inner, sizeof inner, "%s", folder);
            if (!path_join(folder, inner, "../")) return false;
        } else {
            path_folder(folder, inner);
        }
        if (is_in(lua, folder, name, path)) return true;
    }
    return false;
}

/// (file name, ...) -> path. It looks beside each of the other files given, then on the search
/// path, then among the scripts compiled in.
static int native_find_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    char path[PATH_CAPACITY], folder[PATH_CAPACITY];
    bool found = false;
    for (int i = 2; !found && i <= lua_gettop(lua); i++) {
        path_folder(folder, luaL_checkstring(lua, i));
        found = is_in(lua, folder, name, path);
    }
    if (found || (lua_gettop(lua) > 1 && is_above_spec(lua, lua_tostring(lua, -1), name, path)) ||
        is_on_search_path(lua, name, path)) {
        lua_pushstring(lua, path);
        return 1;
    }
    if (!stock_script_source(name)) return 0;
    lua_pushfstring(lua, "<stock>/%s", name);
    return 1;
}

/// (path, environment) -> function
static int native_compile(lua_State *lua) {
    static const char stock_folder[] = "<stock>/";
    Scripts *scripts = vm_scripts(lua);
    const char *path = luaL_checkstring(lua, 1);
    bool compiled_in = strncmp(path, stock_folder, strlen(stock_folder)) == 0;
    const char *source = compiled_in ? stock_script_source(path + strlen(stock_folder)) : NULL;
    size_t size = source ? strlen(source) : 0;
    if (!source) {
        Bytes bytes;
        Error error;
        vm_watch_file(lua, path);
        arena_reset(&scripts->scratch);
        if (!file_read(vm_files(scripts), &scripts->scratch, path, LARGEST_SCRIPT_BYTES, &bytes,
                       &error) ||
            !file_decode_text(&scripts->scratch, &bytes, &error)) {
            vm_fail(lua, NULL, "%s", error.message);
        }
        source = (const char *)bytes.data;
        size = bytes.size;
    }
    vm_push_registry_table(lua, "sources");
    lua_pushlstring(lua, source, size);
    lua_setfield(lua, -2, path);
    if (source[0] == LUA_SIGNATURE[0])
        vm_fail(lua, NULL, "%s: scripts must be source text, not bytecode", path);
    if (luaL_loadbufferx(lua, source, size, lua_pushfstring(lua, "@%s", path), "t") != 0)
        return lua_error(lua);
    lua_pushvalue(lua, 2);
    lua_setfenv(lua, -2);
    return 1;
}

static void push_or_nil(lua_State *lua, const char *text) {
    lua_pushstring(lua, text[0] ? text : NULL);
}

static int set_sources_aside(lua_State *lua) {
    // What the last load left, or a failed one, must not count against this one's memory.
    lua_gc(lua, LUA_GCCOLLECT, 0);
    vm_push_registry_table(lua, "sources");
    lua_setfield(lua, LUA_REGISTRYINDEX, "sources in force");
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "sources");
    return 0;
}

bool vm_begin_load(Scripts *scripts, Catalog *catalog, Error *error) {
    scripts->building = catalog;
    scripts->declaring_random = random_stream(world_seed(scripts->world), RANDOM_STREAM_DECLARING);
    return vm_protect(scripts, PHASE_IDLE, set_sources_aside, NULL, error);
}

static int run_undo(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "sources in force");
    lua_setfield(lua, LUA_REGISTRYINDEX, "sources");
    vm_push_entry_point(lua, "undo_load");
    lua_call(lua, 0, 0);
    return 0;
}

void vm_abandon_load(Scripts *scripts) {
    GoreWorld *world = scripts->world;
    Error ignored;
    scripts->building = NULL;
    vm_protect(scripts, PHASE_IDLE, run_undo, NULL, &ignored);
    world_abandon_load(world);
}

static int run_load(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    vm_push_entry_point(lua, "load");
    push_or_nil(lua, scripts->path);
    push_or_nil(lua, scripts->fallback_scene);
    const Catalog *in_use = world_catalog(scripts->world);
    lua_createtable(lua, in_use->enemies.count, 0);
    for (int i = 0; i < in_use->enemies.count; i++) {
        lua_pushstring(lua, in_use->enemies.items[i]->name);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_call(lua, 3, 0);
    return 0;
}

static bool load_again(Scripts *scripts, bool reports, Error *error) {
    GoreWorld *world = scripts->world;
    Assets *assets = world_assets(world);
    Catalog catalog = {.arena = {.allocator = world_allocator(world)}};
    scripts->watched.count = 0;
    assets_check_files(assets);
    assets->in_play = false;
    if (!vm_begin_load(scripts, &catalog, error) ||
        !vm_protect(scripts, PHASE_DECLARING, run_load, NULL, error)) {
        if (reports) vm_report(scripts, error);
        vm_abandon_load(scripts);
        catalog_clear(&catalog, assets);
        return false;
    }
    scripts->building = NULL;
    if (reports) events_push(world_events(world), (GoreEvent){.type = GORE_EVENT_RELOAD});
    world_commit_load(world, catalog);
    return true;
}

bool vm_load(Scripts *scripts, const GoreScriptDef *def, Error *error) {
    if (!path_join(scripts->path, "", def->path ? def->path : "") ||
        !path_join(scripts->fallback_scene, "", def->fallback_scene ? def->fallback_scene : "")) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "the script's path is too long");
    }
    return load_again(scripts, false, error);
}

const char *vm_path(const Scripts *scripts) {
    return scripts->path;
}

bool vm_load_again(Scripts *scripts, Error *error) {
    return load_again(scripts, false, error);
}

void vm_reload(Scripts *scripts) {
    Error error;
    load_again(scripts, true, &error);
}

bool vm_try_reload(Scripts *scripts, Error *error) {
    WatchedFiles in_force = scripts->watched;
    scripts->watched = (WatchedFiles){0};
    bool loaded = load_again(scripts, false, error);
    WatchedFiles unwanted = loaded ? in_force : scripts->watched;
    if (!loaded) scripts->watched = in_force;
    ARRAY_FREE(world_allocator(scripts->world), &unwanted);
    return loaded;
}

static int run_build(lua_State *lua) {
    vm_push_entry_point(lua, "build_enemy");
    lua_pushstring(lua, *(const char **)lua_touserdata(lua, 1));
    lua_call(lua, 1, 0);
    return 0;
}

bool vm_build_enemy(Scripts *scripts, const char *name, Error *error) {
    scripts->building = world_catalog(scripts->world);
    bool built = vm_protect(scripts, PHASE_DECLARING, run_build, (void *)&name, error);
    scripts->building = NULL;
    return built;
}

static const luaL_Reg native[] = {{"find_file", native_find_file},
                                  {"find_module", native_find_module},
                                  {"compile", native_compile},
                                  {NULL, NULL}};

const Binding loading_binding = {.native = native};
