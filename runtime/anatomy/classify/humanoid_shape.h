// Finds a humanoid's arms and legs in the body tree alone. It needs no up, forward or symmetry, so
// it rescues a model that is bound in a pose or lying down, or whose limbs are stubs.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Makes the four limbs known, if there are two pairs. Unless the kind is required, they must also
/// be the only pairs, and stand erect along the file's up. True if it did.
bool humanoid_shape_find_limbs(RigAnalysis *rig);
