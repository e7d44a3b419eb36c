// The hero as a host sees it, and on other rigs than our own.
#include "tests/support/testing.h"

#include "body/wounds/skin_surface.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

static const char hold_head[] =
    "kill:align('head', { facing = 0 }) kill:grab('right', 'head') kill:wait(9)";

static GoreResult load(GoreWorld *world, const char *hero, const char *run) {
    char source[1024];
    snprintf(source, sizeof source,
             "%s\ngore.enemy('subject', { extends = 'zombie' })\n"
             ":glory_kill('only', { run = function(kill) %s end })",
             hero, run);
    GoreScriptDef script = gore_script_def();
    script.path = scratch_write("hero.lua", source, strlen(source));
    return gore_world_load(world, &script);
}

static GoreWorld *create(const char *hero, const char *run) {
    const char *const paths[] = {"content/models", "content/sounds", "../shared/models"};
    GoreWorldDef def = gore_world_def();
    def.search_paths = paths;
    def.search_path_count = COUNT_OF(paths);
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    EXPECT(load(world, hero, run) == GORE_OK, "%s", gore_world_error(world));
    GoreAttackerDef attacker = gore_attacker_def();
    attacker.position = (GoreVec3){0, 0, 1.5f};
    attacker.eye = (GoreVec3){0, 1.65f, 1.5f};
    attacker.forward = (GoreVec3){0, 0, -1};
    gore_world_set_attacker(world, &attacker);
    return world;
}

static void play_kill(GoreWorld *world, int ticks) {
    GoreGloryKillDef kill = gore_glory_kill_def();
    kill.force = "only";
    assert_int_equal(gore_actor_spawn(world, "subject", NULL, &kill.victim), GORE_OK);
    EXPECT(gore_world_glory_kill(world, &kill) == GORE_OK, "%s", gore_world_error(world));
    for (int i = 0; i < ticks; i++) gore_world_tick(world);
}

static const GoreDrawItem *drawn_hero(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (handle_equal(HANDLE_OF(list->items[i]->actor), HERO_ID)) return list->items[i];
    }
    return NULL;
}

static Vec3 pivot_of(GoreWorld *world, const char *name) {
    const GorePartState *part = NULL;
    EXPECT(gore_actor_part(world, gore_world_hero(world), name, &part) == GORE_OK, "%s",
           gore_world_error(world));
    return v3_from_public(part->pivot);
}

/// Its palm is where the script's is, and each bone is only moved and turned.
static void expect_holding(GoreWorld *world) {
    Moment now = glory_now(world);
    Rigid palm, wanted = glory_limb_pose(world, ATTACKER_RIGHT_HAND, &now).contact;
    assert_true(hero_palm(world, ATTACKER_RIGHT_HAND, 0, &palm));
    EXPECT_NEAR_V3(palm.position, wanted.position, 0.01f);
    EXPECT_NEAR_V3(quat_rotate(palm.rotation, v3(0, 0, 1)),
                   quat_rotate(wanted.rotation, v3(0, 0, 1)), 0.01f);
    const Actor *hero = world->sim.hero;
    const HeroLimb *arm = &world_hero(world)->model.rig.limbs[ATTACKER_RIGHT_HAND];
    EXPECT_NEAR(v3_distance(pivot_of(world, "right_forearm"), pivot_of(world, "right_hand")),
                v3_distance(arm->bound.middle, arm->bound.end) * actor_size(hero), 0.003f);
}

static void a_pair_of_arms_holds_a_head_at_a_person_s_size(void **state) {
    (void)state;
    GoreWorld *world = create(
        "gore.hero{ model = 'attacker.glb', hide_meshes = { 'right_leg' }, scale = 3 }", hold_head);
    assert_null(drawn_hero(world));
    play_kill(world, 40);
    expect_holding(world);
    assert_non_null(drawn_hero(world));
    EXPECT_NEAR(v3_distance(pivot_of(world, "left_forearm"), pivot_of(world, "left_hand")), 0.28f,
                0.01f);
    assert_int_equal(gore_world_set_third_person(world, true), GORE_INVALID_ARGUMENT);
    assert_int_not_equal(load(world, "gore.hero{ model = 'serpent.glb' }", ""), GORE_OK);
    assert_non_null(strstr(gore_world_error(world), "neither a humanoid nor a pair of arms"));
    expect_holding(world);
    gore_world_destroy(world);
}

