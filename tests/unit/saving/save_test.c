// Saved games, through the public API.
#include "tests/support/worlds/saved_world.h"

#include <gore/internal/snapshot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Metres. A pose is kept to 2^-17 in each number, which a limb's length multiplies.
static const float pose_tolerance = 2e-4f;

/// The scene at its end, and its save. Each test has a world of its own to restore into.
static GoreWorld *original, *other;
static Save saved;

static int play_scene(void **state) {
    (void)state;
    original = saved_scene_open(NULL);
    EXPECT_OK(original, gore_world_start_scene(original));
    while (gore_world_scene_is_running(original))
        assert_null(strstr(host_world_run(original, 1), "script_error"));
    saved = save_world(original);
    GoreWorldDef def = gore_world_def();
    def.seed = 99;
    other = saved_scene_open(&def);
    return 0;
}

static int free_scene(void **state) {
    (void)state;
    gore_world_destroy(original);
    gore_world_destroy(other);
    free(saved.bytes);
    return 0;
}

static void expect_answer(GoreWorld *world) {
    EXPECT_OK(world, gore_world_send(world, "ask", NULL, 0));
    EXPECT_CONTAINS(
        host_world_run(world, 1),
        "\"aim\":5,\"by_actor\":\"walks\",\"bytes\":true,\"callback\":true,\"crate\":25,"
        "\"gone\":\"soldier\",\"hand\":\"left_hand\",\"hand_is_off\":true,\"helmet\":false,"
        "\"kills\":3,\"loops\":true,\"note\":\"first\",\"rope\":true,\"shared\":true,"
        "\"third\":true,\"weapon\":\"shotgun\"");
}

static void expect_same_blood(GoreWorld *a, GoreWorld *b) {
    const GoreBloodTotals *had = gore_world_blood_totals(a), *has = gore_world_blood_totals(b);
    assert_true(had->pooled > 0.1 && had->settled == has->settled && had->running == has->running);
    EXPECT_NEAR(had->pooled + had->airborne + had->on_actors,
                has->pooled + has->airborne + has->on_actors, 1e-9);
    const GoreBloodList *own = gore_world_draw_list(a)->blood,
                        *twin = gore_world_draw_list(b)->blood;
    assert_true(own->patch_count > 20 && own->patch_count == twin->patch_count);
    for (uint32_t i = 0; i < own->patch_count; i++) {
        assert_true(own->patches[i]->shape_key == twin->patches[i]->shape_key);
        assert_true(own->patches[i]->color_key == twin->patches[i]->color_key);
    }
}

TEST(a_restored_world_looks_the_same_and_knows_the_same) {
    restore_world(other, saved);
    EXPECT_NEAR(drawn_difference(original, other), 0, pose_tolerance);
    expect_same_blood(original, other);
    assert_memory_equal(gore_world_counts(original), gore_world_counts(other), sizeof(GoreCounts));
    assert_true(gore_world_time(original) == gore_world_time(other));
    assert_int_equal(gore_world_draw_list(other)->light_count, 1);
    const char *events = host_world_run(other, 1);
    EXPECT_CONTAINS(events, "\"event\":\"actor_restore\",\"actor\":1,\"enemy\":\"zombie\"");
    EXPECT_CONTAINS(events, "\"event\":\"world_restore\"");
    expect_answer(other);
}

/// Ends with a new kill, which draws on the random state.
static void play_on(GoreWorld *world, char *events, size_t capacity) {
    host_world_run(world, 20);
    host_world_shoot(world, host_world_spawn(world, "soldier", (GoreVec3){12, 0, 0}), "chest", 500);
    snprintf(events, capacity, "%s", host_world_run(world, 40));
}

TEST(a_save_goes_on_alike_wherever_it_is_restored) {
    static char events[2][1 << 14];
    GoreWorld *fresh = saved_scene_open(NULL);
    restore_world(fresh, saved);
    restore_world(other, saved);
    Save first = save_world(fresh), second = save_world(other);
    assert_true(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    play_on(fresh, events[0], sizeof events[0]);
    play_on(other, events[1], sizeof events[1]);
    EXPECT_CONTAINS(events[0], "\"death\"");
    assert_string_equal(events[0], events[1]);
    assert_true(drawn_difference(fresh, other) == 0);
    free(first.bytes);
    free(second.bytes);
    gore_world_destroy(fresh);
}

static GoreWorld *open_with(const char *source) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, source));
    EXPECT_OK(world, gore_world_start_scene(world));
    return world;
}

