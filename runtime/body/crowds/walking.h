// Walking at a goal without a script. Each walker plans once in a few steps, in turns, and
// carries on with the same velocity in between.
#pragma once

#include "body/actor.h"
#include "body/crowds/crowd.h"

#include <gore/horde.h>

typedef struct WalkPlan {
    Actor *actor;
    Vec3 goal, velocity;
    float turn;
    WalkState state;
} WalkPlan;

typedef struct Walkers {
    ARRAY(WalkPlan) plans; ///< Of those whose turn it is.
    bool any;              ///< Whether anybody has been told to walk in this scene.
} Walkers;

/// See gore_actor_walk.
void walkers_add(Walkers *walkers, Actor *actor, const GoreWalkDef *def);
/// Before each step, with a crowd that is up to date. `attacker` is where its feet are, or null.
/// `held` is an actor that something else is directing.
void walkers_step(Walkers *walkers, Simulation *sim, const Crowd *crowd, const Vec3 *attacker,
                  Handle held);
