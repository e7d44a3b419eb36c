// The weapon in hand and a blade's trail, as a host finds them in the draw list.
#include "tests/support/testing.h"

#include <gore/gore.h>

/// The attacker stands at the origin, looks along -Z, and has raised `weapon`.
static GoreWorld *world_holding(const char *weapon) {
    const char *const paths[] = {"content/models"};
    GoreWorldDef def = gore_world_def();
    def.search_paths = paths;
    def.search_path_count = 1;
    def.ground = false;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    GoreAttackerDef attacker = gore_attacker_def();
    gore_world_set_attacker(world, &attacker);
    assert_int_equal(gore_world_wield(world, weapon), GORE_OK);
    for (int tick = 0; tick < 60; tick++) gore_world_tick(world);
    return world;
}

/// The only rigid item.
static const GoreDrawItem *held_item(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (list->items[i]->bone_count == 1) return list->items[i];
    }
    return NULL;
}

static Vec3 held_place(GoreWorld *world) {
    const GoreDrawItem *item = held_item(world);
    EXPECT(item, "no weapon is drawn");
    return v3_sub(v3_from_public(item->center), v3_from_public(gore_attacker_def().eye));
}

TEST(a_gun_sits_at_the_lower_right_and_comes_back_from_its_recoil) {
    GoreWorld *world = world_holding("shotgun");
    Vec3 rest = held_place(world);
    assert_true(rest.x > 0 && rest.y < 0 && rest.z < 0);
    gore_world_pull_trigger(world, NULL);
    for (int tick = 0; tick < 3; tick++) gore_world_tick(world);
    assert_true(held_place(world).z > rest.z + 0.01f);
    assert_true(gore_world_camera(world).forward.y > 0.005f);
    for (int tick = 0; tick < 60; tick++) gore_world_tick(world);
    EXPECT_NEAR_V3(held_place(world), rest, 1e-3f);
    gore_world_wield(world, NULL);
    assert_null(held_item(world));
    gore_world_destroy(world);
}

TEST(a_sword_gets_bloody_unless_the_gore_level_is_none) {
    GoreWorld *world = world_holding("sword");
    GorePlaceDef place = gore_place_def();
    place.position.z = -1.2f;
    GoreActorId zombie;
    assert_int_equal(gore_actor_spawn(world, "zombie", &place, &zombie), GORE_OK);
    assert_true(held_item(world)->missing_slices == 0);
    gore_world_pull_trigger(world, NULL);
    for (int tick = 0; tick < 40; tick++) gore_world_tick(world);
    assert_true(held_item(world)->missing_slices != 0);
    gore_world_set_gore_level(world, GORE_LEVEL_NONE);
    assert_true(held_item(world)->missing_slices == 0);
    gore_world_destroy(world);
}

TEST(the_trail_of_one_quarter_turn_follows_the_arc_without_gaps_and_fades) {
    GoreWorld *world = world_holding(NULL);
    GoreSlashDef slash = gore_slash_def();
    slash.from = (GoreBlade){{0.5f, 0, 0}, {1.5f, 0, 0}};
    slash.to = (GoreBlade){{0, 0.5f, 0}, {0, 1.5f, 0}};
    assert_int_equal(gore_world_slash(world, &slash), GORE_OK);
    const GoreDrawList *list = gore_world_draw_list(world);
    Vec3 previous = v3(1.5f, 0, 0);
    for (uint32_t i = 0; i < list->streak_count; i++) {
        Vec3 tip = v3_from_public(list->streaks[i]->head);
        EXPECT_NEAR(v3_length(tip), 1.5, 1e-3);
        assert_true(v3_distance(tip, previous) < list->streaks[i]->width);
        previous = tip;
    }
    EXPECT_NEAR_V3(previous, v3(0, 1.5f, 0), 0.02f);
    for (int tick = 0; tick < 30; tick++) gore_world_tick(world);
    assert_int_equal(gore_world_draw_list(world)->streak_count, 0);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gun_sits_at_the_lower_right_and_comes_back_from_its_recoil),
        cmocka_unit_test(a_sword_gets_bloody_unless_the_gore_level_is_none),
        cmocka_unit_test(the_trail_of_one_quarter_turn_follows_the_arc_without_gaps_and_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
