#include "effects/fluid/fluid.h"

/// Seconds for which a particle slides on the level, and lives at most.
static const float sliding_time = 0.1f, longest_life = 5;
/// The share of its volume that splats when it first touches, and of its speed that it keeps.
static const float splat_share = 0.25f, sliding_share = 0.55f;
/// The share of its speed into the level that a splash turns sideways.
static const float splash_share = 0.2f;
static const float clearance = 0.004f; ///< Metres.
/// New particles fill a ball of this many radii of their volume. One that the level would cut off
/// starts at this share of the way to it.
static const float pour_radii = 1.2f, blocked_share = 0.9f;

bool fluid_pour(Fluid *fluid, LevelBlood *level, Drop drop) {
    float wanted = ceilf(drop.volume / FLUID_PARTICLE_VOLUME);
    if (v3_distance(drop.position, fluid->eye) > fluid->range ||
        wanted > (float)(fluid->budget - fluid->particles.count) ||
        !ARRAY_RESERVE(level->sim->allocator, &fluid->particles, fluid->budget))
        return false;
    // They fill a ball, drawn out over the way that the flow goes in a step.
    float radius = wanted > 1 ? pour_radii * drop_radius(drop.volume) : 0;
    for (int i = 0; i < (int)wanted; i++) {
        FluidParticle particle = {.drop = drop, .previous = drop.position};
        float distance = radius * cbrtf(random_between(&level->random, 0, 1));
        Vec3 offset = v3_scale(random_direction(&level->random), distance);
        offset = v3_add_scaled(offset, drop.velocity, PHYSICS_STEP_SECONDS * (float)i / wanted);
        CastHit hit;
        if (physics_cast_ray(level->sim->physics, drop.position, v3_add(drop.position, offset),
                             &hit))
            offset = v3_scale(offset, blocked_share * hit.fraction);
        particle.drop.position = particle.previous = v3_add(drop.position, offset);
        particle.drop.volume = drop.volume / wanted;
        fluid->particles.items[fluid->particles.count++] = particle;
    }
    return true;
}

/// Returns whether it is still a particle.
static bool meet_level(LevelBlood *level, FluidParticle *particle) {
    Drop *drop = &particle->drop;
    CastHit hit;
    if (!physics_cast_ray(level->sim->physics, particle->previous, drop->position, &hit))
        return true;
    if (particle->time_on_level >= sliding_time) {
        level_blood_land(level, &hit, *drop);
        return false;
    }
    if (particle->time_on_level == 0) {
        Drop splat = *drop;
        splat.volume *= splat_share;
        drop->volume -= splat.volume;
        particle->time_on_level = PHYSICS_STEP_SECONDS;
        level_blood_land(level, &hit, splat);
    }
    float splash = splash_share * fabsf(v3_dot(drop->velocity, hit.normal)) /
                   sqrtf(fmaxf(drop->liquid.viscosity, 1));
    Vec3 velocity = v3_add_scaled(v3_scale(drop->velocity, sliding_share),
                                  random_direction(&level->random), splash);
    drop->velocity = v3_without(velocity, hit.normal);
    drop->position = v3_add_scaled(hit.point, hit.normal, clearance);
    return true;
}

void fluid_step(Fluid *fluid, LevelBlood *level) {
    FluidParticle *particles = fluid->particles.items;
    if (fluid->particles.count == 0) return;
    fluid_solve(particles, fluid->particles.count, level->sim->gravity, PHYSICS_STEP_SECONDS);
    for (int i = fluid->particles.count - 1; i >= 0; i--) {
        FluidParticle *particle = &particles[i];
        particle->age += PHYSICS_STEP_SECONDS;
        if (particle->time_on_level > 0) particle->time_on_level += PHYSICS_STEP_SECONDS;
        bool expired = particle->age > longest_life;
        if (expired) level->lost += particle->drop.volume;
        if (expired || !meet_level(level, particle))
            *particle = particles[--fluid->particles.count];
    }
}
