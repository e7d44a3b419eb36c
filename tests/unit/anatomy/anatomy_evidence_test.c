// Which evidence anatomy believes, on rigs built here with one fault each.
#include "animation/pose.h"
#include "tests/support/anatomy/anatomy_checks.h"
#include "tests/support/models/tube_rig.h"

#include <stdio.h>
#include <string.h>

enum {
    HIPS,
    SPINE,
    CHEST,
    NECK,
    HEAD,
    CLAVICLE,
    ARM,
    FOREARM,
    HAND,
    HELPER,
    THIGH,
    SHIN,
    FOOT,
    SLOTS
};

/// Each name is a format for the side's word.
typedef struct Convention {
    const char *left, *right, *names[SLOTS];
} Convention;

#define HUMAN_IK(p)                                                                                \
    {                                                                                              \
        "Left", "Right", {                                                                         \
            p "Hips", p "Spine", p "Spine1", p "Neck", p "Head", p "%sShoulder", p "%sArm",        \
                p "%sForeArm", p "%sHand", p "%.1sHipJoint", p "%sUpLeg", p "%sLeg", p "%sFoot"    \
        }                                                                                          \
    }

static const Convention CONVENTIONS[] = {
    HUMAN_IK(""), // With the hip helpers, this is CMU's.
    HUMAN_IK("mixamorig:"),
    HUMAN_IK("Character1_"),
    {"l",
     "r",
     {"pelvis", "spine_01", "spine_02", "neck_01", "head", "clavicle_%s", "upperarm_%s",
      "lowerarm_%s", "hand_%s", "thigh_fix_%s", "thigh_%s", "calf_%s", "foot_%s"}},
    {"L",
     "R",
     {"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Neck", "Bip01 Head",
      "Bip01 %s Clavicle", "Bip01 %s UpperArm", "Bip01 %s Forearm", "Bip01 %s Hand",
      "Bip01 %s Butt", "Bip01 %s Thigh", "Bip01 %s Calf", "Bip01 %s Foot"}},
    {"L",
     "R",
     {"DEF-spine_02", "DEF-spine.001_03", "DEF-spine.002_04", "DEF-neck_05", "DEF-head_06",
      "DEF-shoulder.%s_07", "DEF-upper_arm.%s_08", "DEF-forearm.%s_09", "DEF-hand.%s_010",
      "DEF-pelvis.%s_011", "DEF-thigh.%s_012", "DEF-shin.%s_013", "DEF-foot.%s_014"}},
    {"L",
     "R",
     {"CC_Base_Hip", "CC_Base_Waist", "CC_Base_Spine01", "CC_Base_NeckTwist01", "CC_Base_Head",
      "CC_Base_%s_Clavicle", "CC_Base_%s_Upperarm", "CC_Base_%s_Forearm", "CC_Base_%s_Hand",
      "CC_Base_%s_HipShareBone", "CC_Base_%s_Thigh", "CC_Base_%s_Calf", "CC_Base_%s_Foot"}},
    {"l",
     "r",
     {"hip", "abdomenLower", "chestLower", "neckLower", "head", "%sCollar", "%sShldrBend",
      "%sForearmBend", "%sHand", "%sButtock", "%sThighBend", "%sShin", "%sFoot"}},
    {"L",
     "R",
     {"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_Neck", "J_Bip_C_Head",
      "J_Bip_%s_Shoulder", "J_Bip_%s_UpperArm", "J_Bip_%s_LowerArm", "J_Bip_%s_Hand",
      "J_Sec_%s_Hip", "J_Bip_%s_UpperLeg", "J_Bip_%s_LowerLeg", "J_Bip_%s_Foot"}},
    {"l",
     "r",
     {"root", "lowerback", "thorax", "lowerneck", "head", "%sclavicle", "%shumerus", "%sradius",
      "%swrist", "%shipjoint", "%sfemur", "%stibia", "%sfoot"}},
};

/// Names that say nothing.
static const Convention OPAQUE = {
    "1", "2", {"a", "b", "d", "e", "f", "g%s", "h%s", "i%s", "j%s", "k%s", "n%s", "o%s", "p%s"}};

