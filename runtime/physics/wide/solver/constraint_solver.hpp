// The velocity solver's rows for scripts' constraints. These are few, so they use no SIMD lanes.
#pragma once

#include "physics/common/dynamics/aggregate.hpp"

namespace gore {

/// The rotations that a constraint forbids: about each axis, `a` is `error` radians past `b`.
struct AngularLocks {
    Vector axes[3];
    float errors[3];
    int count = 0;
};

AngularLocks measure_locks(const Constraint &constraint, const Pose &a, const Pose &b);

/// A row with the Jacobian (linear, angular_a, -linear, angular_b).
struct ConstraintRow {
    Vector linear, angular_a, angular_b;
    float *impulse; ///< Accumulated. It lives in the constraint, for the next warm start.
    float effective_mass, target_speed, min_impulse;
};

struct ConstraintRows {
    Constraint *constraint;
    int slot; ///< Its island's, in the batch.
    ConstraintRow rows[6];
    int row_count;

    /// Makes the rows, and warm-starts them.
    void begin();
    /// One iteration. Returns the residual: the largest change in velocity that it made.
    float iterate() const;
    /// Records the constraint's force, and scales its impulses for the next warm start.
    void store_impulses(float warm_start_factor) const;
};

} // namespace gore
