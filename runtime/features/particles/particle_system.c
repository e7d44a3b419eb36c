// Particles in the world. They move in each tick by the game time that it took, so slow motion
// stays smooth.
#include "features/blood/blood_supply.h"
#include "features/particles/particle_state.h"
#include "world/world_state.h"

static const float blood_shares[] = {
    [GORE_LEVEL_FULL] = 1, [GORE_LEVEL_REDUCED] = 0.3f, [GORE_LEVEL_NONE] = 0};

static void stain(void *world, const Spill *spill) {
    if (spill->actor) {
        blood_deposit_on_actor(world, spill->actor, spill->bone, spill->point, spill->normal,
                               spill->velocity, spill->volume, spill->color, spill->viscosity);
    } else {
        blood_deposit(world, spill->point, spill->normal, spill->velocity, spill->volume,
                      spill->color, spill->viscosity);
    }
}

static bool pour(void *world, const Spill *spill) {
    return blood_pour(world, spill->point, spill->velocity, spill->volume, spill->color,
                      spill->viscosity);
}

Particles *world_particles(GoreWorld *world) {
    Particles *particles = SYSTEM_STATE(world, particle);
    if (!particles->swarm.sim) {
        particles->swarm = (Swarm){.sim = &world->sim,
                                   .styles = &particles->styles,
                                   .sink = {world, stain, pour},
                                   .random = random_stream(world->seed, RANDOM_STREAM_PARTICLES)};
    }
    particles->swarm.blood_share = blood_shares[world->gore_level];
    return particles;
}

static void destroy(GoreWorld *world, void *state) {
    Particles *particles = state;
    if (particles->swarm.sim) swarm_free(&particles->swarm);
    styles_free(&particles->styles, &world->sim.assets);
    styles_free(&particles->declared, &world->sim.assets);
    pool_destroy(&particles->emitters, &world->allocator);
}

static void reset(GoreWorld *world, void *state) {
    Particles *particles = state;
    if (!particles->shards.mesh.vertices) shards_build(&particles->shards);
    particles->swarm.motion.count = particles->swarm.debris_count = 0;
    particles->swarm.time = 0;
    particles->swarm.recent_drops = 0;
    particles->swarm.random = random_stream(world->seed, RANDOM_STREAM_PARTICLES);
    for (uint32_t i = 0; i < particles->emitters.end; i++) {
        const Emitter *emitter = pool_at(&particles->emitters, i);
        if (emitter) pool_release(&particles->emitters, emitter->id);
    }
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    Particles *particles = state;
    if (succeeded) styles_adopt(&particles->styles, &world->sim.assets, &particles->declared);
    styles_free(&particles->declared, &world->sim.assets);
}

static void tick(GoreWorld *world, void *state) {
    (void)state;
    const Clock *clock = &world->clock;
    if (clock->last_tick_length == 0) return;
    Particles *particles = world_particles(world);
    swarm_step(&particles->swarm,
               (float)clock->last_tick_length / TIME_UNITS_IN_A_STEP * PHYSICS_STEP_SECONDS);
    float steps_ago =
        (float)(world->sim.step * TIME_UNITS_IN_A_STEP - clock->game_time) / TIME_UNITS_IN_A_STEP;
    for (uint32_t i = 0; i < particles->emitters.end; i++) {
        Emitter *emitter = pool_at(&particles->emitters, i);
        if (emitter && !emitter_step(emitter, &particles->swarm, steps_ago))
            pool_release(&particles->emitters, emitter->id);
    }
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Particles *particles = state;
    Swarm *swarm = &particles->swarm;
    for (int i = 0; i < swarm->motion.count; i++) {
        motion_write(swarm->motion.position, i,
                     v3_add(motion_read(swarm->motion.position, i), offset));
        translate_point(&swarm->particles[i].point, offset);
    }
    for (uint32_t i = 0; i < particles->emitters.end; i++) {
        Emitter *emitter = pool_at(&particles->emitters, i);
        if (!emitter) continue;
        translate_point(&emitter->position, offset);
        translate_point(&emitter->spray.position, offset);
        translate_point(&emitter->latest.position, offset);
    }
}

const System particle_system = {.name = "particle",
                                .state_size = sizeof(Particles),
                                .translate = translate,
                                .destroy = destroy,
                                .reset = reset,
                                .end_load = end_load,
                                .tick = tick,
                                .draw = particles_draw};