typedef struct Person {
    TubeRig *rig;
    int bones[2][SLOTS]; ///< Left, then right.
} Person;

static void add_bone(Person *person, const Convention *convention, int side, int slot, int parent,
                     Vec3 from, Vec3 to, float radius) {
    char name[64];
    const char *format = convention->names[slot], *mark = strchr(format, '%');
    const char *word = side ? convention->right : convention->left;
    bool initial = mark && mark[1] == '.';
    snprintf(name, sizeof name, "%.*s%.*s%s", mark ? (int)(mark - format) : 63, format,
             !mark     ? 0
             : initial ? 1
                       : 63,
             word, mark ? strchr(mark, 's') + 1 : "");
    if (side) from.x = -from.x, to.x = -to.x;
    int above = parent < 0 ? -1 : person->bones[parent <= HEAD ? 0 : side][parent];
    int bone = person->bones[side][slot] = tube_rig_bone(person->rig, name, 0, above, from);
    tube_rig_tube(person->rig, bone, above, from, to, radius, radius);
}

/// A person whose shape misleads: one leg kicks out to the side, the arms reach the ground, the hip
/// helpers have unequal skin, and the neck is as wide as the chest.
static Person awkward_person(const Convention *convention) {
    Person person = {tube_rig_create(), {{0}}};
    const float heights[] = {0.88f, 1.05f, 1.25f, 1.45f, 1.55f, 1.8f};
    for (int slot = HIPS; slot <= HEAD; slot++) {
        add_bone(&person, convention, 0, slot, slot - 1, v3(0, heights[slot], 0),
                 v3(0, heights[slot + 1], 0), 0.17f);
    }
    for (int side = 0; side < 2; side++) {
        Vec3 shoulder = v3(0.22f, 1.4f, 0), elbow = v3(0.4f, 0.85f, side ? 0.35f : -0.2f);
        Vec3 wrist = v3(0.45f, 0.25f, side ? 0.5f : -0.2f);
        add_bone(&person, convention, side, CLAVICLE, CHEST, v3(0.03f, 1.4f, 0), shoulder, 0.05f);
        add_bone(&person, convention, side, ARM, CLAVICLE, shoulder, elbow, 0.06f);
        add_bone(&person, convention, side, FOREARM, ARM, elbow, wrist, 0.05f);
        add_bone(&person, convention, side, HAND, FOREARM, wrist, v3(wrist.x, 0.02f, wrist.z),
                 0.04f);
        Vec3 hip = v3(0.1f, 0.88f, 0), knee = side ? v3(0.5f, 0.75f, 0) : v3(0.1f, 0.48f, 0.02f);
        Vec3 ankle = side ? v3(0.8f, 0.5f, 0) : v3(0.1f, 0.06f, 0);
        add_bone(&person, convention, side, HELPER, HIPS, v3(0, 0.92f, 0), hip,
                 side ? 0.03f : 0.15f);
        add_bone(&person, convention, side, THIGH, HELPER, hip, knee, 0.08f);
        add_bone(&person, convention, side, SHIN, THIGH, knee, ankle, 0.06f);
        add_bone(&person, convention, side, FOOT, SHIN, ankle, v3_add(ankle, v3(0, -0.01f, 0.2f)),
                 0.05f);
    }
    return person;
}

