// Saving scripts, models, textures and sounds while a world runs.
#include "tests/support/worlds/reload_world.h"

#include "bindings/vm/vm.h"
#include "tests/support/models/gltf_builder.h"

#include <stdio.h>
#include <string.h>

enum { MANY_LOOKS = 100 };

/// `ask(world)` sets this listener off.
#define ANSWERS(expression)                                                                        \
    "gore.on('ask', function() gore.emit('answer', { is = " expression " }) end)\n"
#define THE_ACTOR "gore.actors()[1]"

/// Ticks until a custom event of that name comes, and returns its fields.
static const char *await(GoreWorld *world, const char *name) {
    for (int tick = 0; tick < 600; tick++) {
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
            if (strcmp(event->name, name) == 0) return gore_event_json(world, event);
        }
        gore_world_tick(world);
    }
    test_fail_at(__FILE__, __LINE__, "no \"%s\" event came", name);
}

static void expect_answer(GoreWorld *world, const char *json) {
    gore_world_send(world, "ask", NULL, 0);
    const char *answer = strstr(await(world, "answer"), "\"is\":");
    EXPECT(answer, "the answer is nil, not %s", json);
    answer += strlen("\"is\":");
    EXPECT(strlen(answer) == strlen(json) + 1 && strncmp(answer, json, strlen(json)) == 0,
           "the answer is %s, not %s", answer, json);
}

static const GoreEvent *expect_outcome(GoreWorld *world, GoreEventType type) {
    const GoreEvent *event = reload_world_watch(world, MANY_LOOKS);
    EXPECT(event, "the change went unnoticed");
    EXPECT(event->type == type, "got %s", gore_event_json(world, event));
    return event;
}

static GoreWorld *start(const char *source) {
    GoreWorld *world = reload_world_open(&test_allocator, source);
    assert_int_equal(gore_world_start_scene(world), GORE_OK);
    return world;
}

static void move_file(const char *from, const char *to) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s", scratch_path(from));
    disk_remove(scratch_path(to)); // Windows would not rename over it.
    assert_int_equal(rename(path, scratch_path(to)), 0);
}

static void copy_in(const char *path, const char *name) {
    Arena arena = {.allocator = &test_allocator};
    FILE *file = fopen(path, "rb");
    enum { ROOM = 16 << 20 };
    char *bytes = ARENA_NEW(&arena, char, ROOM);
    EXPECT(file && bytes, "cannot read %s", path);
    scratch_write(name, bytes, fread(bytes, 1, ROOM, file));
    fclose(file);
    arena_free(&arena);
}

/// Each of the ways in which editors save, with the world looking between their steps.
static void save_as_editors_do(GoreWorld *world, int way, const char *text) {
    if (way == 1) { // Empty the file first.
        reload_world_write("number.lua", "");
        assert_null(reload_world_watch(world, 5));
    } else if (way == 2) { // Keep the old one as a backup.
        move_file("number.lua", "number.lua~");
        assert_null(reload_world_watch(world, 5));
    } else if (way == 3) { // Write, and then write again, formatted.
        reload_world_write("number.lua", "return 0xAA");
        assert_null(reload_world_watch(world, 1));
        reload_world_write("number.lua", "return 0xBBB");
        reload_world_watch(world, 2);
    }
    reload_world_write(way == 4 ? "draft" : "number.lua", text);
    if (way == 4) move_file("draft", "number.lua");
}

TEST(a_hundred_saves_in_every_way_lose_none) {
    reload_world_write("number.lua", "return 99");
    GoreWorld *world = start("local number = require('number')\n" ANSWERS("number"));
    for (int number = 100; number < 200; number++) {
        char text[32];
        snprintf(text, sizeof text, "return %d", number);
        save_as_editors_do(world, number % 5, text);
        expect_outcome(world, GORE_EVENT_RELOAD);
        expect_answer(world, text + strlen("return "));
    }
    assert_null(reload_world_watch(world, MANY_LOOKS));
    gore_world_destroy(world);
}

