// Sprites, debris, lights, beams and decals, as a host sees them in the draw list and the batches.
#include "tests/support/worlds/reload_world.h"
#include "tests/support/worlds/saved_world.h"

#include "app/window/weapon_slots.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define SCENE(body) "gore.scene(function() " body " end)"

/// Saves art.png, all of one shade of red.
static void paint(int width, int height, uint8_t red) {
    uint8_t pixels[8 * 8][4];
    for (int i = 0; i < width * height; i++) memcpy(pixels[i], (uint8_t[]){red, 0, 0, 255}, 4);
    assert_true(stbi_write_png(scratch_path("art.png"), width, height, 4, pixels, 0));
}

static const GoreDrawList *run(GoreWorld *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
    }
    return gore_world_draw_list(world);
}

static GoreWorld *start(const char *source) {
    paint(8, 4, 200);
    GoreWorld *world = reload_world_open(&test_allocator, source);
    assert_int_equal(gore_world_start_scene(world), GORE_OK);
    run(world, 1);
    return world;
}

/// Of the items whose material has this name.
static Bounds drawn_bounds(const GoreDrawList *list, const char *material, int *count) {
    Bounds bounds = bounds_empty();
    *count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        const GoreMeshRange *range = item->ranges;
        const char *name = range->material->name;
        if (strcmp(name ? name : "", material) != 0) continue;
        ++*count;
        for (uint32_t k = range->first_index; k < range->first_index + range->index_count; k++) {
            Vec3 point = v3_from_public(item->mesh->vertices[item->mesh->indices[k]].position);
            bounds = bounds_include(bounds, m4_point((const Mat4 *)item->bones, point));
        }
    }
    return bounds;
}

/// The triangles of this kind that show art.png.
static uint32_t batched_triangles(GoreWorld *world, GoreBatchKind kind) {
    const GoreBatchList *list = NULL;
    assert_int_equal(gore_world_batches(world, NULL, &list), GORE_OK);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        if (batch->kind == kind && batch->texture->width == 8) count += batch->index_count / 3;
    }
    return count;
}

TEST(a_flipbook_plays_over_a_lifetime_and_takes_up_a_saved_picture) {
    GoreWorld *world = start(
        "gore.particles('p', { texture = 'art.png', columns = 2, rows = 2, count = 1, speed = 0,"
        "gravity = 0, lifetime = 1, radius = 0.5 })" SCENE(
            "gore.burst('p', { position = { 0, 1, 0 } })"));
    // Five sixths of the way through is half way from the third frame to the fourth.
    const GoreSprite *sprite = run(world, 50)->particles->sprites;
    EXPECT_NEAR(sprite->uv[0], 0.5 / 8, 1e-6);
    EXPECT_NEAR(sprite->uv[1], 0.5 + 0.5 / 4, 1e-6);
    EXPECT_NEAR(sprite->next_uv[0], 0.5 + 0.5 / 8, 1e-6);
    EXPECT_NEAR(sprite->blend, 0.5, 0.06);
    EXPECT_NEAR_V3(v3(sprite->half_width, sprite->half_height, sprite->color[1]),
                   v3(0.5f, 0.25f, 1), 1e-6f);
    assert_int_equal(batched_triangles(world, GORE_BATCH_TRANSLUCENT), 2);

    paint(8, 8, 90);
    assert_int_equal(reload_world_watch(world, 3)->type, GORE_EVENT_RELOAD);
    assert_int_equal(run(world, 1)->particles->sprites->texture->pixels[0], 90);
    reload_world_write("art.png", "not a picture");
    EXPECT_CONTAINS(reload_world_watch(world, 3)->message, "art.png");
    assert_int_equal(run(world, 1)->particles->sprites->texture->pixels[0], 90);
    gore_world_destroy(world);
}

TEST(debris_comes_to_rest_flat_on_a_table_and_falls_when_that_goes) {
    GoreWorld *world =
        start("gore.particles('p', { look = 'mesh', count = 500, speed = { 0, 1 }, radius = 0.05, "
              "spin = 700,"
              "lifetime = 9, collision = 'bounce' })" SCENE(
                  "local top = gore.box({ position = { 0, 0.5, 0 }, size = { 6, 1, 6 } })"
                  "gore.burst('p', { position = { 0, 1.5, 0 } }) gore.wait(2.1) top:remove()"));
    int count = 0;
    Bounds bounds = drawn_bounds(run(world, 120), "shard", &count);
    assert_int_equal(count, 384);
    EXPECT_NEAR(bounds.low.y, 1, 0.005);
    // A shard is 0.1 m long, and at most three quarters as thick.
    EXPECT(bounds.high.y < 1.08f, "a shard stands on end, %g m high", bounds.high.y);
    EXPECT_NEAR(drawn_bounds(run(world, 120), "shard", &count).low.y, 0, 0.005);
    gore_world_destroy(world);
}

