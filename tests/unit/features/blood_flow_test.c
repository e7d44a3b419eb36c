// Blood on the level: where it goes, what it looks like from outside, and that none is made or
// lost.
#include "tests/support/worlds/blood_world.h"

#include "base/random.h"
#include "effects/surface/puddle_cells.h"
#include "features/blood/blood_state.h"
#include "features/blood/blood_supply.h"

#include <string.h>

static const Vec3 red = {{0.2f, 0.004f, 0.004f}}, up = {{0, 1, 0}}, still = {{0, 0, 0}};

static ShownBlood shown_near(GoreWorld *world, Vec3 point, float reach) {
    return blood_world_shown(world, glms_vec3_subs(point, reach), glms_vec3_adds(point, reach));
}

static ShownBlood shown_at_height(GoreWorld *world, float height) {
    return blood_world_shown(world, v3(-9, height - 0.002f, -9), v3(9, height + 0.002f, 9));
}

static void expect_all_kept(GoreWorld *world, double litres) {
    EXPECT_NEAR(blood_world_total(world), litres, 0.001 * litres);
    EXPECT_NEAR(gore_world_blood_totals(world)->lost, 0, 0.001 * litres);
}

TEST(a_pool_is_round_and_a_millimetre_or_two_deep) {
    GoreWorld *world = blood_world_open(&test_allocator);
    EXPECT(!gore_world_draw_list(world)->blood, "a clean world has blood to draw");
    blood_world_pour(world, v3(0, 0.1f, 0), 1, 2);
    blood_world_run(world, 20);
    ShownBlood pool = shown_at_height(world, 0);
    EXPECT_NEAR(0.001 / pool.area, 0.0015, 0.0005);
    Vec3 size = v3_sub(pool.bounds.high, pool.bounds.low);
    EXPECT_NEAR(size.x / size.z, 1, 0.3);
    EXPECT_NEAR(pool.area / (size.x * size.z), PI / 4, 0.12);
    expect_all_kept(world, 1);
    gore_world_destroy(world);
}

TEST(volume_is_conserved_at_every_step_down_a_stair) {
    GoreWorld *world = blood_world_open(&test_allocator);
    for (int step = 1; step <= 3; step++)
        blood_world_add_box(world, v3(0, 0.09f * (float)step, -0.2f * (float)step),
                            v3(2, 0.18f * (float)step, 0.2f), quat_identity());
    blood_world_add_box(world, v3(0, 1, -0.8f), v3(2, 2, 0.2f), quat_identity());
    for (int tick = 1; tick <= 600; tick++) {
        blood_world_pour(world, v3(0, 0.7f, -0.6f), 0.005f, 1.0f / 60);
        expect_all_kept(world, 0.005 * tick);
    }
    for (int step = 0; step <= 3; step++) {
        float tread = 0.18f * (float)step;
        EXPECT(shown_at_height(world, tread).area > 0.01f, "tread %d is clean", step);
        EXPECT(
            step == 0 ||
                blood_world_shown(world, v3(-9, tread - 0.12f, -9), v3(9, tread - 0.06f, 9)).area >
                    0,
            "riser %d is clean", step);
    }
    EXPECT(shown_near(world, v3(0, 0, -0.4f), 0.15f).area == 0, "blood has leaked under the stair");
    gore_world_destroy(world);
}

TEST(blood_follows_a_turned_slope_downhill) {
    const float tilts[] = {0.15f, 0.7f};
    for (int i = 0; i < COUNT_OF(tilts); i++) {
        GoreWorld *world = blood_world_open(&test_allocator);
        Quat turn = quat_multiply(quat_about(0.6f, up), quat_about(tilts[i], v3(1, 0, 0)));
        blood_world_add_box(world, v3(0, 2, 0), v3(4, 0.02f, 4), turn);
        blood_world_pour(world, v3(0, 2.05f, 0), 0.15f, 1);
        blood_world_run(world, 3);
        Vec3 downhill = quat_rotate(turn, v3(0, 0, 1));
        EXPECT(shown_near(world, v3_add_scaled(v3(0, 2, 0), downhill, 0.5f), 0.12f).area > 0,
               "nothing ran down a slope of %g", tilts[i]);
        EXPECT(shown_near(world, v3_add_scaled(v3(0, 2, 0), downhill, -0.5f), 0.2f).area == 0,
               "it ran uphill");
        expect_all_kept(world, 0.15);
        gore_world_destroy(world);
    }
}

