#include "physics/bullet/bullet_joints.hpp"

#include "physics/common/stages.hpp"

namespace gore {
namespace {

using RowInfo = btTypedConstraint::btConstraintInfo2;

/// A limit has a row once the joint has used this share of its range.
constexpr float EARLY_SHARE = 0.25f;
/// Bullet takes a twist of no range for a locked one, and its row then has no side.
constexpr float MIN_TWIST_RADIANS = 0.01f;
/// Bounds the rate of twist for a limb that points straight back, where it has no meaning.
constexpr float MIN_TWIST_DIVISOR = 0.2f;
/// Bullet's rows start with the pivot's three. A hinge's next two keep its axes together.
constexpr int PIVOT_ROWS = 3, HINGE_BEND_ROW = 5;
/// Lanes of Joint::allowed_violation.
enum { SWING = 0, TWIST = 2 };
/// btGeneric6DofSpring2Constraint numbers its axes: three linear, and then three angular.
constexpr int FIRST_ANGULAR_AXIS = 3, AXES = 6;

bool is_for_positions(const RowInfo &info) {
    return info.erp > 0;
}

/// The speed (rad/s) at which a row turns its joint away from a limit that is `gap` radians off.
/// Velocity may use up the gap. Position removes what is past the limit, but for the violation that
/// the joint began with, which shrinks at the recovery rate.
float speed_from_limit(const RowInfo &info, Joint &joint, int lane, float gap) {
    float allowed = joint.allowed_violation[lane];
    if (is_for_positions(info))
        return std::min(-gap - allowed - LIMIT_SLOP_RADIANS, MAX_TURN_RADIANS) * info.fps;
    joint.violation = std::max(joint.violation, -gap);
    joint.allowed_violation.lanes[lane] =
        std::max(std::min(-gap, allowed) - LIMIT_RECOVERY_SPIN * STEP, 0.0f);
    return -std::max(gap, 0.0f) * info.fps;
}

float &target_of(RowInfo &info, int row) {
    return info.m_constraintError[row * info.rowskip];
}

/// Frees every axis, so that only what is then set has a row.
void free_axes(btGeneric6DofSpring2Constraint &constraint) {
    for (int axis = 0; axis < AXES; axis++) constraint.setLimit(axis, 1, -1);
}

} // namespace

ConeJoint::ConeJoint(btRigidBody &child, btRigidBody &parent, Joint &shared)
    : btConeTwistConstraint(child, parent, to_bullet(shared.in_child), to_bullet(shared.in_parent)),
      joint(shared) {
    setFixThresh(0);
    setLimit(joint.swing_z, joint.swing_y, std::max(joint.half_range, MIN_TWIST_RADIANS),
             EARLY_SHARE);
}

void ConeJoint::getInfo2(btConstraintInfo2 *info) {
    btConeTwistConstraint::getInfo2(info);
    btMatrix3x3 parent = m_rbB.getWorldTransform().getBasis() * getBFrame().getBasis();
    btVector3 limb = m_rbA.getWorldTransform().getBasis() * getAFrame().getBasis().getColumn(0);
    int row = PIVOT_ROWS;

    float angle = 0, range = joint.swing_y;
    btVector3 axis;
    if (getSolveSwingLimit())
        computeConeLimitInfo(shortestArcQuat({1, 0, 0}, limb * parent), angle, axis, range);
    float speed = speed_from_limit(*info, joint, SWING, range - angle);
    if (getSolveSwingLimit()) target_of(*info, row++) = speed;

    speed = speed_from_limit(*info, joint, TWIST, getTwistSpan() - getTwistAngle());
    if (!getSolveTwistLimit()) return;
    target_of(*info, row) = speed;
    // Bullet twists about the parent's X, which is right only without swing. Twist changes with
    // rotation about the bisector of that axis and the limb, over 1 + cos(swing).
    btScalar *on_child = info->m_J1angularAxis + row * info->rowskip;
    btVector3 along = parent.getColumn(0);
    float side = along.dot({on_child[0], on_child[1], on_child[2]}) < 0 ? -1 : 1;
    axis = (along + limb) * (side / std::max(1 + along.dot(limb), MIN_TWIST_DIVISOR));
    for (int i = 0; i < 3; i++) {
        on_child[i] = axis[i];
        info->m_J2angularAxis[row * info->rowskip + i] = -axis[i];
    }
}

HingeJoint::HingeJoint(btRigidBody &child, btRigidBody &parent, Joint &shared)
    : btHingeConstraint(child, parent, to_bullet(shared.in_child), to_bullet(shared.in_parent)),
      joint(shared) {
    setUseFrameOffset(false); // Its pivot's rows then keep their directions, for the warm start.
    float early = EARLY_SHARE * joint.half_range;
    if (joint.half_range < SIMD_PI) setLimit(joint.middle - early, joint.middle + early);
}

float HingeJoint::bend() {
    return btNormalizeAngle(getHingeAngle() - joint.middle);
}

void HingeJoint::getInfo2(btConstraintInfo2 *info) {
    btHingeConstraint::getInfo2(info);
    auto axis_of = [](const btRigidBody &body, const btTransform &frame) {
        return body.getWorldTransform().getBasis() * frame.getBasis().getColumn(2);
    };
    btVector3 own = axis_of(m_rbA, getAFrame()), parents = axis_of(m_rbB, getBFrame());
    float sine = own.cross(parents).length(), tilt = std::atan2(sine, own.dot(parents));
    float aligning = std::max(speed_from_limit(*info, joint, SWING, -tilt), 0.0f);
    // Bullet's targets would remove the tilt's sine in one step.
    for (int row = PIVOT_ROWS; row < HINGE_BEND_ROW; row++)
        target_of(*info, row) *= aligning * STEP / std::max(sine, LIMIT_SLOP_RADIANS);

    float bent = bend();
    float speed = speed_from_limit(*info, joint, TWIST, joint.half_range - std::abs(bent));
    if (getSolveLimit()) target_of(*info, HINGE_BEND_ROW) = bent < 0 ? speed : -speed;
}

RagdollJoint::RagdollJoint(btRigidBody &child, btRigidBody &parent, Joint &shared)
    : motor(child, parent, to_bullet(shared.in_child), to_bullet(shared.in_parent)), joint(shared) {
    bool is_hinge = joint.kind == JOINT_HINGE;
    if (is_hinge) {
        limits = &held.emplace<HingeJoint>(child, parent, joint);
    } else {
        limits = &held.emplace<ConeJoint>(child, parent, joint);
    }
    limits->setUserConstraintPtr(&limits_start);
    motor.setUserConstraintPtr(&motor_start);
    free_axes(motor);
    for (int axis = is_hinge ? 2 : 0; axis < 3; axis++)
        motor.enableMotor(FIRST_ANGULAR_AXIS + axis, true);
}

void RagdollJoint::drive() {
    // The motor's axes are Euler axes. With the child's frame laid on the parent's, they are that
    // frame's own, and there is no gimbal lock.
    motor.getFrameOffsetA().setBasis(
        motor.getRigidBodyA().getWorldTransform().getBasis().transposeTimes(
            motor.getRigidBodyB().getWorldTransform().getBasis() *
            motor.getFrameOffsetB().getBasis()));
    joint.violation = 0;
    Vector spin = joint.target_spin;
    float limit = joint.friction_limit;
    if (auto *hinge = std::get_if<HingeJoint>(&held)) {
        float bent = hinge->bend(), squeeze = bent - (1 - SQUEEZED_SHARE) * joint.half_range;
        spin.lanes[2] += clamp(-bent, -1, 1) * joint.buckling_spin;
        if (squeeze > 0 && joint.recoil_limit > 0) {
            spin.lanes[2] = -RECOIL_RATE * squeeze;
            limit = std::max(limit, joint.recoil_limit);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        motor.setTargetVelocity(FIRST_ANGULAR_AXIS + axis, spin[axis]);
        motor.setMaxMotorForce(FIRST_ANGULAR_AXIS + axis, limit / STEP);
    }
}

ScriptJoint::ScriptJoint(btRigidBody &a, btRigidBody &b, Constraint &shared, bool for_positions)
    : constraint(shared) {
    btTransform in_a = to_bullet(constraint.ends[0].frame),
                in_b = to_bullet(constraint.ends[1].frame);
    const btTransform &pose_a = a.getWorldTransform(), &pose_b = b.getWorldTransform();
    Vector span = pose_b(in_b.getOrigin()) - pose_a(in_a.getOrigin());
    float length = for_positions ? allowed_length(constraint) : constraint.length;
    if (constraint.kind == CONSTRAINT_ROPE) {
        // A limit along X, with both frames turned so that X runs along the rope. Velocity may take
        // up the slack, and no more.
        btMatrix3x3 along(shortestArcQuat({1, 0, 0}, direction_or(span, {0, 1, 0})));
        in_a.setBasis(pose_a.getBasis().transposeTimes(along));
        in_b.setBasis(pose_b.getBasis().transposeTimes(along));
        auto &rope = held.emplace<btGeneric6DofSpring2Constraint>(a, b, in_a, in_b);
        free_axes(rope);
        rope.setLimit(0, -WORLD_LIMIT_METRES,
                      for_positions ? length : std::max(length, span.length()));
        rope.setParam(BT_CONSTRAINT_STOP_ERP, 1, 0);
        made = &rope;
    } else {
        // What it has been dragged from its pivot is left for later steps.
        if (for_positions) in_b.getOrigin() -= btVector3(capped(span, length)) * pose_b.getBasis();
        if (constraint.kind == CONSTRAINT_BALL) {
            made = &held.emplace<btPoint2PointConstraint>(a, b, in_a.getOrigin(), in_b.getOrigin());
        } else if (constraint.kind == CONSTRAINT_HINGE) {
            auto &hinge = held.emplace<btHingeConstraint>(a, b, in_a, in_b);
            hinge.setUseFrameOffset(false);
            made = &hinge;
        } else {
            made = &held.emplace<btGeneric6DofSpring2Constraint>(a, b, in_a, in_b);
            for (int axis = 0; axis < AXES; axis++) {
                static_cast<btGeneric6DofSpring2Constraint *>(made)->setLimit(axis, 0, 0);
                made->setParam(BT_CONSTRAINT_STOP_ERP, for_positions, axis);
            }
        }
    }
    const float *linear = constraint.pivot_impulses, *angular = constraint.lock_impulses;
    start = {{linear[0], linear[1], linear[2]}, {angular[0], angular[1], angular[2]}};
    made->setUserConstraintPtr(&start);
}

void ScriptJoint::store(float warm_start_factor) {
    constraint.force = start.linear.length() / STEP;
    constraint.pull = start.linear;
    constraint.twist = start.angular;
    for (int i = 0; i < 3; i++) {
        constraint.pivot_impulses[i] = start.linear[i] * warm_start_factor;
        constraint.lock_impulses[i] = start.angular[i] * warm_start_factor;
    }
}

} // namespace gore
