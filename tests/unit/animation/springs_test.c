// Spring bones: which bones swing, how they are read from VRM, and how they move.
#include "tests/support/models/gltf_builder.h"
#include "tests/support/models/tube_rig.h"
#include "tests/support/worlds/host_world.h"

#include "body/posing/actor_pose.h"
#include "body/posing/actor_springs.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

static int count_strands(const TubeRig *rig, const SpringOverride *overrides, int count,
                         Error *error) {
    Anatomy *anatomy = anatomy_build(&test_allocator, &rig->model, NULL, error);
    EXPECT(anatomy, "%s", error->message);
    SpringRig springs;
    bool built = spring_rig_build(&springs, anatomy, overrides, count, &anatomy->arena, error);
    anatomy_destroy(anatomy);
    return built ? springs.strand_count : -1;
}

TEST(hair_and_cloth_are_found_by_name_or_by_shape_and_limbs_are_not) {
    Error error;
    for (int style = 0; style < RIG_STYLE_COUNT; style++) {
        TubeRig *rig = tube_rig_person((RigStyle)style, v3(1, 0, 0));
        // Two pigtails, four panels of skirt and a cape.
        assert_int_equal(count_strands(rig, NULL, 0, &error), style == RIG_DRESSED ? 7 : 0);
        for (Bone *bone = rig->model.skeleton.bones;
             bone < rig->model.skeleton.bones + rig->model.skeleton.bone_count; bone++) {
            if (strncmp(bone->name, "hair", 4) == 0) bone->name = "joint";
        }
        assert_int_equal(count_strands(rig, NULL, 0, &error), style == RIG_DRESSED ? 7 : 0);
        tube_rig_destroy(rig);
    }
}

TEST(a_script_removes_and_adds_springs_but_not_on_limbs) {
    Error error;
    TubeRig *rig = tube_rig_person(RIG_DRESSED, v3(1, 0, 0));
    SpringOverride overrides[] = {spring_override_default(), spring_override_default()};
    overrides[0].bone = "cape";
    overrides[1].bone = "spine2";
    overrides[1].remove = true;
    assert_int_equal(count_strands(rig, overrides + 1, 1, &error), 4);
    assert_int_equal(count_strands(rig, overrides, 2, &error), 5);
    overrides[0].bone = "thigh.L";
    assert_int_equal(count_strands(rig, overrides, 1, &error), -1);
    EXPECT_CONTAINS(error.message, "\"thigh.L\" cannot swing");
    overrides[0].bone = "caep";
    assert_int_equal(count_strands(rig, overrides, 1, &error), -1);
    EXPECT_CONTAINS(error.message, "\"cape\"");
    tube_rig_destroy(rig);
}

/// Three joints in a line, and a node that is no joint, half a metre in front of the first.
static Model *load_vrm(const char *extension) {
    char fields[2048];
    snprintf(fields, sizeof fields,
             "'nodes':[{'name':'head','children':[1,3]},{'name':'a','translation':[0,-1,0],'"
             "children':[2]},"
             "{'name':'b','translation':[0,-2,0]},{'translation':[0,0,0.5],'children':[4]},{}],"
             "'skins':[{'joints':[0,1,2]}],'extensions':{%s}",
             extension);
    GltfBuilder builder = gltf_triangle();
    return gltf_load(&builder, fields);
}

