// Cues as a host reads them, and the player's mixer.
#include "tests/support/testing.h"

#include "app/audio/mixer.h"

#include <string.h>

enum { TONE_HERTZ = 480, BLOCK = MIXER_RATE / 10 };

static GoreResult load(GoreWorld *world, const char *source) {
    GoreScriptDef script = gore_script_def();
    script.path = scratch_write("sounds.lua", source, strlen(source));
    return gore_world_load(world, &script);
}

static GoreWorld *world_with(const char *source) {
    const char *const paths[] = {"content/sounds"};
    GoreWorldDef def = gore_world_def();
    def.search_paths = paths;
    def.search_path_count = 1;
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    scratch_write("a.wav", "a", 1);
    scratch_write("b.wav", "b", 1);
    EXPECT(load(world, source) == GORE_OK, "%s", gore_world_error(world));
    return world;
}

TEST(cues_keep_to_their_interval_and_never_repeat_a_file) {
    GoreWorld *world =
        world_with("gore.sound('beep', { files = { 'a.wav', 'b.wav' }, interval = 0.1 })");
    int count = 0;
    uint64_t last_key = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < 5; i++) gore_world_play_sound(world, "beep", NULL);
        for (const GoreCue *cue; (cue = gore_world_next_cue(world)); count++) {
            assert_true(cue->key != last_key);
            last_key = cue->key;
        }
        gore_world_tick(world);
    }
    assert_int_equal(count, 10);
    gore_world_destroy(world);
}

TEST(a_shot_cues_a_stock_sound_at_the_muzzle_and_a_script_can_change_it) {
    GoreWorld *world = world_with("gore.sound('shot', { volume = 0.25 })");
    GoreShotDef shot = gore_shot_def();
    shot.from = (GoreVec3){1, 2, 3};
    shot.to = (GoreVec3){1, 9, 3};
    gore_world_shoot(world, &shot);
    gore_world_tick(world);
    const GoreCue *cue = gore_world_next_cue(world);
    EXPECT(cue && cue->has_position, "there is no positioned cue");
    EXPECT_CONTAINS(cue->path, "content/sounds/shot_");
    EXPECT_NEAR_V3(v3_from_public(cue->position), v3(1, 2, 3), 0);
    EXPECT_NEAR(cue->volume, 0.25, 0);
    gore_world_destroy(world);
}

TEST(a_rarer_stock_sound_starts_afresh_with_a_scripts_own_files) {
    const char *const sources[] = {"gore.sound('zap', { pitch = 1 })",
                                   "gore.sound('zap', { files = { 'a.wav' } })"};
    float reaches[2];
    for (int i = 0; i < 2; i++) {
        GoreWorld *world = world_with(sources[i]);
        gore_world_play_sound(world, "zap", NULL);
        reaches[i] = gore_world_next_cue(world)->reach;
        gore_world_destroy(world);
    }
    assert_true(reaches[0] == 10 && reaches[1] != 10);
}

TEST(a_failed_load_names_the_missing_file_and_keeps_the_old_sounds) {
    GoreWorld *world = world_with("gore.sound('beep', { files = { 'a.wav' } })");
    assert_int_not_equal(load(world, "\ngore.sound('boop', { files = { 'c.wav' } })"), GORE_OK);
    EXPECT_CONTAINS(gore_world_error(world), "sounds.lua:2");
    EXPECT_CONTAINS(gore_world_error(world), "c.wav");
    assert_int_equal(gore_world_play_sound(world, "beep", NULL), GORE_OK);
    assert_int_equal(gore_world_play_sound(world, "boop", NULL), GORE_NOT_FOUND);
    gore_world_destroy(world);
}

