// Blood that lies on surfaces which are about level: a shallow, viscous flow between cells.
//
// A cell finds its four neighbours by ray casts when it first has blood to give, so a pool crosses
// from body to body, stops at walls and spills over edges, whatever the level is made of.
#pragma once

#include "effects/surface/level_blood.h"

/// Whether a surface that faces this way in the world is level enough.
bool puddle_can_lie(const LevelBlood *blood, Vec3 normal);
/// False, and nothing is taken, on a loose prop or if there is no room.
bool puddle_add(LevelBlood *blood, const Spot *spot, Drop drop);
/// Metres of liquid.
float puddle_depth(const LevelBlood *blood, const Spot *spot);
/// Takes up to `volume` of the liquid at a spot, and returns how much it got.
float puddle_take(LevelBlood *blood, const Spot *spot, float volume);
/// The liquid in all of them.
double puddles_volume(const LevelBlood *blood);

void puddles_step(LevelBlood *blood);
/// Frees those whose bodies have gone.
void puddles_drop_orphans(LevelBlood *blood);
void puddles_clear(LevelBlood *blood);