TEST(a_repeat_keeps_only_the_nearest_of_very_much_blood) {
    GoreWorld *world = open_with("gore.scene(function()\n"
                                 "  gore.spawn('zombie', { position = { 40, 0, 0 } })\n"
                                 "  gore.attacker({ position = { 40, 0, 3 } })\n"
                                 "  for index = 0, 1599 do\n"
                                 "    local x, z = index % 40, math.floor(index / 40)\n"
                                 "    gore.bleed({ position = { x, 0.1, z }, volume = 0.002 })\n"
                                 "    if x == 0 then gore.wait(0.05) end\n"
                                 "  end\n"
                                 "end)");
    host_world_run(world, 150);
    GoreSnapshot *snapshot = gore_snapshot_take(world, NULL);
    GoreWorld *repeat = host_world_open(NULL);
    EXPECT_OK(repeat,
              gore_snapshot_restore(snapshot, repeat,
                                    &(GoreRepeatDef){.script = gore_script_def(), .victim = 1}));
    assert_true(gore_world_blood_totals(world)->patch_count > 1500);
    const GoreBloodList *kept = gore_world_draw_list(repeat)->blood;
    assert_in_range(gore_world_blood_totals(repeat)->patch_count, 900, 1024);
    for (uint32_t i = 0; i < kept->patch_count; i++)
        assert_true(kept->patches[i]->corner.x > 1 && kept->patches[i]->corner.z < 39);
    gore_snapshot_free(snapshot);
    gore_world_destroy(repeat);
    gore_world_destroy(world);
}

static const GoreActorState *state_of(GoreWorld *world, GoreActorId actor) {
    const GoreActorState *state = NULL;
    EXPECT_OK(world, gore_actor_state(world, actor, &state));
    return state;
}

TEST(the_living_go_on_exactly_as_they_would_have_and_saving_changes_nothing) {
    static const char script[] =
        "gore.on('roll', function() gore.emit('rolled', { is = math.random() }) end)\n"
        "gore.scene(function()\n"
        "  for x = 1, 4 do gore.spawn('zombie', { position = { x / 2, 0, 0 } }):walk({ to = { 0, "
        "0, "
        "9 } }) end\n"
        "  local serpent = gore.spawn('serpent', { position = { 0, 3, 0 } })\n"
        "  serpent:chain({ head = 'head', tail = 'spine_20' })\n"
        "  serpent:follow({ points = { { 3, 4, 5 }, { 0, 3, 8 }, { -3, 4, 5 } }, loop = true })\n"
        "  gore.actors()[2]:remove()\n"
        "  gore.actors()[1]:look_at({ target = { 5, 1, 5 }, fade = 2 })\n"
        "end)";
    GoreWorld *unsaved = open_with(script), *world = open_with(script);
    host_world_run(unsaved, 30);
    host_world_run(world, 30);
    Save save = save_world(world);
    EXPECT_OK(other, host_world_load(other, script));
    restore_world(other, save);
    char expected[256];
    GoreWorld *all[] = {unsaved, world, other};
    GoreActorId spawned[COUNT_OF(all)];
    for (int i = 0; i < COUNT_OF(all); i++) {
        spawned[i] = host_world_spawn(all[i], "zombie", (GoreVec3){0});
        host_world_run(all[i], 60);
        EXPECT_OK(all[i], gore_world_send(all[i], "roll", NULL, 0));
        const char *events = host_world_run(all[i], 1);
        if (i == 0) snprintf(expected, sizeof expected, "%s", events);
        assert_string_equal(events, expected);
        assert_memory_equal(&spawned[i], &spawned[0], sizeof spawned[0]);
        assert_true(i == 0 || drawn_difference(unsaved, all[i]) == 0);
    }
    free(save.bytes);
    gore_world_destroy(unsaved);
    gore_world_destroy(world);
}

