// Holes, gashes and cavities. They are kept in the bind pose, so they stay where they were made
// through animation, ragdoll and severing.
#pragma once

#include "body/wounds/skin_surface.h"

/// A hole of at least this radius is a cavity.
#define SMALLEST_CAVITY_RADIUS 0.04f

/// Marks a point of the skin. `along` is the way that a gash runs, in the world. Once the actor has
/// GORE_MAX_WOUNDS, the oldest of the smallest gives way. Without memory, nothing is marked.
void actor_add_wound(Simulation *sim, Actor *actor, const SkinPoint *at, GoreWoundKind kind,
                     float radius, Vec3 along);
/// See gore_actor_wound.
bool actor_wound(Simulation *sim, Actor *actor, const GoreWoundDef *def, Error *error);
/// Opens the cavity through which `organ` left the actor.
void actor_wound_for_organ(Simulation *sim, Actor *actor, const Flesh *organ);
/// Marks the fresh stumps that have no cap, because closed shells met there, with cavities.
void actor_wound_at_joints(Simulation *sim, Actor *actor);
/// Forgets the wounds that went with other pieces.
void actor_drop_distant_wounds(Actor *actor);
