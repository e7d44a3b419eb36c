// This back end's tests between two convex shapes. `Physics` describes each.
#pragma once

#include "physics/common/world_state.hpp"

namespace gore {

Manifold find_wide_manifold(const Convex &a, const Convex &b);
bool find_manifold_over_face(const Convex &capsule, const Convex &box, const Vector &travel,
                             Manifold &found);
/// For a box against a box or triangle. Distances may be understated until the shapes touch.
Manifold find_polytope_manifold(const Convex &a, const Convex &b);

bool wide_ray_hits(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit);
bool wide_shape_hits(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit);

} // namespace gore
