// What scripts lay over an actor's clips: turned bones, reaching limbs and a look.
#pragma once

#include "body/actor.h"

#include <gore/pose.h>

/// Gives the actor its `posing`, if it has none.
bool pose_controls_reserve(Simulation *sim, Actor *actor, Error *error);
bool pose_controls_turn(Simulation *sim, Actor *actor, int bone, const GorePoseDef *def,
                        Error *error);
/// `follow` is the part that carries the target, or NO_PART.
bool pose_controls_reach(Simulation *sim, Actor *actor, int part, int follow, const GoreAimDef *def,
                         Error *error);
bool pose_controls_look(Simulation *sim, Actor *actor, int head, int follow, const GoreAimDef *def,
                        Error *error);
void pose_controls_relax(Actor *actor, float fade);

/// Only for an actor that has `posing`.
void pose_controls_advance(Actor *actor);
