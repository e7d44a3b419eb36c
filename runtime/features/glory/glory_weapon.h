// The weapon in the attacker's right hand during a glory kill. The held weapon's system says which
// it is; the kill says where.
#pragma once

#include "features/glory/glory.h"
#include "features/weapons/held_weapon.h"

/// Gives the kill that has just begun its weapon, or with null none. The hand starts from where the
/// weapon was in view.
void glory_arm(GoreWorld *world, const char *weapon);
/// Where the weapon is as of the latest tick. There must be one.
Rigid glory_weapon_pose(GoreWorld *world);