TEST(blood_drips_from_a_thin_rail) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_add_box(world, v3(0, 1, 0), v3(3, 0.04f, 0.04f), quat_identity());
    for (int i = 0; i < 100; i++) {
        blood_deposit(world, v3(0, 1.02f, 0), up, still, 1e-6f, red, 1);
        gore_world_tick(world);
    }
    blood_world_run(world, 3);
    ShownBlood below = shown_at_height(world, 0);
    EXPECT(below.area > 0.005f, "only %g square metres reached the floor", below.area);
    EXPECT_NEAR_V3(bounds_center(below.bounds), still, 0.15f);
    expect_all_kept(world, 0.1);
    gore_world_destroy(world);
}

TEST(pools_merge_across_two_bodies_and_stop_at_a_wall) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_add_box(world, v3(-1, 0.1f, 0), v3(2, 0.2f, 4), quat_identity());
    blood_world_add_box(world, v3(1, 0.1f, 0), v3(2, 0.2f, 4), quat_identity());
    blood_world_add_box(world, v3(0, 1, -0.25f), v3(4, 2, 0.1f), quat_identity());
    blood_world_pour(world, v3(-0.15f, 0.25f, 0), 0.8f, 1);
    blood_world_run(world, 3);
    EXPECT(shown_near(world, v3(0.08f, 0.2f, 0), 0.03f).area > 0.003f, "it stopped at the join");
    blood_world_pour(world, v3(0.5f, 0.25f, 0), 0.6f, 1);
    blood_world_run(world, 5);
    for (int i = -2; i < 6; i++)
        EXPECT(shown_near(world, v3(0.1f * (float)i + 0.05f, 0.2f, 0), 0.02f).area > 0.001f,
               "a gap at %d", i);
    EXPECT(shown_at_height(world, 0.2f).bounds.low.z > -0.3f, "it went through the wall");
    expect_all_kept(world, 1.4);
    gore_world_destroy(world);
}

TEST(a_model_holds_a_pool_and_spills_it) {
    static const char table[] =
        "v -0.2 1 -0.2\nv -0.2 1 0.2\nv 0.2 1 0.2\nv 0.2 1 -0.2\nf 1 2 3 4\n"
        "v -2 0.4 -2\nv -2 0.4 2\nv 2 0.4 2\nv 2 0.4 -2\nf 5 6 7 8\n";
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBodyDef def = gore_body_def();
    def.shape = GORE_SHAPE_MODEL;
    def.model = scratch_write("table.obj", table, strlen(table));
    GoreBodyId body;
    EXPECT(gore_body_create(world, &def, &body) == GORE_OK, "%s", gore_world_error(world));
    blood_world_pour(world, v3(0, 1.03f, 0), 0.55f, 3);
    blood_world_run(world, 2);
    EXPECT_NEAR(shown_at_height(world, 1).area, 0.16, 0.02);
    EXPECT(shown_at_height(world, 0.4f).area > 0.05f, "nothing spilled");
    EXPECT(shown_near(world, v3(0, 0.4f, 0), 0.02f).area == 0, "the table's stain is under it too");
    expect_all_kept(world, 0.55);
    gore_world_destroy(world);
}

TEST(a_splat_is_long_where_it_glances_and_wide_where_it_is_fast) {
    GoreWorld *world = blood_world_open(&test_allocator);
    const float volume = 0.3e-6f;
    blood_deposit(world, v3(0, 0, 0), up, v3(0, -1, 0), volume, red, 1);
    blood_deposit(world, v3(1, 0, 0), up, v3(0, -12, 0), volume, red, 1);
    blood_deposit(world, v3(2, 0, 0), up, v3(0, -1, 4), volume, red, 1);
    ShownBlood slow = shown_near(world, v3(0, 0, 0), 0.4f),
               fast = shown_near(world, v3(1, 0, 0), 0.4f);
    Bounds glancing = shown_near(world, v3(2, 0, 0), 0.4f).bounds;
    Vec3 round = v3_sub(slow.bounds.high, slow.bounds.low),
         size = v3_sub(glancing.high, glancing.low);
    EXPECT_NEAR(round.x / round.z, 1, 0.35);
    EXPECT(fast.area > 2 * slow.area, "%g is not well above %g", fast.area, slow.area);
    EXPECT(size.z > 2 * size.x, "it is %g by %g", size.z, size.x);
    EXPECT(glancing.high.z > -2 * glancing.low.z, "its tail does not point the way it flew");
    gore_world_destroy(world);
}

static void scatter_splats(GoreWorld *world, int count, float reach) {
    Random random = random_stream(1, 1);
    for (int i = 0; i < count; i++) {
        Vec3 point = v3(random_between(&random, 1, reach), 0, random_between(&random, 1, reach));
        blood_deposit(world, point, up, v3(2, -3, 1), 0.05e-6f, red, 1);
    }
}

