// The attacker's first-person arms and boot, posed to meet a palm or a sole.
#pragma once

#include "body/simulation.h"
#include "features/hero/limb_pose.h"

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

/// Loads the model `name`, which may be on the search path.
bool attacker_limbs_load(AttackerLimbs *limbs, Assets *assets, const char *name, Error *error);
/// Whether they are loaded, and from the file as `name` now finds it. `name` may be null.
bool attacker_limbs_are_current(const AttackerLimbs *limbs, const Assets *assets, const char *name);
void attacker_limbs_release(AttackerLimbs *limbs, Assets *assets);

/// Writes a skin matrix for each of the model's bones, of which only this limb's mean anything.
/// `view` is the eye, looking along its -Z.
void attacker_limbs_pose(const AttackerLimbs *limbs, Simulation *sim, AttackerLimb limb, Rigid view,
                         LimbPose pose, Mat4 *skin);
