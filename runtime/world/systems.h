// Features that keep state in a world and take part in its ticks. Each is one table of hooks, in
// NAME_system.c; any hook may be null. They are called in the order of this list.
#pragma once

#include "body/actor.h"
#include "draw/frame.h"

// clang-format off
#define SYSTEMS(X) \
    X(reload) \
    X(horde) X(chain) X(glory) X(bulletcam) X(blade) X(held_weapon) X(flash) X(particle) X(blood) X(sound) \
    X(log) X(batch)
// clang-format on

typedef struct System {
    size_t state_size; ///< The world holds this much for it, zeroed at first.
    void (*destroy)(GoreWorld *world, void *state);
    /// A scene is starting: forget all but what the scripts declared.
    void (*reset)(GoreWorld *world, void *state);
    /// A load has ended: take up what it declared if it succeeded, and drop that otherwise.
    void (*end_load)(GoreWorld *world, void *state, bool succeeded);

    void (*before_step)(GoreWorld *world, void *state);
    void (*after_step)(GoreWorld *world, void *state);
    /// Once in each tick, after its steps and before its scripts.
    void (*tick)(GoreWorld *world, void *state);
    /// Sees every event, after the scripts have. The actor that it names may be gone.
    void (*notice)(GoreWorld *world, void *state, const GoreEvent *event);

    /// Multiplies the speed of game time.
    float (*time_scale)(const GoreWorld *world, const void *state);
    /// Whether the player must stand still and hold fire.
    bool (*takes_control)(const GoreWorld *world, const void *state);
    /// Replaces or adjusts the camera, and returns whether it did.
    bool (*camera)(GoreWorld *world, void *state, GoreCamera *camera);
    /// Alters an item that draws `actor`; one left with no ranges is not drawn. `inner` is true for
    /// its bones and organs.
    void (*dress)(GoreWorld *world, void *state, const Actor *actor, bool inner,
                  GoreDrawItem *item);
    /// Adds to the frame. False if memory ran out.
    bool (*draw)(GoreWorld *world, void *state, Frame *frame);
} System;

#define DECLARE_SYSTEM(name) extern const System name##_system;
SYSTEMS(DECLARE_SYSTEM)
#undef DECLARE_SYSTEM

#define NUMBER_SYSTEM(name) SYSTEM_OF_##name,
enum { SYSTEMS(NUMBER_SYSTEM) SYSTEM_COUNT };
#undef NUMBER_SYSTEM

extern const System *const systems[SYSTEM_COUNT];

/// The state of the system called `name`.
#define SYSTEM_STATE(world, name) ((world)->system_states[SYSTEM_OF_##name])

/// Runs `...` for each system that has `hook`, with `system` and its `state` in scope.
#define FOR_EACH_SYSTEM(world, hook, ...)                                                          \
    for (int index_ = 0; index_ < SYSTEM_COUNT; index_++) {                                        \
        const System *system = systems[index_];                                                    \
        void *state = (world)->system_states[index_];                                              \
        if (system->hook && state) __VA_ARGS__;                                                    \
    }
