// Lua values in a save: booleans, numbers, strings, vectors, actors, parts, bodies, constraints,
// and tables of those, however they are shared or nested. Anything else is left out, as are
// metatables.
#pragma once

#include "bindings/api/api.h"
#include "world/saving/snapshot.h"

/// These raise Lua errors when memory runs out.
void api_save_value(lua_State *lua, int index, Snapshot *snapshot);
/// Pushes it.
void api_restore_value(lua_State *lua, Snapshot *snapshot);
