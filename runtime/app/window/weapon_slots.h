// The order of weapons on the number keys: a script's own come before the stock ones.
#pragma once

#include <gore/gore.h>

enum { WEAPON_KEYS = 10 }; ///< From 1 to 9, and then 0.

/// Null past the last.
const GoreWeapon *weapon_in_slot(const GoreWorld *world, uint32_t slot);
/// The slot that a key, counted from 0, leads to. Pressing it again goes WEAPON_KEYS further on.
uint32_t slot_for_key(const GoreWorld *world, uint32_t key, uint32_t chosen);
