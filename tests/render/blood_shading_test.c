// How blood on the level, stains on skin and the rim glow are drawn.
#include "tests/support/worlds/blood_world.h"
#include "tests/support/worlds/render_scene.h"

/// The colours of a white floor at the origin, and a metre away, under the world's blood.
static Vec3 draw_floor(RenderScene *scene, GoreWorld *world, Vec3 *beside) {
    scene->list.blood = gore_world_draw_list(world)->blood;
    render_scene_draw(scene);
    *beside = render_scene_color_at(scene, v3(0.8f, 0, 0));
    return render_scene_color_at(scene, v3(0, 0, 0));
}

TEST(a_pool_is_deep_red_and_darkens_as_it_dries) {
    RenderScene *scene = render_scene_reset(state);
    render_scene_add_box(scene, v3(0, -0.5f, 0), v3(4000, 1, 4000));
    render_scene_look(scene, v3(0, 1.5f, 1.5f), v3(0, 0, 0));
    GoreWorld *world = blood_world_open(&test_allocator);
    GoreBloodBudgetDef budget = gore_blood_budget_def();
    budget.drying_time = 5;
    gore_world_set_blood_budget(world, &budget);
    Vec3 beside, clean = draw_floor(scene, world, &beside), clean_beside = beside;
    blood_world_pour(world, v3(0, 0.05f, 0), 0.3f, 1);
    Vec3 wet = draw_floor(scene, world, &beside);
    EXPECT(wet.x > 2 * wet.y && wet.x < 0.7f * clean.x, "it is %g red and %g green", wet.x, wet.y);
    EXPECT_NEAR_V3(beside, clean_beside, 0.005f);
    blood_world_run(world, 20);
    Vec3 dry = draw_floor(scene, world, &beside);
    EXPECT(dry.x < 0.85f * wet.x, "it went from %g to %g", wet.x, dry.x);

    render_scene_add_box(scene, v3(0, 0.05f, 0), v3(0.3f, 0.1f, 0.3f));
    EXPECT(draw_floor(scene, world, &beside).y > 0.3f, "it shows through a box that lies on it");
    gore_world_destroy(world);
}

TEST(a_pool_mirrors_what_stands_beyond_it) {
    RenderScene *scene = render_scene_reset(state);
    scene->quality = GORE_QUALITY_HIGH;
    render_scene_add_box(scene, v3(0, -0.5f, 0), v3(4000, 1, 4000));
    render_scene_look(scene, v3(0, 0.5f, 1.5f), v3(0, 0, 0));
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_pour(world, v3(0, 0.05f, 0), 0.3f, 1);
    Vec3 beside, alone = draw_floor(scene, world, &beside);
    render_scene_add_box(scene, v3(0, 0.25f, -0.6f), v3(0.6f, 0.5f, 0.1f))->material.emissive[1] =
        2;
    float mirrored = draw_floor(scene, world, &beside).y;
    EXPECT(mirrored > alone.y + 0.03f, "its green went from %g to %g", alone.y, mirrored);
    gore_world_destroy(world);
}

TEST(a_stain_marks_only_its_trail_and_a_glow_the_whole_item) {
    RenderScene *scene = render_scene_reset(state);
    GoreDrawItem *item = &render_scene_add_box(scene, v3(0, -0.2f, 0), v3(0.6f, 0.4f, 0.6f))->item;
    render_scene_look(scene, v3(0, 0.4f, 0.3f), v3(0, 0, 0));
    item->stains = &(GoreStain){{0, 0, 0}, {0.15f, 0, 0}, {0, 1, 0}, 0.05f, 1};
    item->stain_count = 1;
    item->stain_color[0] = 0.2f;
    render_scene_draw(scene);
    Vec3 clean = render_scene_color_at(scene, v3(-0.15f, 0, 0));
    EXPECT(clean.y > 0.5f, "the stain is everywhere");
    EXPECT(render_scene_color_at(scene, v3(0, 0, 0)).y < 0.6f * clean.y, "there is no splash");
    float darkest = 1;
    for (int i = -4; i <= 4; i++)
        darkest = fminf(darkest, render_scene_color_at(scene, v3(0.12f, 0, 0.004f * (float)i)).y);
    EXPECT(darkest < 0.8f * clean.y, "there is no trail");
    item->glow[0] = 9;
    render_scene_draw(scene);
    Vec3 glowing = render_scene_color_at(scene, v3(-0.15f, 0, 0));
    EXPECT(glowing.x > clean.x + 0.02f && fabsf(glowing.y - clean.y) < 0.01f,
           "it does not glow red");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_is_deep_red_and_darkens_as_it_dries),
        cmocka_unit_test(a_pool_mirrors_what_stands_beyond_it),
        cmocka_unit_test(a_stain_marks_only_its_trail_and_a_glow_the_whole_item),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
