// FBX and OBJ, in small files whose answers are known.
#include "tests/support/models/model_checks.h"

#include "base/text.h"
#include "model/assimp/converter_protocol.h"

#include <stb_image_write.h>
#include <string.h>

/// Z up and in inches. A triangle 100 tall hangs on one bone, which slides 100 along X in a second.
/// The mesh has the bone's name.
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\n"
    "P: \"UpAxis\",\"int\",\"Integer\",\"\",2\nP: \"FrontAxis\",\"int\",\"Integer\",\"\",1\n"
    "P: \"FrontAxisSign\",\"int\",\"Integer\",\"\",-1\n"
    "P: \"UnitScaleFactor\",\"double\",\"Number\",\"\",2.54\n}\n}\n"
    "Objects: {\n"
    "Geometry: 1,\"Geometry::\",\"Mesh\" {\nVertices: *9 {\na: 0,0,0,100,0,0,0,0,100\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Model: 2,\"Model::Body\",\"Mesh\" {\nVersion: 232\n}\n"
    "Model: 3,\"Model::Body\",\"LimbNode\" {\nProperties70: {\n"
    "P: \"Lcl Translation\",\"Lcl Translation\",\"\",\"A\",0,0,50\n}\n}\n"
    "Deformer: 4,\"Deformer::\",\"Skin\" {\nVersion: 101\n}\n"
    "Deformer: 5,\"SubDeformer::\",\"Cluster\" {\nIndexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: "
    "1,1,0.5\n}\n"
    "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,-50,1\n}\n"
    "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,50,1\n}\n}\n"
    "AnimationStack: 6,\"AnimStack::Take 001\",\"\" {\nVersion: 1\n}\n"
    "AnimationLayer: 7,\"AnimLayer::\",\"\" {\nVersion: 1\n}\n"
    "AnimationCurveNode: 8,\"AnimCurveNode::T\",\"\" {\nVersion: 1\n}\n"
    "AnimationCurve: 9,\"AnimCurve::\",\"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
    "KeyValueFloat: *2 {\na: 0,100\n}\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,0\nC: \"OO\",1,2\nC: \"OO\",4,1\nC: \"OO\",5,4\n"
    "C: \"OO\",3,5\nC: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OP\",8,3,\"Lcl Translation\"\n"
    "C: \"OP\",9,8,\"d|X\"\n}\n";

TEST(an_fbx_arrives_in_metres_and_y_up_with_its_clip_in_seconds) {
    Model *model = expect_model(scratch_write("Stagger.FBX", fbx, strlen(fbx)));
    assert_string_equal(model->format, "FBX");
    EXPECT_NEAR_V3(model_bind_position(model, 2), v3(0, 2.54f, 0), 1e-5f);
    EXPECT_NEAR_V3(v3_from_public(model_corner(model, 2)->normal), v3(0, 0, 1), 1e-5f);
    const Bone *bone = &model->skeleton.bones[model_corner(model, 2)->bones[0]];
    EXPECT_NEAR_V3(m4_column(&bone->bind, 3), v3(0, 1.27f, 0), 1e-5f);
    assert_int_equal(model->clip_count, 1);
    assert_string_equal(model->clips[0].name, "Stagger");
    EXPECT_NEAR(model->clips[0].duration, 1, 1e-5);
    EXPECT_NEAR_V3(model_posed_position(model, model->clips, 0.5f, 2), v3(1.27f, 2.54f, 0), 1e-4f);
    model_destroy(model);
}

