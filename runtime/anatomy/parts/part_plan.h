// Divides the body tree into named parts.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// What a part's joint is, which decides its limits.
typedef enum JointRole {
    JOINT_ROLE_ROOT,
    JOINT_ROLE_WAIST,
    JOINT_ROLE_NECK,
    JOINT_ROLE_SHOULDER,
    JOINT_ROLE_ELBOW,
    JOINT_ROLE_WRIST,
    JOINT_ROLE_HIP,
    JOINT_ROLE_KNEE,
    JOINT_ROLE_ANKLE,
    JOINT_ROLE_TAIL,
    JOINT_ROLE_COUNT,
} JointRole;

typedef struct PlannedPart {
    const char *name, *reason;
    Zone zone;
    Side side;
    JointRole role;
    int node;   ///< Where it starts; it holds all below, up to the next part. NO_NODE if removed.
    int girdle; ///< For a limb's first part, the planned part of the trunk that it joins.
    int limb_root;                ///< Bones from here down to `node` go to the girdle.
    const PartOverride *override; ///< Never null.
} PlannedPart;

typedef struct PartPlan {
    PlannedPart parts[ANATOMY_MAX_PARTS];
    int count;
    PartOverride no_override;
} PartPlan;

/// Plans the parts of a classified rig, and roots its tree at the pelvis.
void part_plan_make(RigAnalysis *rig, PartPlan *plan);

/// Applies the script's corrections.
bool part_plan_override(RigAnalysis *rig, PartPlan *plan, Error *error);

/// Creates the anatomy's parts, parents first, and gives every bone to one. Afterwards the plan
/// lists the same parts in the same order.
bool part_plan_commit(RigAnalysis *rig, PartPlan *plan, Error *error);
