// Finds the meshes in a character's file that are not the character: floors, shadow planes,
// pedestals and dioramas.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Sets `left_out` for each section of the model that is scenery, and warns of them. Sections for
/// which it is already set are passed over. False if memory ran out.
bool scenery_meshes_mark(RigAnalysis *rig, bool *left_out);
