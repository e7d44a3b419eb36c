// Corrections by a script, refusals, and the report.
#include "anatomy/anatomy_report.h"
#include "tests/support/anatomy/anatomy_checks.h"
#include "tests/support/models/tube_rig.h"

#include <jansson.h>

typedef struct Fixture {
    TubeRig *rig;
    AnatomyOverrides overrides;
    PartOverride part;
    Anatomy *anatomy;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = MEMORY_NEW(&test_allocator, Fixture, 1);
    if (!fixture) return -1;
    *fixture = (Fixture){tube_rig_person(RIG_PLAIN, v3(1, 0, 0)), anatomy_overrides_default(),
                         part_override_default(), NULL};
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    anatomy_destroy(fixture->anatomy);
    tube_rig_destroy(fixture->rig);
    memory_free(&test_allocator, fixture);
    return 0;
}

static PartOverride *override_part(Fixture *fixture, const char *name) {
    fixture->part = part_override_default();
    fixture->part.name = name;
    fixture->overrides.parts = &fixture->part;
    fixture->overrides.part_count = 1;
    return &fixture->part;
}

static const Anatomy *build(Fixture *fixture) {
    anatomy_destroy(fixture->anatomy);
    Error error;
    fixture->anatomy =
        anatomy_build(&test_allocator, &fixture->rig->model, &fixture->overrides, &error);
    EXPECT(fixture->anatomy, "%s", error.message);
    return fixture->anatomy;
}

static void expect_refusal(Fixture *fixture, const char *words) {
    Error error;
    assert_null(anatomy_build(&test_allocator, &fixture->rig->model, &fixture->overrides, &error));
    EXPECT_CONTAINS(error.message, words);
}

TEST(size_and_mass_can_be_set) {
    Fixture *fixture = *state;
    fixture->overrides.scale = 2;
    EXPECT_NEAR(build(fixture)->height, 3.6, 0.01);
    fixture->overrides.height = 0.9f;
    fixture->overrides.mass = 20;
    override_part(fixture, "head")->mass = 8;
    const Anatomy *anatomy = build(fixture);
    EXPECT_NEAR(anatomy->scale, 0.5, 0.001);
    EXPECT_NEAR_V3(expect_part(anatomy, "left_shin")->pivot, v3_scale(PERSON_KNEE, 0.5f), 0.005f);
    EXPECT_NEAR(anatomy->mass, 20, 0.001);
    EXPECT_NEAR(expect_part(anatomy, "head")->mass, 8, 0);
}

TEST(facing_can_be_set) {
    Fixture *fixture = *state;
    fixture->overrides.forward = v3(0, 0, -2);
    const Part *foot = expect_part(build(fixture), "left_foot");
    assert_string_equal(fixture->anatomy->skeleton.bones[foot->bone].name, "foot.R");
    fixture->overrides.forward = v3(0, 0, 0);
    fixture->overrides.up = v3(1, 0, 0);
    EXPECT_NEAR(build(fixture)->height,
                2 * (PERSON_SHOULDER.x + PERSON_UPPER_ARM + PERSON_FOREARM + 0.18), 0.01);
    fixture->overrides.forward = v3(-1, 0, 0);
    expect_refusal(fixture, "forward and up");
}

TEST(the_kind_can_be_set) {
    Fixture *fixture = *state;
    fixture->overrides.kind = BODY_QUADRUPED;
    assert_int_equal(anatomy_find_part(build(fixture), "arm"), NO_PART);
    expect_part(fixture->anatomy, "front_left_shin");
    tube_rig_destroy(fixture->rig);
    fixture->rig = tube_rig_dog(false);
    fixture->overrides.kind = BODY_HUMANOID;
    EXPECT(expect_part(build(fixture), "left_forearm")->pivot.z > 0, "the front legs are the arms");
}

TEST(parts_can_be_moved_removed_and_added) {
    Fixture *fixture = *state;
    override_part(fixture, "chest")->bone = "spine2";
    EXPECT_NEAR(expect_part(build(fixture), "chest")->pivot.y, 1.28, 0.01);

    override_part(fixture, "left_hand")->remove = true;
    const Anatomy *anatomy = build(fixture);
    assert_int_equal(anatomy->part_count, 14);
    assert_int_equal(first_part_hit(anatomy, v3(0.8f, 1.44f, 9), v3(0.8f, 1.44f, 0)),
                     anatomy_find_part(anatomy, "left_forearm"));

    override_part(fixture, "chest")->remove = true;
    assert_int_equal(expect_part(build(fixture), "left_upper_arm")->parent, 0);

    override_part(fixture, "toes")->bone = "toe.L";
    anatomy = build(fixture);
    const Part *toes = expect_part(anatomy, "toes");
    assert_string_equal(anatomy->parts[toes->parent].name, "left_foot");
    assert_true(toes->zone == ZONE_LEG && toes->side == SIDE_LEFT);
    fixture->part.zone = ZONE_TAIL;
    fixture->part.side = SIDE_CENTER;
    toes = expect_part(build(fixture), "toes");
    assert_true(toes->zone == ZONE_TAIL && toes->side == SIDE_CENTER);
}

