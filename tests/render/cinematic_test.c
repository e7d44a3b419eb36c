#include "tests/support/worlds/render_scene.h"

#include <gore/bulletcam.h>

static const GoreCinematic plain = {.saturation = 1, .contrast = 1, .tint = {1, 1, 1}};

static Stage *stage_with_wall(void **state) {
    Stage *stage = stage_reset(state);
    StageBox *wall = stage_add_box(stage, v3(0, 0, 0), v3(2, 2, 0.3f));
    wall->material.emissive[1] = 1;
    wall->material.color[0] = wall->material.color[2] = 0;
    stage_look(stage, v3(0, 0, 1.5f), v3(0, 0, 0));
    return stage;
}

static void grading_lasts_only_for_its_own_frame(void **state) {
    Stage *stage = stage_with_wall(state);
    stage_draw(stage);
    Picture before = stage->picture;
    GoreCinematic grey = plain;
    grey.saturation = 0;
    stage->list.cinematic = &grey;
    stage_draw(stage);
    Vec3 color = stage_color_at(stage, v3(0, 0, 0));
    EXPECT(color.y > 0.3f, "it is dark");
    EXPECT_NEAR(color.x, color.y, 0.01);
    stage->list.cinematic = NULL;
    stage_draw(stage);
    assert_int_equal(picture_differences(&before, &stage->picture, 0), 0);
}

static void an_xray_shows_bone_through_skin_inside_its_window_alone(void **state) {
    Stage *stage = stage_with_wall(state);
    StageBox *bone = stage_add_box(stage, v3(0, 0, 0), v3(1.6f, 0.1f, 0.02f));
    bone->material.surface = GORE_SURFACE_BONE;
    stage->list.item_count = 1;
    const GoreXray xray = {.strength = 1,
                           .radius = 0.3f,
                           .size = 1,
                           .entry = {0, 5, 0},
                           .depth = -1,
                           .skins = &stage->items[0],
                           .contents = &stage->items[1],
                           .skin_count = 1,
                           .content_count = 1};
    GoreCinematic cinematic = plain;
    cinematic.bullet_direction.x = 1;
    cinematic.xray = &xray;
    stage->list.cinematic = &cinematic;
    for (stage->quality = GORE_QUALITY_LOW; stage->quality <= GORE_QUALITY_HIGH; stage->quality++) {
        stage_draw(stage);
        EXPECT(stage_color_at(stage, v3(0, 0, 0)).x > 0.4f, "the bone is hidden");
        EXPECT(stage_color_at(stage, v3(0, 0.15f, 0)).y < 0.2f, "the skin is opaque");
        Vec3 outside = stage_color_at(stage, v3(0.6f, 0, 0));
        EXPECT(outside.y > 2 * outside.x, "the window has no edge");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grading_lasts_only_for_its_own_frame),
        cmocka_unit_test(an_xray_shows_bone_through_skin_inside_its_window_alone),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
