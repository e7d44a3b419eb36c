// Completes the map of a humanoid's bones from its spine and limbs.
#pragma once

#include "anatomy/classify/spine_trace.h"

/// Sets the anatomy's `humanoid`. Known bones stay, and shape fills the gaps.
void humanoid_map_complete(RigAnalysis *rig, const Spine *spine);
