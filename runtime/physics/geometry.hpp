// Vectors, poses and bounding boxes in Bullet's types, and their conversions to the C API's.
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

/// `v`, shortened to `max_length` if it is longer.
inline Vector capped(const Vector &v, float max_length) {
    float squared = v.length2();
    return squared > max_length * max_length ? v * (max_length / std::sqrt(squared)) : v;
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
    /// Rotates about the world axis `angle` by its length, which is at most about a radian. The
    /// quaternion (axis * tan(x / 2), 1) is that rotation, once normalised.
    void turn(const Vector &angle) {
        Vector half = angle * (0.5f + angle.length2() / 24); // Two terms of tan(x / 2) / x.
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

/// An axis-aligned bounding box.
struct Aabb {
    Vector low, high;

    bool overlaps(const Aabb &other) const {
        return TestAabbAgainstAabb2(low, high, other.low, other.high);
    }
    Aabb grown(float margin) const {
        Vector all(margin, margin, margin);
        return {low - all, high + all};
    }
    Aabb joined(Aabb other) const {
        other.low.setMin(low);
        other.high.setMax(high);
        return other;
    }
    Aabb swept(const Vector &travel) const {
        return joined({low + travel, high + travel});
    }
};

} // namespace gore
