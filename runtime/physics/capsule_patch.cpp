// Where a capsule meets a capsule, a box or a triangle, in closed form.
#include "physics/geometry.hpp"

namespace gore {
namespace {

constexpr float FACE_COSINE = 0.9999f;   ///< A normal this near to a face's is that face's.
constexpr float CROSSING_METRES = 1e-5f; ///< Cores that are nearer give no usable direction.
constexpr float SAME_POINT_RADII = 0.1f;
constexpr int MAX_ADVANCES = 4;

/// A stretch of a capsule's core, which runs from -1 to 1.
struct Stretch {
    float low = -1, high = 1;

    /// Keeps the part where `height + t * rate` is not positive.
    void clip(float height, float rate) {
        if (rate > 0) high = std::min(high, -height / rate);
        if (rate < 0) low = std::max(low, -height / rate);
        if (rate == 0 && height > 0) low = INFINITY;
    }
};

/// Rests the ends of a stretch on a face. `height` is that of the capsule's centre above it.
Patch face_patch(const Convex &capsule, Stretch stretch, const Vector &normal, float height) {
    Patch patch;
    auto add = [&](float t) {
        Vector point = capsule.center + capsule.half_axis * t;
        float above = height + t * normal.dot(capsule.half_axis);
        patch.add({point, point - normal * above, normal, above - capsule.radius});
    };
    if (stretch.low > stretch.high) return patch;
    add(stretch.low);
    if (stretch.high > stretch.low && !capsule.half_axis.isZero()) add(stretch.high);
    return patch;
}

/// Puts the true nearest points in a face's patch, for a capsule that leans just over its edge.
Patch with_nearest(Patch face, const Convex &capsule, const Vector &on_a, const Vector &on_b) {
    Touch &nearest = face.touches[&face.nearest() - face.touches];
    nearest = {on_a, on_b, (on_a - on_b).normalized(), on_a.distance(on_b) - capsule.radius};
    return face;
}

/// The nearest points, and the capsule's ends, which may be the next to touch.
Patch round_patch(const Convex &a, const Convex &b, const Vector &on_a, const Vector &on_b,
                  const Vector &fallback) {
    Patch patch;
    auto add = [&](const Vector &from, const Vector &to) {
        Vector normal = direction_or(from - to, fallback);
        patch.add({from, to, normal, normal.dot(from - to) - a.radius - b.radius});
    };
    add(on_a, on_b);
    for (float t : {-1.0f, 1.0f}) {
        Vector end = a.center + a.half_axis * t, facing = b.nearest(end);
        if (b.kind == Convex::CAPSULE) end = a.nearest(facing);
        if (end.distance(on_a) > SAME_POINT_RADII * a.radius) add(end, facing);
    }
    return patch;
}

Patch against_capsule(const Convex &a, const Convex &b) {
    Vector on_a, on_b;
    nearest_between_segments(a.center, a.half_axis, b.center, b.half_axis, on_a, on_b);
    return round_patch(a, b, on_a, on_b, direction_or(a.half_axis.cross(b.half_axis), {0, 1, 0}));
}

Vector outside_box(const Vector &point, const Vector &half) {
    Vector inside = point;
    inside.setMax(-half);
    inside.setMin(half);
    return point - inside;
}

/// Where a core is nearest to a box, in the box's frame. The squared distance's slope only rises,
/// and is linear between the places where the core crosses the planes of the box.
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

Patch against_box(const Convex &capsule, const Convex &box) {
    const Vector &half = box.half_extents;
    Vector center = box.rows * (capsule.center - box.center), axis = box.rows * capsule.half_axis;
    float t = nearest_to_box(center, axis, half);
    Vector away = outside_box(center + axis * t, half);
    Vector on_a = capsule.center + capsule.half_axis * t, on_b = on_a - away * box.rows;
    bool crossing = away.length() < CROSSING_METRES;
    int face =
        crossing ? (half + axis.absolute() - center.absolute()).minAxis() : away.closestAxis();
    float side = (crossing ? center : away)[face] < 0 ? -1 : 1;
    Vector normal = box.rows[face] * side;
    if (crossing || away[face] * side > FACE_COSINE * away.length()) {
        Stretch stretch;
        for (int i : {(face + 1) % 3, (face + 2) % 3}) {
            stretch.clip(center[i] - half[i], axis[i]);
            stretch.clip(-center[i] - half[i], -axis[i]);
        }
        stretch = {std::min(stretch.low, t), std::max(stretch.high, t)};
        Patch patch = face_patch(capsule, stretch, normal, center[face] * side - half[face]);
        bool over_face = away[(face + 1) % 3] == 0 && away[(face + 2) % 3] == 0;
        return crossing || over_face ? patch : with_nearest(patch, capsule, on_a, on_b);
    }
    return round_patch(capsule, box, on_a, on_b, normal);
}

Patch against_triangle(const Convex &capsule, const Convex &triangle) {
    const btMatrix3x3 &corners = triangle.rows;
    float height = triangle.normal.dot(capsule.center - corners[0]);
    Vector normal = triangle.normal * (height < 0 ? -1.0f : 1.0f);
    Stretch stretch;
    bool passes[3]; // Only an edge that the core reaches past can be the nearest part.
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float past = outward.dot(capsule.center - corners[i]),
              rate = outward.dot(capsule.half_axis);
        stretch.clip(past, rate);
        passes[i] = past + std::abs(rate) >= 0;
    }
    Patch face = face_patch(capsule, stretch, normal, std::abs(height));
    float least = INFINITY;
    if (face.count > 0) {
        // The core may be over the triangle only where it has passed through the plane.
        const Touch &first = face.touches[0], &last = face.touches[face.count - 1];
        if (std::max(first.distance, last.distance) < -capsule.radius)
            face = face_patch(capsule, stretch, -normal, -std::abs(height));
        least = face.nearest().distance + capsule.radius;
        if (least < CROSSING_METRES || (stretch.low == -1 && stretch.high == 1)) return face;
    }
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
        face.touches[0].normal.dot(on_a - on_b) > FACE_COSINE * least)
        return with_nearest(face, capsule, on_a, on_b);
    return round_patch(capsule, triangle, on_a, on_b, normal);
}

} // namespace