TEST(a_second_write_is_noticed_even_if_the_stamp_stays_the_same) {
    GoreWorld *world = start(ANSWERS("1"));
    reload_world_save(world, ANSWERS("2"));
    reload_world_write("game.lua", ANSWERS("3"));
    // As on a disk whose clock has not moved between the two.
    for (int i = 0; i < world_scripts(world)->watched.count; i++) {
        WatchedFile *file = &world_scripts(world)->watched.items[i];
        file->stamp = file_stamp(NULL, file->path);
    }
    expect_outcome(world, GORE_EVENT_RELOAD);
    expect_answer(world, "3");
    gore_world_destroy(world);
}

TEST(new_and_deleted_files_count) {
    GoreWorld *world = start(ANSWERS("'alone'"));
    reload_world_write("game.lua", "local word = require('later')\n" ANSWERS("word"));
    EXPECT_CONTAINS(expect_outcome(world, GORE_EVENT_SCRIPT_ERROR)->message, "later.lua");
    reload_world_write("later.lua", "return 'new'");
    expect_outcome(world, GORE_EVENT_RELOAD);
    expect_answer(world, "\"new\"");
    reload_world_write("later.lua", "");
    expect_outcome(world, GORE_EVENT_RELOAD);
    expect_answer(world, "true");
    remove(scratch_path("later.lua"));
    EXPECT_CONTAINS(expect_outcome(world, GORE_EVENT_SCRIPT_ERROR)->message, "later.lua");
    expect_answer(world, "true");
    gore_world_destroy(world);
}

TEST(a_bad_save_is_quoted_and_leaves_even_the_state_table_alone) {
    reload_world_write("rules.lua", "");
    GoreWorld *world =
        start("gore.state.kept = { 1 } require('rules')\n"
              "gore.on('fail', function() error('old') end)\n" ANSWERS("gore.state"));
    reload_world_write("rules.lua", "\r\nlocal function load() error('oops') end\r\nload()");
    reload_world_write("game.lua", "gore.state.kept[1], gore.state.more = 2, 3\nrequire('rules')");
    const GoreEvent *error = expect_outcome(world, GORE_EVENT_SCRIPT_ERROR);
    assert_string_equal(error->file, scratch_path("rules.lua"));
    assert_int_equal(error->line, 2);
    assert_string_equal(error->source, "local function load() error('oops') end");
    EXPECT_CONTAINS(error->traceback, "rules.lua:3");
    EXPECT_CONTAINS(error->traceback, "game.lua:2");
    EXPECT_CONTAINS(gore_event_json(world, error), "\"line\":2,\"source\":\"local function");
    expect_answer(world, "{\"kept\":[1]}");

    // The code that is in force is quoted as it was read, not as it is on disk.
    gore_world_send(world, "fail", NULL, 0);
    gore_world_tick(world);
    while ((error = gore_world_next_event(world)) && error->type != GORE_EVENT_SCRIPT_ERROR) {
    }
    EXPECT(error, "the listener did not fail");
    assert_string_equal(error->source, "gore.on('fail', function() error('old') end)");
    gore_world_destroy(world);
}

#define DUEL(then)                                                                                 \
    "gore.scene(function()\n"                                                                      \
    "  local victim = gore.spawn('ghoul')\n"                                                       \
    "  gore.attacker({ position = { 0, 0, 1.2 } })\n" then "end)\n"
#define GHOUL(fields) "local ghoul = gore.enemy('ghoul', { extends = 'zombie', " fields " })\n"
#define KILL(name, run) "ghoul:glory_kill('" name "', { run = function(kill) " run " end })\n"

