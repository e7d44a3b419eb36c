// Inverse kinematics for a limb of two bones.
#pragma once

#include "base/math.h"

/// Shoulder, elbow and wrist; or hip, knee and ankle.
typedef struct LimbJoints {
    Vec3 root, middle, end;
} LimbJoints;

/// Where the middle joint of a limb from `root` to `end` is, bending towards the direction `bend`.
/// A limb that cannot span the distance points straight at `end`.
Vec3 limb_ik_middle(Vec3 root, Vec3 end, float upper_length, float lower_length, Vec3 bend);

/// Moves the limb's end to `target`, keeping the lengths of both bones and bending the middle joint
/// towards the direction `bend`. The end always arrives: if it must, the root leans in or gives
/// way.
LimbJoints limb_ik_solve(Vec3 root, Vec3 target, float upper_length, float lower_length, Vec3 bend);
