// Bones that follow a path through the world.
//
// The joints are placed on the head's trail once in each step. A pose for any moment between the
// last two updates is interpolated from them, and blended over the animation.
#pragma once

#include "body/actor.h"
#include "body/posing/chain_pose.h"

#include <gore/chain.h>

/// Takes up the pose `skin` of an actor that has just stopped being limp.
void chains_resume(Simulation *sim, Actor *actor, const Mat4 *skin);
void chains_destroy(Simulation *sim, Actor *actor);

/// These two go either side of the simulation's step, for each standing actor with chains.
void chains_steer(Simulation *sim, Actor *actor);
void chains_advance(Simulation *sim, Actor *actor);

// See gore/chain.h. The actor stands, and for all but the first two has chains.
bool chains_create(Simulation *sim, Actor *actor, const GoreChainDef *def, Error *error);
bool chains_revive(Simulation *sim, Actor *piece, float health, bool *revived, Error *error);
void chains_blend(Actor *actor, float weight, float seconds);
bool chains_follow(Simulation *sim, Actor *actor, const GoreFollowDef *def, float *seconds,
                   Error *error);
bool chains_orbit(Simulation *sim, Actor *actor, const char *bone, float speed, Error *error);
/// Its skin matrices in `steps`, once its body has followed its head along its path or its course.
void chains_skin_ahead(Simulation *sim, Actor *actor, int steps, Mat4 *skin);
