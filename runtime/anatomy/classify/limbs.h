// Limbs: finding them, telling legs from arms and wings, and placing their joints.
#pragma once

#include "anatomy/rig/rig_analysis.h"

enum { LIMB_MAX_SEGMENTS = 3 };

/// Marks the lateral nodes, and lists the long branches among them. Needs no up or forward.
void limbs_find(RigAnalysis *rig);

/// TAG_ARM, TAG_LEG, TAG_WING or TAG_NONE: what the names along the chain from `root` say.
NameTag limb_named_kind(const RigAnalysis *rig, int root);

/// Settles each limb's use, zone and side, the rig's posture and the anatomy's kind, and sorts
/// the limbs from front to back. The rig must stand upright and face +Z.
void limbs_classify(RigAnalysis *rig);

/// Whether the classified limbs are an upright body's one arm and one leg on each side.
bool limbs_are_a_humanoids(const RigAnalysis *rig);

/// How many limbs of a zone are used, on whichever side has more.
int limbs_count_pairs(const RigAnalysis *rig, Zone zone);

/// The nodes at which a limb's segments start: shoulder, elbow and wrist, or hip, knee and ankle.
typedef struct LimbJoints {
    int nodes[LIMB_MAX_SEGMENTS];
    int count;
} LimbJoints;

LimbJoints limb_choose_joints(const RigAnalysis *rig, const Limb *limb);