TEST(vrm0_groups_swing_all_below_their_roots_in_mirrored_axes) {
    Model *model = load_vrm("'VRM':{'secondaryAnimation':{'boneGroups':[{'stiffiness':2,'dragForce'"
                            ":0.25,'hitRadius':0.1,"
                            "'gravityPower':3,'gravityDir':{'x':0,'y':0,'z':1},'center':-1,'bones':"
                            "[1],'colliderGroups':[0]}],"
                            "'colliderGroups':[{'node':3,'colliders':[{'offset':{'x':1,'y':0,'z':0."
                            "2},'radius':0.3}]}]}}");
    const DeclaredSprings *springs = &model->springs;
    for (int i = 0; i < model->warning_count; i++)
        assert_null(strstr(model->warnings[i], "secondaryAnimation"));
    assert_int_equal(springs->joint_count, 2);
    EXPECT_NEAR_V3(springs->joints[0].tail, v3(0, -2, 0), 1e-6f);
    EXPECT_NEAR_V3(springs->joints[1].tail, v3(0, -0.07f, 0), 1e-6f);
    SpringSettings settings = springs->joints[1].settings;
    EXPECT_NEAR_V3(v3(settings.stiffness, settings.drag, settings.radius), v3(2, 0.25f, 0.1f),
                   1e-6f);
    EXPECT_NEAR_V3(settings.gravity, v3(0, 0, -3), 1e-6f);
    assert_int_equal(springs->joints[1].collider_count, 1);
    assert_string_equal(model->skeleton.bones[springs->colliders[0].bone].name, "head");
    EXPECT_NEAR_V3(springs->colliders[0].from, v3(1, 0, 0.3f), 1e-6f);
    model_destroy(model);
}

TEST(vrm1_springs_may_skip_nodes_and_a_bad_entry_only_warns) {
    Model *model = load_vrm(
        "'VRMC_springBone':{'colliders':[{'node':0,'shape':{'capsule':{'offset':[0,1,0],'tail':[0,"
        "2,1],'radius':0.3}}}],"
        "'colliderGroups':[{'colliders':[0]}],'springs':[{'center':0,'colliderGroups':[0,7],"
        "'joints':[{'node':0},{'node':2}]},{'joints':[{'node':2},{'node':1},{'node':99}]}]}");
    const DeclaredSprings *springs = &model->springs;
    assert_int_equal(springs->joint_count, 1);
    EXPECT_NEAR_V3(springs->joints[0].tail, v3(0, -3, 0), 1e-6f);
    EXPECT_NEAR_V3(v3(springs->joints[0].settings.stiffness, springs->joints[0].settings.drag, 0),
                   v3(1, 0.5f, 0), 1e-6f);
    assert_int_equal(springs->joints[0].center, 0);
    EXPECT_NEAR_V3(springs->colliders[0].to, v3(0, 2, 1), 1e-6f);
    assert_int_equal(model->warning_count, 1);
    EXPECT_CONTAINS(model->warnings[0], "VRMC_springBone");
    model_destroy(model);
}

/// Starts a scene in which `a` is the dressed person, on a floor.
static GoreWorld *open_scene(const char *fields, const char *scene) {
    char source[1024];
    GoreWorld *world = host_world_open(NULL);
    TubeRig *rig = tube_rig_person(RIG_DRESSED, v3(1, 0, 0));
    host_world_define(world, "dressed", &rig->model);
    tube_rig_destroy(rig);
    snprintf(source, sizeof source,
             "gore.fallbacks({ clips = { idle = false, walk = false, attack = false, hit = false,"
             "death = false, death_back = false, death_forward = false } })"
             "gore.enemy('e', { model = 'dressed', %s })"
             "gore.scene(function() gore.ground() local a = gore.spawn('e') %s gore.wait(99) end)",
             fields, scene);
    EXPECT_OK(world, host_world_load(world, source));
    EXPECT_OK(world, gore_world_start_scene(world));
    return world;
}

/// Where the strand that starts at the first bone called `name` ends, as drawn or as play has it.
static Vec3 tip_of(GoreWorld *world, Actor *actor, const char *name, bool drawn) {
    static Mat4 skin[MODEL_MAX_BONES];
    const SpringRig *rig = &actor_character(actor)->springs;
    const SpringStrand *strand = rig->strands;
    while (strcmp(actor_anatomy(actor)->skeleton.bones[rig->joints[strand->root].bone].name,
                  name) != 0)
        strand++;
    actor_past_skin(&world->sim, actor, 0, skin);
    if (drawn) actor_springs_apply(actor, 0, skin);
    return m4_point(&skin[rig->joints[strand->tip].bone], rig->joints[strand->tip].tail);
}

