// glTF accessors, primitives and materials. Expected values follow the glTF 2.0 specification.
#include "tests/support/models/gltf_builder.h"
#include "tests/support/models/model_checks.h"

#include <meshoptimizer.h>
#include <stdio.h>

static void expect_unit_triangle(Model *model) {
    assert_int_equal(model->mesh.index_count, 3);
    EXPECT_NEAR_V3(model_bind_position(model, 0), v3(0, 0, 0), 1e-4f);
    EXPECT_NEAR_V3(model_bind_position(model, 1), v3(1, 0, 0), 1e-4f);
    EXPECT_NEAR_V3(model_bind_position(model, 2), v3(0, 1, 0), 1e-4f);
    EXPECT_NEAR_V3(v3_from_public(model_corner(model, 0)->normal), v3(0, 0, 1), 1e-2f);
    model_destroy(model);
}

static Vec3 winding_normal(const Model *model, int triangle) {
    Vec3 a = model_bind_position(model, 3 * triangle);
    return glms_vec3_normalize(v3_cross(v3_sub(model_bind_position(model, 3 * triangle + 1), a),
                                        v3_sub(model_bind_position(model, 3 * triangle + 2), a)));
}

TEST(strides_and_offsets_skip_other_data) {
    GltfBuilder b = gltf_builder();
    const float data[] = {9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0};
    gltf_add_view(&b, data, sizeof data, ",'byteStride':16");
    gltf_add_accessor(&b,
                      "'bufferView':0,'byteOffset':4,'type':'VEC3','componentType':5126,'count':3");
    expect_unit_triangle(gltf_load(&b, GLTF_SHOWN("", "")));
}

TEST(sparse_values_replace_zeros) {
    GltfBuilder b = gltf_builder();
    gltf_add_view(&b, (uint8_t[]){1, 2}, 2, "");
    gltf_add_view(&b, (float[]){1, 0, 0, 0, 1, 0}, 24, "");
    gltf_add_accessor(&b,
                      "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
                      "'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':1}}");
    expect_unit_triangle(gltf_load(&b, GLTF_SHOWN("", "")));
}

TEST(integers_are_scaled_only_when_normalised) {
    GltfBuilder b = gltf_builder();
    GLTF_ADD(&b, "VEC3", GLTF_I16, false, int16_t, -300, 0, 0, 1, 0, 0, 0, 1, 0);
    GLTF_ADD(&b, "VEC2", GLTF_I8, true, int8_t, -128, 127, 0, 0, 0, 0);
    GLTF_ADD(&b, "VEC3", GLTF_U16, true, uint16_t, 65535, 13107, 0, 0, 0, 0, 0, 0, 0);
    Model *model = gltf_load(&b, GLTF_SHOWN(",'TEXCOORD_0':1,'COLOR_0':2", ""));
    const GoreVertex *vertex = model_corner(model, 0);
    assert_true(vertex->position.x == -300 && vertex->uv[0] == -1 && vertex->uv[1] == 1);
    assert_memory_equal(vertex->color, ((uint8_t[]){255, 51, 0, 255}), 4);
    model_destroy(model);
}

static void add_packed(GltfBuilder *b, const unsigned char *bytes, size_t size, int stride,
                       const char *mode, const char *filter) {
    char fields[256];
    snprintf(
        fields, sizeof fields,
        ",'byteStride':%d,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,"
        "'byteLength':%zu,'byteStride':%d,'count':3,'mode':'%s','filter':'%s'}}",
        stride, b->bytes.length, size, stride, mode, filter);
    gltf_add_view(b, bytes, size, fields);
}

TEST(meshopt_modes_and_filters_decode) {
    for (int as_sequence = 0; as_sequence < 2; as_sequence++) {
        GltfBuilder b = gltf_builder();
        unsigned char filtered[36], packed[512];
        meshopt_encodeFilterExp(filtered, 3, 12, 15, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0});
        size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12);
        add_packed(&b, packed, size, 12, "ATTRIBUTES", "EXPONENTIAL");
        meshopt_encodeFilterOct(filtered, 3, 4, 8, (float[]){0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0});
        size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 4);
        add_packed(&b, packed, size, 4, "ATTRIBUTES", "OCTAHEDRAL");
        size = (as_sequence ? meshopt_encodeIndexSequence : meshopt_encodeIndexBuffer)(
            packed, sizeof packed, (unsigned[]){0, 1, 2}, 3);
        add_packed(&b, packed, size, 2, as_sequence ? "INDICES" : "TRIANGLES", "NONE");
        gltf_add_accessor(&b, "'bufferView':0,'type':'VEC3','componentType':5126,'count':3");
        gltf_add_accessor(
            &b, "'bufferView':1,'type':'VEC3','componentType':5120,'count':3,'normalized':true");
        gltf_add_accessor(&b, "'bufferView':2,'type':'SCALAR','componentType':5123,'count':3");
        expect_unit_triangle(gltf_load(&b, GLTF_SHOWN(",'NORMAL':1", ",'indices':2")));
    }
}

