// The host's events, functions and definitions, and the values that they carry.
#include "bindings/api/api.h"

#include "base/host_state.h"

enum { DEEPEST_NESTING = 16, MOST_VALUES = 100000 };

/// `value` has passed world_check_value.
static void push_value(lua_State *lua, const GoreValue *value) {
    luaL_checkstack(lua, LUA_MINSTACK, "a value from the host");
    switch (value->kind) {
    case GORE_VALUE_BOOLEAN:
        lua_pushboolean(lua, value->boolean);
        break;
    case GORE_VALUE_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case GORE_VALUE_STRING:
        lua_pushstring(lua, value->string);
        break;
    case GORE_VALUE_VECTOR:
        vm_push_vector(lua, value->vector);
        break;
    case GORE_VALUE_ACTOR:
        api_push_actor(lua, value->actor);
        break;
    case GORE_VALUE_TABLE:
        lua_newtable(lua);
        for (uint32_t i = 0, listed = 0; i < value->item_count; i++) {
            push_value(lua, &value->items[i]);
            if (value->items[i].name) {
                lua_setfield(lua, -2, value->items[i].name);
            } else {
                lua_rawseti(lua, -2, (int)++listed);
            }
        }
        break;
    default:
        lua_pushnil(lua);
    }
}

/// Arguments on their way to the host. All that they point to is kept in the table at `keep`.
typedef struct Reader {
    lua_State *lua;
    int keep, kept_count;
    size_t value_count;
} Reader;

/// Keeps the value on top of the stack, and pops it.
static void keep_top(Reader *reader) {
    lua_rawseti(reader->lua, reader->keep, ++reader->kept_count);
}

static GoreValue *new_values(Reader *reader, size_t count) {
    reader->value_count += count;
    if (reader->value_count > MOST_VALUES)
        vm_fail(reader->lua, NULL, "these arguments are too large to pass to the host");
    GoreValue *values = lua_newuserdata(reader->lua, count * sizeof *values);
    keep_top(reader);
    return values;
}

static GoreValue read_value(Reader *reader, int depth);

static GoreValue read_table(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    if (depth == DEEPEST_NESTING)
        vm_fail(lua, NULL, "a table for the host nests too deeply, or contains itself");
    vm_push_entry_point(lua, "flatten");
    lua_pushvalue(lua, -2);
    lua_call(lua, 1, 2);
    uint32_t count = (uint32_t)lua_objlen(lua, -2);
    GoreValue *items = new_values(reader, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, (int)i + 1);
        items[i] = read_value(reader, depth + 1);
        if (lua_isnil(lua, -1)) continue;
        lua_rawgeti(lua, -1, (int)i + 1);
        items[i].name = lua_tostring(lua, -1);
        keep_top(reader);
    }
    lua_pop(lua, 2);
    return (GoreValue){.kind = GORE_VALUE_TABLE, .item_count = count, .items = items};
}

static bool is_vector(lua_State *lua) {
    if (!lua_getmetatable(lua, -1)) return false;
    vm_push_vector(lua, (GoreVec3){0});
    lua_getmetatable(lua, -1);
    bool same = lua_rawequal(lua, -1, -3);
    lua_pop(lua, 3);
    return same;
}

/// Pops the value that it reads.
static GoreValue read_value(Reader *reader, int depth) {
    lua_State *lua = reader->lua;
    luaL_checkstack(lua, LUA_MINSTACK, "a value for the host");
    if (vm_test_object(lua, -1, "part")) {
        lua_getfield(lua, -1, "name");
        lua_remove(lua, -2);
    }
    int top = lua_gettop(lua), type = lua_type(lua, top);
    GoreValue value = {.kind = GORE_VALUE_NIL};
    if (type == LUA_TBOOLEAN) {
        value = (GoreValue){.kind = GORE_VALUE_BOOLEAN, .boolean = lua_toboolean(lua, top)};
    } else if (type == LUA_TNUMBER) {
        value = (GoreValue){.kind = GORE_VALUE_NUMBER, .number = lua_tonumber(lua, top)};
    } else if (type == LUA_TSTRING) {
        value = (GoreValue){.kind = GORE_VALUE_STRING, .string = lua_tostring(lua, top)};
    } else if (type == LUA_TTABLE && is_vector(lua)) {
        value =
            (GoreValue){.kind = GORE_VALUE_VECTOR, .vector = vm_check_vector(lua, top, "vector")};
    } else if (type == LUA_TTABLE) {
        value = read_table(reader, depth);
    } else if (vm_test_object(lua, top, "actor")) {
        value = (GoreValue){.kind = GORE_VALUE_ACTOR, .actor = api_check_actor(lua, top)};
    } else if (type != LUA_TNIL) {
        vm_fail(lua, NULL, "a %s cannot be passed to the host", luaL_typename(lua, top));
    }
    keep_top(reader);
    return value;
}

