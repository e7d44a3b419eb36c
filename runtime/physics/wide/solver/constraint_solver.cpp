#include "physics/wide/solver/constraint_solver.hpp"

namespace gore {
namespace {

Link &link_of(const ConstraintRows &item, int end) {
    return *item.constraint->ends[end].link;
}

// The bodies' deltas hold their whole velocities, which the wide kernels change between visits.

void load_velocities(ConstraintRows &item) {
    for (int end = 0; end < 2; end++) {
        item.bodies[end].m_deltaLinearVelocity = link_of(item, end).solver_velocity.linear;
        item.bodies[end].m_deltaAngularVelocity = link_of(item, end).solver_velocity.angular;
    }
}

void store_velocities(const ConstraintRows &item) {
    for (int end = 0; end < 2; end++)
        if (link_of(item, end).is_movable())
            link_of(item, end).solver_velocity = {item.bodies[end].m_deltaLinearVelocity,
                                                  item.bodies[end].m_deltaAngularVelocity};
}

/// Adds a row with the Jacobian (linear, angular_a, -linear, angular_b) and a target speed of zero,
/// and warm-starts it with `*impulse`.
btSolverConstraint &add_row(ConstraintRows &item, const Vector &linear, const Vector &angular_a,
                            const Vector &angular_b, float *impulse) {
    btSolverConstraint &row = item.rows[item.row_count++];
    btSolverBody &a = item.bodies[0], &b = item.bodies[1];
    row.m_contactNormal1 = linear;
    row.m_contactNormal2 = -linear;
    row.m_relpos1CrossNormal = angular_a;
    row.m_relpos2CrossNormal = angular_b;
    row.m_angularComponentA = link_of(item, 0).response(angular_a);
    row.m_angularComponentB = link_of(item, 1).response(angular_b);
    row.m_jacDiagABInv =
        1 / ((a.m_invMass.x() + b.m_invMass.x()) * linear.length2() +
             row.m_angularComponentA.dot(angular_a) + row.m_angularComponentB.dot(angular_b));
    row.m_rhs = row.m_cfm = 0;
    row.m_lowerLimit = -INFINITY;
    row.m_upperLimit = INFINITY;
    row.m_originalContactPoint = impulse;
    row.m_appliedImpulse = *impulse;
    a.internalApplyImpulse(linear * a.m_invMass, row.m_angularComponentA, *impulse);
    b.internalApplyImpulse(-linear * b.m_invMass, row.m_angularComponentB, *impulse);
    return row;
}

} // namespace

AngularLocks measure_locks(const Constraint &constraint, const Pose &a, const Pose &b) {
    btQuaternion child = a.rotation * constraint.ends[0].frame.rotation;
    btQuaternion parent = b.rotation * constraint.ends[1].frame.rotation;
    if (constraint.kind == CONSTRAINT_FIXED) {
        Vector error = rotation_vector(child * parent.inverse());
        return {{unit_axis(0), unit_axis(1), unit_axis(2)}, {error.x(), error.y(), error.z()}, 3};
    }
    if (constraint.kind != CONSTRAINT_HINGE) return {};
    // A hinge's error is the rotation that tilts the child's Z axis off the parent's.
    Vector hinge_axis = rotate(parent.inverse() * child, {0, 0, 1}),
           about(-hinge_axis.y(), hinge_axis.x(), 0);
    Vector tilt = direction_or(about, {1, 0, 0}) * std::atan2(about.length(), hinge_axis.z());
    return {{rotate(parent, unit_axis(0)), rotate(parent, unit_axis(1))}, {tilt.x(), tilt.y()}, 2};
}

void ConstraintSolver::begin(ConstraintRows &item) {
    Constraint &constraint = *item.constraint;
    Link &a = link_of(item, 0), &b = link_of(item, 1);
    initSolverBody(&item.bodies[0], a.is_movable() ? &a.body : nullptr, STEP);
    initSolverBody(&item.bodies[1], b.is_movable() ? &b.body : nullptr, STEP);
    load_velocities(item);
    item.row_count = 0;
    AngularLocks locks = measure_locks(constraint, a.previous, b.previous);
    for (int i = 0; i < locks.count; i++)
        add_row(item, zero_vector(), locks.axes[i], -locks.axes[i], &constraint.lock_impulses[i]);
    Vector arm_a = rotate(a.previous.rotation, constraint.ends[0].frame.position);
    Vector arm_b = rotate(b.previous.rotation, constraint.ends[1].frame.position);
    auto add_point_row = [&](const Vector &direction, int i) -> btSolverConstraint & {
        return add_row(item, direction, arm_a.cross(direction), direction.cross(arm_b),
                       &constraint.pivot_impulses[i]);
    };
    if (constraint.kind == CONSTRAINT_ROPE) {
        // A rope only pulls, and may take up its slack within the step.
        Vector span = (b.previous.position - a.previous.position) + (arm_b - arm_a);
        btSolverConstraint &row = add_point_row(direction_or(span, {0, 1, 0}), 0);
        row.m_lowerLimit = 0;
        row.m_rhs = std::min(span.length() - constraint.length, 0.0f) / STEP * row.m_jacDiagABInv;
    } else {
        for (int i = 0; i < 3; i++) add_point_row(unit_axis(i), i);
    }
    store_velocities(item);
}

float ConstraintSolver::iterate(ConstraintRows &item) {
    float worst = 0;
    load_velocities(item);
    for (int i = 0; i < item.row_count; i++)
        worst = std::max(worst, std::abs(m_resolveSingleConstraintRowGeneric(
                                    item.bodies[0], item.bodies[1], item.rows[i])));
    store_velocities(item);
    return worst;
}

void ConstraintSolver::store_impulses(const ConstraintRows &item, float warm_start_factor) {
    float squared = 0;
    for (int i = 0; i < item.row_count; i++) {
        const btSolverConstraint &row = item.rows[i];
        float impulse = std::isfinite(row.m_appliedImpulse) ? row.m_appliedImpulse : 0;
        *static_cast<float *>(row.m_originalContactPoint) = impulse * warm_start_factor;
        squared += impulse * impulse * row.m_contactNormal1.length2();
    }
    item.constraint->force = std::sqrt(squared) / STEP;
}

} // namespace gore
