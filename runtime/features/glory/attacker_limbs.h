// The attacker's first-person arms and boot, posed to meet a palm or a sole.
#pragma once

#include "base/math.h"
#include "body/simulation.h"

typedef enum AttackerLimb {
    ATTACKER_LEFT_HAND,
    ATTACKER_RIGHT_HAND,
    ATTACKER_BOOT,
    ATTACKER_LIMB_COUNT,
} AttackerLimb;

enum { HAND_SHAPE_COUNT = 3 };

typedef struct LimbRig {
    int upper, lower, end; ///< Bones.
    Rigid contact;         ///< The palm or sole in the bind pose; see LimbPose.
    const GoreMeshRange *range;
} LimbRig;

typedef struct AttackerLimbs {
    ModelAsset *asset; ///< Null if it is not loaded.
    LimbRig rigs[ATTACKER_LIMB_COUNT];
    const Clip *hand_shapes[HAND_SHAPE_COUNT];
} AttackerLimbs;

typedef struct LimbPose {
    /// The palm or sole. Its Y axis runs to the fingers or toes, and its Z axis comes out of the
    /// back of the hand or the top of the foot.
    Rigid contact;
    float curl; ///< 0 is an open hand, 1 a grip and 2 a fist.
} LimbPose;

/// The rotation of a LimbPose's contact. Neither direction need be a unit vector.
Quat limb_rotation(Vec3 fingers, Vec3 back);

/// Loads the model `name`, which may be on the search path.
bool attacker_limbs_load(AttackerLimbs *limbs, Assets *assets, const char *name, Error *error);
/// Whether they are loaded, and from the file as `name` now finds it. `name` may be null.
bool attacker_limbs_are_current(const AttackerLimbs *limbs, const Assets *assets, const char *name);
void attacker_limbs_release(AttackerLimbs *limbs, Assets *assets);

/// Writes a skin matrix for each of the model's bones, of which only this limb's mean anything.
/// `view` is the eye, looking along its -Z.
void attacker_limbs_pose(const AttackerLimbs *limbs, Simulation *sim, AttackerLimb limb, Rigid view,
                         LimbPose pose, Mat4 *skin);
