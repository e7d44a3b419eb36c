// Anatomy of rigs built here, whose joints and sizes are known.
#include "anatomy/rig/bone_names.h"
#include "animation/pose.h"
#include "base/random.h"
#include "tests/support/anatomy/anatomy_checks.h"
#include "tests/support/models/tube_rig.h"

#include <string.h>

static const Vec3 T_POSE = {{1, 0, 0}}, A_POSE = {{0.6f, -0.8f, 0}}, REACHING = {{0, 0, 1}};

enum { DISGUISES = 8 };

/// Odd disguises have no names. Pairs of them face +Z, face -Z, are turned oddly, and lie Z-up.
static Anatomy *build_disguised(TubeRig *rig, int disguise) {
    const Quat turns[] = {quat_identity(), quat_about(PI, v3(0, 1, 0)),
                          quat_about(0.7f, v3(0, 1, 0)), quat_about(PI / 2, v3(1, 0, 0))};
    if (disguise % 2) model_strip_names(&rig->model);
    model_turn(&rig->model, turns[disguise / 2], 1);
    return expect_anatomy(&rig->model, NULL);
}

static void finish(TubeRig *rig, Anatomy *anatomy) {
    anatomy_destroy(anatomy);
    tube_rig_destroy(rig);
}

static void expect_parent(const Anatomy *anatomy, const char *child, const char *parent) {
    assert_string_equal(anatomy->parts[expect_part(anatomy, child)->parent].name, parent);
}

static void check_person(const Anatomy *anatomy, Vec3 arm) {
    assert_int_equal(anatomy->kind, BODY_HUMANOID);
    assert_int_equal(anatomy->part_count, 15);
    EXPECT_NEAR(anatomy->height, 1.8, 0.01);
    EXPECT_NEAR(anatomy->mass, 75, 8);
    Vec3 elbow = v3_add_scaled(PERSON_SHOULDER, arm, PERSON_UPPER_ARM);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_upper_arm")->pivot, PERSON_SHOULDER, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_forearm")->pivot, elbow, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_hand")->pivot,
                   v3_add_scaled(elbow, arm, PERSON_FOREARM), 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_thigh")->pivot, PERSON_HIP, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_shin")->pivot, PERSON_KNEE, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_foot")->pivot, PERSON_ANKLE, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "head")->pivot, PERSON_NECK, 0.01f);
    EXPECT_NEAR_V3(expect_part(anatomy, "head")->center, PERSON_SKULL, 0.02f);
    EXPECT_NEAR(expect_part(anatomy, "chest")->pivot.y, 1.1, 0.01);

    const Part *upper_arm = expect_part(anatomy, "left_upper_arm");
    Vec3 biceps = v3_lerp(PERSON_SHOULDER, elbow, 0.4f),
         outside = arm.z > 0 ? v3(9, 0, 0) : v3(0, 0, 9);
    assert_int_equal(first_part_hit(anatomy, v3_add(biceps, outside), biceps),
                     upper_arm - anatomy->parts);
    Vec3 lap = v3_lerp(PERSON_HIP, PERSON_KNEE, 0.4f);
    assert_int_equal(first_part_hit(anatomy, v3(lap.x, lap.y, 9), lap),
                     anatomy_find_part(anatomy, "left_thigh"));
    expect_parent(anatomy, "right_upper_arm", "chest");
    expect_parent(anatomy, "right_thigh", "pelvis");
    expect_parent(anatomy, "right_foot", "right_shin");
    EXPECT_NEAR_V3(hinge_bend(expect_part(anatomy, "right_shin")), v3(0, 0, -1), 0.05f);
    EXPECT_NEAR_V3(hinge_bend(expect_part(anatomy, "right_forearm")),
                   arm.z > 0 ? v3(0, 1, 0) : v3(0, 0, 1), 0.05f);
}

TEST(a_person_is_the_same_in_any_rig_pose_and_disguise) {
    const Vec3 arms[] = {T_POSE, A_POSE, REACHING};
    for (int i = 0; i < RIG_STYLE_COUNT * COUNT_OF(arms) * DISGUISES; i++) {
        Vec3 arm = arms[i / DISGUISES % COUNT_OF(arms)];
        TubeRig *rig = tube_rig_person((RigStyle)(i / DISGUISES / COUNT_OF(arms)), arm);
        Anatomy *anatomy = build_disguised(rig, i % DISGUISES);
        check_person(anatomy, arm);
        finish(rig, anatomy);
    }
}

