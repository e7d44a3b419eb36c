// The runtime's vector types, without their functions, so that C++ can include them too.
#pragma once

#include <cglm/types-struct.h>

typedef vec3s Vec3;
typedef versors Quat;
typedef mat4s Mat4; ///< Column-major: `raw[column][row]`.

/// A rotation followed by a translation.
typedef struct Rigid {
    Quat rotation;
    Vec3 position;
} Rigid;

/// A scale, then a rotation, then a translation.
typedef struct Transform {
    Quat rotation;
    Vec3 translation;
    Vec3 scale;
} Transform;

/// The points p with dot(normal, p) == offset. The normal points to the front, or outside.
typedef struct Plane {
    Vec3 normal;
    float offset;
} Plane;

typedef struct Sphere {
    Vec3 center;
    float radius;
} Sphere;

typedef struct Bounds {
    Vec3 low, high;
} Bounds;
