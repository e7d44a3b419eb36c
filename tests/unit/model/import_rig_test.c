// Skins, bind poses, clips and borrowed clips, in small glTFs whose answers are known.
#include "tests/support/models/gltf_builder.h"
#include "tests/support/models/model_checks.h"

#define SKINNED GLTF_MESH(",'JOINTS_0':1,'WEIGHTS_0':2", "")
#define QUARTER_TURN_Z "[0,0,0.70710678,0.70710678]"
/// An inverse bind matrix that scales by `s` and then moves.
#define MOVE(s, x, y, z) s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, x, y, z, 1

/// Accessors 1 and 2: the first two corners follow joint 0, and the third follows joint 1.
static void add_two_joint_weights(GltfBuilder *b) {
    GLTF_ADD(b, "VEC4", GLTF_U8, false, uint8_t, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    GLTF_ADD(b, "VEC4", GLTF_U8, true, uint8_t, 255, 0, 0, 0, 255, 0, 0, 0, 46, 0, 0, 0);
}

static Vec3 bone_origin(const Model *model, int bone) {
    return m4_column(&model->skeleton.bones[bone].bind, 3);
}

TEST(the_heaviest_eight_influences_are_kept_with_repeats_merged) {
    GltfBuilder b = gltf_triangle();
    GLTF_ADD(&b, "VEC4", GLTF_U16, false, uint16_t, 0, 1, 2, 3, [11] = 0);
    GLTF_ADD(&b, "VEC4", GLTF_U16, false, uint16_t, 4, 5, 6, 7, [11] = 0);
    GLTF_ADD(&b, "VEC4", GLTF_U16, false, uint16_t, 8, 2, 0, 0, [11] = 0);
    GLTF_FLOATS(&b, "VEC4", 1, 2, 3, 4, [11] = 0);
    GLTF_FLOATS(&b, "VEC4", 5, 6, 7, 8, [11] = 0);
    GLTF_FLOATS(&b, "VEC4", 9, 9, 0, NAN, [11] = 0);
    Model *model = gltf_load(&b, "'nodes':[{},{},{},{},{},{},{},{},{},{'mesh':0,'skin':0}],"
                                 "'skins':[{'joints':[0,1,2,3,4,5,6,7,8]}]," GLTF_MESH(
                                     ",'JOINTS_0':1,'JOINTS_1':2,'JOINTS_2':3,"
                                     "'WEIGHTS_0':4,'WEIGHTS_1':5,'WEIGHTS_2':6",
                                     ""));
    // The corners with no weights take their neighbour's.
    for (int corner = 0; corner < 3; corner++) {
        assert_memory_equal(model_corner(model, corner)->bones,
                            ((uint16_t[]){2, 8, 7, 6, 5, 4, 3, 1}), 16);
        EXPECT_NEAR(model_corner(model, corner)->weights[0], 12.0 / 53, 1e-6);
    }
    model_destroy(model);
}

TEST(an_island_with_no_weights_follows_the_nearest_joint) {
    GltfBuilder b = gltf_triangle();
    GLTF_ADD(&b, "VEC4", GLTF_U8, false, uint8_t, [11] = 0);
    GLTF_FLOATS(&b, "VEC4", [11] = 0);
    GLTF_FLOATS(&b, "MAT4", MOVE(1, 0, 0, 0), MOVE(1, 0, -1, 0));
    Model *model =
        gltf_load(&b, "'nodes':[{'children':[1]},{'translation':[0,1,0]},{'mesh':0,'skin':0}],"
                      "'skins':[{'joints':[0,1],'inverseBindMatrices':3}]," SKINNED);
    assert_true(model_corner(model, 0)->bones[0] == 0 && model_corner(model, 2)->bones[0] == 1);
    assert_int_equal(model->warning_count, 1);
    model_destroy(model);
}

TEST(a_z_up_mesh_in_centimetres_stands_upright_under_a_bent_rest_pose) {
    GltfBuilder b = gltf_builder();
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 100, 0, 0, 0, 0, 200);
    add_two_joint_weights(&b);
    GLTF_FLOATS(&b, "MAT4", MOVE(1, 0, 0, 0), MOVE(1, 0, 0, -100));
    Model *model =
        gltf_load(&b, "'nodes':[{'scale':[0.01,0.01,0.01],'rotation':[-0.70710678,0,0,0.70710678],"
                      "'children':[1]},{'children':[2]},{'translation':[0,0,100],'rotation':[0,0."
                      "70710678,0,0.70710678]},"
                      "{'mesh':0,'skin':0,'translation':[7,7,7]}],'skins':[{'joints':[1,2],'"
                      "inverseBindMatrices':3}]," SKINNED);
    EXPECT_NEAR_V3(model_bind_position(model, 1), v3(1, 0, 0), 1e-5f);
    EXPECT_NEAR_V3(model_bind_position(model, 2), v3(0, 2, 0), 1e-5f);
    EXPECT_NEAR_V3(bone_origin(model, 2), v3(0, 1, 0), 1e-5f);
    EXPECT_NEAR_V3(model_posed_position(model, NULL, 0, 2), v3(1, 1, 0), 1e-5f);
    model_destroy(model);
}

