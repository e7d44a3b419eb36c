// The workbench's way into bindings/workbench/commands.lua.
#include "bindings/api/api.h"

#include <gore/internal/workbench.h>

#include <stdio.h>

typedef struct Call {
    const char *name, *argument;
    GoreRow *rows;
    int count;
} Call;

static void call_entry_point(lua_State *lua, const char *function, const Call *call) {
    vm_push_entry_point(lua, function);
    lua_pushstring(lua, call->name);
    lua_pushstring(lua, call->argument ? call->argument : "");
    lua_call(lua, 2, 1);
}

static int run_command(lua_State *lua) {
    call_entry_point(lua, "workbench_command", lua_touserdata(lua, 1));
    return 0;
}

GoreResult gore_workbench_command(GoreWorld *world, const char *command, const char *argument) {
    Call call = {.name = command, .argument = argument};
    return world_result(world, vm_protect(world_scripts(world), PHASE_QUERY, run_command, &call,
                                          world_error(world)));
}

GoreResult gore_workbench_add_model(GoreWorld *world, const char *path) {
    if (!world_require(world, path, "path")) return world_error(world)->code;
    // Tried by itself first, since a declaration that fails would fail every load.
    CharacterDef def = {.path = path, .anatomy = anatomy_overrides_default()};
    EnemyType *trial = enemy_type_create(world_assets(world), "", &def, world_error(world));
    if (!trial) return world_error(world)->code;
    bool added = gore_workbench_command(world, "add_model", path) == GORE_OK &&
                 vm_load_again(world_scripts(world), world_error(world)) &&
                 world_enemy(world, path_file_name(path));
    enemy_type_release(world_assets(world), trial);
    return world_result(world, added);
}

static void read_text(lua_State *lua, const char *key, char *text, size_t size) {
    lua_getfield(lua, -1, key);
    snprintf(text, size, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "");
    lua_pop(lua, 1);
}

static bool read_point(lua_State *lua, const char *key, GoreVec3 *point) {
    lua_getfield(lua, -1, key);
    bool present = !lua_isnil(lua, -1);
    if (present) *point = vm_check_vector(lua, lua_gettop(lua), key);
    lua_pop(lua, 1);
    return present;
}

/// From the table on top of the stack.
static GoreRow read_row(lua_State *lua) {
    static const char *const styles[] = {"plain", "title", "chosen", "rejected", NULL};
    GoreRow row = {0};
    read_text(lua, "name", row.name, sizeof row.name);
    read_text(lua, "value", row.value, sizeof row.value);
    read_text(lua, "note", row.note, sizeof row.note);
    row.has_view = read_point(lua, "from", &row.from) && read_point(lua, "to", &row.to) &&
                   read_point(lua, "target", &row.target);
    lua_getfield(lua, -1, "style");
    lua_getfield(lua, -2, "share");
    row.style = (GoreRowStyle)luaL_checkoption(lua, -2, "plain", styles);
    row.share = (float)luaL_optnumber(lua, -1, -1);
    lua_pop(lua, 2);
    return row;
}

static int run_table(lua_State *lua) {
    Call *call = lua_touserdata(lua, 1);
    call_entry_point(lua, "workbench_table", call);
    if ((int)lua_objlen(lua, -1) < call->count) call->count = (int)lua_objlen(lua, -1);
    for (int i = 0; i < call->count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        call->rows[i] = read_row(lua);
        lua_pop(lua, 1);
    }
    return 0;
}

int gore_workbench_table(GoreWorld *world, const char *table, const char *argument, GoreRow *rows,
                         int capacity) {
    Call call = {.name = table, .argument = argument, .rows = rows, .count = capacity};
    Error ignored;
    return vm_protect(world_scripts(world), PHASE_QUERY, run_table, &call, &ignored) ? call.count
                                                                                     : 0;
}

/// (type) -> the table of its methods
static int native_methods_of(lua_State *lua) {
    vm_push_registry_table(lua, lua_pushfstring(lua, "%s methods", luaL_checkstring(lua, 1)));
    return 1;
}

static const luaL_Reg native[] = {{"methods_of", native_methods_of}, {NULL, NULL}};

const Binding workbench_binding = {.native = native};
