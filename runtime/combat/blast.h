// Explosions. They hurt what they can see, throw the dead and loose props, and rock the living.
#pragma once

#include "combat/damage.h"

#include <gore/combat.h>

bool blast_explode(Simulation *sim, const DamageRules *rules, const GoreExplosionDef *def,
                   Error *error);
