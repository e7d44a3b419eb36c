// Turns an island's joints, constraints and contacts into solver rows. The rows only stop errors
// from growing; projection removes them, so that no error ever becomes speed.
#include "physics/simulation.hpp"

namespace gore {
namespace {

/// Flesh hides small errors. A stack of crates sways and falls unless it is solved properly.
constexpr Effort RAGDOLL_EFFORT = {0.002f, 10, 30}, PROP_EFFORT = {0.0001f, 60, 60};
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
/// A limit that is further off than this, after the turn that is expected, gets no row.
constexpr float LIMIT_LOOKAHEAD_RADIANS = 0.3f;
/// A joint that starts outside its limits returns at this many radians a second.
constexpr float EASING_SPIN = 3;
constexpr int ROWS_PER_LINK = 3 + 3 + TurnLimits::CAPACITY + 3, ROWS_PER_CONSTRAINT = 6;

Row force_row(const Link &a, const Link &b, const Vector &arm_a, const Vector &arm_b,
              const Vector &direction, float *impulse) {
    return {a,         b,        direction, arm_a.cross(direction), direction.cross(arm_b), 0,
            -INFINITY, INFINITY, impulse};
}

Row torque_row(const Link &a, const Link &b, const Vector &axis, float most, float *impulse) {
    return {a, b, zero_vector(), axis, -axis, 0, -most, most, impulse};
}

/// Makes a row push only, and only once `gap` has closed.
Row one_sided(Row row, float gap) {
    row.low = 0;
    row.speed = -std::max(gap, 0.0f) / STEP;
    return row;
}

Vector arm(const Link &link, const Vector &local) {
    return rotate(link.previous.rotation, local);
}

Vector relative_spin(const Link &a, const Link &b) {
    return a.body.getAngularVelocity() - b.body.getAngularVelocity();
}

void add_limits(RowSolver &solver, const Link &a, const Link &b, const TurnLimits &limits,
                float *impulses) {
    float lookahead = LIMIT_LOOKAHEAD_RADIANS + relative_spin(a, b).length() * STEP;
    for (int i = 0; i < limits.count; i++) {
        const TurnLimit &limit = limits.items[i];
        Row row = torque_row(a, b, -limit.axis, INFINITY, &impulses[i]);
        if (limit.locked) {
            solver.add_joint_row(row);
        } else if (limit.room < lookahead) {
            solver.add_joint_row(one_sided(row, limit.room));
        } else {
            impulses[i] = 0;
        }
    }
}

void add_pivot(RowSolver &solver, const Link &a, const Link &b, const Vector &in_a,
               const Vector &in_b, float *impulses) {
    Vector arm_a = arm(a, in_a), arm_b = arm(b, in_b);
    for (int i = 0; i < 3; i++)
        solver.add_joint_row(force_row(a, b, arm_a, arm_b, unit_axis(i), &impulses[i]));
}

bool touches_another(const Simulation &simulation, const Assembly &ragdoll) {
    Range<Contact> contacts = simulation.contacts_of(ragdoll);
    return std::any_of(contacts.first, contacts.last, [&](const Contact &contact) {
        return !contact.is_ignored() && contact.b->owner != &ragdoll;
    });
}

/// About one axis of the joint's frame.
float buckling_spin(const Link &link, const TurnLimits &limits, int axis) {
    if (link.joint.limits.kind == JOINT_CONE)
        return LEAN_SPIN *
               std::sin(GOLDEN_ANGLE * float(3 * (&link - link.owner->links.first) + axis));
    if (limits.count < TurnLimits::CAPACITY) return 0;
    return BUCKLE_SPIN * std::clamp((limits.items[2].room - limits.items[3].room) / 2, -1.0f, 1.0f);
}

void add_joint_friction(RowSolver &solver, Link &link, const TurnLimits &limits, bool grounded) {
    Joint &joint = link.joint;
    const Link &parent = *link.parent;
    const Assembly &ragdoll = *link.owner;
    float stiffness =
        std::clamp((ragdoll.rest.calm_seconds - LIMP_SECONDS) / STIFFENING_SECONDS, 0.0f, 1.0f);
    float holding = joint.mass * EARTH_GRAVITY * joint.lever * STEP;
    float damping = joint.mass * joint.lever * joint.lever * JOINT_DAMPING_PER_SECOND * STEP;
    float most = holding * (LIMP_FRICTION + (STIFF_FRICTION - LIMP_FRICTION) * stiffness) +
                 damping * relative_spin(link, parent).length();

    // A motor takes the friction's place while it is the stronger.
    float motor = joint.motor_strength * MOTOR_TORQUE * holding;
    bool driven = motor > most;
    joint.motor_strength = 0;
    if (driven) {
        most = motor;
        joint.slack_seconds = 0;
    }
    bool buckling = grounded && !driven && joint.slack_seconds < BUCKLE_SECONDS - STEP / 2;
    joint.slack_seconds += STEP;
    if (buckling) most = std::max(most, BUCKLE_TORQUE * holding);
    btMatrix3x3 axes((parent.previous.rotation * joint.in_parent.rotation).inverse());
    for (int i = joint.limits.kind == JOINT_CONE ? 0 : 2; i < 3; i++) {
        Row row = torque_row(link, parent, axes[i], most, &joint.friction_impulses[i]);
        if (buckling) row.speed = buckling_spin(link, limits, i);
        if (driven) row.speed = axes[i].dot(joint.motor_spin);
        solver.add_joint_row(row);
    }
}

void add_joint(RowSolver &solver, Link &link, bool grounded) {
    Joint &joint = link.joint;
    const Link &parent = *link.parent;
    TurnLimits limits =
        measure_limits(joint.limits, link.previous.rotation * joint.in_child.rotation,
                       parent.previous.rotation * joint.in_parent.rotation);
    for (int i = 0; i < limits.count; i++) {
        const TurnLimit &limit = limits.items[i];
        float past = limit.locked ? std::abs(limit.room) : -limit.room;
        joint.excess[i] = std::max(std::min(past, joint.excess[i]) - EASING_SPIN * STEP, 0.0f);
    }
    add_joint_friction(solver, link, limits, grounded);
    add_limits(solver, link, parent, limits, joint.limit_impulses);
    add_pivot(solver, link, parent, joint.in_child.position, joint.in_parent.position,
              joint.pivot_impulses);
}

/// Resists a round link's rolling on whatever bore most of it in the last step.
void add_rolling(Simulation &simulation, Link &link) {
    const Contact *main = nullptr;
    float load = 0;
    for (const Contact &contact :
         simulation.contacts.slice(link.first_contact, link.contact_count)) {
        load += contact.impulses[0];
        if (!main || contact.impulses[0] > main->impulses[0]) main = &contact;
    }
    if (!main || load == 0 || link.convex.kind != Convex::CAPSULE) {
        std::fill_n(link.rolling_impulses, 3, 0.0f);
        return;
    }
    const Assembly &owner = *link.owner;
    float lever = !owner.is_ragdoll        ? PROP_ROLLING
                  : owner.link_count() > 3 ? LIMB_ROLLING
                                           : FLESH_ROLLING;
    for (int i = 0; i < 3; i++)
        simulation.solver.add_joint_row(torque_row(link, *main->b, unit_axis(i),
                                                   lever * link.thickness * load,
                                                   &link.rolling_impulses[i]));
}

void add_constraint(RowSolver &solver, Constraint &constraint) {
    const Link &a = *constraint.ends[0].link, &b = *constraint.ends[1].link;
    const Vector &in_a = constraint.ends[0].frame.position,
                 &in_b = constraint.ends[1].frame.position;
    if (constraint.kind != CONSTRAINT_ROPE) {
        add_limits(solver, a, b, measure_constraint(constraint, a.previous, b.previous),
                   constraint.limit_impulses);
        add_pivot(solver, a, b, in_a, in_b, constraint.pivot_impulses);
        return;
    }
    Vector span = b.previous.to_world(in_b) - a.previous.to_world(in_a);
    Row row = force_row(a, b, arm(a, in_a), arm(b, in_b), direction_or(span, {0, 1, 0}),
                        constraint.pivot_impulses);
    solver.add_joint_row(one_sided(row, constraint.length - span.length()));
}

void add_contact(RowSolver &solver, Contact &contact) {
    const Link &a = *contact.a, &b = *contact.b;
    Vector arm_a = arm(a, contact.in_a) - contact.normal * a.convex.radius;
    Vector arm_b = arm(b, contact.in_b) + contact.normal * b.convex.radius;
    Vector tangent, bitangent;
    btPlaneSpace1(contact.normal, tangent, bitangent);
    Row normal = one_sided(force_row(a, b, arm_a, arm_b, contact.normal, &contact.impulses[0]),
                           contact.distance);
    contact.closing_speed = contact.normal.dot(b.velocity_at(arm_b) - a.velocity_at(arm_a));
    if (contact.bounce > 0) normal.speed = contact.bounce;
    solver.add_contact(normal, force_row(a, b, arm_a, arm_b, tangent, &contact.impulses[1]),
                       force_row(a, b, arm_a, arm_b, bitangent, &contact.impulses[2]),
                       std::sqrt(a.owner->friction * b.owner->friction));
}

} // namespace

bool solve_velocities(Simulation &simulation, Assembly &island) {
    int links = 0, contacts = 0, constraints = 0;
    float size = INFINITY;
    bool has_ragdoll = false;
    for_each_member(island, [&](Assembly &member) {
        links += member.link_count();
        contacts += member.contact_count;
        size = std::min(size, member.size);
        has_ragdoll = has_ragdoll || member.is_ragdoll;
    });
    for_each_constraint(island, [&](Constraint &) { constraints++; });
    RowSolver &solver = simulation.solver;
    if (!solver.begin(simulation.allocator, links,
                      links * ROWS_PER_LINK + constraints * ROWS_PER_CONSTRAINT, contacts))
        return false;
    for_each_member(island, [&](Assembly &member) {
        for (Link &link : member.links) solver.add_link(link);
    });
    for_each_member(island, [&](Assembly &member) {
        bool grounded = touches_another(simulation, member);
        for (Link &link : member.links) {
            add_rolling(simulation, link);
            if (link.parent) add_joint(solver, link, grounded);
        }
        for (Contact &contact : simulation.contacts_of(member))
            if (!contact.is_ignored()) add_contact(solver, contact);
    });
    for_each_constraint(island,
                        [&](Constraint &constraint) { add_constraint(solver, constraint); });
    Effort effort = has_ragdoll ? RAGDOLL_EFFORT : PROP_EFFORT;
    effort.tolerance *= std::sqrt(size);
    float share = solver.solve(effort);
    for_each_constraint(island, [&](Constraint &constraint) {
        const float *impulses = constraint.pivot_impulses;
        constraint.force = Vector(impulses[0], impulses[1], impulses[2]).length() / (share * STEP);
    });
    return true;
}

} // namespace gore