TEST(an_obj_finds_its_texture_beside_it) {
    const char mtl[] = "newmtl wall\nKd 0.1 0.1 0.1\nmap_Kd D:\\art\\Wall.PNG\n";
    const char obj[] = "mtllib room.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\n"
                       "usemtl wall\nf 1/1 2/1 3/1 4/1\n";
    stbi_write_png(scratch_path("wall.png"), 1, 1, 4, (uint8_t[]){9, 8, 7, 255}, 0);
    scratch_write("room.mtl", mtl, strlen(mtl));
    Model *model = expect_model(scratch_write("room.obj", obj, strlen(obj)));
    assert_true(model->mesh.index_count == 6 && model->mesh.vertex_count == 4);
    EXPECT_NEAR(model_corner(model, 0)->uv[1], 0.75, 0);
    const GoreMaterial *material = model->sections[0].range.material;
    assert_true(material->color_texture && material->color_texture->pixels[0] == 9);
    EXPECT_NEAR(material->color[0], 1, 0);
    model_destroy(model);
}

TEST(an_fbx_that_crashes_assimp_is_refused) {
    // A weight for a vertex that is not there, and a bone that is its own parent.
    static const char *const damage[][2] = {{"a: 0,1,2\n", "a: 0,1,9\n"}, {"\",3,5", "\",3,3"}};
    int first = 0;
#ifdef _WIN32
    first = 1; // The stray weight happens not to crash Assimp there.
#endif
    for (int i = first; i < COUNT_OF(damage); i++) {
        char damaged[sizeof fbx];
        memcpy(damaged, fbx, sizeof fbx);
        memcpy(strstr(damaged, damage[i][0]), damage[i][1], strlen(damage[i][1]));
        expect_refusal(scratch_write("damaged.fbx", damaged, strlen(fbx)), GORE_BAD_FILE,
                       "damaged.fbx: ");
    }
}

/// Assimp 5.2 reads such a file, and then frees the bone twice if it is asked to free the scene.
TEST(an_fbx_with_two_clusters_on_one_bone_is_read) {
    const char *cluster = strstr(fbx, "\"SubDeformer::"), *stack = strstr(fbx, "AnimationStack");
    const char *connection = strstr(fbx, "C: \"OO\",7,6");
    Text text = {.allocator = &test_allocator};
    text_print(&text, "%.*sDeformer: 10,%.*s%.*sC: \"OO\",10,4\nC: \"OO\",3,10\n%s",
               (int)(stack - fbx), fbx, (int)(stack - cluster), cluster, (int)(connection - stack),
               stack, connection);
    Model *model = expect_model(scratch_write("twice.fbx", text.characters, text.length));
    EXPECT_NEAR_V3(model_posed_position(model, model->clips, 0.5f, 2), v3(1.27f, 2.54f, 0), 1e-4f);
    model_destroy(model);
    text_free(&text);
}

static bool find_in_memory(void *files, const char *path, uint64_t *size, uint64_t *stamp) {
    const char **entry = files;
    while (*entry && strcmp(*entry, path) != 0) entry += 2;
    *size = *entry ? strlen(entry[1]) : 0;
    *stamp = 0;
    return *entry != NULL;
}

static bool read_from_memory(void *files, const char *path, void *bytes, size_t size) {
    const char **entry = files;
    while (strcmp(*entry, path) != 0) entry += 2;
    memcpy(bytes, entry[1], size);
    return true;
}

TEST(the_files_that_an_obj_names_come_through_the_hosts_hooks_and_are_watched) {
    const char *contents[] = {
        "pak/room.obj",
        "mtllib room.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nusemtl wall\nf 1/1 2/1 3/1\n",
        "pak/room.mtl",
        "newmtl wall\nmap_Kd wall.ppm\n",
        "pak/wall.ppm",
        "P6 1 1 255\nABC",
        NULL};
    GoreFiles files = {find_in_memory, read_from_memory, (void *)contents};
    WatchedFiles read = {0};
    Error error;
    Model *model =
        model_load_watching(&test_allocator, &files, &read, NULL, "pak/room.obj", &error);
    EXPECT(model, "%s", error.message);
    const GoreMaterial *material = model->sections[0].range.material;
    assert_string_equal(material->name, "wall");
    assert_memory_equal(material->color_texture->pixels, "ABC", 3);
    assert_int_equal(read.count, 3);
    assert_string_equal(read.items[1].path, "pak/room.mtl");
    ARRAY_FREE(&test_allocator, &read);
    model_destroy(model);
}