Patch find_patch(const Convex &a, const Convex &b) {
    if (a.kind == Convex::CAPSULE) {
        if (b.kind == Convex::CAPSULE) return against_capsule(a, b);
        return b.kind == Convex::BOX ? against_box(a, b) : against_triangle(a, b);
    }
    if (b.kind != Convex::CAPSULE) return find_polytope_patch(a, b);
    Patch patch = against_box(b, a);
    for (int i = 0; i < patch.count; i++) {
        std::swap(patch.touches[i].on_a, patch.touches[i].on_b);
        patch.touches[i].normal *= -1;
    }
    return patch;
}

Patch find_swept_patch(Convex a, const Convex &b, const Vector &travel, float near) {
    Patch patch = find_patch(a, b);
    float fraction = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const Touch &nearest = patch.nearest();
        float closing = -nearest.normal.dot(travel);
        if (nearest.distance <= near || closing * (1 - fraction) <= nearest.distance) break;
        float advance = (nearest.distance - near / 2) / closing;
        fraction += advance;
        a.center += travel * advance;
        patch = find_patch(a, b);
    }
    if (fraction == 0) return patch;
    Patch ahead;
    for (int i = 0; i < patch.count; i++) {
        Touch touch = patch.touches[i];
        float closing = -touch.normal.dot(travel);
        touch.on_a -= travel * fraction;
        touch.distance += closing * fraction;
        if (closing > 0) ahead.add(touch);
    }
    return ahead;
}

} // namespace gore