TEST(strips_and_fans_keep_their_winding_and_are_welded) {
    GltfBuilder strip = gltf_builder(), fan = gltf_builder();
    GLTF_FLOATS(&strip, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    GLTF_FLOATS(&fan, "VEC3", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    Model *models[] = {gltf_load(&strip, GLTF_SHOWN("", ",'mode':5")),
                       gltf_load(&fan, GLTF_SHOWN("", ",'mode':6"))};
    for (int i = 0; i < COUNT_OF(models); i++) {
        assert_int_equal(models[i]->mesh.index_count, 6);
        assert_int_equal(models[i]->mesh.vertex_count, 4);
        for (int k = 0; k < 2; k++)
            EXPECT_NEAR_V3(winding_normal(models[i], k), v3(0, 0, 1), 1e-6f);
        model_destroy(models[i]);
    }
}

TEST(a_mirrored_node_still_faces_outwards) {
    GltfBuilder b = gltf_triangle();
    Model *model = gltf_load(&b, "'nodes':[{'mesh':0,'scale':[1,1,-2]}]," GLTF_MESH("", ""));
    EXPECT_NEAR_V3(winding_normal(model, 0), v3(0, 0, -1), 1e-6f);
    EXPECT_NEAR_V3(v3_from_public(model_corner(model, 0)->normal), v3(0, 0, -1), 1e-6f);
    model_destroy(model);
}

TEST(a_nodes_morph_weights_override_its_meshs) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "VEC3", 0, 0, 4, 0, 0, 4, 0, 0, 4);
    Model *model = gltf_load(&b, "'nodes':[{'mesh':0},{'mesh':0,'weights':[1]}],"
                                 "'meshes':[{'weights':[0.25],'primitives':[{'attributes':{'"
                                 "POSITION':0},'targets':[{'POSITION':1}]}]}]");
    EXPECT_NEAR(model_bind_position(model, 0).z, 1, 1e-6);
    EXPECT_NEAR(model_bind_position(model, 3).z, 4, 1e-6);
    model_destroy(model);
}

TEST(only_the_default_scene_is_shown) {
    GltfBuilder b = gltf_triangle();
    expect_unit_triangle(
        gltf_load(&b, "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],"
                      "'nodes':[{'mesh':0,'translation':[5,0,0]},{'mesh':0}]," GLTF_MESH("", "")));
}

TEST(a_level_of_thousands_of_nodes_is_baked_onto_one_bone) {
    GltfBuilder b = gltf_triangle();
    Text fields = {.allocator = &test_allocator};
    text_print(&fields, GLTF_MESH("", "") ",'nodes':[{}");
    for (int i = 0; i < 5000; i++) text_print(&fields, ",{'mesh':0,'translation':[0,0,%d]}", i);
    text_print(&fields, "]");
    Model *model = gltf_load(&b, text_string(&fields));
    assert_int_equal(model->skeleton.bone_count, 1);
    EXPECT_NEAR_V3(model_posed_position(model, NULL, 0, 3 * 4999 + 1), v3(1, 0, 4999), 1e-6f);
    model_destroy(model);
    text_free(&fields);
}

TEST(the_materials_uv_set_and_transform_are_baked) {
    GltfBuilder b = gltf_triangle();
    GLTF_FLOATS(&b, "VEC2", 1, 0, 0, 1, 0, 0);
    gltf_add_png(&b, (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}, 2);
    Model *model = gltf_load(
        &b, GLTF_SHOWN(",'TEXCOORD_1':1",
                       ",'material':0") ",'images':[{'bufferView':2}],'textures':[{'source':0}],"
                                        "'materials':[{'alphaMode':'MASK','doubleSided':true,'"
                                        "name':'turned',"
                                        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'"
                                        "texCoord':1,'extensions':{"
                                        "'KHR_texture_transform':{'offset':[10,20],'scale':[2,3],'"
                                        "rotation':1.5707963}}}}}]");
    // A quarter turn anticlockwise, with v pointing down, takes +u to -v and +v to +u.
    const float *first = model_corner(model, 0)->uv, *second = model_corner(model, 1)->uv;
    EXPECT_NEAR_V3(v3(first[0], first[1], 0), v3(10, 18, 0), 1e-5f);
    EXPECT_NEAR_V3(v3(second[0], second[1], 0), v3(13, 20, 0), 1e-5f);
    const GoreMaterial *material = model->sections[0].range.material;
    assert_true(material->double_sided && material->alpha_cutoff == 0.5f);
    assert_memory_equal(material->color_texture->pixels, ((uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}), 8);
    model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strides_and_offsets_skip_other_data),
        cmocka_unit_test(sparse_values_replace_zeros),
        cmocka_unit_test(integers_are_scaled_only_when_normalised),
        cmocka_unit_test(meshopt_modes_and_filters_decode),
        cmocka_unit_test(strips_and_fans_keep_their_winding_and_are_welded),
        cmocka_unit_test(a_mirrored_node_still_faces_outwards),
        cmocka_unit_test(a_nodes_morph_weights_override_its_meshs),
        cmocka_unit_test(only_the_default_scene_is_shown),
        cmocka_unit_test(a_level_of_thousands_of_nodes_is_baked_onto_one_bone),
        cmocka_unit_test(the_materials_uv_set_and_transform_are_baked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
