// Files as people really save them, broken files, and failing memory.
#include "tests/support/models/gltf_builder.h"
#include "tests/support/models/model_checks.h"

#include "base/random.h"

#include <string.h>

/// The triangle of `gltf_triangle`.
#define TRIANGLE_URI                                                                               \
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"

static void expect_triangle(const char *name, Text text) {
    Model *model = expect_model(scratch_write(name, text.characters, text.length));
    EXPECT_NEAR_V3(model_bind_position(model, 2), v3(0, 1, 0), 0);
    model_destroy(model);
    text_free(&text);
}

TEST(buffers_are_found_however_their_uri_is_written) {
    const char *uris[] = {TRIANGLE_URI,
                          "caf%C3%A9%20data.bin",
                          "café data.bin",
                          ".\\\\café data.bin",
                          "C:\\\\Users\\\\artist\\\\café DATA.BIN",
                          "file:///home/artist/café%20data.bin"};
    GltfBuilder b = gltf_triangle();
    scratch_write("café data.bin", b.bytes.characters, b.bytes.length);
    for (int i = 0; i < COUNT_OF(uris); i++) {
        expect_triangle("Model.GLTF", gltf_json(&b, uris[i], GLTF_SHOWN("", "")));
    }
    gltf_builder_free(&b);
}

TEST(a_bom_and_utf16_change_nothing) {
    GltfBuilder b = gltf_triangle();
    Text json = gltf_json(&b, TRIANGLE_URI, "\r\n" GLTF_SHOWN("", ""));
    Text marked = {.allocator = &test_allocator}, wide = marked;
    text_print(&marked, "\xEF\xBB\xBF%s", text_string(&json));
    text_print(&wide, "\xFF\xFE");
    for (size_t i = 0; i < json.length; i++) text_append(&wide, (char[]){json.characters[i], 0}, 2);
    expect_triangle("marked.gltf", marked);
    expect_triangle("wide.gltf", wide);
    text_free(&json);
    gltf_builder_free(&b);
}

static void expect_text_refused(const char *name, const char *text, const char *cause) {
    expect_refusal(scratch_write(name, text, strlen(text)), GORE_BAD_FILE, cause);
}

TEST(files_that_are_not_models_are_named_for_what_they_are) {
    expect_refusal(scratch_path("absent.glb"), GORE_NOT_FOUND, "No such file");
    expect_text_refused("empty.glb", "", "empty");
    expect_text_refused("pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid",
                        "Git LFS");
    expect_text_refused("cut.gltf", "{\"asset\":{\"vers", "truncated");
    expect_text_refused("cut.fbx", "Kaydara FBX Binary   and no more", "truncated");
    expect_text_refused("old.gltf", "{\"asset\":{\"version\":\"1.0\"}}", "only 2");
    expect_text_refused("notes.txt", "remember the milk", "cannot be read as a model");
    GltfBuilder b = gltf_triangle();
    Text file = gltf_binary(&b, GLTF_SHOWN("", ""));
    for (size_t size = 4; size < file.length; size += 13) {
        expect_refusal(scratch_write("cut.glb", file.characters, size), GORE_BAD_FILE, "truncated");
    }
    text_free(&file);
}

