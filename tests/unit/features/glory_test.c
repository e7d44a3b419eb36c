// Glory kills as a host sees them, and the attacker's limbs.
#include "tests/support/testing.h"

#include "animation/limb_ik.h"
#include "body/wounds/skin_surface.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

static const Vec3 eye = {{0, 1.65f, 1.3f}};

static GoreResult load(GoreWorld *world, const char *fields, const char *run) {
    char source[1024];
    snprintf(source, sizeof source,
             "gore.enemy('subject', { extends = 'zombie', %s })\n"
             ":glory_kill('only', { run = function(kill) %s end })",
             fields, run);
    GoreScriptDef script = gore_script_def();
    script.path = scratch_write("glory.lua", source, strlen(source));
    return gore_world_load(world, &script);
}

/// A world in which the attacker faces an enemy whose one kill is `run`.
static GoreWorld *stand_off(const char *fields, const char *run, GoreActorId *victim) {
    const char *const paths[] = {"content/models", "content/sounds"};
    GoreWorldDef def = gore_world_def();
    def.search_paths = paths;
    def.search_path_count = 2;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    EXPECT(load(world, fields, run) == GORE_OK, "%s", gore_world_error(world));
    GoreAttackerDef attacker = gore_attacker_def();
    attacker.position = (GoreVec3){eye.x, 0, eye.z};
    attacker.eye = v3_to_public(eye);
    attacker.forward = (GoreVec3){0, -0.3f, -1};
    gore_world_set_attacker(world, &attacker);
    assert_int_equal(gore_actor_spawn(world, "subject", NULL, victim), GORE_OK);
    return world;
}

static void start_kill(GoreWorld *world, GoreActorId victim) {
    gore_actor_stagger(world, victim, 4);
    EXPECT(gore_world_glory_kill(world, NULL) == GORE_OK, "%s", gore_world_error(world));
}

static void run_ticks(GoreWorld *world, int count) {
    for (int i = 0; i < count; i++) gore_world_tick(world);
}

static void expect_all_given_back(GoreWorld *world, const char *cause) {
    const char *found = "";
    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        if (event->type == GORE_EVENT_GLORY_KILL_END) found = event->cause;
    }
    assert_string_equal(found, cause);
    assert_true(gore_world_player_has_control(world));
    EXPECT_NEAR_V3(v3_from_public(gore_world_camera(world).position), eye, 0);
    double before = gore_world_time(world);
    gore_world_tick(world);
    EXPECT_NEAR(gore_world_time(world) - before, 1.0 / 60, 1e-9);
}

TEST(a_limb_keeps_its_lengths_reaches_its_target_and_bends_the_way_asked) {
    Random random = random_stream(1, 0);
    for (int i = 0; i < 500; i++) {
        Vec3 target = v3_scale(random_direction(&random), random_between(&random, 0, 1));
        Vec3 bend = random_direction(&random);
        LimbJoints joints = limb_ik_solve(v3(0, 0, 0), target, 0.31f, 0.28f, bend);
        EXPECT_NEAR_V3(joints.end, target, 0);
        EXPECT_NEAR(v3_distance(joints.root, joints.middle), 0.31, 1e-4);
        EXPECT_NEAR(v3_distance(joints.middle, joints.end), 0.28, 1e-4);
        Vec3 along = v3_direction(target, v3(0, -1, 0));
        assert_true(v3_dot(v3_cross(along, joints.middle), v3_cross(along, bend)) >= 0);
        if (v3_length(target) > 0.15f && v3_length(target) < 0.55f)
            EXPECT_NEAR_V3(joints.root, v3(0, 0, 0), 1e-5f);
    }
}

TEST(a_host_is_told_why_no_kill_starts) {
    GoreGloryKillDef def = gore_glory_kill_def();
    GoreWorld *world = stand_off("", "", &def.victim);
    assert_int_equal(gore_world_glory_kill(world, &def), GORE_NOT_FOUND);
    EXPECT_CONTAINS(gore_world_error(world), "not staggered");
    def.force = "onyl";
    assert_int_equal(gore_world_glory_kill(world, &def), GORE_NOT_FOUND);
    EXPECT_CONTAINS(gore_world_error(world), "did you mean \"only\"");
    gore_actor_remove(world, def.victim);
    assert_int_equal(gore_world_glory_kill(world, &def), GORE_STALE_ID);
    gore_world_destroy(world);
}

