#include "physics/geometry.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

extern "C" {
#include "tests/bench/baseline/stock_world.h"
}

namespace {

btVector3 to_bullet(Vec3 v) {
    return {v.raw[0], v.raw[1], v.raw[2]};
}

btQuaternion to_bullet(Quat q) {
    return btQuaternion(q.raw[0], q.raw[1], q.raw[2], q.raw[3]).normalized();
}

constexpr float LINEAR_DAMPING = 0.05f, ANGULAR_DAMPING = 0.85f;
constexpr float SLEEP_SPEED = 1.6f, SLEEP_SPIN = 2.5f;
constexpr float FLESH_FRICTION = 0.8f;

btTransform to_transform(const Rigid &pose) {
    return btTransform(to_bullet(pose.rotation), to_bullet(pose.position));
}

btTypedConstraint *make_joint(const LinkDef &def, btRigidBody &parent, btRigidBody &child) {
    btVector3 pivot = to_bullet(def.pivot);
    btTransform in_parent(to_bullet(def.frame_in_parent),
                          parent.getWorldTransform().invXform(pivot));
    btTransform in_child(to_bullet(def.frame_in_child), child.getWorldTransform().invXform(pivot));
    if (def.limits.kind == JOINT_HINGE) {
        // Measured from the parent's frame, Bullet's angle runs counter-clockwise as ours does.
        auto *hinge = new btHingeConstraint(parent, child, in_parent, in_child, true);
        hinge->setLimit(def.limits.low, def.limits.high);
        return hinge;
    }
    auto *cone = new btConeTwistConstraint(parent, child, in_parent, in_child);
    cone->setLimit(def.limits.swing_z, def.limits.swing_y, def.limits.twist);
    return cone;
}

} // namespace

struct StockWorld {
    // The world is last, so that it goes first: it reads its bodies as it is destroyed.
    std::vector<std::unique_ptr<btTriangleIndexVertexArray>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> level, links;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    btRigidBody *add_body(btCollisionShape *shape, float mass, const Rigid &pose, float friction) {
        shapes.emplace_back(shape);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform = to_transform(pose);
        // Bullet multiplies a pair's frictions, where Gore takes their geometric mean.
        info.m_friction = std::sqrt(friction);
        auto *body = new btRigidBody(info);
        world.addRigidBody(body);
        return body;
    }
};

StockWorld *stock_world_create(Vec3 gravity) {
    auto *stock = new StockWorld;
    stock->world.setGravity(to_bullet(gravity));
    return stock;
}

void stock_world_destroy(StockWorld *world) {
    if (!world) return;
    for (auto &joint : world->joints) {
        joint->getRigidBodyA().removeConstraintRef(joint.get());
        joint->getRigidBodyB().removeConstraintRef(joint.get());
    }
    // Each body's removal would search all the pairs; without them it is quick.
    btOverlappingPairCache &pairs = *world->broadphase.getOverlappingPairCache();
    while (int count = pairs.getNumOverlappingPairs()) {
        const btBroadphasePair &last = pairs.getOverlappingPairArray()[count - 1];
        pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &world->dispatcher);
    }
    delete world;
}

void stock_world_add_level(StockWorld *world, const BodyDef *def) {
    const Shape &shape = def->shape;
    btCollisionShape *made = nullptr;
    if (shape.kind == SHAPE_MESH) {
        btIndexedMesh mesh;
        mesh.m_numTriangles = int(shape.index_count / 3);
        mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(shape.indices);
        mesh.m_triangleIndexStride = 3 * sizeof(uint32_t);
        mesh.m_numVertices = int(shape.vertex_count);
        mesh.m_vertexBase = reinterpret_cast<const unsigned char *>(shape.vertices);
        mesh.m_vertexStride = sizeof(Vec3);
        world->meshes.emplace_back(new btTriangleIndexVertexArray)->addIndexedMesh(mesh);
        made = new btBvhTriangleMeshShape(world->meshes.back().get(), true);
    } else {
        made = new btBoxShape(to_bullet(shape.half_extents));
    }
    world->level.emplace_back(world->add_body(made, 0, def->pose, def->friction));
}

void stock_world_add_ragdoll(StockWorld *world, const LinkDef *links, int link_count) {
    size_t first = world->links.size();
    for (const LinkDef *def = links; def < links + link_count; def++) {
        auto *capsule = new btCapsuleShape(def->shape.radius, 2 * def->shape.half_length);
        btRigidBody *body = world->add_body(capsule, def->mass, def->pose, FLESH_FRICTION);
        world->links.emplace_back(body);
        body->setLinearVelocity(to_bullet(def->velocity));
        body->setAngularVelocity(to_bullet(def->spin));
        body->setDamping(LINEAR_DAMPING, ANGULAR_DAMPING);
        body->setSleepingThresholds(SLEEP_SPEED, SLEEP_SPIN);
        if (def->parent < 0) continue;
        world->joints.emplace_back(make_joint(*def, *world->links[first + def->parent], *body));
        world->world.addConstraint(world->joints.back().get(), true);
    }
}

void stock_world_push(StockWorld *world, int link, Vec3 impulse) {
    world->links[link]->applyCentralImpulse(to_bullet(impulse));
}

void stock_world_step(StockWorld *world) {
    world->world.stepSimulation(PHYSICS_STEP_SECONDS, 0);
}

Rigid stock_world_pose(const StockWorld *world, int link) {
    const btTransform &transform = world->links[link]->getWorldTransform();
    btQuaternion q = transform.getRotation();
    return gore::to_rigid({{q.x(), q.y(), q.z(), q.w()}, transform.getOrigin()});
}

bool stock_world_is_awake(const StockWorld *world, int link) {
    return world->links[link]->isActive();
}
