// Bullet's constraints, as a ragdoll's joints and as scripts' constraints.
//
// Each is solved twice in a step: for velocities, with an error reduction (ERP) of 0, and then for
// positions, with one of 1. See bullet_solver.cpp.
#pragma once

#include "physics/bullet/solid.hpp"

#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace gore {

/// A constraint's impulses on its first body in the last step, in the world: its user pointer.
struct WarmStart {
    Vector linear{0, 0, 0}, angular{0, 0, 0};
};

// Bullet's limits act only once they are broken, which a fast limb does by 20 degrees. These two
// have Bullet make each limit's row early, and then let the row use up the angle that is left.

class ConeJoint final : public btConeTwistConstraint {
  public:
    ConeJoint(btRigidBody &child, btRigidBody &parent, Joint &shared);
    void getInfo2(btConstraintInfo2 *info) override;

  private:
    Joint &joint;
};

class HingeJoint final : public btHingeConstraint {
  public:
    HingeJoint(btRigidBody &child, btRigidBody &parent, Joint &shared);
    void getInfo2(btConstraintInfo2 *info) override;
    /// Radians from the middle of its range.
    float bend();

  private:
    Joint &joint;
};

/// What joins a link to its parent.
class RagdollJoint {
  public:
    RagdollJoint(btRigidBody &child, btRigidBody &parent, Joint &shared);

    /// Gives the motor this step's targets and bounds, once the bodies are where the step begins.
    void drive();

    btTypedConstraint *limits;
    /// Friction and power. The cone's own motor has one axis, and switches its limits off.
    btGeneric6DofSpring2Constraint motor;
    WarmStart limits_start, motor_start;

  private:
    Joint &joint;
    std::variant<std::monostate, ConeJoint, HingeJoint> held;
};

/// A script's constraint, made for one pass of the solver from where its bodies are.
class ScriptJoint {
  public:
    ScriptJoint(btRigidBody &a, btRigidBody &b, Constraint &shared, bool for_positions);

    /// Keeps the velocity pass's impulses, and the force that may break it.
    void store(float warm_start_factor);

    btTypedConstraint *made;

  private:
    Constraint &constraint;
    WarmStart start;
    std::variant<std::monostate, btPoint2PointConstraint, btHingeConstraint,
                 btGeneric6DofSpring2Constraint>
        held;
};

} // namespace gore
