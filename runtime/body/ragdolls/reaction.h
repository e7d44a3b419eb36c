// Flinching. A standing actor that is pushed borrows a ragdoll, which takes the push and is then
// steered back to the animation; the skin shows how far each link is from it.
#pragma once

#include "body/posing/actor_pose.h"

/// Borrows a ragdoll, or keeps the borrowed one for longer.
bool reaction_start(Simulation *sim, Actor *actor, Error *error);
/// Gives it back at once.
void reaction_stop(Simulation *sim, Actor *actor);
/// Before each physics step, and after the actor has advanced.
void reaction_steer(Simulation *sim, Actor *actor);
