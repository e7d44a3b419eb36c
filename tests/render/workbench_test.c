// Repeating kills, forcing choices and looking on, in a game with no window.
#include "tests/support/worlds/windowless_game.h"

#include "base/random.h"
#include "tests/support/testing.h"

#include <string.h>

/// Each death prints how it came and the pose that it found; and later, where the body went.
#define REPORTS                                                                                    \
    "local function at(v) return ('%.4f %.4f %.4f'):format(v.x, v.y, v.z) end\n"                   \
    "gore.on('death', function(event)\n"                                                           \
    "  local victim, hit = event.actor, event.hit or {}\n"                                         \
    "  local parts = victim:parts()\n"                                                             \
    "  print(('death %s %s %s %s, %d parts, %s, %s'):format(victim.enemy, event.cause,\n"          \
    "    tostring(hit.part), tostring(hit.damage), #parts, at(parts[#parts]:position()),\n"        \
    "    victim.data.death and victim.data.death.name or 'no table'))\n"                           \
    "  gore.wait(0.5)\n"                                                                           \
    "  print('fell ' .. (victim:exists() and at(victim:position()) or 'apart'))\n"                 \
    "end)\n"                                                                                       \
    "gore.on('glory_kill', function(event) print('glory ' .. event.name) end)\n"                   \
    "gore.on('bulletcam_start', function(event) print('cam ' .. event.name) end)\n"

/// A ghoul walks at the player from `distance` metres, while another, far aside, rolls dice.
#define GAME(fields, distance, more)                                                               \
    REPORTS "local chase = require('behaviors.chase')\n"                                           \
            "local ghoul = gore.enemy('ghoul', { extends = 'zombie', " fields " })\n"              \
            "gore.scene(function()\n"                                                              \
            "  gore.attacker({ position = { 0, 0, " distance " }, forward = { 0, 0, -1 },\n"       \
            "                  eye = { 0, 1.25, " distance " } })\n"                               \
            "  gore.start(chase, gore.spawn('ghoul'))\n"                                           \
            "  while true do math.random() gore.wait(0.31) end\n"                                  \
            "end)\n" more

static const char *heard(const WindowlessGame *game, const char *start) {
    const char *rest = game_console_line(game, start);
    EXPECT(rest, "no line starts with \"%s\"; the last is: %s", start,
           game->workbench->console.lines[0].text);
    return rest;
}

static void forget(WindowlessGame *game) {
    game->workbench->console.line_count = 0;
}

static void type_line(WindowlessGame *game, const char *line) {
    game->workbench->console.open = true;
    console_type(&game->workbench->console, line);
    game_press(game, SDLK_RETURN);
    game_press(game, SDLK_ESCAPE);
}

static void play_repeat_out(WindowlessGame *game) {
    EXPECT(workbench_is_repeating(game->workbench), "%s", game->hud.feed[0].text);
    while (!workbench_is_paused(game->workbench)) game_play(game, 0.5);
}

static GoreVec3 read_point(const char *text) {
    char *rest = NULL;
    float x = strtof(text, &rest), y = strtof(rest, &rest);
    return (GoreVec3){x, y, strtof(rest, NULL)};
}

/// Plays until the kill is over, repeats it, and expects the same death and the same fall.
static void expect_repeat_within(WindowlessGame *game, const char *cause, float metres) {
    char death[CONSOLE_LINE_CAPACITY];
    for (int i = 0; i < 40 && !game_console_line(game, "fell "); i++) game_play(game, 0.5);
    SDL_strlcpy(death, heard(game, "death "), sizeof death);
    GoreVec3 fell = read_point(heard(game, "fell "));
    assert_string_equal(game->workbench->history.kill.cause, cause);
    forget(game);
    game_press(game, SDLK_k);
    play_repeat_out(game);
    assert_string_equal(heard(game, "death "), death);
    GoreVec3 again = read_point(heard(game, "fell "));
    float error = hypotf(hypotf(again.x - fell.x, again.y - fell.y), again.z - fell.z);
    EXPECT(error <= metres, "it fell %g m from where it had", error);
}

