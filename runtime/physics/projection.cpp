// After links have moved, shifts them until joints are closed, limits hold and nothing overlaps.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr int MAX_PASSES = 12;
constexpr float GOOD_ENOUGH_METRES = 0.002f; ///< For a human.
/// Overlap that was there before the step is removed at this many metres a second.
constexpr float EASING_SPEED = 1.2f;
constexpr float CARRYING_SPEED =
    0.9f; ///< The part of that which a buried assembly does as a whole.
/// A rope that is too short, or a pivot that was dragged away, closes at this speed (m/s).
constexpr float REELING_SPEED = 3;
constexpr float MAX_TURN_RADIANS = 0.3f; ///< In one correction, which is a straight line.
/// Carrying a whole ragdoll ignores its contacts, so it may go no further in one step.
constexpr float MAX_RETURN_METRES = 0.03f;
constexpr float LIMIT_SLOP_RADIANS = 0.005f;

float inverse_mass(const Link &link) {
    return link.yields() ? link.body.getInvMass() : 0;
}

Vector response(const Link &link, const Vector &torque) {
    return link.yields() ? link.body.getInvInertiaTensorWorld() * torque : zero_vector();
}

void shift(Link &link, const Vector &push, const Vector &torque) {
    if (!link.yields()) return;
    link.pose.position += push * link.body.getInvMass();
    link.pose.turn(capped(response(link, torque), MAX_TURN_RADIANS));
}

/// Moves a point of `a` by `distance` along `direction`, relative to a point of `b`.
void separate(Link &a, Link &b, const Vector &arm_a, const Vector &arm_b, const Vector &direction,
              float distance) {
    Vector turn_a = arm_a.cross(direction), turn_b = direction.cross(arm_b);
    float amount = distance / (inverse_mass(a) + inverse_mass(b) + turn_a.dot(response(a, turn_a)) +
                               turn_b.dot(response(b, turn_b)));
    shift(a, direction * amount, turn_a * amount);
    shift(b, direction * -amount, turn_b * amount);
}

// Each of these returns the error that it found, in metres.

float project_span(Link &a, Link &b, const Vector &in_a, const Vector &in_b, float length) {
    Vector arm_a = rotate(a.pose.rotation, in_a), arm_b = rotate(b.pose.rotation, in_b);
    Vector span = b.pose.position - a.pose.position + arm_b - arm_a;
    float error = span.length() - length;
    if (error <= 1e-6f) return 0;
    separate(a, b, arm_a, arm_b, span.normalized(), error);
    return error;
}

float project_limits(Link &a, Link &b, const TurnLimits &limits, const float *excess) {
    float worst = 0;
    for (int i = 0; i < limits.count; i++) {
        const TurnLimit &limit = limits.items[i];
        float allowed = excess[i] + LIMIT_SLOP_RADIANS;
        float error =
            limit.room - std::clamp(limit.room, -allowed, limit.locked ? allowed : INFINITY);
        if (error == 0) continue;
        error = std::clamp(error, -MAX_TURN_RADIANS, MAX_TURN_RADIANS);
        float ease = limit.axis.dot(response(a, limit.axis) + response(b, limit.axis));
        shift(a, zero_vector(), limit.axis * (error / ease));
        shift(b, zero_vector(), limit.axis * (-error / ease));
        worst = std::max(worst, std::abs(error) * std::min(a.reach, b.reach));
    }
    return worst;
}

float project_joint(Link &link) {
    const Joint &joint = link.joint;
    Link &parent = *link.parent;
    TurnLimits limits = measure_limits(joint.limits, link.pose.rotation * joint.in_child.rotation,
                                       parent.pose.rotation * joint.in_parent.rotation);
    float error = project_limits(link, parent, limits, joint.excess);
    return std::max(
        error, project_span(link, parent, joint.in_child.position, joint.in_parent.position, 0));
}

float allowed_length(const Constraint &constraint) {
    const ConstraintEnd &a = constraint.ends[0], &b = constraint.ends[1];
    float before = a.link->previous.to_world(a.frame.position)
                       .distance(b.link->previous.to_world(b.frame.position));
    return std::max(constraint.length, before - REELING_SPEED * STEP);
}

float project_constraint(const Constraint &constraint) {
    Link &a = *constraint.ends[0].link, &b = *constraint.ends[1].link;
    const Vector &in_a = constraint.ends[0].frame.position,
                 &in_b = constraint.ends[1].frame.position;
    const float no_excess[TurnLimits::CAPACITY] = {};
    float error = project_limits(a, b, measure_constraint(constraint, a.pose, b.pose), no_excess);
    return std::max(error, project_span(a, b, in_a, in_b, allowed_length(constraint)));
}

