// What limp actors touch: it reports their landings, and tells the powered ones.
#pragma once

#include "body/actor.h"

/// Straight after each physics step.
void landings_step(Simulation *sim);
/// Raises `land` for a contact, unless it is a gentle one.
void landing_report(Simulation *sim, Actor *actor, const LinkContact *touch);
