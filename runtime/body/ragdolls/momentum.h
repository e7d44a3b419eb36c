// The motion that a body had when it died. It is kept in `carried_velocity`, apart from the actor's
// own `velocity`, so that a death which moves the body adds to that motion and does not replace it.
#pragma once

#include "body/actor.h"

/// Before a dead actor that still follows its animation advances. Coulomb friction brings it to the
/// speed of its floor, which may be moving, and it trips if it slips too fast.
void momentum_step(const Simulation *sim, Actor *actor);

/// Of the first surface within `depth` metres below `from`; zero if there is none.
Vec3 floor_velocity(const Simulation *sim, Vec3 from, float depth);
