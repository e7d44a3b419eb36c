#include "tests/support/worlds/render_scene.h"

#include <gore/bulletcam.h>

static const GoreCinematic plain = {.saturation = 1, .contrast = 1, .tint = {1, 1, 1}};

static RenderScene *render_scene_with_wall(void **state) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *wall = render_scene_add_box(scene, v3(0, 0, 0), v3(2, 2, 0.3f));
    wall->material.emissive[1] = 1;
    wall->material.color[0] = wall->material.color[2] = 0;
    render_scene_look(scene, v3(0, 0, 1.5f), v3(0, 0, 0));
    return scene;
}

static void grading_lasts_only_for_its_own_frame(void **state) {
    RenderScene *scene = render_scene_with_wall(state);
    render_scene_draw(scene);
    Picture before = scene->picture;
    GoreCinematic grey = plain;
    grey.saturation = 0;
    scene->list.cinematic = &grey;
    render_scene_draw(scene);
    Vec3 color = render_scene_color_at(scene, v3(0, 0, 0));
    EXPECT(color.y > 0.3f, "it is dark");
    EXPECT_NEAR(color.x, color.y, 0.01);
    scene->list.cinematic = NULL;
    render_scene_draw(scene);
    assert_int_equal(picture_differences(&before, &scene->picture, 0), 0);
}

static void an_xray_shows_bone_through_skin_inside_its_window_alone(void **state) {
    RenderScene *scene = render_scene_with_wall(state);
    SceneBox *bone = render_scene_add_box(scene, v3(0, 0, 0), v3(1.6f, 0.1f, 0.02f));
    bone->material.surface = GORE_SURFACE_BONE;
    scene->list.item_count = 1;
    const GoreXray xray = {.strength = 1,
                           .radius = 0.3f,
                           .size = 1,
                           .entry = {0, 5, 0},
                           .depth = -1,
                           .skins = &scene->items[0],
                           .contents = &scene->items[1],
                           .skin_count = 1,
                           .content_count = 1};
    GoreCinematic cinematic = plain;
    cinematic.bullet_direction.x = 1;
    cinematic.xray = &xray;
    scene->list.cinematic = &cinematic;
    for (scene->quality = GORE_QUALITY_LOW; scene->quality <= GORE_QUALITY_HIGH; scene->quality++) {
        render_scene_draw(scene);
        EXPECT(render_scene_color_at(scene, v3(0, 0, 0)).x > 0.4f, "the bone is hidden");
        EXPECT(render_scene_color_at(scene, v3(0, 0.15f, 0)).y < 0.2f, "the skin is opaque");
        Vec3 outside = render_scene_color_at(scene, v3(0.6f, 0, 0));
        EXPECT(outside.y > 2 * outside.x, "the window has no edge");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grading_lasts_only_for_its_own_frame),
        cmocka_unit_test(an_xray_shows_bone_through_skin_inside_its_window_alone),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
