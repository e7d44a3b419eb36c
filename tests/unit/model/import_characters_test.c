// Real characters: merging them into one bind pose must not change how they look.
#include "animation/pose.h"
#include "animation/skinning.h"
#include "model/import.h"
#include "platform/file.h"
#include "tests/support/models/model_checks.h"

static const char *const characters[] = {
    "AnimationLibrary_Godot_Standard.gltf",
    "Fox.glb",
    "Fox_packed.glb",
    "KayKit_Knight.glb",
    "M2M_Horse.glb",
    "M2M_Sintel.glb",
    "M2M_Spider.glb",
    "Mannequiny.glb",
    "Quaternius_Woman.fbx",
    "RobotExpressive.glb",
};

enum { MOST_NODES = 256, VERTEX_STEP = 7 };

static Mat4 node_world(const Import *file, const Transform *pose, int node) {
    Mat4 world = m4_identity();
    for (; node >= 0; node = file->nodes[node].parent) {
        world = m4_multiply(m4_from_transform(&pose[node]), world);
    }
    return m4_multiply(file->model->skeleton.root, world);
}

/// The specification's formula, on the file's own nodes, skins and vertices.
static Vec3 specified_position(const Import *file, const Mat4 *world, const Instance *instance,
                               const GoreVertex *vertex) {
    Vec3 stored = v3_from_public(vertex->position), sum = v3(0, 0, 0);
    if (instance->skin < 0) return m4_point(&world[instance->node], stored);
    const Skin *skin = &file->skins[instance->skin];
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) {
        Vec3 local = m4_point(&skin->inverse_binds[vertex->bones[i]], stored);
        sum = v3_add_scaled(sum, m4_point(&world[skin->joints[vertex->bones[i]]], local),
                            vertex->weights[i]);
    }
    return sum;
}

/// Compares a frame of a clip, or the rest pose for clip -1, and returns its bounds.
static Bounds expect_same_pose(const Import *file, const Model *model, int clip, float tolerance) {
    Transform nodes[MOST_NODES], pose[MOST_NODES];
    Mat4 world[MOST_NODES], skin[MOST_NODES], identity = m4_identity();
    for (int i = 0; i < file->node_count; i++) nodes[i] = file->nodes[i].local;
    pose_set_rest(&model->skeleton, pose);
    if (clip >= 0) {
        float time = 0.37f * model->clips[clip].duration;
        pose_sample(&file->model->clips[clip], time, nodes);
        pose_sample(&model->clips[clip], time, pose);
    }
    for (int i = 0; i < file->node_count; i++) world[i] = node_world(file, nodes, i);
    pose_to_skin(&model->skeleton, pose, &identity, skin);
    Bounds bounds = bounds_empty();
    const GoreVertex *merged = model->mesh.vertices;
    for (int i = 0; i < file->instances.count; i++) {
        const Instance *instance = &file->instances.items[i];
        for (uint32_t k = 0; k < instance->primitive->vertex_count; k += VERTEX_STEP) {
            Vec3 actual;
            skin_vertices(SKINNING_PORTABLE, merged + k, 1, skin, &actual, NULL);
            EXPECT_NEAR_V3(
                actual,
                specified_position(file, world, instance, &instance->primitive->vertices[k]),
                tolerance);
            bounds = bounds_include(bounds, actual);
        }
        merged += instance->primitive->vertex_count;
    }
    return bounds;
}

static void expect_faithful(const char *path) {
    Model *model = expect_model(path);
    Error error;
    const char *warnings[IMPORT_MAX_WARNINGS];
    Model raw = {.arena = {.allocator = &test_allocator},
                 .path = path,
                 .skeleton.root = m4_identity(),
                 .warnings = warnings};
    Import file = {.model = &raw, .error = &error, .scratch = {.allocator = &test_allocator}};
    Bytes bytes;
    EXPECT(import_read_file(&file, &file.scratch, path, &bytes) &&
               (path_has_extension(path, ".fbx") ? assimp_read : gltf_read)(&file, bytes),
           "%s", error.message);
    EXPECT(file.node_count <= MOST_NODES && raw.clip_count == model->clip_count, "%s", path);

    Bounds bind = bounds_empty();
    for (uint32_t i = 0; i < model->mesh.vertex_count; i++) {
        bind = bounds_include(bind, v3_from_public(model->mesh.vertices[i].position));
    }
    float height = bind.high.y - bind.low.y;
    Bounds rest = expect_same_pose(&file, model, -1, 1e-4f * height);
    for (int i = 0; i < model->clip_count; i++) expect_same_pose(&file, model, i, 1e-4f * height);
    EXPECT_NEAR(bind.low.y, rest.low.y, 0.1 * height);
    EXPECT_NEAR(bind.high.y, rest.high.y, 0.1 * height);
    // These all face +Z, so outstretched arms add width, not depth.
    EXPECT_NEAR(bind.high.z - bind.low.z, rest.high.z - rest.low.z, 0.25 * height);

    ARRAY_FREE(&test_allocator, &file.instances);
    arena_free(&file.scratch);
    arena_free(&raw.arena);
    model_destroy(model);
}

TEST(the_zombie_poses_as_its_file_says) {
    expect_faithful("content/models/zombie.glb");
}

TEST(real_characters_pose_as_their_files_say) {
    for (int i = 0; i < COUNT_OF(characters); i++) expect_faithful(shared_model(characters[i]));
}

TEST(a_packed_models_clips_play_on_the_original) {
    Model *plain = expect_model(shared_model("Fox.glb"));
    Model *packed = expect_model(shared_model("Fox_packed.glb"));
    Clip *clips = NULL;
    int count = 0;
    Error error;
    EXPECT(model_borrow_clips(packed, plain, &plain->arena, &clips, &count, &error), "%s",
           error.message);
    assert_int_equal(count, plain->clip_count);
    // The fox is 155 units long, and packing rounds its keys.
    for (int corner = 0; corner < (int)plain->mesh.index_count; corner += VERTEX_STEP) {
        EXPECT_NEAR_V3(model_posed_position(plain, &clips[1], 0.3f, corner),
                       model_posed_position(plain, &plain->clips[1], 0.3f, corner), 1);
    }
    model_destroy(plain);
    model_destroy(packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zombie_poses_as_its_file_says),
        cmocka_unit_test(real_characters_pose_as_their_files_say),
        cmocka_unit_test(a_packed_models_clips_play_on_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