static void expect_person(const Anatomy *anatomy, const Person *person, const char *label) {
    static const struct {
        const char *part;
        int slot;
        HumanBone human;
    } limbs[] = {
        {"upper_arm", ARM, HUMAN_LEFT_UPPER_ARM}, {"forearm", FOREARM, HUMAN_LEFT_LOWER_ARM},
        {"hand", HAND, HUMAN_LEFT_HAND},          {"thigh", THIGH, HUMAN_LEFT_UPPER_LEG},
        {"shin", SHIN, HUMAN_LEFT_LOWER_LEG},     {"foot", FOOT, HUMAN_LEFT_FOOT}};
    EXPECT(anatomy->kind == BODY_HUMANOID && anatomy->part_count == 15, "%s: a %s of %d parts",
           label, body_kind_names[anatomy->kind], anatomy->part_count);
    assert_int_equal(expect_part(anatomy, "pelvis")->bone, person->bones[0][HIPS]);
    assert_int_equal(anatomy->bone_parts[person->bones[0][HEAD]],
                     anatomy_part_named(anatomy, "head"));
    assert_int_equal(anatomy->humanoid.bones[HUMAN_HEAD], person->bones[0][HEAD]);
    EXPECT_NEAR(anatomy->height, 1.8, 0.03);
    for (int i = 0; i < 2 * COUNT_OF(limbs); i++) {
        char name[32];
        Side side = SIDE_LEFT + i % 2;
        int bone = person->bones[i % 2][limbs[i / 2].slot];
        snprintf(name, sizeof name, "%s_%s", side_names[side], limbs[i / 2].part);
        EXPECT(expect_part(anatomy, name)->bone == bone, "%s: %s is from \"%s\"", label, name,
               anatomy->skeleton.bones[expect_part(anatomy, name)->bone].name);
        assert_int_equal(anatomy->humanoid.bones[human_bone(limbs[i / 2].human, side)], bone);
    }
}

static void finish(TubeRig *rig, Anatomy *anatomy) {
    anatomy_destroy(anatomy);
    tube_rig_destroy(rig);
}

static bool warns(const Anatomy *anatomy, const char *words) {
    for (int i = 0; i < anatomy->warning_count; i++) {
        if (strstr(anatomy->warnings[i], words)) return true;
    }
    return false;
}

static int bone_named(const TubeRig *rig, const char *name) {
    for (int i = 0; i < rig->model.skeleton.bone_count; i++) {
        if (!strcmp(rig->model.skeleton.bones[i].name, name)) return i;
    }
    EXPECT(false, "no bone %s", name);
    return -1;
}

TEST(a_conventions_names_decide_however_the_body_lies) {
    for (int i = 0; i < 2 * COUNT_OF(CONVENTIONS); i++) {
        Person person = awkward_person(&CONVENTIONS[i / 2]);
        if (i % 2) model_turn(&person.rig->model, quat_about(PI / 2, v3(1, 0, 0)), 1);
        Anatomy *anatomy = expect_anatomy(&person.rig->model, NULL);
        expect_person(anatomy, &person, CONVENTIONS[i / 2].names[THIGH]);
        assert_int_equal(expect_part(anatomy, "head")->bone, person.bones[0][NECK]);
        finish(person.rig, anatomy);
    }
}

TEST(the_kind_humanoid_repairs_a_rig_whose_names_say_nothing) {
    for (int lying = 0; lying < 2; lying++) {
        Person person = awkward_person(&OPAQUE);
        if (lying) model_turn(&person.rig->model, quat_about(PI / 2, v3(1, 0, 0)), 1);
        AnatomyOverrides overrides = anatomy_overrides_default();
        overrides.kind = BODY_HUMANOID;
        Anatomy *anatomy = expect_anatomy(&person.rig->model, &overrides);
        for (int side = 0; side < 2; side++) {
            const int *bones = person.bones[side];
            const Part *shin = &anatomy->parts[anatomy->bone_parts[bones[SHIN]]];
            const Part *forearm = &anatomy->parts[anatomy->bone_parts[bones[FOREARM]]];
            assert_int_equal(shin->zone, ZONE_LEG);
            assert_int_equal(forearm->zone, ZONE_ARM);
            assert_int_equal(shin->side, SIDE_LEFT + side);
        }
        EXPECT(expect_part(anatomy, "head")->center.y > 1.5f, "the head is on top");
        finish(person.rig, anatomy);
    }
}

static void expect_refusal(const Model *model, const AnatomyOverrides *overrides,
                           const char *words) {
    Error error;
    assert_null(anatomy_build(&test_allocator, model, overrides, &error));
    EXPECT_CONTAINS(error.message, words);
}

