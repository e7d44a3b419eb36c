// Bullets: through bodies, one after another, until they are spent or meet the level.
#pragma once

#include "combat/damage.h"

#include <gore/combat.h>

/// Fires all of a weapon's pellets from `origin` along the unit vector `aim`.
bool bullets_fire(Stage *stage, const DamageRules *rules, const GoreWeapon *weapon, Vec3 origin,
                  Vec3 aim, Error *error);
