// Which way a model stands and faces.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// The rotation that stands an analysed rig up along +Y, facing +Z. Records its guesses.
Mat4 facing_find_rotation(RigAnalysis *rig);