/// The converter's exchange, in memory.
typedef struct Buffer {
    Transfer transfer;
    Arena arena;
    unsigned char bytes[1024];
    size_t position, size;
} Buffer;

static bool move_bytes(Transfer *transfer, void *bytes, size_t size) {
    Buffer *buffer = (Buffer *)transfer;
    if (size > buffer->size - buffer->position) return false;
    unsigned char *stored = buffer->bytes + buffer->position;
    memcpy(transfer->allocate ? bytes : stored, transfer->allocate ? stored : bytes, size);
    buffer->position += size;
    return true;
}

static void *allocate_little(Transfer *transfer, size_t count, size_t size) {
    return count < 1000 ? arena_allocate(&((Buffer *)transfer)->arena, count, size) : NULL;
}

static bool receive(Buffer *buffer, size_t size, struct aiScene *scene) {
    arena_free(&buffer->arena);
    *scene = (struct aiScene){0};
    buffer->transfer.allocate = allocate_little;
    buffer->position = 0;
    buffer->size = size;
    return transfer_scene(&buffer->transfer, scene);
}

TEST(a_scene_that_is_cut_short_or_garbled_is_refused_or_whole) {
    struct aiNode root = {.mNumChildren = 2}, other = {.mParent = &root};
    struct aiNode joint = {.mName = {3, "hip"}, .mParent = &root};
    root.mChildren = (struct aiNode *[]){&other, &joint};
    struct aiBone bone = {
        .mNode = &joint, .mNumWeights = 1, .mWeights = &(struct aiVertexWeight){0, 1}};
    struct aiMesh mesh = {.mNumVertices = 1,
                          .mVertices = &(struct aiVector3D){1, 2, 3},
                          .mNumBones = 1,
                          .mBones = (struct aiBone *[]){&bone}};
    struct aiScene sent = {.mRootNode = &root,
                           .mNumMeshes = 1,
                           .mMeshes = (struct aiMesh *[]){&mesh}},
                   got;
    Buffer buffer = {
        {move_bytes, NULL}, {.allocator = &test_allocator}, .size = sizeof buffer.bytes};
    assert_true(transfer_scene(&buffer.transfer, &sent));
    size_t size = buffer.position;

    assert_true(receive(&buffer, size, &got));
    assert_ptr_equal(got.mMeshes[0]->mBones[0]->mNode, got.mRootNode->mChildren[1]);
    assert_string_equal(got.mRootNode->mChildren[1]->mName.data, "hip");
    EXPECT_NEAR(got.mMeshes[0]->mVertices[0].z, 3, 0);
    for (size_t i = 0; i < size; i++) {
        assert_false(receive(&buffer, i, &got));
        buffer.bytes[i] ^= 0x83U;
        // What was received can be walked again, so each of its lists is as long as it says.
        Buffer again = {{move_bytes, NULL}, .size = sizeof again.bytes};
        if (receive(&buffer, size, &got)) assert_true(transfer_scene(&again.transfer, &got));
        buffer.bytes[i] ^= 0x83U;
    }
    arena_free(&buffer.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_fbx_arrives_in_metres_and_y_up_with_its_clip_in_seconds),
        cmocka_unit_test(an_obj_finds_its_texture_beside_it),
        cmocka_unit_test(an_fbx_that_crashes_assimp_is_refused),
        cmocka_unit_test(an_fbx_with_two_clusters_on_one_bone_is_read),
        cmocka_unit_test(the_files_that_an_obj_names_come_through_the_hosts_hooks_and_are_watched),
        cmocka_unit_test(a_scene_that_is_cut_short_or_garbled_is_refused_or_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
