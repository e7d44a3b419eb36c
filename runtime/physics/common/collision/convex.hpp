// Convex shapes placed in the world, and the contact manifolds between them.
#pragma once

#include "physics/geometry.hpp"

#include <initializer_list>

namespace gore {

/// A shape in the world: a core (a segment, a box or a triangle) and everything within `radius` of
/// it. Distances are found between cores, and the radii are then subtracted.
struct Convex {
    enum Kind { CAPSULE, BOX, TRIANGLE };

    Kind kind;
    float radius; ///< Zero, except for a capsule.
    Vector center;
    Vector half_axis;    ///< From a capsule's centre to one end of its core; zero for a sphere.
    Vector half_extents; ///< A box's.
    Matrix3 rows;        ///< A box's axes, or a triangle's corners.
    Vector normal;       ///< A triangle's, by its winding.

    Aabb aabb() const;
    /// The point of the core that is furthest along `direction`.
    Vector support(const Vector &direction) const;
    /// The point of the core that is nearest to `point`.
    Vector nearest(const Vector &point) const;
};

inline Aabb Convex::aabb() const {
    if (kind == TRIANGLE)
        return Aabb{rows[0], rows[0]}.joined({rows[1], rows[1]}).joined({rows[2], rows[2]});
    Vector half = kind == BOX ? half_extents * rows.absolute() : half_axis.absolute();
    return Aabb{center - half, center + half}.grown(radius);
}

/// `shape` is a box, sphere or capsule.
Convex place_shape(const Shape &shape, const Pose &pose);
/// `pose` is the compound's.
Convex place_child(const ChildBox &box, const Pose &pose);

/// A pair of points, one on each of two cores, that must stay apart along `normal`.
struct ManifoldPoint {
    Vector on_a, on_b;
    Vector normal;  ///< From b towards a.
    float distance; ///< Between the surfaces; negative where they overlap.
};

/// The contact points that keep one shape resting on another. A manifold from `find_manifold` has
/// at least one, however far apart the shapes are.
struct Manifold {
    static constexpr int CAPACITY = 8;
    ManifoldPoint points[CAPACITY];
    int count = 0;

    Manifold() = default;
    Manifold(std::initializer_list<ManifoldPoint> given) {
        for (const ManifoldPoint &contact_point : given) add(contact_point);
    }
    /// Copies only the points that it has, which are seldom more than three.
    Manifold(const Manifold &other) {
        *this = other;
    }
    Manifold &operator=(const Manifold &other) {
        if (this == &other) return *this;
        count = other.count;
        for (int i = 0; i < CAPACITY && i < count; i++) points[i] = other.points[i];
        return *this;
    }

    void add(const ManifoldPoint &contact_point) {
        if (count < CAPACITY) points[count++] = contact_point;
    }
    /// The same points, with `a` and `b` exchanged.
    Manifold reversed() const {
        Manifold result;
        for (const ManifoldPoint *each = points; each < points + count; each++)
            result.add({each->on_b, each->on_a, -each->normal, each->distance});
        return result;
    }
    const ManifoldPoint &nearest() const {
        return *std::min_element(
            points, points + count,
            [](const ManifoldPoint &a, const ManifoldPoint &b) { return a.distance < b.distance; });
    }
};

/// The nearest points of two segments, each given as a centre and half its span.
inline void nearest_between_segments(const Vector &center_a, const Vector &half_a,
                                     const Vector &center_b, const Vector &half_b, Vector &on_a,
                                     Vector &on_b) {
    auto ratio = [](float top, float bottom) {
        return bottom > 0 ? clamp(top / bottom, -1, 1) : 0.0f;
    };
    // With points center_a + s * half_a and center_b + t * half_b: solve for s on the infinite
    // lines and clamp it to [-1, 1], find the nearest t to that, and then the nearest s to t.
    Vector offset = center_b - center_a, across = half_a.cross(half_b);
    float s = ratio(offset.cross(half_b).dot(across), across.length_squared());
    float t = ratio(half_b.dot(half_a * s - offset), half_b.length_squared());
    on_b = center_b + half_b * t;
    on_a = center_a + half_a * ratio(half_a.dot(on_b - center_a), half_a.length_squared());
}

inline Vector nearest_on_segment(const Vector &from, const Vector &span, const Vector &point) {
    float squared = span.length_squared();
    if (squared == 0) return from;
    return from + span * clamp(span.dot(point - from) / squared, 0, 1);
}

} // namespace gore
