// Playing clips on an actor, and moving it by them and by its own velocity.
#pragma once

#include "body/actor.h"

/// See gore_actor_play.
bool actor_play(Actor *actor, const char *name, const GorePlayDef *def, float *seconds,
                Error *error);
/// Moves a standing or powered actor and its clips on by one step.
void actor_advance(Simulation *sim, Actor *actor);
/// What is left of a level `travel` once walls have stopped the actor's waist.
Vec3 actor_slide_along_walls(const Simulation *sim, const Actor *actor, Vec3 travel);
