// Scripts' constraints, as rows of Bullet's sequential-impulse solver. The rows are built here,
// because Bullet's own set-up does not warm-start joints, and a loaded one would sag.
#pragma once

#include "physics/wide/dynamics/aggregate.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace gore {

/// The rotations that a constraint forbids: about each axis, `a` is `error` radians past `b`.
struct AngularLocks {
    Vector axes[3];
    float errors[3];
    int count = 0;
};

AngularLocks measure_locks(const Constraint &constraint, const Pose &a, const Pose &b);

struct ConstraintRows {
    Constraint *constraint;
    btSolverBody bodies[2];
    btSolverConstraint rows[6];
    int row_count;
    int slot; ///< Its island's, in the batch.
};

class ConstraintSolver : private btSequentialImpulseConstraintSolver {
  public:
    List<ConstraintRows> items;

    /// Makes its rows, and warm-starts them.
    void begin(ConstraintRows &item);
    /// One iteration. Returns the residual: the largest change in velocity that it made.
    float iterate(ConstraintRows &item);
    /// Records the constraint's force, and stores the impulses for the next warm start.
    static void store_impulses(const ConstraintRows &item, float warm_start_factor);
};

} // namespace gore
