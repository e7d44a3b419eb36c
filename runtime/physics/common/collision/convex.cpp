// Queries on one convex shape.
#include "physics/common/collision/convex.hpp"

namespace gore {
namespace {

/// The point's projection on the plane, unless that is outside an edge; then the nearest point of
/// the edges that it is outside.
Vector nearest_on_triangle(const Convex &triangle, const Vector &point) {
    const Matrix3 &corners = triangle.rows;
    Vector best = point - triangle.normal * triangle.normal.dot(point - corners[0]);
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vector edge = corners[(i + 1) % 3] - corners[i];
        if (edge.cross(triangle.normal).dot(point - corners[i]) <= 0) continue;
        Vector on_edge = nearest_on_segment(corners[i], edge, point);
        if (on_edge.distance_squared(point) >= least) continue;
        least = on_edge.distance_squared(point);
        best = on_edge;
    }
    return best;
}

} // namespace

Convex place_shape(const Shape &shape, const Pose &pose) {
    Convex convex; // Clearing it as a whole is slower than all that follows.
    convex.center = pose.position;
    convex.half_axis = convex.half_extents = convex.normal = zero_vector();
    if (shape.kind == SHAPE_BOX) {
        convex.kind = Convex::BOX;
        convex.radius = 0;
        convex.half_extents = from_c(shape.half_extents);
        convex.rows = Matrix3::axes_of(pose.rotation);
    } else {
        convex.kind = Convex::CAPSULE;
        convex.radius = shape.radius;
        convex.rows[0] = convex.rows[1] = convex.rows[2] = zero_vector();
        if (shape.kind == SHAPE_CAPSULE)
            convex.half_axis = rotate(pose.rotation, {0, shape.half_length, 0});
    }
    return convex;
}

Convex place_child(const ChildBox &box, const Pose &pose) {
    Shape shape{};
    shape.kind = SHAPE_BOX;
    shape.half_extents = box.half_extents;
    Pose own = from_c(box.pose);
    return place_shape(shape, {pose.rotation * own.rotation, pose.to_world(own.position)});
}

Vector Convex::support(const Vector &direction) const {
    if (kind == CAPSULE) return center + half_axis * (half_axis.dot(direction) < 0 ? -1.0f : 1.0f);
    Vector along = rows * direction;
    if (kind == TRIANGLE) return rows[along.max_axis()];
    return center + half_extents.with_signs_of(along) * rows;
}

Vector Convex::nearest(const Vector &point) const {
    if (kind == CAPSULE) return nearest_on_segment(center - half_axis, 2 * half_axis, point);
    if (kind == TRIANGLE) return nearest_on_triangle(*this, point);
    // Working back from the point keeps the precision that a huge box's centre would lose.
    Vector local = rows * (point - center), inside = local.max(-half_extents).min(half_extents);
    return point + (inside - local) * rows;
}

} // namespace gore
