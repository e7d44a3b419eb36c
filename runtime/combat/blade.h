// What a blade does to the actors in its way.
#pragma once

#include "combat/blade_swings.h"
#include "combat/damage.h"

#include <gore/combat.h>

typedef struct Slash {
    Sweep sweep;
    float seconds;
    GoreWeapon weapon;
    uint64_t seed;
    const DamageRules *rules;
    bool has_eye;
    Vec3 eye; ///< The attacker's.
} Slash;

/// Hits, in the order that the blade meets them, the actors that `swing` has yet to hit.
bool blade_slash(Simulation *sim, const Slash *slash, Swing *swing, Error *error);
