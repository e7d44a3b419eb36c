// Particles fly as physics says, come from where they should, and follow their scripts.
#include "tests/support/testing.h"

#include "features/particles/particle_state.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

static const float gravity = 9.81f;

static GoreResult load(GoreWorld *world, const char *source) {
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("game.lua", source, strlen(source));
    return gore_world_load(world, &def);
}

static void run(GoreWorld *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
    }
}

static GoreWorld *open_world(GoreLevel level, const char *source) {
    GoreWorldDef def = gore_world_def();
    def.search_paths = (const char *[]){"content/models", "content/sounds"};
    def.search_path_count = 2;
    def.gravity = (GoreVec3){0, -gravity, 0};
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    gore_world_set_gore_level(world, level);
    EXPECT(load(world, source) == GORE_OK && gore_world_start_scene(world) == GORE_OK, "%s",
           gore_world_error(world));
    run(world, 1);
    return world;
}

/// A particle that keeps its place unless the test says otherwise.
#define STILL                                                                                      \
    "gore.particles('still', { count = 1, speed = 0, spread = 0, gravity = 0, lifetime = 9 })"
#define SCENE(fields, body)                                                                        \
    STILL "gore.particles('p', { extends = 'still', " fields " }) gore.scene(function() " body     \
          " end)"
#define QUIET "require('effects.blood').on = {} "

static const Swarm *swarm_of(GoreWorld *world) {
    return &world_particles(world)->swarm;
}

static Vec3 position_of(GoreWorld *world, int index) {
    assert_true(index < swarm_of(world)->motion.count);
    return motion_read(swarm_of(world)->motion.position, index);
}

static float age_of(GoreWorld *world, int index) {
    return (float)(swarm_of(world)->time - swarm_of(world)->particles[index].born);
}

TEST(both_paths_give_the_same_bits) {
    if (motion_best_path() == MOTION_PORTABLE) skip();
    enum { COUNT = 203 };
    ParticleMotion motions[2];
    int due[2];
    for (int path = 0; path < 2; path++) {
        ParticleMotion *motion = &motions[path];
        assert_true(motion_create(motion, &test_allocator, COUNT));
        Random random = {5};
        for (motion->count = 0; motion->count < COUNT; motion->count++) {
            int i = motion->count;
            motion_write(motion->position, i, v3_scale(random_direction(&random), 40));
            motion->gravity[i] = motion->drag[i] = motion->turbulence[i] =
                random_between(&random, 0, 9);
            motion->timer[i] = (float)(i % 2);
        }
        for (int step = 0; step < 20; step++)
            due[path] =
                motion_step((MotionPath)path, motion, (MotionStep){0.02f, v3(1, -9, 2), 0.4f});
    }
    assert_int_equal(due[0], (COUNT + 1) / 2);
    assert_int_equal(due[1], due[0]);
    assert_memory_equal(motions[0].due, motions[1].due, (size_t)due[0] * sizeof(uint32_t));
    for (int axis = 0; axis < 3; axis++)
        assert_memory_equal(motions[0].position[axis], motions[1].position[axis],
                            COUNT * sizeof(float));
    for (int path = 0; path < 2; path++) motion_destroy(&motions[path], &test_allocator);
}

TEST(a_throw_follows_a_parabola_and_drag_stops_it_at_speed_over_drag) {
    GoreWorld *world =
        open_world(GORE_LEVEL_FULL,
                   SCENE("speed = 4, gravity = 1",
                         "gore.burst('p', { position = { 0, 9, 0 }, direction = { 1, 0, 0 } })"));
    run(world, 30);
    float age = age_of(world, 0);
    EXPECT_NEAR_V3(position_of(world, 0), v3(4 * age, 9 - gravity * age * age / 2, 0), 0.05f);
    load(world, SCENE("speed = 4, drag = 8", "gore.burst('p', { position = { 0, 9, 0 } })"));
    gore_world_start_scene(world);
    run(world, 120);
    EXPECT_NEAR_V3(position_of(world, 0), v3(0, 9.5f, 0), 0.001f);
    gore_world_destroy(world);
}