TEST(capsules_and_joints_can_be_set) {
    Fixture *fixture = *state;
    PartOverride *knee = override_part(fixture, "left_shin");
    knee->radius = 0.1f, knee->length = 0.6f;
    knee->bend = v3(0, 0, 1), knee->low = -0.1f, knee->high = 1;
    const Part *shin = expect_part(build(fixture), "left_shin");
    EXPECT_NEAR(shin->radius, 0.1, 1e-6);
    EXPECT_NEAR(shin->half_length, 0.2, 1e-6);
    EXPECT_NEAR_V3(hinge_bend(shin), v3(0, 0, 1), 0.001f);
    assert_true(shin->limits.low == knee->low && shin->limits.high == knee->high);

    knee = override_part(fixture, "left_shin");
    knee->swing = 0.5f, knee->twist = 0.25f;
    shin = expect_part(build(fixture), "left_shin");
    assert_true(cone_allows(shin, v3(sinf(0.45f), -cosf(0.45f), 0)));
    assert_false(cone_allows(shin, v3(sinf(0.55f), -cosf(0.55f), 0)));
    EXPECT_NEAR(shin->limits.twist, 0.25, 0);
    override_part(fixture, "head")->joint = JOINT_HINGE;
    assert_int_equal(expect_part(build(fixture), "head")->limits.kind, JOINT_HINGE);
}

TEST(bones_can_be_ignored_and_meshes_hidden) {
    Fixture *fixture = *state;
    Model *model = &fixture->rig->model;
    uint32_t body_indices = model->mesh.index_count, body_vertices = model->mesh.vertex_count;
    model->sections[model->section_count++] =
        (Section){"hat", {model->sections[0].range.material, body_indices, 0}, true};
    tube_rig_tube(fixture->rig, 6, -1, v3(0, 1.8f, 0), v3(0, 2, 0), 0.1f, 0.1f);
    EXPECT_NEAR(build(fixture)->height, 2, 0.01);

    static const char *const hat = "hat", *const arm = "forearm.L";
    fixture->overrides.hidden_meshes = &hat, fixture->overrides.hidden_mesh_count = 1;
    fixture->overrides.ignored_bones = &arm, fixture->overrides.ignored_bone_count = 1;
    const Anatomy *anatomy = build(fixture);
    EXPECT_NEAR(anatomy->height, 1.8, 0.01);
    assert_true(anatomy->mesh.index_count == body_indices &&
                anatomy->mesh.vertex_count == body_vertices);
    assert_int_equal(anatomy_find_part(anatomy, "left_hand"), NO_PART);
    assert_int_equal(first_part_hit(anatomy, v3(0.7f, 1.44f, 9), v3(0.7f, 1.44f, 0)), NO_PART);
    expect_part(anatomy, "left_upper_arm");
}

TEST(mistakes_are_named_with_suggestions) {
    Fixture *fixture = *state;
    override_part(fixture, "left_forarm");
    expect_refusal(fixture, "did you mean \"left_forearm\"");
    override_part(fixture, "head")->bone = "nekc";
    expect_refusal(fixture, "did you mean \"neck\"");
    override_part(fixture, "head")->bone = "root";
    expect_refusal(fixture, "moves none of the body");
    override_part(fixture, "head")->bone = "spine1";
    expect_refusal(fixture, "chest and head both start");
    override_part(fixture, "pelvis")->remove = true;
    expect_refusal(fixture, "parts.pelvis");
    override_part(fixture, "head")->mass = -1;
    expect_refusal(fixture, "parts.head: mass must be above 0");

    static const char *const typo = "bodyy", *const root = "root";
    fixture->overrides = anatomy_overrides_default();
    fixture->overrides.height = 1e30f;
    expect_refusal(fixture, "height or scale");
    fixture->overrides.ignored_bones = &root, fixture->overrides.ignored_bone_count = 1;
    expect_refusal(fixture, "has no body");
    fixture->overrides.hidden_meshes = &typo, fixture->overrides.hidden_mesh_count = 1;
    expect_refusal(fixture, "did you mean \"body\"");
}

TEST(a_model_needs_a_mesh_and_a_rig) {
    Fixture *fixture = *state;
    Model *model = &fixture->rig->model;
    for (int i = 0; i < model->skeleton.bone_count; i++) model->skeleton.bones[i].is_joint = false;
    model_strip_names(model);
    expect_refusal(fixture, "puppet.glb is not rigged");
    model->mesh.index_count = 0;
    expect_refusal(fixture, "puppet.glb has no mesh");
}

TEST(the_report_is_text_or_the_members_of_a_json_object) {
    const Anatomy *anatomy = build(*state);
    Text text = {.allocator = &test_allocator};
    anatomy_report(anatomy, (ReportScale){1, 1}, false, &text);
    EXPECT_CONTAINS(text_string(&text), "Height     1.80 m");
    EXPECT_CONTAINS(text_string(&text), "bends backwards");
    text_clear(&text);
    text_print(&text, "{");
    anatomy_report(anatomy, (ReportScale){1, 1}, true, &text);
    text_print(&text, "}");
    json_t *report = json_loads(text_string(&text), JSON_REJECT_DUPLICATES, NULL);
    json_t *parts = json_object_get(report, "parts");
    assert_int_equal(json_array_size(parts), 15);
    assert_string_equal(json_string_value(json_object_get(json_array_get(parts, 1), "parent")),
                        "pelvis");
    json_decref(report);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(size_and_mass_can_be_set, set_up, tear_down),
        cmocka_unit_test_setup_teardown(facing_can_be_set, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_kind_can_be_set, set_up, tear_down),
        cmocka_unit_test_setup_teardown(parts_can_be_moved_removed_and_added, set_up, tear_down),
        cmocka_unit_test_setup_teardown(capsules_and_joints_can_be_set, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bones_can_be_ignored_and_meshes_hidden, set_up, tear_down),
        cmocka_unit_test_setup_teardown(mistakes_are_named_with_suggestions, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_model_needs_a_mesh_and_a_rig, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_report_is_text_or_the_members_of_a_json_object, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