static void expect_faithful_repeat(WindowlessGame *game, const char *cause) {
    expect_repeat_within(game, cause, 0.001f);
}

TEST(a_walking_flinching_maimed_victim_dies_as_it_did) {
    WindowlessGame *game = game_open(GAME("health = 60, stagger_below = 0", "5", ""));
    type_line(game, "target:sever('left_forearm')");
    game_play(game, 1);
    game_fire(game, "pistol");
    game_play(game, 0.25);
    game_fire(game, "pistol");
    // The ragdoll of a flinch is rebuilt from its pose, and the handler behind it has gone.
    expect_repeat_within(game, "pistol", 0.15f);
    assert_null(strstr(heard(game, "death "), "15 parts"));
    game_close(game);
}

TEST(kills_that_take_time_come_out_the_same) {
    WindowlessGame *game = game_open(GAME("health = 150", "1.4", ""));
    game_fire(game, "sword");
    game_play(game, 0.8);
    if (!game_console_line(game, "death ")) game_fire(game, "sword");
    expect_faithful_repeat(game, "sword");
    game_close(game);

    game = game_open(GAME("health = 20, gib_at = false", "11", ""));
    game_fire(game, "grenade");
    expect_faithful_repeat(game, "grenade");
    game_close(game);

    game = game_open(GAME("", "3", ""));
    game_fire(game, "acid");
    expect_faithful_repeat(game, "acid");
    assert_false(game->workbench->history.kill.plays_scene);
    game_close(game);
}

TEST(a_glory_kill_and_a_cam_come_out_the_same) {
    WindowlessGame *game = game_open(GAME("", "1.5", ""));
    type_line(game, "target:stagger()");
    game_play(game, 0.5);
    workbench_apply(game->workbench, (Entry){ENTRY_SEND, .text = "input_melee"});
    expect_faithful_repeat(game, "glory kill");
    game_close(game);

    game = game_open(GAME("walk_speed = 0.3", "30", "gore.bulletcam.clear()"));
    game_play(game, 0.5);
    game_fire(game, "sniper_rifle");
    expect_faithful_repeat(game, "sniper_rifle");
    heard(game, "cam ");
    game_close(game);
}

TEST(a_flying_chain_keeps_its_coils) {
    WindowlessGame *game =
        game_open(REPORTS "gore.scene(function()\n"
                          "  gore.attacker({ position = { 0, 0, 9 } })\n"
                          "  local serpent = gore.spawn('serpent')\n"
                          "  gore.start(gore.enemy_field(serpent, 'behavior'), serpent)\n"
                          "end)");
    game_play(game, 3);
    type_line(game, "target:ragdoll()");
    expect_faithful_repeat(game, "ragdoll");
    game_close(game);
}

TEST(a_scenes_own_kill_is_repeated_by_playing_the_scene) {
    WindowlessGame *game = game_open(
        REPORTS "gore.scene(function()\n"
                "  local victim = gore.spawn('zombie')\n"
                "  gore.wait(2)\n"
                "  gore.shoot({ from = { 0, 1, 3 }, to = victim:part('chest'):position(),\n"
                "               weapon = 'sniper_rifle' })\n"
                "end)");
    expect_faithful_repeat(game, "sniper_rifle");
    game_close(game);
}

