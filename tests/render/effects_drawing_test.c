// Sprites and decals show their pictures the right way up, and the app decodes Ogg Vorbis.
#include "tests/support/worlds/render_scene.h"

#include "app/audio/sound_decoding.h"

#include <SDL.h>

/// Red and green above; blue and clear below.
static const uint8_t quarters[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
static const GoreTexture picture = {77, quarters, 2, 2, {.nearest = true}};

static bool shows(const RenderScene *scene, float x, float y, int channel) {
    Vec3 color = render_scene_color_at(scene, v3(x, y, 0));
    return color.raw[channel] > color.raw[(channel + 1) % 3] + 0.15f &&
           color.raw[channel] > color.raw[(channel + 2) % 3] + 0.15f;
}

TEST(a_sprite_is_upright_turns_counter_clockwise_and_is_hidden_by_a_wall) {
    for (GoreQuality quality = GORE_QUALITY_LOW; quality <= GORE_QUALITY_HIGH; quality++) {
        GoreSprite sprites[3];
        for (int i = 0; i < 3; i++) {
            sprites[i] = (GoreSprite){&picture,           .half_width = 0.2f, .half_height = 0.2f,
                                      .uv = {0, 0, 1, 1}, .glow = {1, 1, 1},  .opacity = 1};
        }
        sprites[0].position = (GoreVec3){-0.4f, 0.2f, 0};
        sprites[1].position = (GoreVec3){0.4f, 0.2f, 0};
        sprites[1].angle = PI / 2;
        sprites[2].position = (GoreVec3){0, -0.6f, 0};
        RenderScene *scene = render_scene_reset(state);
        scene->quality = quality;
        render_scene_add_box(scene, v3(0, -0.75f, 0.3f), v3(3, 1, 0.01f));
        render_scene_look(scene, v3(0, 0, 1.5f), v3(0, 0, 0));
        scene->list.particles = &(GoreParticleList){.sprites = sprites, .sprite_count = 3};
        render_scene_draw(scene);
        assert_true(shows(scene, -0.5f, 0.3f, 0) && shows(scene, -0.3f, 0.3f, 1));
        assert_true(render_scene_sky_at(scene, v3(-0.3f, 0.1f, 0)));
        assert_true(shows(scene, 0.3f, 0.1f, 0) && shows(scene, 0.3f, 0.3f, 1));
        assert_false(shows(scene, -0.1f, -0.5f, 0));
    }
}

TEST(a_later_decal_covers_an_earlier_one_from_either_side) {
    for (int side = -1; side <= 1; side += 2) {
        RenderScene *scene = render_scene_reset(state);
        for (int i = 0; i < 2; i++) {
            SceneBox *box =
                render_scene_add_box(scene, v3(0.3f * (float)i, 0, 0), v3(1, 1, 0.001f));
            box->material = (GoreMaterial){
                .color = {0, 0, 0, 1}, .blended = true, .decal = true, .roughness = 1};
            box->material.emissive[i] = 1;
        }
        render_scene_look(scene, v3((float)side, 0, 1.5f), v3(0, 0, 0));
        render_scene_draw(scene);
        assert_true(shows(scene, -0.35f, 0, 0) && shows(scene, 0.1f, 0, 1));
    }
}

/// The file is half a second of 440 Hz at half of full scale, in stereo at 44,100 Hz.
TEST(ogg_vorbis_is_decoded_to_the_mixers_rate) {
    Samples samples = samples_read("tests/render/tone.ogg");
    EXPECT_NEAR(samples.count, MIXER_RATE / 2.0, 1);
    int rises = 0;
    double power = 0;
    for (int i = 1; i < samples.count; i++) {
        rises += samples.values[i - 1] < 0 && samples.values[i] >= 0;
        power += samples.values[i] * samples.values[i] / (float)samples.count;
    }
    EXPECT_NEAR(rises, 220, 2);
    EXPECT_NEAR(power, 0.5 * 0.5 / 2, 0.01);
    SDL_free(samples.values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_upright_turns_counter_clockwise_and_is_hidden_by_a_wall),
        cmocka_unit_test(a_later_decal_covers_an_earlier_one_from_either_side),
        cmocka_unit_test(ogg_vorbis_is_decoded_to_the_mixers_rate),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
