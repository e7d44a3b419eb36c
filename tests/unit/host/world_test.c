// The public C API, used as a host would.
#include "tests/support/testing.h"

#include "base/random.h"
#include "world/world_state.h"

#include <gore/gore.h>

#include <string.h>

static GoreWorld *open_world(const GoreAllocator *allocator) {
    GoreWorldDef def = gore_world_def();
    def.allocator = *allocator;
    def.search_paths = (const char *[]){"content/models"};
    def.search_path_count = 1;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    return world;
}

static GoreResult load(GoreWorld *world, const char *source) {
    GoreScriptDef def = gore_script_def();
    def.path = scratch_write("game.lua", source, strlen(source));
    return gore_world_load(world, &def);
}

static GoreActorId spawn(GoreWorld *world, const char *enemy) {
    GoreActorId actor;
    EXPECT(gore_actor_spawn(world, enemy, NULL, &actor) == GORE_OK, "%s", gore_world_error(world));
    return actor;
}

static Vec3 part_position(GoreWorld *world, GoreActorId actor, const char *name) {
    const GorePartState *part = NULL;
    EXPECT(gore_actor_part(world, actor, name, &part) == GORE_OK, "%s", gore_world_error(world));
    return v3_from_public(part->position);
}

/// The last unread event of that type, or null.
static const GoreEvent *last_event(GoreWorld *world, GoreEventType type) {
    const GoreEvent *event = NULL, *last = NULL;
    while ((event = gore_world_next_event(world))) last = event->type == type ? event : last;
    return last;
}

static const GoreHit *shoot(GoreWorld *world, GoreActorId actor, const char *part, float damage) {
    GoreShotDef shot = gore_shot_def();
    shot.from = shot.to = v3_to_public(part_position(world, actor, part));
    shot.from.z -= 3;
    shot.has_damage = true;
    shot.damage = damage;
    assert_int_equal(gore_world_shoot(world, &shot), GORE_OK);
    const GoreEvent *event = last_event(world, GORE_EVENT_HIT);
    EXPECT(event, "the shot missed");
    return event->hit;
}

/// Saves the script, and lets the world notice.
static const GoreEvent *save(GoreWorld *world, const char *source, GoreEventType outcome) {
    scratch_write("game.lua", source, strlen(source));
    gore_world_watch(world);
    gore_world_watch(world);
    const GoreEvent *event = last_event(world, outcome);
    EXPECT(event, "saving gave no event of type %d", outcome);
    return event;
}

#define GHOUL(fields) "local ghoul = gore.enemy('ghoul', { extends = 'zombie', " fields " })\n"

TEST(a_reload_gives_the_living_new_rules_and_a_bad_one_changes_nothing) {
    GoreWorld *world = open_world(&test_allocator);
    assert_int_equal(load(world, GHOUL("hit_weights = { pelvis = 2 }")), GORE_OK);
    GoreActorId ghoul = spawn(world, "ghoul");
    EXPECT_NEAR(shoot(world, ghoul, "pelvis", 5)->damage, 10, 0);

    save(world, GHOUL("hit_weights = { pelvis = 3 }"), GORE_EVENT_RELOAD);
    EXPECT_NEAR(shoot(world, ghoul, "pelvis", 5)->damage, 15, 0);
    const GoreEvent *error =
        save(world, GHOUL("hit_weights = { pelvis = 9 }") "math.max = nil error('x')",
             GORE_EVENT_SCRIPT_ERROR);
    EXPECT_CONTAINS(error->message, "game.lua:2: x");
    EXPECT_NEAR(shoot(world, ghoul, "pelvis", 5)->damage, 15, 0);
    save(world, GHOUL("height = 3") "assert(math.max)", GORE_EVENT_RELOAD);

    const GoreActorState *now = NULL;
    assert_int_equal(gore_actor_state(world, ghoul, &now), GORE_OK);
    EXPECT_NEAR(now->health, 100 - 10 - 15 - 15, 0);
    EXPECT_NEAR(now->height, 3, 1e-5);
    EXPECT_NEAR(shoot(world, ghoul, "pelvis", 5)->damage, 5, 0); // The deleted weight is gone.
    gore_world_destroy(world);
}

TEST(a_running_handler_finishes_on_its_old_code_and_state_outlives_the_reload) {
    GoreWorld *world = open_world(&test_allocator);
    assert_int_equal(load(world, GHOUL("") "ghoul:on('death', function() gore.state.kills = 1 "
                                           "gore.wait(0.1) gore.emit('old') end)"),
                     GORE_OK);
    gore_actor_kill(world, spawn(world, "ghoul"));
    gore_world_tick(world);
    save(world, GHOUL("") "ghoul:on('death', function() gore.emit('new', gore.state) end)",
         GORE_EVENT_RELOAD);
    gore_world_update(world, 0.2);
    assert_string_equal(last_event(world, GORE_EVENT_CUSTOM)->name, "old");
    gore_actor_kill(world, spawn(world, "ghoul"));
    gore_world_tick(world);
    assert_string_equal(last_event(world, GORE_EVENT_CUSTOM)->fields, "{\"kills\":1}");
    gore_world_destroy(world);
}

