// A function that ends in `return f(...)` leaves no frame, so an error in `f` has no line to show.
// These find the function itself instead.
#include "bindings/vm/vm.h"

enum { DEEPEST_SEARCH = 20 };

/// Pops a value; true if it is a script's function, which `function` then describes.
static bool pop_function(lua_State *lua, lua_Debug *function) {
    if (lua_isfunction(lua, -1))
        return lua_getinfo(lua, ">S", function) && *function->source == '@';
    lua_pop(lua, 1);
    return false;
}

/// The same, for a declaration that holds the function too.
static bool pop_holder(lua_State *lua, lua_Debug *function) {
    static const char *const fields[] = {"run", "value"};
    for (int i = 0; i < COUNT_OF(fields) && lua_istable(lua, -1); i++) {
        lua_pushstring(lua, fields[i]);
        lua_rawget(lua, -2);
        if (!pop_function(lua, function)) continue;
        lua_pop(lua, 1);
        return true;
    }
    return pop_function(lua, function);
}

bool vm_find_callee(lua_State *lua, lua_Debug *function) {
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_SEARCH && lua_getstack(lua, level, &frame); level++) {
        if (!lua_getinfo(lua, "S", &frame) || *frame.what == 'C') continue;
        for (int i = 1; lua_getlocal(lua, &frame, i); i++)
            if (pop_holder(lua, function)) return true;
    }
    int task = vm_scripts(lua)->running_task;
    if (task < 0 || vm_scripts(lua)->phase != PHASE_RUNNING) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vm_scripts(lua)->tasks.items[task].body);
    return pop_function(lua, function);
}