TEST(a_scene_that_outlives_a_reload_finds_only_the_new_rules) {
    GoreWorld *world =
        start(GHOUL("") KILL("old", "") "gore.bulletcam.rule('deleted', print)\n" DUEL(
            "while not gore.state.saved do gore.wait() end\n"
            "for _, rule in ipairs(gore.bulletcam.explain({ from = { 0, 1.2, 50 },\n"
            "  to = victim:part('chest'):position(), damage = 500 }).rules) do\n"
            "  assert(rule.name ~= 'deleted') end\n"
            "victim:stagger() assert(gore.glory_kill({ victim = victim }))"));
    reload_world_save(world, GHOUL("") KILL("new", "") "gore.state.saved = true");
    EXPECT_CONTAINS(await(world, "glory_kill"), "\"name\":\"new\"");
    gore_world_destroy(world);
}

TEST(a_scene_that_outlives_a_reload_requires_the_new_module) {
    reload_world_write("word.lua", "return 'old'");
    GoreWorld *world = start("gore.scene(function() while require('word') == 'old' do gore.wait() "
                             "end gore.emit(require('word')) end)");
    reload_world_write("word.lua", "return 'newer'");
    expect_outcome(world, GORE_EVENT_RELOAD);
    await(world, "newer");
    gore_world_destroy(world);
}

TEST(a_running_kill_finishes_on_its_old_code_and_its_old_body) {
    GoreWorld *world = start(
        GHOUL("height = 2") KILL("rip", "kill:grab('left', 'head') kill:wait(0.2) "
                                        "gore.emit('old', { tall = kill.victim:height() > 1.9 })")
            DUEL("gore.spawn('ghoul', { position = { 9, 0, 0 } })\n"
                 "gore.glory_kill({ victim = victim, force = 'rip' })"));
    await(world, "glory_kill");
    reload_world_save(world, GHOUL("height = 1") ANSWERS("gore.actors()[2]:height() < 1.1"));
    EXPECT_CONTAINS(await(world, "old"), "\"tall\":true");
    EXPECT_CONTAINS(await(world, "glory_kill_end"), "finished");
    gore_world_tick(world);
    expect_answer(world, "true");
    gore_world_destroy(world);
}

TEST(a_running_cam_finishes_on_its_old_code_with_its_kill) {
    GoreWorld *world =
        start(GHOUL("") "gore.bulletcam.clear() gore.bulletcam.sequence(function(cam)\n"
                        "  cam:play('flight', { seconds = 0.2 }) gore.emit('old') end)\n" DUEL(
                            "gore.shoot({ from = { 0, 1.6, 40 }, weapon = 'sniper_rifle',\n"
                            "  to = victim:part('head'):position() })"));
    await(world, "bulletcam_start");
    reload_world_save(world, GHOUL("height = 1.2, health = 1e6"));
    await(world, "old");
    await(world, "death");
    EXPECT_CONTAINS(await(world, "bulletcam_end"), "finished");
    gore_world_destroy(world);
}

static const Actor *first_actor(GoreWorld *world) {
    return actor_after(world_simulation(world), NULL);
}

