// Anatomy of real characters.
#include "tests/support/anatomy/anatomy_checks.h"

typedef struct Character {
    const char *file;
    BodyKind kind;
    int leg_pairs;
} Character;

static const Character CHARACTERS[] = {
    {"Mannequiny.glb", BODY_HUMANOID, 1},
    {"AnimationLibrary_Godot_Standard.gltf", BODY_HUMANOID, 1},
    {"KayKit_Knight.glb", BODY_HUMANOID, 1},
    {"RobotExpressive.glb", BODY_HUMANOID, 1},
    {"M2M_Sintel.glb", BODY_HUMANOID, 1},
    {"Quaternius_Woman.fbx", BODY_HUMANOID, 1},
    {"Fox.glb", BODY_QUADRUPED, 2},
    {"M2M_Horse.glb", BODY_QUADRUPED, 2},
    {"M2M_Spider.glb", BODY_CREATURE, 4},
};

static Model *load(const char *path) {
    Error error;
    Model *model = model_load(&test_allocator, NULL, path, &error);
    EXPECT(model, "%s", error.message);
    return model;
}

static void check_humanoid(const Anatomy *anatomy) {
    static const char *const zones[] = {"head", "torso", "leg"};
    for (int i = 0; i < COUNT_OF(zones); i++) {
        int part = anatomy_find_part(anatomy, zones[i]);
        Vec3 center = anatomy->parts[part].center;
        EXPECT(first_part_hit(anatomy, v3(center.x, center.y, 9), center) == part,
               "%s: a shot at the %s hits something else", anatomy->model->path, zones[i]);
    }
    EXPECT(hinge_bend(expect_part(anatomy, "left_shin")).z < -0.8f, "knees bend backwards");
    EXPECT(hinge_bend(expect_part(anatomy, "right_forearm")).z > 0.7f, "elbows bend forwards");
    const Part *foot = expect_part(anatomy, "left_foot");
    EXPECT(foot->center.x > 0 && foot->center.z > foot->pivot.z, "the left foot points forwards");
}

static void check_same_parts(const Anatomy *actual, const Anatomy *expected) {
    assert_int_equal(actual->part_count, expected->part_count);
    for (int i = 0; i < expected->part_count; i++) {
        const Part *part = &expected->parts[i];
        assert_string_equal(actual->parts[i].name, part->name);
        assert_int_equal(actual->parts[i].parent, part->parent);
        EXPECT(v3_distance(actual->parts[i].pivot, part->pivot) < 0.04f * expected->height,
               "%s: %s moved", expected->model->path, part->name);
    }
}

static void check_character(const char *path, BodyKind kind, int leg_pairs) {
    Model *model = load(path);
    Anatomy *anatomy = expect_anatomy(model, NULL);
    assert_int_equal(anatomy->kind, kind);
    int leg_parts = 0;
    for (int i = 0; i < anatomy->part_count; i++) leg_parts += anatomy->parts[i].zone == ZONE_LEG;
    assert_int_equal(leg_parts, 2 * 3 * leg_pairs);
    if (kind == BODY_HUMANOID) check_humanoid(anatomy);

    // With no names: as it is, turned by a quarter, turned by a half, and then with Z up.
    const Quat turns[] = {quat_identity(), quat_about(PI / 2, v3(0, 1, 0)),
                          quat_about(PI / 2, v3(0, 1, 0)), quat_about(PI / 2, v3(1, 0, 0))};
    model_strip_names(model);
    for (int i = 0; i < COUNT_OF(turns); i++) {
        model_turn(model, turns[i], 1);
        Anatomy *disguised = expect_anatomy(model, NULL);
        check_same_parts(disguised, anatomy);
        anatomy_destroy(disguised);
    }
    anatomy_destroy(anatomy);
    model_destroy(model);
}

TEST(the_zombie_is_a_humanoid_however_it_is_named_or_turned) {
    check_character("content/models/zombie.glb", BODY_HUMANOID, 1);
}

TEST(real_characters_keep_their_parts_however_they_are_named_or_turned) {
    for (int i = 0; i < COUNT_OF(CHARACTERS); i++) {
        check_character(shared_model(CHARACTERS[i].file), CHARACTERS[i].kind,
                        CHARACTERS[i].leg_pairs);
    }
}

TEST(a_horses_clips_show_which_way_its_straight_legs_bend) {
    Model *model = load(shared_model("M2M_Horse.glb"));
    Anatomy *anatomy = expect_anatomy(model, NULL);
    EXPECT(hinge_bend(expect_part(anatomy, "front_left_shin")).z < -0.9f,
           "a carpus folds backwards");
    EXPECT(hinge_bend(expect_part(anatomy, "hind_left_shin")).z > 0.9f, "a hock folds forwards");
    assert_int_equal(expect_part(anatomy, "neck")->zone, ZONE_NECK);
    anatomy_destroy(anatomy);
    model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zombie_is_a_humanoid_however_it_is_named_or_turned),
        cmocka_unit_test(real_characters_keep_their_parts_however_they_are_named_or_turned),
        cmocka_unit_test(a_horses_clips_show_which_way_its_straight_legs_bend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
