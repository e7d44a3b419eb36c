// What becomes of the dead: falling, melting, and being cleared away.
#pragma once

#include "body/actor.h"

/// A dead actor that still stands goes limp: now, or when the clip that it is playing ends.
/// If it has only just died, it takes `blow` as it goes.
void actor_fall_if_dead(Simulation *sim, Actor *actor, const GorePushDef *blow);
/// See gore_actor_melt.
void actor_melt(Simulation *sim, Actor *actor, float seconds);

/// After each physics step.
void remains_step(Simulation *sim);
/// Counts the actors.
GoreCounts remains_count(const Simulation *sim);
