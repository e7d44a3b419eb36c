// Liquid merges, keeps its size and colour, and is hidden by what stands before it.
#include "tests/support/worlds/render_scene.h"

#include <gore/particle.h>

#define FOR_EACH_QUALITY(quality)                                                                  \
    for (GoreQuality(quality) = GORE_QUALITY_LOW; (quality) <= GORE_QUALITY_HIGH; (quality)++)

static GoreBlob blob_at(float x, float y) {
    return (GoreBlob){.position = {x, y, 0}, .radius = 0.1f, .color = {0.4f, 0, 0}, .density = 1};
}

/// Draws against the sky, with a wall 0.3 m nearer that hides all below y = -0.3.
static RenderScene *draw(void **state, GoreQuality quality, const GoreParticleList *particles) {
    RenderScene *scene = render_scene_reset(state);
    scene->quality = quality;
    render_scene_add_box(scene, v3(0, -0.8f, 0.3f), v3(3, 1, 0.01f));
    render_scene_look(scene, v3(0, 0, 1.5f), v3(0, 0, 0));
    scene->list.particles = particles;
    render_scene_draw(scene);
    return scene;
}

static bool red_at(const RenderScene *scene, float x, float y) {
    Vec3 color = render_scene_color_at(scene, v3(x, y, 0));
    return color.r > color.g + 0.08f && color.r > color.b;
}

TEST(a_blob_has_its_radius_and_stretch_and_a_wall_hides_it) {
    GoreBlob blobs[] = {blob_at(-0.4f, 0.2f), blob_at(0.3f, 0.2f), blob_at(0, -0.55f)};
    blobs[1].stretch.y = 0.2f;
    FOR_EACH_QUALITY(quality) {
        RenderScene *scene =
            draw(state, quality, &(GoreParticleList){.blobs = blobs, .blob_count = 3});
        assert_true(red_at(scene, -0.47f, 0.2f) && red_at(scene, -0.4f, 0.13f));
        assert_false(red_at(scene, -0.53f, 0.2f) || red_at(scene, -0.4f, 0.07f));
        assert_true(red_at(scene, 0.3f, 0.47f) && red_at(scene, 0.3f, -0.07f));
        assert_false(red_at(scene, 0.43f, 0.2f) || red_at(scene, 0.3f, 0.53f));
        assert_false(red_at(scene, 0, -0.55f));
    }
}

TEST(two_blobs_bridge_a_gap_that_neither_reaches_alone) {
    GoreBlob blobs[] = {blob_at(-0.115f, 0), blob_at(0.115f, 0)};
    FOR_EACH_QUALITY(quality) {
        for (uint32_t count = 1; count <= 2; count++) {
            RenderScene *scene =
                draw(state, quality, &(GoreParticleList){.blobs = blobs, .blob_count = count});
            assert_int_equal(red_at(scene, 0.005f, 0), count == 2);
        }
    }
}

TEST(a_splash_lies_along_its_axis_and_tears_to_nothing) {
    GoreSplash splash = {.radius = 0.3f, .axis = {0, 0.5f, 0}, .color = {0.4f, 0, 0}, .density = 1};
    GoreParticleList list = {.splashes = &splash, .splash_count = 1};
    RenderScene *scene = draw(state, GORE_QUALITY_LOW, &list);
    assert_true(red_at(scene, 0, 0.15f));
    assert_false(red_at(scene, 0, -0.1f) || red_at(scene, 0.3f, 0.1f));
    splash.density = 0;
    assert_false(red_at(draw(state, GORE_QUALITY_LOW, &list), 0, 0.15f));
}

TEST(a_spray_that_comes_at_the_eye_lets_its_wound_show) {
    // Both are just in front of the white wall, and the second flies across it.
    GoreBlob blobs[] = {blob_at(-0.2f, -0.3f), blob_at(0.2f, -0.3f)};
    for (int i = 0; i < 2; i++) {
        blobs[i].position.z = 0.65f;
        blobs[i].radius = 0.05f;
        blobs[i].wobble = 1;
    }
    Vec3 to_eye = glms_vec3_normalize(v3_sub(v3(0, 0, 1.5f), v3_from_public(blobs[0].position)));
    blobs[0].stretch = v3_to_public(v3_scale(to_eye, 0.1f));
    blobs[1].stretch.x = 0.1f;
    float hidden[2];
    for (int i = 0; i < 2; i++) {
        Vec3 middle = v3_from_public(blobs[i].position);
        float wall = render_scene_color_at(draw(state, GORE_QUALITY_LOW, NULL), middle).b;
        GoreParticleList list = {.blobs = &blobs[i], .blob_count = 1};
        hidden[i] =
            1 - render_scene_color_at(draw(state, GORE_QUALITY_LOW, &list), middle).b / wall;
    }
    EXPECT(hidden[0] < 0.5f && hidden[1] > 0.7f, "they hide %g and %g", hidden[0], hidden[1]);
}

TEST(the_nearer_cloud_covers_the_farther_in_any_order) {
    GoreCloud red = {.position = {0, 0, 0.2f}, .radius = 0.3f, .glow = {9, 0, 0}, .opacity = 1};
    GoreCloud green = {.radius = 0.3f, .glow = {0, 9, 0}, .opacity = 1};
    FOR_EACH_QUALITY(quality) {
        const GoreCloud clouds[] = {red, green, red};
        for (int first = 0; first < 2; first++) {
            GoreParticleList list = {.clouds = clouds + first, .cloud_count = 2};
            assert_true(red_at(draw(state, quality, &list), 0, 0));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blob_has_its_radius_and_stretch_and_a_wall_hides_it),
        cmocka_unit_test(two_blobs_bridge_a_gap_that_neither_reaches_alone),
        cmocka_unit_test(a_splash_lies_along_its_axis_and_tears_to_nothing),
        cmocka_unit_test(a_spray_that_comes_at_the_eye_lets_its_wound_show),
        cmocka_unit_test(the_nearer_cloud_covers_the_farther_in_any_order),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