TEST(however_a_kill_ends_the_camera_time_and_control_come_back) {
    static const struct {
        const char *then, *cause;
    } endings[] = {
        {"", "finished"},
        {"error('oops')", "script_error"},
        {"while true do end", "script_error"},
        {"kill:together(function() error('oops') end, function() kill:wait(9) end)",
         "script_error"},
        {"kill:wait(9)", "cancelled"},
    };
    GoreActorId victim;
    GoreWorld *world = stand_off("", "", &victim);
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char run[512];
        snprintf(run, sizeof run,
                 "kill:align('head', { wait = false }) kill:slow(0.5, 60) gore.time_scale(0.5) "
                 "gore.camera({ position = { 5, 5, 5 }, target = { 0, 0, 0 } }) "
                 "gore.wait_unslowed(0.5) %s",
                 endings[i].then);
        assert_int_equal(load(world, "", run), GORE_OK);
        start_kill(world, victim);
        run_ticks(world, 25);
        assert_false(gore_world_player_has_control(world));
        assert_true(v3_distance(v3_from_public(gore_world_camera(world).position), eye) > 0.1f);
        run_ticks(world, 30);
        if (strcmp(endings[i].cause, "cancelled") == 0) gore_world_cancel_glory_kill(world);
        expect_all_given_back(world, endings[i].cause);
        gore_actor_remove(world, victim);
        gore_actor_spawn(world, "subject", NULL, &victim);
    }
    gore_world_destroy(world);
}

/// Where the draw list has the right palm.
static Vec3 drawn_palm(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    const AttackerLimbs *limbs = &world_glory(world)->model;
    const LimbRig *rig = &limbs->rigs[ATTACKER_RIGHT_HAND];
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (list->items[i]->ranges == rig->range)
            return m4_point((const Mat4 *)&list->items[i]->bones[rig->end], rig->contact.position);
    }
    test_fail_at(__FILE__, __LINE__, "the right arm is not drawn");
}

TEST(the_hand_stays_on_the_skin_that_it_pulls_whatever_the_size_of_the_victim) {
    static const char *const heights[] = {"height = 1", "height = 2.6"};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        GoreActorId victim;
        GoreWorld *world = stand_off(heights[i],
                                     "kill:align('head') kill:grab('right', 'head', { sink = 0 }) "
                                     "kill:pull('right', { by = { 0.3, -0.2, 0 }, seconds = 0.5 })",
                                     &victim);
        start_kill(world, victim);
        run_ticks(world, 24);
        Vec3 start = drawn_palm(world);
        for (int tick = 0; tick < 24; tick++) {
            gore_world_tick(world);
            Vec3 palm = drawn_palm(world);
            SkinSurface surface;
            SkinPoint nearest;
            assert_true(skin_surface_pose(&world->sim, world_actor(world, victim), &surface) &&
                        skin_surface_nearest(&surface, palm, &nearest));
            EXPECT_NEAR_V3(palm, nearest.position, 0.01f);
        }
        assert_true(v3_distance(drawn_palm(world), start) > 0.15f);
        gore_world_destroy(world);
    }
}

TEST(an_enemy_glows_only_while_it_is_staggered) {
    GoreActorId victim;
    GoreWorld *world = stand_off("", "", &victim);
    EXPECT_NEAR(gore_world_draw_list(world)->items[0]->glow[0], 0, 0);
    gore_actor_stagger(world, victim, 0.1f);
    assert_true(gore_world_draw_list(world)->items[0]->glow[0] > 0);
    run_ticks(world, 10);
    EXPECT_NEAR(gore_world_draw_list(world)->items[0]->glow[0], 0, 0);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limb_keeps_its_lengths_reaches_its_target_and_bends_the_way_asked),
        cmocka_unit_test(a_host_is_told_why_no_kill_starts),
        cmocka_unit_test(however_a_kill_ends_the_camera_time_and_control_come_back),
        cmocka_unit_test(the_hand_stays_on_the_skin_that_it_pulls_whatever_the_size_of_the_victim),
        cmocka_unit_test(an_enemy_glows_only_while_it_is_staggered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
