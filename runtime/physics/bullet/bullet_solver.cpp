// Each island is solved twice.
//
//   Velocities   With no error reduction, so that a bad pose throws nothing. Stock Bullet
//                warm-starts only the contacts' normal impulses; this adds the joints and friction,
//                without which limbs stretch and corpses creep.
//   Positions    After integration, from rest, with an error reduction of 1. The velocities that
//                come out move the links and are then dropped. This is Bullet's split impulse, but
//                for joints too: a fast car would otherwise leave them open.
#include "physics/bullet/bullet_solver.hpp"

namespace gore {
namespace {

/// Bullet solves a pivot one row at a time, and so needs more iterations than the settings give.
constexpr int ITERATION_FACTOR = 2;
/// Each pass over positions is a whole solve, so it does the work of this many in the settings.
constexpr int PASSES_PER_SOLVE = 3;
/// Bullet takes anything heavier for static, and lets it fall through the level.
constexpr float MAX_BULLET_MASS = 1e6f;

float squared(float x) {
    return x * x;
}

/// Where a contact is on its two surfaces, with the links in these poses.
struct Touch {
    Vector on_a, on_b, normal;

    Touch(const Contact &contact, const Pose &a, const Pose &b, const Vector &along)
        : on_a(a.to_world(contact.in_a) - along * contact.radius_a),
          on_b(b.to_world(contact.in_b) + along * contact.radius_b), normal(along) {}
    static Touch after_step(const Contact &contact) {
        return {contact, contact.a->pose, contact.b->pose, contact.normal_after_step()};
    }
    /// The gap that the position pass may close, or the overlap that it is to remove.
    float room(const Contact &contact) const {
        return normal.dot(on_a - on_b) -
               std::min(-contact.slop, contact.distance + OVERLAP_RECOVERY_SPEED * STEP);
    }
};

/// Whether the position pass has anything to do. A limit is seldom broken while the pivots hold,
/// and one that is shows in the next step.
bool has_position_error(const Physics &world, const Aggregate &aggregate) {
    float tolerance = POSITION_TOLERANCE_METRES * aggregate.size / 4;
    for (const Link &link : aggregate.links) {
        if (!link.parent) continue;
        Vector pivot = link.parent->pose.to_world(link.joint.in_parent.position);
        if (pivot.distance(link.pose.to_world(link.joint.in_child.position)) > tolerance ||
            link.joint.violation > 2 * LIMIT_SLOP_RADIANS)
            return true;
    }
    for (const Contact &contact : world.contacts_of(aggregate))
        if (!contact.is_ignored() && Touch::after_step(contact).room(contact) < -contact.slop / 4)
            return true;
    return aggregate.constraints != nullptr;
}

void scale_warm_start(const Physics &world, Aggregate &aggregate, float factor) {
    for (Contact &contact : world.contacts_of(aggregate)) {
        contact.normal_impulse *= factor;
        contact.friction_impulse *= factor;
    }
    for (const Link &link : aggregate.links) {
        std::optional<RagdollJoint> &joint = body_of(link).joint;
        if (!joint) continue;
        joint->limits_start.linear *= factor;
        joint->limits_start.angular *= factor;
        joint->motor_start.angular *= factor;
    }
}

} // namespace

LinkBody::LinkBody(Link &link)
    : solid(link.convex, link.convex.center),
      body(0, nullptr, link.owner->mesh ? link.owner->mesh->shape() : solid.shape) {
    body.setUserPointer(&link);
    if (link.owner->motion == MOTION_KINEMATIC)
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    if (link.owner->is_jointed()) body.setFlags(0); // A limb's inertia is too even to precess.
    body.setWorldTransform(to_bullet(link.pose));
    if (link.parent) joint.emplace(body, body_of(*link.parent).body, link.joint);
}

void LinkBody::load(const Link &link, const Pose &pose, const Velocity &velocity) {
    if (link.is_movable()) {
        float share = std::min(MAX_BULLET_MASS / link.mass, 1.0f);
        body.setMassProps(link.mass * share,
                          btVector3(share, share, share) / btVector3(link.local_inverse_inertia));
    } else {
        body.setMassProps(0, zero_vector());
    }
    body.setLinearVelocity(velocity.linear);
    body.setAngularVelocity(velocity.angular);
    body.setCenterOfMassTransform(to_bullet(pose));
}

IslandSolver::~IslandSolver() {
    free_lists(world.host_allocator, bodies, constraints, touching, manifolds, script_joints);
}

/// Consecutive contacts between the same two links share a manifold.
void IslandSolver::add_contact(Contact &contact) {
    Link &a = *contact.a, &b = *contact.b;
    bool for_positions = pass == POSITIONS;
    Touch touch = for_positions ? Touch::after_step(contact)
                                : Touch(contact, a.previous, b.previous, contact.normal);
    // With an ERP of 1, Bullet closes a gap or removes an overlap within the step.
    float distance = for_positions        ? touch.room(contact)
                     : contact.bounce > 0 ? -contact.bounce * STEP
                                          : std::max(contact.distance, 0.0f);
    if (for_positions && distance > a.inner_radius) return;

    btRigidBody &first = body_of(a).body, &second = body_of(b).body;
    btPersistentManifold *manifold = touching.count > 0 ? touching.end()[-1] : nullptr;
    if (!manifold || manifold->getBody0() != &first || manifold->getBody1() != &second ||
        manifold->getNumContacts() == MANIFOLD_CACHE_SIZE) {
        manifold = ::new (manifolds.items + touching.count)
            btPersistentManifold(&first, &second, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
        touching.items[touching.count++] = manifold;
        if (!b.is_movable())
            body_of(b).load(b, for_positions ? b.pose : b.previous,
                            for_positions ? Velocity{} : b.velocity);
    }
    btManifoldPoint point(contact.in_a, contact.in_b, touch.normal, distance);
    point.m_positionWorldOnA = touch.on_a;
    point.m_positionWorldOnB = touch.on_b;
    point.m_userPersistentData = &contact;
    if (!for_positions) {
        contact.closing_speed = touch.normal.dot(b.velocity_at(touch.on_b - b.previous.position) -
                                                 a.velocity_at(touch.on_a - a.previous.position));
        point.m_combinedFriction = contact.friction;
        point.m_appliedImpulse = contact.normal_impulse;
        // Bullet's bound is this coefficient times the normal impulse, or times 1 N·s if less.
        if (a.rolling_contact == &contact)
            point.m_combinedRollingFriction = point.m_combinedSpinningFriction =
                a.rolling_limit / std::min(contact.normal_impulse, 1.0f);
    }
    manifold->addManifoldPoint(point, true);
}

bool IslandSolver::gather(Aggregate &island) {
    int links = 0, contacts = 0, scripted = 0;
    for_each_member(island, [&](const Aggregate &member) {
        links += member.link_count();
        contacts += member.contacts.count;
    });
    for_each_constraint(island, [&](const Constraint &) { scripted++; });
    const GoreAllocator *allocator = world.allocator;
    bodies.count = constraints.count = touching.count = script_joints.count = 0;
    if (!bodies.reserve(allocator, links) ||
        !constraints.reserve(allocator, 2 * links + scripted) ||
        !touching.reserve(allocator, contacts) || !manifolds.reserve(allocator, contacts) ||
        !script_joints.reserve(allocator, scripted))
        return false;

    bool for_positions = pass == POSITIONS;
    auto load = [&](const Link &link) -> btRigidBody & {
        body_of(link).load(link, for_positions ? link.pose : link.previous,
                           for_positions ? Velocity{} : link.velocity);
        return body_of(link).body;
    };
    for_each_member(island, [&](Aggregate &member) {
        for (const Link &link : member.links) {
            bodies.push(allocator, &load(link));
            std::optional<RagdollJoint> &joint = body_of(link).joint;
            if (!joint) continue;
            if (!for_positions) {
                joint->drive();
                constraints.push(allocator, &joint->motor);
            }
            constraints.push(allocator, joint->limits);
        }
        for (Contact &contact : world.contacts_of(member))
            if (!contact.is_ignored()) add_contact(contact);
    });
    for_each_constraint(island, [&](Constraint &constraint) {
        auto *joint = new (script_joints.items + script_joints.count++)
            ScriptJoint(load(*constraint.ends[0].link), load(*constraint.ends[1].link), constraint,
                        for_positions);
        constraints.push(allocator, joint->made);
    });
    return true;
}

bool IslandSolver::run(Aggregate &island, Pass wanted) {
    pass = wanted;
    if (!gather(island)) return false;
    btContactSolverInfo info;
    info.m_timeStep = STEP;
    info.m_erp = pass == POSITIONS;
    info.m_erp2 = info.m_warmstartingFactor = 1;
    info.m_splitImpulse = false;
    info.m_solverMode = SOLVER_SIMD;
    if (pass == VELOCITIES)
        info.m_solverMode |= SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_numIterations = ITERATION_FACTOR * settings.max_impact_iterations;
    info.m_leastSquaresResidualThreshold = squared(settings.tolerance);
    solveGroup(bodies.items, bodies.count, touching.items, touching.count, constraints.items,
               constraints.count, info, nullptr, nullptr);
    return true;
}

void IslandSolver::solve_velocities(Aggregate &island) {
    settings = solver_settings(island);
    for_each_member(island, [&](Aggregate &member) { prepare_friction(world, member); });
    bool solved = run(island, VELOCITIES);
    for_each_member(island, [&](Aggregate &member) {
        for (Link &link : member.links) {
            LinkBody &own = body_of(link);
            if (solved)
                link.velocity = {own.body.getLinearVelocity(), own.body.getAngularVelocity()};
            cap_velocity(link);
            own.load(link, link.previous, solved ? link.velocity : Velocity{});
        }
        measure_solved_momentum(member);
    });
    float factor = warm_start_factor(island);
    for_each_member(island,
                    [&](Aggregate &member) { member.island_info.warm_start_factor = factor; });
    for (ScriptJoint &joint : script_joints) joint.store(factor);
    if (factor < 1)
        for_each_member(island,
                        [&](Aggregate &member) { scale_warm_start(world, member, factor); });
}

void IslandSolver::correct_positions(Aggregate &island) {
    settings = solver_settings(island);
    settings.tolerance = POSITION_TOLERANCE_METRES * island.size / STEP / 10;
    bool wrong = false;
    for_each_member(island, [&](Aggregate &member) { depenetrate(world, member); });
    for_each_member(island,
                    [&](Aggregate &member) { wrong = wrong || has_position_error(world, member); });
    // The rows are linear, so a large correction is followed by another from where it led.
    for (int done = 0; wrong && done < settings.projection_passes; done += PASSES_PER_SOLVE) {
        if (!run(island, POSITIONS)) break;
        wrong = false;
        for_each_member(island, [&](Aggregate &member) {
            for (Link &link : member.links) {
                const btRigidBody &body = body_of(link).body;
                Vector travel = body.getLinearVelocity() * STEP;
                Vector turn = capped(body.getAngularVelocity() * STEP, MAX_TURN_RADIANS);
                float moved = travel.length() + turn.length() * link.outer_radius;
                if (!std::isfinite(moved)) continue;
                link.pose.position += capped(travel, MAX_SPEED * STEP);
                link.pose.turn(turn);
                wrong |= moved > 4 * POSITION_TOLERANCE_METRES * member.size;
            }
        });
    }
    for_each_member(island, [&](Aggregate &member) { correct_exactly(world, member); });
}

// The warm start.

void IslandSolver::set_impulse(btSolverConstraint &row, float impulse) {
    float change = impulse - row.m_appliedImpulse;
    row.m_appliedImpulse = impulse;
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA],
                 &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    a.internalApplyImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, change);
}

