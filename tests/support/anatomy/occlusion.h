// Whether points can be seen from outside a mesh. It works on open and overlapping shells.
#pragma once

#include "base/math.h"

#include <gore/mesh.h>

/// Looks from 14 directions, and sets `exposed` for each point that nothing covers in one of them.
/// `positions` replace the mesh's own. Returns how many points are exposed.
int find_exposed_points(const GoreMesh *mesh, const Vec3 *positions, const Vec3 *points,
                        int point_count, bool *exposed);
