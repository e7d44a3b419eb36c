// Swinging actors' hair and cloth. It is for show: hits, physics and scripts see the pose without
// it.
//
// Only the few actors that look largest are simulated, and a corpse's springs sleep soon after it.
#pragma once

#include "body/actor.h"

/// After each physics step.
void springs_step(Simulation *sim);
/// Bends the actor's `skin` of `steps_ago`, and returns how far outside its flesh that may reach.
float actor_springs_apply(const Actor *actor, float steps_ago, Mat4 *skin);
/// Starts a new piece's springs as those of `from` are. Without memory, they start straight.
void actor_springs_inherit(Simulation *sim, Actor *piece, const Actor *from);
/// Whether its springs were simulated in the latest step.
bool actor_springs_are_awake(const Simulation *sim, const Actor *actor);
/// Follows a teleport, so that it is no motion to the springs. The actor must have some.
void actor_springs_move(Actor *actor, Rigid motion);