TEST(a_second_skin_and_a_rigid_mesh_join_the_same_bind_pose) {
    GltfBuilder b = gltf_triangle();
    add_two_joint_weights(&b);
    GLTF_FLOATS(&b, "MAT4", MOVE(1, 0, 0, 0), MOVE(1, 0, -1, 0));
    GLTF_FLOATS(&b, "MAT4", MOVE(2, 0, 0, 0), MOVE(2, 0, -1, 0));
    Model *model = gltf_load(
        &b, "'nodes':[{'children':[1]},{'translation':[0,1,0],'rotation':" QUARTER_TURN_Z
            ",'children':[4,5]},{'mesh':0,'skin':0},{'mesh':0,'skin':1},{'name':'hat','mesh':0,'"
            "translation':[0,3,0]},"
            "{'name':'end'},{'name':'lamp'}],'skins':[{'joints':[0,1],'inverseBindMatrices':3},"
            "{'joints':[0,1],'inverseBindMatrices':4}]," SKINNED);
    EXPECT_NEAR_V3(model_bind_position(model, 5), v3(0, 2, 0), 1e-5f);
    EXPECT_NEAR_V3(model_posed_position(model, NULL, 0, 5), v3(-1, 1, 0), 1e-5f);
    EXPECT_NEAR_V3(model_bind_position(model, 8), v3(0, 5, 0), 1e-5f);
    EXPECT_NEAR_V3(model_posed_position(model, NULL, 0, 8), v3(-4, 1, 0), 1e-5f);
    assert_true(model->sections[2].rigid && !model->sections[1].rigid);
    assert_int_equal(model->skeleton.bone_count, 4);
    assert_string_equal(model->skeleton.bones[3].name, "end");
    model_destroy(model);
}

#define SLIDE(name, interpolation, output)                                                         \
    "{'name':'" name "','channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],"      \
    "'samplers':[{'input':1,'output':" output ",'interpolation':'" interpolation "'}]}"

TEST(clips_keep_their_interpolation_and_get_plain_names) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "SCALAR", 0, 2);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 8, 0, 0);
    GLTF_FLOATS(&b, "VEC3", [12] = 8, [17] = 0);
    GLTF_FLOATS(&b, "VEC3", NAN, [5] = 0);
    Model *model =
        gltf_load(&b, GLTF_SHOWN("", "") ",'animations':[" SLIDE(
                          "Armature|mixamo.com|Layer0", "STEP",
                          "2") "," SLIDE("Armature|Walk", "LINEAR",
                                         "2") "," SLIDE("", "CUBICSPLINE",
                                                        "3") "," SLIDE("broken", "STEP", "4") "]");
    const char *names[] = {"built", "Walk", "built_3"};
    const float expected[] = {0, 2, 1.25f};
    assert_int_equal(model->clip_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(model->clips[i].name, names[i]);
        EXPECT_NEAR(model->clips[i].duration, 2, 0);
        EXPECT_NEAR(model_posed_position(model, &model->clips[i], 0.5f, 0).x, expected[i], 1e-6);
    }
    EXPECT_CONTAINS(model->warnings[0], "broken");
    model_destroy(model);
}

