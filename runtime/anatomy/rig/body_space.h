// Moves a model's skeleton and mesh into body space.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Copies the skeleton and the visible sections into the anatomy, still in model space.
bool body_space_copy_model(RigAnalysis *rig, Error *error);

/// Moves the copy by a rotation, a uniform scale and a translation.
void body_space_move(RigAnalysis *rig, Mat4 motion);

/// The motion that brings a classified rig to metres and stands it on the origin. Sets the
/// anatomy's scale and height.
Mat4 body_space_find_placement(RigAnalysis *rig);

/// Shifts the skeleton's root so that its clips stand where the bind pose does, and corrects the
/// rest pose to match. `hip` is the node that should stay over the origin.
bool body_space_ground_clips(RigAnalysis *rig, int hip, Error *error);
