// One load's enemies and weapons. A reload builds a new catalog beside the old, and then swaps.
#pragma once

#include "assets/fallbacks.h"

#include <gore/combat.h>

typedef struct Catalog {
    Arena arena; ///< For the names in weapons and fallbacks.
    ARRAY(EnemyType *) enemies;
    ARRAY(GoreWeapon) weapons;
    Fallbacks fallbacks;
} Catalog;

/// Takes over `type`, even on failure.
bool catalog_add_enemy(Catalog *catalog, Assets *assets, EnemyType *type);
bool catalog_add_weapon(Catalog *catalog, GoreWeapon weapon);
/// Null if there is none.
EnemyType *catalog_enemy(const Catalog *catalog, const char *name);
/// Null, with an error, if there is none.
const GoreWeapon *catalog_weapon(const Catalog *catalog, const char *name, Error *error);
/// Leaves it empty and usable.
void catalog_clear(Catalog *catalog, Assets *assets);

/// What a shot with no weapon fires, and what a weapon is unless it says otherwise.
GoreWeapon weapon_plain(void);
/// The impulse, in N·s, of a hit that has a damage but no weapon.
float weapon_plain_impulse(float damage);