TEST(a_living_enemy_takes_a_saved_model_and_keeps_what_has_happened_to_it) {
    copy_in("content/models/zombie.glb", "ghoul.glb");
    GoreWorld *world = start(
        "gore.enemy('ghoul', { model = 'ghoul.glb', hit_weights = { leg = 1 } })\n" ANSWERS(
            "{ " THE_ACTOR ":health(), " THE_ACTOR ":has('left_hand'), " THE_ACTOR
            ":has('right_hand'), " THE_ACTOR ":has('left_eye'), " THE_ACTOR ".data.word }")
            DUEL("victim.data.word = 'mine' victim:sever('left_forearm')\n"
                 "victim:rip_out('left_eye') local thigh = victim:part('right_thigh'):position()\n"
                 "gore.shoot({ from = thigh - { 3, 0, 0 }, to = thigh, damage = 10 })\n"
                 "victim:play('walk') gore.wait(0.5) gore.emit('ready')"));
    await(world, "ready");
    const Actor before = *first_actor(world);
    assert_true(before.wound_count > 0);
    copy_in("content/models/soldier.glb", "ghoul.glb");
    expect_outcome(world, GORE_EVENT_RELOAD);

    const Actor *after = first_actor(world);
    assert_false(actor_character(after)->model->outdated);
    assert_int_equal(after->wound_count, before.wound_count);
    const Playback *playing = &after->animator.fades[after->animator.fade_count - 1];
    assert_ptr_equal(playing->clip, after->type->roles[ROLE_WALK]);
    EXPECT_NEAR(playing->time, before.animator.fades[before.animator.fade_count - 1].time, 0);
    expect_answer(world, "[90,false,true,false,\"mine\"]");
    gore_actor_kill(world, ID_OF(GoreActorId, after->id));
    gore_world_update(world, 0.25);
    assert_non_null(gore_world_draw_list(world));

    reload_world_write("ghoul.glb", "glTF, but cut short");
    EXPECT_CONTAINS(expect_outcome(world, GORE_EVENT_SCRIPT_ERROR)->source, "ghoul.glb");
    gore_world_destroy(world);
}

#define WEARING(model)                                                                             \
    "gore.enemy('ghoul', { model = '" model "', health = 1e5 })\n" ANSWERS(THE_ACTOR ":kind()")

TEST(an_enemy_that_bleeds_flinches_and_walks_can_change_to_any_body) {
    GoreWorld *world = start(WEARING("demon.glb") DUEL(
        "victim:walk({ to = { 0, 0, 50 } })\n"
        "while true do\n"
        "  local parts = victim:parts() local part = parts[#parts]\n"
        "  victim:look_at({ target = { 5, 2, 0 } }) victim:pose(part, { rotation = { 9, 0, 0 } })\n"
        "  victim:trail_guts({ point = part:position() }) gore.emitter('blood_drops', { from = "
        "part })\n"
        "  gore.shoot({ from = part:position() + { 2, 1, 2 }, to = part:position(), damage = 1 })\n"
        "  victim:drain() victim:sever(part) gore.wait(0.25) gore.emit('hurt')\n"
        "end\n"));
    const char *const bodies[][2] = {{WEARING("serpent.glb"), "\"creature\""},
                                     {WEARING("soldier.glb"), "\"humanoid\""},
                                     {WEARING("demon.glb"), "\"humanoid\""}};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        await(world, "hurt");
        reload_world_save(world, bodies[i][0]);
        assert_non_null(gore_world_draw_list(world));
        expect_answer(world, bodies[i][1]);
        assert_non_null(gore_world_draw_list(world));
    }
    gore_world_destroy(world);
}

#define ARMORED(fields)                                                                            \
    "gore.enemy('ghoul', { extends = 'soldier', " fields                                           \
    " })\n" ANSWERS("{ " THE_ACTOR ":attachments(), " THE_ACTOR ":attachment('vest').health }")

TEST(armour_keeps_its_share_of_health_through_a_reload) {
    GoreWorld *world =
        start(ARMORED("") "gore.scene(function()\n"
                          "  gore.spawn('ghoul'):damage({ part = 'chest', damage = 25 })\n"
                          "  gore.emit('ready') end)");
    await(world, "ready");
    reload_world_save(world,
                      ARMORED("height = 3, armor = { helmet = false, boots = { covers = 'foot' }, "
                              "vest = { mesh = 'vest', health = 400 } }"));
    expect_answer(world, "[[\"vest\",\"boots\"],300]");
    assert_non_null(gore_world_draw_list(world));
    reload_world_write("game.lua", ARMORED("armor = { vest = { mesh = 'vets' } }"));
    EXPECT_CONTAINS(expect_outcome(world, GORE_EVENT_SCRIPT_ERROR)->message,
                    "did you mean \"vest\"");
    gore_world_destroy(world);
}