TEST(the_frame_rate_does_not_change_where_a_corpse_lands) {
    const int rates[] = {15, 60, 240};
    Vec3 places[COUNT_OF(rates)];
    for (int i = 0; i < COUNT_OF(rates); i++) {
        GoreWorld *world = open_world(&test_allocator);
        GoreActorId zombie = spawn(world, "zombie");
        shoot(world, zombie, "pelvis", 150);
        for (int frame = 0; frame < 2 * rates[i]; frame++) gore_world_update(world, 1.0 / rates[i]);
        places[i] = part_position(world, zombie, "head");
        EXPECT_NEAR(gore_world_time(world), 2, 1e-9);
        EXPECT_NEAR_V3(places[i], places[0], 0);
        gore_world_destroy(world);
    }
    assert_true(places[0].y < 0.6f);
}

/// The first actor's item: actors are listed first.
static const GoreDrawItem *first_item(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT(list && list->item_count > 0, "nothing is drawn");
    return list->items[0];
}

TEST(a_ragdoll_is_drawn_moving_evenly_at_a_hundredth_of_the_speed) {
    GoreWorld *world = open_world(&test_allocator);
    GorePlaceDef place = gore_place_def();
    place.position.y = 100;
    GoreActorId zombie;
    gore_actor_spawn(world, "zombie", &place, &zombie);
    GorePushDef push = gore_push_def();
    push.velocity.x = 6;
    gore_actor_ragdoll(world, zombie, &push);
    gore_world_update(world, 0.2);
    gore_world_set_time_scale(world, 0.01f);
    gore_world_tick(world);
    float x = first_item(world)->center.x;
    for (int tick = 0; tick < 250; tick++) {
        gore_world_tick(world);
        EXPECT_NEAR(first_item(world)->center.x - x, 6 * 0.01 / 60, 0.0002);
        x = first_item(world)->center.x;
    }
    gore_world_destroy(world);
}

/// Where the item's first wound is now, moving as the vertex nearest to it does.
static Vec3 posed_wound(const GoreDrawItem *item) {
    EXPECT(item->wound_count > 0, "there is no wound");
    Vec3 center = v3_from_public(item->wounds[0].center);
    const GoreVertex *nearest = item->mesh->vertices;
    for (const GoreVertex *vertex = nearest;
         vertex < item->mesh->vertices + item->mesh->vertex_count; vertex++) {
        if (v3_distance(v3_from_public(vertex->position), center) <
            v3_distance(v3_from_public(nearest->position), center))
            nearest = vertex;
    }
    Vec3 posed = v3(0, 0, 0);
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) {
        posed =
            v3_add_scaled(posed, m4_point((const Mat4 *)&item->bones[nearest->bones[i]], center),
                          nearest->weights[i]);
    }
    return posed;
}

TEST(a_wound_sits_where_the_hit_was_and_leaves_with_its_limb) {
    GoreWorld *world = open_world(&test_allocator);
    GoreActorId zombie = spawn(world, "zombie");
    Vec3 point = v3_from_public(shoot(world, zombie, "left_shin", 0.01f)->point);
    EXPECT_NEAR_V3(posed_wound(first_item(world)), point, 0.003f);
    float depth = v3_distance(point, part_position(world, zombie, "left_shin"));

    GorePieces pieces;
    assert_int_equal(gore_actor_sever(world, zombie, "left_thigh", NULL, &pieces), GORE_OK);
    GoreActorId leg = pieces.ids[0];
    assert_int_equal(first_item(world)->wound_count, 0);
    gore_actor_remove(world, zombie);
    for (int tick = 0; tick < 60; tick++) gore_world_tick(world);
    EXPECT_NEAR(v3_distance(posed_wound(first_item(world)), part_position(world, leg, "left_shin")),
                depth, 0.003);
    gore_world_destroy(world);
}

TEST(gore_levels_change_what_is_drawn_and_no_event) {
    uint64_t stories[3] = {0};
    uint32_t wounds[3] = {0};
    for (int level = GORE_LEVEL_FULL; level <= GORE_LEVEL_NONE; level++) {
        GoreWorld *world = open_world(&test_allocator);
        GoreScriptDef script = gore_script_def();
        script.fallback_scene = "scenes.showcase";
        assert_int_equal(gore_world_load(world, &script), GORE_OK);
        gore_world_set_gore_level(world, (GoreLevel)level);
        gore_world_start_scene(world);
        for (int tick = 0; tick < 240; tick++) {
            gore_world_tick(world);
            const GoreEvent *event = NULL;
            while ((event = gore_world_next_event(world))) {
                const char *json = gore_event_json(world, event);
                stories[level] = hash_bytes(json, strlen(json), stories[level]);
            }
        }
        const GoreDrawList *list = gore_world_draw_list(world);
        for (uint32_t i = 0; i < list->item_count; i++)
            wounds[level] += list->items[i]->wound_count;
        assert_true(gore_world_counts(world)->corpses > 0);
        assert_int_equal(stories[level], stories[GORE_LEVEL_FULL]);
        gore_world_destroy(world);
    }
    assert_true(wounds[GORE_LEVEL_FULL] > 0 && wounds[GORE_LEVEL_NONE] == 0);
}

