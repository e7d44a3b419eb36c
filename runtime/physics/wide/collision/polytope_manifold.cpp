// Contact manifolds for a box against a box or a triangle: the separating-axis test, then clipping
// of the incident face against the reference face.
//
// Bullet's box detector reports only overlaps, and its GJK loses precision on a huge box;
// speculative contacts and casts need the gap as well.
#include "physics/wide/collision/narrowphase.hpp"

namespace gore {
namespace {

/// A later kind of axis must beat an earlier one by this much, so that a box keeps to one face.
constexpr float PREFERENCE_METRES = 1e-4f;
/// Crossed edges whose normal is this near to a face's belong to faces that are about to lie flat.
constexpr float NEARLY_FLAT_COSINE = 0.99f;
/// Edges that are more nearly parallel give no usable axis.
constexpr float PARALLEL_SINE_SQUARED = 1e-5f;

struct Polygon {
    Vector corners[Manifold::CAPACITY];
    int count = 0;

    void add(const Vector &corner) {
        if (count < Manifold::CAPACITY) corners[count++] = corner;
    }
};

/// A candidate separating axis, and the gap along it: negative where the shapes overlap.
struct Axis {
    enum Source { FACE_OF_B, FACE_OF_A, EDGES };
    Source source;
    Vector normal; ///< From b towards a.
    int edge_a = 0, edge_b = 0;
    float gap = -INFINITY;
};

Vector edge_direction(const Convex &shape, int edge) {
    if (shape.kind == Convex::BOX) return shape.rows[edge];
    return (shape.rows[(edge + 1) % 3] - shape.rows[edge]).normalized();
}

/// The interval that the shape covers along `direction`, measured from `origin`.
std::pair<float, float> project_onto(const Convex &shape, const Vector &origin,
                                     const Vector &direction) {
    if (shape.kind == Convex::BOX) {
        float middle = direction.dot(shape.center - origin);
        float half = (shape.rows * direction).absolute().dot(shape.half_extents);
        return {middle - half, middle + half};
    }
    return std::minmax({direction.dot(shape.rows[0] - origin),
                        direction.dot(shape.rows[1] - origin),
                        direction.dot(shape.rows[2] - origin)});
}

/// Takes an axis in place of `best` if the shapes are further apart along it.
void test_axis(const Convex &a, const Convex &b, Axis axis, Axis &best) {
    auto [low, high] = project_onto(b, a.center, axis.normal);
    axis.gap = std::max(low, -high) - project_onto(a, a.center, axis.normal).second;
    if (low > -high) axis.normal *= -1;
    if (axis.gap > best.gap + (axis.source == best.source ? 0 : PREFERENCE_METRES)) best = axis;
}

Axis best_face(const Convex &a, const Convex &b) {
    Axis best{Axis::FACE_OF_B, {0, 1, 0}};
    if (b.kind == Convex::TRIANGLE) test_axis(a, b, {Axis::FACE_OF_B, b.normal}, best);
    for (int i = 0; i < 3 && b.kind == Convex::BOX; i++)
        test_axis(a, b, {Axis::FACE_OF_B, b.rows[i]}, best);
    for (int i = 0; i < 3; i++) test_axis(a, b, {Axis::FACE_OF_A, a.rows[i]}, best);
    return best;
}

Axis improve_with_edges(const Convex &a, const Convex &b, Axis best) {
    for (int j = 0; j < 3; j++) {
        Vector edge = edge_direction(b, j);
        for (int i = 0; i < 3; i++) {
            Vector across = a.rows[i].cross(edge);
            if (across.length_squared() > PARALLEL_SINE_SQUARED)
                test_axis(a, b, {Axis::EDGES, across.normalized(), i, j}, best);
        }
    }
    return best;
}

/// The face that looks most nearly along `direction`.
Polygon face_towards(const Convex &shape, const Vector &direction) {
    if (shape.kind == Convex::TRIANGLE) return {{shape.rows[0], shape.rows[1], shape.rows[2]}, 3};
    Vector along = shape.rows * direction;
    int i = along.closest_axis(), j = (i + 1) % 3, k = (i + 2) % 3;
    Vector middle = shape.center + shape.rows[i] * std::copysign(shape.half_extents[i], along[i]);
    Vector u = shape.rows[j] * shape.half_extents[j], v = shape.rows[k] * shape.half_extents[k];
    return {{middle + u + v, middle - u + v, middle - u - v, middle + u - v}, 4};
}

/// One pass of Sutherland-Hodgman clipping: keeps what is behind a plane.
Polygon clip_to_plane(const Polygon &polygon, const Vector &origin, const Vector &outward) {
    Polygon kept;
    for (int i = 0; i < polygon.count; i++) {
        const Vector &from = polygon.corners[i], &to = polygon.corners[(i + 1) % polygon.count];
        float from_height = outward.dot(from - origin), to_height = outward.dot(to - origin);
        if (from_height <= 0) kept.add(from);
        if ((from_height <= 0) != (to_height <= 0))
            kept.add(from + (to - from) * (from_height / (from_height - to_height)));
    }
    return kept;
}

/// Clips the incident face to the side planes of the reference face, which gave the axis. Each
/// corner that is left is a contact point.
Manifold clip_faces(const Convex &a, const Convex &b, const Axis &axis) {
    bool on_b = axis.source == Axis::FACE_OF_B;
    Vector up = on_b ? axis.normal : -axis.normal;
    Polygon reference = face_towards(on_b ? b : a, up), incident = face_towards(on_b ? a : b, -up);
    for (int i = 0; i < reference.count; i++) {
        const Vector &corner = reference.corners[i];
        Vector outward = (reference.corners[(i + 1) % reference.count] - corner).cross(up);
        if (outward.dot(reference.corners[(i + 2) % reference.count] - corner) > 0) outward *= -1;
        incident = clip_to_plane(incident, corner, outward);
    }
    Manifold manifold;
    for (int i = 0; i < incident.count; i++) {
        const Vector &point = incident.corners[i];
        float height = up.dot(point - reference.corners[0]);
        Vector projected = point - up * height;
        manifold.add({on_b ? point : projected, on_b ? projected : point, axis.normal, height});
    }
    return manifold;
}

/// The centre and half-span of the edge that leads along `direction`, among those like `edge`.
std::pair<Vector, Vector> leading_edge(const Convex &shape, int edge, const Vector &direction) {
    if (shape.kind == Convex::TRIANGLE) {
        Vector half = (shape.rows[(edge + 1) % 3] - shape.rows[edge]) / 2;
        return {shape.rows[edge] + half, half};
    }
    Vector corner = shape.support(direction), along = shape.rows[edge];
    return {corner - along * along.dot(corner - shape.center), along * shape.half_extents[edge]};
}

} // namespace

Manifold find_polytope_manifold(const Convex &a, const Convex &b) {
    // The axis with the largest gap, among face normals and cross products of edges.
    Axis face = best_face(a, b), axis = improve_with_edges(a, b, face);
    Manifold manifold;
    if (face.normal.dot(axis.normal) > NEARLY_FLAT_COSINE) manifold = clip_faces(a, b, face);
    // Clipping may cut away the nearest feature, which a sweep needs. If so, add it as one point.
    if (manifold.count > 0 &&
        manifold.nearest().distance <= std::max(axis.gap, 0.0f) + PREFERENCE_METRES)
        return manifold;
    Vector on_a = a.support(-axis.normal), on_b = b.nearest(on_a);
    if (axis.source == Axis::EDGES) {
        auto [center_a, half_a] = leading_edge(a, axis.edge_a, -axis.normal);
        auto [center_b, half_b] = leading_edge(b, axis.edge_b, axis.normal);
        nearest_between_segments(center_a, half_a, center_b, half_b, on_a, on_b);
    }
    manifold.add({on_a, on_b, axis.normal, axis.gap});
    return manifold;
}

} // namespace gore
