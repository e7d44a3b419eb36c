// Sampling, blending and skinning.
#include "animation/pose.h"
#include "animation/skinning.h"
#include "base/random.h"
#include "tests/support/testing.h"

static const float times[] = {1, 3};
static const float half_root_two = 0.70710678f;

static Transform unmoved(void) {
    return (Transform){quat_identity(), v3(0, 0, 0), v3(1, 1, 1)};
}

static Transform sample(Channel channel, Interpolation interpolation, const float *values,
                        float time) {
    Transform pose = unmoved();
    Track track = {0, channel, interpolation, 2, times, values};
    pose_sample(&(Clip){"", 3, &track, .track_count = 1}, time, &pose);
    return pose;
}

static void expect_turn_about_z(Quat rotation, float angle) {
    EXPECT_NEAR_V3(quat_rotate(rotation, v3(1, 0, 0)), v3(cosf(angle), sinf(angle), 0), 1e-5f);
}

TEST(steps_hold_and_lines_interpolate_and_both_clamp) {
    const float values[] = {2, 0, 0, 6, 0, 0};
    const float at[] = {0, 1, 2.5f, 3, 9}, stepped[] = {2, 2, 2, 6, 6}, linear[] = {2, 2, 5, 6, 6};
    for (int i = 0; i < COUNT_OF(at); i++) {
        EXPECT_NEAR(sample(CHANNEL_SCALE, INTERPOLATION_STEP, values, at[i]).scale.x, stepped[i],
                    0);
        EXPECT_NEAR(sample(CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, values, at[i]).translation.x,
                    linear[i], 1e-6);
    }
}

TEST(a_cubic_track_reproduces_a_cubic) {
    // Values t^3 and slopes 3t^2. The outer tangents are unused.
    const float values[] = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0};
    for (int i = 0; i <= 8; i++) {
        float t = 1 + (float)i / 4;
        EXPECT_NEAR(sample(CHANNEL_TRANSLATION, INTERPOLATION_CUBIC, values, t).translation.x,
                    t * t * t, 1e-4);
    }
}

TEST(rotations_turn_the_short_way_at_constant_speed) {
    const float values[] = {0, 0, 0, 1, 0, 0, -half_root_two, -half_root_two};
    expect_turn_about_z(sample(CHANNEL_ROTATION, INTERPOLATION_LINEAR, values, 1.5f).rotation,
                        PI / 8);
}

TEST(a_cubic_rotation_is_normalised) {
    const float values[24] = {[7] = 1, [18] = half_root_two, [19] = half_root_two};
    expect_turn_about_z(sample(CHANNEL_ROTATION, INTERPOLATION_CUBIC, values, 2).rotation, PI / 4);
}

TEST(a_blend_goes_part_of_the_way) {
    Transform pose = unmoved(), other = {quat_about(2, v3(0, 0, 1)), v3(4, 0, 0), v3(5, 1, 1)};
    pose_blend(&pose, &other, 1, 0.25f);
    expect_turn_about_z(pose.rotation, 0.5f);
    assert_true(pose.translation.x == 1 && pose.scale.x == 2);
}

TEST(an_additive_clip_adds_its_change_since_its_first_frame) {
    const float turns[] = {0, 0, half_root_two, half_root_two, 0, 0, 1, 0},
                moves[] = {5, 0, 0, 7, 0, 0};
    Track tracks[] = {{0, CHANNEL_ROTATION, INTERPOLATION_LINEAR, 2, times, turns},
                      {0, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, 2, times, moves}};
    Transform pose = {quat_about(0.1f, v3(0, 0, 1)), v3(10, 0, 0), v3(1, 1, 1)};
    pose_add(&(Clip){"", 3, tracks, .track_count = 2}, 3, 0.5f, &pose);
    expect_turn_about_z(pose.rotation, 0.1f + PI / 4);
    EXPECT_NEAR(pose.translation.x, 11, 1e-6);
}

TEST(a_bent_elbow_carries_its_vertices) {
    Bone bones[] = {{.parent = -1, .rest = unmoved(), .inverse_bind = m4_identity()},
                    {.parent = 0,
                     .rest = {quat_about(PI / 2, v3(0, 0, 1)), v3(1, 0, 0), v3(1, 1, 1)},
                     .inverse_bind = glms_translate_make(v3(-1, 0, 0))}};
    Skeleton skeleton = {bones, 2, glms_scale_make(v3(2, 2, 2))};
    Transform pose[2];
    Mat4 skin[2], placement = glms_translate_make(v3(0, 0, 5));
    pose_set_rest(&skeleton, pose);
    pose_to_skin(&skeleton, pose, &placement, skin);
    GoreVertex vertex = {
        .position = {2, 0, 0}, .normal = {1, 0, 0}, .bones = {1, 0}, .weights = {0.5f, 0.5f}};
    Vec3 position, normal;
    skin_vertices(SKINNING_PORTABLE, &vertex, 1, skin, &position, &normal);
    EXPECT_NEAR_V3(position, v3(3, 1, 5), 1e-5f);
    EXPECT_NEAR_V3(normal, v3(half_root_two, half_root_two, 0), 1e-5f);
}

static Vec3 random_vector(Random *random) {
    Vec3 v;
    for (int i = 0; i < 3; i++) v.raw[i] = random_between(random, -2, 2);
    return v;
}

TEST(avx2_gives_the_same_bits_as_the_portable_path) {
    enum { BONES = 16, VERTICES = 500 };
    if (skinning_best_path() != SKINNING_AVX2) skip();
    Random random = random_stream(7, 0);
    Mat4 skin[BONES];
    for (int i = 0; i < BONES; i++) {
        Transform transform = {.rotation = quat_about((float)i, random_vector(&random))};
        transform.translation = random_vector(&random);
        transform.scale = i == 0 ? v3(0, 0, 0) : random_vector(&random);
        skin[i] = m4_from_transform(&transform);
    }
    GoreVertex vertices[VERTICES] = {0};
    for (int i = 0; i < VERTICES; i++) {
        vertices[i].position = v3_to_public(random_vector(&random));
        vertices[i].normal = v3_to_public(random_vector(&random));
        for (int k = 0; k <= i % GORE_MAX_INFLUENCES; k++) {
            vertices[i].bones[k] = (uint16_t)(random_next(&random) % BONES);
            vertices[i].weights[k] = random_between(&random, 0.01f, 1);
        }
    }
    Vec3 portable[2][VERTICES], avx2[2][VERTICES];
    skin_vertices(SKINNING_PORTABLE, vertices, VERTICES, skin, portable[0], portable[1]);
    skin_vertices(SKINNING_AVX2, vertices, VERTICES, skin, avx2[0], avx2[1]);
    assert_memory_equal(portable, avx2, sizeof portable);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_hold_and_lines_interpolate_and_both_clamp),
        cmocka_unit_test(a_cubic_track_reproduces_a_cubic),
        cmocka_unit_test(rotations_turn_the_short_way_at_constant_speed),
        cmocka_unit_test(a_cubic_rotation_is_normalised),
        cmocka_unit_test(a_blend_goes_part_of_the_way),
        cmocka_unit_test(an_additive_clip_adds_its_change_since_its_first_frame),
        cmocka_unit_test(a_bent_elbow_carries_its_vertices),
        cmocka_unit_test(avx2_gives_the_same_bits_as_the_portable_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
