#include "tests/support/models/tube_rig.h"

#include "anatomy/motion/limb_motion.h"
#include "anatomy/motion/retarget.h"
#include "anatomy/motion/retarget_align.h"
#include "animation/pose.h"

#include <string.h>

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

/// Turns each of `limbs` its own way over a second, a metre above the floor.
static Clip make_clip(const Anatomy *anatomy) {
    static const float times[] = {0, 1};
    static float values[COUNT_OF(limbs)][8];
    static Track tracks[COUNT_OF(limbs) + 1];
    static Vec3 raised;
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
    int hips = anatomy->humanoid.bones[HUMAN_HIPS];
    raised = v3_add(anatomy->skeleton.bones[hips].rest.translation, v3(0, 1, 0));
    tracks[COUNT_OF(limbs)] =
        (Track){hips, CHANNEL_TRANSLATION, INTERPOLATION_STEP, 1, times, raised.raw};
    return (Clip){"wave", 1, tracks, .track_count = COUNT_OF(tracks)};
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
        assert_true(retarget_clips(source, &clip, 1, target, &arena, &borrowed));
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

static Clip retarget(const Anatomy *source, const Clip *clip, Anatomy *target) {
    Clip result;
    assert_true(retarget_clips(source, clip, 1, target, &target->arena, &result));
    return result;
}

static Vec3 joint_at(const Anatomy *anatomy, const Clip *clip, float time, HumanBone bone) {
    static Mat4 skin[MODEL_MAX_BONES];
    Clip cut_short = *clip;
    cut_short.duration = time;
    pose_at_end(anatomy, &cut_short, skin);
    return m4_point(&skin[anatomy->humanoid.bones[bone]], human_joint(anatomy, bone));
}

/// Moves every joint and vertex by `warp`. With `turn_axes`, each bone gets axes of its own.
static void rebuild(TubeRig *rig, Vec3 (*warp)(Vec3), bool turn_axes) {
    Bone *bones = rig->model.skeleton.bones;
    for (int i = 0; i < rig->model.skeleton.bone_count; i++) {
        Quat axes = quat_about(turn_axes ? (float)i : 0, v3(1, (float)(i % 4), -2));
        bones[i].bind = m4_from_rigid((Rigid){axes, warp(m4_column(&bones[i].bind, 3))});
        bones[i].inverse_bind = m4_inverse(bones[i].bind);
        Mat4 local = bones[i].parent < 0
                         ? bones[i].bind
                         : m4_multiply(bones[bones[i].parent].inverse_bind, bones[i].bind);
        bones[i].rest = m4_to_transform(&local);
    }
    for (uint32_t i = 0; i < rig->model.mesh.vertex_count; i++)
        rig->vertices[i].position = v3_to_public(warp(v3_from_public(rig->vertices[i].position)));
}

static Vec3 in_centimetres_z_up(Vec3 point) {
    return v3(100 * point.x, -100 * point.z, 100 * point.y);
}

/// Wide hips, high heels, short shins and big feet.
static Vec3 stocky(Vec3 point) {
    float y = 2 * fminf(point.y, PERSON_ANKLE.y) +
              0.5f * glm_clamp(point.y - PERSON_ANKLE.y, 0, PERSON_KNEE.y - PERSON_ANKLE.y) +
              0.9f * fmaxf(point.y - PERSON_KNEE.y, 0);
    return v3(1.5f * point.x, y, 1.4f * point.z);
}

static void expect_same_joints(const Anatomy *a, const Clip *on_a, const Anatomy *b,
                               const Clip *on_b, float tolerance) {
    for (HumanBone bone = HUMAN_LEFT_UPPER_ARM; bone <= HUMAN_LEFT_TOES; bone++) {
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
            HumanBone own = human_bone(bone, side);
            EXPECT_NEAR_V3(v3_sub(joint_at(b, on_b, 1, own), human_hip_center(b)),
                           v3_sub(joint_at(a, on_a, 1, own), human_hip_center(a)), tolerance);
        }
    }
}

