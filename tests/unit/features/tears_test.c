// What torn flesh draws: tatters, strands, broken limbs and jaws, wobbling organs and broken bones.
#include "base/math.h"
#include "tests/support/worlds/saved_world.h"

#include <stdlib.h>
#include <string.h>

static const char script[] =
    "gore.enemy('subject', { extends = 'zombie', health = 1e6, vital = {} })\n"
    "gore.enemy('target', { extends = 'zombie', sever_at = false, gib_at = false })\n"
    "gore.bulletcam.clear()\n"
    "gore.scene(function() gore.ground({}) gore.wait(99) end)";

static GoreWorld *open_world(void) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, script));
    return world;
}

static int open_shared(void **state) {
    *state = open_world();
    return 0;
}

static int close_shared(void **state) {
    gore_world_destroy(*state);
    return 0;
}

static GoreActorId start(GoreWorld *world) {
    EXPECT_OK(world, gore_world_start_scene(world));
    GoreActorId actor = host_world_spawn(world, "subject", (GoreVec3){0});
    host_world_run(world, 2);
    return actor;
}

static Bounds include_item(Bounds bounds, const GoreDrawItem *item, GoreSurface surface) {
    GoreVec3 *places = malloc(item->mesh->vertex_count * sizeof *places);
    gore_draw_item_skin(item, places, NULL);
    for (const GoreMeshRange *range = item->ranges; range < item->ranges + item->range_count;
         range++) {
        for (uint32_t j = 0; range->material->surface == surface && j < range->index_count; j++)
            bounds = bounds_include(
                bounds, v3_from_public(places[item->mesh->indices[range->first_index + j]]));
    }
    free(places);
    return bounds;
}

/// The bounds, along the axes, of what an actor draws with one kind of surface.
static Bounds drawn_bounds(GoreWorld *world, GoreActorId actor, GoreSurface surface) {
    const GoreDrawList *list = gore_world_draw_list(world);
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (memcmp(&list->items[i]->actor, &actor, sizeof actor) == 0)
            bounds = include_item(bounds, list->items[i], surface);
    }
    return bounds;
}

static float lowest_in_batches(GoreWorld *world, GoreActorId actor, GoreSurface surface) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    float lowest = INFINITY;
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (!batch->material || batch->material->surface != surface ||
            memcmp(&batch->actor, &actor, sizeof actor) != 0)
            continue;
        for (uint32_t j = 0; j < batch->vertex_count; j++)
            lowest = fminf(lowest, batch->vertices[j].position.y);
    }
    return lowest;
}

typedef struct Depths {
    float bone, flesh;
} Depths;

/// How low a leg's stump reaches, once its strands have settled.
static Depths stump_depths(GoreWorld *world, bool by_cut, bool ragged) {
    GoreActorId actor = start(world);
    const GorePartState *part = NULL;
    EXPECT_OK(world, gore_actor_part(world, actor, "left_shin", &part));
    GoreSeverDef sever = gore_sever_def();
    GoreCutDef cut = gore_cut_def();
    sever.clean = !ragged;
    cut.ragged = ragged;
    cut.point = part->position;
    cut.reach = 0.03f;
    EXPECT_OK(world, by_cut ? gore_actor_cut(world, actor, &cut, NULL)
                            : gore_actor_sever(world, actor, "left_shin", &sever, NULL));
    host_world_run(world, 30);
    Depths depths = {drawn_bounds(world, actor, GORE_SURFACE_BONE).low.y,
                     drawn_bounds(world, actor, GORE_SURFACE_FLESH).low.y};
    EXPECT_NEAR(lowest_in_batches(world, actor, GORE_SURFACE_BONE), depths.bone, 1e-4f);
    EXPECT_NEAR(lowest_in_batches(world, actor, GORE_SURFACE_FLESH), depths.flesh, 1e-4f);
    return depths;
}

TEST(bone_and_strands_stand_out_of_a_torn_stump_and_not_a_clean_one) {
    for (int by_cut = 0; by_cut < 2; by_cut++) {
        Depths clean = stump_depths(*state, by_cut, false),
               torn = stump_depths(*state, by_cut, true);
        EXPECT(torn.bone < clean.bone - 0.02f, "bone reaches %g, against %g", torn.bone,
               clean.bone);
        EXPECT(torn.flesh < clean.flesh - 0.04f, "flesh reaches %g, against %g", torn.flesh,
               clean.flesh);
    }
}