TEST(gory_sounds_follow_the_gore_level_and_slow_motion_lowers_the_speed) {
    GoreWorld *world = world_with("");
    gore_world_set_gore_level(world, GORE_LEVEL_NONE);
    gore_world_play_sound(world, "splat", NULL);
    assert_null(gore_world_next_cue(world));
    gore_world_set_gore_level(world, GORE_LEVEL_FULL);
    gore_world_play_sound(world, "splat", NULL);
    assert_non_null(gore_world_next_cue(world));
    gore_world_set_time_scale(world, 0.25f);
    gore_world_tick(world);
    EXPECT_NEAR(gore_world_sound_speed(world), 0.5, 1e-6);
    gore_world_destroy(world);
}

#define HUM(file) "gore.sound('hum', { files = { '" file "' }, pitch_variation = 0, volume = 0.5 })"

TEST(a_loop_follows_its_actor_outlives_a_din_and_a_reload_and_fades_out) {
    GoreWorld *world = world_with(HUM("a.wav"));
    GoreCueDef def = gore_cue_def();
    def.loop = true;
    def.from.part = "head";
    assert_int_equal(gore_actor_spawn(world, "zombie", NULL, &def.from.actor), GORE_OK);
    GoreVoiceId voice;
    assert_int_equal(gore_voice_create(world, "hum", &def, &voice), GORE_OK);
    for (int i = 0; i < 300; i++) {
        gore_world_play_sound(world, i % 3 ? i % 3 == 1 ? "shot" : "punch" : "swing", NULL);
        gore_world_tick(world);
    }
    const GoreCue *cue = gore_world_next_cue(world);
    assert_true(cue->loop && memcmp(&cue->voice, &voice, sizeof voice) == 0);
    assert_int_equal(load(world, HUM("a.wav")), GORE_OK);
    assert_null(gore_world_next_cue(world));
    assert_int_equal(load(world, HUM("b.wav")), GORE_OK);
    EXPECT_CONTAINS(gore_world_next_cue(world)->path, "b.wav");

    GorePlaceDef place = gore_place_def();
    place.position.x = 7;
    assert_int_equal(gore_actor_place(world, def.from.actor, &place), GORE_OK);
    assert_int_equal(gore_voice_tune(world, voice, 4, 2), GORE_OK);
    assert_int_equal(gore_voice_stop(world, voice, 1), GORE_OK);
    for (int i = 0; i < 30; i++) gore_world_tick(world);
    const GoreVoice *now = gore_world_voice(world, voice);
    EXPECT_NEAR_V3(v3_from_public(now->position), v3(7, 1.65f, 0), 0.3f);
    EXPECT_NEAR_V3(v3(now->volume, now->pitch, now->stopped), v3(1, 2, 0), 1e-4f);
    gore_actor_remove(world, def.from.actor);
    assert_true(gore_world_voice(world, voice)->stopped);
    gore_world_destroy(world);
}

TEST(the_mixer_loops_without_a_seam_until_the_voice_is_gone) {
    static float level[] = {0.5f, 0.5f, 0.5f}, output[2 * BLOCK];
    Mixer mixer = mixer_start();
    GoreCue cue = {.reach = 1, .volume = 1, .pitch = 0.7f, .loop = true, .voice = {0, 1}};
    for (int i = 0; i < 2; i++) mixer_play(&mixer, (Samples){level, 3}, &cue);
    mixer_mix(&mixer, output, BLOCK);
    for (int i = 0; i < 2 * BLOCK; i++) EXPECT_NEAR(output[i], output[0], 1e-6);
    assert_true(output[0] > 0 && !voice_is_playing(&mixer.voices[1]));
    voice_update(&mixer.voices[0], NULL);
    mixer_mix(&mixer, output, BLOCK);
    EXPECT_NEAR(output[2 * BLOCK - 1], 0, 1e-3);
    assert_false(voice_is_playing(&mixer.voices[0]));
}

typedef struct Heard {
    double left, right; ///< Root mean squares.
    double peak, hertz;
} Heard;

