// Bones that follow a path through the world.
#pragma once

#include "body/actor.h"

/// Lays the actor's chains over its animated `pose` of `steps_ago`. Only for an actor with chains.
void chains_pose(Stage *stage, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose);
void chains_destroy(Stage *stage, Actor *actor);