TEST(strands_lie_on_the_floor) {
    GoreWorld *world = *state;
    GorePieces pieces;
    EXPECT_OK(world, gore_actor_sever(world, start(world), "left_thigh", NULL, &pieces));
    GoreActorId leg = pieces.ids[0];
    host_world_run(world, 200);
    // They are the last that an actor draws.
    const GoreDrawList *list = gore_world_draw_list(world);
    uint32_t last = list->item_count - 1;
    while (memcmp(&list->items[last]->actor, &leg, sizeof leg) != 0) last--;
    float lowest = include_item(bounds_empty(), list->items[last], GORE_SURFACE_FLESH).low.y;
    EXPECT(fabsf(lowest) < 0.03f, "they reach down to %g", lowest);
}

TEST(a_fracture_moves_no_skin_at_first_and_then_only_what_is_beyond_it) {
    GoreWorld *world = *state;
    GoreActorId actor = start(world);
    Bounds before = drawn_bounds(world, actor, GORE_SURFACE_PLAIN);
    EXPECT_OK(world, gore_actor_fracture(world, actor, "left_shin", NULL));
    Bounds after = drawn_bounds(world, actor, GORE_SURFACE_PLAIN);
    EXPECT_NEAR_V3(after.low, before.low, 0.003f);
    EXPECT_NEAR_V3(after.high, before.high, 0.003f);
    Bounds bone = drawn_bounds(world, actor, GORE_SURFACE_BONE);
    host_world_run(world, 40);
    // The splinter belongs to the near half, which still stands under the knee.
    EXPECT_NEAR_V3(bounds_center(drawn_bounds(world, actor, GORE_SURFACE_BONE)),
                   bounds_center(bone), 0.04f);
}

TEST(a_hanging_jaw_bares_flesh_and_drops_below_where_it_was) {
    GoreWorld *world = *state;
    GorePieces pieces;
    GoreSeverDef clean = gore_sever_def();
    clean.clean = true;
    EXPECT_OK(world, gore_actor_sever(world, start(world), "jaw", &clean, &pieces));
    float shut = drawn_bounds(world, pieces.ids[0], GORE_SURFACE_FLESH).low.y;
    GoreActorId actor = start(world);
    EXPECT_OK(world, gore_actor_fracture(world, actor, "jaw", NULL));
    float open = drawn_bounds(world, actor, GORE_SURFACE_FLESH).low.y;
    EXPECT(open < shut - 0.01f, "its cap reaches down to %g, against %g", open, shut);
}

TEST(a_coat_covers_both_sides_of_a_break_and_its_tatters) {
    GoreWorld *world = *state;
    GoreActorId actor = start(world);
    GoreCoatDef coat = gore_coat_def();
    coat.kind = GORE_COAT_FROST;
    coat.amount = 1;
    EXPECT_OK(world, gore_actor_coat(world, actor, &coat));
    EXPECT_OK(world, gore_actor_fracture(world, actor, "left_shin", NULL));
    EXPECT_OK(world, gore_actor_fracture(world, actor, "jaw", NULL));
    host_world_run(world, 2);
    const GoreDrawList *list = gore_world_draw_list(world);
    int bones = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        for (uint32_t bone = 0; item->coat_count > 0 && bone < item->bone_count; bone++, bones++)
            assert_int_equal(item->bone_coats[bone], 1);
    }
    assert_true(bones > 0);
}

/// How much an actor's first item is stretched upwards.
static float squash_of(GoreWorld *world, GoreActorId actor) {
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (memcmp(&list->items[i]->actor, &actor, sizeof actor) != 0) continue;
        const float *m = list->items[i]->bones[0].m;
        return v3_length(v3(m[1], m[5], m[9])) / cbrtf(fabsf(glms_mat4_det(*(const Mat4 *)m)));
    }
    test_fail_at(__FILE__, __LINE__, "it is not drawn");
}

TEST(an_organ_squashes_as_it_lands_rebounds_and_comes_to_rest) {
    GoreWorld *world = *state;
    GorePieces pieces;
    EXPECT_OK(world, gore_actor_rip_out(world, start(world), "heart", NULL, &pieces));
    GoreActorId heart = pieces.ids[0];
    float least = 1, rebound = 0;
    for (int i = 0; i < 60; i++) {
        host_world_run(world, 1);
        least = fminf(least, squash_of(world, heart));
        if (least < 0.85f) rebound = fmaxf(rebound, squash_of(world, heart));
    }
    EXPECT(least < 0.85f && rebound > 1, "its height went from %g to %g", least, rebound);
    host_world_run(world, 240);
    float rest = squash_of(world, heart);
    host_world_run(world, 3);
    EXPECT(rest < 0.98f && squash_of(world, heart) == rest, "it rests at %g", rest);
}