TEST(each_mesh_of_a_model_can_be_debris_of_the_styles_size) {
    reload_world_write("two.obj", "o a\nv 0 0 0\nv 9 0 0\nv 0 1 0\nf 1 2 3\n"
                                  "o b\nv 50 0 0\nv 51 0 0\nv 50 0 1\nf 4 5 6\n");
    GoreWorld *world =
        start("gore.particles('p', { model = 'two.obj', separate = true, count = 20, speed = 0, "
              "gravity = 0,"
              "radius = 0.1 })" SCENE("gore.burst('p', { position = { 0, 3, 0 } })"));
    const GoreDrawList *list = run(world, 2);
    int count = 0, firsts = 0;
    Bounds bounds = drawn_bounds(list, list->items[1]->ranges->material->name, &count);
    for (uint32_t i = 1; i < list->item_count; i++)
        firsts += list->items[i]->ranges->first_index == 0;
    assert_true(count == 20 && firsts > 2 && firsts < 18);
    EXPECT_NEAR_V3(bounds.high, v3(0.115f, 3.115f, 0.115f), 0.06f);
    gore_world_destroy(world);
}

TEST(a_light_follows_its_part_onto_a_piece_fades_and_ends_with_it) {
    GoreWorld *world =
        start(SCENE("local a = gore.spawn('zombie')"
                    "local light = gore.light({ from = a:part('head'), color = { 8, 8, 8 } })"
                    "local head = a:sever('head') head:teleport({ position = { 5, 0.1, 0 } })"
                    "light:fade(0.5, 1) gore.wait(1) head:remove() gore.wait(0.1)"
                    "assert(not light:exists()) light:move({ 0, 0, 0 })"));
    const GoreDrawList *list = run(world, 30);
    EXPECT_NEAR_V3(v3_from_public(list->lights[0]->position), v3(5, 0.1f, 0), 0.2f);
    EXPECT_NEAR(list->lights[0]->color[0], 6, 0.1);
    assert_int_equal(run(world, 45)->light_count, 0);
    gore_world_destroy(world);
}

TEST(a_hosts_list_replaces_still_lights_and_spares_the_rest) {
    GoreWorld *world = start(SCENE("gore.light({ position = { 1, 0, 0 } })"
                                   "gore.light({ position = { 2, 0, 0 }, seconds = 1 })"));
    assert_int_equal(gore_world_set_lights(world, NULL, 0), GORE_OK);
    assert_int_equal(gore_world_shift_origin(world, (GoreVec3){10, 0, 0}), GORE_OK);
    const GoreBatchList *batches = NULL;
    assert_int_equal(gore_world_batches(world, NULL, &batches), GORE_OK);
    assert_int_equal(batches->light_count, 1);
    EXPECT_NEAR(batches->lights[0]->position.x, -8, 0);
    assert_int_equal(run(world, 61)->light_count, 0);
    gore_world_destroy(world);
}

TEST(an_arc_is_unbroken_between_its_ends_and_tiles_its_picture) {
    GoreWorld *world = start(SCENE(
        "local box = gore.box({ position = { 0, 1, 0 }, moving = true })"
        "gore.beam({ from = box, to = { 6, 1, 0 }, jitter = 0.2, texture = 'art.png', tile = 0.5 })"
        "box:move({ position = { 2, 1, 0 } })"));
    const GoreParticleList *particles = run(world, 3)->particles;
    Vec3 reached = v3(2, 1, 0);
    float stray = 0;
    for (uint32_t i = 0; i < particles->sprite_count; i++) {
        Vec3 middle = v3_from_public(particles->sprites[i].position);
        Vec3 half = v3_from_public(particles->sprites[i].stretch);
        EXPECT_NEAR_V3(v3_sub(middle, half), reached, 1e-4f);
        reached = v3_add(middle, half);
        stray = fmaxf(stray, hypotf(reached.y - 1, reached.z));
    }
    EXPECT_NEAR_V3(reached, v3(6, 1, 0), 1e-4f);
    assert_true(stray > 0.05f && stray < 0.5f);
    EXPECT_NEAR(particles->sprites[particles->sprite_count - 1].uv[2], 8, 1e-4);
    uint32_t segments = particles->sprite_count;
    assert_int_equal(batched_triangles(world, GORE_BATCH_GLOW), 2 * segments);
    gore_world_destroy(world);
}

