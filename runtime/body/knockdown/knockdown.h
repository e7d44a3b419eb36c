// Knocking a living actor down, and its getting up.
//
// It falls as a ragdoll. Once it has landed and lain for a while, the ragdoll's pose becomes a clip
// of one frame, which fades into a get-up clip that is placed to start where the body lies. A body
// with no such clip fades straight into its idle.
#pragma once

#include "body/actor.h"

/// See gore_actor_knock_down. It does not push the actor.
bool actor_knock_down(Simulation *sim, Actor *actor, float seconds, Error *error);
/// After each physics step, for an actor whose `down.phase` is not DOWN_NONE.
void knockdown_step(Simulation *sim, Actor *actor);
/// Stands an actor that is down on its feet at once, before a reload changes its body.
void knockdown_cancel(Simulation *sim, Actor *actor);
/// The same, in a given place.
void knockdown_stand_at(Simulation *sim, Actor *actor, Vec3 position, float facing);
