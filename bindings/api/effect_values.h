// What the bindings of particles, lights, beams, decals and sounds read alike.
#pragma once

#include "bindings/api/api.h"
#include "effects/envelope.h"
#include "features/particles/particle_state.h"

/// As `lua_getfield`, with no metamethods. `table` counts from the bottom of the stack.
void api_push_raw_field(lua_State *lua, int table, const char *name);
/// Lays the ranges and curves of the table at `index`, which may be nil, over `def`.
void api_read_series(lua_State *lua, int index, const SeriesField *fields, void *def);
/// An actor, a part or a body; all zeros for nil.
GoreAnchor api_check_carrier(lua_State *lua, int index, const char *name);
/// The same for a field of the table at `index`, which may be nil. It leaves that on the stack.
GoreAnchor api_read_carrier(lua_State *lua, int index, const char *key);
/// 0 for nil.
float api_optional_seconds(lua_State *lua, int index);
/// As `vm_check`, and returns 0. An effect can end at any time, so using one that has is no
/// mistake.
int api_unless_ended(lua_State *lua, GoreResult result);
