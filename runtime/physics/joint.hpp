// The joint between a ragdoll's link and its parent.
#pragma once

#include "physics/geometry.hpp"

namespace gore {

/// The room of a limit that is never reached.
constexpr float UNLIMITED_RADIANS = 1e4f;

struct Joint {
    Pose in_parent, in_child;
    JointKind kind;
    float swing_y, swing_z;   ///< A cone's half-ranges.
    float middle, half_range; ///< Of a hinge's bend, or a cone's twist.
    /// Of the lighter side of the ragdoll, about this joint. They scale friction.
    float mass, lever;
    float slack_seconds; ///< Since it was made, or its motor last ran.
    /// For the next step only.
    float motor_strength;
    Vector motor_spin;

    /// In this step, friction seeks this spin (in the joint's frame) with at most this impulse.
    Vector wanted_spin;
    float friction_limit;
    float buckling_spin; ///< Added to a hinge's, towards the middle of its range.

    Vector excess; ///< How far past each of three limits it may be after this step.
    /// The last step's impulses, from which the solver starts.
    Vector pivot_impulse, friction_impulse, limit_impulse;
};

} // namespace gore
