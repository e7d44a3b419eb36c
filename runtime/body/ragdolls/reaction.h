// Flinching. A standing actor that is pushed borrows a ragdoll, which takes the push and is then
// steered back to the animation; the skin shows how far each link has strayed.
#pragma once

#include "body/posing/actor_pose.h"

/// Borrows a ragdoll, or keeps the borrowed one for longer.
bool reaction_start(Simulation *sim, Actor *actor, Error *error);
/// Gives it back at once.
void reaction_stop(Simulation *sim, Actor *actor);
/// Before each physics step, and after the actor has advanced.
void reaction_steer(Simulation *sim, Actor *actor);
/// Adds the flinch to the animated `skin` of `steps_ago`.
void reaction_displace(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);

// Steering a ragdoll, which powered ones share.

/// How a link is drawn back to where the animation has it.
typedef struct TrackingGains {
    float return_rate; ///< The speed that it heads back at, for each metre or radian of error; 1/s.
    float grip;        ///< The share of the way to that velocity that it is taken in each step.
} TrackingGains;

/// A link as the coming step finds it, and where the animation has it.
typedef struct LinkTracking {
    RigidBodyState state;
    Rigid wanted;
    RigidVelocity flow; ///< How `wanted` moves in the step.
} LinkTracking;

void tracking_read(Simulation *sim, Actor *actor, LinkTracking courses[ANATOMY_MAX_PARTS]);
/// Bears `share` of the link's weight, and draws it along its course with that share of `muscle`.
void tracking_pull(Simulation *sim, Target link, const LinkTracking *course, TrackingGains muscle,
                   float share);
