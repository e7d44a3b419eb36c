// Vectors, quaternions and 3 by 3 matrices, each row in one SIMD register. The compiler's vector
// extension gives SSE or NEON, with the same IEEE results as scalar code.
#pragma once

#include <LinearMath/btVector3.h>

#include <cmath>
#include <cstdint>
#include <cstring>

namespace gore {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

/// Picks four lanes: 0 to 3 are `a`'s, and 4 to 7 are `b`'s.
template <int X, int Y, int Z, int W> Float4 shuffle(Float4 a, Float4 b) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, X, Y, Z, W);
#else
    return __builtin_shuffle(a, b, Int4{X, Y, Z, W});
#endif
}

template <int X, int Y, int Z, int W> Float4 shuffle(Float4 a) {
    return shuffle<X, Y, Z, W>(a, a);
}

/// The fourth lane is padding: no result depends on it.
struct Vector {
    Float4 lanes;

    Vector() = default;
    Vector(float x, float y, float z) : lanes{x, y, z, 0} {}
    explicit Vector(Float4 values) : lanes(values) {}
    Vector(const btVector3 &v) {
        std::memcpy(&lanes, v.m_floats, sizeof lanes);
        lanes = Float4(Int4(lanes) & Int4{-1, -1, -1, 0}); // Bullet may leave its padding unset.
    }
    operator btVector3() const {
        return {x(), y(), z()};
    }

    float x() const {
        return lanes[0];
    }
    float y() const {
        return lanes[1];
    }
    float z() const {
        return lanes[2];
    }
    float operator[](int axis) const {
        return lanes[axis];
    }
    /// The components, rotated by one place and by two.
    Vector yzx() const {
        return Vector(shuffle<1, 2, 0, 3>(lanes));
    }
    Vector zxy() const {
        return Vector(shuffle<2, 0, 1, 3>(lanes));
    }

    Vector operator-() const {
        return Vector(-lanes);
    }
    Vector operator+(Vector other) const {
        return Vector(lanes + other.lanes);
    }
    Vector operator-(Vector other) const {
        return Vector(lanes - other.lanes);
    }
    /// Component by component.
    Vector operator*(Vector other) const {
        return Vector(lanes * other.lanes);
    }
    Vector operator*(float factor) const {
        return Vector(lanes * factor);
    }
    Vector operator/(float divisor) const {
        return *this * (1 / divisor);
    }
    void operator+=(Vector other) {
        lanes += other.lanes;
    }
    void operator-=(Vector other) {
        lanes -= other.lanes;
    }
    void operator*=(float factor) {
        lanes *= factor;
    }
    bool operator==(Vector other) const {
        return x() == other.x() && y() == other.y() && z() == other.z();
    }

    float dot(Vector other) const {
        Float4 products = lanes * other.lanes;
        return products[0] + products[1] + products[2];
    }
    Vector cross(Vector other) const {
        return (*this * other.yzx() - yzx() * other).yzx();
    }
    float length_squared() const {
        return dot(*this);
    }
    float length() const {
        return std::sqrt(length_squared());
    }
    float distance_squared(Vector other) const {
        return (*this - other).length_squared();
    }
    float distance(Vector other) const {
        return (*this - other).length();
    }
    Vector normalized() const {
        return *this / length();
    }
    Vector absolute() const {
        return Vector(Float4(Int4(lanes) & INT32_MAX));
    }
    /// Each component's magnitude, with the sign of `other`'s.
    Vector with_signs_of(Vector other) const {
        return Vector(Float4(Int4(absolute().lanes) | (Int4(other.lanes) & INT32_MIN)));
    }
    Vector min(Vector other) const {
        return Vector(lanes < other.lanes ? lanes : other.lanes);
    }
    Vector max(Vector other) const {
        return Vector(lanes > other.lanes ? lanes : other.lanes);
    }
    /// Whether no component is above `other`'s, and none is NaN.
    bool is_at_most(Vector other) const {
        Int4 holds = lanes <= other.lanes;
#ifdef __SSE__
        return (__builtin_ia32_movmskps(Float4(holds)) & 7) == 7;
#else
        return holds[0] & holds[1] & holds[2];
#endif
    }
    bool is_zero() const {
        return absolute().is_at_most({0, 0, 0});
    }
    int min_axis() const {
        return x() < y() ? (x() < z() ? 0 : 2) : (y() < z() ? 1 : 2);
    }
    int max_axis() const {
        return x() < y() ? (y() < z() ? 2 : 1) : (x() < z() ? 2 : 0);
    }
    /// The axis that it points most nearly along, either way.
    int closest_axis() const {
        return absolute().max_axis();
    }
};

