// Rays against the armour and the weak points that an actor has on.
#pragma once

#include "body/attachments/armor.h"
#include "combat/trace.h"

/// Lists where the ray first meets each, nearest first, and returns how many. `flesh` is the first
/// of the actor's own hulls that the ray crosses, or null. With a `damage_type`, armour that does
/// not stop that is left out.
///
/// A hull is a little larger than its flesh, so armour that lies on the skin may be inside it. Such
/// a crossing's `enter` is moved to just before the hull's, and its `exit` stays the true distance.
int armor_crossings(Actor *actor, const Mat4 *skin, Ray ray, const Crossing *flesh,
                    const char *damage_type, Crossing crossings[ENEMY_MAX_ARMOR]);
/// A hull of the flesh that it is worn on.
const FleshHull *hull_beneath(const Actor *actor, const Attachment *attachment);
/// Trims a crossing of flesh to what is left now that the actor has shed meshes of its own model.
/// False if nothing is.
bool trim_to_unshed(const Mat4 *skin, Ray ray, Crossing *crossing);

/// Marks armour where a blow that travels along `ray` meets it. `radius` is in metres; and `along`,
/// in the world, is the longer radius of a scratch, or zero.
void armor_dent(Attachment *attachment, const Mat4 *skin, Ray ray, float radius, Vec3 along);
