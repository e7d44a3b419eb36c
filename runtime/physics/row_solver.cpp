#include "physics/row_solver.hpp"

namespace gore {
namespace {

constexpr int MIN_ITERATIONS = 4;
/// An island that is still this many tolerances out has had a violent knock, and gets more work.
constexpr float VIOLENT_TOLERANCES = 100;
/// An island whose speed changes by more in a step (m/s; nearly 4 g) has had an impact, whose
/// impulses would throw it if the next step started from them.
constexpr float STEADY_SPEED_CHANGE = 0.6f;
constexpr int FIXED_BODY = 0;

/// Lends one of Bullet's arrays the host's memory, so that it never allocates.
template <typename Item> char *lend(btAlignedObjectArray<Item> &array, char *memory, int count) {
    array.initializeFromBuffer(memory, 0, count);
    return memory + count * sizeof(Item);
}

} // namespace

bool RowSolver::begin(const GoreAllocator *allocator, int link_count, int joint_rows,
                      int contact_count) {
    size_t bytes = (link_count + 1) * sizeof(btSolverBody) +
                   (joint_rows + 3 * size_t(contact_count)) * sizeof(btSolverConstraint);
    if (bytes > capacity) {
        release(allocator);
        memory = memory_resize(allocator, nullptr, 2, bytes);
        if (!memory) return false;
        capacity = 2 * bytes;
    }
    char *next = lend(m_tmpSolverBodyPool, static_cast<char *>(memory), link_count + 1);
    next = lend(m_tmpSolverNonContactConstraintPool, next, joint_rows);
    next = lend(m_tmpSolverContactConstraintPool, next, contact_count);
    lend(m_tmpSolverContactFrictionConstraintPool, next, 2 * contact_count);
    initSolverBody(&m_tmpSolverBodyPool.expandNonInitializing(), nullptr, PHYSICS_STEP_SECONDS);
    return true;
}

void RowSolver::release(const GoreAllocator *allocator) {
    m_tmpSolverBodyPool.clear();
    m_tmpSolverNonContactConstraintPool.clear();
    m_tmpSolverContactConstraintPool.clear();
    m_tmpSolverContactFrictionConstraintPool.clear();
    memory_free(allocator, memory);
    memory = nullptr;
    capacity = 0;
}

void RowSolver::add_link(Link &link) {
    link.solver_index = m_tmpSolverBodyPool.size();
    initSolverBody(&m_tmpSolverBodyPool.expandNonInitializing(), &link.body, PHYSICS_STEP_SECONDS);
}

void RowSolver::fill(btSolverConstraint &target, const Row &row) {
    auto response = [](const Link &link, const Vector &torque) {
        return link.yields() ? link.body.getInvInertiaTensorWorld() * torque : zero_vector();
    };
    target.m_solverBodyIdA = row.a.yields() ? row.a.solver_index : FIXED_BODY;
    target.m_solverBodyIdB = row.b.yields() ? row.b.solver_index : FIXED_BODY;
    btSolverBody &a = m_tmpSolverBodyPool[target.m_solverBodyIdA];
    btSolverBody &b = m_tmpSolverBodyPool[target.m_solverBodyIdB];
    target.m_contactNormal1 = row.linear;
    target.m_contactNormal2 = -row.linear;
    target.m_relpos1CrossNormal = row.turn_a;
    target.m_relpos2CrossNormal = row.turn_b;
    target.m_angularComponentA = response(row.a, row.turn_a);
    target.m_angularComponentB = response(row.b, row.turn_b);
    target.m_jacDiagABInv = 1 / ((a.m_invMass.x() + b.m_invMass.x()) * row.linear.length2() +
                                 target.m_angularComponentA.dot(row.turn_a) +
                                 target.m_angularComponentB.dot(row.turn_b));
    float speed = row.linear.dot(row.a.body.getLinearVelocity() - row.b.body.getLinearVelocity()) +
                  row.turn_a.dot(row.a.body.getAngularVelocity()) +
                  row.turn_b.dot(row.b.body.getAngularVelocity());
    target.m_rhs = (row.speed - speed) * target.m_jacDiagABInv;
    target.m_cfm = 0;
    target.m_lowerLimit = row.low;
    target.m_upperLimit = row.high;
    target.m_originalContactPoint = row.impulse;
    float guess = std::clamp(*row.impulse, row.low, row.high);
    target.m_appliedImpulse = guess;
    a.internalApplyImpulse(row.linear * a.m_invMass, target.m_angularComponentA, guess);
    b.internalApplyImpulse(-row.linear * b.m_invMass, target.m_angularComponentB, guess);
}

void RowSolver::add_joint_row(const Row &row) {
    fill(m_tmpSolverNonContactConstraintPool.expandNonInitializing(), row);
}

void RowSolver::add_contact(const Row &normal, const Row &tangent, const Row &bitangent,
                            float friction) {
    btSolverConstraint &target = m_tmpSolverContactConstraintPool.expandNonInitializing();
    fill(target, normal);
    target.m_friction = friction;
    fill(m_tmpSolverContactFrictionConstraintPool.expandNonInitializing(), tangent);
    fill(m_tmpSolverContactFrictionConstraintPool.expandNonInitializing(), bitangent);
}

/// Returns the change in velocity that it made.
float RowSolver::resolve(btSolverConstraint &row) {
    return std::abs(m_resolveSingleConstraintRowGeneric(
        m_tmpSolverBodyPool[row.m_solverBodyIdA], m_tmpSolverBodyPool[row.m_solverBodyIdB], row));
}

/// Bounds the two rows by a circle, so that friction is the same in every direction.
float RowSolver::resolve_friction(btSolverConstraint &tangent, btSolverConstraint &bitangent,
                                  float most) {
    if (most == 0 && tangent.m_appliedImpulse == 0 && bitangent.m_appliedImpulse == 0) return 0;
    auto wanted = [&](const btSolverConstraint &row) {
        const btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
        const btSolverBody &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        float change = row.m_contactNormal1.dot(a.m_deltaLinearVelocity - b.m_deltaLinearVelocity) +
                       row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
                       row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
        float slip = row.m_rhs / row.m_jacDiagABInv - change;
        return row.m_appliedImpulse +
               slip * std::min(tangent.m_jacDiagABInv, bitangent.m_jacDiagABInv);
    };
    Vector impulse = capped({wanted(tangent), wanted(bitangent), 0}, most);
    tangent.m_lowerLimit = tangent.m_upperLimit = impulse.x();
    bitangent.m_lowerLimit = bitangent.m_upperLimit = impulse.y();
    float first = resolve(tangent);
    return std::max(first, resolve(bitangent));
}

/// Contacts come last, so that they hold best.
float RowSolver::iterate() {
    btConstraintArray &joints = m_tmpSolverNonContactConstraintPool;
    btConstraintArray &normals = m_tmpSolverContactConstraintPool;
    btConstraintArray &tangents = m_tmpSolverContactFrictionConstraintPool;
    float worst = 0;
    for (int i = 0; i < joints.size(); i++) worst = std::max(worst, resolve(joints[i]));
    for (int i = 0; i < normals.size(); i++) {
        float most = normals[i].m_friction * normals[i].m_appliedImpulse;
        worst = std::max(worst, resolve_friction(tangents[2 * i], tangents[2 * i + 1], most));
        worst = std::max(worst, resolve(normals[i]));
    }
    return worst;
}

float RowSolver::solve(const Effort &effort) {
    for (int done = 1; done <= effort.violent_iterations; done++) {
        float error = iterate();
        if (done >= MIN_ITERATIONS && error < effort.tolerance) break;
        if (done >= effort.usual_iterations && error < VIOLENT_TOLERANCES * effort.tolerance) break;
    }
    float mass = 0, weighted_change = 0;
    for (int i = FIXED_BODY + 1; i < m_tmpSolverBodyPool.size(); i++) {
        btSolverBody &body = m_tmpSolverBodyPool[i];
        mass += 1 / body.m_invMass.x();
        weighted_change += body.m_deltaLinearVelocity.length() / body.m_invMass.x();
        body.writebackVelocity();
        body.m_originalBody->setLinearVelocity(body.m_linearVelocity);
        body.m_originalBody->setAngularVelocity(body.m_angularVelocity);
    }
    float steady = STEADY_SPEED_CHANGE * mass;
    float trust = weighted_change > steady ? steady / weighted_change : 1;
    for (btConstraintArray *rows :
         {&m_tmpSolverNonContactConstraintPool, &m_tmpSolverContactConstraintPool,
          &m_tmpSolverContactFrictionConstraintPool})
        for (int i = 0; i < rows->size(); i++) {
            float impulse = (*rows)[i].m_appliedImpulse * trust;
            *static_cast<float *>((*rows)[i].m_originalContactPoint) =
                std::isfinite(impulse) ? impulse : 0;
        }
    return trust;
}

} // namespace gore
