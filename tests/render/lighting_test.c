// Light, shadow and materials fall where geometry says.
#include "tests/support/worlds/render_scene.h"

/// The sky is blue and the sun white, so red measures sunlight alone.
static bool sunlit(const RenderScene *scene, Vec3 point) {
    return render_scene_color_at(scene, point).x > 0.4f;
}

static SceneBox *add_floor(RenderScene *scene) {
    return render_scene_add_box(scene, v3(0, -0.5f, 0), v3(200, 1, 200));
}

TEST(a_shadow_falls_along_the_suns_rays) {
    for (GoreQuality quality = GORE_QUALITY_LOW; quality <= GORE_QUALITY_HIGH; quality++) {
        RenderScene *scene = render_scene_reset(state);
        scene->quality = quality;
        scene->environment.sun_direction = (GoreVec3){1, 1, 0};
        add_floor(scene);
        // A tile 3 m up, behind the camera, shades x and z from -0.25 to 0.25.
        render_scene_add_box(scene, v3(3, 3, 0), v3(0.5f, 0.001f, 0.5f));
        render_scene_look(scene, v3(0, 1.2f, 0), v3(0, 0, 0));
        render_scene_draw(scene);
        for (int i = 0; i < 2; i++) {
            float side = i ? 1 : -1;
            assert_false(sunlit(scene, v3(side * 0.21f, 0, 0)));
            assert_false(sunlit(scene, v3(0, 0, side * 0.21f)));
            assert_true(sunlit(scene, v3(side * 0.28f, 0, 0)));
            assert_true(sunlit(scene, v3(0, 0, side * 0.28f)));
        }
    }
}

TEST(shadows_lie_at_every_distance_up_to_55_metres) {
    RenderScene *scene = render_scene_reset(state);
    add_floor(scene);
    render_scene_add_box(scene, v3(-2, 10, -30), v3(4, 0.1f, 60));
    for (int distance = 2; distance <= 55; distance += 3) {
        render_scene_look(scene, v3(0, 4, 0), v3(0, 0, (float)-distance));
        scene->view.camera.field_of_view = 0.3f;
        render_scene_draw(scene);
        assert_false(sunlit(scene, v3(-0.4f, 0, (float)-distance)));
        assert_true(sunlit(scene, v3(0.4f, 0, (float)-distance)));
    }
}

TEST(a_bare_floor_does_not_shade_itself_under_a_low_sun) {
    for (GoreQuality quality = GORE_QUALITY_LOW; quality <= GORE_QUALITY_HIGH; quality++) {
        RenderScene *scene = render_scene_reset(state);
        scene->quality = quality;
        scene->environment.sun_direction = (GoreVec3){1, 0.25f, 0.3f};
        add_floor(scene);
        render_scene_look(scene, v3(0, 2, 0), v3(0, 0, -5));
        render_scene_draw(scene);
        float near = render_scene_color_at(scene, v3(0, 0, -2)).x;
        for (int i = 0; i < 100; i++)
            EXPECT_NEAR(render_scene_color_at(scene, v3(0, 0, -2 - 0.3f * (float)i)).x, near, 0.05);
    }
}

TEST(cut_out_pixels_are_missing_from_the_picture_and_the_shadow) {
    static const uint8_t left_half[] = {255, 0, 0, 255, 255, 0, 0, 0};
    RenderScene *scene = render_scene_reset(state);
    add_floor(scene);
    SceneBox *sheet = render_scene_add_box(scene, v3(0, 1, 0), v3(1, 0.001f, 1));
    GoreTexture texture = {1, left_half, 2, 1, {0}};
    sheet->material.color_texture = &texture;
    sheet->material.alpha_cutoff = 0.5f;
    render_scene_look(scene, v3(3, 3, 0), v3(0, 0.5f, 0));
    render_scene_draw(scene);
    // On a box's top, u runs along +Z.
    assert_true(render_scene_color_at(scene, v3(0, 1, -0.25f)).y < 0.3f);
    assert_true(render_scene_color_at(scene, v3(0, 1, 0.25f)).y > 0.6f);
    assert_false(sunlit(scene, v3(0, 0, -0.25f)));
    assert_true(sunlit(scene, v3(0, 0, 0.25f)));
}

TEST(a_normal_map_has_red_to_the_right_and_green_up) {
    static const uint8_t right_and_up[] = {200, 200, 200, 255};
    static const struct {
        GoreVec3 sun;
        bool brighter;
    } cases[] = {{{2, 0, 1}, true}, {{-2, 0, 1}, false}, {{0, 2, 1}, true}, {{0, -2, 1}, false}};
    RenderScene *scene = render_scene_reset(state);
    SceneBox *wall = render_scene_add_box(scene, v3(0, 0, 0), v3(1, 1, 0.1f));
    GoreTexture texture = {2, right_and_up, 1, 1, {0}};
    render_scene_look(scene, v3(0, 0, 2), v3(0, 0, 0));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        float reds[2];
        scene->environment.sun_direction = cases[i].sun;
        for (int mapped = 0; mapped < 2; mapped++) {
            wall->material.normal_texture = mapped ? &texture : NULL;
            render_scene_draw(scene);
            reds[mapped] = render_scene_color_at(scene, v3(0, 0, 0)).x;
        }
        assert_true(cases[i].brighter ? reds[1] > reds[0] + 0.05f : reds[1] < reds[0] - 0.05f);
    }
}