TEST(hair_hangs_as_modelled_trails_a_run_and_returns) {
    GoreWorld *world = open_scene("", "gore.wait(0.5) a:move({ velocity = { 0, 0, 3 } }) "
                                      "gore.wait(1) a:move({ velocity = { 0, 0, 0 } })");
    host_world_run(world, 25);
    Actor *actor = actor_after(&world->sim, NULL);
    EXPECT_NEAR_V3(tip_of(world, actor, "hair.L", true), tip_of(world, actor, "hair.L", false),
                   0.002f);
    host_world_run(world, 60);
    float lag = tip_of(world, actor, "hair.L", false).z - tip_of(world, actor, "hair.L", true).z;
    EXPECT(lag > 0.2f, "it trails by %g m", lag);
    host_world_run(world, 180);
    EXPECT_NEAR_V3(tip_of(world, actor, "hair.L", true), tip_of(world, actor, "hair.L", false),
                   0.01f);
    gore_world_destroy(world);
}

TEST(hair_lies_on_the_floor_from_a_corpse_or_a_severed_head_and_sleeps) {
    const char *const scenes[] = {
        "gore.wait(0.1) a:ragdoll({ velocity = { -3, 0, 0 }, height = 0.5 })",
        "gore.wait(0.1) a:sever('head', { velocity = { 2, 1, 0 } })"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        GoreWorld *world = open_scene("", scenes[i]);
        host_world_run(world, 720);
        Actor *actor = actor_after(&world->sim, NULL);
        if (i == 1) actor = actor_after(&world->sim, actor);
        for (int side = 0; side < 2; side++) {
            float height = tip_of(world, actor, side ? "hair.L" : "hair.R", true).y;
            EXPECT(height > 0 && height < (i == 1 ? 0.04f : 0.3f), "scene %d: the tip is at %g m",
                   i, height);
        }
        assert_true(actor->was_asleep);
        assert_false(actor_springs_are_awake(&world->sim, actor));
        gore_world_destroy(world);
    }
}

TEST(springs_change_nothing_in_play) {
    const char *scene =
        "a:move({ velocity = { 0, 0, 3 } }) gore.wait(0.3) a:sever('head') a:ragdoll() gore.wait(1)"
        "gore.emit('at', { body = a:position(), hair = a:bone('cape').position })";
    GoreWorld *with = open_scene("", scene), *without = open_scene("springs = false", scene);
    static char expected[1 << 16];
    snprintf(expected, sizeof expected, "%s", host_world_run(without, 90));
    EXPECT_CONTAINS(expected, "hair");
    assert_string_equal(host_world_run(with, 90), expected);
    assert_non_null(actor_after(&with->sim, NULL)->springs);
    assert_null(actor_after(&without->sim, NULL)->springs);
    gore_world_destroy(with);
    gore_world_destroy(without);
}

TEST(of_a_crowd_only_the_nearest_are_simulated) {
    GoreWorld *world =
        open_scene("", "gore.camera({ position = { 0, 1, 3 }, target = { 0, 1, 0 } })"
                       "for i = 40, 1, -1 do gore.spawn('e', { position = { 0, 0, -i / 2 } }) end");
    host_world_run(world, 3);
    FOR_EACH_ACTOR(&world->sim, actor)
    assert_int_equal(actor_springs_are_awake(&world->sim, actor), actor->position.z > -7.9f);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hair_and_cloth_are_found_by_name_or_by_shape_and_limbs_are_not),
        cmocka_unit_test(a_script_removes_and_adds_springs_but_not_on_limbs),
        cmocka_unit_test(vrm0_groups_swing_all_below_their_roots_in_mirrored_axes),
        cmocka_unit_test(vrm1_springs_may_skip_nodes_and_a_bad_entry_only_warns),
        cmocka_unit_test(hair_hangs_as_modelled_trails_a_run_and_returns),
        cmocka_unit_test(hair_lies_on_the_floor_from_a_corpse_or_a_severed_head_and_sleeps),
        cmocka_unit_test(springs_change_nothing_in_play),
        cmocka_unit_test(of_a_crowd_only_the_nearest_are_simulated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
