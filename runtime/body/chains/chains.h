// Bones that follow a path through the world.
//
// The joints are laid on the head's trail once in each step. A pose for any moment between the last
// two layings is interpolated from them, and blended over the animation.
#pragma once

#include "body/actor.h"

#include <gore/chain.h>

/// Lays the actor's chains over its animated `pose` of `steps_ago`. Only for an actor with chains.
void chains_pose(Stage *stage, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose);
void chains_destroy(Stage *stage, Actor *actor);

/// These two go either side of the stage's step, for each standing actor with chains.
void chains_steer(Stage *stage, Actor *actor);
void chains_advance(Stage *stage, Actor *actor);

// See gore/chain.h. The actor stands, and for all but the first two has chains.
bool chains_create(Stage *stage, Actor *actor, const GoreChainDef *def, Error *error);
bool chains_revive(Stage *stage, Actor *piece, float health, bool *revived, Error *error);
void chains_blend(Actor *actor, float weight, float seconds);
bool chains_follow(Stage *stage, Actor *actor, const GoreFollowDef *def, float *seconds,
                   Error *error);
bool chains_orbit(Stage *stage, Actor *actor, const char *bone, float speed, Error *error);

/// Whether it has chains, made for the body that it has now.
bool chains_exist(const Actor *actor);
