#include "base/events.h"

#include <string.h>

#define EVENT_NAME(type, name) name,
const char *const event_type_names[] = {GORE_EVENT_TYPES(EVENT_NAME) NULL};
#undef EVENT_NAME

/// Replaces each string that is not null with a copy.
static bool copy_strings(Arena *arena, const char **const *strings, int count) {
    for (int i = 0; i < count; i++) {
        const char *string = *strings[i];
        if (!string) continue;
        *strings[i] = ARENA_COPY(arena, char, string, strlen(string) + 1);
        if (!*strings[i]) return false;
    }
    return true;
}

static const GoreHit *copy_hit(Arena *arena, const GoreHit *original) {
    GoreHit *hit = ARENA_COPY(arena, GoreHit, original, 1);
    const char **through =
        ARENA_COPY(arena, const char *, original->through, original->through_count);
    if (!hit || !through) return NULL;
    hit->through = through;
    for (uint32_t i = 0; i < hit->through_count; i++) {
        if (!copy_strings(arena, (const char **[]){&through[i]}, 1)) return NULL;
    }
    const char **const names[] = {&hit->part,  &hit->zone,      &hit->side,   &hit->slice,
                                  &hit->bone,  &hit->organ,     &hit->weapon, &hit->damage_type,
                                  &hit->armor, &hit->weak_point};
    return copy_strings(arena, names, COUNT_OF(names)) ? hit : NULL;
}

const GoreEvent *events_push(EventQueue *queue, GoreEvent event) {
    const char **const strings[] = {&event.name,   &event.enemy, &event.part,    &event.weapon,
                                    &event.cause,  &event.label, &event.message, &event.traceback,
                                    &event.fields, &event.file,  &event.source};
    if (!copy_strings(&queue->arena, strings, COUNT_OF(strings))) return NULL;
    if (event.hit) {
        event.hit = copy_hit(&queue->arena, event.hit);
        if (!event.hit) return NULL;
    }
    if (!event.name) event.name = event_type_names[event.type];
    event.time = queue->time;
    const GoreEvent *copy = ARENA_COPY(&queue->arena, GoreEvent, &event, 1);
    return copy && ARRAY_PUSH(queue->arena.allocator, &queue->events, copy) ? copy : NULL;
}

const GoreEvent *events_next(const EventQueue *queue, uint64_t *cursor) {
    if (*cursor < queue->dropped) *cursor = queue->dropped;
    if (*cursor >= events_end(queue)) return NULL;
    return queue->events.items[(*cursor)++ - queue->dropped];
}

uint64_t events_end(const EventQueue *queue) {
    return queue->dropped + (uint64_t)queue->events.count;
}

void events_drop_all(EventQueue *queue) {
    queue->dropped = events_end(queue);
    queue->events.count = 0;
    arena_reset(&queue->arena);
}

void events_free(EventQueue *queue) {
    ARRAY_FREE(queue->arena.allocator, &queue->events);
    arena_free(&queue->arena);
}
