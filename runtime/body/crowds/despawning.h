// Remains that a budget has removed. Play is done with them at once, but those that can be seen
// finish their fall, by a clip or as low-detail ragdolls, and then sink into the floor.
#pragma once

#include "body/actor.h"

enum { MAX_DESPAWNS = 1024 };

typedef struct Despawn {
    Actor body; ///< It is in no pool, and its id is stale.
    int steps;  ///< Since it began to fall, or to sink.
    bool sinking;
    float depth; ///< How far it sinks in all.
} Despawn;

/// Removes a dead actor as `actor_remove` does, but does not let it vanish in plain sight.
void actor_despawn(Simulation *sim, Actor *actor, const char *cause);
/// After each physics step, before any ragdoll is destroyed: finds those that have finished
/// falling.
void despawns_fall(Simulation *sim);
/// After that: sinks them, and frees those that are gone.
void despawns_sink(Simulation *sim);
void despawns_clear(Simulation *sim);
/// Whether the actor that had this id is still to be seen.
bool despawns_include(const Simulation *sim, Handle actor);
/// Its skin matrices `steps_ago`, and a sphere round them.
Sphere despawn_pose(Simulation *sim, Despawn *despawn, float steps_ago, Mat4 *skin);
