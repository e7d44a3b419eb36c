#include "physics/wide/solver/constraint_solver.hpp"

namespace gore {
namespace {

void apply(const Constraint &constraint, const ConstraintRow &row, float impulse) {
    Link &a = *constraint.ends[0].link, &b = *constraint.ends[1].link;
    if (a.is_movable()) a.apply_impulse(row.linear * impulse, row.angular_a * impulse);
    if (b.is_movable()) b.apply_impulse(row.linear * -impulse, row.angular_b * impulse);
}

/// Adds a row with a target speed of zero and no bounds, and warm-starts it.
ConstraintRow &add_row(ConstraintRows &item, const Vector &linear, const Vector &angular_a,
                       const Vector &angular_b, float *impulse) {
    const InverseMass &a = item.constraint->ends[0].link->inverse_mass;
    const InverseMass &b = item.constraint->ends[1].link->inverse_mass;
    float effective_mass =
        1 / ((a.linear() + b.linear()) * linear.length_squared() +
             a.angular(angular_a).dot(angular_a) + b.angular(angular_b).dot(angular_b));
    ConstraintRow &row = item.rows[item.row_count++];
    row = {linear, angular_a, angular_b, impulse, effective_mass, 0, -INFINITY};
    apply(*item.constraint, row, *impulse);
    return row;
}

} // namespace

AngularLocks measure_locks(const Constraint &constraint, const Pose &a, const Pose &b) {
    Quaternion child = a.rotation * constraint.ends[0].frame.rotation;
    Quaternion parent = b.rotation * constraint.ends[1].frame.rotation;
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

void ConstraintRows::begin() {
    const Link &a = *constraint->ends[0].link, &b = *constraint->ends[1].link;
    row_count = 0;
    AngularLocks locks = measure_locks(*constraint, a.previous, b.previous);
    for (int i = 0; i < locks.count; i++)
        add_row(*this, zero_vector(), locks.axes[i], -locks.axes[i], &constraint->lock_impulses[i]);
    Vector arm_a = rotate(a.previous.rotation, constraint->ends[0].frame.position);
    Vector arm_b = rotate(b.previous.rotation, constraint->ends[1].frame.position);
    auto add_point_row = [&](const Vector &direction, int i) -> ConstraintRow & {
        return add_row(*this, direction, arm_a.cross(direction), direction.cross(arm_b),
                       &constraint->pivot_impulses[i]);
    };
    if (constraint->kind == CONSTRAINT_ROPE) {
        // A rope only pulls, and may take up its slack within the step.
        Vector span = (b.previous.position - a.previous.position) + (arm_b - arm_a);
        ConstraintRow &row = add_point_row(direction_or(span, {0, 1, 0}), 0);
        row.min_impulse = 0;
        row.target_speed = std::min(span.length() - constraint->length, 0.0f) / STEP;
    } else {
        for (int i = 0; i < 3; i++) add_point_row(unit_axis(i), i);
    }
}

float ConstraintRows::iterate() const {
    const Velocity &a = constraint->ends[0].link->velocity, &b = constraint->ends[1].link->velocity;
    float residual = 0;
    for (const ConstraintRow &row : Range<const ConstraintRow>{rows, rows + row_count}) {
        float speed = row.linear.dot(a.linear - b.linear) + row.angular_a.dot(a.angular) +
                      row.angular_b.dot(b.angular);
        float change = std::max((row.target_speed - speed) * row.effective_mass,
                                row.min_impulse - *row.impulse);
        *row.impulse += change;
        apply(*constraint, row, change);
        residual = std::max(residual, std::abs(change) / row.effective_mass);
    }
    return residual;
}

void ConstraintRows::store_impulses(float warm_start_factor) const {
    float squared = 0;
    constraint->pull = constraint->twist = zero_vector();
    for (const ConstraintRow &row : Range<const ConstraintRow>{rows, rows + row_count}) {
        float impulse = std::isfinite(*row.impulse) ? *row.impulse : 0;
        *row.impulse = impulse * warm_start_factor;
        squared += impulse * impulse * row.linear.length_squared();
        constraint->pull += row.linear * impulse;
        if (row.linear.is_zero()) constraint->twist += row.angular_a * impulse;
    }
    constraint->force = std::sqrt(squared) / STEP;
}

} // namespace gore