TEST(the_first_of_ten_thousand_splats_is_still_there) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_deposit(world, still, up, v3(2, -3, 1), 0.05e-6f, red, 1);
    float first = shown_near(world, still, 0.5f).area;
    scatter_splats(world, 10000, 27);
    EXPECT(first > 0 && shown_near(world, still, 0.5f).area == first, "the first has changed");
    gore_world_destroy(world);
}

TEST(past_the_budget_new_stains_replace_faint_ones) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorld *world = blood_world_open(&counter.allocator);
    GoreBloodBudgetDef budget = gore_blood_budget_def();
    budget.area = 4;
    assert_int_equal(gore_world_set_blood_budget(world, &budget), GORE_OK);
    blood_deposit(world, still, up, v3(0, -9, 0), 2e-6f, red, 1);
    float bold = shown_near(world, still, 0.04f).area;
    scatter_splats(world, 500, 50);
    long blocks = counter.live_blocks;
    scatter_splats(world, 3000, 90);
    blood_deposit(world, v3(-5, 0, 0), up, v3(0, -1, 0), 0.05e-6f, red, 1);
    EXPECT(counter.live_blocks <= blocks, "memory grew from %ld blocks", blocks);
    EXPECT(shown_near(world, still, 0.04f).area == bold, "the boldest went");
    EXPECT(shown_near(world, v3(-5, 0, 0), 0.1f).area > 0, "the newest was refused");
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(a_stain_dries_before_a_pool_and_both_stay) {
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBloodBudgetDef budget = gore_blood_budget_def();
    budget.drying_time = 6;
    assert_int_equal(gore_world_set_blood_budget(world, &budget), GORE_OK);
    blood_deposit(world, v3(2, 0, 0), up, v3(0, -9, 0), 0.1e-6f, red, 1);
    blood_deposit(world, still, up, still, 200e-6f, red, 1);
    blood_world_run(world, 3);
    EXPECT_NEAR(shown_near(world, v3(2, 0, 0), 0.5f).wetness, 0.5, 0.05);
    EXPECT(shown_near(world, still, 0.08f).wetness > 0.8f, "the pool dries as fast as the stain");
    blood_world_run(world, 40);
    ShownBlood all = shown_at_height(world, 0);
    EXPECT(all.area > 0.05f && all.wetness == 0, "%g square metres are %g wet", all.area,
           all.wetness);
    EXPECT_NEAR(gore_world_blood_totals(world)->settled, 0.2, 0.002);
    gore_world_destroy(world);
}

static bool is_in_a_puddle(const LevelBlood *level, const Cell *cell) {
    for (int i = 0; i < level->flooded.count; i++) {
        if ((uintptr_t)cell - (uintptr_t)level->flooded.items[i].patch->puddle < sizeof(Puddle))
            return true;
    }
    return false;
}

TEST(no_cell_borders_on_a_puddle_that_has_set) {
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBloodBudgetDef budget = gore_blood_budget_def();
    budget.drying_time = 1;
    assert_int_equal(gore_world_set_blood_budget(world, &budget), GORE_OK);
    blood_deposit(world, still, up, still, 400e-6f, red, 1);
    const LevelBlood *level = &world_blood(world)->level;
    int most = 0;
    do {
        blood_world_run(world, 0.25f);
        if (level->flooded.count > most) most = level->flooded.count;
        for (int i = 0; i < level->flooded.count; i++) {
            const Puddle *puddle = level->flooded.items[i].patch->puddle;
            assert_int_equal(puddle->index, i);
            for (int side = 0; side < CELLS_IN_A_PUDDLE * CELL_SIDES; side++) {
                const Cell *next = puddle->cells[side / CELL_SIDES].neighbours[side % CELL_SIDES];
                EXPECT(!next || is_in_a_puddle(level, next), "a neighbour has been freed");
            }
        }
    } while (level->flooded.count > 0 && gore_world_time(world) < 60);
    assert_true(most > 4 && level->flooded.count == 0);
    gore_world_destroy(world);
}

TEST(stains_move_with_their_body_and_go_with_it) {
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBodyId box = blood_world_add_box(world, v3(0, 1, 0), v3(1, 1, 1), quat_identity());
    blood_deposit(world, v3(0, 1.5f, 0), up, still, 50e-6f, red, 1);
    blood_world_run(world, 0.3f);
    gore_body_move(world, box, (GoreVec3){3, 1, 0}, (GoreQuat){0, 0, 0, 1});
    blood_world_run(world, 0.1f);
    EXPECT(shown_near(world, v3(3, 1.5f, 0), 0.2f).area > 0.005f, "it was left behind");
    gore_body_remove(world, box);
    EXPECT(!gore_world_draw_list(world)->blood, "it hangs in the air");
    blood_world_run(world, 0.1f);
    assert_int_equal(gore_world_blood_totals(world)->patch_count, 0);
    EXPECT_NEAR(blood_world_total(world), 0.05, 0.0001);
    gore_world_destroy(world);
}

