// The pose that an actor is drawn in. Hits are always tested against the exact one.
//
// A distant actor that only plays a clip is posed from frames of that clip which its kind has
// baked, and a corpse at rest keeps the pose that it has.
#pragma once

#include "body/actor.h"

/// Writes its skin matrices `steps_ago`, and returns a sphere round its flesh.
Sphere actor_drawn_pose(Simulation *sim, Actor *actor, float steps_ago, Mat4 *skin);
/// A sphere round its flesh that is tighter than `actor_bounds`, and takes no posing. False unless
/// it only plays a clip.
bool actor_baked_bounds(const Actor *actor, Sphere *bounds);