TEST(a_sword_hair_and_a_cape_are_carried_but_not_hit) {
    for (int disguise = 0; disguise < 2; disguise++) {
        TubeRig *rig = tube_rig_person(RIG_DRESSED, T_POSE);
        Anatomy *anatomy = build_disguised(rig, disguise);
        assert_int_equal(first_part_hit(anatomy, v3(-0.83f, 2, 9), v3(-0.83f, 2, 0)), NO_PART);
        assert_int_equal(first_part_hit(anatomy, v3(9, 0.6f, -0.37f), v3(0, 0.6f, -0.37f)),
                         NO_PART);
        assert_int_equal(first_part_hit(anatomy, v3(0.21f, 1.1f, 9), v3(0.21f, 1.1f, 0)), NO_PART);
        EXPECT_NEAR(expect_part(anatomy, "right_hand")->mass,
                    expect_part(anatomy, "left_hand")->mass, 0.01);
        finish(rig, anatomy);
    }
}

TEST(capsules_match_the_flesh_and_cones_the_real_range) {
    TubeRig *rig = tube_rig_person(RIG_PLAIN, T_POSE);
    Anatomy *anatomy = build_disguised(rig, 0);
    const Part *thigh = expect_part(anatomy, "left_thigh"),
               *foot = expect_part(anatomy, "left_foot");
    EXPECT_NEAR(thigh->radius, 0.08, 0.01);
    EXPECT_NEAR(2 * (thigh->half_length + thigh->radius), PERSON_HIP.y - PERSON_KNEE.y, 0.02);
    EXPECT_NEAR(fabsf(quat_rotate(foot->frame.rotation, v3(0, 1, 0)).z), 1, 0.1);
    assert_true(cone_allows(thigh, v3(0, 0, 1)));
    assert_false(cone_allows(thigh, v3(0, -1, -1.2f)));
    const Part *arm = expect_part(anatomy, "right_upper_arm");
    assert_true(cone_allows(arm, v3(0, -1, 0)) && cone_allows(arm, v3(0, 0, 1)));
    assert_false(cone_allows(arm, v3(0, 0, -1)));
    finish(rig, anatomy);
}

TEST(hulls_leave_no_gap_at_joints) {
    TubeRig *rig = tube_rig_person(RIG_PLAIN, T_POSE);
    Anatomy *anatomy = build_disguised(rig, 0);
    for (int millimetres = 100; millimetres < 900; millimetres += 2) {
        Vec3 point = v3(PERSON_KNEE.x, (float)millimetres / 1000, 0);
        EXPECT(first_part_hit(anatomy, v3(point.x, point.y, 9), point) != NO_PART, "gap at %g m",
               point.y);
    }
    finish(rig, anatomy);
}

TEST(units_are_recognised_or_the_size_is_normalised) {
    const float units[] = {1, 100, 1000, 1 / 0.0254f, 7, 0.01f};
    for (int i = 0; i < COUNT_OF(units); i++) {
        TubeRig *rig = tube_rig_person(RIG_PLAIN, A_POSE);
        bool known = i < 4;
        model_turn(&rig->model, quat_identity(), 0.9f * units[i]);
        Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
        EXPECT_NEAR(anatomy->height, known ? 0.9 * 1.8 : 1.8, 0.005);
        finish(rig, anatomy);
    }
}

TEST(a_person_bound_in_mid_stride_is_still_a_person) {
    TubeRig *rig = tube_rig_person(RIG_PLAIN, A_POSE);
    Model *model = &rig->model;
    Transform pose[64];
    Mat4 skin[64], placement = m4_identity();
    pose_set_rest(&model->skeleton, pose);
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        const char *name = model->skeleton.bones[i].name;
        float swing = !strncmp(name, "thigh", 5)       ? 0.4f
                      : !strncmp(name, "upper_arm", 9) ? -0.8f
                                                       : 0;
        pose[i].rotation = quat_about(strstr(name, ".L") ? swing : -swing, v3(1, 0, 0));
    }
    pose_to_skin(&model->skeleton, pose, &placement, skin);
    for (uint32_t i = 0; i < model->mesh.vertex_count; i++) {
        GoreVertex *vertex = &rig->vertices[i];
        vertex->position =
            v3_to_public(m4_point(&skin[vertex->bones[0]], v3_from_public(vertex->position)));
    }
    for (int i = 0; i < model->skeleton.bone_count; i++) {
        Bone *bone = &model->skeleton.bones[i];
        bone->rest = pose[i];
        bone->bind = m4_multiply(skin[i], bone->bind);
        bone->inverse_bind = m4_inverse(bone->bind);
    }
    Anatomy *anatomy = build_disguised(rig, 3);
    assert_int_equal(anatomy->part_count, 15);
    EXPECT_NEAR(expect_part(anatomy, "left_upper_arm")->pivot.x, PERSON_SHOULDER.x, 0.01);
    EXPECT(expect_part(anatomy, "left_foot")->pivot.z < -0.2f, "the left foot is the one behind");
    finish(rig, anatomy);
}

