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

typedef struct Interval {
    float low, high;
} Interval;

/// The heights of the lowest and highest skin in a pose.
Interval body_space_skin_heights(const RigAnalysis *rig, const Mat4 *skin);
