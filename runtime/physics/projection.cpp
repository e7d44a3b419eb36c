// After links have moved, shifts them until joints are closed, limits hold and nothing overlaps.
#include "physics/simulation.hpp"

namespace gore {
namespace {

/// A buried assembly is carried out as a whole at this speed (m/s), as well as by its contacts.
constexpr float CARRYING_SPEED = 0.9f;
/// A rope that is too short, or a pivot that was dragged away, closes at this speed (m/s).
constexpr float REELING_SPEED = 3;
/// Carrying a whole ragdoll ignores its contacts, so it may go no further in one step.
constexpr float MAX_RETURN_METRES = 0.03f;

float inverse_mass(const Link &link) {
    return link.yields() ? link.body.getInvMass() : 0;
}

void shift(Link &link, const Vector &push, const Vector &torque) {
    if (!link.yields()) return;
    link.pose.position += push * link.body.getInvMass();
    link.pose.turn(capped(link.response(torque), MAX_TURN_RADIANS));
}

/// Moves a point of `a` by `distance` along `direction`, relative to a point of `b`.
void separate(Link &a, Link &b, const Vector &arm_a, const Vector &arm_b, const Vector &direction,
              float distance) {
    Vector turn_a = arm_a.cross(direction), turn_b = direction.cross(arm_b);
    float amount = distance / (inverse_mass(a) + inverse_mass(b) + turn_a.dot(a.response(turn_a)) +
                               turn_b.dot(b.response(turn_b)));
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

float project_locks(Link &a, Link &b, const Locks &locks) {
    float worst = 0;
    for (int i = 0; i < locks.count; i++) {
        const Vector &axis = locks.axes[i];
        float error =
            locks.errors[i] - std::clamp(locks.errors[i], -LIMIT_SLOP_RADIANS, LIMIT_SLOP_RADIANS);
        if (error == 0) continue;
        error = std::clamp(error, -MAX_TURN_RADIANS, MAX_TURN_RADIANS);
        Vector torque = axis * (error / axis.dot(a.response(axis) + b.response(axis)));
        shift(a, zero_vector(), -torque);
        shift(b, zero_vector(), torque);
        worst = std::max(worst, std::abs(error) * std::min(a.reach, b.reach));
    }
    return worst;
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
    float error = project_locks(a, b, measure_locks(constraint, a.pose, b.pose));
    return std::max(error, project_span(a, b, in_a, in_b, allowed_length(constraint)));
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
void undo_tunnelling(const Simulation &simulation, Assembly &assembly) {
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

IslandSet project_constraints(const Batch &batch, IslandSet active) {
    IslandSet unsettled = 0;
    for (const ConstraintRows &item : batch.constraints.items) {
        IslandSet island = active & IslandSet(1) << item.slot;
        if (island && project_constraint(*item.constraint) >= GOOD_ENOUGH_METRES)
            unsettled |= island;
    }
    return unsettled;
}

} // namespace

void project_positions(const Simulation &simulation, Batch &batch) {
    for_each_member(batch, [&](Assembly &member) { carry_out(simulation, member); });
    IslandSet active = batch.all_islands();
    for (int done = 1; active; done++) {
        IslandSet unsettled = simulation.kernels->project(batch, active);
        active &= unsettled | project_constraints(batch, active);
        for_each_island(batch, active, [&](const Assembly &, int slot) {
            if (done == batch.efforts[slot].passes) active &= ~(IslandSet(1) << slot);
        });
    }
    for_each_member(batch, [&](Assembly &member) {
        close_joints(member);
        if (member.is_jointed()) return_to_anchors(member);
        undo_tunnelling(simulation, member);
    });
}

} // namespace gore
