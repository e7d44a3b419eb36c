// Which bone of a source humanoid drives each bone of a target, and how their bind poses differ.
#pragma once

#include "anatomy/motion/retarget_align.h"
#include "base/math.h"

/// How one bone of the target moves.
typedef struct BoneRule {
    /// The bone that holds its joint in place, and whose motion it shares unless it has a source.
    /// NO_BONE for the hips, and for the nodes above them that move no skin.
    int leader;
    int source; ///< The source's bone that turns it, or NO_BONE.
    /// For a bone that is paired by name and is not a human bone: the human bone that it turns
    /// relative to. Otherwise NO_BONE.
    int relative_to;
    Quat alignment; ///< From the target's bind pose to the source's, such as from a T to an A.
    Vec3 joint;     ///< In the bind pose.
} BoneRule;

typedef struct RetargetMap {
    const Anatomy *source, *target;
    BoneRule *rules; ///< One for each bone of the target.
    int *order;      ///< The target's bones, each after its leader.
} RetargetMap;

/// False if memory ran out.
bool retarget_map_build(RetargetMap *map, const Anatomy *source, const Anatomy *target,
                        Arena *arena);
