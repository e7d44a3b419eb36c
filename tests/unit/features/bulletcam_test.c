#include "tests/support/testing.h"

#include "anatomy/fracture.h"
#include "tests/support/anatomy/fitted_body.h"

#include <gore/gore.h>

#include <stdio.h>
#include <string.h>

static const char *const search_paths[] = {"content/models"};

static GoreScriptDef write_script(const char *more) {
    char source[1024];
    int length = snprintf(source, sizeof source,
                          "gore.bulletcam.clear()\n%s\n"
                          "gore.scene(function()\n"
                          "  local head = gore.spawn('zombie'):part('head'):position()\n"
                          "  gore.shoot({ from = { 0, 1.6, 30 }, to = head, damage = 500 })\n"
                          "end)\n",
                          more);
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("cam.lua", source, (size_t)length);
    return def;
}

/// A world in which a killing head shot has just been fired.
static GoreWorld *start(const char *declarations, uint64_t seed) {
    GoreWorldDef def = gore_world_def();
    def.search_paths = search_paths;
    def.search_path_count = 1;
    def.seed = seed;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    GoreScriptDef script = write_script(declarations);
    EXPECT(gore_world_load(world, &script) == GORE_OK, "%s", gore_world_error(world));
    assert_int_equal(gore_world_start_scene(world), GORE_OK);
    return world;
}

/// Ticks on for a moment, and expects one death and everything given back.
static void expect_ending(GoreWorld *world, const char *cause, int errors) {
    int deaths = 0, endings = 0;
    double before = 0;
    for (int tick = 0; tick < 20; tick++) {
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            deaths += event->type == GORE_EVENT_DEATH;
            errors -= event->type == GORE_EVENT_SCRIPT_ERROR;
            if (event->type == GORE_EVENT_SCRIPT_ERROR)
                EXPECT_CONTAINS(event->message, "cam.lua:2");
            if (event->type != GORE_EVENT_BULLETCAM_END) continue;
            assert_string_equal(event->cause, cause);
            endings++;
        }
        before = gore_world_time(world);
        gore_world_tick(world);
    }
    EXPECT(deaths == 1 && errors == 0, "%d deaths, and %d errors too few", deaths, errors);
    assert_int_equal(endings, cause ? 1 : 0);
    assert_true(gore_world_player_has_control(world));
    EXPECT_NEAR(gore_world_time(world) - before, 1.0 / 60, 1e-9);
    assert_null(gore_world_draw_list(world)->cinematic);
    gore_world_destroy(world);
}

TEST(a_failing_script_still_delivers_the_kill) {
    expect_ending(
        start("gore.bulletcam.sequence(function(cam) cam:play('flight', { seconds = 0.1 })"
              " error('oops') end)",
              1),
        "error", 1);
    expect_ending(start("gore.bulletcam.sequence(function() while true do end end)", 1), "error",
                  1);
    expect_ending(start("gore.bulletcam.rule('bad', function() return 'often' end)", 1), NULL, 1);
    expect_ending(start("gore.bulletcam.angle('bad', { beat = 'fall', view = function() end })", 1),
                  NULL, 1);
}

TEST(the_bullet_and_the_camera_move_in_every_frame_between_ticks) {
    GoreWorld *world = start("gore.bulletcam.sequence(function(cam) "
                             "cam:play('flight', { seconds = 2, time_scale = 0.01 }) end)",
                             1);
    gore_world_update(world, 0.2);
    Vec3 eye = {0};
    float last_step = 0, last_z = 0;
    for (int frame = 0; frame < 300; frame++) {
        gore_world_update(world, 1.0 / 240);
        float z = gore_world_draw_list(world)->cinematic->bullet.z, step = last_z - z;
        Vec3 now = v3_from_public(gore_world_camera(world).position);
        if (frame > 1) {
            EXPECT(step > 0 && fabsf(step / last_step - 1) < 0.1f, "it jerks in frame %d", frame);
            EXPECT_NEAR(v3_distance(now, eye), step, 0.1f * step + 0.002f);
        }
        eye = now;
        last_z = z;
        last_step = step;
    }
    gore_world_destroy(world);
}

