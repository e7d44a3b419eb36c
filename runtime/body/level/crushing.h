// Flesh that is caught between a moving body and the rest of the level.
//
// Neither side gives way, so no solver can satisfy both contacts, and it would push the flesh out
// through one of them. So the gap is measured by casts before each step. Flesh that is squeezed is
// reported, for the scripts to burst; what is still there when it no longer fits is destroyed.
#pragma once

#include "body/simulation.h"

/// Before each step.
void crushing_step(Simulation *sim);
