// The level as cover from blows and blades. What stops a bullet stops them.
#pragma once

#include "body/actor.h"

/// The first cover between two points. A body that `from` is inside is none.
bool cover_find(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit);
/// Whether a link of the actor could strike `target`: there is no cover between the two, and the
/// limb that it is on does not itself pass through a wall.
bool cover_allows_blow(Simulation *sim, Actor *actor, int link, Vec3 target);
