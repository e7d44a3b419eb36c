// Poses: sampling clips, blending, and turning local transforms into skin matrices.
// A pose is one Transform for each bone, in the caller's memory.
#pragma once

#include "model/model.h"

void pose_set_rest(const Skeleton *skeleton, Transform *pose);
/// Overwrites the channels that `clip` animates. Times outside the clip hold its first or last key.
void pose_sample(const Clip *clip, float time, Transform *pose);
/// One bone's local transform at `time`.
Transform pose_sample_bone(const Skeleton *skeleton, const Clip *clip, int bone, float time);
/// That bone's matrix in the skeleton's space; for -1, the skeleton's root.
Mat4 pose_sample_matrix(const Skeleton *skeleton, const Clip *clip, int bone, float time);
/// Moves `pose` towards `other` by `weight`, from 0 to 1.
void pose_blend(Transform *pose, const Transform *other, int bone_count, float weight);
/// Adds to `pose` how far `clip` has moved at `time` from its first frame, scaled by `weight`.
void pose_add(const Clip *clip, float time, float weight, Transform *pose);
/// Writes each bone's skin matrix: from the bind pose to `pose`, then through `placement`.
void pose_to_skin(const Skeleton *skeleton, const Transform *pose, const Mat4 *placement,
                  Mat4 *skin);
