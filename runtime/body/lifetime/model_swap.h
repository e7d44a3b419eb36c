// Putting a living actor in another body, when a reload has changed its model or its anatomy.
#pragma once

#include "body/actor.h"

/// Gives a living actor `type`, whose character is not its own. What has happened to it carries
/// over by name: lost slices and organs, wear, wounds, clips and chains. A free cut becomes a
/// separation at the nearest seam. Without memory, it stays as it was.
void actor_swap_model(Simulation *sim, Actor *actor, EnemyType *type);
/// Swaps each clip of `from` for the one of `to` that has its role, or else its name.
void animator_swap_clips(Animator *animator, const EnemyType *from, const EnemyType *to);

/// Scales each wound's place for another body, and moves it onto the skin if that has left.
void actor_refit_wounds(Actor *actor, const Anatomy *to, float scale);
