// The models that stand in for what a game has not supplied. Scripts name them, in gore.fallbacks.
#pragma once

#include "assets/enemy_type.h"

/// Where a humanoid with no clip for a role borrows one.
typedef struct FallbackClip {
    const char *model; ///< Null if there is none.
    const char *clip;  ///< A role in that model, or a clip's name.
    /// A stock script named it. It is looked for on the search path, and a host may leave it out.
    bool stock;
} FallbackClip;

typedef struct Fallbacks {
    FallbackClip clips[ROLE_COUNT];
    const char *arms; ///< The attacker's limbs in glory kills, or null.
} Fallbacks;

/// Completes a type whose roles have been chosen. Each empty role that is not in `refused` (a bit
/// for each) gets a retargeted fallback clip, and the roles' frames are baked, so that playing a
/// role never loads or prepares anything.
bool enemy_type_prepare_clips(Assets *assets, EnemyType *type, const Fallbacks *fallbacks,
                              uint64_t refused, Error *error);