#define STUMBLER(model)                                                                            \
    "gore.enemy('ghoul', { model = '" model "' })\n" ANSWERS(                                      \
        "{ " THE_ACTOR ":stumbling() ~= nil, " THE_ACTOR ":velocity():length() > 0 }")

TEST(a_stumble_goes_on_through_a_reload_and_stops_in_a_new_body) {
    GoreWorld *world =
        start(STUMBLER("soldier.glb") "gore.scene(function()\n"
                                      "  gore.spawn('ghoul'):stumble({ velocity = { 0, 0, 2 } })\n"
                                      "  gore.wait(0.1) gore.emit('ready') end)");
    await(world, "ready");
    reload_world_save(world, STUMBLER("soldier.glb") "-- saved again\n");
    expect_answer(world, "[true,true]");
    reload_world_save(world, STUMBLER("serpent.glb"));
    expect_answer(world, "[false,false]");
    gore_world_destroy(world);
}

TEST(a_serpent_keeps_its_chain_in_a_new_body) {
    GoreWorld *world = start("gore.scene(function() gore.spawn('serpent')"
                             ":chain({ head = 'head', tail = 'spine_20' }) gore.wait(0.1) "
                             "gore.emit('ready') end)");
    await(world, "ready");
#define STEERS ANSWERS(THE_ACTOR ":follow({ points = { { 5, 2, 5 } } }) > 0")
    reload_world_save(world, "gore.enemy('serpent', { mass = 50 })" STEERS);
    expect_answer(world, "true");
    reload_world_save(world, "gore.enemy('serpent', { scale = 0.5 })" STEERS);
    expect_answer(world, "true");
    gore_world_destroy(world);
}

/// Saves a picture of one pixel beside the models.
static void save_texture(uint8_t red) {
    GltfBuilder builder = gltf_builder();
    gltf_add_png(&builder, (uint8_t[]){red, 0, 0, 255}, 1);
    scratch_write("skin.png", builder.bytes.characters, builder.bytes.length);
    gltf_builder_free(&builder);
}

static const GoreTexture *first_texture(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    assert_int_equal(list->item_count, 1);
    return list->items[0]->ranges[0].material->color_texture;
}

TEST(a_level_takes_a_texture_that_appears_or_is_saved) {
    GltfBuilder builder = gltf_triangle();
    GLTF_FLOATS(&builder, "VEC2", 0, 0, 1, 0, 0, 1);
    gltf_write(
        &builder, "wall.glb",
        "'images':[{'uri':'skin.png'}],'textures':[{'source':0}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]," GLTF_SHOWN(
            ",'TEXCOORD_0':1", ",'material':0"));
    GoreWorld *world =
        start("gore.scene(function() gore.ground(false) gore.mesh({ model = 'wall.glb' }) end)");
    assert_null(first_texture(world));
    for (uint8_t red = 10; red <= 20; red += 10) {
        save_texture(red);
        expect_outcome(world, GORE_EVENT_RELOAD);
        assert_int_equal(first_texture(world)->pixels[0], red);
    }
    assert_null(reload_world_watch(world, MANY_LOOKS));
    gore_world_destroy(world);
}

TEST(a_check_reports_every_mistake_and_changes_nothing) {
    GoreWorld *world = start("gore.state.word = 'kept'\n" ANSWERS("gore.state.word"));
    reload_world_write("other.lua", "gore.state.word = 'changed'\n"
                                    "gore.enemy('a', { helth = 1 })\n"
                                    "gore.scene(function() gore.wiat() end)");
    assert_int_equal(gore_world_check(world, scratch_path("other.lua")), GORE_SCRIPT_ERROR);
    EXPECT_CONTAINS(gore_world_error(world), "other.lua:2: unknown field");
    assert_int_equal(gore_world_next_event(world)->line, 2);
    assert_string_equal(gore_world_next_event(world)->source,
                        "gore.scene(function() gore.wiat() end)");
    reload_world_write("other.lua", ANSWERS("'other'"));
    assert_int_equal(gore_world_check(world, scratch_path("other.lua")), GORE_OK);
    assert_null(reload_world_watch(world, MANY_LOOKS));
    expect_answer(world, "\"kept\"");
    gore_world_destroy(world);
}

