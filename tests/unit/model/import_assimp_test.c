// FBX and OBJ, in small files whose answers are known.
#include "tests/support/models/model_checks.h"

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
    for (int i = 0; i < COUNT_OF(damage); i++) {
        char damaged[sizeof fbx];
        memcpy(damaged, fbx, sizeof fbx);
        memcpy(strstr(damaged, damage[i][0]), damage[i][1], strlen(damage[i][1]));
        expect_refusal(scratch_write("damaged.fbx", damaged, strlen(fbx)), GORE_BAD_FILE,
                       "damaged.fbx: ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_fbx_arrives_in_metres_and_y_up_with_its_clip_in_seconds),
        cmocka_unit_test(an_obj_finds_its_texture_beside_it),
        cmocka_unit_test(an_fbx_that_crashes_assimp_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
