// Boxes, spheres and capsules at rest against the posed hulls of actors.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct FleshOverlap {
    const FleshHull *hull;
    Vec3 point; ///< The hull's nearest to the middle of the shape.
} FleshOverlap;

/// Of the actor's hulls that the shape touches, the one nearest to its middle.
bool overlap_flesh(Simulation *sim, Actor *actor, const Shape *shape, Rigid pose,
                   FleshOverlap *found);