TEST(an_emitter_throws_by_game_time_at_any_time_scale) {
    GoreWorld *world = open_world(
        GORE_LEVEL_FULL, SCENE("rate = 100, speed = 2",
                               "gore.emitter('p', { position = { 0, 0, 0 }, seconds = 0.505 })"));
    for (int ticks = 15; ticks <= 960; ticks *= 8) {
        gore_world_set_time_scale(world, 45 / (float)ticks);
        gore_world_start_scene(world);
        run(world, ticks + 1);
        assert_int_equal(gore_particles_count(world), 50);
        for (int i = 1; i < 50; i++)
            EXPECT_NEAR(position_of(world, i - 1).y - position_of(world, i).y, 0.02, 5e-4);
    }
    gore_world_destroy(world);
}

typedef struct Tally {
    double volume;
    int count;
} Tally;

static void tally_stain(void *context, const Spill *spill) {
    Tally *tally = context;
    tally->volume += spill->volume;
    tally->count++;
    bool on_floor = fabsf(spill->point.y) < 1e-3f && spill->normal.y > 0.99f;
    bool on_wall = fabsf(spill->point.x - 0.99f) < 1e-3f && spill->normal.x < -0.99f;
    EXPECT(spill->point.x < 0.991f && (on_floor || on_wall), "a stain at %g, %g", spill->point.x,
           spill->point.y);
}

TEST(every_drop_leaves_its_volume_on_the_level_for_a_few_rays) {
    GoreWorld *world = open_world(
        GORE_LEVEL_FULL, SCENE("count = 500, speed = { 0, 20 }, spread = 180, gravity = 1, drag = "
                               "2, collision = 'stain', fill = 0.5",
                               "gore.box({ position = { 1, 0, 0 }, size = { 0.02, 80, 80 } })"));
    Tally tally = {0};
    world_particles(world)->swarm.sink = (SpillSink){.context = &tally, .stain = tally_stain};
    GoreSprayDef spray = gore_spray_def();
    spray.has_position = true;
    spray.position.y = 1.5f;
    assert_int_equal(gore_particles_burst(world, "p", &spray), GORE_OK);
    uint64_t particle_steps = 0;
    for (; gore_particles_count(world) > 0; run(world, 1))
        particle_steps += gore_particles_count(world);
    assert_int_equal(tally.count, 500);
    EXPECT_NEAR(tally.volume, 500 * 0.5 * 4 / 3 * PI * 1e-6, 1e-8);
    assert_true(swarm_of(world)->rays_cast * 5 < particle_steps);
    gore_world_destroy(world);
}

TEST(a_spark_bounces_and_stays_above_the_floor) {
    GoreWorld *world =
        open_world(GORE_LEVEL_FULL, SCENE("gravity = 1, collision = 'bounce'",
                                          "gore.burst('p', { position = { 0, 1, 0 } })"));
    bool rose = false;
    for (; gore_particles_count(world) > 0; run(world, 1)) {
        assert_true(position_of(world, 0).y > -0.01f);
        rose |= swarm_of(world)->motion.velocity[1][0] > 1;
    }
    assert_true(rose);
    gore_world_destroy(world);
}

TEST(a_full_swarm_gives_up_its_old_particles) {
    GoreWorld *world = open_world(
        GORE_LEVEL_FULL,
        SCENE("count = 10000", "gore.burst('p', { position = { 0, 1, 0 } }) gore.wait(0.1) "
                               "gore.burst('still', { position = { 0, 5, 0 }, amount = 100 })"));
    run(world, 10);
    assert_int_equal(gore_particles_count(world), SWARM_CAPACITY);
    int young = 0;
    for (int i = 0; i < SWARM_CAPACITY; i++) young += position_of(world, i).y == 5;
    assert_int_equal(young, 100);
    gore_world_destroy(world);
}