static void other_people_s_rigs_hold_a_head(void **state) {
    (void)state;
    shared_model("Mannequiny.glb");
    const char *const heroes[] = {"gore.hero{ model = 'Mannequiny.glb', height = 1.6 }",
                                  "gore.hero{ model = 'KayKit_Knight.glb', height = 1.8 }"};
    for (int i = 0; i < COUNT_OF(heroes); i++) {
        GoreWorld *world = create(heroes[i], hold_head);
        play_kill(world, 50);
        expect_holding(world);
        gore_world_destroy(world);
    }
}

static void a_huge_helmet_is_held_on_the_side_that_shows(void **state) {
    (void)state;
    shared_model("KayKit_Knight.glb");
    GoreWorld *world = create("gore.enemy('zombie', { model = 'KayKit_Knight.glb', height = 1.8 })",
                              "kill:align('head', { facing = 0 }) kill:grab('right', 'head', { "
                              "side = { 1, 0.6, 0 } }) kill:wait(9)");
    play_kill(world, 40);
    Moment now = glory_now(world);
    Rigid palm = glory_limb_pose(world, ATTACKER_RIGHT_HAND, &now).contact;
    Vec3 to_eye = glms_vec3_normalize(v3_sub(now.view.position, palm.position));
    EXPECT(v3_dot(quat_rotate(palm.rotation, v3(0, 0, 1)), to_eye) > 0.15f, "it is past the edge");
    SkinSurface surface;
    SkinPoint nearest;
    assert_true(skin_surface_pose(
        &world->sim, pool_get(&world->sim.actors, world_glory(world)->victim), &surface));
    assert_true(skin_surface_nearest(&surface, palm.position, &nearest));
    EXPECT_NEAR_V3(palm.position, nearest.position, 0.03f);
    gore_world_destroy(world);
}

static void a_host_defines_hides_and_reads_it(void **state) {
    (void)state;
    GoreWorld *world = create("", hold_head);
    assert_int_equal(gore_world_hero(world).generation, 0);
    GoreHeroDef def = gore_hero_def();
    def.third_person = true;
    EXPECT(gore_hero_define(world, &def) == GORE_OK, "%s", gore_world_error(world));
    GoreActorId hero = gore_world_hero(world);
    play_kill(world, 30);
    assert_int_equal(gore_actor_set_visible(world, hero, false), GORE_OK);
    assert_null(drawn_hero(world));
    Vec3 wrist = pivot_of(world, "right_hand");
    const GoreBones *bones = NULL;
    assert_int_equal(gore_actor_bones(world, hero, &bones), GORE_OK);
    uint32_t hand = 0;
    while (strcmp(bones->names[hand], "hand.R") != 0) hand++;
    Mat4 matrix;
    memcpy(&matrix, &bones->matrices[hand], sizeof matrix);
    EXPECT_NEAR_V3(m4_column(&matrix, 3), wrist, 1e-4f);

    // A reload in the middle of a kill leaves it holding on.
    EXPECT(load(world, "", hold_head) == GORE_OK, "%s", gore_world_error(world));
    for (int i = 0; i < 10; i++) gore_world_tick(world);
    expect_holding(world);
    gore_world_destroy(world);
}

static void its_blood_and_view_outlast_a_save_and_it_follows_the_origin(void **state) {
    (void)state;
    GoreWorld *world =
        create("gore.hero{}", "kill:align('head') kill:grab('right', 'head') kill:sever('head')");
    gore_world_set_third_person(world, true);
    gore_world_tick(world);
    assert_int_equal(drawn_hero(world)->stain_count, 0);
    play_kill(world, 60);
    uint32_t stains = drawn_hero(world)->stain_count;
    assert_true(stains >= 3);

    Vec3 foot = pivot_of(world, "left_foot"), origin = v3(0.3f, 0, 0.2f);
    assert_int_equal(gore_world_shift_origin(world, v3_to_public(origin)), GORE_OK);
    EXPECT_NEAR_V3(pivot_of(world, "left_foot"), v3_sub(foot, origin), 1e-4f);

    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(gore_world_save(world, &bytes, &size), GORE_OK);
    GoreWorld *other = create("gore.hero{}", "");
    EXPECT(gore_world_restore(other, bytes, size, NULL, NULL) == GORE_OK, "%s",
           gore_world_error(other));
    assert_true(gore_world_third_person(other));
    assert_int_equal(drawn_hero(other)->stain_count, stains);
    EXPECT_NEAR_V3(other->sim.hero->position, world->sim.hero->position, 1e-4f);

    assert_int_equal(load(other, "", ""), GORE_OK);
    assert_int_equal(gore_world_hero(other).generation, 0);
    assert_false(gore_world_third_person(other));
    gore_world_destroy(other);
    gore_world_destroy(world);
}