TEST(vrm_gives_roles_and_facing) {
    GltfBuilder b = gltf_builder();
    Model *old = gltf_load(&b, "'nodes':[{}],'extensions':{'VRM':{'humanoid':{'humanBones':["
                               "{'bone':'hips','node':0},{'bone':'jaw','node':-1}]}}}");
    b = gltf_builder();
    Model *modern = gltf_load(
        &b,
        "'nodes':[{}],'extensions':{'VRMC_vrm':{'humanoid':{'humanBones':{'head':{'node':0}}}}}");
    assert_string_equal(old->format, "VRM");
    assert_string_equal(old->skeleton.bones[0].role, "hips");
    assert_string_equal(modern->skeleton.bones[0].role, "head");
    assert_true(old->declared_forward.z == -1 && modern->declared_forward.z == 1);
    model_destroy(old);
    model_destroy(modern);
}

/// In metres and Y up: hips at a height of 1, and a spine 1 above them.
static Model *load_target(void) {
    GltfBuilder b = gltf_builder();
    GLTF_FLOATS(&b, "VEC3", 0, 1, 0, 1, 1, 0, 0, 3, 0);
    add_two_joint_weights(&b);
    GLTF_FLOATS(&b, "MAT4", MOVE(1, 0, -1, 0), MOVE(1, 0, -2, 0));
    return gltf_load(
        &b, "'nodes':[{'name':'Armature','children':[1]},{'name':'Hips','translation':[0,1,0],"
            "'children':[2]},{'name':'Spine','translation':[0,1,0]},{'mesh':0,'skin':0}],"
            "'skins':[{'joints':[1,2],'inverseBindMatrices':3}]," SKINNED);
}

TEST(borrowed_clips_cross_namespaces_units_and_armature_axes) {
    // The same rig in centimetres under a Z-up armature. Its hips move 50 cm along the model's Z,
    // and its spine is bent with no track to say so.
    GltfBuilder b = gltf_builder();
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 100, 0, -50, 100);
    Model *source = gltf_load(
        &b, "'nodes':[{'name':'Armature','rotation':[-0.70710678,0,0,0.70710678],'children':[1]},"
            "{'name':'mixamorig:Hips','translation':[0,0,100],'rotation':[0.70710678,0,0,0."
            "70710678],'children':[2]},"
            "{'name':'mixamorig1_spine','translation':[0,100,0],'rotation':" QUARTER_TURN_Z
            ",'children':[3]},"
            "{'name':'Spine'}],'animations':[{'samplers':[{'input':0,'output':1}],"
            "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
    Model *target = load_target();
    Clip *clips = NULL;
    int count = 0;
    Error error = {0};
    for (long successes = 0; count == 0; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        Arena arena = {.allocator = &counter.allocator};
        if (model_borrow_clips(source, target, &arena, &clips, &count, &error)) {
            assert_int_equal(count, 1);
            EXPECT_NEAR_V3(model_posed_position(target, clips, 1, 1), v3(1, 1, 0.5f), 1e-4f);
            EXPECT_NEAR_V3(model_posed_position(target, clips, 1, 2), v3(-1, 2, 0.5f), 1e-4f);
        }
        assert_int_equal(error.code, GORE_OUT_OF_MEMORY);
        arena_free(&arena);
        assert_int_equal(counter.live_blocks, 0);
    }
    model_destroy(source);
    model_destroy(target);
}

TEST(borrowed_clips_cross_bones_with_other_axes) {
    // The same joints, with X along each bone. The spine turns from its rest by a quarter turn.
    GltfBuilder b = gltf_builder();
    GLTF_FLOATS(&b, "SCALAR", 0);
    GLTF_FLOATS(&b, "VEC4", 0, 0, 1, 1);
    Model *source =
        gltf_load(&b, "'nodes':[{'name':'Hips','translation':[0,1,0],'rotation':" QUARTER_TURN_Z
                      ",'children':[1]},"
                      "{'name':'Spine','translation':[1,0,0]}],'skins':[{'joints':[0,1]}],"
                      "'animations':[{'samplers':[{'input':0,'output':1}],"
                      "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]}]");
    Model *target = load_target();
    Clip *clips = NULL;
    int count = 0;
    Error error;
    assert_true(model_borrow_clips(source, target, &target->arena, &clips, &count, &error));
    EXPECT_NEAR_V3(model_posed_position(target, clips, 0, 1), v3(1, 1, 0), 1e-4f);
    EXPECT_NEAR_V3(model_posed_position(target, clips, 0, 2), v3(-1, 2, 0), 1e-4f);
    model_destroy(source);
    model_destroy(target);
}

