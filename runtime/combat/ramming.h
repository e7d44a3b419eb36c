// Moving bodies and mirrors against standing actors, which have no rigid bodies for physics to
// push.
#pragma once

#include "body/crowds/crowd.h"
#include "combat/damage.h"

/// Strikes or shoves whoever is in the way of a moving body's coming step. Call it before that
/// step, so that those who die are ragdolls by the time the body gets there.
void ramming_step(Simulation *sim, const DamageRules *rules, const Crowd *crowd);
