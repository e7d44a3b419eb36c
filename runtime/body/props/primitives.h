// Meshes for simple props, centred on the origin. False if memory ran out.
#pragma once

#include "base/arena.h"
#include "base/math.h"

#include <gore/mesh.h>

/// Its edges are bevelled a little, so that they catch the light.
bool primitive_box(Arena *arena, Vec3 half_extents, GoreMesh *mesh);
bool primitive_sphere(Arena *arena, float radius, GoreMesh *mesh);
