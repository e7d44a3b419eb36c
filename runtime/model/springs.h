// Spring bones as a file declares them: bones of hair and cloth that swing, and what they hit.
#pragma once

#include "base/math_types.h"

/// VRM's parameters. `stiffness` and `gravity` are speeds, in the model's units, that are added to
/// the tail's own in each step of 1/60 s.
typedef struct SpringSettings {
    float stiffness; ///< Towards where the animation has it.
    float drag;      ///< The share of its velocity that it loses in each step.
    float radius;    ///< Of the sphere at its tail.
    Vec3 gravity;    ///< In the world.
} SpringSettings;

/// A capsule in the space of a bone. A sphere has both ends in one place.
typedef struct SpringCollider {
    int bone; ///< -1 if the file put it on none.
    Vec3 from, to;
    float radius;
} SpringCollider;

typedef struct DeclaredSpring {
    int bone;
    Vec3 tail;  ///< In the bone's space.
    int center; ///< It ignores the travel of this bone; or -1.
    SpringSettings settings;
    const int *colliders; ///< Indices into the model's.
    int collider_count;
} DeclaredSpring;

typedef struct DeclaredSprings {
    DeclaredSpring *joints;
    SpringCollider *colliders;
    int joint_count, collider_count;
} DeclaredSprings;
