// Calls from the host's Lua state into a world's, and back. Values are marshalled to cross.
#include "base/host_state.h"
#include "bindings/module/marshal.h"
#include "bindings/module/module.h"

#include <jansson.h>

typedef struct Exchange {
    HostedWorld *hosted;
    lua_CFunction answer; ///< Runs in the world, on the unpacked values.
    const char *bytes;    ///< The query, and then the answer.
    size_t size;
} Exchange;

static void push_world_codec(lua_State *lua) {
    vm_push_entry_point(lua, "lua_host_codec");
    lua_call(lua, 0, 1);
}

static int answer_in_world(lua_State *lua) {
    Exchange *exchange = lua_touserdata(lua, 1);
    lua_pushlightuserdata(lua, exchange->hosted);
    lua_setfield(lua, LUA_REGISTRYINDEX, "lua_host");
    push_world_codec(lua);
    lua_pushcfunction(lua, exchange->answer);
    lua_call(lua, marshal_unpack(lua, 2, exchange->bytes, exchange->size), LUA_MULTRET);
    marshal_pack(lua, 2, 3);
    exchange->bytes = lua_tolstring(lua, 3, &exchange->size);
    lua_setfield(lua, LUA_REGISTRYINDEX, "lua_host_answer"); // Alive until the host has read it.
    return 0;
}

/// Sends the arguments after the handle to `answer`, and returns its results.
static int ask_world(lua_State *lua, lua_CFunction answer) {
    HostedWorld *hosted = module_world(lua);
    Scripts *scripts = world_scripts(hosted->world);
    lua_getfenv(lua, 1);
    lua_insert(lua, 2);
    marshal_pack(lua, 2, 3);
    Exchange exchange = {.hosted = hosted, .answer = answer};
    exchange.bytes = lua_tolstring(lua, 3, &exchange.size);
    // In a host function, the host may do what the script that called it may.
    Phase phase = scripts->phase == PHASE_IDLE ? PHASE_RUNNING : scripts->phase;
    Error error;
    if (!vm_protect(scripts, phase, answer_in_world, &exchange, &error))
        return module_fail(lua, error.message);
    return marshal_unpack(lua, 2, exchange.bytes, exchange.size);
}

static int answer_request(lua_State *lua) {
    vm_push_entry_point(lua, "lua_host_request");
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// (handle, request, ...) -> ...; see `requests` in world_side.lua.
static int request(lua_State *lua) {
    return ask_world(lua, answer_request);
}

static bool scripts_have_forgotten(lua_State *lua, GoreActorId id, uint32_t number) {
    vm_push_registry_table(lua, "actors");
    lua_rawgeti(lua, -1, (int)number);
    bool unknown = lua_isnil(lua, -1);
    lua_pop(lua, 2);
    return unknown && !world_find_actor(vm_world(lua), id);
}

static void push_json(lua_State *lua, json_t *value) {
    luaL_checkstack(lua, LUA_MINSTACK, "an event's fields");
    const char *key = NULL;
    json_t *item = NULL;
    size_t index = 0;
    if (json_is_object(value)) {
        lua_newtable(lua);
        json_object_foreach(value, key, item) {
            push_json(lua, item);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_newtable(lua);
        json_array_foreach(value, index, item) {
            push_json(lua, item);
            lua_rawseti(lua, -2, (int)index + 1);
        }
    } else if (json_is_number(value)) {
        lua_pushnumber(lua, json_number_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushstring(lua, json_string_value(value));
    }
}

static int push_parsed_fields(lua_State *lua) {
    push_json(lua, lua_touserdata(lua, 1));
    return 1;
}

/// The table that was emitted belongs to the scripts, so the host gets what the JSON says.
static void push_event_fields(lua_State *lua, const char *json) {
    lua_pushcfunction(lua, push_parsed_fields);
    json_t *fields = json_loads(json, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    lua_pushlightuserdata(lua, fields);
    int status = lua_pcall(lua, 1, 1, 0);
    json_decref(fields);
    if (status != 0) lua_error(lua);
}

/// The table that scripts get, and what only a host is told.
static void push_event(lua_State *lua, const GoreEvent *event) {
    if (event->type == GORE_EVENT_CUSTOM) {
        lua_newtable(lua);
        vm_set_string(lua, "type", event->name);
        vm_set_number(lua, "time", event->time);
        push_event_fields(lua, event->fields);
        lua_setfield(lua, -2, "fields");
        return;
    }
    bool actor_is_gone = scripts_have_forgotten(lua, event->actor, event->actor_number);
    bool piece_is_gone = scripts_have_forgotten(lua, event->piece, event->piece_number);
    api_push_event(lua, event);
    if (actor_is_gone) api_forget_actor(lua, event->actor_number);
    if (piece_is_gone) api_forget_actor(lua, event->piece_number);
    vm_set_string(lua, "message", event->message);
    vm_set_string(lua, "traceback", event->traceback);
    vm_set_string(lua, "file", event->file);
    if (event->line > 0) vm_set_number(lua, "line", event->line);
}

static int answer_next_event(lua_State *lua) {
    const GoreEvent *event = gore_world_next_event(vm_world(lua));
    if (event) push_event(lua, event);
    return event ? 1 : 0;
}

static int next_event(lua_State *lua) {
    return ask_world(lua, answer_next_event);
}

/// A script's call of one of the host's functions.
typedef struct HostCall {
    HostedWorld *hosted;
    const char *bytes; ///< The name and the arguments, and then the results.
    size_t size;
} HostCall;

/// Runs in the host's state, inside the call that entered the world.
static int answer_in_host(lua_State *lua) {
    HostCall *call = lua_touserdata(lua, 1);
    module_push_codec(lua, call->hosted);
    lua_getfield(lua, 2, "answer");
    lua_call(lua, marshal_unpack(lua, 2, call->bytes, call->size), LUA_MULTRET);
    marshal_pack(lua, 2, 3);
    call->bytes = lua_tolstring(lua, 3, &call->size);
    lua_setfield(lua, 2, "last_answer"); // Alive until the world has read it.
    return 0;
}

/// Upvalues: the HostedWorld, and the function's name.
static int call_host(lua_State *lua) {
    HostedWorld *hosted = lua_touserdata(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    push_world_codec(lua);
    lua_insert(lua, 1);
    marshal_pack(lua, 1, 2);
    HostCall call = {.hosted = hosted};
    call.bytes = lua_tolstring(lua, 2, &call.size);
    lua_State *caller = hosted->caller;
    int top = lua_gettop(caller), status = 0;
    HOST_CALL(status = lua_cpcall(caller, answer_in_host, &call));
    hosted->caller = caller;
    Error failure;
    if (status != 0) {
        error_format(&failure, GORE_SCRIPT_ERROR, "%s",
                     lua_type(caller, -1) == LUA_TSTRING ? lua_tostring(caller, -1) : "it failed");
    }
    lua_settop(caller, top);
    if (status != 0)
        vm_fail(lua, NULL, "gore.host.%s: %s", lua_tostring(lua, lua_upvalueindex(2)),
                failure.message);
    return marshal_unpack(lua, 1, call.bytes, call.size);
}

static int answer_define(lua_State *lua) {
    vm_push_registry_table(lua, "host functions");
    lua_pushvalue(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, "lua_host");
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, call_host, 2);
    lua_rawset(lua, -3);
    return 0;
}

/// (handle, name). The function itself stays with the host's codec.
static int define(lua_State *lua) {
    return ask_world(lua, answer_define);
}

const luaL_Reg module_exchange_functions[] = {
    {"request", request}, {"next_event", next_event}, {"define", define}, {NULL, NULL}};
