// gore_world_check: trial loads that change nothing, and what checker.lua asks of C.
#include "bindings/check/check_scripts.h"

const char *annotation_source(const char *path);

enum { MOST_TRIALS = 500 };

typedef struct Check {
    const char *path;
    Error failure; ///< Of the latest trial.
    bool again;
    Error *first_mistake;
    int mistake_count;
} Check;

static int run_trial(lua_State *lua) {
    const Check *check = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "check_trial");
    lua_pushstring(lua, check->path);
    lua_call(lua, 1, 0);
    return 0;
}

static int note_failure(lua_State *lua) {
    Check *check = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "check_failed");
    lua_pushstring(lua, check->failure.message);
    lua_call(lua, 1, 1);
    check->again = lua_toboolean(lua, -1);
    return 0;
}

static int read_code(lua_State *lua) {
    vm_push_entry_point(lua, "check_code");
    lua_call(lua, 0, 0);
    return 0;
}

static int report_mistakes(lua_State *lua) {
    Check *check = lua_touserdata(lua, 1);
    Scripts *scripts = vm_scripts(lua);
    vm_push_entry_point(lua, "check_end");
    lua_call(lua, 0, 1);
    scripts->traceback.message[0] = '\0';
    check->mistake_count = (int)lua_objlen(lua, -1);
    for (int i = 1; i <= check->mistake_count; i++) {
        Error mistake;
        lua_rawgeti(lua, -1, i);
        error_format(&mistake, GORE_SCRIPT_ERROR, "%s", lua_tostring(lua, -1));
        lua_pop(lua, 1);
        if (i == 1) *check->first_mistake = mistake;
        vm_report(scripts, &mistake);
    }
    return 0;
}

bool scripts_check(Scripts *scripts, const char *path, Error *error) {
    GoreWorld *world = scripts->world;
    Check check = {.path = path, .again = true, .first_mistake = error};
    Catalog earlier = {0}; // It holds the bodies that the next trial would derive again.
    Error ignored;
    int watched = scripts->watched.count;
    bool reported = false;
    for (int trial = 1; check.again; trial++) {
        Catalog catalog = {.arena = {.allocator = world_allocator(world)}};
        check.again = false;
        if (!vm_begin_load(scripts, &catalog, &check.failure) ||
            !vm_protect(scripts, PHASE_DECLARING, run_trial, &check, &check.failure)) {
            vm_protect(scripts, PHASE_IDLE, note_failure, &check, &ignored);
        }
        check.again &= trial < MOST_TRIALS;
        if (!check.again) {
            if (!vm_protect(scripts, PHASE_DECLARING, read_code, NULL, &check.failure))
                vm_protect(scripts, PHASE_IDLE, note_failure, &(Check){.failure = check.failure},
                           &ignored);
            reported = vm_protect(scripts, PHASE_IDLE, report_mistakes, &check, error);
        }
        vm_abandon_load(scripts);
        catalog_clear(&earlier, world_assets(world));
        earlier = catalog;
    }
    catalog_clear(&earlier, world_assets(world));
    scripts->watched.count = watched;
    return reported && check.mistake_count == 0;
}

static void append_name(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

/// Pushes a new list, which is also the field `key` of the table at index 2.
static void open_list(lua_State *lua, const char *key) {
    lua_settop(lua, 2);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, key);
}

/// (the name of an enemy that this load has built) -> a prelude.Body
static int native_describe_body(lua_State *lua) {
    const EnemyType *type = catalog_enemy(vm_scripts(lua)->building, luaL_checkstring(lua, 1));
    if (!type) return luaL_error(lua, "that enemy has not been built");
    const Character *character = type->character;
    const Anatomy *anatomy = character->anatomy;
    lua_newtable(lua);
    open_list(lua, "parts");
    for (int i = 0; i < anatomy->part_count; i++) {
        append_name(lua, anatomy->parts[i].name);
        append_name(lua, zone_names[anatomy->parts[i].zone]);
    }
    open_list(lua, "innards");
    for (int i = 0; i < character->sliced->slice_count; i++)
        append_name(lua, character->sliced->slices[i].name);
    for (int i = 0; i < character->innards->count; i++) {
        append_name(lua, character->innards->items[i].name);
        append_name(lua, character->innards->items[i].group);
    }
    open_list(lua, "joints");
    for (int i = 0; i < anatomy->skeleton.bone_count; i++)
        append_name(lua, anatomy->skeleton.bones[i].name);
    open_list(lua, "clips");
    for (int i = 0; i < character->clip_count; i++) append_name(lua, character->clips[i].name);
    lua_settop(lua, 2);
    return 1;
}

/// (path) -> the script as this load read it
static int native_source(lua_State *lua) {
    vm_push_registry_table(lua, "sources");
    lua_getfield(lua, -1, luaL_checkstring(lua, 1));
    return 1;
}

/// (a file's name) -> its text; for "", the files' names
static int native_annotations(lua_State *lua) {
    lua_pushstring(lua, annotation_source(luaL_checkstring(lua, 1)));
    return 1;
}

static const luaL_Reg native[] = {{"describe_body", native_describe_body},
                                  {"source", native_source},
                                  {"annotations", native_annotations},
                                  {NULL, NULL}};

const Binding checking_binding = {.native = native};
