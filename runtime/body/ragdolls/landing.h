// What limp actors touch: it reports their landings, and tells the powered ones.
#pragma once

#include "body/simulation.h"

/// Straight after each physics step.
void landings_step(Simulation *sim);
