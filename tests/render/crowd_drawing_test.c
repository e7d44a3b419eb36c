// A crowd in the renderer: culling, instancing and levels of detail.
#include "tests/support/worlds/horde_world.h"
#include "tests/support/worlds/render_scene.h"

enum { CROWD = 100 };

/// Puts the world's enemies on the scene, as copies that a test may change.
static void cast(RenderScene *scene, GoreWorld *world, GoreDrawItem *copies,
                 const GoreDrawItem **items) {
    const GoreDrawList *list = gore_world_draw_list(world);
    scene->list.items = items;
    scene->list.item_count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        if (list->items[i]->bone_count == 1) continue;
        copies[scene->list.item_count] = *list->items[i];
        items[scene->list.item_count] = &copies[scene->list.item_count];
        scene->list.item_count++;
    }
}

static GoreDrawCounts draw(RenderScene *scene) {
    render_scene_draw(scene);
    return *gore_renderer_counts(render_scene_renderer(scene));
}

TEST(a_crowd_takes_a_few_calls_and_looks_as_it_does_one_by_one) {
    static GoreDrawItem copies[CROWD];
    const GoreDrawItem *items[CROWD];
    RenderScene *scene = render_scene_reset(state);
    GoreWorld *world = horde_world_crowd(NULL, CROWD, true);
    horde_world_run(world, 30);
    cast(scene, world, copies, items);
    render_scene_look(scene, v3(0, 9, 14), v3(0, 0, 0));
    GoreDrawCounts together = draw(scene);
    Picture picture = scene->picture;
    // Slices that this mesh has no blood for keep them apart, and change nothing else.
    for (int i = 0; i < CROWD; i++) copies[i].missing_slices = (uint64_t)i << 56;
    GoreDrawCounts apart = draw(scene);
    assert_true(together.draw_calls <= 12 && apart.draw_calls >= 2 * together.visible_items);
    assert_int_equal(together.triangles, apart.triangles);
    assert_in_range(picture_differences(&picture, &scene->picture, 2), 0, 4);

    render_scene_look(scene, v3(0, 1, 14), v3(0, 1, 20));
    GoreDrawCounts away = draw(scene);
    assert_true(together.visible_items > 90 && away.items == CROWD && away.visible_items == 0);
    gore_world_destroy(world);
}

static int covered_pixels(const Picture *picture, const Picture *empty) {
    return picture_differences(picture, empty, 24);
}

TEST(a_distant_body_has_far_fewer_triangles_and_the_same_outline) {
    static const char *const scenes[] = {
        "gore.scene(function() gore.spawn('zombie') end)",
        "gore.scene(function() gore.spawn('zombie'):sever('left_forearm') end)",
        "gore.scene(function() gore.spawn('serpent') end)"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        GoreDrawItem copies[SCENE_MAX_BOXES];
        const GoreDrawItem *items[SCENE_MAX_BOXES];
        RenderScene *scene = render_scene_reset(state);
        GoreWorld *world = horde_world_from(NULL, scenes[i]);
        render_scene_look(scene, v3(3, 2, 4), v3(0, 0.8f, 0));
        render_scene_draw(scene);
        Picture empty = scene->picture;
        cast(scene, world, copies, items);
        for (int frame = 0; frame < 3; frame++) render_scene_draw(scene);
        GoreDrawCounts simple = draw(scene);
        Picture picture = scene->picture;
        // A sphere that reaches the eye counts as near.
        for (uint32_t j = 0; j < scene->list.item_count; j++) copies[j].radius = 12;
        GoreDrawCounts whole = draw(scene);
        int area = covered_pixels(&scene->picture, &empty);
        EXPECT(area > 100 && simple.triangles * 2 < whole.triangles, "scene %d: %u of %u triangles",
               i, simple.triangles, whole.triangles);
        EXPECT_NEAR(covered_pixels(&picture, &empty), area, 0.12 * area);
        gore_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_takes_a_few_calls_and_looks_as_it_does_one_by_one),
        cmocka_unit_test(a_distant_body_has_far_fewer_triangles_and_the_same_outline),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
