// The humanoid bones that are known before any shape is judged: from the file's own map (VRM), from
// a naming convention, or from the script. They decide, and shape only fills their gaps.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// The hips, neck, head and limb bones that have roles, or else whose names follow a convention;
/// empty if the rig's do not.
/// The rig must be measured.
HumanoidMap humanoid_names_match(RigAnalysis *rig);

/// Fills `rig->known`. The rig must be measured. Fails if the script's bones are wrong.
bool known_bones_find(RigAnalysis *rig, Error *error);

/// Takes four limbs as the arms and legs, except where a known bone names another.
void known_bones_set_limbs(RigAnalysis *rig, const int limb_bones[KNOWN_LIMB_COUNT]);

/// Replaces a plane of symmetry that does not lie between the known shoulders and hips.
void known_bones_correct_symmetry(RigAnalysis *rig);

/// Roots the body tree at the hips, and links each known bone below the one before it.
void known_bones_correct_tree(RigAnalysis *rig);

/// The node of a known bone if it is in the body tree, or else NO_NODE.
int known_node(const RigAnalysis *rig, HumanBone bone);

/// The first of a known limb's three main bones: an upper arm or an upper leg.
HumanBone known_limb_first_bone(KnownLimb limb);

/// The vectors from between the hips to between the shoulders, and from between the feet to
/// between the hips. `limb_bones` is in the order of KnownLimb.
typedef struct Posture {
    Vec3 trunk, legs;
} Posture;

Posture posture_of_limbs(const RigAnalysis *rig, const int limb_bones[KNOWN_LIMB_COUNT]);
/// Whether the trunk continues the line of the legs, as a person's does and a dog's does not.
bool posture_is_erect(Posture posture);
