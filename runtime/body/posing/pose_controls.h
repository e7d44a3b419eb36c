// What scripts lay over an actor's clips: turned bones, reaching limbs and a look.
#pragma once

#include "body/actor.h"

#include <gore/pose.h>

bool posing_turn(Stage *stage, Actor *actor, int bone, const GorePoseDef *def, Error *error);
/// `follow` is the part that carries the target, or NO_PART.
bool posing_reach(Stage *stage, Actor *actor, int part, int follow, const GoreAimDef *def,
                  Error *error);
bool posing_look(Stage *stage, Actor *actor, int head, int follow, const GoreAimDef *def,
                 Error *error);
void posing_relax(Actor *actor, float fade);
/// Null if it has none, or if memory ran out.
struct Posing *posing_copy(const Stage *stage, const Actor *actor);

/// These two are only for an actor that has `posing`.
void posing_advance(Actor *actor);
void posing_apply(const Stage *stage, const Actor *actor, float steps_ago, Mat4 *skin);