TEST(a_script_can_give_the_whole_bone_map_or_a_piece_of_it) {
    Person person = awkward_person(&OPAQUE);
    BoneOverride bones[15] = {{HUMAN_HIPS, "a"}, {HUMAN_NECK, "e"}, {HUMAN_HEAD, "f"}};
    for (int i = 0; i < 12; i++) {
        int side = i % 2, leg = i / 6, segment = i / 2 % 3;
        int bone = person.bones[side][(leg ? THIGH : ARM) + segment];
        HumanBone first = leg ? HUMAN_LEFT_UPPER_LEG : HUMAN_LEFT_UPPER_ARM;
        bones[3 + i] = (BoneOverride){human_bone(first + segment, SIDE_LEFT + side),
                                      person.rig->model.skeleton.bones[bone].name};
    }
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.bones = bones, overrides.bone_count = COUNT_OF(bones);
    Anatomy *anatomy = expect_anatomy(&person.rig->model, &overrides);
    expect_person(anatomy, &person, "whole map");
    anatomy_destroy(anatomy);

    bones[2].bone = "e";
    expect_refusal(&person.rig->model, &overrides,
                   "bones.head: the bone \"e\" is already the neck");
    bones[2].bone = "skull";
    expect_refusal(&person.rig->model, &overrides, "bones.head: puppet.glb has no bone \"skull\"");
    overrides.kind = BODY_QUADRUPED;
    expect_refusal(&person.rig->model, &overrides, "the kind cannot be \"quadruped\"");
    tube_rig_destroy(person.rig);

    TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
    const BoneOverride some[] = {{HUMAN_LEFT_HAND, NULL}, {HUMAN_HEAD, NULL}};
    overrides = anatomy_overrides_default();
    overrides.bones = some, overrides.bone_count = COUNT_OF(some);
    anatomy = expect_anatomy(&rig->model, &overrides);
    assert_int_equal(anatomy_part_named(anatomy, "left_hand"), NO_PART);
    assert_int_equal(anatomy_part_named(anatomy, "head"), NO_PART);
    assert_int_equal(anatomy->part_count, 13);
    assert_int_equal(anatomy->warning_count, 0);
    finish(rig, anatomy);
}

TEST(a_persons_names_do_not_make_a_dog_a_humanoid) {
    static const char *const names[] = {"upper_arm", "forearm", "hand", "finger"};
    TubeRig *rig = tube_rig_dog(false);
    for (int i = 0, front = 0; i < rig->model.skeleton.bone_count; i++) {
        Bone *bone = &rig->model.skeleton.bones[i];
        const char *side = strchr(bone->name, '.');
        if (!side || bone->name[0] == 'e' || m4_column(&bone->bind, 3).z < 0) continue;
        bone->name = arena_print(&rig->model.arena, "%s%s", names[front++ % 4], side);
    }
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    assert_int_equal(anatomy->kind, BODY_QUADRUPED);
    assert_int_equal(anatomy->humanoid.bones[HUMAN_HIPS], NO_BONE);
    finish(rig, anatomy);
}

TEST(a_skeleton_with_no_mesh_is_mapped_with_its_fingers) {
    for (int named = 0; named < 2; named++) {
        TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
        int hand = bone_named(rig, "hand.L"), shin = bone_named(rig, "shin.R");
        if (!named) model_strip_names(&rig->model);
        model_turn(&rig->model, quat_about(PI, v3(0, 1, 0)), 100);
        rig->model.mesh = (GoreMesh){0};
        rig->model.section_count = 0;
        Error error;
        Anatomy *anatomy = anatomy_build_from_skeleton(&test_allocator, &rig->model, &error);
        EXPECT(anatomy, "%s", error.message);
        const int *map = anatomy->humanoid.bones;
        assert_int_equal(map[HUMAN_LEFT_HAND], hand);
        assert_int_equal(map[human_bone(HUMAN_LEFT_LOWER_LEG, SIDE_RIGHT)], shin);
        int knuckle = map[human_finger(SIDE_LEFT, 1, 0)];
        assert_int_equal(rig->model.skeleton.bones[knuckle].parent, hand);
        assert_int_equal(map[human_finger(SIDE_LEFT, 1, 1)], knuckle + 1);
        finish(rig, anatomy);
    }
}

