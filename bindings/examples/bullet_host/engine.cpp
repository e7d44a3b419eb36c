extern "C" {
#include "engine.h"
}

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <memory>

struct EngineBody {
    EngineBody(std::unique_ptr<btCollisionShape> made, float mass)
        : shape(std::move(made)), body(mass, nullptr, shape.get(), inertia(*shape, mass)) {}

    static btVector3 inertia(const btCollisionShape &of, float mass) {
        btVector3 moments(0, 0, 0);
        if (mass > 0) of.calculateLocalInertia(mass, moments);
        return moments;
    }

    std::unique_ptr<btCollisionShape> shape;
    btRigidBody body;
};

struct Engine {
    float grip = 1;
    std::deque<EngineBody> bodies, capsules; // They must outlive the world.
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultVehicleRaycaster rays{&world};
    std::unique_ptr<btRaycastVehicle> vehicle;
};

namespace {

/// Collision groups. A ray's is Bullet's default.
enum { RAYS = btBroadphaseProxy::DefaultFilter, SOLIDS = 64, CAPSULES = 128 };

btVector3 to_bullet(Triple v) {
    return {v.x, v.y, v.z};
}

Triple from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

Placement from_bullet(const btTransform &pose) {
    btQuaternion q = pose.getRotation();
    return {from_bullet(pose.getOrigin()), {q.x(), q.y(), q.z(), q.w()}, {}, {}};
}

void place(btRigidBody &body, const Placement &at) {
    const float *q = at.rotation;
    body.setCenterOfMassTransform(btTransform({q[0], q[1], q[2], q[3]}, to_bullet(at.position)));
    body.setLinearVelocity(to_bullet(at.velocity));
    body.setAngularVelocity(to_bullet(at.spin));
}

} // namespace

Engine *engine_create(float grip) {
    auto *engine = new Engine;
    engine->grip = grip;
    engine->world.setGravity({0, -9.81f, 0});
    auto plane = std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0);
    btRigidBody &floor = engine->bodies.emplace_back(std::move(plane), 0).body;
    floor.setFriction(grip);
    engine->world.addRigidBody(&floor, SOLIDS, SOLIDS | RAYS);
    return engine;
}

void engine_destroy(Engine *engine) {
    delete engine;
}

void engine_step(Engine *engine, float seconds) {
    engine->world.stepSimulation(seconds, 0);
}

EngineBody *engine_add_box(Engine *engine, Triple size, float mass, Placement start) {
    EngineBody &box =
        engine->bodies.emplace_back(std::make_unique<btBoxShape>(to_bullet(size) / 2), mass);
    box.body.setFriction(0.6f);
    place(box.body, start);
    engine->world.addRigidBody(&box.body, SOLIDS, SOLIDS | RAYS);
    return &box;
}

Placement engine_placement(const EngineBody *body) {
    Placement now = from_bullet(body->body.getCenterOfMassTransform());
    now.velocity = from_bullet(body->body.getLinearVelocity());
    now.spin = from_bullet(body->body.getAngularVelocity());
    return now;
}

void engine_push(EngineBody *body, Triple impulse, Triple angular_impulse) {
    if (to_bullet(impulse).isZero() && to_bullet(angular_impulse).isZero()) return;
    body->body.activate();
    body->body.applyCentralImpulse(to_bullet(impulse));
    body->body.applyTorqueImpulse(to_bullet(angular_impulse));
}

void engine_add_wheels(Engine *engine, EngineBody *chassis, const Triple mounts[WHEELS],
                       float radius) {
    const float spring_length = 0.4f;
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 20;
    tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2;
    tuning.m_maxSuspensionForce = 10 * chassis->body.getMass();
    tuning.m_frictionSlip = 1.5f * engine->grip;
    chassis->body.setActivationState(DISABLE_DEACTIVATION);
    engine->vehicle = std::make_unique<btRaycastVehicle>(tuning, &chassis->body, &engine->rays);
    engine->vehicle->setCoordinateSystem(0, 1, 2);
    for (int i = 0; i < WHEELS; i++)
        engine->vehicle->addWheel(to_bullet(mounts[i]), {0, -1, 0}, {-1, 0, 0}, spring_length,
                                  radius, tuning, i < 2);
    engine->vehicle->resetSuspension();
    engine->world.addAction(engine->vehicle.get());
}

void engine_drive(Engine *engine, float force, float steering) {
    for (int i = 0; i < WHEELS; i++) {
        engine->vehicle->applyEngineForce(force / WHEELS, i);
        engine->vehicle->setSteeringValue(i < 2 ? steering : 0, i);
    }
}

Placement engine_wheel(Engine *engine, int wheel) {
    engine->vehicle->updateWheelTransform(wheel, false);
    return from_bullet(engine->vehicle->getWheelTransformWS(wheel));
}

void engine_add_capsule(Engine *engine, float radius, float length, Placement at) {
    auto shape = std::make_unique<btCapsuleShape>(radius, length);
    btRigidBody &capsule = engine->capsules.emplace_back(std::move(shape), 0).body;
    place(capsule, at);
    engine->world.addRigidBody(&capsule, CAPSULES, RAYS);
}

void engine_clear_capsules(Engine *engine) {
    for (EngineBody &capsule : engine->capsules) engine->world.removeRigidBody(&capsule.body);
    engine->capsules.clear();
}
