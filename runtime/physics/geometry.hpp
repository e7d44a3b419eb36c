// Poses, convex shapes placed in the world, and where two such shapes come closest.
#pragma once

#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btMatrix3x3.h>

#include <algorithm>
#include <cmath>

extern "C" {
#include "physics/physics.h"
}

namespace gore {

using Vector = btVector3;

inline Vector zero_vector() {
    return {0, 0, 0};
}

inline Vector unit_axis(int axis) {
    return {float(axis == 0), float(axis == 1), float(axis == 2)};
}

inline Vector to_bullet(Vec3 v) {
    return {v.raw[0], v.raw[1], v.raw[2]};
}

inline btQuaternion to_bullet(Quat q) {
    return btQuaternion(q.raw[0], q.raw[1], q.raw[2], q.raw[3]).normalized();
}

inline Vec3 to_vec3(const Vector &v) {
    return {{v.x(), v.y(), v.z()}};
}

/// The unit vector along `v`, or `fallback` if `v` has no direction.
inline Vector direction_or(const Vector &v, const Vector &fallback) {
    float squared = v.length2();
    return squared > 1e-20f ? v / std::sqrt(squared) : fallback;
}

inline Vector capped(const Vector &v, float most) {
    float squared = v.length2();
    return squared > most * most ? v * (most / std::sqrt(squared)) : v;
}

inline Vector rotate(const btQuaternion &q, const Vector &v) {
    Vector axis(q.x(), q.y(), q.z()), twice = 2 * axis.cross(v);
    return v + twice * q.w() + axis.cross(twice);
}

/// The rotation's axis, scaled by its angle from 0 to pi.
inline Vector rotation_vector(const btQuaternion &q) {
    Vector axis = Vector(q.x(), q.y(), q.z()) * (q.w() < 0 ? -1.0f : 1.0f);
    float sine = axis.length();
    return axis * (sine > 1e-6f ? 2 * std::atan2(sine, std::abs(q.w())) / sine : 2);
}

struct Pose {
    btQuaternion rotation{0, 0, 0, 1};
    Vector position{0, 0, 0};

    Vector to_world(const Vector &point) const {
        return rotate(rotation, point) + position;
    }
    Vector to_local(const Vector &point) const {
        return rotate(rotation.inverse(), point - position);
    }
    /// Turns about the world axis `angle`, by its length (up to about a radian).
    void turn(const Vector &angle) {
        Vector half = angle * (0.5f + angle.length2() / 24); // The series of tan(x / 2).
        rotation = (btQuaternion(half.x(), half.y(), half.z(), 1) * rotation).normalized();
    }
};

inline Pose to_bullet(const Rigid &rigid) {
    return {to_bullet(rigid.rotation), to_bullet(rigid.position)};
}

inline Rigid to_rigid(const Pose &pose) {
    const btQuaternion &q = pose.rotation;
    return {{{q.x(), q.y(), q.z(), q.w()}}, to_vec3(pose.position)};
}

/// An axis-aligned box.
struct Extent {
    Vector low, high;

    bool overlaps(const Extent &other) const {
        return TestAabbAgainstAabb2(low, high, other.low, other.high);
    }
    Extent grown(float margin) const {
        Vector all(margin, margin, margin);
        return {low - all, high + all};
    }
    Extent joined(Extent other) const {
        other.low.setMin(low);
        other.high.setMax(high);
        return other;
    }
    Extent swept(const Vector &travel) const {
        return joined({low + travel, high + travel});
    }
};

/// A shape in the world: a core, and everything within `radius` of it.
struct Convex {
    enum Kind { CAPSULE, BOX, TRIANGLE };

    Kind kind;
    float radius; ///< Zero, but for a capsule.
    Vector center;
    Vector half_axis;    ///< From a capsule's centre to one end of its core; zero for a sphere.
    Vector half_extents; ///< A box's.
    btMatrix3x3 rows;    ///< A box's axes, or a triangle's corners.
    Vector normal;       ///< A triangle's, by its winding.

    Extent extent() const;
    /// The point of the core that is furthest along `direction`.
    Vector support(const Vector &direction) const;
    /// The point of the core that is nearest to `point`.
    Vector nearest(const Vector &point) const;
};

/// `shape` is a box, sphere or capsule.
Convex place_shape(const Shape &shape, const Pose &pose);

/// A pair of points, one on each of two cores, that must stay apart along `normal`.
struct Touch {
    Vector on_a, on_b;
    Vector normal;  ///< From b towards a.
    float distance; ///< Between the surfaces; negative where they overlap.
};

/// Enough touches to rest one shape on another. There is always one, however far apart they are.
struct Patch {
    static constexpr int CAPACITY = 8;
    Touch touches[CAPACITY];
    int count = 0;

    void add(const Touch &touch) {
        if (count < CAPACITY) touches[count++] = touch;
    }
    const Touch &nearest() const {
        return *std::min_element(touches, touches + count, [](const Touch &a, const Touch &b) {
            return a.distance < b.distance;
        });
    }
};

/// `a` is a capsule or a box.
Patch find_patch(const Convex &a, const Convex &b);
/// For a box against a box or triangle. Distances may be understated until the shapes touch.
Patch find_polytope_patch(const Convex &a, const Convex &b);
/// The touches where `a` comes within `near` of `b` while moving by `travel`, or else where it
/// passes `b`, measured from where `a` is now. May be empty.
Patch find_swept_patch(Convex a, const Convex &b, const Vector &travel, float near);

/// The nearest points of two segments, each given as a centre and half its span.
void nearest_between_segments(const Vector &center_a, const Vector &half_a, const Vector &center_b,
                              const Vector &half_b, Vector &on_a, Vector &on_b);

} // namespace gore
