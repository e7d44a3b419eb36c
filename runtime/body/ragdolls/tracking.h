// Pulling a ragdoll's links towards the animation. Flinches and powered ragdolls share it.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct TrackingGains {
    float return_rate; ///< The speed that it heads back at, for each metre or radian of error; 1/s.
    float blend;       ///< The share of its velocity error that is removed in each step.
} TrackingGains;

/// A link at the start of the coming step, and where the animation has it.
typedef struct LinkTracking {
    RigidBodyState state;
    Rigid wanted;
    RigidVelocity wanted_velocity; ///< How `wanted` moves in the step.
} LinkTracking;

/// Fills one entry for each link. The actor's cached skin is overwritten.
void tracking_read(Simulation *sim, Actor *actor, LinkTracking links[ANATOMY_MAX_PARTS]);
/// Bears `share` of the link's weight, and pulls it towards the animation with that share of
/// `gains`.
void tracking_pull(Simulation *sim, Target link, const LinkTracking *tracking, TrackingGains gains,
                   float share);