/// A drum on four posts that faces +Z, with left and right named as seen from the front.
static TubeRig *mislabelled_robot(const char *front, const char *back) {
    TubeRig *rig = tube_rig_create();
    int body = tube_rig_bone(rig, "body", 0, -1, v3(0, 0.6f, 0));
    tube_rig_tube(rig, body, -1, v3(0, 0.5f, 0), v3(0, 0.9f, 0), 0.4f, 0.4f);
    for (int i = 0; i < 4; i++) {
        Vec3 hip = v3(i % 2 ? -0.35f : 0.35f, 0.55f, i < 2 ? 0.3f : -0.3f);
        Vec3 knee = v3(hip.x, 0.28f, hip.z);
        int upper = tube_rig_bone(rig, i < 2 ? front : back, -hip.x, body, hip);
        int lower = tube_rig_bone(rig, i < 2 ? front : back, -hip.x, upper, knee);
        tube_rig_tube(rig, upper, -1, hip, knee, 0.06f, 0.06f);
        tube_rig_tube(rig, lower, upper, knee, v3(hip.x, 0, hip.z), 0.06f, 0.06f);
    }
    return rig;
}

static bool faces_forward(TubeRig *rig) {
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    bool forward = expect_part(anatomy, "front_left_thigh")->bone == 1;
    finish(rig, anatomy);
    return forward;
}

TEST(a_face_a_walk_or_legs_named_front_outweigh_left_and_right) {
    assert_false(faces_forward(mislabelled_robot("leg", "leg")));
    assert_true(faces_forward(mislabelled_robot("frontleg", "backleg")));

    TubeRig *rig = mislabelled_robot("leg", "leg");
    int eyes = tube_rig_bone(rig, "eyes", 0, 0, v3(0, 0.75f, 0.3f));
    tube_rig_tube(rig, eyes, -1, v3(-0.1f, 0.75f, 0.38f), v3(0.1f, 0.75f, 0.38f), 0.02f, 0.02f);
    assert_true(faces_forward(rig));

    // Each foot goes forwards in the air, and backwards on the ground.
    static const float times[] = {0, 0.25f, 0.5f, 0.75f, 1};
    static const float loop[] = {0,    -0.27f, -0.1f,  0, -0.2f, 0,      0,    -0.27f,
                                 0.1f, 0,      -0.27f, 0, 0,     -0.27f, -0.1f};
    Track tracks[4];
    for (int i = 0; i < 4; i++)
        tracks[i] = (Track){2 + 2 * i, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, 5, times, loop};
    Clip walk = {.name = "Walk", .duration = 1, .tracks = tracks, .track_count = 4};
    rig = mislabelled_robot("leg", "leg");
    rig->model.clips = &walk, rig->model.clip_count = 1;
    assert_true(faces_forward(rig));
}

TEST(a_guessed_facing_warns_until_the_script_sets_it) {
    TubeRig *rig = mislabelled_robot("", "");
    model_strip_names(&rig->model);
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    assert_true(warns(anatomy, "forward = { 0, 0, -1 }"));
    anatomy_destroy(anatomy);
    AnatomyOverrides overrides = anatomy_overrides_default();
    overrides.forward = v3(0, 0, -1);
    anatomy = expect_anatomy(&rig->model, &overrides);
    assert_int_equal(anatomy->warning_count, 0);
    finish(rig, anatomy);
}

/// Adds a rigid mesh: an upright drum on a plain node below `parent`, or on `parent` itself.
static int add_mesh(TubeRig *rig, const char *name, int parent, bool own_node, Vec3 from, Vec3 to,
                    float radius) {
    Model *model = &rig->model;
    int bone = own_node ? tube_rig_bone(rig, name, 0, parent, from) : parent;
    if (own_node) model->skeleton.bones[bone].is_joint = false;
    model->sections[model->section_count++] =
        (Section){name, {model->sections[0].range.material, model->mesh.index_count, 0}, true};
    tube_rig_tube(rig, bone, -1, from, to, radius, radius);
    return bone;
}

