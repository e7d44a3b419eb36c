// Contact manifolds for a capsule against a capsule, a box or a triangle, in closed form.
//
// Each finds the nearest points of the two cores. If those lie on a face, the capsule's segment is
// clipped to the face and both ends become contact points, so that a lying capsule does not rock.
// Otherwise the nearest points are the contact, with the capsule's ends as speculative ones.
#include "physics/wide/collision/narrowphase.hpp"

namespace gore {
namespace {

constexpr float FACE_COSINE = 0.9999f;   ///< A normal this near to a face's is that face's.
constexpr float CROSSING_METRES = 1e-5f; ///< Cores that are nearer give no usable direction.
/// Contact points nearer to each other than this many radii are one.
constexpr float SAME_POINT_RADII = 0.1f;

/// A range of t, where `center + t * half_axis` runs along a capsule's core for t from -1 to 1.
struct Interval {
    float low = -1, high = 1;

    /// Keeps the part where `height + t * rate` is not positive.
    void clip(float height, float rate) {
        if (rate > 0) high = std::min(high, -height / rate);
        if (rate < 0) low = std::max(low, -height / rate);
        if (rate == 0 && height > 0) low = INFINITY;
    }
};

/// A contact point for each end of `interval`, against a face. `height` is that of the capsule's
/// centre above the face.
Manifold face_manifold(const Convex &capsule, Interval interval, const Vector &normal,
                       float height) {
    Manifold manifold;
    auto add = [&](float t) {
        Vector point = capsule.center + capsule.half_axis * t;
        float above = height + t * normal.dot(capsule.half_axis);
        manifold.add({point, point - normal * above, normal, above - capsule.radius});
    };
    if (interval.low > interval.high) return manifold;
    add(interval.low);
    if (interval.high > interval.low && !capsule.half_axis.is_zero()) add(interval.high);
    return manifold;
}

/// Replaces the nearest point of a face's manifold with the true nearest points, for a capsule that
/// leans just over the face's edge.
Manifold with_nearest(Manifold face, const Convex &capsule, const Vector &on_a,
                      const Vector &on_b) {
    ManifoldPoint &nearest = face.points[&face.nearest() - face.points];
    nearest = {on_a, on_b, (on_a - on_b).normalized(), on_a.distance(on_b) - capsule.radius};
    return face;
}

/// For a contact with an edge, a corner or a capsule: the nearest points, and the capsule's ends,
/// which may be the next to touch. `fallback` is the normal for cores that intersect.
Manifold closest_point_manifold(const Convex &a, const Convex &b, const Vector &on_a,
                                const Vector &on_b, const Vector &fallback) {
    Manifold manifold;
    auto add = [&](const Vector &from, const Vector &to) {
        Vector normal = direction_or(from - to, fallback);
        manifold.add({from, to, normal, normal.dot(from - to) - a.radius - b.radius});
    };
    add(on_a, on_b);
    float same_point = SAME_POINT_RADII * a.radius;
    for (float t : {-1.0f, 1.0f}) {
        Vector end = a.center + a.half_axis * t, facing;
        if (b.kind == Convex::CAPSULE) {
            facing = nearest_on_segment(b.center - b.half_axis, 2 * b.half_axis, end);
            end = nearest_on_segment(a.center - a.half_axis, 2 * a.half_axis, facing);
        } else {
            facing = b.nearest(end);
        }
        if (end.distance_squared(on_a) > same_point * same_point) add(end, facing);
    }
    return manifold;
}

Manifold against_capsule(const Convex &a, const Convex &b) {
    Vector on_a, on_b;
    nearest_between_segments(a.center, a.half_axis, b.center, b.half_axis, on_a, on_b);
    return closest_point_manifold(a, b, on_a, on_b,
                                  direction_or(a.half_axis.cross(b.half_axis), {0, 1, 0}));
}

/// From the box's nearest point to `point`; zero inside the box.
Vector outside_box(const Vector &point, const Vector &half) {
    return point - point.max(-half).min(half);
}

/// The t at which a core is nearest to a box, in the box's frame. The squared distance is convex in
/// t, so its slope only rises, and the slope is linear between the values of t where the core
/// crosses one of the box's six planes. This brackets the slope's zero by those, and interpolates.
float nearest_to_box(const Vector &center, const Vector &axis, const Vector &half) {
    auto slope = [&](float t) { return outside_box(center + axis * t, half).dot(axis); };
    float low = -1, high = 1, low_slope = slope(low), high_slope = slope(high);
    if (low_slope >= 0) return low;
    if (high_slope <= 0) return high;
    for (int i = 0; i < 6; i++) {
        if (axis[i / 2] == 0) continue;
        float t = ((i % 2 ? half : -half)[i / 2] - center[i / 2]) / axis[i / 2];
        if (t <= low || t >= high) continue;
        float here = slope(t);
        (here < 0 ? low : high) = t;
        (here < 0 ? low_slope : high_slope) = here;
    }
    return low + (high - low) * low_slope / (low_slope - high_slope);
}

Manifold against_box(const Convex &capsule, const Convex &box) {
    const Vector &half = box.half_extents;
    // The nearest points, in the box's frame.
    Vector center = box.rows * (capsule.center - box.center), axis = box.rows * capsule.half_axis;
    float t = nearest_to_box(center, axis, half);
    Vector away = outside_box(center + axis * t, half);
    Vector on_a = capsule.center + capsule.half_axis * t, on_b = on_a - away * box.rows;
    // The face to use: the nearest one, or the one of least penetration if the core is inside.
    bool crossing = away.length() < CROSSING_METRES;
    int face =
        crossing ? (half + axis.absolute() - center.absolute()).min_axis() : away.closest_axis();
    float side = (crossing ? center : away)[face] < 0 ? -1 : 1;
    Vector normal = box.rows[face] * side;
    if (crossing || away[face] * side > FACE_COSINE * away.length()) {
        // A face contact: clip the core to the four side planes of that face.
        Interval interval;
        for (int i : {(face + 1) % 3, (face + 2) % 3}) {
            interval.clip(center[i] - half[i], axis[i]);
            interval.clip(-center[i] - half[i], -axis[i]);
        }
        interval = {std::min(interval.low, t), std::max(interval.high, t)};
        Manifold manifold =
            face_manifold(capsule, interval, normal, center[face] * side - half[face]);
        bool over_face = away[(face + 1) % 3] == 0 && away[(face + 2) % 3] == 0;
        return crossing || over_face ? manifold : with_nearest(manifold, capsule, on_a, on_b);
    }
    return closest_point_manifold(capsule, box, on_a, on_b, normal);
}

Manifold against_triangle(const Convex &capsule, const Convex &triangle) {
    const Matrix3 &corners = triangle.rows;
    float height = triangle.normal.dot(capsule.center - corners[0]);
    Vector normal = triangle.normal * (height < 0 ? -1.0f : 1.0f);
    // Clip the core to the prism over the triangle, which gives the face contact.
    Interval interval;
    bool passes[3]; // Only an edge that the core reaches past can be the nearest part.
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float past = outward.dot(capsule.center - corners[i]),
              rate = outward.dot(capsule.half_axis);
        interval.clip(past, rate);
        passes[i] = past + std::abs(rate) >= 0;
    }
    Manifold face = face_manifold(capsule, interval, normal, std::abs(height));
    float least = INFINITY;
    if (face.count > 0) {
        // The core may be over the triangle only where it has passed through the plane.
        const ManifoldPoint &first = face.points[0], &last = face.points[face.count - 1];
        if (std::max(first.distance, last.distance) < -capsule.radius)
            face = face_manifold(capsule, interval, -normal, -std::abs(height));
        least = face.nearest().distance + capsule.radius;
        if (least < CROSSING_METRES || (interval.low == -1 && interval.high == 1)) return face;
    }
    // An edge may be nearer than the face.
    Vector on_a = capsule.center, on_b = corners[0];
    bool on_edge = false;
    for (int i = 0; i < 3; i++) {
        if (!passes[i]) continue;
        Vector half = (corners[(i + 1) % 3] - corners[i]) / 2, from, to;
        nearest_between_segments(capsule.center, capsule.half_axis, corners[i] + half, half, from,
                                 to);
        if (from.distance(to) >= least) continue;
        least = from.distance(to);
        on_a = from;
        on_b = to;
        on_edge = true;
    }
    if (face.count > 0 && !on_edge) return face;
    if (face.count > 0 && least > CROSSING_METRES &&
        face.points[0].normal.dot(on_a - on_b) > FACE_COSINE * least)
        return with_nearest(face, capsule, on_a, on_b);
    return closest_point_manifold(capsule, triangle, on_a, on_b, normal);
}

} // namespace