/// Of the shards of bone that are drawn as part of a body.
static uint32_t shard_indices(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        for (uint32_t j = 0; item->actor.generation && j < item->range_count; j++) {
            if (strcmp(item->ranges[j].material->name, "gore_inner_shard") == 0)
                count += item->ranges[j].index_count;
        }
    }
    return count;
}

TEST(bones_that_an_xray_broke_are_found_broken_later) {
    GoreWorld *world = *state;
    EXPECT_OK(world, gore_actor_melt(world, start(world), 9));
    GoreActorId victim = host_world_spawn(world, "target", (GoreVec3){3, 0, 0});
    host_world_run(world, 2);
    assert_int_equal(shard_indices(world), 0);
    const GorePartState *chest = NULL;
    EXPECT_OK(world, gore_actor_part(world, victim, "chest", &chest));
    GoreShotDef shot = gore_shot_def();
    shot.from = (GoreVec3){3, 1.5f, 30};
    shot.to = chest->position;
    shot.weapon = "sniper_rifle";
    EXPECT_OK(world, gore_world_shoot(world, &shot));
    while (!gore_world_player_has_control(world)) gore_world_update(world, 0.1);
    EXPECT_OK(world, gore_actor_melt(world, victim, 9));
    host_world_run(world, 2);
    uint32_t shards = shard_indices(world);
    assert_true(shards > 0);
    Save save = save_world(world);
    restore_world(world, save);
    free(save.bytes);
    assert_int_equal(shard_indices(world), shards);
}

TEST(a_save_keeps_fractures_clean_faces_and_dangles) {
    GoreWorld *world = *state;
    GoreActorId actor = start(world);
    GorePieces pieces;
    GoreSeverDef clean = gore_sever_def();
    clean.clean = true;
    EXPECT_OK(world, gore_actor_fracture(world, actor, "right_forearm", NULL));
    EXPECT_OK(world, gore_actor_sever(world, actor, "left_shin", &clean, NULL));
    EXPECT_OK(world, gore_actor_sever(world, actor, "left_forearm", NULL, &pieces));
    GoreActorId forearm = pieces.ids[0];
    EXPECT_OK(world, gore_actor_dangle(world, forearm, 9, NULL));
    host_world_run(world, 30);
    Bounds skin = drawn_bounds(world, actor, GORE_SURFACE_PLAIN);
    float bone = drawn_bounds(world, actor, GORE_SURFACE_BONE).low.y;
    Save save = save_world(world);
    restore_world(world, save);
    free(save.bytes);
    EXPECT_NEAR_V3(drawn_bounds(world, actor, GORE_SURFACE_PLAIN).low, skin.low, 0.02f);
    EXPECT_NEAR(drawn_bounds(world, actor, GORE_SURFACE_BONE).low.y, bone, 0.01f);
    bool fractured = false;
    EXPECT_OK(world, gore_actor_fractured(world, actor, "right_forearm", &fractured));
    assert_true(fractured);
    host_world_run(world, 60);
    assert_true(drawn_bounds(world, forearm, GORE_SURFACE_PLAIN).low.y > 0.3f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bone_and_strands_stand_out_of_a_torn_stump_and_not_a_clean_one),
        cmocka_unit_test(strands_lie_on_the_floor),
        cmocka_unit_test(a_fracture_moves_no_skin_at_first_and_then_only_what_is_beyond_it),
        cmocka_unit_test(a_hanging_jaw_bares_flesh_and_drops_below_where_it_was),
        cmocka_unit_test(a_coat_covers_both_sides_of_a_break_and_its_tatters),
        cmocka_unit_test(an_organ_squashes_as_it_lands_rebounds_and_comes_to_rest),
        cmocka_unit_test(bones_that_an_xray_broke_are_found_broken_later),
        cmocka_unit_test(a_save_keeps_fractures_clean_faces_and_dangles),
    };
    return cmocka_run_group_tests(tests, open_shared, close_shared);
}