TEST(a_point_light_matches_the_sun_at_one_metre_and_ends_at_its_range) {
    RenderScene *scene = render_scene_reset(state);
    add_floor(scene);
    render_scene_look(scene, v3(0, 8, 0), v3(0, 0, 0));
    scene->environment.sun_color[0] = 0.3f;
    render_scene_draw(scene);
    float under_sun = render_scene_color_at(scene, v3(0, 0, 0)).x;

    GoreLight light = {{0, 1, 0}, {0.3f, 0, 0}, 4};
    scene->environment.sun_color[0] = 0;
    scene->list.lights = (const GoreLight *[]){&light};
    scene->list.light_count = 1;
    render_scene_draw(scene);
    EXPECT_NEAR(render_scene_color_at(scene, v3(0, 0, 0)).x, under_sun, 0.02);
    EXPECT_NEAR(render_scene_color_at(scene, v3(4, 0, 0)).x, 0, 0.005);
}

TEST(the_ground_darkens_beside_what_lies_on_it) {
    for (GoreQuality quality = GORE_QUALITY_LOW; quality <= GORE_QUALITY_HIGH; quality++) {
        RenderScene *scene = render_scene_reset(state);
        scene->quality = quality;
        scene->environment.sun_color[2] = 0;
        add_floor(scene);
        render_scene_add_box(scene, v3(0, 0.15f, -0.15f), v3(2, 0.3f, 0.3f));
        render_scene_look(scene, v3(0, 1.5f, 2), v3(0, 0, 0));
        render_scene_draw(scene);
        assert_true(render_scene_color_at(scene, v3(0, 0, 0.05f)).z <
                    0.97f * render_scene_color_at(scene, v3(0, 0, 0.9f)).z);
    }
}

static Vec3 mean_floor_color(RenderScene *scene) {
    render_scene_draw(scene);
    Vec3 sum = {0};
    for (int x = -20; x < 20; x++)
        for (int z = -20; z < 20; z++)
            sum = v3_add(sum,
                         render_scene_color_at(scene, v3(0.43f * (float)x, 0, 0.43f * (float)z)));
    return v3_scale(sum, 1 / 1600.0f);
}

TEST(level_surfaces_add_detail_and_keep_the_materials_mean_colour) {
    RenderScene *scene = render_scene_reset(state);
    scene->environment.sun_direction = (GoreVec3){1, 2, 0};
    SceneBox *floor = add_floor(scene);
    floor->material = (GoreMaterial){.color = {0.3f, 0.2f, 0.1f, 1}, .roughness = 1};
    render_scene_look(scene, v3(0, 16, 0), v3(0, 0, 0));
    Vec3 plain_mean = mean_floor_color(scene);
    Picture plain = scene->picture;
    for (GoreSurface surface = GORE_SURFACE_CONCRETE; surface <= GORE_SURFACE_WOOD; surface++) {
        floor->material.surface = surface;
        EXPECT_NEAR_V3(mean_floor_color(scene), plain_mean, 0.03f);
        assert_true(picture_differences(&plain, &scene->picture, 3) >
                    PICTURE_SIZE * PICTURE_SIZE / 4);
    }
}

TEST(a_streak_glows_along_its_line_unless_something_hides_it) {
    RenderScene *scene = render_scene_reset(state);
    GoreStreak streak = {{-1, 0, 0}, {1, 0, 0}, 0.1f, {4, 0, 0}};
    scene->list.streaks = (const GoreStreak *[]){&streak};
    scene->list.streak_count = 1;
    render_scene_add_box(scene, v3(0, 0, 0.2f), v3(0.3f, 0.3f, 0.1f));
    render_scene_look(scene, v3(0, 0, 3), v3(0, 0, 0));
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0.7f, 0, 0)).x > 0.8f);
    assert_true(render_scene_color_at(scene, v3(0, 0, 0)).x < 0.05f);
    assert_true(render_scene_sky_at(scene, v3(0.7f, -0.2f, 0)));
    assert_true(render_scene_sky_at(scene, v3(1.2f, 0, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_along_the_suns_rays),
        cmocka_unit_test(shadows_lie_at_every_distance_up_to_55_metres),
        cmocka_unit_test(a_bare_floor_does_not_shade_itself_under_a_low_sun),
        cmocka_unit_test(cut_out_pixels_are_missing_from_the_picture_and_the_shadow),
        cmocka_unit_test(a_normal_map_has_red_to_the_right_and_green_up),
        cmocka_unit_test(a_point_light_matches_the_sun_at_one_metre_and_ends_at_its_range),
        cmocka_unit_test(the_ground_darkens_beside_what_lies_on_it),
        cmocka_unit_test(level_surfaces_add_detail_and_keep_the_materials_mean_colour),
        cmocka_unit_test(a_streak_glows_along_its_line_unless_something_hides_it),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
