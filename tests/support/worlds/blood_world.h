// A world to spill blood in, and what a renderer would be shown of that blood.
#pragma once

#include "tests/support/testing.h"

#include <gore/gore.h>

/// It has the usual ground, and a camera near the origin.
GoreWorld *blood_world_open(const GoreAllocator *allocator);
GoreBodyId blood_world_add_box(GoreWorld *world, Vec3 center, Vec3 size, Quat rotation);
void blood_world_run(GoreWorld *world, float seconds);
void blood_world_spill(GoreWorld *world, Vec3 position, Vec3 velocity, float litres);
/// Spills evenly over `seconds`, running the world meanwhile.
void blood_world_pour(GoreWorld *world, Vec3 position, float litres, float seconds);
/// Litres, wherever they are.
double blood_world_total(GoreWorld *world);

/// The drawn blood inside a box of the world.
typedef struct ShownBlood {
    float area;
    float wetness; ///< The mean, from 0 to 1.
    Bounds bounds;
} ShownBlood;

/// Measures the draw list's own triangles and pictures.
ShownBlood blood_world_shown(GoreWorld *world, Vec3 low, Vec3 high);
