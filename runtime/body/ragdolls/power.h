// Powered ragdolls: a limp actor whose clips still play.
//
// Two controllers make the ragdoll follow the animation:
// - Strength drives a velocity motor in each joint towards the animated angle. Motors are internal,
//   so they cannot move the body as a whole.
// - Balance is an external assist that pulls each link towards its animated place in the world (see
//   tracking.h). It is lost for good once the trunk touches anything or the floor ends.
#pragma once

#include "body/actor.h"

#include <gore/pose.h>

/// See gore_actor_power; `parts` take the strength. It does not end the actor's life.
bool actor_power(Simulation *sim, Actor *actor, uint64_t parts, const GorePowerDef *def,
                 Error *error);
// For an actor that has `power`.

/// Ends its balance for good, and weakens it.
void power_lose_balance(Actor *actor);
/// Before each physics step, and after the actor has advanced.
void power_drive(Simulation *sim, Actor *actor);
/// After each physics step, with what the ragdoll touched in it.
void power_handle_contacts(Simulation *sim, Actor *actor, const LinkContact *touches,
                           int touch_count);
/// Follows a teleport.
void power_move(Actor *actor, Rigid motion);
