// The joint between a ragdoll's link and its parent.
#pragma once

#include "physics/geometry.hpp"

namespace gore {

/// Stands for a limit that is never reached.
constexpr float UNLIMITED_RADIANS = 1e4f;

/// A joint that starts outside its limits returns at this many radians a second.
constexpr float LIMIT_RECOVERY_SPIN = 3;

/// Flesh is squeezed in the last part of a hinge's bend, this share of its half-range. There the
/// hinge opens at this many radians a second for each radian that it is in.
constexpr float SQUEEZED_SHARE = 0.85f, RECOIL_RATE = 10;

/// A ball joint at the pivot, three angular limits, and three rows of angular friction that also
/// serve as the motor.
struct Joint {
    Pose in_parent, in_child; ///< The joint's frame, in each link's.

    // The kernels load these four at once.
    float swing_y, swing_z;   ///< A cone's half-ranges.
    float middle, half_range; ///< Of a hinge's bend, or a cone's twist.

    JointKind kind;
    /// The mass (kg) of the lighter side of the ragdoll, and the distance (m) from the pivot to its
    /// centre. Their product with gravity is the holding torque, which scales friction and motors.
    float mass, lever;
    int links_beyond;    ///< How many hang from the child: none for a hand or a foot.
    float slack_seconds; ///< Since it was made, or its motor last ran.
    /// The motor, for the next step only.
    float motor_strength;
    Vector motor_spin;

    /// In this step, the friction rows drive the relative angular velocity (in the joint's frame)
    /// to `target_spin`, each with an impulse of at most `friction_limit`.
    Vector target_spin;
    float friction_limit;
    float buckling_spin; ///< Added to a hinge's, towards the middle of its range.
    float recoil_limit;  ///< The most impulse with which a fully bent hinge opens itself.

    Vector allowed_violation; ///< Radians past each limit that projection leaves alone.
    float violation;          ///< The most radians past any, as the step began. For Bullet.
    /// The last step's accumulated impulses, for the warm start.
    Vector pivot_impulse, friction_impulse, limit_impulse;
};

} // namespace gore
