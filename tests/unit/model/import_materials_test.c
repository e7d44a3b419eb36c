// Materials, textures and compressed data, in small files whose answers the formats' rules give.
#include "tests/support/models/gltf_builder.h"
#include "tests/support/models/model_checks.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

/// Two pixels: (10, 20, 30, 255) and (40, 50, 60, 128).
static const uint8_t webp[] = {0x52, 0x49, 0x46, 0x46, 0x22, 0x00, 0x00, 0x00, 0x57, 0x45, 0x42,
                               0x50, 0x56, 0x50, 0x38, 0x4C, 0x15, 0x00, 0x00, 0x00, 0x2F, 0x01,
                               0x00, 0x00, 0x10, 0x0F, 0x70, 0x0A, 0x8F, 0x2B, 0x78, 0xD4, 0xE3,
                               0x81, 0xFF, 0xC1, 0xA1, 0x02, 0x11, 0xFD, 0x0F, 0x00};
/// The rectangle from (0, 0, 0) to (2, 1, 0) as attribute 0, and as attribute 1 the byte colours
/// (100 x, 51, 100 y).
static const uint8_t draco[] = {
    0x44, 0x52, 0x41, 0x43, 0x4F, 0x02, 0x02, 0x01, 0x01, 0x00, 0x00, 0x00, 0x04, 0x02, 0x01,
    0x02, 0x00, 0x00, 0x01, 0x1F, 0xFF, 0x01, 0x11, 0xFF, 0x01, 0x11, 0x02, 0xFF, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x01, 0x00, 0x09, 0x03, 0x00, 0x00, 0x00, 0x01, 0x02, 0x02, 0x03, 0x01,
    0x01, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x40, 0x00, 0x00, 0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x01, 0x01, 0x01, 0x03, 0xC9, 0x01, 0xB1, 0x2A, 0x55,
    0x05, 0x55, 0x05, 0xFF, 0x8B, 0x55, 0x05, 0xFF, 0x83, 0x55, 0x05, 0x05, 0x11, 0xF1, 0x1E,
    0x99, 0x81, 0x00, 0x00, 0x00, 0x00, 0xC8, 0x00, 0x00, 0x00};

