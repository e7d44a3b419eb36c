// Position projection (non-linear Gauss-Seidel), after the links have moved.
//
// Each pass measures every joint, limit and contact again at the current poses. For an error C with
// Jacobian J, it moves the two links by inverse(M) * transpose(J) * effective_mass * -C: an impulse
// applied to positions. Velocities stay as they are, so no error becomes kinetic energy. simd/ does
// this for ragdolls' joints and for contacts; this file does it for scripts' constraints, runs the
// passes, and ends with exact corrections that iteration cannot promise.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

/// An embedded aggregate is moved out as a whole at this speed (m/s), as well as by its contacts.
constexpr float DEPENETRATION_SPEED = 0.9f;
/// A rope that is too short, or a pivot that was dragged away, closes at this speed (m/s).
constexpr float CONSTRAINT_CLOSING_SPEED = 3;
/// Moving a whole ragdoll ignores its contacts, so it may go no further in one step.
constexpr float MAX_RETURN_METRES = 0.03f;
/// A shorter error has no usable direction.
constexpr float MIN_ERROR_METRES = 1e-6f;

/// Applies a linear and an angular impulse to the link's pose.
void displace(Link &link, const Vector &linear, const Vector &angular_impulse) {
    if (!link.is_movable()) return;
    link.pose.position += linear * link.inverse_mass.linear();
    link.pose.turn(capped(link.inverse_mass.angular(angular_impulse), MAX_TURN_RADIANS));
}

/// Moves a point of `a` by `distance` along `direction`, relative to a point of `b`.
void separate(Link &a, Link &b, const Vector &arm_a, const Vector &arm_b, const Vector &direction,
              float distance) {
    Vector angular_a = arm_a.cross(direction), angular_b = direction.cross(arm_b);
    float amount = distance / (a.inverse_mass.linear() + b.inverse_mass.linear() +
                               angular_a.dot(a.inverse_mass.angular(angular_a)) +
                               angular_b.dot(b.inverse_mass.angular(angular_b)));
    displace(a, direction * amount, angular_a * amount);
    displace(b, direction * -amount, angular_b * amount);
}

// Each of these returns the error that it found, in metres.

float project_distance(Link &a, Link &b, const Vector &in_a, const Vector &in_b, float length) {
    Vector arm_a = rotate(a.pose.rotation, in_a), arm_b = rotate(b.pose.rotation, in_b);
    Vector span = b.pose.position - a.pose.position + arm_b - arm_a;
    float error = span.length() - length;
    if (error <= MIN_ERROR_METRES) return 0;
    separate(a, b, arm_a, arm_b, span.normalized(), error);
    return error;
}

float project_locks(Link &a, Link &b, const AngularLocks &locks) {
    float worst = 0;
    for (int i = 0; i < locks.count; i++) {
        const Vector &axis = locks.axes[i];
        float error =
            locks.errors[i] - std::clamp(locks.errors[i], -LIMIT_SLOP_RADIANS, LIMIT_SLOP_RADIANS);
        if (error == 0) continue;
        error = std::clamp(error, -MAX_TURN_RADIANS, MAX_TURN_RADIANS);
        Vector angular_impulse =
            axis * (error / axis.dot(a.inverse_mass.angular(axis) + b.inverse_mass.angular(axis)));
        displace(a, zero_vector(), -angular_impulse);
        displace(b, zero_vector(), angular_impulse);
        worst = std::max(worst, std::abs(error) * std::min(a.outer_radius, b.outer_radius));
    }
    return worst;
}

/// A constraint's length for this step: a large error is closed over several steps.
float allowed_length(const Constraint &constraint) {
    const ConstraintEnd &a = constraint.ends[0], &b = constraint.ends[1];
    float before = a.link->previous.to_world(a.frame.position)
                       .distance(b.link->previous.to_world(b.frame.position));
    return std::max(constraint.length, before - CONSTRAINT_CLOSING_SPEED * STEP);
}

float project_constraint(const Constraint &constraint) {
    Link &a = *constraint.ends[0].link, &b = *constraint.ends[1].link;
    const Vector &in_a = constraint.ends[0].frame.position,
                 &in_b = constraint.ends[1].frame.position;
    float error = project_locks(a, b, measure_locks(constraint, a.pose, b.pose));
    return std::max(error, project_distance(a, b, in_a, in_b, allowed_length(constraint)));
}

