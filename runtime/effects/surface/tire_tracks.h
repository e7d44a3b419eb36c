// The prints of a tyre that has rolled through blood.
#pragma once

#include "effects/surface/level_blood.h"

/// See gore_world_tire_track.
void tire_track_roll(LevelBlood *level, Vec3 from, Vec3 to, float width, float blood, Vec3 color);