/// Saves `ticks` after the player has lost control, and returns the events of the restore.
static const char *restore_mid_kill(const char *script, int ticks) {
    GoreWorld *world = open_with(script);
    host_world_run(world, ticks);
    assert_false(gore_world_player_has_control(world));
    assert_int_equal(gore_world_counts(world)->living, 1);
    Save save = save_world(world);
    restore_world(world, save);
    assert_true(gore_world_player_has_control(world) && gore_world_time_scale(world) == 1);
    assert_int_equal(gore_world_counts(world)->living, 0);
    const char *events = host_world_run(world, 240);
    const GoreCounts *counts = gore_world_counts(world);
    assert_int_equal(counts->ragdolls, counts->corpses + counts->pieces);
    free(save.bytes);
    gore_world_destroy(world);
    return events;
}

TEST(a_kill_that_was_playing_is_finished) {
    EXPECT_CONTAINS(
        restore_mid_kill("gore.enemy('zombie'):glory_kill('slow', { run = function()\n"
                         "  gore.time_scale(0.5) gore.wait(9) end })\n"
                         "gore.scene(function()\n"
                         "  gore.attacker({ position = { 0, 0, 1.2 } })\n"
                         "  local victim = gore.spawn('zombie') victim:stagger()\n"
                         "  assert(gore.glory_kill({ victim = victim, force = 'slow' }))\n"
                         "end)",
                         10),
        "\"event\":\"death\",\"actor\":1,\"enemy\":\"zombie\",\"cause\":\"glory_kill\"");
    EXPECT_CONTAINS(
        restore_mid_kill(
            "gore.bulletcam.clear()\n"
            "gore.scene(function()\n"
            "  local head = gore.spawn('zombie'):part('head'):position()\n"
            "  gore.shoot({ from = { 0, 1.6, 40 }, to = head, weapon = 'sniper_rifle' })\n"
            "end)",
            10),
        "\"part\":\"head\",\"zone\":\"head\"");
}

TEST(a_death_that_a_script_was_playing_falls_and_a_bullet_flies_on) {
    GoreWorld *world = open_with(
        "gore.enemy('statue', { extends = 'zombie' }):on('death', function() gore.wait(99) end)\n"
        "gore.weapon('slow', { damage = 500, muzzle_speed = 100 })\n"
        "gore.scene(function()\n"
        "  gore.spawn('soldier', { position = { 5, 0, 0 } })\n"
        "  gore.shoot({ from = { 5, 1.5, 20 }, to = { 5, 1.5, 0 }, weapon = 'slow', bulletcam = "
        "false })\n"
        "end)");
    GoreActorId statue = host_world_spawn(world, "statue", (GoreVec3){0});
    host_world_shoot(world, statue, "chest", 110);
    host_world_run(world, 5);
    assert_true(!state_of(world, statue)->limp && gore_world_counts(world)->living == 1);
    Save save = save_world(world);
    restore_world(world, save);
    EXPECT_CONTAINS(host_world_run(world, 240), "\"weapon\":\"slow\"");
    assert_true(state_of(world, statue)->position.y < 0.4f &&
                gore_world_counts(world)->living == 0);
    free(save.bytes);
    gore_world_destroy(world);
}

TEST(a_resting_corpse_takes_a_few_kib_and_stays_at_rest) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_world_set_gore_level(world, GORE_LEVEL_NONE));
    GoreActorId corpse = host_world_spawn(world, "soldier", (GoreVec3){0});
    host_world_shoot(world, corpse, "chest", 250);
    host_world_run(world, 400);
    Vec3 place = v3_from_public(state_of(world, corpse)->position);
    Save save = save_world(world);
    EXPECT(save.size < 4096, "it takes %zu bytes", save.size);
    restore_world(world, save);
    host_world_run(world, 60);
    assert_true(state_of(world, corpse)->resting);
    EXPECT_NEAR_V3(v3_from_public(state_of(world, corpse)->position), place, pose_tolerance);
    free(save.bytes);
    gore_world_destroy(world);
}

static void expect_refused(const void *bytes, size_t size, const char *cause) {
    EXPECT_REFUSED(original, gore_world_restore(original, bytes, size, NULL, NULL), GORE_BAD_FILE,
                   cause);
}

