// Sets, for each step, what resists a ragdoll's turning: joint friction, motors and rolling
// resistance.
//
// Joint friction and motors are the same three rows: they drive the joint's angular velocity to a
// target with a bounded impulse. Friction's target is zero. Bounds are in holding torques, where 1
// holds the lighter side of the joint out level against gravity, so they suit a body of any size.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// A joint's Coulomb friction, in holding torques. It is low for LIMP_SECONDS, so that a body
/// collapses, and then rises over STIFFENING_SECONDS as the body settles, so that it stops.
constexpr float LIMP_FRICTION = 0.01f, STIFF_FRICTION = 0.5f;
constexpr float LIMP_SECONDS = 0.6f, STIFFENING_SECONDS = 1;
/// Viscous friction on top of that.
constexpr float JOINT_DAMPING_PER_SECOND = 3;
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

// Rigid capsules with dry friction prop each other up where soft flesh would not: a planted foot
// holds a knee in the air, and shins folded under the body hold its hips up. So once a ragdoll is
// down, it is made to slump.

/// On ground within 15 degrees of level, the ends of its limbs keep this share of their friction,
/// and all its links this share of their rolling resistance. On a slope they keep all, and hold.
constexpr float LEVEL_COSINE = 0.966f, SLUMP_FRICTION_SHARE = 0.04f, SLUMP_ROLLING_SHARE = 0.25f;
/// The end of a limb is a link with no more than this many beyond it: a foot and its shin.
constexpr int MAX_LINKS_BEYOND_LIMB_END = 1;
/// The link above those, a thigh or an upper arm, slips too while it is steeper than this sine.
constexpr float PROPPING_SINE = 0.3f;
/// A fully bent hinge opens with up to this many holding torques, as the flesh in its fold does.
constexpr float RECOIL_TORQUE = 3;
/// One that rests on the ends of its limbs alone is down once it has been settling for this long.
constexpr float PROPPED_SECONDS = 0.1f;

/// From 0 for a limp ragdoll to 1 for one that has settled.
float stiffness_of(const Aggregate &ragdoll) {
    return clamp((ragdoll.sleep.settling_seconds - LIMP_SECONDS) / STIFFENING_SECONDS, 0, 1);
}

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

/// Returns whether the joint is slack, and not driven by its motor.
bool prepare_joint_friction(Link &link, bool is_down) {
    Joint &joint = link.joint;
    const Link &parent = *link.parent;
    const Aggregate &ragdoll = *link.owner;
    float stiffness = stiffness_of(ragdoll);
    float holding_impulse = joint.mass * EARTH_GRAVITY * joint.lever * STEP;
    float damping = joint.mass * joint.lever * joint.lever * JOINT_DAMPING_PER_SECOND * STEP;
    joint.friction_limit =
        holding_impulse * (LIMP_FRICTION + (STIFF_FRICTION - LIMP_FRICTION) * stiffness) +
        damping * link.velocity.angular.distance(parent.velocity.angular);
    joint.target_spin = zero_vector();
    joint.buckling_spin = 0;

    // A motor takes the friction's place while it is the stronger.
    float motor = joint.motor_strength * MOTOR_TORQUE * holding_impulse;
    bool is_slack = motor <= joint.friction_limit;
    joint.recoil_limit =
        is_down && is_slack && joint.kind == JOINT_HINGE ? RECOIL_TORQUE * holding_impulse : 0;
    if (!is_slack) {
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
    return is_slack;
}

/// Returns the contact at which a round link resists rolling: the one with the largest normal
/// impulse in the last step. Null if there is none.
Contact *prepare_rolling_resistance(const Physics &world, Link &link) {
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
    float coefficient = !owner.is_ragdoll                      ? PROP_ROLLING
                        : owner.link_count() > MAX_PIECE_LINKS ? BODY_ROLLING
                                                               : PIECE_ROLLING;
    link.rolling_limit = coefficient * link.inner_radius * load;
    return support;
}

bool is_limb_end(const Link &link) {
    return link.joint.links_beyond <= MAX_LINKS_BEYOND_LIMB_END;
}

/// A ragdoll slumps once for each fall, and not again when it is nudged awake.
bool should_slump(const Aggregate &ragdoll) {
    if (ragdoll.has_slumped || ragdoll.link_count() <= MAX_PIECE_LINKS) return false;
    bool is_propped = ragdoll.sleep.settling_seconds > PROPPED_SECONDS;
    return std::any_of(ragdoll.links.first, ragdoll.links.last, [&](const Link &link) {
        return link.rolling_contact && link.rolling_contact->b->owner != &ragdoll &&
               (is_propped || !is_limb_end(link));
    });
}

void slump(const Physics &world, Link &link) {
    auto holds_on_slope = [&](const Contact &contact) {
        return contact.b->owner != link.owner && contact.normal.dot(world.up) < LEVEL_COSINE;
    };
    // Friction returns as the joints stiffen, so that nothing creeps for ever.
    float stiffness = stiffness_of(*link.owner);
    auto eased = [&](float share) { return share + (1 - share) * stiffness; };
    bool is_prop = link.joint.links_beyond == MAX_LINKS_BEYOND_LIMB_END + 1 &&
                   std::abs(link.convex.half_axis.dot(world.up)) > PROPPING_SINE * link.half_length;
    bool slips = is_limb_end(link) || is_prop;
    if (link.rolling_contact && !holds_on_slope(*link.rolling_contact))
        link.rolling_limit *= eased(SLUMP_ROLLING_SHARE);
    if (!slips) return;
    for (Contact &contact : world.contacts_of(link))
        if (!holds_on_slope(contact)) contact.friction *= eased(SLUMP_FRICTION_SHARE);
}

} // namespace

void prepare_friction(const Physics &world, Aggregate &aggregate) {
    for (Link &link : aggregate.links)
        link.rolling_contact = prepare_rolling_resistance(world, link);
    bool down = should_slump(aggregate);
    for (Link &link : aggregate.links) {
        bool is_slack = !link.parent || prepare_joint_friction(link, down);
        if (down && is_slack) slump(world, link);
    }
}

} // namespace gore
