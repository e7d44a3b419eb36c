// Which way a model's own walk takes it.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// From -1 to 1: how clearly its walk or run goes along `axis`. 0 if it has no such clip.
/// `feet` are the nodes at the ends of the limbs that stand on the ground.
float gait_direction(RigAnalysis *rig, const int *feet, int foot_count, Vec3 up, Vec3 axis);
