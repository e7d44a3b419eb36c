// Blood that leaves bodies, lands on them and is smeared by them.
#include "tests/support/worlds/blood_world.h"

#include "combat/trace.h"
#include "features/blood/blood_supply.h"
#include "world/world_state.h"

static const Vec3 everywhere = {{99, 99, 99}};

static GoreActorId spawn(GoreWorld *world) {
    GoreActorId actor;
    EXPECT(gore_actor_spawn(world, "soldier", NULL, &actor) == GORE_OK, "%s",
           gore_world_error(world));
    return actor;
}

static const GoreActorState *state_of(GoreWorld *world, GoreActorId actor) {
    const GoreActorState *state = NULL;
    assert_int_equal(gore_actor_state(world, actor, &state), GORE_OK);
    return state;
}

static ShownBlood all_shown(GoreWorld *world) {
    return blood_world_shown(world, v3_negate(everywhere), everywhere);
}

TEST(a_body_holds_only_so_much_blood) {
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreActorId actor = spawn(world);
    GoreDrainDef drain = gore_drain_def();
    drain.share = 0.5f;
    drain.seconds = 0.3f;
    double held = 0.07 * state_of(world, actor)->mass;
    for (int i = 1; i <= 2; i++) {
        assert_int_equal(gore_actor_drain(world, actor, &drain), GORE_OK);
        blood_world_run(world, 1.5f);
        EXPECT_NEAR(blood_world_total(world), held * (1 - pow(0.5, i)), 0.005 * held);
    }
    gore_world_destroy(world);
}

TEST(a_kill_leaves_a_spreading_pool_by_gore_level) {
    float areas[GORE_LEVEL_NONE + 1];
    for (GoreLevel level = GORE_LEVEL_FULL; level <= GORE_LEVEL_NONE; level++) {
        GoreWorld *world = blood_world_open(&test_allocator);
        gore_world_set_gore_level(world, level);
        GoreActorId actor = spawn(world);
        assert_int_equal(gore_actor_kill(world, actor), GORE_OK);
        blood_world_run(world, 3);
        float early = all_shown(world).area;
        blood_world_run(world, 5);
        areas[level] = all_shown(world).area;
        EXPECT(level == GORE_LEVEL_NONE || areas[level] > 1.3f * early, "it did not spread");
        gore_world_destroy(world);
    }
    EXPECT(areas[GORE_LEVEL_FULL] > 0.4f, "the pool is %g square metres", areas[GORE_LEVEL_FULL]);
    EXPECT(areas[GORE_LEVEL_REDUCED] < areas[GORE_LEVEL_FULL] / 2, "reduced gore is not reduced");
    EXPECT(areas[GORE_LEVEL_NONE] == 0, "there is blood with no gore");
}

TEST(blood_runs_down_skin_and_drips_off) {
    GoreWorld *world = blood_world_open(&test_allocator);
    // His vest counts as skin here, so that its hem is an edge to drip from.
    const char script[] = "gore.enemy('soldier', { armor = { vest = false } })";
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("vest.lua", script, sizeof script - 1);
    EXPECT(gore_world_load(world, &def) == GORE_OK, "%s", gore_world_error(world));
    spawn(world);
    Ray ray = {v3(0.05f, 1.3f, 1), v3(0, 0, -1), 2};
    Crossing skin;
    assert_true(trace_first_flesh(&world->sim, ray, 0, (Handle){0}, &skin));
    blood_deposit_on_actor(world, skin.actor, skin.hull->bone,
                           v3_add_scaled(ray.origin, ray.direction, skin.enter), skin.normal,
                           ray.direction, 4e-6f, v3(0, 0.2f, 0), 1);
    blood_world_run(world, 5);
    const GoreDrawItem *item = gore_world_draw_list(world)->items[0];
    assert_true(item->stain_count > 0);
    EXPECT_NEAR(item->stain_color[1], 0.2, 1e-6);
    Vec3 run = v3_sub(v3_from_public(item->stains[0].end), v3_from_public(item->stains[0].start));
    EXPECT(run.y < -0.1f && fabsf(run.x) < -run.y / 2, "it ran %g across and %g up", run.x, run.y);
    EXPECT(all_shown(world).area > 0, "nothing dripped");
    EXPECT_NEAR(blood_world_total(world), 0.004, 0.000004);
    gore_world_destroy(world);
}

TEST(a_sliding_body_smears_a_pool) {
    GoreWorld *world = blood_world_open(&test_allocator);
    const char script[] = "require('effects.pools').corpse = false";
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("dry.lua", script, sizeof script - 1);
    EXPECT(gore_world_load(world, &def) == GORE_OK, "%s", gore_world_error(world));
    GoreActorId actor = spawn(world);
    gore_actor_kill(world, actor);
    gore_actor_ragdoll(world, actor, NULL);
    blood_world_run(world, 2);
    Vec3 middle = actor_center_of_mass(&world->sim, world_actor(world, actor));
    blood_world_pour(world, v3(middle.x, 0.05f, middle.z), 0.6f, 1);
    blood_world_run(world, 4);
    Bounds pool = all_shown(world).bounds;
    double volume = blood_world_total(world);
    GorePushDef push = gore_push_def();
    push.velocity = (GoreVec3){0.16f, 0, 0};
    for (int tick = 0; tick < 100; tick++) {
        gore_actor_push(world, actor, &push);
        gore_world_tick(world);
    }
    Bounds smeared = all_shown(world).bounds;
    EXPECT(smeared.high.x > pool.high.x + 0.5f, "the pool reached %g, and now %g", pool.high.x,
           smeared.high.x);
    EXPECT_NEAR(blood_world_total(world), volume, 0.001 * volume);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_holds_only_so_much_blood),
        cmocka_unit_test(a_kill_leaves_a_spreading_pool_by_gore_level),
        cmocka_unit_test(blood_runs_down_skin_and_drips_off),
        cmocka_unit_test(a_sliding_body_smears_a_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