TEST(a_truncated_or_foreign_file_is_refused_and_changes_nothing) {
    enum { SIGNATURE_BYTES = 8 };
    for (size_t size = 0; size < saved.size; size += size < 32 ? 1 : saved.size / 41)
        expect_refused(saved.bytes, size, size < SIGNATURE_BYTES ? "not a Gore save" : "cut short");
    expect_refused(saved.bytes, saved.size - 1, "cut short");
    expect_refused("gore-recording 1\nscene\n", 23, "not a Gore save");
    saved.bytes[saved.size / 2] ^= 4U;
    expect_refused(saved.bytes, saved.size, "damaged");
    saved.bytes[saved.size / 2] ^= 4U;
    saved.bytes[SIGNATURE_BYTES] += 2;
    expect_refused(saved.bytes, saved.size, "has version 2");
    saved.bytes[SIGNATURE_BYTES] -= 2;
    Save actor = save_read("tests/fuzz/cases/save/actor_v1.save");
    expect_refused(actor.bytes, actor.size, "a save of one actor");
    Save after = save_world(original);
    assert_true(after.size == saved.size && memcmp(after.bytes, saved.bytes, saved.size) == 0);
    free(actor.bytes);
    free(after.bytes);
}

static Vec3 part_of(GoreWorld *world, GoreActorId actor, const char *part) {
    const GorePartState *state = NULL;
    EXPECT_OK(world, gore_actor_part(world, actor, part, &state));
    return v3_from_public(state->position);
}

TEST(changed_scripts_and_models_restore_what_they_can_and_say_what_they_could_not) {
    GoreWorld *world =
        open_with("gore.enemy('ghoul', { model = 'zombie.glb', health = 100 })\n"
                  "gore.enemy('imp', { extends = 'zombie' }) gore.weapon('flail', {})\n"
                  "gore.scene(function() gore.spawn('imp', { position = { 9, 0, 0 } }) "
                  "gore.wield('flail') end)");
    GoreActorId hurt = host_world_spawn(world, "ghoul", (GoreVec3){3, 0, 0});
    GoreActorId corpse = host_world_spawn(world, "ghoul", (GoreVec3){0});
    host_world_shoot(world, hurt, "chest", 25);
    GoreCutDef cut = gore_cut_def();
    cut.point = v3_to_public(part_of(world, corpse, "left_thigh"));
    cut.normal = (GoreVec3){0, 1, 0};
    EXPECT_OK(world, gore_actor_sever(world, corpse, "left_forearm", NULL, NULL));
    EXPECT_OK(world, gore_actor_cut(world, corpse, &cut, NULL));
    host_world_run(world, 240);
    Save save = save_world(world);
    uint32_t pieces = gore_world_counts(world)->pieces;
    Vec3 head = part_of(world, corpse, "head"), hand = part_of(world, corpse, "left_hand");

    EXPECT_OK(other, host_world_load(other, "gore.enemy('ghoul', { model = 'soldier.glb', height = "
                                            "1.9, health = 200 })\n"
                                            "gore.state.added = gore.state.added or 7\n"
                                            "gore.on('world_restore', function() "
                                            "gore.emit('has', gore.state) end)"));
    const char *losses = NULL;
    EXPECT_OK(other, gore_world_restore(other, save.bytes, save.size, NULL, &losses));
    EXPECT_CONTAINS(losses, "every \"imp\" is left out");
    EXPECT_CONTAINS(losses, "the skeleton of \"ghoul\" has changed");
    EXPECT_CONTAINS(losses, "flail");
    EXPECT_NEAR(state_of(other, hurt)->health, 2 * state_of(world, hurt)->health, 1e-3);
    EXPECT(gore_world_counts(other)->pieces >= 3 && pieces >= 3, "%s", losses);
    EXPECT_NEAR_V3(part_of(other, corpse, "head"), head, 0.25f);
    EXPECT_NEAR_V3(part_of(other, corpse, "left_hand"), hand, 0.15f);
    EXPECT_CONTAINS(host_world_run(other, 1), "\"added\":7");
    free(save.bytes);
    gore_world_destroy(world);
}

TEST(a_world_that_is_too_small_or_lacks_a_model_takes_the_rest) {
    GoreWorldDef def = gore_world_def();
    def.max_actors = 3;
    GoreWorld *small = host_world_open(&def);
    const char *losses = NULL;
    EXPECT_OK(small, gore_world_restore(small, saved.bytes, saved.size, NULL, &losses));
    EXPECT_CONTAINS(losses, "limit of 3 actors");
    EXPECT_CONTAINS(losses, "platform.obj");
    const GoreCounts *counts = gore_world_counts(small);
    assert_int_equal(counts->living + counts->corpses + counts->pieces, 3);
    host_world_run(small, 5);
    gore_world_destroy(small);
}

