// Wounds. Each is a shape that is carved into the actor's volume, in the bind pose, so it stays
// where it was made through animation, ragdoll and severing. The actor also lists its latest few,
// for what bleeds from them and for hosts that draw only marks.
#pragma once

#include "anatomy/grid/wound_volume.h"
#include "body/wounds/skin_surface.h"

#include <gore/combat.h>

/// Wounds a point of the skin; or if the flesh there is gone, the first that lies beneath it along
/// its `body_normal`. `along` is the way that a gash runs, in the world. What it takes is reported
/// as a sliver. Without memory, nothing is marked.
void actor_add_wound(Simulation *sim, Actor *actor, const SkinPoint *at, GoreWoundKind kind,
                     float radius, Vec3 along);
/// See gore_actor_wound.
bool actor_wound(Simulation *sim, Actor *actor, const GoreWoundDef *def, Error *error);
/// The kind of wound that a weapon makes when it is `radius` wide.
GoreWoundKind weapon_wound_kind(const GoreWeapon *weapon, float radius);
/// Opens the cavity through which `organ` left the actor.
void actor_wound_for_organ(Simulation *sim, Actor *actor, const Flesh *organ);
/// Marks the fresh stumps that have no cap, because closed shells met there, with cavities.
void actor_wound_at_joints(Simulation *sim, Actor *actor);
/// Burns the craters that a melting body has gained since its melt was `before`.
void actor_wound_by_melting(Simulation *sim, Actor *actor, float before);
/// Forgets the wounds that went with other pieces.
void actor_drop_distant_wounds(Actor *actor);
/// Carves the wounds in its list, for a save that has no volume.
void actor_carve_listed_wounds(Simulation *sim, Actor *actor);
/// Carves a brick of another grid, on a body that was smaller by `scale`. False if memory ran out.
bool actor_import_wounds(Simulation *sim, WoundVolume **volume, const Character *character,
                         ForeignBrick brick, float scale);

/// If `position` is on the wall of a wound that is open towards `outward`, describes it. Both are
/// in the world, and `bone` carries the flesh there.
bool actor_wound_wall(Simulation *sim, Actor *actor, int bone, Vec3 position, Vec3 outward,
                      SkinPoint *wall);
/// If the flesh at a point is gone, moves it along `way`, in the world, to the first that is left.
void actor_follow_wound(Simulation *sim, Actor *actor, Vec3 way, SkinPoint *at);
/// See gore_actor_flesh.
float actor_flesh_left(const Actor *actor, uint64_t parts);