/// Moves an embedded aggregate towards its exit as a whole, so that its limbs need not lever it out
/// and crumple.
void depenetrate(const WideWorld &world, Aggregate &aggregate) {
    if (!aggregate.is_embedded()) return;
    Vector offset = zero_vector();
    for (const Contact &contact : world.contacts_of(aggregate))
        if (contact.kind == Contact::EXIT)
            offset += contact.normal * std::max(-contact.distance, 0.0f);
    offset = capped(offset, DEPENETRATION_SPEED * STEP);
    for (Link &link : aggregate.links) link.pose.position += offset;
}

/// Closes every joint exactly by translating each child, parents first. It then translates the
/// whole ragdoll back, so that the centre of mass has not moved.
void close_joints(Aggregate &ragdoll) {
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

/// Moves a whole ragdoll back to the fixed points that hold it. Projection alone leaves a light
/// hand short of its hook when the body's weight jerks on it.
void return_to_anchors(Aggregate &ragdoll) {
    Vector total = zero_vector();
    int count = 0;
    for (const ConstraintEnd *end = ragdoll.constraints; end; end = end->next) {
        const Constraint &constraint = *end->constraint;
        const ConstraintEnd &anchor = constraint.other(*end);
        if (anchor.link->is_movable()) continue;
        Vector span = anchor.link->pose.to_world(anchor.frame.position) -
                      end->link->pose.to_world(end->frame.position);
        total += span - capped(span, allowed_length(constraint));
        count++;
    }
    if (count == 0) return;
    for (Link &link : ragdoll.links)
        link.pose.position += capped(total / float(count), MAX_RETURN_METRES);
}

/// Contacts are found before the solver runs, so they can miss a link that it accelerates. This
/// casts a ray along each fast link's path, and moves the aggregate back if the link's centre went
/// through the static level.
void undo_tunnelling(const WideWorld &world, Aggregate &aggregate) {
    for (Link &link : aggregate.links) {
        const Vector &from = link.previous.position;
        Vector travel = link.pose.position - from;
        if (travel.length() < link.inner_radius / 2 || link.exit_plane.body_id != 0) continue;
        Hit hit;
        for_each_in(world.level_tree, Aabb{from, from}.swept(travel), [&](Aggregate &body) {
            if (!body.awake && body.collides_with(aggregate) &&
                !is_collision_disabled(link, *body.links.first))
                cast_ray_at(body, body.links.first->pose, from, travel, hit);
        });
        if (!hit.body) continue;
        float depth = hit.normal.dot(hit.point - link.pose.position) + link.inner_radius / 2;
        for (Link &each : aggregate.links) each.pose.position += hit.normal * depth;
        Vector velocity = link.velocity.linear;
        link.velocity.linear = velocity - hit.normal * std::min(hit.normal.dot(velocity), 0.0f);
    }
}

IslandSet project_constraints(const Batch &batch, IslandSet active) {
    IslandSet unconverged = 0;
    for (const ConstraintRows &item : batch.constraints) {
        IslandSet island = active & IslandSet(1) << item.slot;
        if (island && project_constraint(*item.constraint) >= POSITION_TOLERANCE_METRES)
            unconverged |= island;
    }
    return unconverged;
}

} // namespace

void project_positions(const WideWorld &world, Batch &batch) {
    for_each_member(world, batch, [&](Aggregate &member) { depenetrate(world, member); });
    // Each island takes passes until its errors are within tolerance or it has used them up.
    IslandSet active = batch.all_islands();
    for (int done = 1; active; done++) {
        for_each_partition(world, batch, [&](Partition &partition) {
            partition.unconverged = {world.kernels->project(partition, active), 0};
        });
        IslandSet unconverged =
            batch.serial.unconverged.above_tolerance | project_constraints(batch, active);
        for (const Partition &slab : batch.slabs) unconverged |= slab.unconverged.above_tolerance;
        active &= unconverged;
        for_each_island(batch, active, [&](const Aggregate &, int slot) {
            if (done == batch.settings[slot].projection_passes) active &= ~(IslandSet(1) << slot);
        });
    }
    // The exact corrections.
    for_each_member(world, batch, [&](Aggregate &member) {
        close_joints(member);
        if (member.is_jointed()) return_to_anchors(member);
        undo_tunnelling(world, member);
    });
}

} // namespace gore
