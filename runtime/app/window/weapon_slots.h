// The order of weapons on the number keys: a script's own come before the stock ones.
#pragma once

#include <gore/gore.h>

enum { WEAPON_KEYS = 10 }; ///< From 1 to 9, and then 0.

/// Null past the last.
const GoreWeapon *weapon_in_slot(const GoreWorld *world, uint32_t slot);

/// The latest press of a number key. Zero before the first.
typedef struct WeaponPress {
    uint32_t slot, milliseconds;
} WeaponPress;

/// The slot that a key, counted from 0, leads to when it is pressed at this time. Each further
/// press in quick succession goes WEAPON_KEYS on.
uint32_t slot_for_key(const GoreWorld *world, WeaponPress *latest, uint32_t key,
                      uint32_t milliseconds);