TEST(broken_references_name_their_field) {
    const char *cases[][2] = {
        {"'extensionsRequired':['EXT_mesh_gpu_instancing']", "unsupported extension EXT_mesh"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "cycle"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[2]: it is a child of both"},
        {"'nodes':[{'mesh':3}]", "nodes[0]: mesh names meshes[3]"},
        {"'nodes':[{'scale':[1,1e30,1]}]", "nodes[0]: scale"},
        {"'nodes':[{}],'skins':[{'joints':[-1]}]", "skins[0]: a joint"},
        {GLTF_SHOWN("", ",'indices':1"), "vertex 7"},
        {GLTF_SHOWN(",'NORMAL':1", ""), "accessors[1]: its type must be VEC3"},
        {GLTF_SHOWN(",'NORMAL':3", ""), "accessors[3]: its byteOffset and count"},
        {"'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':2}}]}]",
         "not finite"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        GltfBuilder b = gltf_triangle();
        GLTF_ADD(&b, "SCALAR", GLTF_U8, false, uint8_t, 0, 1, 7);
        GLTF_FLOATS(&b, "VEC3", NAN, [8] = 0);
        gltf_add_accessor(
            &b, "'bufferView':0,'byteOffset':4,'type':'VEC3','componentType':5126,'count':3");
        expect_refusal(gltf_write(&b, "broken.glb", cases[i][0]), GORE_BAD_FILE, cases[i][1]);
    }
}

TEST(limits_are_stated) {
    GltfBuilder b = gltf_builder();
    gltf_add_accessor(&b, "'type':'VEC3','componentType':5126,'count':4000000000");
    expect_refusal(gltf_write(&b, "huge.glb", GLTF_SHOWN("", "")), GORE_LIMIT_REACHED,
                   "vertices; the limit");
    Text deep = {.allocator = &test_allocator}, wide = deep;
    text_print(&deep, "'nodes':[");
    text_print(&wide, "'skins':[{'joints':[0");
    for (int i = 1; i <= MODEL_MAX_BONES; i++) {
        text_print(&deep, "{'children':[%d]},", i);
        text_print(&wide, ",%d", i);
    }
    text_print(&deep, "{}]");
    text_print(&wide, "]}],%s", text_string(&deep));
    b = gltf_builder();
    expect_refusal(gltf_write(&b, "deep.glb", text_string(&deep)), GORE_LIMIT_REACHED, "nested");
    b = gltf_builder();
    expect_refusal(gltf_write(&b, "wide.glb", text_string(&wide)), GORE_LIMIT_REACHED, "bones");
    text_free(&deep);
    text_free(&wide);
}

/// A small file that uses most of the reader.
static Text rich_file(void) {
    GltfBuilder b = gltf_triangle();
    GLTF_ADD(&b, "VEC4", GLTF_U8, false, uint8_t, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "VEC4", 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "MAT4", 1, [5] = 1, [10] = 1, [15] = 1,
                1, [21] = 1, [26] = 1, [29] = -1, [31] = 1);
    GLTF_FLOATS(&b, "SCALAR", 0, 1, 2);
    GLTF_ADD(&b, "SCALAR", GLTF_U16, false, uint16_t, 0, 1, 2);
    gltf_add_accessor(&b,
                      "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
                      "'indices':{'bufferView':5,'componentType':5123},'values':{'bufferView':0}}");
    gltf_add_png(&b, (uint8_t[]){1, 2, 3, 4}, 1);
    return gltf_binary(&b, "'scenes':[{'nodes':[0,2]}],'nodes':[{'children':[1],'scale':[2,2,2]},"
                           "{'translation':[0,1,0],'rotation':[0,0,1,1],'children':[3]},{'mesh':0,'"
                           "skin':0},{'mesh':0,'weights':[1]}],"
                           "'skins':[{'joints':[0,1],'inverseBindMatrices':3}],'images':[{'"
                           "bufferView':6}],'textures':[{'source':0}],"
                           "'materials':[{'normalTexture':{'index':0},'pbrMetallicRoughness':{'"
                           "metallicRoughnessTexture':{'index':0}}}],"
                           "'animations':[{'samplers':[{'input':4,'output':2}],'channels':[{'"
                           "sampler':0,'target':{'node':1,'path':'rotation'}}]}]," GLTF_MESH(
                               ",'JOINTS_0':1,'WEIGHTS_0':2",
                               ",'indices':5,'mode':5,'material':0,'targets':[{'POSITION':6}]"));
}

TEST(a_mutated_file_is_refused_or_sound) {
    enum { TRIALS = 3000 };
    Text file = rich_file(), mutant = {.allocator = &test_allocator};
    Random random = random_stream(1, 0);
    int loaded = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        text_clear(&mutant);
        text_append(&mutant, file.characters, file.length);
        // Changing digits keeps the JSON valid, so that the mutant gets past the parser.
        for (int changes = 1 + trial % 3; changes > 0;) {
            size_t place = random_next(&random) % file.length;
            char *byte = &mutant.characters[place];
            bool digit = *byte >= '0' && *byte <= '9';
            if (!digit && *byte >= ' ' && trial % 16 != 0) continue;
            *byte = (char)(digit ? '0' + random_next(&random) % 10 : random_next(&random));
            changes--;
        }
        Error error;
        Model *model =
            model_load(&test_allocator, NULL,
                       scratch_write("mutant.glb", mutant.characters, mutant.length), &error);
        if (model) expect_sound_model(model);
        if (!model) EXPECT_CONTAINS(error.message, "mutant.glb");
        loaded += model != NULL;
        model_destroy(model);
    }
    assert_in_range(loaded, TRIALS / 10, TRIALS - TRIALS / 10);
    text_free(&mutant);
    text_free(&file);
}

static void expect_clean_failures(const char *path) {
    for (long successes = 0;; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        Error error;
        Model *model = model_load(&counter.allocator, NULL, path, &error);
        model_destroy(model);
        assert_int_equal(counter.live_blocks, 0);
        if (model) {
            assert_true(counter.requests <= successes);
            return;
        }
        assert_int_equal(error.code, GORE_OUT_OF_MEMORY);
    }
}

TEST(failing_memory_is_an_error_and_leaks_nothing) {
    Text file = rich_file();
    expect_clean_failures(scratch_write("rich.glb", file.characters, file.length));
    text_free(&file);
    const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    expect_clean_failures(scratch_write("plain.obj", obj, strlen(obj)));
    expect_clean_failures(shared_model("Fox_packed.glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_are_found_however_their_uri_is_written),
        cmocka_unit_test(a_bom_and_utf16_change_nothing),
        cmocka_unit_test(files_that_are_not_models_are_named_for_what_they_are),
        cmocka_unit_test(broken_references_name_their_field),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(a_mutated_file_is_refused_or_sound),
        cmocka_unit_test(failing_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
