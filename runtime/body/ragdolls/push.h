// Impulses and sustained forces on actors.
#pragma once

#include "body/posing/actor_pose.h"

/// See gore_actor_push.
bool actor_push(Simulation *sim, Actor *actor, const GorePushDef *def, Error *error);
/// Adds a rigid motion about its centre of mass to an actor that has a ragdoll.
void actor_add_motion(Simulation *sim, const Actor *actor, Vec3 velocity, Vec3 spin);
/// Applies the sustained forces for the coming step.
void forces_apply(Simulation *sim);