TEST(running_out_of_memory_loses_no_volume_and_leaks_nothing) {
    for (long allowed = 0; allowed < 40; allowed += 3) {
        CountingAllocator counter;
        counting_allocator_start(&counter, -1);
        GoreWorld *world = blood_world_open(&counter.allocator);
        counter.successes_left = allowed;
        blood_world_pour(world, v3(0, 0.1f, 0), 0.3f, 0.5f);
        gore_world_draw_list(world);
        EXPECT_NEAR(blood_world_total(world), 0.3, 0.001);
        gore_world_destroy(world);
        assert_int_equal(counter.live_blocks, 0);
    }
}

static float track_area(GoreWorld *world, float x, float from_z, float to_z) {
    return blood_world_shown(world, v3(x - 0.5f, -1, from_z), v3(x + 0.5f, 1, to_z)).area;
}

TEST(a_tyre_prints_the_blood_that_it_crosses_ever_more_faintly) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_pour(world, v3(0, 0.1f, 0), 0.5f, 1);
    blood_world_run(world, 2);
    GoreTireTrackDef track = gore_tire_track_def();
    for (int stretch = -10; stretch < 70; stretch++) {
        for (int lane = 0; lane <= 2; lane += 2) {
            track.from = (GoreVec3){(float)lane, 0, 0.3f * (float)stretch};
            track.to = (GoreVec3){(float)lane, 0, 0.3f * (float)(stretch + 1)};
            assert_int_equal(gore_world_tire_track(world, &track), GORE_OK);
        }
    }
    float near = track_area(world, 0, 1, 3), far = track_area(world, 0, 8, 10);
    EXPECT(near > 0.3f * 2 * track.width && near < 2 * track.width, "it covers %g", near);
    EXPECT(far > 0 && far < 0.8f * near, "it goes from %g to %g", near, far);
    EXPECT(track_area(world, 0, 18, 21) == 0, "it never runs out");
    EXPECT(track_area(world, 0, -3, -1) + track_area(world, 2, -3, 21) == 0, "a clean tyre prints");
    expect_all_kept(world, 0.5);
    track.to.z = 1000;
    assert_int_equal(gore_world_tire_track(world, &track), GORE_INVALID_ARGUMENT);
    gore_world_destroy(world);
}

TEST(a_tyre_that_crushed_a_body_prints_on_a_clean_floor_unless_gore_is_off) {
    for (int hidden = 0; hidden < 2; hidden++) {
        GoreWorld *world = blood_world_open(&test_allocator);
        gore_world_set_gore_level(world, hidden ? GORE_LEVEL_NONE : GORE_LEVEL_FULL);
        GoreTireTrackDef track = gore_tire_track_def();
        for (int stretch = 0; stretch < 20; stretch++) {
            track.from = track.to;
            track.to.z += 0.4f;
            track.blood = stretch == 0 ? 1 : 0;
            assert_int_equal(gore_world_tire_track(world, &track), GORE_OK);
        }
        gore_world_set_gore_level(world, GORE_LEVEL_FULL);
        assert_int_equal(track_area(world, 0, 6, 8) > 0.1f * 2 * track.width, !hidden);
        gore_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_is_round_and_a_millimetre_or_two_deep),
        cmocka_unit_test(volume_is_conserved_at_every_step_down_a_stair),
        cmocka_unit_test(blood_follows_a_turned_slope_downhill),
        cmocka_unit_test(blood_drips_from_a_thin_rail),
        cmocka_unit_test(pools_merge_across_two_bodies_and_stop_at_a_wall),
        cmocka_unit_test(a_model_holds_a_pool_and_spills_it),
        cmocka_unit_test(a_splat_is_long_where_it_glances_and_wide_where_it_is_fast),
        cmocka_unit_test(the_first_of_ten_thousand_splats_is_still_there),
        cmocka_unit_test(past_the_budget_new_stains_replace_faint_ones),
        cmocka_unit_test(a_stain_dries_before_a_pool_and_both_stay),
        cmocka_unit_test(no_cell_borders_on_a_puddle_that_has_set),
        cmocka_unit_test(stains_move_with_their_body_and_go_with_it),
        cmocka_unit_test(a_tyre_prints_the_blood_that_it_crosses_ever_more_faintly),
        cmocka_unit_test(a_tyre_that_crushed_a_body_prints_on_a_clean_floor_unless_gore_is_off),
        cmocka_unit_test(running_out_of_memory_loses_no_volume_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
