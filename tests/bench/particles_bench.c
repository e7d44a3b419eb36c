// What a step of 100,000 particles costs, against the same arithmetic on a plain array of structs;
// and what a world's step costs in allocations and rays while blood flies.
#include "platform/stopwatch.h"
#include "tests/support/testing.h"

#include "features/particles/particle_state.h"

#include <stdio.h>
#include <stdlib.h>

enum { PARTICLE_COUNT = 100000, REPEATS = 60, STEPS_IN_A_REPEAT = 5, WORLD_STEPS = 120 };
static const double speed_target = 5;

/// Only what the step uses, so that the baseline carries no dead weight.
typedef struct PlainParticle {
    Vec3 position, velocity;
    float gravity, drag, turbulence, timer;
} PlainParticle;

static float plain_wave(float turns) {
    const float rounder = 12582912; // Faster than a call to rintf.
    float offset = turns - ((turns + rounder) - rounder);
    return offset * (0.5f - fabsf(offset));
}

static int plain_step(PlainParticle *particles, MotionStep step, uint32_t *due) {
    Vec3 fall = v3_scale(step.gravity, step.seconds);
    int due_count = 0;
    for (uint32_t i = 0; i < PARTICLE_COUNT; i++) {
        PlainParticle *particle = &particles[i];
        float kept = 1 / (1 + particle->drag * step.seconds);
        float stir = particle->turbulence * (16 * step.seconds);
        Vec3 *position = &particle->position, *velocity = &particle->velocity;
        float x = plain_wave(position->y * TURBULENCE_FREQUENCY + step.phase);
        float y = plain_wave(position->z * TURBULENCE_FREQUENCY + step.phase);
        float z = plain_wave(position->x * TURBULENCE_FREQUENCY + step.phase);
        velocity->x = (velocity->x + (particle->gravity * fall.x + stir * x)) * kept;
        velocity->y = (velocity->y + (particle->gravity * fall.y + stir * y)) * kept;
        velocity->z = (velocity->z + (particle->gravity * fall.z + stir * z)) * kept;
        position->x += velocity->x * step.seconds;
        position->y += velocity->y * step.seconds;
        position->z += velocity->z * step.seconds;
        particle->timer -= step.seconds;
        if (particle->timer <= 0) due[due_count++] = i;
    }
    return due_count;
}

static void fill(PlainParticle *plain, ParticleMotion *motion) {
    Random random = {1};
    motion->count = PARTICLE_COUNT;
    for (int i = 0; i < PARTICLE_COUNT; i++) {
        plain[i] = (PlainParticle){.gravity = 1, .drag = 1, .turbulence = 2, .timer = 1000};
        plain[i].position = random_direction(&random);
        plain[i].velocity = random_direction(&random);
        motion_write(motion->position, i, plain[i].position);
        motion_write(motion->velocity, i, plain[i].velocity);
        motion->gravity[i] = plain[i].gravity;
        motion->drag[i] = plain[i].drag;
        motion->turbulence[i] = plain[i].turbulence;
        motion->timer[i] = plain[i].timer;
    }
}

static bool measure_speed(void) {
    PlainParticle *plain = calloc(PARTICLE_COUNT, sizeof *plain);
    ParticleMotion motion;
    if (!plain || !motion_create(&motion, &test_allocator, PARTICLE_COUNT)) exit(EXIT_FAILURE);
    fill(plain, &motion);
    const MotionStep step = {PHYSICS_STEP_SECONDS, v3(0, -9.81f, 0), 0.3f};
    double baseline = INFINITY, ours = INFINITY;
    int due = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = stopwatch_thread_seconds();
        for (int i = 0; i < STEPS_IN_A_REPEAT; i++) due += plain_step(plain, step, motion.due);
        double middle = stopwatch_thread_seconds();
        for (int i = 0; i < STEPS_IN_A_REPEAT; i++)
            due -= motion_step(motion_best_path(), &motion, step);
        ours = fmin(ours, (stopwatch_thread_seconds() - middle) / STEPS_IN_A_REPEAT);
        baseline = fmin(baseline, (middle - start) / STEPS_IN_A_REPEAT);
    }
    bool agree = due == 0, judged = motion_best_path() == MOTION_AVX2;
    for (int i = 0; i < PARTICLE_COUNT; i++)
        agree &= v3_distance(plain[i].position, motion_read(motion.position, i)) == 0;
    printf("scalar array of structs  %7.1f us a step\n", baseline * 1e6);
    printf("structure of arrays      %7.1f us a step, %.1f times as fast (target %g%s)\n",
           ours * 1e6, baseline / ours, speed_target, judged ? "" : ", with AVX2");
    if (!agree) printf("the two do not agree\n");
    free(plain);
    motion_destroy(&motion, &test_allocator);
    return agree && (!judged || baseline / ours >= speed_target);
}

static bool measure_world(void) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorldDef def = gore_world_def();
    def.allocator = counter.allocator;
    GoreParticleDef style = gore_particle_def();
    style.rate = 5000;
    style.lifetime = (GoreRange){3, 3};
    style.collision = GORE_PARTICLE_VANISH;
    GoreSprayDef spray = gore_spray_def();
    spray.has_position = true;
    spray.position.y = 1.5f;
    GoreWorld *world = NULL;
    if (gore_world_create(&def, &world) != GORE_OK ||
        gore_particles_define(world, "rain", &style) != GORE_OK ||
        gore_emitter_create(world, "rain", &spray, NULL) != GORE_OK)
        exit(EXIT_FAILURE);
    for (int i = 0; i < WORLD_STEPS; i++) gore_world_tick(world);

    const Swarm *swarm = &world_particles(world)->swarm;
    long requests = counter.requests;
    double rays = (double)swarm->rays_cast, particle_steps = 0, start = stopwatch_thread_seconds();
    for (int i = 0; i < WORLD_STEPS; i++) {
        gore_world_tick(world);
        particle_steps += gore_particles_count(world);
    }
    double seconds = stopwatch_thread_seconds() - start;
    requests = counter.requests - requests;
    printf("%.0f colliding particles %7.1f us a tick, %.2f rays for each, %ld allocations (target "
           "0)\n",
           particle_steps / WORLD_STEPS, seconds / WORLD_STEPS * 1e6,
           ((double)swarm->rays_cast - rays) / particle_steps, requests);
    gore_world_destroy(world);
    return requests == 0;
}

int main(void) {
    bool fast = measure_speed();
    return measure_world() && fast ? EXIT_SUCCESS : EXIT_FAILURE;
}