TEST(a_reload_restyles_what_is_in_the_air_unless_it_fails) {
    GoreWorld *world = open_world(
        GORE_LEVEL_FULL, SCENE("radius = 0.1", "gore.burst('p', { position = { 0, 1, 0 } })"));
    run(world, 1);
    assert_int_not_equal(load(world, SCENE("growth = 2", "") " error('no')"), GORE_OK);
    EXPECT_NEAR(gore_world_draw_list(world)->particles->blobs[0].radius, 0.1, 1e-6);
    assert_int_equal(load(world, SCENE("growth = 3", "")), GORE_OK);
    EXPECT_NEAR(gore_world_draw_list(world)->particles->blobs[0].radius, 0.3, 1e-6);
    assert_int_equal(load(world, ""), GORE_OK);
    assert_int_equal(gore_particles_burst(world, "p", NULL), GORE_NOT_FOUND);
    gore_world_destroy(world);
}

TEST(a_rarer_stock_style_is_inherited_only_on_request) {
    const char *const sources[] = {
        "gore.particles('flames', { count = 1 })" SCENE(
            "", "gore.burst('flames', { position = { 0, 1, 0 } })"),
        "gore.particles('flames', { count = 1, extends = 'flames' })" SCENE(
            "", "gore.burst('flames', { position = { 0, 1, 0 } })")};
    for (uint32_t extends = 0; extends < 2; extends++) {
        GoreWorld *world = open_world(GORE_LEVEL_FULL, sources[extends]);
        run(world, 1);
        assert_int_equal(gore_world_draw_list(world)->particles->blob_count, !extends);
        gore_world_destroy(world);
    }
}

TEST(an_emitter_follows_its_part_onto_a_piece_with_that_enemys_blood) {
    GoreWorld *world = open_world(
        GORE_LEVEL_FULL, QUIET
        "gore.enemy('alien', { extends = 'zombie', blood_color = { 0, 0.3, 0 }, blood_viscosity = "
        "4 })" SCENE(
            "blood = true, rate = 600, inherit = 0",
            "local alien = gore.spawn('alien') gore.emitter('p', { from = alien:part('head') })"
            "alien:sever('head', { velocity = { 6, 3, 0 } })"));
    run(world, 20);
    Vec3 head = {0};
    FOR_EACH_ACTOR(&world->sim, actor)
    if (actor_is_piece(actor)) head = actor_center_of_mass(&world->sim, actor);
    int last = (int)gore_particles_count(world) - 1;
    assert_true(head.x > 1.5f);
    EXPECT_NEAR_V3(position_of(world, last), head, 0.1f);
    EXPECT_NEAR_V3(swarm_of(world)->particles[last].color, v3(0, 0.3f, 0), 1e-6f);
    // Thick blood makes larger drops, and as much fewer as keeps the volume.
    float radius = swarm_of(world)->particles[last].radius;
    assert_true(radius > 0.011f);
    EXPECT_NEAR((last + 1) * pow(radius / 0.01, 3), 600 * age_of(world, 0), 6);
    gore_world_destroy(world);
}

static float liquid_in_the_air(GoreLevel level, int health) {
    char source[512];
    snprintf(source, sizeof source,
             "gore.enemy('dummy', { extends = 'zombie', health = %d }) gore.scene(function() "
             "local at = gore.spawn('dummy'):part('torso'):position() "
             "gore.shoot({ from = at - { 0, 0, 3 }, to = at, damage = 34, penetration = 2 }) end)",
             health);
    GoreWorld *world = open_world(level, source);
    run(world, 2);
    const Swarm *swarm = swarm_of(world);
    float volume = 0;
    for (int i = 0; i < swarm->motion.count; i++) {
        const GoreParticleDef *style = swarm_style(swarm, swarm->particles[i].style);
        if (style->look == GORE_PARTICLE_LIQUID)
            volume += particle_volume(style, swarm->particles[i].radius);
    }
    gore_world_destroy(world);
    return volume;
}

