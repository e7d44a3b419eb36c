// What the level offers a stumbling actor: floors to step on, and walls that stop it.
// Points and directions are in stance space; see Stumble.
#pragma once

#include "body/actor.h"

/// From stance space to the world.
Rigid stance_frame(const Actor *actor);

/// The floor within a step above or below `place`. `leg` is the height of the hips.
bool foothold_under(const Simulation *sim, const Actor *actor, float leg, Vec3 place,
                    CastHit *floor);
/// The same near `place`, where the whole sole fits: short of any wall, and on one tread of a
/// stair.
bool foothold_near(const Simulation *sim, const Actor *actor, float leg, Vec3 place,
                   CastHit *floor);
/// `velocity`, less what would take its trunk into a wall or a rail in the coming step.
Vec3 velocity_along_walls(const Simulation *sim, const Actor *actor, Vec3 velocity);
