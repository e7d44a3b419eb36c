// Rays and swept shapes against one convex shape.
#include "physics/wide/collision/narrowphase.hpp"

namespace gore {
namespace {

/// Widens triangles by this share, so that no ray slips between two.
constexpr float SEAM_SHARE = 1e-6f;
constexpr int MAX_ADVANCES = 32;

/// The slab test.
bool ray_hits_box(const Convex &box, const Vector &from, const Vector &travel, Hit &hit) {
    Vector origin = box.rows * (from - box.center), direction = box.rows * travel;
    float enter = -INFINITY, exit = 1;
    for (int i = 0; i < 3; i++) {
        if (direction[i] == 0) {
            if (std::abs(origin[i]) > box.half_extents[i]) return false;
            continue;
        }
        float face = std::copysign(box.half_extents[i], direction[i]);
        exit = std::min(exit, (face - origin[i]) / direction[i]);
        float t = (-face - origin[i]) / direction[i];
        if (t <= enter) continue;
        enter = t;
        hit.normal = box.rows[i] * (direction[i] > 0 ? -1.0f : 1.0f);
    }
    hit.fraction = enter;
    return enter >= 0 && enter <= exit;
}

bool ray_hits_triangle(const Convex &triangle, const Vector &from, const Vector &travel, Hit &hit) {
    const Matrix3 &corners = triangle.rows;
    float rate = triangle.normal.dot(travel);
    if (rate == 0) return false;
    hit.fraction = triangle.normal.dot(corners[0] - from) / rate;
    if (hit.fraction < 0 || hit.fraction > 1) return false;
    hit.normal = rate < 0 ? triangle.normal : -triangle.normal;
    Vector point = from + travel * hit.fraction;
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float rounding = SEAM_SHARE * (point.length() + corners[i].length());
        if (outward.dot(point - corners[i]) > rounding * outward.length()) return false;
    }
    return true;
}

/// Conservative advancement: moves `shape` along `travel` until it is `gap` from `other`; false if
/// it never is. Distance is convex along the way, so a Newton step cannot overshoot.
bool advance_to_gap(Convex shape, const Convex &other, const Vector &travel, float gap, Hit &hit) {
    const Vector start = shape.center;
    hit.fraction = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        ManifoldPoint contact_point = find_wide_manifold(shape, other).nearest();
        hit.normal = contact_point.normal;
        hit.point = contact_point.on_b + contact_point.normal * other.radius;
        float closing = -contact_point.normal.dot(travel), left = contact_point.distance - gap;
        if (left <= TOUCHING_METRES) return i > 0 || closing > TOUCHING_METRES;
        if (left > closing * (1 - hit.fraction)) return false;
        hit.fraction += left / closing;
        shape.center = start + travel * hit.fraction;
    }
    return true;
}

} // namespace

bool wide_shape_hits(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit) {
    if (!advance_to_gap(shape, other, travel, 0, hit)) return false;
    if (shape.kind == Convex::CAPSULE && shape.radius < 2 * GRAZE_METRES) return true;
    // It counts only if carrying on would take it properly into the surface.
    Hit deeper;
    Vector onward = travel + travel.normalized() * (4 * GRAZE_METRES);
    return advance_to_gap(shape, other, onward, -GRAZE_METRES, deeper);
}

bool wide_ray_hits(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit) {
    if (convex.kind == Convex::BOX) return ray_hits_box(convex, from, travel, hit);
    if (convex.kind == Convex::TRIANGLE) return ray_hits_triangle(convex, from, travel, hit);
    Shape point{};
    point.kind = SHAPE_SPHERE;
    return convex.nearest(from).distance(from) >= convex.radius &&
           advance_to_gap(place_shape(point, {{0, 0, 0, 1}, from}), convex, travel, 0, hit);
}

} // namespace gore