/// Upvalues: the function's definition, and its name.
static int call_host(lua_State *lua) {
    GoreFunctionDef def = *(const GoreFunctionDef *)lua_touserdata(lua, lua_upvalueindex(1));
    GoreWorld *world = def.only_reads ? vm_world(lua) : vm_world_to_change(lua);
    int count = lua_gettop(lua);
    lua_newtable(lua);
    Reader reader = {.lua = lua, .keep = count + 1};
    GoreValue *arguments = new_values(&reader, (size_t)count), result = {0};
    for (int i = 0; i < count; i++) {
        lua_pushvalue(lua, i + 1);
        arguments[i] = read_value(&reader, 0);
    }
    const char *name = lua_tostring(lua, lua_upvalueindex(2));
    bool succeeded = false;
    HOST_CALL(succeeded = def.call(def.context, world, arguments, (uint32_t)count, &result));
    if (!succeeded)
        vm_fail(lua, NULL, "gore.host.%s: %s", name, result.string ? result.string : "it failed");
    if (!world_check_value(world, &result))
        vm_fail(lua, NULL, "gore.host.%s gave a bad result: %s", name, gore_world_error(world));
    push_value(lua, &result);
    return 1;
}

typedef struct Named {
    const char *name;
    const void *thing;
} Named;

static int define_function(lua_State *lua) {
    const Named *function = lua_touserdata(lua, 1);
    vm_push_registry_table(lua, "host functions");
    *(GoreFunctionDef *)lua_newuserdata(lua, sizeof(GoreFunctionDef)) =
        *(const GoreFunctionDef *)function->thing;
    lua_pushstring(lua, function->name);
    lua_pushcclosure(lua, call_host, 2);
    lua_setfield(lua, -2, function->name);
    return 0;
}

bool scripts_define_function(Scripts *scripts, const char *name, const GoreFunctionDef *def,
                             Error *error) {
    return vm_protect(scripts, PHASE_IDLE, define_function, &(Named){name, def}, error);
}

static int send_event(lua_State *lua) {
    const Named *event = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "send");
    lua_pushstring(lua, event->name);
    push_value(lua, event->thing);
    lua_call(lua, 2, 0);
    return 0;
}

bool scripts_send(Scripts *scripts, const char *name, const GoreValue *fields, Error *error) {
    if (vm_protect(scripts, PHASE_RUNNING, send_event, &(Named){name, fields}, error)) return true;
    if (error->code == GORE_SCRIPT_ERROR) error->code = GORE_INVALID_ARGUMENT;
    return false;
}

typedef struct Amendment {
    const char *kind, *name;
    const GoreValue *fields;
} Amendment;

static int amend(lua_State *lua) {
    const Amendment *amendment = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "amend");
    lua_pushstring(lua, amendment->kind);
    lua_pushstring(lua, amendment->name);
    push_value(lua, amendment->fields ? amendment->fields : &(GoreValue){0});
    lua_call(lua, 3, 0);
    return 0;
}

/// The data is the entry point's name, with a string to give it or null.
static int call_named(lua_State *lua) {
    const Named *call = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, call->name);
    lua_pushstring(lua, call->thing);
    lua_call(lua, 1, 0);
    return 0;
}

bool scripts_load_amended(Scripts *scripts, Error *error) {
    if (vm_try_reload(scripts, error)) return true;
    Error ignored;
    vm_protect(scripts, PHASE_IDLE, call_named, &(Named){"revert_amendment", NULL}, &ignored);
    return false;
}

bool scripts_amend(Scripts *scripts, const char *kind, const char *name, const GoreValue *fields,
                   Error *error) {
    if (vm_protect(scripts, PHASE_IDLE, amend, &(Amendment){kind, name, fields}, error))
        return scripts_load_amended(scripts, error);
    if (error->code == GORE_SCRIPT_ERROR) error->code = GORE_NOT_FOUND;
    return false;
}

bool scripts_unload_enemy(Scripts *scripts, const char *name, Error *error) {
    return vm_protect(scripts, PHASE_IDLE, call_named, &(Named){"unload_enemy", name}, error);
}

static int native_host_functions(lua_State *lua) {
    vm_push_registry_table(lua, "host functions");
    return 1;
}

static const luaL_Reg native[] = {{"host_functions", native_host_functions}, {NULL, NULL}};

const Binding host_binding = {.native = native};