/// Plays the stock cam, and returns a sum over the places of the last X-ray's shards.
static double play_xray(uint64_t seed, GoreLevel level, double *ended) {
    GoreWorld *world = start("", seed);
    gore_world_set_gore_level(world, level);
    double sum = 0;
    while (!gore_world_player_has_control(world)) {
        const GoreCinematic *cinematic = gore_world_draw_list(world)->cinematic;
        if (cinematic && cinematic->xray && cinematic->xray->content_count == 2) {
            const GoreDrawItem *shards = cinematic->xray->contents[1];
            sum = 0;
            for (uint32_t i = 0; i < shards->bone_count; i++) sum += shards->bones[i].m[13];
            assert_true(isfinite(sum));
        }
        gore_world_update(world, 0.1);
    }
    *ended = gore_world_time(world);
    gore_world_destroy(world);
    return sum;
}

TEST(xrays_differ_by_seed_and_a_lower_gore_level_only_hides_them) {
    double ended = 0, ended_unseen = 0, ended_other = 0;
    double shards = play_xray(1, GORE_LEVEL_FULL, &ended);
    assert_true(shards != 0 && shards != play_xray(2, GORE_LEVEL_FULL, &ended_other));
    assert_true(play_xray(1, GORE_LEVEL_REDUCED, &ended_unseen) == 0);
    assert_true(ended == ended_unseen);
}

/// The volume that triangles sweep out towards `center`.
static double volume_towards(const GoreMesh *mesh, uint32_t first, uint32_t count, Vec3 center,
                             bool skips_walls) {
    double volume = 0;
    for (uint32_t i = first; i < first + count; i += 3) {
        const GoreVertex *corners[3];
        Vec3 p[3];
        for (uint32_t j = 0; j < 3; j++) {
            corners[j] = &mesh->vertices[mesh->indices[i + j]];
            p[j] = v3_sub(v3_from_public(corners[j]->position), center);
        }
        bool is_wall = corners[0]->uv[1] > 0;
        if (!skips_walls || !is_wall) volume += v3_dot(p[0], v3_cross(p[1], p[2])) / 6;
    }
    return volume;
}

TEST(the_shards_of_each_bone_enclose_what_the_bone_did) {
    FittedBody body = fitted_body_load(ZOMBIE_PATH);
    Fracture *fracture = fracture_build(&test_allocator, body.innards, 0.03f);
    for (int i = 0; i < body.innards->count; i++) {
        const Inner *inner = &body.innards->items[i];
        int first = fracture->first_shard[i], end = fracture->first_shard[i + 1];
        assert_int_equal(end > first, inner->kind == INNER_BONE);
        if (inner->kind != INNER_BONE) continue;
        double whole = volume_towards(&body.innards->mesh, inner->range.first_index,
                                      inner->range.index_count, inner->center, false);
        double broken = 0;
        for (const Shard *shard = &fracture->shards[first]; shard < &fracture->shards[end]; shard++)
            broken += volume_towards(&fracture->mesh, shard->first_index, shard->index_count,
                                     inner->center, true);
        EXPECT_NEAR(broken / whole, 1, 1e-3);
    }
    fracture_destroy(fracture);

    for (long successes = 0; successes < 60; successes += 7) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        fracture_destroy(fracture_build(&counter.allocator, body.innards, 0.03f));
        assert_int_equal(counter.live_blocks, 0);
    }
    fitted_body_free(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failing_script_still_delivers_the_kill),
        cmocka_unit_test(the_bullet_and_the_camera_move_in_every_frame_between_ticks),
        cmocka_unit_test(xrays_differ_by_seed_and_a_lower_gore_level_only_hides_them),
        cmocka_unit_test(the_shards_of_each_bone_enclose_what_the_bone_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