TEST(a_repeat_has_the_earlier_corpses_and_blood_and_a_quick_load_goes_back) {
    WindowlessGame *game = game_open(GAME("health = 1", "4", ""));
    GoreWorld *world = game->inputs.world, *repeated = game->workbench->repeat.inputs.world;
    game_press(game, SDLK_F10);
    assert_string_equal(game->hud.feed[0].text, "save with F9 first");
    type_line(game, "gore.spawn('zombie', { position = { 5, 0, 0 } }):gib()");
    game_play(game, 1.5);
    game_press(game, SDLK_F9);
    GoreCounts before = *gore_world_counts(world);
    uint32_t patches = gore_world_blood_totals(world)->patch_count;
    forget(game);
    game_fire(game, "pistol");
    game_play(game, 0.1);
    game_press(game, SDLK_k);
    assert_true(before.pieces > 10 && gore_world_counts(repeated)->pieces == before.pieces);
    assert_true(patches > 10 && gore_world_blood_totals(repeated)->patch_count == patches);

    assert_int_equal(gore_world_counts(world)->living, 0);
    game_press(game, SDLK_F10);
    assert_false(workbench_is_repeating(game->workbench));
    assert_memory_equal(gore_world_counts(world), &before, sizeof before);
    forget(game);
    game_fire(game, "pistol");
    expect_faithful_repeat(game, "pistol");
    game_close(game);
}

/// Of everything that would be drawn.
static uint64_t hash_of_poses(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    uint64_t hash = list->item_count;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        hash = hash_bytes(item->bones, item->bone_count * sizeof *item->bones, hash);
    }
    return hash;
}

static uint64_t poses_at(WindowlessGame *game, int tick) {
    repeat_seek(&game->workbench->repeat, tick);
    while (game->workbench->repeat.tick != tick) workbench_update(game->workbench, 0.1f);
    return hash_of_poses(workbench_shown_world(game->workbench));
}

#define GIBS(speed)                                                                                \
    GAME("health = 1", "4",                                                                        \
         "local kills = 0\n"                                                                       \
         "ghoul:on('death', function(victim)\n"                                                    \
         "  kills = kills + 1\n"                                                                   \
         "  gore.state.kills = (gore.state.kills or 0) + 1\n"                                      \
         "  victim:gib({ scatter = " speed " * kills * gore.state.kills })\n"                      \
         "end)")

TEST(scrubbing_shows_the_same_frames_until_a_save_changes_them) {
    WindowlessGame *game = game_open(GIBS("2"));
    game_fire(game, "pistol");
    game_play(game, 0.3);
    uint64_t live = hash_of_poses(game->inputs.world);
    game_press(game, SDLK_k);
    uint64_t early = poses_at(game, 10), late = poses_at(game, 50);
    assert_true(early != late);
    assert_true(poses_at(game, 10) == early && poses_at(game, 50) == late);

    game_save(game, GIBS("5"));
    workbench_update(game->workbench, 0.1f);
    assert_true(workbench_is_paused(game->workbench) && game->workbench->repeat.position == 50);
    assert_true(poses_at(game, 50) != late);
    game_save(game, GIBS("2"));
    assert_true(poses_at(game, 50) == late);

    workbench_leave_repeat(game->workbench);
    assert_true(hash_of_poses(game->inputs.world) == live);
    game_close(game);
}

static void pick(WindowlessGame *game, PickerList list, const char *table, const char *name) {
    Workbench *workbench = game->workbench;
    int count = gore_workbench_table(workbench_shown_world(workbench), table, NULL, workbench->rows,
                                     MAX_ROWS);
    workbench->picker.open = true;
    workbench->picker.list = list;
    for (workbench->picker.cursor = 0;
         strcmp(workbench->rows[workbench->picker.cursor].name, name) != 0;)
        EXPECT(++workbench->picker.cursor < count, "no %s is called %s", table, name);
    forget(game);
    game_press(game, SDLK_RETURN);
    workbench->picker.open = false;
}

static const GoreRow *row_named(WindowlessGame *game, const char *table, const char *name) {
    Workbench *workbench = game->workbench;
    int count = gore_workbench_table(workbench_shown_world(workbench), table, NULL, workbench->rows,
                                     MAX_ROWS);
    for (int i = 0; i < count; i++) {
        if (strncmp(workbench->rows[i].name, name, strlen(name)) == 0) return &workbench->rows[i];
    }
    test_fail_at(__FILE__, __LINE__, "the %s have no row %s", table, name);
}

