// Moving things without simulating the way there: one actor, or the whole simulation.
#pragma once

#include "body/actor.h"

/// Moves a limp actor rigidly, with its motion, and wakes it.
void actor_teleport(Simulation *sim, Actor *actor, Rigid motion);
/// Whether every actor and prop would stay within `limit` metres of the origin on each axis.
bool simulation_can_translate(Simulation *sim, Vec3 offset, float limit);
/// Adds `offset` to every position that the simulation holds. Nothing wakes.
void simulation_translate(Simulation *sim, Vec3 offset);
