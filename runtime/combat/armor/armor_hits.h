// What armour and weak points do to a hit, and what it does to them.
//
// A hit on armour is a hit of its own, which names the armour and neither wounds nor tears. If it
// has more damage than the armour has health, the rest goes on as a second hit.
#pragma once

#include "body/attachments/armor.h"
#include "combat/damage.h"

/// The share of a hit that is left over once the armour has broken; 0 if it holds, or all but.
float armor_overflow(const Attachment *attachment, float damage, const char *damage_type);
/// What the armour or the weak point that a hit names multiplies its weight by.
float armor_weight(const Actor *actor, const GoreHit *hit);
/// Takes a hit that has been reported out of the health of what it names, which may break.
void armor_take_damage(Simulation *sim, Actor *actor, const GoreHit *hit);

/// Carries out a hit whose `armor` is set.
bool armor_land_hit(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                    Error *error);
/// For a hit on the flesh that came along no ray: lands it on `first`, if that is not null, and on
/// the armour before its point. It is left with the damage that gets through and the
/// weak point that it meets, or else with its `armor` set.
bool armor_intercept(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                     const Attachment *first, Error *error);

/// Lowers the damage of each part by the armour between it and a blast, which that and the weak
/// points take with no hit of their own. Returns the name of some armour that did so, or "".
const char *armor_shield_from_blast(Simulation *sim, Actor *actor, Vec3 center,
                                    float part_damage[ANATOMY_MAX_PARTS]);