Contact &IslandSolver::contact_of(const btSolverConstraint &friction_row) {
    void *point =
        m_tmpSolverContactConstraintPool[friction_row.m_frictionIndex].m_originalContactPoint;
    return *static_cast<Contact *>(static_cast<btManifoldPoint *>(point)->m_userPersistentData);
}

namespace {

/// A constraint's rows come and go, so its impulses are kept as two vectors. This is the one that a
/// row adds to, and the row's direction.
std::pair<Vector &, Vector> stored_for(const btSolverConstraint &row) {
    auto *constraint = static_cast<btTypedConstraint *>(row.m_originalContactPoint);
    auto &start = *static_cast<WarmStart *>(constraint->getUserConstraintPtr());
    if (row.m_contactNormal1.isZero()) return {start.angular, row.m_relpos1CrossNormal};
    return {start.linear, row.m_contactNormal1};
}

} // namespace

void IslandSolver::convertJoints(btTypedConstraint **joints, int count,
                                 const btContactSolverInfo &info) {
    btSequentialImpulseConstraintSolver::convertJoints(joints, count, info);
    if (pass != VELOCITIES) return;
    for (int i = 0; i < m_tmpSolverNonContactConstraintPool.size(); i++) {
        btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[i];
        auto [stored, axis] = stored_for(row);
        float impulse = stored.dot(axis) / axis.length_squared();
        if (std::isfinite(impulse))
            set_impulse(row, clamp(impulse, row.m_lowerLimit, row.m_upperLimit));
    }
    for (int i = 0; i < count; i++)
        *static_cast<WarmStart *>(joints[i]->getUserConstraintPtr()) = {};
}

