// The renderer as a host sees it: skinning, caching, GL state and errors.
#include "tests/support/worlds/render_scene.h"

#include "animation/skinning.h"

#include <epoxy/gl.h>

enum { BONE_COUNT = 1024 };

static StageBox *add_subject(Stage *stage) {
    stage->environment.sun_direction = (GoreVec3){1, 2, 3};
    stage_look(stage, v3(1.5f, 1, 2.5f), v3(0, 0, 0));
    return stage_add_box(stage, v3(0, 0, 0), v3(1, 1, 1));
}

static void pose_bones(Mat4 *bones) {
    for (int i = 0; i < BONE_COUNT; i++) {
        float t = (float)i;
        Quat turn =
            quat_about(0.3f * sinf(t) + t / BONE_COUNT / 2, v3(sinf(2 * t), 1, cosf(3 * t)));
        bones[i] = m4_from_rigid((Rigid){turn, v3(0.4f * sinf(5 * t), 0.4f * cosf(7 * t), 0)});
    }
}

TEST(gpu_skinning_agrees_with_the_cpu) {
    static const float weights[] = {0.2f, 0.16f, 0.14f, 0.12f, 0.11f, 0.1f, 0.09f, 0.08f};
    static Mat4 bones[BONE_COUNT];
    pose_bones(bones);
    Stage *stage = stage_reset(state);
    stage->view.full_detail = true;
    StageBox *box = add_subject(stage);
    stage_draw(stage);
    Picture unposed = stage->picture;

    for (int i = 0; i < BOX_VERTICES; i++) {
        GoreVertex *vertex = &box->vertices[i];
        int corner = (vertex->position.x > 0) + 2 * (vertex->position.y > 0);
        for (int j = 0; j < GORE_MAX_INFLUENCES; j++) {
            vertex->bones[j] = (uint16_t)(BONE_COUNT - 1 - (corner * 251 + j * 37) % BONE_COUNT);
            vertex->weights[j] = weights[j];
        }
    }
    box->mesh.key = ++stage->last_key;
    box->item.bones = (const GoreMat4 *)bones;
    box->item.bone_count = BONE_COUNT;
    stage_draw(stage);
    Picture on_gpu = stage->picture;
    assert_true(picture_differences(&unposed, &on_gpu, 8) > 300);

    Vec3 positions[BOX_VERTICES], normals[BOX_VERTICES];
    skin_vertices(SKINNING_PORTABLE, box->vertices, BOX_VERTICES, bones, positions, normals);
    for (int i = 0; i < BOX_VERTICES; i++) {
        box->vertices[i].position = v3_to_public(positions[i]);
        box->vertices[i].normal = v3_to_public(normals[i]);
    }
    box->mesh.key = ++stage->last_key;
    box->item.bones = &box->placement;
    box->item.bone_count = 1;
    stage_draw(stage);
    assert_in_range(picture_differences(&on_gpu, &stage->picture, 8), 0, 8);
}

TEST(a_mirrored_box_looks_the_same) {
    Stage *stage = stage_reset(state);
    StageBox *box = add_subject(stage);
    stage_draw(stage);
    Picture plain = stage->picture;
    box->placement.m[0] = -1;
    stage_draw(stage);
    assert_in_range(picture_differences(&plain, &stage->picture, 8), 0, 8);
}

TEST(an_item_is_drawn_when_only_its_edge_is_in_view) {
    Stage *stage = stage_reset(state);
    stage->environment.sun_direction = (GoreVec3){0, 0, 1};
    // At 60 degrees and 10 m, the view ends at x = 5.77.
    stage_add_box(stage, v3(7.5f, -1, -10), v3(4, 0.5f, 0.01f));
    stage_draw(stage);
    assert_false(stage_sky_at(stage, v3(5.7f, -1, -10)));
    assert_true(stage_sky_at(stage, v3(5.2f, -1, -10)));
}

TEST(a_mesh_is_cached_by_its_key_until_it_goes_unused) {
    Stage *stage = stage_reset(state);
    StageBox *box = add_subject(stage);
    stage_draw(stage);
    Picture first = stage->picture;
    for (int i = 0; i < BOX_VERTICES; i++) box->vertices[i].color[1] = 0;
    stage_draw(stage);
    assert_int_equal(picture_differences(&first, &stage->picture, 0), 0);

    stage->list.item_count = 0;
    for (int frame = 0; frame < 120; frame++) stage_draw(stage);
    stage->list.item_count = 1;
    stage_draw(stage);
    assert_true(stage_color_at(stage, v3(0, 0, 0.5f)).y < 0.2f);
}

