// Making and destroying actors.
#pragma once

#include "body/actor.h"

/// One with a number and room for its pose, but no flesh yet. Null on failure.
Actor *actor_create(Simulation *sim, EnemyType *type, Error *error);
/// Null on failure.
Actor *actor_spawn(Simulation *sim, EnemyType *type, const GorePlaceDef *def, Error *error);
/// A dead, limp copy of `from` in the same pose, that has yet to be given flesh and a ragdoll.
Actor *actor_create_piece(Simulation *sim, Actor *from, Error *error);
/// Frees it without an event.
void actor_destroy(Simulation *sim, Actor *actor);
void actor_remove(Simulation *sim, Actor *actor, const char *cause);
/// Removes the props that came off the actor.
void actor_remove_shed_props(Simulation *sim, const Actor *actor);