inline Vector operator*(float factor, Vector v) {
    return v * factor;
}

struct Quaternion {
    Float4 lanes; ///< x, y, z, w.

    Quaternion() = default;
    Quaternion(float x, float y, float z, float w) : lanes{x, y, z, w} {}
    explicit Quaternion(Float4 values) : lanes(values) {}
    Quaternion(Vector axis, float w) : lanes(axis.lanes) {
        lanes[3] = w;
    }

    /// The vector part: the rotation's axis, times the sine of half its angle.
    Vector axis() const {
        return Vector(lanes);
    }
    float w() const {
        return lanes[3];
    }
    bool operator==(Quaternion other) const {
        return axis() == other.axis() && w() == other.w();
    }
    /// The rotation `other`, and then this one.
    Quaternion operator*(Quaternion other) const {
        Float4 a = lanes, b = other.lanes;
        Float4 mixed = shuffle<0, 1, 2, 0>(a) * shuffle<3, 3, 3, 0>(b) +
                       shuffle<1, 2, 0, 1>(a) * shuffle<2, 0, 1, 1>(b);
        return Quaternion(a[3] * b + mixed * Float4{1, 1, 1, -1} -
                          shuffle<2, 0, 1, 2>(a) * shuffle<1, 2, 0, 2>(b));
    }
    /// Of a unit quaternion.
    Quaternion inverse() const {
        return Quaternion(lanes * Float4{-1, -1, -1, 1});
    }
    float length_squared() const {
        Float4 squares = lanes * lanes, pairs = squares + shuffle<2, 3, 0, 1>(squares);
        return pairs[0] + pairs[1];
    }
    Quaternion normalized() const {
        return Quaternion(lanes / std::sqrt(length_squared()));
    }
};

inline Vector rotate(Quaternion q, Vector v) {
    Vector half = q.axis().cross(v), twice = half + half;
    return v + twice * q.w() + q.axis().cross(twice);
}

struct Matrix3 {
    Vector rows[3];

    /// The rows are the X, Y and Z axes as `rotation` turns them.
    static Matrix3 axes_of(Quaternion rotation) {
        Vector v = rotation.axis(), twice = v + v, squares = v * twice;
        Float4 diagonal = (Vector(1, 1, 1) - squares.yzx() - squares.zxy()).lanes;
        Vector products = v * twice.yzx(), w = twice.zxy() * rotation.w(); // xy, yz and zx.
        Float4 sums = (products + w).lanes, differences = (products - w).lanes;
        return {{{diagonal[0], sums[0], differences[2]},
                 {differences[0], diagonal[1], sums[1]},
                 {sums[2], differences[1], diagonal[2]}}};
    }

    Vector &operator[](int row) {
        return rows[row];
    }
    const Vector &operator[](int row) const {
        return rows[row];
    }
    /// Each row's dot product with `v`.
    Vector operator*(Vector v) const {
        Float4 a = (rows[0] * v).lanes, b = (rows[1] * v).lanes, c = (rows[2] * v).lanes;
        Float4 low = shuffle<0, 4, 1, 5>(a, b), high = shuffle<2, 6, 3, 7>(a, b);
        return Vector(shuffle<0, 1, 4, 4>(low, c) + shuffle<2, 3, 5, 5>(low, c) +
                      shuffle<0, 1, 6, 6>(high, c));
    }
    Matrix3 absolute() const {
        return {{rows[0].absolute(), rows[1].absolute(), rows[2].absolute()}};
    }
    /// The x for which `*this * x` is `v`, by Cramer's rule.
    Vector solve(Vector v) const {
        Vector first = rows[1].cross(rows[2]);
        return (first * v.x() + rows[2].cross(rows[0]) * v.y() + rows[0].cross(rows[1]) * v.z()) /
               rows[0].dot(first);
    }
};

/// The sum of the rows, weighted by `v`'s components.
inline Vector operator*(Vector v, const Matrix3 &m) {
    return m[0] * v.x() + m[1] * v.y() + m[2] * v.z();
}

} // namespace gore