TEST(clips_and_the_rest_pose_stand_where_the_bind_pose_does) {
    TubeRig *rig = tube_rig_person(RIG_PLAIN, T_POSE);
    static const float time = 0, lifted[] = {2, 1.88f, 0};
    Track track = {1, CHANNEL_TRANSLATION, INTERPOLATION_STEP, 1, &time, lifted};
    Clip clip = {"Idle", 1, &track, .track_count = 1};
    rig->model.clips = &clip;
    rig->model.clip_count = 1;
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    Transform pose[64];
    Mat4 skin[64], placement = m4_identity();
    pose_set_rest(&anatomy->skeleton, pose);
    for (int playing = 0; playing < 2; playing++) {
        if (playing) pose_sample(&clip, 0, pose);
        pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
        const Part *foot = expect_part(anatomy, "left_foot");
        EXPECT_NEAR_V3(m4_point(&skin[foot->bone], foot->pivot), PERSON_ANKLE, 0.005f);
    }
    finish(rig, anatomy);
}

TEST(four_legs_make_a_quadruped_with_or_without_wings) {
    for (int i = 0; i < 2 * DISGUISES; i++) {
        TubeRig *rig = tube_rig_dog(i >= DISGUISES);
        Anatomy *anatomy = build_disguised(rig, i % DISGUISES);
        assert_int_equal(anatomy->kind, BODY_QUADRUPED);
        EXPECT_NEAR_V3(expect_part(anatomy, "front_left_thigh")->pivot, v3(0.09f, 0.5f, 0.29f),
                       0.01f);
        expect_parent(anatomy, "front_right_thigh", "chest");
        expect_parent(anatomy, "hind_left_thigh", "pelvis");
        expect_parent(anatomy, "tail", "pelvis");
        EXPECT(hinge_bend(expect_part(anatomy, "hind_left_shin")).z < -0.8f, "a stifle folds back");
        EXPECT(hinge_bend(expect_part(anatomy, "front_left_shin")).z > 0.8f,
               "an elbow folds forwards");
        EXPECT(expect_part(anatomy, "head")->center.z > 0.5f, "the head is in front");
        assert_int_equal(anatomy_find_part(anatomy, "wing") != NO_PART, i >= DISGUISES);
        assert_int_equal(anatomy_find_part(anatomy, "arm"), NO_PART);
        finish(rig, anatomy);
    }
}

TEST(a_spiders_legs_are_numbered_from_the_front_and_fold_down) {
    for (int disguise = 0; disguise < DISGUISES; disguise++) {
        TubeRig *rig = tube_rig_spider(4);
        Anatomy *anatomy = build_disguised(rig, disguise);
        assert_int_equal(anatomy->kind, BODY_CREATURE);
        EXPECT_NEAR_V3(expect_part(anatomy, "left_leg_1_upper")->pivot, v3(0.09f, 0.2f, 0.12f),
                       0.01f);
        EXPECT_NEAR_V3(expect_part(anatomy, "right_leg_4_upper")->pivot, v3(-0.09f, 0.2f, -0.12f),
                       0.01f);
        EXPECT(hinge_bend(expect_part(anatomy, "right_leg_4_lower")).y < -0.8f,
               "a knee folds down");
        EXPECT(expect_part(anatomy, "head")->center.z > 0.15f, "the head is in front");
        finish(rig, anatomy);
    }
}

TEST(a_centipede_gets_fewer_parts_to_each_leg) {
    TubeRig *rig = tube_rig_spider(12);
    Anatomy *anatomy = build_disguised(rig, 1);
    assert_int_equal(expect_part(anatomy, "right_leg_12_upper")->zone, ZONE_LEG);
    finish(rig, anatomy);
}

TEST(a_dinosaur_has_arms_and_a_bird_has_wings) {
    for (int i = 0; i < 2 * DISGUISES; i++) {
        bool bird = i >= DISGUISES;
        TubeRig *rig = bird ? tube_rig_bird() : tube_rig_dinosaur();
        Anatomy *anatomy = build_disguised(rig, i % DISGUISES);
        assert_int_equal(anatomy->kind, BODY_CREATURE);
        expect_parent(anatomy, bird ? "left_wing" : "left_upper_arm", "chest");
        expect_parent(anatomy, "right_thigh", "pelvis");
        EXPECT(expect_part(anatomy, "head")->center.z > 0, "the head is in front");
        EXPECT(expect_part(anatomy, "tail")->center.z < 0, "the tail is behind");
        finish(rig, anatomy);
    }
}