/// The last tenth of a second of half a second of a tone.
static Heard hear(GoreCue cue, float speed, int copies) {
    static float tone[MIXER_RATE], output[2 * BLOCK];
    for (int i = 0; i < MIXER_RATE; i++)
        tone[i] = sinf(2 * PI * (float)(i * TONE_HERTZ % MIXER_RATE) / MIXER_RATE);
    Mixer mixer = mixer_start();
    mixer.speed = speed;
    for (int i = 0; i < copies; i++) mixer_play(&mixer, (Samples){tone, MIXER_RATE}, &cue);
    for (int i = 0; i < 5; i++) mixer_mix(&mixer, output, BLOCK);
    Heard heard = {0};
    for (int i = 0; i < 2 * BLOCK; i += 2) {
        heard.left += output[i] * output[i] / BLOCK;
        heard.right += output[i + 1] * output[i + 1] / BLOCK;
        heard.peak = fmax(heard.peak, fabsf(output[i]));
        if (i > 0 && output[i - 2] < 0 && output[i] >= 0) heard.hertz += 10;
    }
    return (Heard){sqrt(heard.left), sqrt(heard.right), heard.peak, heard.hertz};
}

static GoreCue cue_at(float x, float z) {
    return (GoreCue){
        .has_position = true, .position = {x, 0, z}, .reach = 4, .volume = 1, .pitch = 1};
}

TEST(twice_the_reach_halves_the_volume) {
    Heard near = hear(cue_at(0, -4), 1, 1), far = hear(cue_at(0, -8), 1, 1);
    EXPECT_NEAR(near.left, near.right, 1e-6);
    EXPECT_NEAR(far.left / near.left, 0.5, 1e-3);
    EXPECT_NEAR(hear(cue_at(0, -1), 1, 1).left, near.left, 1e-6);
}

TEST(a_sound_on_the_right_is_louder_there_with_the_same_power) {
    Heard ahead = hear(cue_at(0, -4), 1, 1), beside = hear(cue_at(4, 0), 1, 1);
    assert_true(beside.right > 2 * beside.left);
    EXPECT_NEAR(hypot(beside.left, beside.right), hypot(ahead.left, ahead.right), 1e-3);
}

TEST(slow_motion_lowers_the_pitch_of_the_cues_that_slow) {
    GoreCue cue = cue_at(0, -1);
    EXPECT_NEAR(hear(cue, 0.5f, 1).hertz, TONE_HERTZ, 10);
    cue.slows = true;
    EXPECT_NEAR(hear(cue, 0.5f, 1).hertz, TONE_HERTZ / 2.0, 10);
}

TEST(a_din_never_passes_full_scale_and_a_sound_ends) {
    Heard din = hear(cue_at(0, -1), 1, 2 * MIXER_VOICES);
    assert_true(din.peak > 0.9 && din.peak <= 1);
    GoreCue fast = cue_at(0, -1);
    fast.pitch = 4;
    EXPECT_NEAR(hear(fast, 1, 1).peak, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cues_keep_to_their_interval_and_never_repeat_a_file),
        cmocka_unit_test(a_shot_cues_a_stock_sound_at_the_muzzle_and_a_script_can_change_it),
        cmocka_unit_test(a_rarer_stock_sound_starts_afresh_with_a_scripts_own_files),
        cmocka_unit_test(a_failed_load_names_the_missing_file_and_keeps_the_old_sounds),
        cmocka_unit_test(gory_sounds_follow_the_gore_level_and_slow_motion_lowers_the_speed),
        cmocka_unit_test(a_loop_follows_its_actor_outlives_a_din_and_a_reload_and_fades_out),
        cmocka_unit_test(the_mixer_loops_without_a_seam_until_the_voice_is_gone),
        cmocka_unit_test(twice_the_reach_halves_the_volume),
        cmocka_unit_test(a_sound_on_the_right_is_louder_there_with_the_same_power),
        cmocka_unit_test(slow_motion_lowers_the_pitch_of_the_cues_that_slow),
        cmocka_unit_test(a_din_never_passes_full_scale_and_a_sound_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
