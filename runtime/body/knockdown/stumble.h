// A living actor that is pushed steps to keep its balance, and is knocked down if it cannot.
//
// Capture-point stepping (Pratt and others, 2006). The body is a linear inverted pendulum over its
// centre of pressure p, which the ankles can move about within the planted feet:
//   acceleration = w^2 * (position - p), with w = sqrt(gravity / height)
// It comes to rest if p can be put on the capture point, position + velocity / w. While it cannot,
// a foot swings towards where that point will be. posing/feet.h holds the feet there by IK.
#pragma once

#include "body/actor.h"

#include <gore/pose.h>

/// See gore_actor_stumble. It fails only for lack of memory.
bool actor_stumble(Simulation *sim, Actor *actor, const GoreStumbleDef *def, Error *error);
/// Before the actor advances in each step, if it has `posing`.
void stumble_step(Simulation *sim, Actor *actor);
/// Ends any stumble where it stands.
void stumble_stop(Actor *actor);

bool actor_is_stumbling(const Actor *actor);
/// Over its floor, in the world; zero unless it is stumbling.
Vec3 stumble_velocity(const Actor *actor);
/// Sets how a stumbling actor will move once it has recovered.
void stumble_defer_move(Actor *actor, Vec3 velocity, float turn);
