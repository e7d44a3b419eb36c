// Coats and substances show where the draw item puts them.
#include "tests/support/worlds/render_scene.h"

static const uint16_t every_coat[] = {UINT16_MAX}, first_coat[] = {1};

/// A slab whose top is at y = 1, seen from above against the sky.
static SceneBox *add_slab(RenderScene *scene) {
    render_scene_look(scene, v3(0, 1.7f, 0), v3(0, 0, 0));
    return render_scene_add_box(scene, v3(0, 0.9f, 0), v3(0.6f, 0.2f, 0.6f));
}

static bool is_green(const RenderScene *scene, float x) {
    Vec3 color = render_scene_color_at(scene, v3(x, 1, 0));
    return color.y > 0.2f && color.y > 2 * color.x;
}

TEST(a_coat_lies_within_its_radius_on_the_bones_that_have_it) {
    RenderScene *scene = render_scene_reset(state);
    const GoreCoat coats[] = {{GORE_COAT_TINT, 1, 1, {0, 1, 0}, {-0.15f, 1, 0}, 0.1f, 0.02f},
                              {GORE_COAT_DISSOLVE, 1, 1, {0}, {0.15f, 1, 0}, 0.25f, 0.02f}};
    GoreDrawItem *item = &add_slab(scene)->item;
    item->coats = coats;
    item->coat_count = 2;
    item->bone_coats = every_coat;
    render_scene_draw(scene);
    assert_true(is_green(scene, -0.15f));
    assert_false(is_green(scene, -0.27f));
    assert_true(render_scene_sky_at(scene, v3(0.12f, 1, 0)));
    item->bone_coats = first_coat;
    render_scene_draw(scene);
    assert_false(render_scene_sky_at(scene, v3(0.12f, 1, 0)));
}

TEST(a_cap_shows_the_layer_at_each_depth) {
    RenderScene *scene = render_scene_reset(state);
    static const uint8_t green[] = {0, 255, 0, 255};
    const GoreSubstance substance = {
        .layers = {{.thickness = 0.1f, .color = {1, 0, 0}, .roughness = 1},
                   {.thickness = 0.2f,
                    .size = 1,
                    .color = {1, 1, 1},
                    .roughness = 1,
                    .texture = &(GoreTexture){7, green, 1, 1, {0}}},
                   {.pattern = GORE_PATTERN_HOLLOW}},
        .layer_count = 3};
    SceneBox *slab = add_slab(scene);
    slab->material.surface = GORE_SURFACE_FLESH;
    slab->item.substance = &substance;
    for (int i = 0; i < BOX_VERTICES; i++) {
        slab->vertices[i].uv[0] = slab->vertices[i].position.x + 0.3f; // The depth.
        slab->vertices[i].uv[1] = 1;
    }
    render_scene_draw(scene);
    Vec3 outermost = render_scene_color_at(scene, v3(-0.27f, 1, 0));
    assert_true(outermost.x > 2 * outermost.y);
    assert_true(is_green(scene, -0.12f));
    assert_true(render_scene_sky_at(scene, v3(0.2f, 1, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coat_lies_within_its_radius_on_the_bones_that_have_it),
        cmocka_unit_test(a_cap_shows_the_layer_at_each_depth),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