Manifold find_wide_manifold(const Convex &a, const Convex &b) {
    if (a.kind == Convex::CAPSULE) {
        if (b.kind == Convex::CAPSULE) return against_capsule(a, b);
        return b.kind == Convex::BOX ? against_box(a, b) : against_triangle(a, b);
    }
    if (b.kind != Convex::CAPSULE) return find_polytope_manifold(a, b);
    return against_box(b, a).reversed();
}

/// It meets that face as a plane, with a point under each end.
bool find_manifold_over_face(const Convex &capsule, const Convex &box, const Vector &travel,
                             Manifold &found) {
    Vector center = box.rows * (capsule.center - box.center), axis = box.rows * capsule.half_axis;
    Vector outside = center.absolute() - box.half_extents;
    Vector furthest = outside + axis.absolute() + (box.rows * travel).absolute();
    int face = outside.max_axis();
    if (!(furthest * (Vector(1, 1, 1) - unit_axis(face))).is_at_most(zero_vector()) ||
        outside[face] <= std::abs(axis[face]))
        return false;
    Vector normal = box.rows[face] * std::copysign(1.0f, center[face]);
    float rise = normal.dot(capsule.half_axis);
    for (float end : {-1.0f, 1.0f}) {
        float height = outside[face] + end * rise;
        Vector on_a = capsule.center + capsule.half_axis * end;
        found.add({on_a, on_a - normal * height, normal, height - capsule.radius});
        if (capsule.half_axis.is_zero()) break;
    }
    return true;
}

} // namespace gore
