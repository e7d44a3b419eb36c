// Convex hulls, and exact queries against them.
#pragma once

#include "base/arena.h"
#include "base/math_types.h"

typedef struct Hull {
    Vec3 *points;
    Plane *planes; ///< One for each face, pointing out.
    int point_count, plane_count;
    Vec3 center;  ///< The centroid: inside the hull.
    float radius; ///< Of the sphere about `center` that holds it.
    float volume;
} Hull;

/// The most corners that a hull keeps.
enum { HULL_MAX_POINTS = 48 };

/// Wraps one or more points, keeping the corners that matter most; where it drops some, its planes
/// move out so that they still hold every point. Flat or collinear input gets a
/// millimetre of thickness. False if memory ran out.
bool hull_build(Arena *arena, const Vec3 *points, int count, Hull *hull);

/// Where the line origin + t * direction is inside a hull.
typedef struct HullInterval {
    float enter, exit; ///< Values of t; `enter` is negative for a line that starts inside or past.
    Vec3 enter_normal, exit_normal;
} HullInterval;

/// False if the line misses. `direction` need not be a unit vector.
bool hull_clip_line(const Hull *hull, Vec3 origin, Vec3 direction, HullInterval *interval);

/// The point of the hull that is nearest to `point`: `point` itself, if that is inside.
Vec3 hull_nearest_point(const Hull *hull, Vec3 point);

/// Moves a sphere from `origin` to `origin + travel`. On contact, gives the fraction travelled (0
/// if it starts in contact) and the hull's normal there.
bool hull_cast_sphere(const Hull *hull, Vec3 origin, Vec3 travel, float radius, float *fraction,
                      Vec3 *normal);