void IslandSolver::convertContacts(btPersistentManifold **pairs, int count,
                                   const btContactSolverInfo &info) {
    btSequentialImpulseConstraintSolver::convertContacts(pairs, count, info);
    btConstraintArray &rows = m_tmpSolverContactFrictionConstraintPool;
    if (pass != VELOCITIES) {
        rows.resizeNoInitialize(0);
        return;
    }
    for (int i = 0; i < rows.size(); i++)
        set_impulse(rows[i], contact_of(rows[i]).friction_impulse.dot(rows[i].m_contactNormal1));
    for (int i = 0; i < rows.size(); i++) contact_of(rows[i]).friction_impulse = zero_vector();
}

btScalar IslandSolver::solveSingleIteration(int iteration, btCollisionObject **objects,
                                            int object_count, btPersistentManifold **pairs,
                                            int pair_count, btTypedConstraint **joints,
                                            int /*joint_count*/, const btContactSolverInfo &info,
                                            btIDebugDraw *drawer) {
    // The joints' rows are in the pool. The list is only for a way of solving that none uses.
    float residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, objects, object_count, pairs, pair_count, joints, 0, info, drawer);
    // Bullet skips the friction of a contact that has let go, which would leave its impulse in.
    for (btConstraintArray *rows : {&m_tmpSolverContactFrictionConstraintPool,
                                    &m_tmpSolverContactRollingFrictionConstraintPool}) {
        for (int i = 0; i < rows->size(); i++) {
            btSolverConstraint &row = (*rows)[i];
            if (row.m_appliedImpulse != 0 &&
                m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse <= 0)
                set_impulse(row, 0);
        }
    }
    // Only an impact gets all the iterations.
    bool is_enough = iteration + 1 >= ITERATION_FACTOR * settings.max_iterations &&
                     residual < squared(IMPACT_TOLERANCES * settings.tolerance);
    return is_enough ? 0 : residual;
}

btScalar IslandSolver::solveGroupCacheFriendlyFinish(btCollisionObject **objects, int count,
                                                     const btContactSolverInfo &info) {
    auto impulse_of = [](const btSolverConstraint &row) {
        return std::isfinite(row.m_appliedImpulse) ? float(row.m_appliedImpulse) : 0;
    };
    for (int i = 0; pass == VELOCITIES && i < m_tmpSolverNonContactConstraintPool.size(); i++) {
        const btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[i];
        auto [stored, axis] = stored_for(row);
        stored += axis * impulse_of(row);
    }
    for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); i++) {
        const btSolverConstraint &row = m_tmpSolverContactFrictionConstraintPool[i];
        Contact &contact = contact_of(row);
        contact.friction_impulse += Vector(row.m_contactNormal1) * impulse_of(row);
        contact.normal_impulse = impulse_of(m_tmpSolverContactConstraintPool[row.m_frictionIndex]);
    }
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(objects, count, info);
}

} // namespace gore
