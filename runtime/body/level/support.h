// What holds a standing actor up. It has no rigid body, so a probe under its feet finds the floor,
// and the floor's motion, or a free fall, becomes its `carried_velocity`.
//
// A script may own an actor's height. So one that was put in the air, or has climbed away from the
// floor, stays there, and only one that loses a floor falls.
#pragma once

#include "body/actor.h"

/// Before each step. `level_changed` says that a collider has come or gone since the last.
void support_step(Simulation *sim, Actor *actor, bool level_changed);
