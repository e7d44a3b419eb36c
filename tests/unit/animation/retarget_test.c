#include "tests/support/models/tube_rig.h"

#include "anatomy/motion/retarget.h"
#include "animation/pose.h"

static const char *const limbs[] = {"left_upper_arm", "left_forearm", "right_upper_arm",
                                    "right_forearm",  "left_thigh",   "right_shin"};

static Anatomy *build(const TubeRig *rig, float height) {
    Error error;
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.height = height;
    Anatomy *anatomy = anatomy_build(&test_allocator, &rig->model, &overrides, &error);
    EXPECT(anatomy, "%s", error.message);
    return anatomy;
}

static void pose_at_end(const Anatomy *anatomy, const Clip *clip, Mat4 *skin) {
    static Transform pose[MODEL_MAX_BONES];
    Mat4 origin = m4_identity();
    pose_set_rest(&anatomy->skeleton, pose);
    pose_sample(clip, clip->duration, pose);
    pose_to_skin(&anatomy->skeleton, pose, &origin, skin);
}

static const Part *part_of(const Anatomy *anatomy, const char *name) {
    return &anatomy->parts[anatomy_find_part(anatomy, name)];
}

static Vec3 pointing(const Anatomy *anatomy, const Mat4 *skin, const char *name) {
    const Part *part = part_of(anatomy, name);
    return glms_vec3_normalize(m4_direction(&skin[part->bone], v3_sub(part->tip, part->pivot)));
}

static void expect_joints_closed(const Anatomy *anatomy, const Mat4 *skin) {
    for (int i = 1; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i], *parent = &anatomy->parts[part->parent];
        if (parent->zone == ZONE_TORSO) continue;
        EXPECT_NEAR_V3(m4_point(&skin[part->bone], part->pivot),
                       m4_point(&skin[parent->bone], part->pivot), 0.002f);
    }
}

/// Turns each of `limbs` its own way over a second.
static Clip make_clip(const Anatomy *anatomy) {
    static const float times[] = {0, 1};
    static float values[COUNT_OF(limbs)][8];
    static Track tracks[COUNT_OF(limbs)];
    for (int i = 0; i < COUNT_OF(limbs); i++) {
        Quat turn = quat_about(0.4f + 0.15f * (float)i, v3(1, (float)(i % 3) - 1, 0.3f));
        for (int j = 0; j < 4; j++) {
            values[i][j] = quat_identity().raw[j];
            values[i][4 + j] = turn.raw[j];
        }
        tracks[i] = (Track){part_of(anatomy, limbs[i])->bone,
                            CHANNEL_ROTATION,
                            INTERPOLATION_LINEAR,
                            2,
                            times,
                            values[i]};
    }
    return (Clip){"wave", 1, tracks, COUNT_OF(limbs)};
}

TEST(limbs_point_as_the_sources_do_whatever_the_rig_size_and_bind_pose) {
    static Mat4 wanted[MODEL_MAX_BONES], skin[MODEL_MAX_BONES];
    TubeRig *lender = tube_rig_person(RIG_PLAIN, glms_vec3_normalize(v3(1, -1, 0)));
    Anatomy *source = build(lender, 1.8f);
    Clip clip = make_clip(source);
    pose_at_end(source, &clip, wanted);
    for (int style = 0; style < RIG_STYLE_COUNT; style++) {
        TubeRig *borrower = tube_rig_person((RigStyle)style, v3(1, 0, 0));
        Anatomy *target = build(borrower, 1 + (float)style / 2);
        Arena arena = {.allocator = &test_allocator};
        Clip borrowed = {0};
        assert_true(retarget_clip(source, &clip, target, &arena, &borrowed));
        pose_at_end(target, &borrowed, skin);
        for (int i = 0; i < COUNT_OF(limbs); i++) {
            EXPECT_NEAR_V3(pointing(target, skin, limbs[i]), pointing(source, wanted, limbs[i]),
                           0.01f);
        }
        expect_joints_closed(target, skin);
        arena_free(&arena);
        anatomy_destroy(target);
        tube_rig_destroy(borrower);
    }
    anatomy_destroy(source);
    tube_rig_destroy(lender);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_point_as_the_sources_do_whatever_the_rig_size_and_bind_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
