// Sets, for each step, what resists a ragdoll's turning: joint friction, motors and rolling
// resistance.
//
// Joint friction and motors are the same three rows: they drive the joint's angular velocity to a
// target with a bounded impulse. Friction's target is zero. Bounds are in holding torques, where 1
// holds the lighter side of the joint out level against gravity, so they suit a body of any size.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

/// A joint's Coulomb friction, in holding torques. It is low for LIMP_SECONDS, so that a body
/// collapses, and then rises over STIFFENING_SECONDS as the body settles, so that it stops.
constexpr float LIMP_FRICTION = 0.03f, STIFF_FRICTION = 0.5f;
constexpr float LIMP_SECONDS = 0.5f, STIFFENING_SECONDS = 2;
/// Viscous friction on top of that.
constexpr float JOINT_DAMPING_PER_SECOND = 2;
/// For its first moments on the ground each joint is driven weakly (rad/s, holding torques): a
/// hinge towards the middle of its range, and each cone in a direction of its own. Otherwise a body
/// could stand for ever on locked knees, or fold up in perfect symmetry.
constexpr float BUCKLE_SECONDS = 0.4f, BUCKLE_SPIN = 1.5f, LEAN_SPIN = 0.6f, BUCKLE_TORQUE = 0.15f;
/// A motor at full strength, in holding torques.
constexpr float MOTOR_TORQUE = 6;
constexpr float GOLDEN_ANGLE = 2.4f; ///< Radians. Its multiples spread evenly, and never repeat.
/// Coefficients of rolling resistance: the largest torque is this times the radius times the normal
/// force. It is also the tangent of the steepest slope that holds a ball.
constexpr float PIECE_ROLLING = 0.5f, BODY_ROLLING = 0.4f, PROP_ROLLING = 0.03f;
/// A ragdoll with no more links than this is a loose piece, and takes PIECE_ROLLING.
constexpr int MAX_PIECE_LINKS = 3;

void buckle(Link &link) {
    Joint &joint = link.joint;
    if (joint.kind == JOINT_HINGE) {
        joint.buckling_spin = BUCKLE_SPIN;
        return;
    }
    int first = 3 * int(&link - link.owner->links.first);
    for (int axis = 0; axis < 3; axis++)
        joint.target_spin.lanes[axis] = LEAN_SPIN * std::sin(GOLDEN_ANGLE * float(first + axis));
}

void prepare_joint_friction(Link &link) {
    Joint &joint = link.joint;
    const Link &parent = *link.parent;
    const Aggregate &ragdoll = *link.owner;
    float stiffness = std::clamp(
        (ragdoll.sleep.settling_seconds - LIMP_SECONDS) / STIFFENING_SECONDS, 0.0f, 1.0f);
    float holding_impulse = joint.mass * EARTH_GRAVITY * joint.lever * STEP;
    float damping = joint.mass * joint.lever * joint.lever * JOINT_DAMPING_PER_SECOND * STEP;
    joint.friction_limit =
        holding_impulse * (LIMP_FRICTION + (STIFF_FRICTION - LIMP_FRICTION) * stiffness) +
        damping * link.velocity.angular.distance(parent.velocity.angular);
    joint.target_spin = zero_vector();
    joint.buckling_spin = 0;

    // A motor takes the friction's place while it is the stronger.
    float motor = joint.motor_strength * MOTOR_TORQUE * holding_impulse;
    if (motor > joint.friction_limit) {
        joint.friction_limit = motor;
        joint.slack_seconds = 0;
        joint.target_spin = rotate((parent.previous.rotation * joint.in_parent.rotation).inverse(),
                                   joint.motor_spin);
    } else if (ragdoll.touches_another && joint.slack_seconds < BUCKLE_SECONDS - STEP / 2) {
        joint.friction_limit = std::max(joint.friction_limit, BUCKLE_TORQUE * holding_impulse);
        buckle(link);
    }
    joint.motor_strength = 0;
    joint.slack_seconds += STEP;
}

/// Returns the contact at which a round link resists rolling: the one with the largest normal
/// impulse in the last step. Null if there is none.
Contact *prepare_rolling_resistance(const WideWorld &world, Link &link) {
    Contact *support = nullptr;
    float load = 0;
    for (Contact &contact : world.contacts_of(link)) {
        load += contact.normal_impulse;
        if (!support || contact.normal_impulse > support->normal_impulse) support = &contact;
    }
    if (load == 0 || link.convex.kind != Convex::CAPSULE) {
        link.rolling_impulse = zero_vector();
        return nullptr;
    }
    const Aggregate &owner = *link.owner;
    float lever = !owner.is_ragdoll                      ? PROP_ROLLING
                  : owner.link_count() > MAX_PIECE_LINKS ? BODY_ROLLING
                                                         : PIECE_ROLLING;
    link.rolling_limit = lever * link.inner_radius * load;
    return support;
}

} // namespace

void prepare_friction(const WideWorld &world, Aggregate &aggregate) {
    for (Link &link : aggregate.links) {
        link.rolling_contact = prepare_rolling_resistance(world, link);
        if (link.parent) prepare_joint_friction(link);
    }
}

} // namespace gore