TEST(clips_of_another_rig_are_refused) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "SCALAR", 0, 1, 2);
    Model *source = gltf_load(&b, "'nodes':[{'name':'Armature','children':[1]},{'name':'wing'}],"
                                  "'animations':[{'channels':[{'sampler':0,'target':{'node':1,'"
                                  "path':'translation'}}],'samplers':[{'input':1,'output':0}]}]");
    Model *target = load_target();
    Clip *clips = NULL;
    int count = 0;
    Error error;
    assert_false(model_borrow_clips(source, target, &target->arena, &clips, &count, &error));
    EXPECT_CONTAINS(error.message, "lacks: \"wing\"");
    model_destroy(source);
    model_destroy(target);
}

TEST(a_file_of_clips_keeps_the_moving_nodes_that_its_skin_leaves_out) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "SCALAR", 0, 1, 2);
    Model *model = gltf_load(
        &b, "'nodes':[{'name':'hips','children':[1,2]},{'name':'face'},{'name':'leg'}],"
            "'skins':[{'joints':[1]}],'animations':[{'channels':[{'sampler':0,'target':{'node':2,"
            "'path':'translation'}}],'samplers':[{'input':1,'output':0}]}]");
    assert_int_equal(model->clips[0].track_count, 1);
    assert_string_equal(model->skeleton.bones[model->clips[0].tracks[0].bone].name, "leg");
    model_destroy(model);
}

TEST(markers_are_read_from_a_clip_s_extras_and_a_camera_that_moves_is_kept) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "SCALAR", 0, 1, 2);
#define CLIP(markers)                                                                              \
    "{'samplers':[{'input':1,'output':0}],'extras':{'markers':" markers "},"                       \
    "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}"
    Model *model = gltf_load(
        &b, "'nodes':[{'mesh':0},{'camera':0}],'cameras':[{'perspective':{'yfov':0.5}}],"
            "'animations':[" CLIP("[{'name':'drop','time':1.5},{'name':'no time'}]") "," CLIP(
                "{'sever head':0.25}") "]," GLTF_MESH("", ""));
    assert_true(model->clips[0].marker_count == 1 && model->clips[1].marker_count == 1);
    assert_string_equal(model->clips[0].markers[0].name, "drop");
    EXPECT_NEAR(model->clips[0].markers[0].time, 1.5, 0);
    assert_string_equal(model->clips[1].markers[0].name, "sever head");
    assert_int_equal(model->warning_count, 1);
    EXPECT_NEAR(model->skeleton.bones[model->clips[0].tracks[0].bone].field_of_view, 0.5, 0);
    model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heaviest_eight_influences_are_kept_with_repeats_merged),
        cmocka_unit_test(an_island_with_no_weights_follows_the_nearest_joint),
        cmocka_unit_test(a_z_up_mesh_in_centimetres_stands_upright_under_a_bent_rest_pose),
        cmocka_unit_test(a_second_skin_and_a_rigid_mesh_join_the_same_bind_pose),
        cmocka_unit_test(clips_keep_their_interpolation_and_get_plain_names),
        cmocka_unit_test(vrm_gives_roles_and_facing),
        cmocka_unit_test(borrowed_clips_cross_namespaces_units_and_armature_axes),
        cmocka_unit_test(borrowed_clips_cross_bones_with_other_axes),
        cmocka_unit_test(clips_of_another_rig_are_refused),
        cmocka_unit_test(a_file_of_clips_keeps_the_moving_nodes_that_its_skin_leaves_out),
        cmocka_unit_test(markers_are_read_from_a_clip_s_extras_and_a_camera_that_moves_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
