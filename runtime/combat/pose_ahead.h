// Where an actor will be a moment from now, if it carries on as it is.
#pragma once

#include "body/posing/actor_pose.h"

/// Its pose in `steps`. It is valid until the simulation's spare skin is next used.
const Mat4 *actor_skin_ahead(Simulation *sim, Actor *actor, int steps);
/// No point of it leaves its present bounds by more than this in those steps.
float actor_stride_ahead(const Simulation *sim, const Actor *actor, int steps);
