// Vectors, rotations and matrices, one to a lane.
#pragma once

#include "physics/wide/simd/lanes.hpp"

namespace gore::WIDE {

LANEWISE Vectors splat(const Vector &v) {
    return {splat(v.x()), splat(v.y()), splat(v.z())};
}
LANEWISE Vectors operator+(const Vectors &a, const Vectors &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
LANEWISE Vectors operator-(const Vectors &a, const Vectors &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
LANEWISE Vectors operator-(const Vectors &v) {
    return {-v.x, -v.y, -v.z};
}
LANEWISE Vectors operator*(const Vectors &v, Floats factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}
LANEWISE Floats dot(const Vectors &a, const Vectors &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
LANEWISE Vectors cross(const Vectors &a, const Vectors &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
LANEWISE Vectors select(Mask mask, const Vectors &yes, const Vectors &no) {
    return {mask ? yes.x : no.x, mask ? yes.y : no.y, mask ? yes.z : no.z};
}
LANEWISE Floats largest_component(const Vectors &v) {
    return maximum(maximum(absolute(v.x), absolute(v.y)), absolute(v.z));
}
LANEWISE Vectors capped(const Vectors &v, Floats limit) {
    Floats squared = dot(v, v);
    return v * (squared > limit * limit ? limit / square_root(squared) : splat(1));
}

LANEWISE Vectors4 inverse(const Vectors4 &rotation) {
    return {-rotation.v, rotation.w};
}
LANEWISE Vectors4 operator*(const Vectors4 &a, const Vectors4 &b) {
    return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}
LANEWISE Vectors rotate(const Vectors4 &rotation, const Vectors &v) {
    Vectors half = cross(rotation.v, v), twice = half + half;
    return v + twice * rotation.w + cross(rotation.v, twice);
}
/// As `Pose::turn`.
LANEWISE Vectors4 turned(const Vectors4 &rotation, const Vectors &angle) {
    Vectors half = angle * (0.5f + dot(angle, angle) * (1.0f / 24));
    Vectors4 q = {rotation.v + half * rotation.w + cross(half, rotation.v),
                  rotation.w - dot(half, rotation.v)};
    Floats scale = 1 / square_root(dot(q.v, q.v) + q.w * q.w);
    return {q.v * scale, q.w * scale};
}

struct Axes {
    Vectors x, y, z;
};

LANEWISE Axes axes_of(const Vectors4 &rotation) {
    const Vectors &v = rotation.v;
    Vectors twice = v + v, square = {v.x * twice.x, v.y * twice.y, v.z * twice.z};
    Vectors w = twice * rotation.w;
    Floats xy = v.x * twice.y, xz = v.x * twice.z, yz = v.y * twice.z;
    return {{1 - square.y - square.z, xy + w.z, xz - w.y},
            {xy - w.z, 1 - square.x - square.z, yz + w.x},
            {xz + w.y, yz - w.x, 1 - square.x - square.y}};
}
LANEWISE Vectors operator*(const Axes &axes, const Vectors &v) {
    return axes.x * v.x + axes.y * v.y + axes.z * v.z;
}

/// A symmetric 3 by 3 matrix.
struct Symmetric {
    Floats xx, yy, zz, xy, xz, yz;
};

LANEWISE Symmetric operator+(const Symmetric &a, const Symmetric &b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}
LANEWISE Symmetric operator*(const Symmetric &m, Floats factor) {
    return {m.xx * factor, m.yy * factor, m.zz * factor,
            m.xy * factor, m.xz * factor, m.yz * factor};
}
LANEWISE Vectors operator*(const Symmetric &m, const Vectors &v) {
    return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.xz * v.x + m.yz * v.y + m.zz * v.z};
}
/// By cofactors. The determinant has a floor, so a singular matrix gives a finite result.
LANEWISE Symmetric inverse(const Symmetric &matrix) {
    // Brought near 1 first, or the determinant of a very light or heavy pair would leave range.
    Floats scale = 1 / (matrix.xx + matrix.yy + matrix.zz);
    Symmetric m = matrix * scale;
    Symmetric minors = {m.yy * m.zz - m.yz * m.yz, m.xx * m.zz - m.xz * m.xz,
                        m.xx * m.yy - m.xy * m.xy, m.xz * m.yz - m.xy * m.zz,
                        m.xy * m.yz - m.xz * m.yy, m.xy * m.xz - m.xx * m.yz};
    Floats determinant = m.xx * minors.xx + m.xy * minors.xy + m.xz * minors.xz;
    return minors * (scale / maximum(determinant, splat(1e-7f)));
}

} // namespace gore::WIDE
