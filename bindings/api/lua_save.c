// Saving and restoring one actor from Lua.
#include "bindings/api/api.h"

static int save(lua_State *lua) {
    const void *bytes = NULL;
    size_t size = 0;
    vm_check(lua, gore_actor_save(vm_world_to_change(lua), api_check_actor(lua, 1), &bytes, &size));
    lua_pushlstring(lua, bytes, size);
    return 1;
}

/// (bytes, actor?) -> actor, losses?; or nil and why not
static int restore_actor(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    if (lua_type(lua, 1) != LUA_TSTRING)
        vm_fail(lua, NULL, "expected what actor:save() returned, not %s", luaL_typename(lua, 1));
    size_t size = 0;
    const char *bytes = lua_tolstring(lua, 1, &size), *losses = "";
    GoreActorId actor = {0};
    if (!lua_isnoneornil(lua, 2)) actor = ID_OF(GoreActorId, api_existing_actor(lua, 2)->id);
    if (gore_actor_restore(world, bytes, size, &actor, &losses) != GORE_OK) {
        lua_pushnil(lua);
        lua_pushstring(lua, gore_world_error(world));
        return 2;
    }
    api_push_actor(lua, actor);
    lua_pushstring(lua, losses[0] ? losses : NULL);
    return 2;
}

static void define_types(lua_State *lua) {
    vm_define_type(lua, "actor", (const luaL_Reg[]){{"save", save}, {NULL, NULL}}, NULL);
}

static const luaL_Reg gore[] = {{"restore_actor", restore_actor}, {NULL, NULL}};

const Binding save_binding = {.gore = gore, .define_types = define_types};
