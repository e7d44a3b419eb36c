// Bullet's sequential-impulse solver, fed with rows directly. Its own set-up cannot start joints
// or friction from the last step's impulses, and without that a ragdoll creeps and sags.
#pragma once

#include "physics/assembly.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace gore {

/// One direction in which two links' relative velocity is held.
struct Row {
    const Link &a, &b;
    Vector linear;         ///< The direction of the force on `a`; zero for a pure torque.
    Vector turn_a, turn_b; ///< The torque on each link, for a unit impulse.
    float speed;           ///< The relative velocity that is wanted.
    float low, high;       ///< Bounds on the impulse.
    float *impulse;        ///< Holds the starting guess, and receives the result.
};

struct Effort {
    float tolerance; ///< It stops once no row changes a velocity by this much (m/s).
    int usual_iterations, violent_iterations;
};

class RowSolver : private btSequentialImpulseConstraintSolver {
  public:
    /// Starts an island. False if memory ran out.
    bool begin(const GoreAllocator *allocator, int link_count, int joint_rows, int contact_count);
    void release(const GoreAllocator *allocator);

    /// Links that are not added keep their velocity.
    void add_link(Link &link);
    void add_joint_row(const Row &row);
    void add_contact(const Row &normal, const Row &tangent, const Row &bitangent, float friction);

    /// Sets the links' velocities. Stores a share of each impulse as the next step's guess, and
    /// returns that share.
    float solve(const Effort &effort);

  private:
    void fill(btSolverConstraint &target, const Row &row);
    float resolve(btSolverConstraint &row);
    float resolve_friction(btSolverConstraint &tangent, btSolverConstraint &bitangent, float most);
    float iterate();

    void *memory = nullptr;
    size_t capacity = 0;
};

} // namespace gore
