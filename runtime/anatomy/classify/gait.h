// What a model's own clips show of the way that it faces.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// From -1 to 1: how clearly its walk or run goes along `axis`. 0 if it has no such clip.
/// `feet` are the nodes at the ends of the limbs that stand on the ground.
float gait_direction(RigAnalysis *rig, const int *feet, int foot_count, Vec3 up, Vec3 axis);

/// From -1 to 1: how clearly the clips fold the leg at `knee` so that the knee leads along `axis`.
float gait_knee_direction(RigAnalysis *rig, int knee, Vec3 up, Vec3 axis);
