// The limbs that the attacker fights with, and where one is wanted.
#pragma once

#include "base/math.h"

typedef enum AttackerLimb {
    ATTACKER_LEFT_HAND,
    ATTACKER_RIGHT_HAND,
    ATTACKER_BOOT,
    ATTACKER_LIMB_COUNT,
} AttackerLimb;

typedef struct LimbPose {
    /// The palm or sole. Its Y axis runs to the fingers or toes, and its Z axis comes out of the
    /// back of the hand or the top of the foot. A palm's origin is in the middle of its grip.
    Rigid contact;
    float curl; ///< 0 is an open hand, 1 a grip and 2 a fist.
} LimbPose;

/// The rotation of a LimbPose's contact. Neither direction need be a unit vector.
static inline Quat limb_rotation(Vec3 fingers, Vec3 back) {
    Vec3 z = v3_direction(back, v3(0, 1, 0));
    Vec3 x = v3_direction(v3_cross(fingers, z), v3_perpendicular(z));
    return quat_from_axes(x, v3_cross(z, x));
}
