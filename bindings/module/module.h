// The C half of the module for Lua hosts. Only gore.lua can reach these functions, and it sees to
// it that nothing, not even a finalizer, enters a world that is in the middle of another call.
#pragma once

#include "bindings/api/api.h"

/// A userdata in the host's state, and the first argument of each function. Its environment table
/// is the host's codec for the world (see marshal.h).
typedef struct HostedWorld {
    GoreWorld *world;  ///< Null once it has been destroyed.
    lua_State *caller; ///< The host's coroutine that is calling into the world.
} HostedWorld;

/// The world in the first argument, whose caller is from now on `lua`.
HostedWorld *module_world(lua_State *lua);
/// Pushes the host's codec for a world that is in use.
void module_push_codec(lua_State *lua, HostedWorld *hosted);
/// Raises `message`. gore.lua adds the place in the host's code.
int module_fail(lua_State *lua, const char *message);
/// Raises the world's error unless `result` is GORE_OK.
void module_check(lua_State *lua, const GoreWorld *world, GoreResult result);

extern const luaL_Reg module_exchange_functions[], module_batch_functions[],
    module_model_functions[];
