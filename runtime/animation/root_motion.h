// Root motion: the travel over the ground that a clip holds, taken out of the pose so that it can
// move the character instead. It is read from the hips, so a rig needs no root bone.
#pragma once

#include "model/model.h"

/// How far the clip has taken the character by `time`, in the skeleton's space as it stood at the
/// start: a level shift, and a turn about +Y.
Rigid root_motion_at(const Skeleton *skeleton, const Clip *clip, int hips, float time);
/// The travel from one time to a later one, as the character stands at the first. With `loop` they
/// may lie outside the clip, by up to a lap.
Rigid root_motion_between(const Skeleton *skeleton, const Clip *clip, int hips, float from,
                          float to, bool loop);
/// Takes that travel out of `pose`, which is the clip's at `time`.
void root_motion_remove(const Skeleton *skeleton, const Clip *clip, int hips, float time,
                        Transform *pose);