TEST(a_snake_is_a_chain_with_its_head_at_the_thick_end) {
    for (int disguise = 0; disguise < 4; disguise++) {
        TubeRig *rig = tube_rig_snake(14);
        Anatomy *anatomy = build_disguised(rig, disguise);
        assert_in_range(anatomy->part_count, 6, 12);
        assert_int_equal(anatomy_find_part(anatomy, "leg"), NO_PART);
        assert_int_equal(anatomy->bone_parts[1], anatomy_find_part(anatomy, "head"));
        EXPECT(expect_part(anatomy, "head")->center.z > 0.4f, "the head is in front");
        finish(rig, anatomy);
    }
}

TEST(a_fish_rooted_in_its_middle_has_no_limbs) {
    TubeRig *rig = tube_rig_create();
    int root = tube_rig_bone(rig, "", 0, -1, v3(0, 0, 0));
    for (int end = -1; end <= 1; end += 2) {
        for (int i = 0, bone = root; i < 3; i++) {
            Vec3 from = v3(0, 0, 0.2f * (float)(end * i)),
                 to = v3(0, 0, 0.2f * (float)(end * (i + 1)));
            bone = tube_rig_bone(rig, "", 0, bone, from);
            tube_rig_tube(rig, bone, -1, from, to, 0.06f, 0.15f - (end < 0 ? 0.03f * (float)i : 0));
        }
    }
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    for (int i = 0; i < anatomy->part_count; i++)
        assert_int_equal(anatomy->parts[i].side, SIDE_CENTER);
    EXPECT(expect_part(anatomy, "head")->center.z > 0.2f, "the head is in front");
    EXPECT(expect_part(anatomy, "tail")->center.z < 0, "the tail is behind");
    finish(rig, anatomy);
}

static Vec3 random_point(Random *random) {
    return v3(random_between(random, -0.4f, 0.4f), random_between(random, -0.4f, 0.4f),
              random_between(random, -0.4f, 0.4f));
}

/// Bones come singly or in mirrored pairs, with misleading names, no flesh, or no length.
static TubeRig *random_rig(Random *random) {
    static const char *const names[] = {"",      "",     "",     "head", "tail",
                                        "thigh", "hand", "wing", "cape", "neck"};
    TubeRig *rig = tube_rig_create();
    int twins[64] = {0};
    tube_rig_tube(rig, tube_rig_bone(rig, "", 0, -1, v3(0, 0, 0)), -1, v3(0, 0, 0), v3(0, 0.2f, 0),
                  0.1f, 0.1f);
    for (int steps = (int)random_between(random, 0, 30); steps > 0; steps--) {
        int count = rig->model.skeleton.bone_count;
        int parent = count - 1 - (int)(powf(random_between(random, 0, 0.999f), 3) * (float)count);
        const char *name = names[(int)random_between(random, 0, COUNT_OF(names) - 0.01f)];
        Vec3 from = m4_column(&rig->model.skeleton.bones[parent].bind, 3);
        if (random_between(random, 0, 1) < 0.9f) from = v3_add(from, random_point(random));
        Vec3 to = v3_add(from, random_point(random));
        bool paired = random_between(random, 0, 1) < 0.6f,
             fleshy = random_between(random, 0, 1) < 0.8f;
        for (int i = 0; i <= paired; i++, from.x = -from.x, to.x = -to.x) {
            int bone = tube_rig_bone(rig, name, 0, i ? twins[parent] : parent, from);
            twins[bone] = count + (paired && i == 0);
            if (fleshy) tube_rig_tube(rig, bone, steps % 2 ? parent : -1, from, to, 0.05f, 0.05f);
        }
    }
    return rig;
}

TEST(any_rigged_mesh_gets_a_valid_anatomy) {
    Random random = random_stream(7, 0);
    for (int i = 0; i < 300; i++) {
        TubeRig *rig = random_rig(&random);
        finish(rig, expect_anatomy(&rig->model, NULL));
    }
}

