// A system is a feature that keeps state in a world and takes part in its ticks. Each is one table
// of hooks, in NAME_system.c; any hook may be null. api/system_list.c gives their order.
#pragma once

#include "combat/bullet.h"

enum { MOST_SYSTEMS = 24 };

typedef struct Frame Frame;       ///< See draw/frame.h.
typedef struct Snapshot Snapshot; ///< See world/saving/snapshot.h.

typedef struct System {
    const char *name;  ///< As timings show it. Saves hold it, so it never changes.
    size_t state_size; ///< The world holds this much for it, zeroed at first.
    void (*destroy)(GoreWorld *world, void *state);
    /// A scene is starting: forget all but what the scripts declared.
    void (*reset)(GoreWorld *world, void *state);
    /// A load has ended: take up what it declared if it succeeded, and drop that otherwise.
    void (*end_load)(GoreWorld *world, void *state, bool succeeded);

    /// Writes the section of a saved world or actor that has the system's name.
    void (*save)(GoreWorld *world, void *state, Snapshot *snapshot);
    /// Reads it, once the actors and props are back; for a whole world, after `reset`. A save from
    /// before the system had a section gives an empty one.
    void (*restore)(GoreWorld *world, void *state, Snapshot *snapshot);

    /// The origin has moved: add `offset` to every position in the world that it holds.
    void (*translate)(GoreWorld *world, void *state, Vec3 offset);

    void (*before_step)(GoreWorld *world, void *state);
    void (*after_step)(GoreWorld *world, void *state);
    /// Once in each tick, after its steps and before its scripts.
    void (*tick)(GoreWorld *world, void *state);
    /// Sees every event, after the scripts have. The actor that it names may be gone.
    void (*on_event)(GoreWorld *world, void *state, const GoreEvent *event);
    /// Is offered a single bullet that has flown its first segment and harmed nothing yet. Returns
    /// true to take the shot over; the system then reports it and lands its hits.
    bool (*claim_shot)(GoreWorld *world, void *state, Launch *launch);

    /// Multiplies the speed of game time.
    float (*time_scale)(const GoreWorld *world, const void *state);
    /// Whether the attacker must stand still and hold fire.
    bool (*takes_control)(const GoreWorld *world, const void *state);
    /// Replaces or adjusts the camera, and returns whether it did.
    bool (*camera)(GoreWorld *world, void *state, GoreCamera *camera);
    /// Alters an item that draws `actor`; one left with no ranges is not drawn. `inner` is true for
    /// its bones and organs.
    void (*style_item)(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                       GoreDrawItem *item);
    /// Adds to the frame more of an actor that has just been drawn; see draw/drawing.h. `item` has
    /// its pose and looks, and no mesh. False if memory ran out.
    bool (*draw_actor)(GoreWorld *world, void *state, Frame *frame, const Actor *actor,
                       const GoreDrawItem *item);
    /// Adds to the frame. False if memory ran out.
    bool (*draw)(GoreWorld *world, void *state, Frame *frame);
} System;

typedef struct SystemSlot {
    const System *system;
    void *state;
} SystemSlot;

/// For `translate` hooks.
static inline void translate_point(Vec3 *point, Vec3 offset) {
    *point = v3_add(*point, offset);
}

static inline void translate_public(GoreVec3 *point, Vec3 offset) {
    *point = v3_to_public(v3_add(v3_from_public(*point), offset));
}

/// The state that `world` holds for one of its systems.
void *world_system_state(const GoreWorld *world, const System *system);
#define SYSTEM_STATE(world, name) world_system_state(world, &name##_system)

/// Runs `...` for each system that has `hook`, with `system` and its `state` in scope.
#define FOR_EACH_SYSTEM(world, hook, ...)                                                          \
    for (int index_ = 0; index_ < (world)->system_count; index_++) {                               \
        const System *system = (world)->systems[index_].system;                                    \
        void *state = (world)->systems[index_].state;                                              \
        if (system->hook) __VA_ARGS__;                                                             \
    }
