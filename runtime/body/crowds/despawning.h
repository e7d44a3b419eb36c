// Remains that a budget has removed. Play is done with them at once, but those that can be seen
// finish their fall, by a clip or as cheap ragdolls, and then sink into the floor.
#pragma once

#include "body/actor.h"

enum { MOST_DEPARTURES = 1024 };

typedef struct Departure {
    Actor body; ///< It is in no pool, and its id is stale.
    int steps;  ///< Since it began to fall, or to sink.
    bool sinking;
    float depth; ///< How far it sinks in all.
} Departure;

/// Removes a dead actor as `actor_remove` does, but does not let it vanish in plain sight.
void actor_depart(Stage *stage, Actor *actor, const char *cause);
/// After each physics step, before any ragdoll is destroyed: finds those that have finished
/// falling.
void departures_fall(Stage *stage);
/// After that: sinks them, and frees those that are gone.
void departures_sink(Stage *stage);
void departures_clear(Stage *stage);
/// Whether the actor that had this id is still to be seen.
bool departures_include(const Stage *stage, Handle actor);
/// Its skin matrices `steps_ago`, and a sphere round them.
Sphere departure_pose(Stage *stage, Departure *departure, float steps_ago, Mat4 *skin);
