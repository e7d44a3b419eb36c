// Bullets in flight: one segment in each physics step, and a tracer in each frame.
#include "draw/frame.h"
#include "features/projectiles/projectiles.h"
#include "world/world_state.h"

static const float tracer_length = 5, tracer_width = 0.02f; ///< Metres.

static void after_step(GoreWorld *world, void *state) {
    Projectiles *projectiles = state;
    Simulation *sim = &world->sim;
    int kept = 0;
    for (int i = 0; i < projectiles->bullets.count; i++) {
        Bullet *bullet = &projectiles->bullets.items[i];
        FlightSegment segment;
        arena_reset(&sim->scratch);
        if (bullet_advance(sim, bullet, projectiles->wind, 0, &segment) &&
            bullet_land_segment(sim, &world->rules, bullet, &segment, &world->error) &&
            !segment.is_last)
            projectiles->bullets.items[kept++] = *bullet;
    }
    projectiles->bullets.count = kept;
}

static void reset(GoreWorld *world, void *state) {
    Projectiles *projectiles = state;
    ARRAY_FREE(&world->allocator, &projectiles->bullets);
    projectiles->wind = v3(0, 0, 0);
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    (void)world;
    const Projectiles *projectiles = state;
    for (int i = 0; i < projectiles->bullets.count; i++) {
        const Bullet *bullet = &projectiles->bullets.items[i];
        float behind =
            fminf(bullet->speed * PHYSICS_STEP_SECONDS * frame->steps_ago, bullet->flown);
        Vec3 head = v3_add_scaled(bullet->position, bullet->direction, -behind);
        Vec3 tail =
            v3_add_scaled(head, bullet->direction, -fminf(tracer_length, bullet->flown - behind));
        GoreStreak streak = {v3_to_public(tail), v3_to_public(head), tracer_width, {6, 3.6f, 1.4f}};
        if (!frame_add_streak(frame, &streak)) return false;
    }
    return true;
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Projectiles *projectiles = state;
    for (int i = 0; i < projectiles->bullets.count; i++)
        translate_point(&projectiles->bullets.items[i].position, offset);
}

const System projectile_system = {.name = "projectile",
                                  .state_size = sizeof(Projectiles),
                                  .translate = translate,
                                  .destroy = reset,
                                  .reset = reset,
                                  .save = projectiles_snapshot,
                                  .restore = projectiles_snapshot,
                                  .after_step = after_step,
                                  .draw = draw};