TEST(picks_are_forced_on_the_game_and_on_the_repeat) {
    WindowlessGame *game =
        game_open(GAME("health = 1", "4", "ghoul:on('death', function(victim) victim:gib() end)"));
    pick(game, LIST_DEATH, "death", "swept");
    game_fire(game, "pistol");
    game_play(game, 0.1);
    assert_non_null(strstr(heard(game, "death ghoul"), "swept"));
    assert_string_equal(row_named(game, "decisions", "distance")->note, "too close");
    assert_string_equal(row_named(game, "decisions", "drop")->note,
                        "zone is torso, not head or neck");

    game_play(game, 0.3);
    game_fire(game, "pistol"); // It kills nothing, so it is not put to the cam's rules.
    game_play(game, 0.1);
    gore_workbench_table(game->inputs.world, "decisions", NULL, game->workbench->rows, 3);
    assert_string_equal(game->workbench->rows[2].name, "Death");

    game_press(game, SDLK_k);
    pick(game, LIST_CAM, "cam", "side");
    play_repeat_out(game);
    assert_string_equal(heard(game, "cam "), "side");
    assert_true(row_named(game, "cameras", "orbit")->has_view);

    pick(game, LIST_CAM, "cam", "(never)");
    pick(game, LIST_WEAPON, "weapon", "sniper_rifle");
    pick(game, LIST_ENEMY, "enemy", "crawler");
    play_repeat_out(game);
    heard(game, "death crawler hit chest");
    assert_null(game_console_line(game, "cam "));

    pick(game, LIST_ENEMY, "enemy", "crawler");
    pick(game, LIST_GLORY, "glory", "arm_rip");
    play_repeat_out(game);
    assert_string_equal(heard(game, "glory "), "arm_rip");
    game_close(game);
}

static void drop(WindowlessGame *game, const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    workbench_handle_event(game->workbench, &event);
    game_play(game, 0.1); // NOLINT(clang-analyzer-unix.Malloc): the workbench frees the path
}

#define EMPTY_SCENE REPORTS "gore.scene(function() gore.attacker({ position = { 0, 0, 0 } }) end)"

TEST(a_dropped_model_spawns_and_outlives_a_reload) {
    WindowlessGame *game = game_open(EMPTY_SCENE);
    drop(game, game->path);
    assert_non_null(strstr(game->hud.feed[0].text, "game.lua"));
    assert_int_equal(gore_world_counts(game->inputs.world)->living, 0);

    drop(game, "content/models/soldier.glb");
    game_save(game, EMPTY_SCENE "\n");
    type_line(game, "'at', target:position():flat(), target:ragdoll()");
    assert_string_equal(heard(game, "\"at\", "), "(0, 0, -4)");
    expect_faithful_repeat(game, "ragdoll");
    heard(game, "death soldier.glb");
    game_close(game);
}

TEST(the_console_keeps_variables_and_history_and_survives_mistakes) {
    WindowlessGame *game = game_open(GAME("", "4", ""));
    Console *console = &game->workbench->console;
    type_line(game, "seen = { target:health(), name = target.enemy }");
    type_line(game, "target:helth()");
    assert_non_null(strstr(heard(game, "error: "), "did you mean \"health\"?"));
    type_line(game, "while true do end");
    type_line(game, "seen");
    assert_string_equal(console->lines[0].text, "{ 100, name = \"ghoul\" }");
    assert_string_equal(game->hud.error.message, "");
    type_line(game, "target, target:part('head')");
    assert_string_equal(console->lines[0].text, "ghoul #1, head of ghoul #1");

    console->open = true;
    for (int i = 0; i < 4; i++) game_press(game, SDLK_UP);
    assert_string_equal(console->input, "target:helth()");
    for (int i = 0; i < 5; i++) game_press(game, SDLK_BACKSPACE);
    game_press(game, SDLK_TAB);
    assert_string_equal(console->input, "target:he");
    console_type(console, "a");
    game_press(game, SDLK_TAB);
    assert_string_equal(console->input, "target:health");
    game_close(game);
}

