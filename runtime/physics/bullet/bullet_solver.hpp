// Bullet's sequential impulse solver, run on one island at a time.
#pragma once

#include "physics/bullet/bullet_joints.hpp"
#include "physics/common/stages.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <optional>

namespace gore {

/// Two links whose boxes Bullet's broadphase has paired.
struct LinkPair {
    const Link *other;
    int next; ///< The first link's next pair, or NO_PAIR.
};

constexpr int NO_PAIR = -1;

/// What Bullet has for one link. An aggregate's follow its links in memory.
struct LinkBody {
    explicit LinkBody(Link &link);

    /// Gives the body a pose, and the link's mass and velocity. One that is asleep or of the level
    /// gets no mass, so that nothing moves it.
    void load(const Link &link, const Pose &pose, const Velocity &velocity);

    Solid solid;
    btRigidBody body;
    std::optional<RagdollJoint> joint;
    int first_pair = NO_PAIR;
};

inline LinkBody &body_of(const Link &link) {
    const Range<Link> &links = link.owner->links;
    return reinterpret_cast<LinkBody *>(links.last)[&link - links.first];
}

class IslandSolver final : public btSequentialImpulseConstraintSolver {
  public:
    explicit IslandSolver(const Physics &owner) : world(owner) {}
    ~IslandSolver() override;

    /// Leaves the island's bodies with the velocities that they are to move at.
    void solve_velocities(Aggregate &island);
    /// Moves the links so that joints, limits and contacts hold. It adds no velocity.
    void correct_positions(Aggregate &island);

  private:
    enum Pass { VELOCITIES, POSITIONS };

    /// False if memory ran out.
    bool gather(Aggregate &island);
    void add_contact(Contact &contact);
    bool run(Aggregate &island, Pass wanted);

    void convertJoints(btTypedConstraint **joints, int count,
                       const btContactSolverInfo &info) override;
    void convertContacts(btPersistentManifold **pairs, int count,
                         const btContactSolverInfo &info) override;
    btScalar solveSingleIteration(int iteration, btCollisionObject **objects, int object_count,
                                  btPersistentManifold **pairs, int pair_count,
                                  btTypedConstraint **joints, int joint_count,
                                  const btContactSolverInfo &info, btIDebugDraw *drawer) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **objects, int count,
                                           const btContactSolverInfo &info) override;
    void set_impulse(btSolverConstraint &row, float impulse);
    Contact &contact_of(const btSolverConstraint &friction_row);

    const Physics &world;
    Pass pass = VELOCITIES;
    SolverSettings settings{};
    // The island that is being solved.
    List<btCollisionObject *> bodies;
    List<btTypedConstraint *> constraints;
    List<btPersistentManifold *> touching;
    List<btPersistentManifold> manifolds;
    List<ScriptJoint> script_joints;
};

} // namespace gore
