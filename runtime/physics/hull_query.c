// Lines and moving spheres against a hull's planes.
#include "physics/hull.h"

#include "base/math.h"

static const float CONTACT_METRES = 1e-5f;
/// A centre that is nearer to the hull than this gives no usable direction to its nearest point.
static const float MIN_DIRECTION_METRES = 1e-3f;
/// Each advance is a Newton step on a convex function, so few are needed.
enum { MAX_ADVANCES = 32 };

/// Cyrus-Beck clipping: the line is inside from its last entry to its first exit.
bool hull_clip_line(const Hull *hull, Vec3 origin, Vec3 direction, HullInterval *interval) {
    *interval = (HullInterval){.enter = -INFINITY, .exit = INFINITY};
    for (int i = 0; i < hull->plane_count; i++) {
        Plane plane = hull->planes[i];
        float height = plane_distance(plane, origin), rate = v3_dot(plane.normal, direction);
        if (rate == 0) {
            if (height > 0) return false;
            continue;
        }
        float t = -height / rate;
        if (rate < 0 && t > interval->enter) {
            interval->enter = t;
            interval->enter_normal = plane.normal;
        } else if (rate > 0 && t < interval->exit) {
            interval->exit = t;
            interval->exit_normal = plane.normal;
        }
        if (interval->enter > interval->exit) return false;
    }
    return isfinite(interval->enter) && isfinite(interval->exit);
}

/// Moves `point` onto `plane` along `along`, if that is not parallel to it.
static Vec3 slide_onto(Plane plane, Vec3 point, Vec3 along) {
    float rate = v3_dot(plane.normal, along);
    if (fabsf(rate) < 1e-9f) return point;
    return v3_add_scaled(point, along, -plane_distance(plane, point) / rate);
}

/// The nearest point to `point` on plane `face` that is behind all earlier planes.
static Vec3 nearest_on_face(const Plane *planes, int face, Vec3 point) {
    Vec3 normal = planes[face].normal, foot = slide_onto(planes[face], point, normal),
         nearest = foot;
    for (int j = 0; j < face; j++) {
        if (plane_distance(planes[j], nearest) <= CONTACT_METRES) continue;
        Vec3 edge = v3_cross(normal, planes[j].normal);
        nearest = slide_onto(planes[j], foot, v3_cross(edge, normal));
        for (int k = 0; k < j; k++)
            if (plane_distance(planes[k], nearest) > CONTACT_METRES)
                nearest = slide_onto(planes[k], nearest, edge);
    }
    return nearest;
}

/// The hull's nearest point, by Seidel's incremental method: it takes the planes one at a time, and
/// if one rules out the answer so far, the new answer lies on that plane.
Vec3 hull_nearest_point(const Hull *hull, Vec3 point) {
    Vec3 nearest = point;
    for (int i = 0; i < hull->plane_count; i++)
        if (plane_distance(hull->planes[i], nearest) > CONTACT_METRES)
            nearest = nearest_on_face(hull->planes, i, point);
    return nearest;
}

static Plane nearest_plane(const Hull *hull, Vec3 point) {
    Plane best = hull->planes[0];
    for (int i = 1; i < hull->plane_count; i++)
        if (plane_distance(hull->planes[i], point) > plane_distance(best, point))
            best = hull->planes[i];
    return best;
}

/// Conservative advancement: the sphere moves by its distance over its closing speed, until it
/// touches.
bool hull_cast_sphere(const Hull *hull, Vec3 origin, Vec3 travel, float radius, float *fraction,
                      Vec3 *normal) {
    float t = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        Vec3 center = v3_add_scaled(origin, travel, t);
        Plane plane = nearest_plane(hull, center);
        float distance = plane_distance(plane, center);
        *normal = plane.normal;
        // The planes alone are cheap, and can only understate the distance.
        if (distance > MIN_DIRECTION_METRES && distance - radius <= 2 * CONTACT_METRES) {
            Vec3 away = v3_sub(center, hull_nearest_point(hull, center));
            distance = v3_length(away);
            *normal = v3_direction(away, plane.normal);
        }
        if (distance - radius <= 2 * CONTACT_METRES) break;
        float closing = -v3_dot(*normal, travel);
        if (distance - radius > closing * (1 - t)) return false;
        t += (distance - radius) / closing;
    }
    *fraction = t;
    return true;
}