typedef struct Totals {
    int lines, arrows, solids, facets;
    char names[2048];
} Totals;

static void count_line(void *totals, GoreVec3 from, GoreVec3 to, float width, uint32_t color) {
    (void)from, (void)to, (void)width, (void)color;
    ((Totals *)totals)->lines++;
}

static void note_name(void *context, GoreVec3 point, uint32_t color, const char *text) {
    Totals *totals = context;
    (void)point, (void)color;
    SDL_strlcat(totals->names, text, sizeof totals->names);
    SDL_strlcat(totals->names, ";", sizeof totals->names);
}

static void count_arrow(void *totals, GoreVec3 from, GoreVec3 to, uint32_t color,
                        const char *text) {
    ((Totals *)totals)->arrows += to.x > from.x;
    note_name(totals, to, color, text);
}

static void count_solid(void *totals, const GoreVec3 *points, int count, uint32_t color) {
    (void)points, (void)color;
    ((Totals *)totals)->solids += count >= 4;
}

static void count_facet(void *totals, const GoreVec3 corners[3], uint32_t color) {
    (void)corners, (void)color;
    ((Totals *)totals)->facets++;
}

TEST(sketches_show_the_scripts_figures_and_leave_no_trace) {
    uint64_t digests[2];
    Totals totals = {0};
    const GoreDebugDraw draw = {&totals,     count_line,  count_arrow,
                                count_solid, count_facet, note_name};
    for (int looks = 0; looks < 2; looks++) {
        WindowlessGame *game = game_open(
            GAME("hit_weights = { liver = 7, hand = function() print(math.random()) return 3 end }",
                 "4", ""));
        type_line(game, "target:push({ impulse = { 80, 0, 0 }, part = 'chest' })");
        GoreCamera camera = gore_world_camera(game->inputs.world);
        if (looks)
            gore_workbench_debug_draw(game->inputs.world, &camera, GORE_DEBUG_PARTS - 1, 0, &draw);
        type_line(game, "gore.emit('roll', { is = math.random() })");
        digests[looks] = game->inputs.digest;
        assert_true(!game_console_line(game, "0.") && !game_console_line(game, "error"));
        game_close(game);
    }
    assert_true(digests[0] == digests[1]);
    assert_true(totals.solids >= 15 && totals.lines > 14 && totals.facets > 1000 &&
                totals.arrows == 1);
    EXPECT(strstr(totals.names, "left_hand ×3;") && strstr(totals.names, "liver ×7;") &&
               strstr(totals.names, "80 N·s;"),
           "%s", totals.names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walking_flinching_maimed_victim_dies_as_it_did),
        cmocka_unit_test(kills_that_take_time_come_out_the_same),
        cmocka_unit_test(a_glory_kill_and_a_cam_come_out_the_same),
        cmocka_unit_test(a_flying_chain_keeps_its_coils),
        cmocka_unit_test(a_scenes_own_kill_is_repeated_by_playing_the_scene),
        cmocka_unit_test(a_repeat_has_the_earlier_corpses_and_blood_and_a_quick_load_goes_back),
        cmocka_unit_test(scrubbing_shows_the_same_frames_until_a_save_changes_them),
        cmocka_unit_test(picks_are_forced_on_the_game_and_on_the_repeat),
        cmocka_unit_test(a_dropped_model_spawns_and_outlives_a_reload),
        cmocka_unit_test(the_console_keeps_variables_and_history_and_survives_mistakes),
        cmocka_unit_test(sketches_show_the_scripts_figures_and_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
