// What the flesh that wounds have taken means for later hits.
#pragma once

#include "anatomy/grid/wound_volume.h"
#include "combat/trace.h"

/// Narrows the crossing of a hull of flesh to what is left of it. `origin` and `way` are its ray's,
/// in the bind pose. False if the ray goes clean through a wound.
bool lost_flesh_trims(Crossing *crossing, Vec3 origin, Vec3 way);

/// How far a ray may miss this hull by and still hit it, in the world: more than 0 for an organ
/// that a wound has bared.
float lost_flesh_margin(const Actor *actor, const FleshHull *hull);

/// Whether wounds have eaten through a part outside the torso, and if so, the cut that parts it.
bool lost_flesh_parts_limb(Simulation *sim, Actor *actor, int part, GoreCutDef *cut);