TEST(a_decal_is_clipped_to_its_bodies_rides_on_them_and_is_saved_with_its_handle) {
    GoreWorld *world = start(
        "gore.on('lift', function() gore.state.slab:move({ position = { 40, 2.05, 0 } }) end)"
        "gore.on('wipe', function() gore.state.mark:remove() gore.state.lamp:remove() end)" SCENE(
            "gore.state.slab = gore.box({ position = { 40, 0.05, 0 }, size = { 1, 0.1, 1 } })"
            "gore.light({ position = { 0, 0, 0 }, seconds = 9 })"
            "gore.state.lamp = gore.light({ from = gore.spawn('zombie'):part('head') })"
            "gore.state.mark = gore.decal({ texture = 'art.png', position = { 40, 0, 0 }, radius = "
            "2 })"));
    int count = 0;
    Bounds bounds = drawn_bounds(run(world, 1), "decal", &count);
    assert_int_equal(count, 2);
    EXPECT_NEAR_V3(bounds.low, v3(38, 0, -1), 0.002f);
    EXPECT_NEAR_V3(bounds.high, v3(42, 0.1f, 1), 0.002f);
    assert_true(batched_triangles(world, GORE_BATCH_DECAL) >= 4);

    Save save = save_world(world);
    restore_world(world, save);
    free(save.bytes);
    gore_world_send(world, "lift", NULL, 0);
    const GoreDrawList *list = run(world, 2);
    EXPECT_NEAR_V3(drawn_bounds(list, "decal", &count).high, v3(42, 2.1f, 1), 0.002f);
    assert_int_equal(list->light_count, 1);
    EXPECT_NEAR(list->lights[0]->position.y, 1.65, 0.15);
    gore_world_send(world, "wipe", NULL, 0);
    drawn_bounds(list = run(world, 1), "decal", &count);
    assert_int_equal(count + list->light_count, 0);
    gore_world_destroy(world);
}

TEST(a_blast_scorches_the_floor_unless_it_is_high_above_it) {
    GoreWorld *world = start(SCENE("gore.explode({ position = { 0, 6, 0 } }) gore.wait(1)"
                                   "gore.explode({ position = { 5, 0.2, 0 } })"));
    int count = 0;
    drawn_bounds(run(world, 50), "decal", &count);
    assert_int_equal(count, 0);
    Bounds mark = drawn_bounds(run(world, 20), "decal", &count);
    assert_int_equal(count, 1);
    EXPECT_NEAR_V3(bounds_center(mark), v3(5, 0, 0), 0.01f);
    gore_world_destroy(world);
}

TEST(a_bullet_bares_metal_on_a_breastplate_and_singes_a_vest) {
    static const char *const enemies[] = {"demon", "soldier"};
    for (int is_cloth = 0; is_cloth < 2; is_cloth++) {
        char script[256];
        snprintf(script, sizeof script,
                 SCENE("local at = gore.spawn('%s'):part('chest'):position() - { 0, 0.05, 0 }"
                       "gore.shoot({ from = at + { 0, 0, 3 }, to = at, weapon = 'pistol' })"),
                 enemies[is_cloth]);
        GoreWorld *world = start(script);
        const GoreDrawList *list = run(world, 2);
        int metal = 0, cloth = 0;
        drawn_bounds(list, "dent", &metal);
        drawn_bounds(list, "singed cloth", &cloth);
        assert_int_equal(metal, !is_cloth);
        assert_int_equal(cloth, is_cloth);
        gore_world_destroy(world);
    }
}

TEST(a_scripts_own_weapons_take_the_first_number_keys) {
    GoreWorld *world =
        start("gore.weapon('mine', {}) gore.weapon('rifle', { damage = 1 })" SCENE(""));
    assert_string_equal(weapon_in_slot(world, 0)->name, "mine");
    assert_string_equal(weapon_in_slot(world, 1)->name, "pistol");
    assert_string_equal(weapon_in_slot(world, 2)->name, "rifle");
    WeaponPress press = {0};
    assert_int_equal(slot_for_key(world, &press, 0, 100), 0);
    assert_int_equal(slot_for_key(world, &press, 1, 200), 1);
    assert_int_equal(slot_for_key(world, &press, 1, 2000), 1);
    assert_int_equal(slot_for_key(world, &press, 1, 2200), 11);
    assert_int_equal(slot_for_key(world, &press, 1, 4000), 1);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipbook_plays_over_a_lifetime_and_takes_up_a_saved_picture),
        cmocka_unit_test(debris_comes_to_rest_flat_on_a_table_and_falls_when_that_goes),
        cmocka_unit_test(each_mesh_of_a_model_can_be_debris_of_the_styles_size),
        cmocka_unit_test(a_light_follows_its_part_onto_a_piece_fades_and_ends_with_it),
        cmocka_unit_test(a_hosts_list_replaces_still_lights_and_spares_the_rest),
        cmocka_unit_test(an_arc_is_unbroken_between_its_ends_and_tiles_its_picture),
        cmocka_unit_test(
            a_decal_is_clipped_to_its_bodies_rides_on_them_and_is_saved_with_its_handle),
        cmocka_unit_test(a_blast_scorches_the_floor_unless_it_is_high_above_it),
        cmocka_unit_test(a_bullet_bares_metal_on_a_breastplate_and_singes_a_vest),
        cmocka_unit_test(a_scripts_own_weapons_take_the_first_number_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
