// The queue of things that happened. Each reader keeps its own cursor in it.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/pool.h"

#include <gore/event.h>

typedef struct EventQueue {
    Arena arena; ///< Holds the events and their strings, so they never move.
    ARRAY(const GoreEvent *) events;
    uint64_t dropped; ///< How many came before `events.items[0]`.
    double time;      ///< Stamped on each new event.
} EventQueue;

/// Copies `event` with all that it points to, and names it after its type unless it has a name.
/// Returns the copy; or null if memory ran out, which loses the event.
const GoreEvent *events_push(EventQueue *queue, GoreEvent event);
/// The event at `*cursor`, which it advances; or null at the end. A cursor starts at 0.
const GoreEvent *events_next(const EventQueue *queue, uint64_t *cursor);
/// The cursor of the next event to be pushed.
uint64_t events_end(const EventQueue *queue);
void events_drop_all(EventQueue *queue);
void events_free(EventQueue *queue);

/// The names of the event types in enum order, ending with null.
extern const char *const event_type_names[];

/// Public ids are handles by another name.
#define HANDLE_OF(id) ((Handle){(id).index, (id).generation})
#define ID_OF(Type, handle) ((Type){(handle).index, (handle).generation})
