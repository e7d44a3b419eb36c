// Lua values as JSON, for custom events. Vectors become arrays, and actors their numbers.
#include "bindings/api/api.h"

#include <string.h>

enum { DEEPEST_NESTING = 32, LONGEST_JSON = 4 << 20, NUMBER_DIGITS = 15 };

static void write_value(lua_State *lua, Text *json, int depth);

/// Replaces the table on top of the stack with what the prelude makes of it: a list of values, and
/// a list of their names unless it is an array.
static void flatten(lua_State *lua) {
    vm_push_entry_point(lua, "flatten");
    lua_insert(lua, -2);
    lua_call(lua, 1, 2);
}

static void write_table(lua_State *lua, Text *json, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, "an event's fields");
    flatten(lua);
    bool object = !lua_isnil(lua, -1);
    text_print(json, object ? "{" : "[");
    for (int i = 1; i <= (int)lua_objlen(lua, -2); i++) {
        if (i > 1) text_print(json, ",");
        if (object) {
            lua_rawgeti(lua, -1, i);
            text_json_string(json, lua_tostring(lua, -1));
            text_print(json, ":");
            lua_pop(lua, 1);
        }
        lua_rawgeti(lua, -2, i);
        write_value(lua, json, depth + 1);
    }
    text_print(json, object ? "}" : "]");
    lua_pop(lua, 2);
}

/// Pops the value that it writes.
static void write_value(lua_State *lua, Text *json, int depth) {
    if (depth > DEEPEST_NESTING || json->length > LONGEST_JSON)
        vm_fail(lua, NULL, "an event's fields are too large, or a table in them contains itself");
    bool actor = vm_test_object(lua, -1, "actor");
    if (actor || vm_test_object(lua, -1, "part")) {
        lua_getfield(lua, -1, actor ? "id" : "name");
        lua_remove(lua, -2);
    }
    switch (lua_type(lua, -1)) {
    case LUA_TTABLE:
        write_table(lua, json, depth);
        return;
    case LUA_TBOOLEAN:
        text_print(json, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case LUA_TNUMBER:
        text_json_number(json, lua_tonumber(lua, -1), NUMBER_DIGITS);
        break;
    case LUA_TSTRING:
        text_json_string(json, lua_tostring(lua, -1));
        break;
    default:
        vm_fail(lua, NULL, "an event's fields cannot hold a %s", luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
}

void api_write_json(lua_State *lua, int index, Text *json) {
    size_t start = json->length;
    lua_pushvalue(lua, index);
    write_value(lua, json, 0);
    if (json->failed) vm_fail(lua, NULL, "not enough memory");
    char *written = json->characters + start;
    if (strcmp(written, "[]") == 0) {
        written[0] = '{';
        written[1] = '}';
    }
    if (written[0] != '{')
        vm_fail(lua, NULL, "an event's fields need names, such as { count = 3 }");
}
