// The rotations that take one humanoid's bind pose to another's, bone by bone.
#pragma once

#include "anatomy/anatomy.h"

/// For each human bone, the rotation in body space from how `target` is bound to how `source` is.
/// It is worked out from the joints' places alone, so the bones' own axes do not matter.
void retarget_align(const Anatomy *source, const Anatomy *target,
                    Quat alignments[HUMAN_BONE_COUNT]);

/// Where a human bone's joint is in the bind pose. The rig must have it.
Vec3 human_joint(const Anatomy *anatomy, HumanBone bone);
/// Midway between the tops of the legs, in the bind pose.
Vec3 human_hip_center(const Anatomy *anatomy);
/// The bound frames of the two bones of an arm or a leg. X runs along each, and Y is the axis about
/// which the second bends.
void human_limb_frames(const Anatomy *anatomy, HumanBone upper, Quat frames[2]);
/// The side whose ankle is lower in the bind pose. The rig must have both feet.
Side human_lower_foot(const Anatomy *anatomy);
/// Whether the bind pose is only a frame of some clip, as in many files with no mesh.
bool human_is_bound_mid_motion(const Anatomy *anatomy);

static inline bool human_has(const Anatomy *anatomy, HumanBone bone) {
    return anatomy->humanoid.bones[bone] != NO_BONE;
}
