// Materials beyond a colour: samplers, blending, unlit and toon shading, and the other textures.
#include "tests/support/worlds/render_scene.h"

/// A wall 2 m square whose front is `distance` ahead, and which the sun faces.
static SceneBox *add_wall(RenderScene *scene, float distance) {
    scene->environment.sun_direction = (GoreVec3){0, 0, 1};
    return render_scene_add_box(scene, v3(0, 0, -distance - 0.01f), v3(2, 2, 0.02f));
}

static Vec3 seen_at(const RenderScene *scene, float x) {
    return render_scene_color_at(scene, v3(x, 0, -3));
}

static void paint(SceneBox *box, GoreShading shading, Vec3 color, float alpha) {
    box->material = (GoreMaterial){.color = {color.x, color.y, color.z, alpha},
                                   .roughness = 1,
                                   .shading = shading,
                                   .blended = alpha < 1};
}

TEST(an_unlit_colour_is_shown_as_it_is_and_a_toon_one_steps_to_its_shade) {
    const float half = 0.7354f, quarter = 0.5371f; // In sRGB.
    RenderScene *scene = render_scene_reset(state);
    SceneBox *wall = add_wall(scene, 3);
    paint(wall, GORE_SHADING_UNLIT, v3(0.5f, 0.25f, 0), 1);
    scene->environment.sun_direction = (GoreVec3){0, 1, -1};
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, 0), v3(half, quarter, 0), 0.01f);

    wall->material.shading = GORE_SHADING_TOON;
    wall->material.shade_color[0] = 0.5f;
    wall->material.shade_range[1] = 0.1f;
    glm_vec3_fill(scene->environment.sun_color, 2);
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, 0), v3(0.5611f, 0.1718f, 0), 0.01f); // A tenth is always lit.
    scene->environment.sun_direction = (GoreVec3){0, 1, 0.3f};
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, 0), v3(half, quarter, 0), 0.01f);
}

TEST(a_sampler_keeps_pixels_sharp_and_clamps) {
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    RenderScene *scene = render_scene_reset(state);
    SceneBox *wall = add_wall(scene, 3);
    paint(wall, GORE_SHADING_UNLIT, v3(1, 1, 1), 1);
    GoreTexture texture = {++scene->last_key, texels, 2, 1, {0}};
    wall->material.color_texture = &texture;
    render_scene_draw(scene);
    assert_true(seen_at(scene, -0.1f).y > 0.3f && seen_at(scene, -0.9f).y > 0.3f);
    texture = (GoreTexture){++scene->last_key, texels, 2, 1, {.wrap_u = GORE_WRAP_CLAMP}};
    render_scene_draw(scene);
    assert_true(seen_at(scene, -0.1f).y > 0.3f && seen_at(scene, -0.9f).y < 0.01f);
    texture = (GoreTexture){++scene->last_key, texels, 2, 1, {.nearest = true}};
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, -0.1f), v3(1, 0, 0), 0.01f);
}

TEST(glass_is_blended_far_to_near_and_hidden_by_what_is_before_it) {
    RenderScene *scene = render_scene_reset(state);
    paint(add_wall(scene, 3), GORE_SHADING_UNLIT, v3(1, 0, 0), 0.5f);
    paint(add_wall(scene, 5), GORE_SHADING_UNLIT, v3(0, 0, 1), 1);
    paint(add_wall(scene, 4), GORE_SHADING_UNLIT, v3(0, 1, 0), 0.2f);
    paint(add_wall(scene, 6), GORE_SHADING_UNLIT, v3(1, 1, 1), 0.9f);
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, 0), v3(0.5f, 0.5f * 0.2f, 0.5f * 0.8f), 0.01f);
}

TEST(the_opaque_part_of_a_blended_texture_hides_what_is_behind_it) {
    static const uint8_t texels[] = {255, 0, 0, 255, 255, 0, 0, 51};
    RenderScene *scene = render_scene_reset(state);
    SceneBox *hair = add_wall(scene, 3), *behind = add_wall(scene, 3.5f);
    paint(hair, GORE_SHADING_UNLIT, v3(1, 1, 1), 1);
    hair->material.blended = true;
    hair->material.color_texture =
        &(GoreTexture){++scene->last_key, texels, 2, 1, {.nearest = true}};
    paint(behind, GORE_SHADING_UNLIT, v3(0, 1, 0), 0.9f);
    hair->item.radius = 10; // So that sorting alone would draw it first.
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, -0.5f), v3(1, 0, 0), 0.01f);
    assert_true(seen_at(scene, 0.5f).y > 0.7f);
}

TEST(textures_give_what_their_values_give_as_factors) {
    // Left: a non-metal that glows. Right: a metal that does not.
    static const uint8_t orm[] = {255, 255, 0, 255, 255, 102, 255, 255};
    static const uint8_t glow[] = {255, 255, 255, 255, 0, 0, 0, 255}, dark[] = {0, 255, 0, 255};
    RenderScene *scene = render_scene_reset(state);
    GoreMaterial *material = &add_wall(scene, 3)->material;
    *material = (GoreMaterial){.color = {0.1f, 0.3f, 0.5f, 1}, .roughness = 1, .emissive = {0.5f}};
    render_scene_draw(scene);
    Vec3 left = seen_at(scene, -0.5f);
    *material = (GoreMaterial){.color = {0.1f, 0.3f, 0.5f, 1}, .roughness = 0.4f, .metallic = 1};
    render_scene_draw(scene);
    Vec3 right = seen_at(scene, 0.9f);

    material->orm_texture = &(GoreTexture){++scene->last_key, orm, 2, 1, {.nearest = true}};
    material->emissive_texture = &(GoreTexture){++scene->last_key, glow, 2, 1, {.nearest = true}};
    material->roughness_factor = material->metallic_factor = 1;
    material->emissive_factor[0] = 0.5f;
    render_scene_draw(scene);
    EXPECT_NEAR_V3(seen_at(scene, -0.5f), left, 0.01f);
    EXPECT_NEAR_V3(seen_at(scene, 0.9f), right, 0.01f);

    // Occlusion takes away the sky's light, which is all that there is with the sun behind.
    scene->environment.sun_direction = (GoreVec3){0, 0, -1};
    render_scene_draw(scene);
    assert_true(seen_at(scene, -0.5f).z > 0.2f);
    material->orm_texture = &(GoreTexture){++scene->last_key, dark, 1, 1, {0}};
    render_scene_draw(scene);
    assert_true(seen_at(scene, -0.5f).z < 0.02f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unlit_colour_is_shown_as_it_is_and_a_toon_one_steps_to_its_shade),
        cmocka_unit_test(a_sampler_keeps_pixels_sharp_and_clamps),
        cmocka_unit_test(glass_is_blended_far_to_near_and_hidden_by_what_is_before_it),
        cmocka_unit_test(the_opaque_part_of_a_blended_texture_hides_what_is_behind_it),
        cmocka_unit_test(textures_give_what_their_values_give_as_factors),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
