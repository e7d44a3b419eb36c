// What a blade does to the actors in its way.
#pragma once

#include "combat/blade_swings.h"
#include "combat/damage.h"

#include <gore/combat.h>

/// The scripts' answer to how far from the hit flesh is cut; 0 for only a gash. `bite` is the
/// length of blade beyond the hit.
typedef struct CutRule {
    float (*depth)(void *context, const Actor *actor, const GoreHit *hit, float bite);
    void *context;
} CutRule;

typedef struct Slash {
    Sweep sweep;
    float seconds;
    GoreWeapon weapon;
    const DamageRules *rules;
    CutRule cut_rule;
} Slash;

/// Hits, in the order that the blade meets them, the actors that `swing` has yet to hit.
bool blade_slash(Simulation *sim, const Slash *slash, Swing *swing, Error *error);
