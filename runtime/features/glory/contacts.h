// Carrying a touch from the victim that an animator posed to one of another size and shape.
#pragma once

#include "anatomy/flesh.h"
#include "base/math.h"

/// A humanoid in some pose.
typedef struct PosedBody {
    const Anatomy *anatomy;
    const Mat4 *skin;
    float size; ///< The scale in those matrices.
} PosedBody;

typedef struct Contact {
    Vec3 point;
    float weight; ///< From 0, far from the body, to 1, touching it.
} Contact;

/// Where `point`, which is near `animated`, is near `actual`. Only the parts in `flesh` count. The
/// two must be turned the same way, and a gap between the point and the skin grows by `gap_scale`.
Contact contact_transfer(PosedBody animated, PosedBody actual, const Flesh *flesh, Vec3 point,
                         float gap_scale);