/// Loads a triangle with one material. Views 1 and 2 are textures 0 and 1, unless `more` has
/// textures of its own; accessor 1 is black vertex colours, and 2 to 4 are coordinates.
static Model *load_with(GltfBuilder *b, const char *material, const char *more) {
    while (b->view_count < 3) gltf_add_png(b, (uint8_t[]){255, 255, 255, 255}, 1);
    GLTF_FLOATS(b, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 0);
    GLTF_FLOATS(b, "VEC2", 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS(b, "VEC2", 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS(b, "VEC2", 0, 0, 0.5f, 0, 0, 1);
    char fields[2048];
    snprintf(fields, sizeof fields,
             GLTF_SHOWN(",'COLOR_0':1,'TEXCOORD_0':2,'TEXCOORD_1':3,'TEXCOORD_2':4",
                        ",'material':0") ",'materials':[{%s}],%s%s%s",
             material, more, more[0] ? "," : "",
             strstr(more, "'textures'") ? "'images':[{'bufferView':1},{'bufferView':2}]"
                                        : "'images':[{'bufferView':1},{'bufferView':2}],"
                                          "'textures':[{'source':0},{'source':1}]");
    return gltf_load(b, fields);
}

static Model *load_material(const char *material, const char *more) {
    GltfBuilder b = gltf_triangle();
    return load_with(&b, material, more);
}

static const GoreMaterial *material_of(const Model *model) {
    return model->sections[0].range.material;
}

static void expect_pixel(const GoreTexture *texture, int index, int r, int g, int b, int a) {
    assert_non_null(texture);
    const int wanted[] = {r, g, b, a};
    for (int i = 0; i < 4; i++) EXPECT_NEAR(texture->pixels[4 * index + i], wanted[i], 1);
}

/// With a null `words`, there must be none.
static void expect_warning_and_destroy(Model *model, const char *words) {
    assert_int_equal(model->warning_count, words != NULL);
    if (words) EXPECT_CONTAINS(model->warnings[0], words);
    model_destroy(model);
}

TEST(metal_roughness_occlusion_and_emission_are_kept_beside_their_means) {
    GltfBuilder b = gltf_triangle();
    gltf_add_png(&b, (uint8_t[]){0, 255, 102, 255, 0, 0, 0, 255}, 2);
    gltf_add_png(&b, (uint8_t[]){55, 0, 0, 255}, 1);
    Model *model = load_with(
        &b,
        "'emissiveFactor':[1,1,0],'emissiveTexture':{'index':0},"
        "'occlusionTexture':{'index':1,'strength':0.5},"
        "'pbrMetallicRoughness':{'roughnessFactor':0.5,'metallicRoughnessTexture':{'index':0}}",
        "");
    const GoreMaterial *material = material_of(model);
    expect_pixel(material->orm_texture, 0, 155, 255, 102, 255);
    expect_pixel(material->orm_texture, 1, 155, 0, 0, 255);
    assert_true(material->roughness_factor == 0.5f && material->metallic_factor == 1);
    EXPECT_NEAR(material->metallic, 0.2, 1e-6);
    EXPECT_NEAR(material->roughness, 0.25, 1e-6);
    expect_pixel(material->emissive_texture, 0, 0, 255, 102, 255);
    assert_true(material->emissive_factor[0] == 1 && material->emissive_factor[2] == 0);
    EXPECT_NEAR_V3(v3(material->emissive[0], material->emissive[1], material->emissive[2]),
                   v3(0, 0.5f, 0), 1e-6f);
    expect_warning_and_destroy(model, NULL);
}

TEST(a_normal_maps_scale_multiplies_its_slopes) {
    GltfBuilder b = gltf_triangle();
    gltf_add_png(&b, (uint8_t[]){218, 128, 218, 255}, 1); // 45 degrees
    Model *model = load_with(&b, "'normalTexture':{'index':0,'scale':0.75}", "");
    expect_pixel(material_of(model)->normal_texture, 0, 204, 128, 229, 255); // (0.6, 0, 0.8)
    model_destroy(model);
}

TEST(one_image_with_two_samplers_gives_two_keys) {
    Model *model =
        load_material("'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
                      "'normalTexture':{'index':1}",
                      "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],"
                      "'textures':[{'source':0,'sampler':0},{'source':0}]");
    const GoreMaterial *material = material_of(model);
    const GoreTexture *sharp = material->color_texture, *plain = material->normal_texture;
    assert_true(sharp->sampler.nearest && sharp->sampler.wrap_u == GORE_WRAP_CLAMP &&
                sharp->sampler.wrap_v == GORE_WRAP_MIRROR);
    assert_true(!plain->sampler.nearest && plain->sampler.wrap_u == GORE_WRAP_REPEAT);
    assert_true(sharp->pixels == plain->pixels && sharp->key != plain->key);
    assert_true(material->blended && material->alpha_cutoff > 0);
    model_destroy(model);
}

TEST(a_texture_on_other_coordinates_is_left_out_unless_they_are_equal) {
#define WITH_OCCLUSION_ON(set)                                                                     \
    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"                                     \
    "'occlusionTexture':{'index':1,'texCoord':" #set "}"
    Model *equal = load_material(WITH_OCCLUSION_ON(1), "");
    Model *other = load_material(WITH_OCCLUSION_ON(2), "");
    assert_true(material_of(equal)->orm_texture && !material_of(other)->orm_texture);
    expect_warning_and_destroy(equal, NULL);
    expect_warning_and_destroy(other, "second UV map");
}

#define GLOSSY(fields) "'extensions':{'KHR_materials_pbrSpecularGlossiness':{" fields "}}"

TEST(a_specular_glossiness_metal_takes_its_colour_from_its_specular) {
    Model *model = load_material(
        GLOSSY("'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.7,0.3],'glossinessFactor':0.75"),
        "");
    const GoreMaterial *gold = material_of(model);
    EXPECT_NEAR_V3(v3(gold->color[0], gold->color[1], gold->color[2]), v3(1, 0.7f, 0.3f), 1e-3f);
    EXPECT_NEAR(gold->metallic, 1, 1e-3);
    EXPECT_NEAR(gold->roughness, 0.25, 1e-6);
    model_destroy(model);

    // Gold, and then red plastic: sRGB 56 is the 4% that every non-metal reflects.
    GltfBuilder b = gltf_triangle();
    gltf_add_png(&b, (uint8_t[]){0, 0, 0, 255, 200, 0, 0, 99}, 2);
    gltf_add_png(&b, (uint8_t[]){255, 220, 150, 255, 56, 56, 56, 55}, 2);
    model = load_with(
        &b, GLOSSY("'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':1}"), "");
    expect_pixel(material_of(model)->color_texture, 0, 255, 220, 150, 255);
    expect_pixel(material_of(model)->color_texture, 1, 200, 0, 0, 99);
    expect_pixel(material_of(model)->orm_texture, 0, 255, 0, 255, 255);
    expect_pixel(material_of(model)->orm_texture, 1, 255, 200, 0, 255);
    model_destroy(model);
}

TEST(a_lost_texture_does_not_turn_a_material_to_metal) {
    const char *materials[] = {
        "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0,0,1],'metallicRoughnessTexture':{'index':"
        "7}}",
        GLOSSY("'diffuseFactor':[0.5,0,0,1],'specularGlossinessTexture':{'index':7}")};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        Model *model = load_material(materials[i], "");
        assert_true(material_of(model)->metallic == 0 && material_of(model)->color[0] == 0.5f);
        expect_warning_and_destroy(model, "textures[7]");
    }
}

TEST(mtoon_ignores_vertex_colours_and_plain_unlit_does_not) {
    Model *model = load_material("'extensions':{'KHR_materials_unlit':{}}", "");
    assert_true(material_of(model)->shading == GORE_SHADING_UNLIT &&
                model_corner(model, 0)->color[0] == 0);
    model_destroy(model);

    // Both say the same: half of a white colour in the shade, and a step from 0.2 to 0.4.
    Model *toons[] = {
        load_material("'extensions':{'KHR_materials_unlit':{},'VRMC_materials_mtoon':{"
                      "'shadeColorFactor':[0.5,0.5,0.5],'shadingShiftFactor':-0.3}}",
                      ""),
        load_material("", "'extensions':{'VRM':{'materialProperties':[{'shader':'VRM/MToon',"
                          "'floatProperties':{'_ShadeShift':0.2,'_ShadeToony':0.75},"
                          "'vectorProperties':{'_ShadeColor':[0.7354,0.7354,0.7354,1]}}]}}")};
    for (int i = 0; i < COUNT_OF(toons); i++) {
        const GoreMaterial *toon = material_of(toons[i]);
        assert_true(toon->shading == GORE_SHADING_TOON && toon->metallic == 0);
        assert_int_equal(model_corner(toons[i], 0)->color[0], 255);
        EXPECT_NEAR_V3(v3(toon->shade_color[1], toon->shade_range[0], toon->shade_range[1]),
                       v3(0.5f, 0.2f, 0.4f), 1e-3f);
        model_destroy(toons[i]);
    }
}

TEST(what_is_not_drawn_of_mtoon_is_named) {
    const char *cases[][3] = {
        {"'outlineWidthMode':'worldCoordinates','outlineWidthFactor':0.002",
         "'floatProperties':{'_OutlineWidthMode':1,'_OutlineWidth':0.2}", "MToon's outline"},
        {"'outlineWidthMode':'none','outlineWidthFactor':0.002,'parametricRimColorFactor':[0,0,0]",
         "'floatProperties':{'_OutlineWidthMode':0,'_OutlineWidth':0.2},"
         "'vectorProperties':{'_RimColor':[0,0,0,1]}",
         NULL},
        {"'parametricRimColorFactor':[0,0,0.5]", "'vectorProperties':{'_RimColor':[0,0,0.5,1]}",
         "MToon's rim light"},
        {"'matcapTexture':{'index':0}", "'textureProperties':{'_SphereAdd':0}", "MToon's matcap"},
        {"'uvAnimationScrollYSpeedFactor':-1", "'floatProperties':{'_UvAnimScrollY':-1}",
         "MToon's UV animation"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char json[512];
        snprintf(json, sizeof json, "'extensions':{'VRMC_materials_mtoon':{%s}}", cases[i][0]);
        expect_warning_and_destroy(load_material(json, ""), cases[i][2]);
        snprintf(json, sizeof json,
                 "'extensions':{'VRM':{'meta':{'violentUssageName':'Allow'},"
                 "'materialProperties':[{'shader':'VRM/MToon',%s}]}}",
                 cases[i][1]);
        expect_warning_and_destroy(load_material("", json), cases[i][2]);
    }
}

TEST(a_vrm_warns_unless_it_allows_violence) {
    const char *cases[][2] = {
        {"'extensions':{'VRM':{'meta':{'violentUssageName':'Allow'}}}", NULL},
        {"'extensions':{'VRM':{'meta':{'violentUssageName':'Disallow'}}}", "violent use"},
        {"'extensions':{'VRMC_vrm':{'meta':{'allowExcessivelyViolentUsage':true}}}", NULL},
        {"'extensions':{'VRMC_vrm':{'meta':{}}}", "violent use"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_warning_and_destroy(load_material("", cases[i][0]), cases[i][1]);
}

TEST(extensions_that_are_ignored_are_named) {
    expect_warning_and_destroy(
        load_material("", "'extensionsUsed':['KHR_materials_sheen','KHR_materials_unlit',"
                          "'KHR_xmp_json_ld','VRMC_node_constraint','ACME_wobble']"),
        "ignores KHR_materials_sheen, VRMC_node_constraint, ACME_wobble");
    expect_warning_and_destroy(load_material("", "'extensionsUsed':['KHR_texture_transform']"),
                               NULL);
}

TEST(an_invisible_node_hides_its_descendants) {
    GltfBuilder b = gltf_triangle();
    Model *model = gltf_load(
        &b, "'extensionsRequired':['KHR_node_visibility'],'nodes':[{'mesh':0,'name':'shown'},"
            "{'children':[2],'extensions':{'KHR_node_visibility':{'visible':false}}},"
            "{'mesh':0,'extensions':{'KHR_node_visibility':{'visible':true}}}]," GLTF_MESH("", ""));
    assert_int_equal(model->section_count, 1);
    assert_string_equal(model->sections[0].name, "shown");
    model_destroy(model);
}

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

TEST(webp_is_read_and_a_truncated_one_warns) {
    for (size_t cut = 0; cut <= 12; cut += 12) {
        GltfBuilder b = gltf_triangle();
        gltf_add_view(&b, webp, sizeof webp - cut, "");
        Model *model = load_with(&b, TEXTURED,
                                 "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}]");
        if (!cut) expect_pixel(material_of(model)->color_texture, 1, 40, 50, 60, 128);
        expect_warning_and_destroy(model, cut ? "truncated" : NULL);
    }
}

TEST(ktx2_takes_its_fallback_or_says_how_to_convert) {
    static const char ktx2[] = "\xABKTX 20\xBB\r\n\x1A\n";
    const char *textures[] = {
        "'textures':[{'source':1,'extensions':{'KHR_texture_basisu':{'source':0}}}]",
        "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}]"};
    for (int i = 0; i < COUNT_OF(textures); i++) {
        GltfBuilder b = gltf_triangle();
        gltf_add_view(&b, ktx2, sizeof ktx2, "");
        Model *model = load_with(&b, TEXTURED, textures[i]);
        assert_int_equal(material_of(model)->color_texture != NULL, i == 0);
        expect_warning_and_destroy(model, i == 0 ? NULL : "ktxdecompress");
    }
}

static const char *write_draco(size_t size) {
    GltfBuilder b = gltf_builder();
    gltf_add_view(&b, draco, size, "");
    gltf_add_accessor(&b, "'type':'VEC3','componentType':5126,'count':4");
    gltf_add_accessor(&b, "'type':'VEC3','componentType':5121,'count':4,'normalized':true");
    return gltf_write(&b, "draco.glb",
                      "'extensionsRequired':['KHR_draco_mesh_compression']," GLTF_SHOWN(
                          ",'COLOR_0':1",
                          ",'extensions':{'KHR_draco_mesh_compression':{"
                          "'bufferView':0,'attributes':{'POSITION':0,'COLOR_0':1}}}"));
}

TEST(draco_is_read_and_damaged_draco_is_refused) {
    Model *model = expect_model(write_draco(sizeof draco));
    assert_true(model->mesh.index_count == 6 && model->mesh.vertex_count == 4);
    for (int i = 0; i < 6; i++) {
        const GoreVertex *corner = model_corner(model, i);
        EXPECT_NEAR_V3(v3(corner->color[0], corner->color[1], corner->color[2]),
                       v3(100 * corner->position.x, 51, 100 * corner->position.y), 0);
        EXPECT_NEAR(corner->normal.z, 1, 1e-6);
    }
    model_destroy(model);
    for (size_t size = 1; size < sizeof draco; size += 7)
        expect_refusal(write_draco(size), GORE_BAD_FILE, "Draco data is damaged");
}

/// Writes one row of RGBA pixels, making the folders that lead to it.
static void write_png(const char *name, const uint8_t *pixels, int width) {
    char folder[256];
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - name), name);
        disk_make_folder(scratch_path(folder));
    }
    assert_true(stbi_write_png(scratch_path(name), width, 1, 4, pixels, 0));
}

static Model *load_mtl(const char *lines) {
    static const char obj[] =
        "mtllib hero.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n";
    char mtl[512];
    scratch_write("hero.mtl", mtl, (size_t)snprintf(mtl, sizeof mtl, "newmtl skin\n%s\n", lines));
    return expect_model(scratch_write("hero.obj", obj, strlen(obj)));
}

TEST(an_mtls_masks_and_bumps_are_read) {
    write_png("hair.png", (uint8_t[]){9, 8, 7, 255}, 1);
    write_png("mask.png", (uint8_t[]){0, 0, 0, 255, 200, 200, 200, 255}, 2);
    write_png("normals.png", (uint8_t[]){140, 128, 254, 255}, 1);
    Model *model = load_mtl("map_Kd hair.png\nmap_d mask.png\nmap_Bump normals.png");
    assert_true(material_of(model)->blended);
    expect_pixel(material_of(model)->color_texture, 0, 9, 8, 7, 0);
    expect_pixel(material_of(model)->color_texture, 1, 9, 8, 7, 200);
    expect_pixel(material_of(model)->normal_texture, 0, 140, 128, 254, 255);
    model_destroy(model);

    // Heights that rise to the right tilt the normal to the left.
    uint8_t heights[64][4];
    for (int x = 0; x < 64; x++) memset(heights[x], 4 * x, 4);
    write_png("heights.png", heights[0], 64);
    model = load_mtl("d 0.5\nmap_Bump -bm 16 heights.png");
    const uint8_t *normal = material_of(model)->normal_texture->pixels + 4 * 32;
    assert_true(normal[0] < 124 && normal[1] == 128 && normal[2] > 250);
    assert_true(material_of(model)->blended && material_of(model)->color[3] == 0.5f);
    model_destroy(model);

    write_png("wisp.png", (uint8_t[]){9, 8, 7, 100}, 1);
    model = load_mtl("map_Kd wisp.png\nmap_d lost.png");
    expect_pixel(material_of(model)->color_texture, 0, 9, 8, 7, 100);
    expect_warning_and_destroy(model, "lost.png");

    model = load_mtl("map_Kd hair.png\nmap_d hair.png");
    assert_false(material_of(model)->blended);
    model_destroy(model);
}

TEST(a_texture_is_found_in_subfolders_and_a_doubtful_one_warns) {
    write_png("art/maps/2k/Face.png", (uint8_t[]){1, 0, 0, 255}, 1);
    write_png("goblin.fbm/body.png", (uint8_t[]){2, 0, 0, 255}, 1);
    write_png("hero.fbm/body.png", (uint8_t[]){3, 0, 0, 255}, 1);
    write_png("a/eye.png", (uint8_t[]){4, 0, 0, 255}, 1);
    write_png("b/eye.png", (uint8_t[]){5, 0, 0, 255}, 1);
    const struct {
        const char *line, *warning;
        int red;
    } cases[] = {{"map_Kd C:\\work\\face.PNG", NULL, 1},
                 {"map_Kd face.psd", NULL, 1},
                 {"map_Kd body.png", NULL, 3},
                 {"map_Kd eye.png", "several files", 4},
                 {"map_Kd nose.png", "\"nose.png\" is left out: the file is missing", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Model *model = load_mtl(cases[i].line);
        const GoreTexture *texture = material_of(model)->color_texture;
        assert_int_equal(texture ? texture->pixels[0] : 0, cases[i].red);
        expect_warning_and_destroy(model, cases[i].warning);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metal_roughness_occlusion_and_emission_are_kept_beside_their_means),
        cmocka_unit_test(a_normal_maps_scale_multiplies_its_slopes),
        cmocka_unit_test(one_image_with_two_samplers_gives_two_keys),
        cmocka_unit_test(a_texture_on_other_coordinates_is_left_out_unless_they_are_equal),
        cmocka_unit_test(a_specular_glossiness_metal_takes_its_colour_from_its_specular),
        cmocka_unit_test(a_lost_texture_does_not_turn_a_material_to_metal),
        cmocka_unit_test(mtoon_ignores_vertex_colours_and_plain_unlit_does_not),
        cmocka_unit_test(what_is_not_drawn_of_mtoon_is_named),
        cmocka_unit_test(a_vrm_warns_unless_it_allows_violence),
        cmocka_unit_test(extensions_that_are_ignored_are_named),
        cmocka_unit_test(an_invisible_node_hides_its_descendants),
        cmocka_unit_test(webp_is_read_and_a_truncated_one_warns),
        cmocka_unit_test(ktx2_takes_its_fallback_or_says_how_to_convert),
        cmocka_unit_test(draco_is_read_and_damaged_draco_is_refused),
        cmocka_unit_test(an_mtls_masks_and_bumps_are_read),
        cmocka_unit_test(a_texture_is_found_in_subfolders_and_a_doubtful_one_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
