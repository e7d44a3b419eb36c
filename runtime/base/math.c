#include "base/math.h"

#include "base/float4.h"

Quat quat_slerp(Quat from, Quat to, float t) {
    return quat_from_float4(float4_slerp(float4_load(&from), float4_load(&to), t));
}

Quat quat_between(Vec3 from, Vec3 to) {
    float cosine = v3_dot(from, to);
    if (cosine < -0.99999f) return quat_about(PI, v3_perpendicular(from));
    Vec3 axis = v3_cross(from, to);
    return quat_normalize((Quat){{axis.x, axis.y, axis.z, 1 + cosine}});
}

Quat quat_from_axes(Vec3 x, Vec3 y) {
    x = v3_direction(x, v3(1, 0, 0));
    Vec3 z = v3_cross(x, v3_direction(y, v3(0, 1, 0)));
    z = v3_length(z) > 1e-4f ? glms_vec3_normalize(z) : v3_perpendicular(x);
    mat3s axes = {.col = {x, v3_cross(z, x), z}};
    return quat_normalize(glms_mat3_quat(axes));
}

Vec3 quat_to_rotation_vector(Quat q) {
    Vec3 axis = v3_scale(v3(q.x, q.y, q.z), q.w < 0 ? -1.0f : 1.0f);
    float sine = v3_length(axis);
    return v3_scale(axis, sine > 1e-6f ? 2 * atan2f(sine, fabsf(q.w)) / sine : 2);
}

Rigid rigid_interpolate(Rigid from, Rigid to, float t) {
    return (Rigid){quat_slerp(from.rotation, to.rotation, t),
                   v3_lerp(from.position, to.position, t)};
}

Mat4 m4_from_rigid(Rigid rigid) {
    return m4_from_transform(&(Transform){rigid.rotation, rigid.position, v3(1, 1, 1)});
}

Mat4 m4_from_transform(const Transform *transform) {
    // Written out because cglm's conversion renormalises, and this runs for every bone.
    Quat q = transform->rotation;
    Vec3 s = transform->scale, t = transform->translation;
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, yz = 2 * q.y * q.z, xz = 2 * q.x * q.z;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Mat4){{{(1 - yy - zz) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, 0},
                   {(xy - wz) * s.y, (1 - xx - zz) * s.y, (yz + wx) * s.y, 0},
                   {(xz + wy) * s.z, (yz - wx) * s.z, (1 - xx - yy) * s.z, 0},
                   {t.x, t.y, t.z, 1}}};
}

Transform m4_to_transform(const Mat4 *m) {
    Vec3 x = m4_column(m, 0), y = m4_column(m, 1), z = m4_column(m, 2);
    float handedness = v3_dot(v3_cross(x, y), z) < 0 ? -1.0f : 1.0f;
    return (Transform){quat_from_axes(x, y), m4_column(m, 3),
                       v3(v3_length(x), v3_length(y), v3_length(z) * handedness)};
}

Rigid m4_to_rigid(const Mat4 *m) {
    return (Rigid){quat_from_axes(m4_column(m, 0), m4_column(m, 1)), m4_column(m, 3)};
}
