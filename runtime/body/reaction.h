// Flinching. A standing actor that is pushed borrows a ragdoll, which takes the push and is then
// steered back to the animation; the skin shows how far each link has strayed.
#pragma once

#include "body/actor_pose.h"

/// Borrows a ragdoll, or keeps the borrowed one for longer.
bool reaction_start(Stage *stage, Actor *actor, Error *error);
/// Gives it back at once.
void reaction_stop(Stage *stage, Actor *actor);
/// Before each physics step, and after the actor has advanced.
void reaction_steer(Stage *stage, Actor *actor);
/// Adds the flinch to the animated `skin` of `steps_ago`.
void reaction_displace(const Stage *stage, const Actor *actor, float steps_ago, Mat4 *skin);