TEST(any_bone_map_gives_a_valid_anatomy_or_an_error) {
    Random random = random_stream(11, 0);
    int built = 0;
    for (int i = 0; i < 100; i++) {
        TubeRig *rig = i % 2 ? random_rig(&random)
                             : tube_rig_person((RigStyle)(i / 2 % RIG_STYLE_COUNT), A_POSE);
        Skeleton *skeleton = &rig->model.skeleton;
        BoneOverride bones[12];
        AnatomyOverrides overrides = anatomy_overrides_default();
        overrides.kind = BODY_HUMANOID;
        overrides.bones = bones;
        overrides.bone_count = (int)random_between(&random, 0, COUNT_OF(bones));
        for (int k = 0; k < overrides.bone_count; k++) {
            Bone *bone = &skeleton->bones[random_next(&random) % (uint32_t)skeleton->bone_count];
            bone->name = arena_print(&rig->model.arena, "bone%d", (int)(bone - skeleton->bones));
            HumanBone human = human_bone((HumanBone)(random_next(&random) % HUMAN_LEFT_FINGERS),
                                         SIDE_LEFT + k % 2);
            bones[k] = (BoneOverride){human, random_next(&random) % 8 ? bone->name : NULL};
        }
        Error error;
        Anatomy *anatomy = anatomy_build(&test_allocator, &rig->model, &overrides, &error);
        EXPECT(anatomy || strstr(error.message, "bones"), "case %d: %s", i, error.message);
        built += anatomy != NULL;
        anatomy_destroy(anatomy);
        finish(rig, anatomy ? expect_anatomy(&rig->model, &overrides) : NULL);
    }
    assert_true(built > 30);
}

TEST(names_are_read_in_many_conventions) {
    static const struct {
        const char *name;
        struct {
            NameTag tag;
            Side side;
        } hint;
    } cases[] = {
        {"mixamorig:LeftUpLeg", {TAG_THIGH, SIDE_LEFT}},
        {"lowerarm_twist_01_r", {TAG_FOREARM, SIDE_RIGHT}},
        {"DEF-upper_arm.L.001", {TAG_UPPER_ARM, SIDE_LEFT}},
        {"Bip01 R Calf", {TAG_SHIN, SIDE_RIGHT}},
        {"CC_Base_LForeArm", {TAG_FOREARM, SIDE_LEFT}},
        {"rightfoot", {TAG_FOOT, SIDE_RIGHT}},
        {"左手首", {TAG_HAND, SIDE_LEFT}},
        {"首", {TAG_NECK, SIDE_CENTER}},
        {"Pony_Tail", {TAG_DRAPE, SIDE_CENTER}},
        {"Armature", {TAG_NONE, SIDE_CENTER}},
        {"SwordMan:Head", {TAG_HEAD, SIDE_CENTER}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        NameHint hint = name_hint(cases[i].name);
        EXPECT(hint.tag == cases[i].hint.tag && hint.side == cases[i].hint.side, "misread %s",
               cases[i].name);
    }
}

TEST(running_out_of_memory_fails_cleanly) {
    TubeRig *rig = tube_rig_person(RIG_DRESSED, T_POSE);
    for (long successes = 0;; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        Error error;
        Anatomy *anatomy = anatomy_build(&counter.allocator, &rig->model, NULL, &error);
        anatomy_destroy(anatomy);
        assert_int_equal(counter.live_blocks, 0);
        if (anatomy) break;
        assert_int_equal(error.code, GORE_OUT_OF_MEMORY);
    }
    tube_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_is_the_same_in_any_rig_pose_and_disguise),
        cmocka_unit_test(a_sword_hair_and_a_cape_are_carried_but_not_hit),
        cmocka_unit_test(capsules_match_the_flesh_and_cones_the_real_range),
        cmocka_unit_test(hulls_leave_no_gap_at_joints),
        cmocka_unit_test(units_are_recognised_or_the_size_is_normalised),
        cmocka_unit_test(a_person_bound_in_mid_stride_is_still_a_person),
        cmocka_unit_test(clips_and_the_rest_pose_stand_where_the_bind_pose_does),
        cmocka_unit_test(four_legs_make_a_quadruped_with_or_without_wings),
        cmocka_unit_test(a_spiders_legs_are_numbered_from_the_front_and_fold_down),
        cmocka_unit_test(a_centipede_gets_fewer_parts_to_each_leg),
        cmocka_unit_test(a_dinosaur_has_arms_and_a_bird_has_wings),
        cmocka_unit_test(a_snake_is_a_chain_with_its_head_at_the_thick_end),
        cmocka_unit_test(a_fish_rooted_in_its_middle_has_no_limbs),
        cmocka_unit_test(any_rigged_mesh_gets_a_valid_anatomy),
        cmocka_unit_test(any_bone_map_gives_a_valid_anatomy_or_an_error),
        cmocka_unit_test(names_are_read_in_many_conventions),
        cmocka_unit_test(running_out_of_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