TEST(floors_shadows_and_dioramas_are_left_out_with_a_warning) {
    for (int scene = 0; scene < 4; scene++) {
        TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
        add_mesh(rig, "helmet", bone_named(rig, "head"), true, v3(0, 1.7f, 0), v3(0, 1.8f, 0),
                 0.11f);
        uint32_t body = rig->model.mesh.index_count;
        if (scene == 1) {
            add_mesh(rig, "ground", 0, false, v3(0, 0, 0), v3(0, 0.002f, 0),
                     0.4f); // On the root joint.
        } else if (scene == 3) {
            add_mesh(rig, "ground", -1, true, v3(0, 0.1f, 0), v3(0, 1.7f, 0),
                     0.1f); // A loose copy.
        } else {
            add_mesh(rig, "ground", -1, true, v3(0, -0.2f, 0), v3(0, 0, 0), 4);
        }
        if (scene == 2) {
            add_mesh(rig, "tree", -1, true, v3(2, 0, 1), v3(2, 5, 1), 0.5f);
            add_mesh(rig, "stone", -1, true, v3(0.4f, 0, 0), v3(0.4f, 0.2f, 0), 0.08f);
        }
        Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
        assert_int_equal(anatomy->mesh.index_count, body);
        assert_int_equal(anatomy->part_count, 15);
        EXPECT_NEAR(anatomy->height, 1.8, 0.01);
        assert_true(warns(anatomy, "keep_meshes = { \"ground\" }"));
        anatomy_destroy(anatomy);

        static const char *const ground = "ground";
        AnatomyOverrides overrides = anatomy_overrides_default();
        if (scene == 0) overrides.hidden_meshes = &ground, overrides.hidden_mesh_count = 1;
        if (scene == 1) overrides.kept_meshes = &ground, overrides.kept_mesh_count = 1;
        anatomy = expect_anatomy(&rig->model, &overrides);
        assert_int_equal(warns(anatomy, "scenery"), scene >= 2);
        assert_int_equal(anatomy->mesh.index_count > body, scene == 1);
        finish(rig, anatomy);
    }
}

TEST(rigid_blocks_with_no_skin_or_clips_are_a_humanoid) {
    for (int headless = 0; headless < 2; headless++) {
        TubeRig *rig = tube_rig_create();
        rig->model.section_count = 0;
        int torso = add_mesh(rig, "torso", -1, true, v3(0, 0.7f, 0), v3(0, 1.4f, 0), 0.25f);
        add_mesh(rig, headless ? "antenna" : "head", torso, true, v3(0, 1.4f, 0), v3(0, 1.8f, 0),
                 headless ? 0.03f : 0.2f);
        for (int i = 0; i < 2; i++) {
            float x = i ? -1.0f : 1.0f;
            add_mesh(rig, i ? "arm-right" : "arm-left", torso, true, v3(0.35f * x, 1.35f, 0),
                     v3(0.35f * x, 0.7f, 0), 0.1f);
            add_mesh(rig, i ? "leg-right" : "leg-left", torso, true, v3(0.12f * x, 0.7f, 0),
                     v3(0.12f * x, 0, 0), 0.11f);
        }
        Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
        assert_int_equal(anatomy->kind, BODY_HUMANOID);
        assert_int_equal(anatomy->part_count, 6 - headless);
        assert_int_equal(expect_part(anatomy, "right_thigh")->bone, bone_named(rig, "leg-right"));
        assert_int_equal(anatomy->warning_count, headless);
        assert_int_equal(warns(anatomy, "bones = { head = \"antenna\" }"), headless);
        finish(rig, anatomy);
    }
}

TEST(an_unlikely_size_warns_until_the_script_gives_a_height) {
    // The dog is 0.85 m tall, and the person 1.8 m.
    static const struct {
        bool dog, warned;
        float scale, tallest;
    } cases[] = {{true, false, 1, 0.9f},  {true, true, 6, 2},     {true, true, 3.5f, 3},
                 {false, false, 1, 1.9f}, {false, true, 2, 3.7f}, {false, true, 3, 1.9f}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TubeRig *rig = cases[i].dog ? tube_rig_dog(false) : tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
        model_turn(&rig->model, quat_identity(), cases[i].scale);
        Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
        EXPECT(anatomy->height < cases[i].tallest, "case %d stands %g m", i, anatomy->height);
        assert_int_equal(anatomy->warning_count, cases[i].warned);
        assert_int_equal(warns(anatomy, "height = "), cases[i].warned);
        anatomy_destroy(anatomy);
        AnatomyOverrides overrides = anatomy_overrides_default();
        overrides.height = 5;
        anatomy = expect_anatomy(&rig->model, &overrides);
        assert_int_equal(anatomy->warning_count, 0);
        finish(rig, anatomy);
    }
}

