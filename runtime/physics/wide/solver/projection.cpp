// Position projection (non-linear Gauss-Seidel), after the links have moved.
//
// Each pass measures every joint, limit and contact again at the current poses. For an error C with
// Jacobian J, it moves the two links by inverse(M) * transpose(J) * effective_mass * -C: an impulse
// applied to positions. Velocities stay as they are, so no error becomes kinetic energy. simd/ does
// this for ragdolls' joints and for contacts; this file does it for scripts' constraints, runs the
// passes, and ends with the exact corrections of common/dynamics/corrections.cpp.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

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

float project_constraint(const Constraint &constraint) {
    Link &a = *constraint.ends[0].link, &b = *constraint.ends[1].link;
    const Vector &in_a = constraint.ends[0].frame.position,
                 &in_b = constraint.ends[1].frame.position;
    float error = project_locks(a, b, measure_locks(constraint, a.pose, b.pose));
    return std::max(error, project_distance(a, b, in_a, in_b, allowed_length(constraint)));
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
    for_each_member(world, batch, [&](Aggregate &member) { correct_exactly(world, member); });
}

} // namespace gore