TEST(the_same_shot_throws_far_more_when_it_kills_and_less_at_lower_gore_levels) {
    float kill = liquid_in_the_air(GORE_LEVEL_FULL, 32),
          wound = liquid_in_the_air(GORE_LEVEL_FULL, 1000);
    EXPECT(wound > 0 && kill > 4 * wound, "a kill throws %g and a wound %g", kill, wound);
    float reduced = liquid_in_the_air(GORE_LEVEL_REDUCED, 32);
    assert_true(reduced > 0 && reduced < 0.6f * kill);
    assert_true(liquid_in_the_air(GORE_LEVEL_NONE, 32) == 0);
}

TEST(a_stock_jet_pulses_weakens_and_runs_dry) {
    GoreWorld *world =
        open_world(GORE_LEVEL_FULL, "gore.scene(function() gore.spawn('zombie'):sever('arm') end)");
    const Swarm *swarm = swarm_of(world);
    int jet = styles_find(swarm->styles, "blood_jet", &world->error);
    float fastest[10] = {0}, slowest = INFINITY;
    for (int tick = 0; tick < 600; tick++) {
        run(world, 1);
        for (int i = 0; i < swarm->motion.count; i++) {
            if (swarm->particles[i].style != jet || age_of(world, i) > 0.016f) continue;
            float speed = v3_length(motion_read(swarm->motion.velocity, i));
            fastest[tick / 60] = fmaxf(fastest[tick / 60], speed);
            if (tick < 60) slowest = fminf(slowest, speed);
        }
    }
    assert_true(fastest[0] > 2 * slowest);
    assert_true(fastest[3] > 0 && fastest[3] < 0.75f * fastest[0]);
    assert_true(fastest[9] == 0);
    assert_int_equal(world_particles(world)->emitters.count, 0);
    gore_world_destroy(world);
}

TEST(a_hosts_bad_definition_is_refused_by_name) {
    GoreWorld *world = open_world(GORE_LEVEL_FULL, SCENE("", ""));
    GoreParticleDef def = gore_particle_def();
    def.growth.count = 0;
    assert_int_equal(gore_particles_define(world, "bad", &def), GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(gore_world_error(world), "growth");
    assert_int_equal(gore_emitter_remove(world, (GoreEmitterId){0}), GORE_STALE_ID);
    assert_int_not_equal(load(world, "gore.particles('a', { speed = { 3, 1 } })"), GORE_OK);
    EXPECT_CONTAINS(gore_world_error(world), "game.lua:1: \"speed\"");
    assert_int_not_equal(load(world, "gore.enemy('a', { blood_viscosity = 0 })"), GORE_OK);
    EXPECT_CONTAINS(gore_world_error(world), "blood_viscosity");
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_give_the_same_bits),
        cmocka_unit_test(a_throw_follows_a_parabola_and_drag_stops_it_at_speed_over_drag),
        cmocka_unit_test(an_emitter_throws_by_game_time_at_any_time_scale),
        cmocka_unit_test(every_drop_leaves_its_volume_on_the_level_for_a_few_rays),
        cmocka_unit_test(a_spark_bounces_and_stays_above_the_floor),
        cmocka_unit_test(a_full_swarm_gives_up_its_old_particles),
        cmocka_unit_test(a_reload_restyles_what_is_in_the_air_unless_it_fails),
        cmocka_unit_test(a_rarer_stock_style_is_inherited_only_on_request),
        cmocka_unit_test(an_emitter_follows_its_part_onto_a_piece_with_that_enemys_blood),
        cmocka_unit_test(the_same_shot_throws_far_more_when_it_kills_and_less_at_lower_gore_levels),
        cmocka_unit_test(a_stock_jet_pulses_weakens_and_runs_dry),
        cmocka_unit_test(a_hosts_bad_definition_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
