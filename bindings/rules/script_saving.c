// The section "scripts": one Lua table, with the actors' `data`; and for a world, with
// what prelude/saving.lua gives.
#include "bindings/api/saved_values.h"
#include "bindings/rules/rules.h"

static bool is_empty(lua_State *lua, int table) {
    lua_pushnil(lua);
    if (!lua_next(lua, table)) return true;
    lua_pop(lua, 2);
    return false;
}

static int run_save(lua_State *lua) {
    Snapshot *snapshot = lua_touserdata(lua, 1);
    if (snapshot->is_world) {
        vm_push_entry_point(lua, "save_state");
        lua_call(lua, 0, 1);
    } else {
        lua_newtable(lua);
    }
    // A list of actors and their data in turn, which needs no sorting.
    lua_newtable(lua);
    vm_push_registry_table(lua, "actors");
    int top = lua_gettop(lua), saved = top - 2, list = top - 1, count = 0;
    for (int i = 0; i < snapshot->actor_count; i++, lua_settop(lua, top)) {
        lua_rawgeti(lua, top, (int)snapshot->actors[i].actor->number);
        if (lua_isnil(lua, -1)) continue;
        lua_getfenv(lua, -1);
        if (is_empty(lua, lua_gettop(lua))) continue;
        count += 2;
        lua_rawseti(lua, list, count);
        lua_rawseti(lua, list, count - 1);
    }
    lua_settop(lua, list);
    lua_setfield(lua, saved, "data");
    api_save_value(lua, saved, snapshot);
    return 0;
}

bool scripts_save(Scripts *scripts, Snapshot *snapshot, Error *error) {
    return vm_protect(scripts, PHASE_IDLE, run_save, snapshot, error);
}

static int run_restore(lua_State *lua) {
    Snapshot *snapshot = lua_touserdata(lua, 1);
    for (int i = 0; !snapshot->is_world && i < snapshot->actor_count; i++) {
        vm_push_entry_point(lua, "clear_data");
        api_push_actor(lua, ID_OF(GoreActorId, snapshot->actors[i].actor->id));
        lua_call(lua, 1, 0);
    }
    api_restore_value(lua, snapshot);
    if (!lua_istable(lua, -1)) lua_newtable(lua);
    int saved = lua_gettop(lua);
    vm_push_entry_point(lua, "restore_data");
    lua_pushvalue(lua, saved);
    lua_call(lua, 1, 0);
    if (!snapshot->is_world) return 0;
    vm_push_entry_point(lua, "restore_state");
    lua_pushvalue(lua, saved);
    lua_call(lua, 1, 0);
    return 0;
}

static int run_finish(lua_State *lua) {
    vm_push_entry_point(lua, "finish_restoring");
    lua_call(lua, 0, 0);
    return 0;
}

void scripts_restore(Scripts *scripts, Snapshot *snapshot) {
    Error error;
    if (!vm_protect(scripts, PHASE_IDLE, run_restore, snapshot, &error))
        snapshot_lose(snapshot, "the scripts' data is left out: %s", error.message);
    if (!snapshot->is_world) {
        // A death that was playing here must not go on to push the corpse that replaces it.
        for (int i = 0; i < snapshot->actor_count; i++) {
            const Actor *actor = snapshot->actors[i].actor;
            if (!actor->alive) scripts_cancel_handlers(scripts, actor->id);
        }
        return;
    }
    if (!vm_load_again(scripts, &error))
        snapshot_lose(snapshot, "the scripts could not run again: %s", error.message);
    if (!vm_protect(scripts, PHASE_IDLE, run_finish, NULL, &error))
        snapshot_lose(snapshot, "gore.state may be incomplete: %s", error.message);
}
