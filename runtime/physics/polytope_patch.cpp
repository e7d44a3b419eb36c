// Where a box meets a box or a triangle, by separating axes. Bullet's box detector reports only
// overlaps, and its GJK loses precision on a huge box; contacts and casts need the gap as well.
#include "physics/geometry.hpp"

namespace gore {
namespace {

/// A later kind of axis must beat an earlier one by this much, so that a box keeps to one face.
constexpr float PREFERENCE_METRES = 1e-4f;
/// Crossed edges whose normal is this near to a face's belong to faces that are about to lie flat.
constexpr float NEARLY_FLAT_COSINE = 0.99f;
constexpr float PARALLEL_SINE_SQUARED = 1e-5f;

struct Polygon {
    Vector corners[Patch::CAPACITY];
    int count = 0;

    void add(const Vector &corner) {
        if (count < Patch::CAPACITY) corners[count++] = corner;
    }
};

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

/// How far the shape spreads along `direction` from `origin`: least, then most.
std::pair<float, float> spread(const Convex &shape, const Vector &origin, const Vector &direction) {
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
void consider(const Convex &a, const Convex &b, Axis axis, Axis &best) {
    auto [low, high] = spread(b, a.center, axis.normal);
    axis.gap = std::max(low, -high) - spread(a, a.center, axis.normal).second;
    if (low > -high) axis.normal *= -1;
    if (axis.gap > best.gap + (axis.source == best.source ? 0 : PREFERENCE_METRES)) best = axis;
}

Axis best_face(const Convex &a, const Convex &b) {
    Axis best{Axis::FACE_OF_B, {0, 1, 0}};
    if (b.kind == Convex::TRIANGLE) consider(a, b, {Axis::FACE_OF_B, b.normal}, best);
    for (int i = 0; i < 3 && b.kind == Convex::BOX; i++)
        consider(a, b, {Axis::FACE_OF_B, b.rows[i]}, best);
    for (int i = 0; i < 3; i++) consider(a, b, {Axis::FACE_OF_A, a.rows[i]}, best);
    return best;
}

Axis improve_with_edges(const Convex &a, const Convex &b, Axis best) {
    for (int j = 0; j < 3; j++) {
        Vector edge = edge_direction(b, j);
        for (int i = 0; i < 3; i++) {
            Vector across = a.rows[i].cross(edge);
            if (across.length2() > PARALLEL_SINE_SQUARED)
                consider(a, b, {Axis::EDGES, across.normalized(), i, j}, best);
        }
    }
    return best;
}

/// The face that looks most nearly along `direction`.
Polygon face_towards(const Convex &shape, const Vector &direction) {
    if (shape.kind == Convex::TRIANGLE) return {{shape.rows[0], shape.rows[1], shape.rows[2]}, 3};
    Vector along = shape.rows * direction;
    int i = along.closestAxis(), j = (i + 1) % 3, k = (i + 2) % 3;
    Vector middle = shape.center + shape.rows[i] * std::copysign(shape.half_extents[i], along[i]);
    Vector u = shape.rows[j] * shape.half_extents[j], v = shape.rows[k] * shape.half_extents[k];
    return {{middle + u + v, middle - u + v, middle - u - v, middle + u - v}, 4};
}

Polygon keep_behind(const Polygon &polygon, const Vector &origin, const Vector &outward) {
    Polygon kept;
    for (int i = 0; i < polygon.count; i++) {
        const Vector &from = polygon.corners[i], &to = polygon.corners[(i + 1) % polygon.count];
        float from_height = outward.dot(from - origin), to_height = outward.dot(to - origin);
        if (from_height <= 0) kept.add(from);
        if ((from_height <= 0) != (to_height <= 0))
            kept.add(from.lerp(to, from_height / (from_height - to_height)));
    }
    return kept;
}

Patch clip_faces(const Convex &a, const Convex &b, const Axis &axis) {
    bool on_b = axis.source == Axis::FACE_OF_B;
    Vector up = on_b ? axis.normal : -axis.normal;
    Polygon base = face_towards(on_b ? b : a, up), resting = face_towards(on_b ? a : b, -up);
    for (int i = 0; i < base.count; i++) {
        const Vector &corner = base.corners[i];
        Vector outward = (base.corners[(i + 1) % base.count] - corner).cross(up);
        if (outward.dot(base.corners[(i + 2) % base.count] - corner) > 0) outward *= -1;
        resting = keep_behind(resting, corner, outward);
    }
    Patch patch;
    for (int i = 0; i < resting.count; i++) {
        const Vector &point = resting.corners[i];
        float height = up.dot(point - base.corners[0]);
        Vector foot = point - up * height;
        patch.add({on_b ? point : foot, on_b ? foot : point, axis.normal, height});
    }
    return patch;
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

Patch find_polytope_patch(const Convex &a, const Convex &b) {
    Axis face = best_face(a, b), axis = improve_with_edges(a, b, face);
    Patch patch;
    if (face.normal.dot(axis.normal) > NEARLY_FLAT_COSINE) patch = clip_faces(a, b, face);
    // Clipping may cut away the part that leads, which a sweep must still hear of.
    if (patch.count > 0 && patch.nearest().distance <= std::max(axis.gap, 0.0f) + PREFERENCE_METRES)
        return patch;
    Vector on_a = a.support(-axis.normal), on_b = b.nearest(on_a);
    if (axis.source == Axis::EDGES) {
        auto [center_a, half_a] = leading_edge(a, axis.edge_a, -axis.normal);
        auto [center_b, half_b] = leading_edge(b, axis.edge_b, axis.normal);
        nearest_between_segments(center_a, half_a, center_b, half_b, on_a, on_b);
    }
    patch.add({on_a, on_b, axis.normal, axis.gap});
    return patch;
}

} // namespace gore
