// The joint between a ragdoll's link and its parent, and how far it is from its limits.
#pragma once

#include "physics/geometry.hpp"

namespace gore {

/// One bound on how two bodies turn against each other.
struct TurnLimit {
    Vector axis; ///< Turning the first body about this uses up the room.
    float room;  ///< Radians left; negative past the limit.
    bool locked; ///< The room must stay at zero, from both sides.
};

/// A limit keeps its place in the list from step to step.
struct TurnLimits {
    static constexpr int CAPACITY = 4;
    TurnLimit items[CAPACITY];
    int count = 0;

    void add(const Vector &axis, float room, bool locked = false) {
        items[count++] = {axis, room, locked};
    }
};

struct Joint {
    Pose in_parent, in_child;
    JointLimits limits;
    float mass,
        lever; ///< Of the lighter side of the ragdoll, about this joint. They scale friction.
    float excess[TurnLimits::CAPACITY]; ///< How far past each limit it may be after this step.
    /// The last step's impulses, from which the solver starts.
    float pivot_impulses[3], friction_impulses[3], limit_impulses[TurnLimits::CAPACITY];
    Vector motor_spin;
    float motor_strength; ///< For the next step only.
    float slack_seconds;  ///< Since it was made, or its motor last ran.
};

/// The frames are in the world.
TurnLimits measure_limits(const JointLimits &limits, const btQuaternion &child,
                          const btQuaternion &parent);
/// Holds the frames' Z axes together.
TurnLimits measure_hinge_axis(const btQuaternion &child, const btQuaternion &parent);
/// Holds the frames together.
TurnLimits measure_weld(const btQuaternion &child, const btQuaternion &parent);

} // namespace gore
