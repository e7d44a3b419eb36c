// What the two halves of the glory kills' binding share.
#pragma once

#include "bindings/api/api.h"
#include "features/glory/glory.h"

/// The kill whose script is running; raises an error if there is none.
Glory *api_playing_glory(lua_State *lua);

/// Whether the running task is one of the playing kill's.
bool api_is_in_glory_kill(lua_State *lua);

/// What the prelude builds a kill's vocabulary from.
extern const luaL_Reg glory_motion_functions[];
