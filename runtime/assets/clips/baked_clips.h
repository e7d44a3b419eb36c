// Clips as evenly spaced skin matrices, from which distant actors are drawn; see drawn_pose.h.
#pragma once

#include "assets/assets.h"

typedef struct BakedClip {
    const Clip *clip;
    const struct BakedClip *next;
    const Mat4 *skins; ///< Frame by frame, a matrix for each bone.
    const Sphere *bounds;
    int frame_count;
} BakedClip;

/// Bakes it if that has not been done. Null if the clip is too long, or memory ran out.
const BakedClip *character_baked_clip(Character *character, const Clip *clip);
