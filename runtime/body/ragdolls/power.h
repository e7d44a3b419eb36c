// Powered ragdolls: a limp actor whose clips still play.
//
// Strength drives the joints' motors, which cannot move the body as a whole. Balance is an outside
// hand that holds each strong link where the animation has it, until the body meets something.
#pragma once

#include "body/actor.h"

#include <gore/pose.h>

/// See gore_actor_power; `parts` take the strength. It does not end the actor's life.
bool actor_power(Simulation *sim, Actor *actor, uint64_t parts, const GorePowerDef *def,
                 Error *error);
void power_stop(Simulation *sim, Actor *actor);

// For an actor that has `power`.

/// Before each physics step, and after the actor has advanced.
void power_drive(Simulation *sim, Actor *actor);
/// After each physics step, with what the ragdoll touched in it.
void power_handle_contacts(Simulation *sim, Actor *actor, const LinkContact *touches,
                           int touch_count);
