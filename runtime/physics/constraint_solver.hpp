// Scripts' constraints, as rows of Bullet's sequential-impulse solver. They are fed to it directly,
// because its own set-up cannot start them from the last step's impulses, and they would sag.
#pragma once

#include "physics/assembly.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace gore {

/// The turns that a constraint forbids: about each axis, `a` is `error` radians past `b`.
struct Locks {
    Vector axes[3];
    float errors[3];
    int count = 0;
};

Locks measure_locks(const Constraint &constraint, const Pose &a, const Pose &b);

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

    /// Makes its rows, and applies the last step's impulses.
    void begin(ConstraintRows &item);
    /// Returns the largest change in velocity that it made.
    float iterate(ConstraintRows &item);
    /// Notes the force that it bore, and keeps a share of each impulse for the next step.
    static void keep_impulses(const ConstraintRows &item, float trust);
};

} // namespace gore