TEST(clips_that_are_turned_against_the_bind_pose_are_turned_back) {
    const Vec3 axes[] = {v3(0, 1, 0), v3(1, 0, 0)};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        static const float time = 0;
        TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
        Quat turn = quat_about(PI / 2, axes[i]);
        Track track = {0, CHANNEL_ROTATION, INTERPOLATION_STEP, 1, &time, turn.raw};
        Clip clip = {.name = "Idle", .duration = 1, .tracks = &track, .track_count = 1};
        rig->model.clips = &clip, rig->model.clip_count = 1;
        Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
        Transform pose[64];
        Mat4 skin[64], placement = m4_identity();
        pose_set_rest(&anatomy->skeleton, pose);
        for (int playing = 0; playing < 2; playing++) {
            if (playing) pose_sample(&clip, 0, pose);
            pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
            const Part *arm = expect_part(anatomy, "left_upper_arm");
            EXPECT_NEAR_V3(m4_point(&skin[arm->bone], arm->pivot), PERSON_SHOULDER, 0.01f);
        }
        finish(rig, anatomy);
    }
}

/// Moves all of a bone's skin to another bone.
static void give_skin(TubeRig *rig, int from, int to) {
    for (uint32_t i = 0; i < rig->model.mesh.vertex_count; i++) {
        for (int k = 0; k < 2; k++) {
            if (rig->vertices[i].bones[k] == from) rig->vertices[i].bones[k] = (uint16_t)to;
        }
    }
}

TEST(a_quadrupeds_trunk_holds_together_when_its_hips_have_no_skin) {
    TubeRig *rig = tube_rig_dog(false);
    int hips = bone_named(rig, "hips");
    give_skin(rig, hips, bone_named(rig, "spine"));
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    assert_int_equal(anatomy->kind, BODY_QUADRUPED);
    assert_int_equal(expect_part(anatomy, "pelvis")->bone, hips);
    finish(rig, anatomy);
}

TEST(a_neck_does_not_hang_on_the_leg_that_it_shares_most_skin_with) {
    TubeRig *rig = tube_rig_dog(false);
    int neck = bone_named(rig, "neck"), chest = bone_named(rig, "spine1"), leg = -1;
    for (int i = rig->model.skeleton.bone_count - 1; i > neck; i--) {
        if (rig->model.skeleton.bones[i].parent == chest) leg = i;
    }
    rig->model.skeleton.bones[neck].parent = 0;
    for (int i = 0; i < 3; i++)
        tube_rig_tube(rig, neck, leg, v3(0.05f, 0.55f, 0.3f), v3(0, 0.7f, 0.5f), 0.06f, 0.06f);
    Anatomy *anatomy = expect_anatomy(&rig->model, NULL);
    assert_int_equal(expect_part(anatomy, "front_left_thigh")->bone, leg);
    finish(rig, anatomy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_conventions_names_decide_however_the_body_lies),
        cmocka_unit_test(the_kind_humanoid_repairs_a_rig_whose_names_say_nothing),
        cmocka_unit_test(a_script_can_give_the_whole_bone_map_or_a_piece_of_it),
        cmocka_unit_test(a_persons_names_do_not_make_a_dog_a_humanoid),
        cmocka_unit_test(a_skeleton_with_no_mesh_is_mapped_with_its_fingers),
        cmocka_unit_test(a_face_a_walk_or_legs_named_front_outweigh_left_and_right),
        cmocka_unit_test(a_guessed_facing_warns_until_the_script_sets_it),
        cmocka_unit_test(floors_shadows_and_dioramas_are_left_out_with_a_warning),
        cmocka_unit_test(rigid_blocks_with_no_skin_or_clips_are_a_humanoid),
        cmocka_unit_test(an_unlikely_size_warns_until_the_script_gives_a_height),
        cmocka_unit_test(clips_that_are_turned_against_the_bind_pose_are_turned_back),
        cmocka_unit_test(a_quadrupeds_trunk_holds_together_when_its_hips_have_no_skin),
        cmocka_unit_test(a_neck_does_not_hang_on_the_leg_that_it_shares_most_skin_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
