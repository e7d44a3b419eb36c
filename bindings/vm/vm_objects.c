// Userdata types whose misuse is explained: a misspelt method, a dot for a colon, a stray field.
#include "bindings/vm/vm.h"

/// Upvalues: the type's name, its methods, and its function for fields.
static int index_object(lua_State *lua) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(2));
    if (!lua_isnil(lua, -1)) return 1;
    lua_pop(lua, 1);
    Suggestion suggestion = {.word = vm_check_string(lua, 2, "key")};
    lua_CFunction fields = lua_tocfunction(lua, lua_upvalueindex(3));
    if (fields && fields(lua) > 0) return 1;
    for (lua_pushnil(lua); lua_next(lua, lua_upvalueindex(2)); lua_pop(lua, 1)) {
        suggestion_consider(&suggestion, lua_tostring(lua, -2));
    }
    vm_fail(lua, NULL, "this %s has no \"%s\"%s", lua_tostring(lua, lua_upvalueindex(1)),
            suggestion.word, suggestion_phrase(&suggestion));
}

static int refuse_assignment(lua_State *lua) {
    vm_fail(lua, NULL, "this %s's fields cannot be set; an actor keeps your own in its .data table",
            lua_tostring(lua, lua_upvalueindex(1)));
}

/// Not the address, which would differ from run to run.
static int name_object(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

void vm_define_type(lua_State *lua, const char *type, const luaL_Reg *methods,
                    lua_CFunction fields) {
    // Several bindings may each add methods to one type.
    vm_push_registry_table(lua, lua_pushfstring(lua, "%s methods", type));
    luaL_setfuncs(lua, methods, 0);
    if (luaL_newmetatable(lua, type) || fields) {
        lua_pushstring(lua, type);
        lua_pushvalue(lua, -3);
        if (fields) lua_pushcfunction(lua, fields);
        lua_pushcclosure(lua, index_object, fields ? 3 : 2);
        lua_setfield(lua, -2, "__index");
        lua_pushstring(lua, type);
        luaL_setfuncs(lua,
                      (const luaL_Reg[]){{"__newindex", refuse_assignment},
                                         {"__tostring", name_object},
                                         {NULL, NULL}},
                      1);
        vm_set_string(lua, "__metatable", type);
    }
    lua_pop(lua, 3);
}

void *vm_push_object(lua_State *lua, const char *type, size_t size) {
    void *object = lua_newuserdata(lua, size);
    luaL_setmetatable(lua, type);
    return object;
}

void *vm_test_object(lua_State *lua, int index, const char *type) {
    if (lua_type(lua, index) != LUA_TUSERDATA) return NULL;
    Scripts *scripts = vm_scripts(lua);
    KnownType *known = &scripts->known_types[(uintptr_t)type % COUNT_OF(scripts->known_types)];
    if (known->name != type) {
        luaL_getmetatable(lua, type);
        *known = (KnownType){type, lua_topointer(lua, -1)};
        lua_pop(lua, 1);
    }
    if (!lua_getmetatable(lua, index)) return NULL;
    bool matches = lua_topointer(lua, -1) == known->metatable;
    lua_pop(lua, 1);
    return matches ? lua_touserdata(lua, index) : NULL;
}

void *vm_check_object(lua_State *lua, int index, const char *type) {
    void *object = vm_test_object(lua, index, type);
    if (object) return object;
    vm_fail(lua, NULL, "expected %s %s, not %s%s", type[0] == 'a' ? "an" : "a", type,
            luaL_typename(lua, index), index == 1 ? "; methods are called with a colon" : "");
}