TEST(a_saved_sound_gets_a_new_key) {
    copy_in("content/sounds/punch_1.wav", "roar.wav");
    GoreWorld *world = start("gore.sound('roar', { files = { 'roar.wav' } })");
    gore_world_play_sound(world, "roar", NULL);
    uint64_t key = gore_world_next_cue(world)->key;
    copy_in("content/sounds/punch_2.wav", "roar.wav");
    expect_outcome(world, GORE_EVENT_RELOAD);
    gore_world_play_sound(world, "roar", NULL);
    assert_true(gore_world_next_cue(world)->key != key);
    gore_world_destroy(world);
}

/// A reload's worth of every kind of closure, and a weapon whose model nothing else holds.
static const char busy_script[] = GHOUL("")
    KILL("rip", "print(ghoul)") "ghoul:death('fall', { run = function() print(ghoul) end })\n"
                                "ghoul:bulletcam_rule('rule', function() print(ghoul) end) "
                                "gore.cut_rule(function() end)\n"
                                "gore.weapon('gun', {}):hold({ model = 'weapons/pistol.glb' })";

TEST(reloads_keep_no_memory_and_import_nothing_again) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorld *world = reload_world_open(&counter.allocator, busy_script);
    const Assets *assets = world_assets(world);
    const int model_count = assets->models.count;
    assert_true(model_count >= 3); // Its own, the gun's, one that lends clips, and those preloaded.
    long blocks = 0;
    for (int i = 0; i < 12; i++) {
        reload_world_save(world, busy_script);
        gore_world_tick(world);
        if (i == 3) blocks = counter.live_blocks;
        // An import starts the list of files anew, which would lose this mark.
        assert_int_equal(assets->models.count, model_count);
        for (int model = 0; model < assets->models.count; model++) {
            char *mark = &assets->models.items[model]->files.items[0].path[PATH_CAPACITY - 1];
            assert_int_equal((*mark)++, i);
        }
    }
    // One load that stayed would be thousands of blocks.
    EXPECT(counter.live_blocks < blocks + 200, "%ld blocks became %ld", blocks,
           counter.live_blocks);
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_saves_in_every_way_lose_none),
        cmocka_unit_test(a_second_write_is_noticed_even_if_the_stamp_stays_the_same),
        cmocka_unit_test(new_and_deleted_files_count),
        cmocka_unit_test(a_bad_save_is_quoted_and_leaves_even_the_state_table_alone),
        cmocka_unit_test(a_scene_that_outlives_a_reload_finds_only_the_new_rules),
        cmocka_unit_test(a_scene_that_outlives_a_reload_requires_the_new_module),
        cmocka_unit_test(a_running_kill_finishes_on_its_old_code_and_its_old_body),
        cmocka_unit_test(a_running_cam_finishes_on_its_old_code_with_its_kill),
        cmocka_unit_test(a_living_enemy_takes_a_saved_model_and_keeps_what_has_happened_to_it),
        cmocka_unit_test(an_enemy_that_bleeds_flinches_and_walks_can_change_to_any_body),
        cmocka_unit_test(armour_keeps_its_share_of_health_through_a_reload),
        cmocka_unit_test(a_stumble_goes_on_through_a_reload_and_stops_in_a_new_body),
        cmocka_unit_test(a_serpent_keeps_its_chain_in_a_new_body),
        cmocka_unit_test(a_level_takes_a_texture_that_appears_or_is_saved),
        cmocka_unit_test(a_check_reports_every_mistake_and_changes_nothing),
        cmocka_unit_test(a_saved_sound_gets_a_new_key),
        cmocka_unit_test(reloads_keep_no_memory_and_import_nothing_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
