// Corpses that come to rest propped up on their own limbs.
#pragma once

#include "body/actor.h"

/// For a limp actor that has just fallen asleep. If it kneels, sits or holds a knee up on open,
/// even ground, it is pushed over.
void topple_if_propped(Simulation *sim, Actor *actor);
/// Before each physics step, while `straightening_left` is positive.
void topple_step(Simulation *sim, Actor *actor);
