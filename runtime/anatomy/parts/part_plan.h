// Divides the body tree into named parts.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// What a part's joint is, which decides its limits.
typedef enum Role {
    ROLE_ROOT,
    ROLE_WAIST,
    ROLE_NECK,
    ROLE_SHOULDER,
    ROLE_ELBOW,
    ROLE_WRIST,
    ROLE_HIP,
    ROLE_KNEE,
    ROLE_ANKLE,
    ROLE_TAIL,
    ROLE_COUNT,
} Role;

typedef struct PlannedPart {
    const char *name, *reason;
    Zone zone;
    Side side;
    Role role;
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

/// Plans the parts of a classified figure, and roots its tree at the pelvis.
void part_plan_make(Figure *figure, PartPlan *plan);

/// Applies the script's corrections.
bool part_plan_override(Figure *figure, PartPlan *plan, Error *error);

/// Creates the anatomy's parts, parents first, and gives every bone to one. Afterwards the plan
/// lists the same parts in the same order.
bool part_plan_commit(Figure *figure, PartPlan *plan, Error *error);
