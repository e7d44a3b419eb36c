// Poses and bounding boxes, and conversions from and to the C API's types.
#pragma once

#include "physics/vector.hpp"

#include <algorithm>
#include <cmath>

extern "C" {
#include "physics/physics.h"
}

namespace gore {

/// As `std::clamp`, in a form that compiles without branches.
inline float clamp(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

inline Vector zero_vector() {
    return {0, 0, 0};
}

inline Vector unit_axis(int axis) {
    return {float(axis == 0), float(axis == 1), float(axis == 2)};
}

inline Vector from_c(Vec3 v) {
    return {v.raw[0], v.raw[1], v.raw[2]};
}

inline Quaternion from_c(Quat q) {
    return Quaternion(q.raw[0], q.raw[1], q.raw[2], q.raw[3]).normalized();
}

inline Vec3 to_vec3(const Vector &v) {
    return {{v.x(), v.y(), v.z()}};
}

/// The unit vector along `v`, or `fallback` if `v` has no direction.
inline Vector direction_or(const Vector &v, const Vector &fallback) {
    float squared = v.length_squared();
    return squared > 1e-20f ? v / std::sqrt(squared) : fallback;
}

/// `v`, shortened to `max_length` if it is longer.
inline Vector capped(const Vector &v, float max_length) {
    float squared = v.length_squared();
    return squared > max_length * max_length ? v * (max_length / std::sqrt(squared)) : v;
}

/// The rotation's axis, scaled by its angle from 0 to pi.
inline Vector rotation_vector(const Quaternion &q) {
    Vector axis = q.axis() * (q.w() < 0 ? -1.0f : 1.0f);
    float sine = axis.length();
    return axis * (sine > 1e-6f ? 2 * std::atan2(sine, std::abs(q.w())) / sine : 2);
}

struct Pose {
    Quaternion rotation{0, 0, 0, 1};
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
        Vector half =
            angle * (0.5f + angle.length_squared() * (1.0f / 24)); // Two terms of tan(x / 2) / x.
        rotation = (Quaternion(half, 1) * rotation).normalized();
    }
};

inline Pose from_c(const Rigid &rigid) {
    return {from_c(rigid.rotation), from_c(rigid.position)};
}

inline Rigid to_rigid(const Pose &pose) {
    const Float4 &q = pose.rotation.lanes;
    return {{{q[0], q[1], q[2], q[3]}}, to_vec3(pose.position)};
}

/// An axis-aligned bounding box.
struct Aabb {
    Vector low, high;

    bool overlaps(const Aabb &other) const {
        return (low - other.high).max(other.low - high).is_at_most(zero_vector());
    }
    Aabb grown(float margin) const {
        Vector all(Float4{margin, margin, margin, margin});
        return {low - all, high + all};
    }
    Aabb joined(const Aabb &other) const {
        return {low.min(other.low), high.max(other.high)};
    }
    Aabb swept(const Vector &travel) const {
        return joined({low + travel, high + travel});
    }
};

} // namespace gore
