// Events as the host reads them.
#include "world/world_state.h"

#include <string.h>

enum { FLOAT_DIGITS = 7, TIME_DIGITS = 10 };

static void put_string(Text *json, const char *key, const char *value) {
    if (!value || !value[0]) return;
    text_print(json, ",\"%s\":", key);
    text_json_string(json, value);
}

static void put_number(Text *json, const char *key, float value) {
    text_print(json, ",\"%s\":", key);
    text_json_number(json, value, FLOAT_DIGITS);
}

static void put_vector(Text *json, const char *key, GoreVec3 value) {
    text_print(json, ",\"%s\":", key);
    for (int i = 0; i < 3; i++) {
        text_print(json, i == 0 ? "[" : ",");
        text_json_number(json, v3_from_public(value).raw[i], FLOAT_DIGITS);
    }
    text_print(json, "]");
}

static void put_hit(Text *json, const GoreHit *hit) {
    put_string(json, "part", hit->part);
    put_string(json, "zone", hit->zone);
    put_string(json, "organ", hit->organ);
    put_string(json, "armor", hit->armor);
    put_string(json, "weak_point", hit->weak_point);
    put_string(json, "weapon", hit->weapon);
    put_string(json, "damage_type", hit->damage_type);
    put_number(json, "damage", hit->damage);
    put_number(json, "weight", hit->weight);
    if (hit->id) {
        text_print(json, ",\"id\":%u,\"severs\":%s,\"bursts\":%s,\"gibs\":%s", hit->id,
                   hit->severs ? "true" : "false", hit->bursts ? "true" : "false",
                   hit->gibs ? "true" : "false");
    }
    text_print(json, ",\"lethal\":%s,\"through\":[", hit->lethal ? "true" : "false");
    for (uint32_t i = 0; i < hit->through_count; i++) {
        if (i > 0) text_print(json, ",");
        text_json_string(json, hit->through[i]);
    }
    text_print(json, "]");
    put_vector(json, "point", hit->point);
    put_vector(json, "direction", hit->direction);
    if (hit->exits) put_vector(json, "exit", hit->exit_point);
}

static bool has_point(GoreEventType type) {
    return type == GORE_EVENT_SPAWN || type == GORE_EVENT_STUMBLE || type == GORE_EVENT_FOOTFALL ||
           type == GORE_EVENT_FALL || type == GORE_EVENT_CRUSH || type == GORE_EVENT_KNOCK_DOWN ||
           type == GORE_EVENT_GET_UP || type == GORE_EVENT_GLORY_KILL_END ||
           type == GORE_EVENT_FRACTURE || type == GORE_EVENT_ORIGIN_SHIFT ||
           type == GORE_EVENT_ARMOR_BREAK || type == GORE_EVENT_WEAK_POINT_BREAK ||
           (type >= GORE_EVENT_SHOT && type <= GORE_EVENT_EXPLOSION) ||
           (type >= GORE_EVENT_SEVER && type <= GORE_EVENT_MELT) ||
           (type >= GORE_EVENT_ATTACK && type <= GORE_EVENT_SWING);
}

const char *gore_event_json(GoreWorld *world, const GoreEvent *event) {
    if (!world || !event) return "null";
    Text *json = &world->replies.json;
    text_clear(json);
    text_print(json, "{\"t\":");
    text_json_number(json, event->time, TIME_DIGITS);
    put_string(json, "event", event->name);
    if (event->actor_number) text_print(json, ",\"actor\":%u", event->actor_number);
    if (event->piece_number) text_print(json, ",\"piece\":%u", event->piece_number);
    put_string(json, "enemy", event->enemy);
    put_string(json, "name", event->label);
    put_string(json, "cause", event->cause);
    put_string(json, "part", event->part);
    put_string(json, "weapon", event->weapon);
    put_string(json, "message", event->message);
    put_string(json, "file", event->file);
    if (event->line) text_print(json, ",\"line\":%u", event->line);
    put_string(json, "source", event->source);
    put_string(json, "traceback", event->traceback);
    if (event->hit) put_hit(json, event->hit);
    if (has_point(event->type)) put_vector(json, "point", event->point);
    if (v3_length(v3_from_public(event->direction)) > 0)
        put_vector(json, "direction", event->direction);
    if (v3_length(v3_from_public(event->normal)) > 0) put_vector(json, "normal", event->normal);
    if (event->distance > 0) put_number(json, "distance", event->distance);
    if (event->speed > 0) put_number(json, "speed", event->speed);
    if (!handle_is_null(HANDLE_OF(event->body)))
        text_print(json, ",\"body\":%u", event->body.index);
    if (v3_length(v3_from_public(event->impulse)) > 0) put_vector(json, "impulse", event->impulse);
    if (event->force > 0) put_number(json, "force", event->force);
    if (event->size > 0) put_number(json, "size", event->size);
    if (event->fields && strlen(event->fields) > strlen("{}")) {
        text_print(json, ",%s", event->fields + 1);
    } else {
        text_print(json, "}");
    }
    return json->failed ? "null" : text_string(json);
}

const GoreEvent *gore_world_next_event(GoreWorld *world) {
    return world ? events_next(&world->sim.events, &world->host_cursor) : NULL;
}