float project_contact(const Contact &contact) {
    Link &a = *contact.a, &b = *contact.b;
    Vector arm_a = rotate(a.pose.rotation, contact.in_a),
           arm_b = rotate(b.pose.rotation, contact.in_b);
    // A moving platform turns its surface under the link.
    Vector normal = b.owner->is_level() && b.owner->awake
                        ? rotate(b.pose.rotation * b.previous.rotation.inverse(), contact.normal)
                        : contact.normal;
    float distance = normal.dot(a.pose.position - b.pose.position + arm_a - arm_b) -
                     a.convex.radius - b.convex.radius;
    float slop = b.owner->is_level() ? a.slop() : std::min(a.slop(), b.slop());
    float error = std::min(-slop, contact.distance + EASING_SPEED * STEP) - distance;
    if (error <= 0) return 0;
    separate(a, b, arm_a, arm_b, normal, error);
    return error;
}

/// Lifts a buried assembly out as a whole, so that its limbs need not lever it out and crumple.
void carry_out(const Simulation &simulation, Assembly &assembly) {
    Vector way = zero_vector();
    for (const Contact &contact : simulation.contacts_of(assembly))
        if (contact.kind == Contact::ESCAPE)
            way += contact.normal * std::max(-contact.distance, 0.0f);
    way = capped(way, CARRYING_SPEED * STEP);
    for (Link &link : assembly.links) link.pose.position += way;
}

/// Closes every joint exactly, leaving the centre of mass where it is.
void close_joints(Assembly &ragdoll) {
    Vector moment = zero_vector();
    for (Link &link : ragdoll.links) {
        if (!link.parent) continue;
        Vector gap = link.parent->pose.to_world(link.joint.in_parent.position) -
                     link.pose.to_world(link.joint.in_child.position);
        link.pose.position += gap;
        moment += gap * link.mass;
    }
    for (Link &link : ragdoll.links) link.pose.position -= moment / ragdoll.mass;
}

/// Carries a whole ragdoll back to the fixed points that hold it. Projection alone leaves a light
/// hand short of its hook when the body's weight jerks on it.
void return_to_anchors(Assembly &ragdoll) {
    Vector total = zero_vector();
    int count = 0;
    for (const ConstraintEnd *end = ragdoll.constraints; end; end = end->next) {
        const Constraint &constraint = *end->constraint;
        const ConstraintEnd &anchor = constraint.other(*end);
        if (anchor.link->yields()) continue;
        Vector span = anchor.link->pose.to_world(anchor.frame.position) -
                      end->link->pose.to_world(end->frame.position);
        total += span - capped(span, allowed_length(constraint));
        count++;
    }
    if (count == 0) return;
    for (Link &link : ragdoll.links)
        link.pose.position += capped(total / float(count), MAX_RETURN_METRES);
}

/// Contacts are found before the solver runs, so they can miss a link that it flings. This puts
/// back an assembly that has had a link's centre carried through the fixed level.
void undo_tunnelling(Simulation &simulation, Assembly &assembly) {
    for (Link &link : assembly.links) {
        const Vector &from = link.previous.position;
        Vector travel = link.pose.position - from;
        if (travel.length() < link.thickness / 2 || link.burial.body_id != 0) continue;
        Hit hit;
        for_each_in(simulation.level_tree, Extent{from, from}.swept(travel), [&](Assembly &body) {
            if (!body.awake && !constraint_parts(link, *body.links.first))
                cast_ray_at(body, body.links.first->pose, from, travel, hit);
        });
        if (!hit.body) continue;
        float depth = hit.normal.dot(hit.point - link.pose.position) + link.thickness / 2;
        for (Link &each : assembly.links) each.pose.position += hit.normal * depth;
        Vector velocity = link.body.getLinearVelocity();
        link.body.setLinearVelocity(velocity -
                                    hit.normal * std::min(hit.normal.dot(velocity), 0.0f));
    }
}

/// Returns the worst error, as a share of what is good enough.
float project_once(Simulation &simulation, Assembly &island) {
    float worst = 0;
    for_each_member(island, [&](Assembly &member) {
        float error = 0;
        for (Link &link : member.links)
            if (link.parent) error = std::max(error, project_joint(link));
        for (const Contact &contact : simulation.contacts_of(member))
            if (!contact.is_ignored()) error = std::max(error, project_contact(contact));
        worst = std::max(worst, error / (GOOD_ENOUGH_METRES * member.size));
    });
    for_each_constraint(island, [&](const Constraint &constraint) {
        worst = std::max(worst, project_constraint(constraint) / GOOD_ENOUGH_METRES);
    });
    return worst;
}

} // namespace

void project_positions(Simulation &simulation, Assembly &island) {
    for_each_member(island, [&](Assembly &member) { carry_out(simulation, member); });
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (project_once(simulation, island) < 1) break;
    for_each_member(island, [&](Assembly &member) {
        close_joints(member);
        if (member.is_jointed()) return_to_anchors(member);
        undo_tunnelling(simulation, member);
    });
}

} // namespace gore
