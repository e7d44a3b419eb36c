// Carrying values between the host's Lua state and a world's, as a string of bytes. Each state
// packs and unpacks by itself, so an error in one never unwinds through the other.
//
// Plain values, tables and vectors are copied. Anything else travels as a number. Each state has a
// "codec", a table that says how:
//
//     vector          the metatable of its vectors
//     name(value)     -> number, kind; or nothing, to copy a table or to leave out anything else
//     find(number, kind) -> value
#pragma once

#include <lauxlib.h>

/// Replaces the values from `first` to the top with one string. It can raise an error.
void marshal_pack(lua_State *lua, int codec, int first);
/// Pushes the values that were packed, and returns how many. `bytes` must outlive the call.
int marshal_unpack(lua_State *lua, int codec, const char *bytes, size_t size);
