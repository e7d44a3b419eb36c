#include "body/ragdolls/momentum.h"

#include "body/posing/actor_pose.h"
#include "body/ragdolls/power.h"

/// The friction coefficient of a dying body's feet.
static const float sliding_friction = 0.6f;
/// A dying body cannot stay upright above this Froude number, speed / sqrt(gravity * height): about
/// 2.5 m/s for a person, where a walk becomes a run.
static const float tripping_froude = 0.6f;
/// The floor is looked for this share of the body's height above and below its feet.
static const float floor_range = 0.25f;

Vec3 floor_velocity(const Simulation *sim, Vec3 from, float depth) {
    CastHit floor;
    RigidBodyState body;
    if (!physics_cast_ray(sim->physics, from, v3_sub(from, v3(0, depth, 0)), &floor) ||
        !physics_state(sim->physics, (Target){floor.body, NO_LINK}, &body))
        return v3(0, 0, 0);
    return rigid_velocity_at((RigidVelocity){body.pose.position, body.velocity, body.spin},
                             floor.point);
}

void momentum_step(const Simulation *sim, Actor *actor) {
    if (v3_length_squared(actor->carried_velocity) == 0) return;
    float height = actor_height(actor), gravity = v3_length(sim->gravity);
    float range = floor_range * height;
    Vec3 floor = floor_velocity(sim, v3_add(actor->position, v3(0, range, 0)), 2 * range);
    Vec3 slip = v3_sub(actor->carried_velocity, floor);
    if (actor->power && v3_length(slip) > tripping_froude * sqrtf(gravity * height))
        power_lose_balance(actor);
    slip = v3_sub(slip, v3_limit(slip, sliding_friction * gravity * PHYSICS_STEP_SECONDS));
    actor->carried_velocity = v3_add(floor, slip);
}
