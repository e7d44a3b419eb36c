// Calls from the host's Lua state into a world's, and back. Values cross as parcels.
#include "bindings/module/module.h"
#include "bindings/module/parcel.h"

typedef struct Exchange {
    lua_CFunction answer; ///< Runs in the world, on the unpacked values.
    const char *bytes;    ///< The question, and then the answer.
    size_t size;
} Exchange;

static void push_world_side(lua_State *lua) {
    vm_push_host_function(lua, "lua_host_side");
    lua_call(lua, 0, 1);
}

static int answer_in_world(lua_State *lua) {
    Exchange *exchange = lua_touserdata(lua, 1);
    push_world_side(lua);
    lua_pushcfunction(lua, exchange->answer);
    lua_call(lua, parcel_unpack(lua, 2, exchange->bytes, exchange->size), LUA_MULTRET);
    parcel_pack(lua, 2, 3);
    exchange->bytes = lua_tolstring(lua, 3, &exchange->size);
    lua_setfield(lua, LUA_REGISTRYINDEX, "lua_host_answer"); // Alive until the host has read it.
    return 0;
}

/// Sends the arguments after the handle to `answer`, and returns its results.
static int ask_world(lua_State *lua, lua_CFunction answer) {
    Scripts *scripts = module_world(lua)->world->scripts;
    lua_getfenv(lua, 1);
    lua_insert(lua, 2);
    parcel_pack(lua, 2, 3);
    Exchange exchange = {.answer = answer};
    exchange.bytes = lua_tolstring(lua, 3, &exchange.size);
    // In a host function, the host may do what the script that called it may.
    Phase phase = scripts->phase == PHASE_IDLE ? PHASE_RUNNING : scripts->phase;
    Error error;
    if (!vm_protect(scripts, phase, answer_in_world, &exchange, &error))
        return module_fail(lua, error.message);
    return parcel_unpack(lua, 2, exchange.bytes, exchange.size);
}

static int answer_request(lua_State *lua) {
    vm_push_host_function(lua, "lua_host_request");
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// (handle, request, ...) -> ...; see `requests` in the prelude's lua_host.lua.
static int request(lua_State *lua) {
    return ask_world(lua, answer_request);
}

static bool scripts_have_forgotten(lua_State *lua, GoreActorId id, uint32_t number) {
    vm_push_registry_table(lua, "actors");
    lua_rawgeti(lua, -1, (int)number);
    bool unknown = lua_isnil(lua, -1);
    lua_pop(lua, 2);
    return unknown && !pool_get(&vm_world(lua)->stage.actors, HANDLE_OF(id));
}

/// The table that scripts get, and what only a host is told.
static void push_event(lua_State *lua, const GoreEvent *event) {
    if (event->type == GORE_EVENT_CUSTOM) {
        lua_newtable(lua);
        vm_set_string(lua, "type", event->name);
        vm_set_number(lua, "time", event->time);
        return;
    }
    bool actor_is_gone = scripts_have_forgotten(lua, event->actor, event->actor_number);
    bool piece_is_gone = scripts_have_forgotten(lua, event->piece, event->piece_number);
    vm_push_event(lua, event);
    if (actor_is_gone) vm_forget_actor(lua, event->actor_number);
    if (piece_is_gone) vm_forget_actor(lua, event->piece_number);
    vm_set_string(lua, "message", event->message);
    vm_set_string(lua, "traceback", event->traceback);
}

static int answer_next_event(lua_State *lua) {
    const GoreEvent *event = gore_world_next_event(vm_world(lua));
    if (event) push_event(lua, event);
    return event ? 1 : 0;
}

static int next_event(lua_State *lua) {
    return ask_world(lua, answer_next_event);
}

const luaL_Reg module_exchange_functions[] = {
    {"request", request}, {"next_event", next_event}, {NULL, NULL}};
