// Queries on one convex shape.
#include "physics/wide/collision/convex.hpp"

namespace gore {
namespace {

Vector nearest_on_segment(const Vector &from, const Vector &span, const Vector &point) {
    float squared = span.length2();
    if (squared == 0) return from;
    return from + span * std::clamp(span.dot(point - from) / squared, 0.0f, 1.0f);
}

/// The point's projection on the plane, unless that is outside an edge; then the nearest point of
/// the edges that it is outside.
Vector nearest_on_triangle(const Convex &triangle, const Vector &point) {
    const btMatrix3x3 &corners = triangle.rows;
    Vector best = point - triangle.normal * triangle.normal.dot(point - corners[0]);
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vector edge = corners[(i + 1) % 3] - corners[i];
        if (edge.cross(triangle.normal).dot(point - corners[i]) <= 0) continue;
        Vector on_edge = nearest_on_segment(corners[i], edge, point);
        if (on_edge.distance2(point) >= least) continue;
        least = on_edge.distance2(point);
        best = on_edge;
    }
    return best;
}

} // namespace

Convex place_shape(const Shape &shape, const Pose &pose) {
    Convex convex{};
    convex.center = pose.position;
    convex.half_axis = convex.half_extents = convex.normal = zero_vector();
    if (shape.kind == SHAPE_BOX) {
        convex.kind = Convex::BOX;
        convex.half_extents = to_bullet(shape.half_extents);
        convex.rows.setRotation(pose.rotation.inverse());
    } else {
        convex.kind = Convex::CAPSULE;
        convex.radius = shape.radius;
        if (shape.kind == SHAPE_CAPSULE)
            convex.half_axis = rotate(pose.rotation, {0, shape.half_length, 0});
    }
    return convex;
}

Aabb Convex::aabb() const {
    if (kind == TRIANGLE)
        return Aabb{rows[0], rows[0]}.joined({rows[1], rows[1]}).joined({rows[2], rows[2]});
    Vector half = kind == BOX ? half_extents * rows.absolute() : half_axis.absolute();
    return Aabb{center - half, center + half}.grown(radius);
}

Vector Convex::support(const Vector &direction) const {
    if (kind == CAPSULE) return center + half_axis * (half_axis.dot(direction) < 0 ? -1.0f : 1.0f);
    Vector along = rows * direction;
    if (kind == TRIANGLE) return rows[along.maxAxis()];
    for (int i = 0; i < 3; i++) along[i] = std::copysign(half_extents[i], along[i]);
    return center + along * rows;
}

Vector Convex::nearest(const Vector &point) const {
    if (kind == CAPSULE) return nearest_on_segment(center - half_axis, 2 * half_axis, point);
    if (kind == TRIANGLE) return nearest_on_triangle(*this, point);
    // Working back from the point keeps the precision that a huge box's centre would lose.
    Vector local = rows * (point - center), inside = local;
    inside.setMax(-half_extents);
    inside.setMin(half_extents);
    return point + (inside - local) * rows;
}

void nearest_between_segments(const Vector &center_a, const Vector &half_a, const Vector &center_b,
                              const Vector &half_b, Vector &on_a, Vector &on_b) {
    auto ratio = [](float top, float bottom) {
        return bottom > 0 ? std::clamp(top / bottom, -1.0f, 1.0f) : 0.0f;
    };
    // With points center_a + s * half_a and center_b + t * half_b: solve for s on the infinite
    // lines and clamp it to [-1, 1], find the nearest t to that, and then the nearest s to t.
    Vector offset = center_b - center_a, across = half_a.cross(half_b);
    float s = ratio(offset.cross(half_b).dot(across), across.length2());
    float t = ratio(half_b.dot(half_a * s - offset), half_b.length2());
    on_b = center_b + half_b * t;
    on_a = center_a + half_a * ratio(half_a.dot(on_b - center_a), half_a.length2());
}

} // namespace gore
