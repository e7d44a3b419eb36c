// Short names for cglm's struct API, and the few operations that it lacks.
#pragma once

#include "base/math_types.h"

// cglm adds in one order with SSE, and in another without. So that every processor gets the same
// bits, the others take its SSE code too, through SIMDe.
#ifdef __x86_64__
#include <cglm/struct.h>
#else
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/sse2.h>
#define cglm_intrin_h // In place of its own choice.
#define __SSE2__ 1
#define CGLM_SIMD
#define CGLM_SIMD_x86
#define CGLM_SSE_FP 1
#include <cglm/simd/x86.h>
#include <cglm/struct.h>
#undef __SSE2__
#endif
#include <gore/types.h>

#define PI GLM_PIf

#define v3_add glms_vec3_add
#define v3_sub glms_vec3_sub
#define v3_scale glms_vec3_scale
#define v3_negate glms_vec3_negate
#define v3_dot glms_vec3_dot
#define v3_cross glms_vec3_cross
#define v3_length glms_vec3_norm
#define v3_length_squared glms_vec3_norm2
#define v3_distance glms_vec3_distance
#define v3_lerp glms_vec3_lerp
#define v3_min glms_vec3_minv
#define v3_max glms_vec3_maxv
#define quat_identity glms_quat_identity
#define quat_multiply glms_quat_mul
#define quat_inverse glms_quat_conjugate
#define quat_normalize glms_quat_normalize
#define quat_about glms_quatv ///< (angle, axis)
#define m4_identity glms_mat4_identity
#define m4_multiply glms_mat4_mul
#define m4_inverse glms_mat4_inv

static inline Vec3 v3(float x, float y, float z) {
    return (Vec3){{x, y, z}};
}

/// a + b * scale
static inline Vec3 v3_add_scaled(Vec3 a, Vec3 b, float scale) {
    return v3_add(a, v3_scale(b, scale));
}

/// The unit vector along `v`, or `fallback` if `v` has no direction.
static inline Vec3 v3_direction(Vec3 v, Vec3 fallback) {
    float length = v3_length(v);
    return length > 1e-18f && length < INFINITY ? v3_scale(v, 1 / length) : fallback;
}

/// `v` less its part along the unit vector `axis`.
static inline Vec3 v3_without(Vec3 v, Vec3 axis) {
    return v3_add_scaled(v, axis, -v3_dot(v, axis));
}

/// `v`, shortened to `limit` if it is longer.
static inline Vec3 v3_limit(Vec3 v, float limit) {
    float length = v3_length(v);
    return length > limit ? v3_scale(v, limit / length) : v;
}

static inline bool v3_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// Some unit vector at right angles to the unit vector `v`.
static inline Vec3 v3_perpendicular(Vec3 v) {
    return glms_vec3_normalize(v3_cross(v, fabsf(v.y) < 0.9f ? v3(0, 1, 0) : v3(1, 0, 0)));
}

static inline Vec3 v3_from_public(GoreVec3 v) {
    return v3(v.x, v.y, v.z);
}

static inline GoreVec3 v3_to_public(Vec3 v) {
    return (GoreVec3){v.x, v.y, v.z};
}

static inline Quat quat_from_public(GoreQuat q) {
    return quat_normalize((Quat){{q.x, q.y, q.z, q.w}});
}

static inline GoreQuat quat_to_public(Quat q) {
    return (GoreQuat){q.x, q.y, q.z, q.w};
}

/// Unlike cglm's, this trusts that `q` is a unit quaternion.
static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = v3(q.x, q.y, q.z);
    Vec3 twice = v3_scale(v3_cross(axis, v), 2);
    return v3_add(v3_add_scaled(v, twice, q.w), v3_cross(axis, twice));
}

static inline Vec3 m4_direction(const Mat4 *m, Vec3 v) {
    return v3(m->m00 * v.x + m->m10 * v.y + m->m20 * v.z,
              m->m01 * v.x + m->m11 * v.y + m->m21 * v.z,
              m->m02 * v.x + m->m12 * v.y + m->m22 * v.z);
}

/// Columns 0 to 2 are the axes, and column 3 is the translation.
static inline Vec3 m4_column(const Mat4 *m, int column) {
    return v3(m->raw[column][0], m->raw[column][1], m->raw[column][2]);
}

static inline Vec3 m4_point(const Mat4 *m, Vec3 point) {
    return v3_add(m4_direction(m, point), m4_column(m, 3));
}

static inline Rigid rigid_identity(void) {
    return (Rigid){quat_identity(), v3(0, 0, 0)};
}

static inline Vec3 rigid_point(Rigid rigid, Vec3 point) {
    return v3_add(quat_rotate(rigid.rotation, point), rigid.position);
}

/// `b`, then `a`.
static inline Rigid rigid_multiply(Rigid a, Rigid b) {
    return (Rigid){quat_multiply(a.rotation, b.rotation), rigid_point(a, b.position)};
}

static inline Rigid rigid_inverse(Rigid rigid) {
    Quat inverse = quat_inverse(rigid.rotation);
    return (Rigid){inverse, v3_negate(quat_rotate(inverse, rigid.position))};
}

/// Positive in front of the plane.
static inline float plane_distance(Plane plane, Vec3 point) {
    return v3_dot(plane.normal, point) - plane.offset;
}

static inline Bounds bounds_empty(void) {
    return (Bounds){v3(INFINITY, INFINITY, INFINITY), v3(-INFINITY, -INFINITY, -INFINITY)};
}

static inline Bounds bounds_include(Bounds bounds, Vec3 point) {
    return (Bounds){v3_min(bounds.low, point), v3_max(bounds.high, point)};
}

static inline Vec3 bounds_center(Bounds bounds) {
    return v3_scale(v3_add(bounds.low, bounds.high), 0.5f);
}

/// Interpolates the short way round at constant speed; `t` may lie outside 0..1.
Quat quat_slerp(Quat from, Quat to, float t);
/// The shortest rotation between two unit vectors.
Quat quat_between(Vec3 from, Vec3 to);
/// The rotation whose X axis is `x` and whose Y axis is as near to `y` as it can be.
Quat quat_from_axes(Vec3 x, Vec3 y);
/// The rotation's axis, scaled by its angle from 0 to pi.
Vec3 quat_to_rotation_vector(Quat q);

Rigid rigid_interpolate(Rigid from, Rigid to, float t);
Mat4 m4_from_rigid(Rigid rigid);
Mat4 m4_from_transform(const Transform *transform);
/// Splits an affine matrix. Shear is lost, and a mirror becomes a negative Z scale.
Transform m4_to_transform(const Mat4 *m);
/// The rotation and translation of an affine matrix.
Rigid m4_to_rigid(const Mat4 *m);
