// Moving limbs in a set of skin matrices. This goes by parts as well as by bones, so it also holds
// for rigs whose feet hang on the root.
#pragma once

#include "anatomy/anatomy.h"
#include "base/math.h"

/// Where a bone's joint is in body space.
Vec3 bone_pivot(const Anatomy *anatomy, int bone);
/// The bone that holds that joint in place, or -1.
int bone_joint_parent(const Anatomy *anatomy, int bone);
Quat skin_rotation(const Mat4 *skin, int bone);

/// Turns a bone and all that hangs on it about `pivot`, and then moves them by `shift`.
void limb_move(const Anatomy *anatomy, Mat4 *skin, int bone, Quat turn, Vec3 pivot, Vec3 shift);
/// Bends the two parts above `part`, which must have a third above them, to bring its joint as
/// near to `target` as it goes.
void limb_reach(const Anatomy *anatomy, Mat4 *skin, int part, Vec3 target);