TEST(a_clip_comes_back_unchanged_from_a_rig_with_other_axes_and_units_and_no_mesh) {
    TubeRig *plain_rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
    TubeRig *odd_rig = tube_rig_person(RIG_PLAIN, glms_vec3_normalize(v3(1, -1, 0)));
    rebuild(odd_rig, in_centimetres_z_up, true);
    Anatomy *plain = build(plain_rig, 1.8f), *odd = build(odd_rig, 1.8f);
    Clip clip = make_clip(plain), there = retarget(plain, &clip, odd);
    expect_same_joints(plain, &clip, odd, &there, 0.003f);

    Error error;
    Model bare = odd_rig->model;
    bare.mesh = (GoreMesh){0};
    bare.section_count = 0;
    Anatomy *skeleton = anatomy_build_from_skeleton(&test_allocator, &bare, &error);
    EXPECT(skeleton, "%s", error.message);
    Clip back = retarget(skeleton, &there, plain);
    expect_same_joints(plain, &clip, plain, &back, 0.01f);
    anatomy_destroy(skeleton);
    anatomy_destroy(odd);
    anatomy_destroy(plain);
    tube_rig_destroy(odd_rig);
    tube_rig_destroy(plain_rig);
}

enum { SQUAT_KEYS = 31 };

/// Both feet stay flat and still, `lift` above the floor, while the hips sink back and down.
static Clip make_squat(const Anatomy *anatomy, float lift) {
    static float times[SQUAT_KEYS];
    static Quat rotations[3][SQUAT_KEYS];
    static Vec3 places[SQUAT_KEYS];
    static Track tracks[7];
    int hips = anatomy->humanoid.bones[HUMAN_HIPS];
    Vec3 thigh = v3_sub(PERSON_KNEE, PERSON_HIP), shin = v3_sub(PERSON_ANKLE, PERSON_KNEE);
    for (int key = 0; key < SQUAT_KEYS; key++) {
        times[key] = (float)key / (SQUAT_KEYS - 1);
        Quat upper = quat_about(-0.1f - 1.2f * times[key], v3(1, 0, 0)),
             lower = quat_about(0.1f + 0.4f * times[key], v3(1, 0, 0));
        rotations[0][key] = upper;
        rotations[1][key] = quat_multiply(quat_inverse(upper), lower);
        rotations[2][key] = quat_inverse(lower);
        Vec3 moved = v3_sub(v3_add(quat_rotate(upper, thigh), quat_rotate(lower, shin)),
                            v3_add(thigh, shin));
        places[key] =
            v3_add(v3_sub(anatomy->skeleton.bones[hips].rest.translation, moved), v3(0, lift, 0));
    }
    for (int i = 0; i < 6; i++) {
        int bone =
            anatomy->humanoid
                .bones[human_bone(HUMAN_LEFT_UPPER_LEG + i % 3, i < 3 ? SIDE_LEFT : SIDE_RIGHT)];
        tracks[i] = (Track){bone,  CHANNEL_ROTATION,       INTERPOLATION_LINEAR, SQUAT_KEYS,
                            times, rotations[i % 3][0].raw};
    }
    tracks[6] =
        (Track){hips, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, SQUAT_KEYS, times, places[0].raw};
    return (Clip){"squat", 1, tracks, .track_count = COUNT_OF(tracks)};
}

TEST(planted_feet_neither_sink_nor_skate_on_another_build) {
    TubeRig *source_rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
    Anatomy *source = build(source_rig, NAN);
    for (int style = 0; style < RIG_STYLE_COUNT; style++) {
        TubeRig *rig = tube_rig_person((RigStyle)style, v3(1, 0, 0));
        rebuild(rig, stocky, true);
        Anatomy *target = build(rig, NAN);
        // Some clips were made on a floor a little above or below their rig's.
        Clip clip = make_squat(source, 0.03f * (float)(style % 3 - 1)),
             result = retarget(source, &clip, target);
        Vec3 start = joint_at(target, &result, 0, HUMAN_LEFT_FOOT);
        EXPECT_NEAR(start.y, human_joint(target, HUMAN_LEFT_FOOT).y, 0.002f);
        for (int key = 1; key < SQUAT_KEYS; key++)
            EXPECT_NEAR_V3(
                joint_at(target, &result, (float)key / (SQUAT_KEYS - 1), HUMAN_LEFT_FOOT), start,
                0.002f);
        float sunk =
            human_hip_center(target).y - joint_at(target, &result, 1, HUMAN_LEFT_UPPER_LEG).y;
        EXPECT(sunk > 0.2f, "the hips sank %g m", sunk);
        anatomy_destroy(target);
        tube_rig_destroy(rig);
    }
    anatomy_destroy(source);
    tube_rig_destroy(source_rig);
}