static const GLenum watched_state[] = {
    GL_BLEND,
    GL_BLEND_DST_RGB,
    GL_BLEND_EQUATION_RGB,
    GL_COLOR_WRITEMASK,
    GL_CULL_FACE,
    GL_CULL_FACE_MODE,
    GL_FRONT_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_DEPTH_RANGE,
    GL_SCISSOR_TEST,
    GL_POLYGON_MODE,
    GL_POLYGON_OFFSET_FACTOR,
    GL_VIEWPORT,
    GL_UNPACK_ROW_LENGTH,
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_SAMPLER_BINDING,
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
};

static void read_state(GLfloat values[][4]) {
    for (int i = 0; i < COUNT_OF(watched_state); i++) glGetFloatv(watched_state[i], values[i]);
}

/// Sets state that would spoil a frame, or with `odd` false puts GL's own back.
static void set_host_state(bool odd, GLuint buffer, GLuint texture, GLuint sampler) {
    static const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST};
    for (int i = 0; i < COUNT_OF(switches); i++) (odd ? glEnable : glDisable)(switches[i]);
    glScissor(0, 0, 1, 1);
    glViewport(1, 2, 3, 4);
    glBlendFunc(GL_ONE, odd ? GL_DST_COLOR : GL_ZERO);
    glBlendEquation(odd ? GL_MIN : GL_FUNC_ADD);
    glColorMask(!odd, GL_TRUE, GL_TRUE, GL_TRUE);
    glCullFace(odd ? GL_FRONT : GL_BACK);
    glFrontFace(odd ? GL_CW : GL_CCW);
    glDepthFunc(odd ? GL_NEVER : GL_LESS);
    glDepthMask(!odd);
    glDepthRange(odd, !odd);
    glPolygonMode(GL_FRONT_AND_BACK, odd ? GL_LINE : GL_FILL);
    glPolygonOffset(odd ? 7 : 0, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, odd ? 3 : 0);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(0, sampler);
}

TEST(the_hosts_gl_state_neither_changes_nor_changes_the_picture) {
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    Stage *stage = stage_reset(state);
    GoreTexture stripes = {1, texels, 1, 2};
    add_subject(stage)->material.color_texture = &stripes;
    stage_draw(stage);
    Picture plain = stage->picture;

    GLuint buffer, texture, sampler;
    glGenBuffers(1, &buffer);
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    set_host_state(true, buffer, texture, sampler);
    GLfloat before[COUNT_OF(watched_state)][4] = {0}, after[COUNT_OF(watched_state)][4] = {0};
    read_state(before);
    stripes.key++;
    stage_draw(stage);
    read_state(after);
    GLint block_buffer = 0;
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &block_buffer);
    set_host_state(false, 0, 0, 0);
    assert_memory_equal(before, after, sizeof before);
    assert_int_equal(block_buffer, buffer);
    assert_int_equal(picture_differences(&plain, &stage->picture, 0), 0);
}

static void expect_refusal(Stage *stage, const char *field) {
    GoreRenderer *renderer = stage_renderer(stage);
    assert_int_equal(gore_renderer_draw(renderer, &stage->list, &stage->view),
                     GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(gore_renderer_error(renderer), field);
}

TEST(bad_input_is_refused_by_name) {
    Stage *stage = stage_reset(state);
    StageBox *box = add_subject(stage);
    box->indices[5] = BOX_VERTICES;
    expect_refusal(stage, "indices[5]");
    box->indices[5] = 0;
    box->range.first_index = 3;
    expect_refusal(stage, "items[0].ranges");
    box->range.first_index = 0;
    box->item.bone_count = 0;
    expect_refusal(stage, "items[0].bones");
    box->item.bone_count = 1;
    stage->view.width = 0;
    expect_refusal(stage, "view.width");
    stage->view.width = STAGE_SIZE;
    stage->view.camera.position.x = NAN;
    expect_refusal(stage, "camera.position");
    stage->view.camera.position.x = 0;
    stage_draw(stage);
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
    Stage *stage = stage_reset(state);
    add_subject(stage);
    long successes = 0;
    for (GoreResult result = GORE_OUT_OF_MEMORY; result != GORE_OK; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        GoreRendererDef def = gore_renderer_def();
        def.allocator = counter.allocator;
        def.quality = GORE_QUALITY_LOW;
        GoreRenderer *renderer;
        result = gore_renderer_create(&def, &renderer);
        if (result == GORE_OK) result = gore_renderer_draw(renderer, &stage->list, &stage->view);
        assert_true(result == GORE_OK || result == GORE_OUT_OF_MEMORY);
        gore_renderer_destroy(renderer);
        assert_int_equal(counter.live_blocks, 0);
    }
    assert_true(successes > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gpu_skinning_agrees_with_the_cpu),
        cmocka_unit_test(a_mirrored_box_looks_the_same),
        cmocka_unit_test(an_item_is_drawn_when_only_its_edge_is_in_view),
        cmocka_unit_test(a_mesh_is_cached_by_its_key_until_it_goes_unused),
        cmocka_unit_test(the_hosts_gl_state_neither_changes_nor_changes_the_picture),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
