// The last steps of deriving an anatomy, in order: its parts' hulls, capsules and joints.
#pragma once

#include "anatomy/parts/part_plan.h"

#define SIDEWAYS_COSINE 0.7f ///< A direction within 45 degrees of X points sideways.

/// Builds the hit hulls, at least one for each part, and sets each part's centre and volume.
bool bone_hulls_build(RigAnalysis *rig, Error *error);

/// Sets each part's tip, capsule and mass.
void part_capsules_fit(RigAnalysis *rig, const PartPlan *plan);

/// Sets each part's joint frames and limits.
bool joint_limits_derive(RigAnalysis *rig, const PartPlan *plan, Error *error);
