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

/// Leaves the weapon in hand on `wearer`, just where it is, as an attachment on the skin nearest to
/// `point`. One with no model is only put away.
bool glory_leave_weapon(GoreWorld *world, Actor *wearer, Vec3 point, Error *error);
/// Where the right palm goes to hold one of the victim's attachments as `weapon`. With `takes`, it
/// is then in the hand, and no longer on the victim.
bool glory_take_weapon(GoreWorld *world, Actor *victim, const char *name, const char *weapon,
                       bool takes, Rigid *palm, Error *error);
