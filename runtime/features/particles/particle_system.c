// Particles in the world. They move in each tick by the game time that it took, so slow motion
// stays smooth.
#include "effects/particles/particle_looks.h"
#include "features/blood/blood_supply.h"
#include "features/particles/particle_blobs.h"
#include "features/particles/particle_state.h"

enum { RANDOM_STREAM = 11 };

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
                                   .random = random_stream(world->seed, RANDOM_STREAM)};
    }
    particles->swarm.blood_share = blood_shares[world->gore_level];
    return particles;
}

static void destroy(GoreWorld *world, void *state) {
    Particles *particles = state;
    if (particles->swarm.sim) swarm_free(&particles->swarm);
    styles_free(&particles->styles, &world->allocator);
    styles_free(&particles->declared, &world->allocator);
    pool_destroy(&particles->emitters, &world->allocator);
    ARRAY_FREE(&world->allocator, &particles->blobs);
    ARRAY_FREE(&world->allocator, &particles->splashes);
    ARRAY_FREE(&world->allocator, &particles->clouds);
}

static void reset(GoreWorld *world, void *state) {
    Particles *particles = state;
    particles->swarm.motion.count = 0;
    particles->swarm.time = 0;
    particles->swarm.bustle = 0;
    particles->swarm.random = random_stream(world->seed, RANDOM_STREAM);
    for (uint32_t i = 0; i < particles->emitters.end; i++) {
        const Emitter *emitter = pool_at(&particles->emitters, i);
        if (emitter) pool_release(&particles->emitters, emitter->id);
    }
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    Particles *particles = state;
    if (succeeded) styles_adopt(&particles->styles, &particles->declared);
    styles_free(&particles->declared, &world->allocator);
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

static void publish(Particles *particles, Frame *frame) {
    GoreParticleList *list = &particles->list;
    *list = (GoreParticleList){particles->blobs.items,
                               particles->splashes.items,
                               particles->clouds.items,
                               (uint32_t)particles->blobs.count,
                               (uint32_t)particles->splashes.count,
                               (uint32_t)particles->clouds.count};
    if (list->blob_count || list->splash_count || list->cloud_count) frame->list.particles = list;
}

GoreBlob *particles_add_blobs(GoreWorld *world, Frame *frame, int count) {
    Particles *particles = world_particles(world);
    int first = particles->blobs.count;
    // The one to spare keeps the result from being null when there are none at all.
    if (!ARRAY_RESERVE(&world->allocator, &particles->blobs, first + count + 1)) return NULL;
    particles->blobs.count += count;
    publish(particles, frame);
    return particles->blobs.items + first;
}

static bool show(Particles *particles, const GoreAllocator *allocator, Frame *frame,
                 const Glimpse *glimpse) {
    GoreStreak spark;
    switch (glimpse->style->look) {
    case GORE_PARTICLE_LIQUID:
        return ARRAY_PUSH(allocator, &particles->blobs, glimpse_blob(glimpse));
    case GORE_PARTICLE_SPLASH:
        return ARRAY_PUSH(allocator, &particles->splashes, glimpse_splash(glimpse));
    case GORE_PARTICLE_CLOUD:
        return ARRAY_PUSH(allocator, &particles->clouds, glimpse_cloud(glimpse));
    default:
        spark = glimpse_spark(glimpse);
        return frame_add_streak(frame, &spark);
    }
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    (void)state;
    Particles *particles = world_particles(world);
    particles->blobs.count = particles->splashes.count = particles->clouds.count = 0;
    float seconds_ago = (float)(gore_world_time(world) - frame->time);
    for (int i = 0; i < particles->swarm.motion.count; i++) {
        Glimpse glimpse;
        if (swarm_glimpse(&particles->swarm, i, seconds_ago, &glimpse) &&
            !show(particles, &world->allocator, frame, &glimpse))
            return false;
    }
    publish(particles, frame);
    return true;
}

const System particle_system = {.state_size = sizeof(Particles),
                                .destroy = destroy,
                                .reset = reset,
                                .end_load = end_load,
                                .tick = tick,
                                .draw = draw};
