// Events and hits as Lua tables; gore.emit and print.
#include "bindings/api/api.h"

/// A script that emits this many without the host getting a turn is running away.
enum { MOST_PENDING_EVENTS = 200000 };

void api_push_hit(lua_State *lua, const GoreHit *hit) {
    lua_createtable(lua, 0, 24);
    vm_set_string(lua, "part", hit->part);
    vm_set_string(lua, "zone", hit->zone);
    vm_set_string(lua, "side", hit->side);
    vm_set_string(lua, "slice", hit->slice);
    vm_set_string(lua, "bone", hit->bone);
    vm_set_string(lua, "organ", hit->organ);
    vm_set_string(lua, "armor", hit->armor);
    vm_set_string(lua, "weak_point", hit->weak_point);
    vm_set_string(lua, "weapon", hit->weapon);
    vm_set_string(lua, "damage_type", hit->damage_type);
    vm_set_vector(lua, "point", hit->point);
    vm_set_vector(lua, "normal", hit->normal);
    vm_set_vector(lua, "direction", hit->direction);
    vm_set_vector(lua, "impulse", hit->impulse);
    if (hit->exits) vm_set_vector(lua, "exit", hit->exit_point);
    vm_set_number(lua, "distance", hit->distance);
    vm_set_number(lua, "speed", hit->speed);
    vm_set_number(lua, "base_damage", hit->base_damage);
    vm_set_number(lua, "weight", hit->weight);
    vm_set_number(lua, "damage", hit->damage);
    if (hit->seed) vm_set_number(lua, "seed", (double)hit->seed);
    if (hit->id) vm_set_number(lua, "id", hit->id);
    vm_set_boolean(lua, "on_living", hit->on_living);
    vm_set_boolean(lua, "lethal", hit->lethal);
    vm_set_boolean(lua, "severs", hit->severs);
    vm_set_boolean(lua, "bursts", hit->bursts);
    vm_set_boolean(lua, "gibs", hit->gibs);
    api_push_attacker(lua);
    lua_setfield(lua, -2, "attacker");
    lua_createtable(lua, (int)hit->through_count, 0);
    for (uint32_t i = 0; i < hit->through_count; i++) {
        lua_pushstring(lua, hit->through[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    lua_setfield(lua, -2, "through");
}

void api_push_event(lua_State *lua, const GoreEvent *event) {
    lua_createtable(lua, 0, event->type == GORE_EVENT_CUSTOM ? 4 : 16);
    vm_set_string(lua, "type", event->name);
    vm_set_string(lua, "name", event->label);
    vm_set_number(lua, "time", event->time);
    if (event->type == GORE_EVENT_CUSTOM) {
        // The table that was emitted waits here, under the event's address.
        vm_push_registry_table(lua, "emitted");
        lua_pushlightuserdata(lua, (void *)event);
        lua_rawget(lua, -2);
        lua_setfield(lua, -3, "fields");
        lua_pushlightuserdata(lua, (void *)event);
        lua_pushnil(lua);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
        return;
    }
    api_push_named_actor(lua, event->actor, event->actor_number, event->enemy);
    lua_setfield(lua, -2, "actor");
    api_push_named_actor(lua, event->piece, event->piece_number, event->enemy);
    lua_setfield(lua, -2, "piece");
    vm_set_string(lua, "part", event->part);
    vm_set_string(lua, "weapon", event->weapon);
    vm_set_string(lua, "cause", event->cause);
    vm_set_vector(lua, "point", event->point);
    vm_set_vector(lua, "direction", event->direction);
    vm_set_vector(lua, "normal", event->normal);
    vm_set_number(lua, "speed", event->speed);
    vm_set_number(lua, "size", event->size);
    vm_set_number(lua, "distance", event->distance);
    if (event->user_data) vm_set_number(lua, "user_data", (double)event->user_data);
    if (!handle_is_null(HANDLE_OF(event->body))) {
        api_push_body(lua, event->body);
        lua_setfield(lua, -2, "body");
    }
    vm_set_vector(lua, "impulse", event->impulse);
    vm_set_number(lua, "force", event->force);
    if (!event->hit) return;
    api_push_hit(lua, event->hit);
    lua_setfield(lua, -2, "hit");
}

static const GoreEvent *push_event(lua_State *lua, GoreEvent event) {
    EventQueue *queue = world_events(vm_world(lua));
    if (queue->events.count > MOST_PENDING_EVENTS) {
        vm_fail(lua, NULL, "more than %d events without a wait; is it an endless loop?",
                MOST_PENDING_EVENTS);
    }
    const GoreEvent *pushed = events_push(queue, event);
    if (!pushed) vm_fail(lua, NULL, "not enough memory");
    return pushed;
}

static int emit(lua_State *lua) {
    vm_world_to_change(lua);
    const char *name = vm_check_string(lua, 1, "name");
    if (!name[0]) vm_fail(lua, NULL, "an event needs a name");
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2)) {
        lua_newtable(lua);
        lua_replace(lua, 2);
    }
    if (!lua_istable(lua, 2))
        vm_fail(lua, NULL, "an event's fields are a table, such as { count = 3 }");
    static const char *const taken[] = {"t", "event"};
    for (int i = 0; i < COUNT_OF(taken); i++) {
        lua_pushstring(lua, taken[i]);
        lua_rawget(lua, 2);
        if (!lua_isnil(lua, -1))
            vm_fail(lua, taken[i], "every event has a field \"%s\" already", taken[i]);
    }
    Text *json = &vm_scripts(lua)->text;
    text_clear(json);
    api_write_json(lua, 2, json);
    vm_charge(lua, (int64_t)(json->length + strlen(name)));
    vm_push_registry_table(lua, "emitted");
    const GoreEvent *event = push_event(
        lua, (GoreEvent){.type = GORE_EVENT_CUSTOM, .name = name, .fields = text_string(json)});
    lua_pushlightuserdata(lua, (void *)event);
    lua_pushvalue(lua, 2);
    lua_rawset(lua, -3);
    return 0;
}

static int native_log(lua_State *lua) {
    const char *message = luaL_checkstring(lua, 1);
    vm_charge(lua, (int64_t)(sizeof(GoreEvent) + strlen(message)));
    push_event(lua, (GoreEvent){.type = GORE_EVENT_LOG, .message = message});
    return 0;
}

static const luaL_Reg gore[] = {{"emit", emit}, {NULL, NULL}};
static const luaL_Reg native[] = {{"log", native_log}, {NULL, NULL}};

const Binding events_binding = {.gore = gore, .native = native};