TEST(a_flying_clip_keeps_its_height) {
    TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
    Anatomy *source = build(rig, NAN), *target = build(rig, 0.9f);
    Clip clip = make_squat(source, 1), result = retarget(source, &clip, target);
    EXPECT_NEAR(joint_at(target, &result, 0.5f, HUMAN_LEFT_FOOT).y, (1 + PERSON_ANKLE.y) / 2,
                0.005f);
    anatomy_destroy(target);
    anatomy_destroy(source);
    tube_rig_destroy(rig);
}

/// Gives the left hand two named fingers, which start `curl` radians from straight.
static TubeRig *with_fingers(Vec3 arm, float curl) {
    static const char *const names[2][2] = {{"index_1", "index_2"}, {"middle_1", "middle_2"}};
    TubeRig *rig = tube_rig_person(RIG_PLAIN, arm);
    Bone *bones = rig->model.skeleton.bones;
    int hand = 0;
    while (strcmp(bones[hand].name, "hand.L") != 0) hand++;
    for (int i = 0; i < rig->model.skeleton.bone_count; i++) {
        if (strncmp(bones[i].name, "finger", 6) == 0) bones[i].name = "";
    }
    Vec3 along = quat_rotate(quat_about(-curl, v3(0, 0, 1)), arm);
    for (int finger = 0; finger < 2; finger++) {
        Vec3 at = v3_add(v3_add_scaled(m4_column(&bones[hand].bind, 3), arm, 0.09f),
                         v3(0, 0, finger ? -0.02f : 0.02f));
        for (int joint = 0, parent = hand; joint < 2;
             joint++, at = v3_add_scaled(at, along, 0.04f)) {
            parent = tube_rig_bone(rig, names[finger][joint], 1, parent, at);
            tube_rig_tube(rig, parent, -1, at, v3_add_scaled(at, along, 0.04f), 0.008f, 0.008f);
        }
    }
    return rig;
}

TEST(fingers_point_as_the_sources_do_however_they_were_bound) {
    TubeRig *source_rig = with_fingers(v3(1, 0, 0), 0),
            *rig = with_fingers(glms_vec3_normalize(v3(1, -1, 0)), 0.5f);
    Anatomy *source = build(source_rig, NAN), *target = build(rig, NAN);
    HumanBone knuckle = human_finger(SIDE_LEFT, 1, 0);
    assert_true(human_has(source, knuckle + 1) && human_has(target, knuckle + 1));
    const float time = 0;
    Quat fist = quat_about(-PI / 2, v3(0, 0, 1));
    Track track = {
        source->humanoid.bones[knuckle], CHANNEL_ROTATION, INTERPOLATION_STEP, 1, &time, fist.raw};
    Clip result = retarget(source, &(Clip){"point", 1, &track, .track_count = 1}, target);
    EXPECT_NEAR_V3(
        v3_sub(joint_at(target, &result, 1, knuckle + 1), joint_at(target, &result, 1, knuckle)),
        v3(0, -0.04f, 0), 0.001f);
    anatomy_destroy(target);
    anatomy_destroy(source);
    tube_rig_destroy(rig);
    tube_rig_destroy(source_rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_point_as_the_sources_do_whatever_the_rig_size_and_bind_pose),
        cmocka_unit_test(
            a_clip_comes_back_unchanged_from_a_rig_with_other_axes_and_units_and_no_mesh),
        cmocka_unit_test(planted_feet_neither_sink_nor_skate_on_another_build),
        cmocka_unit_test(a_flying_clip_keeps_its_height),
        cmocka_unit_test(fingers_point_as_the_sources_do_however_they_were_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