enum { V1_PIECES = 12, V1_ACTOR_PIECES = 3 };

static void restore_kept(GoreWorld *world, const char *path) {
    Save save = save_read(path);
    const char *losses = NULL;
    EXPECT_OK(world, gore_world_restore(world, save.bytes, save.size, NULL, &losses));
    // The stock models may come to be made anew.
    EXPECT(!strstr(losses, "left out") && !strstr(losses, "section"), "%s", losses);
    free(save.bytes);
}

/// These files were written by the release that brought in version 1. Never write them anew.
TEST(saves_of_version_1_open_whole) {
    GoreWorld *world = saved_scene_open(NULL);
    restore_kept(world, "tests/fuzz/cases/save/world_v1.save");
    const GoreCounts *counts = gore_world_counts(world);
    assert_true(counts->living == 2 && counts->corpses == 3 && counts->pieces == V1_PIECES);
    EXPECT_NEAR(gore_world_time(world), 5.3, 0.02);
    assert_true(gore_world_blood_totals(world)->patch_count > 300 &&
                gore_world_blood_totals(world)->pooled > 0.1);
    expect_answer(world);

    Save save = save_read("tests/fuzz/cases/save/actor_v1.save");
    const char *losses = NULL;
    GoreActorId actor = {0};
    EXPECT_OK(world, gore_actor_restore(world, save.bytes, save.size, &actor, &losses));
    EXPECT(!strstr(losses, "left out") && !strstr(losses, "section"), "%s", losses);
    assert_int_equal(gore_world_counts(world)->pieces, V1_PIECES + V1_ACTOR_PIECES);
    free(save.bytes);
    gore_world_destroy(world);
}

/// The same goes for these.
TEST(saves_of_version_1_in_mid_action_open_whole) {
    GoreWorld *world = host_world_open(NULL);
    GoreScriptDef script = gore_script_def();
    script.path = "tests/lua/saved_fight.lua";
    EXPECT_OK(world, gore_world_load(world, &script));
    restore_kept(world, "tests/fuzz/cases/save/cam_v1.save");
    EXPECT_CONTAINS(host_world_run(world, 1), "\"event\":\"death\""); // The cam's bullet lands.

    restore_kept(world, "tests/fuzz/cases/save/fight_v1.save");
    EXPECT_OK(world, gore_world_send(world, "ask", NULL, 0));
    EXPECT_CONTAINS(
        host_world_run(world, 1),
        "\"broken\":true,\"carved\":true,\"decal\":true,\"down\":true,\"finished\":true,"
        "\"frost\":true,\"hangs\":true,\"helmet\":false,\"light\":true,\"owed\":30,"
        "\"rides\":true,\"stumbles\":true,\"sword\":true,\"vest\":80,\"view\":\"third\","
        "\"wind\":3");
    EXPECT_CONTAINS(host_world_run(world, 20), "\"weapon\":\"slow\",\"damage_type\"");
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_looks_the_same_and_knows_the_same),
        cmocka_unit_test(a_save_goes_on_alike_wherever_it_is_restored),
        cmocka_unit_test(a_repeat_keeps_only_the_nearest_of_very_much_blood),
        cmocka_unit_test(the_living_go_on_exactly_as_they_would_have_and_saving_changes_nothing),
        cmocka_unit_test(a_kill_that_was_playing_is_finished),
        cmocka_unit_test(a_death_that_a_script_was_playing_falls_and_a_bullet_flies_on),
        cmocka_unit_test(a_resting_corpse_takes_a_few_kib_and_stays_at_rest),
        cmocka_unit_test(a_truncated_or_foreign_file_is_refused_and_changes_nothing),
        cmocka_unit_test(
            changed_scripts_and_models_restore_what_they_can_and_say_what_they_could_not),
        cmocka_unit_test(a_world_that_is_too_small_or_lacks_a_model_takes_the_rest),
        cmocka_unit_test(saves_of_version_1_open_whole),
        cmocka_unit_test(saves_of_version_1_in_mid_action_open_whole),
    };
    return cmocka_run_group_tests(tests, play_scene, free_scene);
}