static void a_kill_outlasts_the_host_s_pause(void **state) {
    (void)state;
    GoreWorld *world = create("gore.hero{}", hold_head);
    play_kill(world, 40);
    gore_world_set_time_scale(world, 0);
    for (int i = 0; i < 31 * TICKS_IN_A_SECOND; i++) gore_world_tick(world);
    gore_world_set_time_scale(world, 1);
    gore_world_tick(world);
    assert_false(gore_world_player_has_control(world));
    expect_holding(world);
    gore_world_destroy(world);
}

static void a_reload_may_change_its_body_while_it_plays_clips(void **state) {
    (void)state;
    const char clips[] =
        "end, clips = { model = 'kills.glb', clip = 'wishbone' }, when = function()";
    const char *const heroes[] = {"gore.hero{ model = 'demon.glb', height = 1.8 }",
                                  "gore.hero{ model = 'attacker.glb' }", ""};
    char run[256];
    snprintf(run, sizeof run, "kill:perform() %s", clips);
    for (int i = 0; i < COUNT_OF(heroes); i++) {
        GoreWorld *world = create("gore.hero{ view = 'third' }", run);
        play_kill(world, 30);
        assert_true(world_glory(world)->performance.playing);
        EXPECT(load(world, heroes[i], run) == GORE_OK, "%s", gore_world_error(world));
        const char *cause = NULL;
        for (int tick = 0; tick < 600 && !cause; tick++) {
            assert_non_null(gore_world_draw_list(world));
            gore_world_tick(world);
            for (const GoreEvent *event; !cause && (event = gore_world_next_event(world));) {
                if (event->type == GORE_EVENT_GLORY_KILL_END) cause = event->cause;
            }
        }
        assert_non_null(cause);
        assert_string_equal(cause, "finished");
        gore_world_destroy(world);
    }
}

static void a_bad_angle_is_blamed_on_its_line(void **state) {
    (void)state;
    const char *const fields[] = {"view = function() return { position = 'a' } end",
                                  "view = print, weight = function() return 'a' end"};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "gore.hero{ view = 'third' }\ngore.glory.angle('x', { %s })", fields[i]);
        GoreWorld *world = create(source, hold_head);
        play_kill(world, 3);
        const GoreEvent *event = gore_world_next_event(world);
        while (event && event->type != GORE_EVENT_SCRIPT_ERROR)
            event = gore_world_next_event(world);
        const char *message = event ? event->message : "no error";
        EXPECT(strstr(message, "hero.lua:2:"), "%s", message);
        gore_world_destroy(world);
    }
}

static void a_save_brings_back_a_stock_body_that_was_called_for_in_play(void **state) {
    (void)state;
    const char run[] = "gore.hero{ view = 'third' } kill:align('head') kill:grab('right', 'head') "
                       "kill:sever('head')";
    GoreWorld *world = create("", run), *other = create("", run);
    play_kill(world, 60);
    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(gore_world_save(world, &bytes, &size), GORE_OK);
    EXPECT(gore_world_restore(other, bytes, size, NULL, NULL) == GORE_OK, "%s",
           gore_world_error(other));
    assert_true(gore_world_third_person(other));
    assert_true(drawn_hero(world)->stain_count > 0);
    assert_int_equal(drawn_hero(other)->stain_count, drawn_hero(world)->stain_count);
    gore_world_destroy(other);
    gore_world_destroy(world);
}

static void an_animal_is_refused(void **state) {
    (void)state;
    shared_model("Fox.glb");
    GoreWorld *world = create("", "");
    assert_int_not_equal(load(world, "gore.hero{ model = 'Fox.glb' }", ""), GORE_OK);
    assert_non_null(strstr(gore_world_error(world), "has four legs"));
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_of_arms_holds_a_head_at_a_person_s_size),
        cmocka_unit_test(other_people_s_rigs_hold_a_head),
        cmocka_unit_test(an_animal_is_refused),
        cmocka_unit_test(a_huge_helmet_is_held_on_the_side_that_shows),
        cmocka_unit_test(a_host_defines_hides_and_reads_it),
        cmocka_unit_test(its_blood_and_view_outlast_a_save_and_it_follows_the_origin),
        cmocka_unit_test(a_kill_outlasts_the_host_s_pause),
        cmocka_unit_test(a_reload_may_change_its_body_while_it_plays_clips),
        cmocka_unit_test(a_bad_angle_is_blamed_on_its_line),
        cmocka_unit_test(a_save_brings_back_a_stock_body_that_was_called_for_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