TEST(bad_arguments_return_errors_that_name_the_field) {
    GoreWorld *world = open_world(&test_allocator);
    GoreActorId zombie = spawn(world, "zombie");
    GorePushDef push = gore_push_def();
    push.impulse.y = NAN;
    assert_int_equal(gore_actor_ragdoll(world, zombie, &push), GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(gore_world_error(world), "impulse");
    assert_int_equal(gore_actor_push(world, zombie, &(GorePushDef){0}), GORE_INVALID_ARGUMENT);
    assert_int_equal(gore_actor_sever(world, zombie, NULL, NULL, NULL), GORE_INVALID_ARGUMENT);
    assert_int_equal(gore_actor_sever(world, zombie, "tail", NULL, NULL), GORE_NOT_FOUND);
    assert_int_equal(gore_world_update(world, NAN), GORE_INVALID_ARGUMENT);
    assert_int_equal(gore_world_tick(NULL), GORE_INVALID_ARGUMENT);
    assert_int_equal(gore_world_counts(world)->living, 1);
    gore_actor_remove(world, zombie);
    spawn(world, "zombie");
    assert_int_equal(gore_actor_gib(world, zombie, NULL, NULL), GORE_STALE_ID);
    gore_world_destroy(world);
}

TEST(a_shorter_definition_gets_the_defaults_for_the_rest) {
    GoreWorld *world = open_world(&test_allocator);
    GorePlaceDef old = {
        .size = offsetof(GorePlaceDef, facing), .position = {1, 2, 3}, .facing = NAN};
    GoreActorId zombie;
    const GoreActorState *now = NULL;
    assert_int_equal(gore_actor_spawn(world, "zombie", &old, &zombie), GORE_OK);
    gore_actor_state(world, zombie, &now);
    EXPECT_NEAR(now->facing, 0, 0);
    EXPECT_NEAR(now->position.y, 2, 0);
    gore_world_destroy(world);
}

TEST(dismembering_without_memory_fails_cleanly_and_leaks_nothing) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorld *world = open_world(&counter.allocator);
    GoreResult result = GORE_OUT_OF_MEMORY;
    for (long allowed = 0; result != GORE_OK; allowed++) {
        GoreActorId zombie = spawn(world, "zombie");
        counter.successes_left = allowed;
        result = gore_actor_sever(world, zombie, "left_forearm", NULL, NULL);
        counter.successes_left = -1;
        assert_true(result == GORE_OK || result == GORE_OUT_OF_MEMORY);
        assert_int_equal(gore_world_start_scene(world), GORE_OK);
    }
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(many_heights_of_one_model_share_what_is_prepared) {
    GoreWorld *world = open_world(&test_allocator);
    assert_int_equal(load(world,
                          "for i = 1, 20 do\n"
                          "  gore.enemy('z' .. i, { extends = 'zombie', height = 1.6 + i / 50 })\n"
                          "end"),
                     GORE_OK);
    GoreActorId ids[] = {spawn(world, "z1"), spawn(world, "z20")};
    const Actor *shortest = world_actor(world, ids[0]), *tallest = world_actor(world, ids[1]);
    assert_ptr_equal(actor_character(shortest), actor_character(tallest));
    EXPECT_NEAR(actor_height(tallest) - actor_height(shortest), 0.38, 1e-4);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_gives_the_living_new_rules_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_running_handler_finishes_on_its_old_code_and_state_outlives_the_reload),
        cmocka_unit_test(the_frame_rate_does_not_change_where_a_corpse_lands),
        cmocka_unit_test(a_ragdoll_is_drawn_moving_evenly_at_a_hundredth_of_the_speed),
        cmocka_unit_test(a_wound_sits_where_the_hit_was_and_leaves_with_its_limb),
        cmocka_unit_test(gore_levels_change_what_is_drawn_and_no_event),
        cmocka_unit_test(bad_arguments_return_errors_that_name_the_field),
        cmocka_unit_test(many_heights_of_one_model_share_what_is_prepared),
        cmocka_unit_test(a_shorter_definition_gets_the_defaults_for_the_rest),
        cmocka_unit_test(dismembering_without_memory_fails_cleanly_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
