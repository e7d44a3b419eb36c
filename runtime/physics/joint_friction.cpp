// What resists a ragdoll's turning in a step: its joints' friction and motors, and rolling.
#include "physics/simulation.hpp"

namespace gore {
namespace {

/// A joint's dry friction, as a share of the torque that would hold its limb out level. It starts
/// low, so that a body collapses, and rises as the body calms, so that it stops.
constexpr float LIMP_FRICTION = 0.03f, STIFF_FRICTION = 0.5f;
constexpr float LIMP_SECONDS = 0.5f, STIFFENING_SECONDS = 2;
constexpr float JOINT_DAMPING_PER_SECOND = 2;
/// For its first moments on the ground each joint gives a little, as slack muscle does: a hinge
/// towards the middle of its range, and a cone its own way. Otherwise a body could stand for ever
/// on locked knees, or fold up in perfect symmetry.
constexpr float BUCKLE_SECONDS = 0.4f, BUCKLE_SPIN = 1.5f, LEAN_SPIN = 0.6f, BUCKLE_TORQUE = 0.15f;
/// A motor at full strength, in torques that would hold its limb out level.
constexpr float MOTOR_TORQUE = 6;
constexpr float GOLDEN_ANGLE = 2.4f; ///< Radians. Its multiples spread evenly, and never repeat.
/// The lever of rolling resistance, as a share of the radius: the steepest slope that holds a ball.
constexpr float FLESH_ROLLING = 0.5f, LIMB_ROLLING = 0.4f, PROP_ROLLING = 0.03f;

void buckle(Link &link) {
    Joint &joint = link.joint;
    if (joint.kind == JOINT_HINGE) {
        joint.buckling_spin = BUCKLE_SPIN;
        return;
    }
    int first = 3 * int(&link - link.owner->links.first);
    for (int axis = 0; axis < 3; axis++)
        joint.wanted_spin[axis] = LEAN_SPIN * std::sin(GOLDEN_ANGLE * float(first + axis));
}

} // namespace

void plan_joint_friction(Link &link) {
    Joint &joint = link.joint;
    const Link &parent = *link.parent;
    const Assembly &ragdoll = *link.owner;
    float stiffness =
        std::clamp((ragdoll.rest.calm_seconds - LIMP_SECONDS) / STIFFENING_SECONDS, 0.0f, 1.0f);
    float holding = joint.mass * EARTH_GRAVITY * joint.lever * STEP;
    float damping = joint.mass * joint.lever * joint.lever * JOINT_DAMPING_PER_SECOND * STEP;
    joint.friction_limit =
        holding * (LIMP_FRICTION + (STIFF_FRICTION - LIMP_FRICTION) * stiffness) +
        damping * link.solving.angular.distance(parent.solving.angular);
    joint.wanted_spin = zero_vector();
    joint.buckling_spin = 0;

    // A motor takes the friction's place while it is the stronger.
    float motor = joint.motor_strength * MOTOR_TORQUE * holding;
    if (motor > joint.friction_limit) {
        joint.friction_limit = motor;
        joint.slack_seconds = 0;
        joint.wanted_spin = rotate((parent.previous.rotation * joint.in_parent.rotation).inverse(),
                                   joint.motor_spin);
    } else if (ragdoll.touches_another && joint.slack_seconds < BUCKLE_SECONDS - STEP / 2) {
        joint.friction_limit = std::max(joint.friction_limit, BUCKLE_TORQUE * holding);
        buckle(link);
    }
    joint.motor_strength = 0;
    joint.slack_seconds += STEP;
}

Contact *plan_rolling(const Simulation &simulation, Link &link) {
    Contact *main = nullptr;
    float load = 0;
    for (Contact &contact : simulation.contacts_of(link)) {
        load += contact.pressure;
        if (!main || contact.pressure > main->pressure) main = &contact;
    }
    if (load == 0 || link.convex.kind != Convex::CAPSULE) {
        link.rolling_impulse = zero_vector();
        return nullptr;
    }
    const Assembly &owner = *link.owner;
    float lever = !owner.is_ragdoll        ? PROP_ROLLING
                  : owner.link_count() > 3 ? LIMB_ROLLING
                                           : FLESH_ROLLING;
    link.rolling_limit = lever * link.thickness * load;
    return main;
}

} // namespace gore
