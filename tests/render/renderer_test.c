// The renderer as a host sees it: skinning, caching, GL state and errors.
#include "tests/support/worlds/render_scene.h"

#include "animation/skinning.h"

#include <epoxy/gl.h>
#include <gore/bulletcam.h>

enum { BONE_COUNT = 1024 };

static SceneBox *add_subject(RenderScene *scene) {
    scene->environment.sun_direction = (GoreVec3){1, 2, 3};
    render_scene_look(scene, v3(1.5f, 1, 2.5f), v3(0, 0, 0));
    return render_scene_add_box(scene, v3(0, 0, 0), v3(1, 1, 1));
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
    RenderScene *scene = render_scene_reset(state);
    scene->view.full_detail = true;
    SceneBox *box = add_subject(scene);
    render_scene_draw(scene);
    Picture unposed = scene->picture;

    for (int i = 0; i < BOX_VERTICES; i++) {
        GoreVertex *vertex = &box->vertices[i];
        int corner = (vertex->position.x > 0) + 2 * (vertex->position.y > 0);
        for (int j = 0; j < GORE_MAX_INFLUENCES; j++) {
            vertex->bones[j] = (uint16_t)(BONE_COUNT - 1 - (corner * 251 + j * 37) % BONE_COUNT);
            vertex->weights[j] = weights[j];
        }
    }
    box->mesh.key = ++scene->last_key;
    box->item.bones = (const GoreMat4 *)bones;
    box->item.bone_count = BONE_COUNT;
    render_scene_draw(scene);
    Picture on_gpu = scene->picture;
    assert_true(picture_differences(&unposed, &on_gpu, 8) > 300);

    Vec3 positions[BOX_VERTICES], normals[BOX_VERTICES];
    skin_vertices(SKINNING_PORTABLE, box->vertices, BOX_VERTICES, bones, positions, normals);
    for (int i = 0; i < BOX_VERTICES; i++) {
        box->vertices[i].position = v3_to_public(positions[i]);
        box->vertices[i].normal = v3_to_public(normals[i]);
    }
    box->mesh.key = ++scene->last_key;
    box->item.bones = &box->placement;
    box->item.bone_count = 1;
    render_scene_draw(scene);
    assert_in_range(picture_differences(&on_gpu, &scene->picture, 8), 0, 8);
}

TEST(a_mirrored_box_looks_the_same) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *box = add_subject(scene);
    render_scene_draw(scene);
    Picture plain = scene->picture;
    box->placement.m[0] = -1;
    render_scene_draw(scene);
    assert_in_range(picture_differences(&plain, &scene->picture, 8), 0, 8);
}

TEST(an_item_is_drawn_when_only_its_edge_is_in_view) {
    RenderScene *scene = render_scene_reset(state);
    scene->environment.sun_direction = (GoreVec3){0, 0, 1};
    // At 60 degrees and 10 m, the view ends at x = 5.77.
    render_scene_add_box(scene, v3(7.5f, -1, -10), v3(4, 0.5f, 0.01f));
    render_scene_draw(scene);
    assert_false(render_scene_sky_at(scene, v3(5.7f, -1, -10)));
    assert_true(render_scene_sky_at(scene, v3(5.2f, -1, -10)));
}

TEST(a_mesh_is_cached_by_its_key_until_it_goes_unused) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *box = add_subject(scene);
    render_scene_draw(scene);
    Picture first = scene->picture;
    for (int i = 0; i < BOX_VERTICES; i++) box->vertices[i].color[1] = 0;
    render_scene_draw(scene);
    assert_int_equal(picture_differences(&first, &scene->picture, 0), 0);

    scene->list.item_count = 0;
    for (int frame = 0; frame < 120; frame++) render_scene_draw(scene);
    scene->list.item_count = 1;
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0, 0, 0.5f)).y < 0.2f);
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
    RenderScene *scene = render_scene_reset(state);
    GoreTexture stripes = {1, texels, 1, 2, {0}};
    add_subject(scene)->material.color_texture = &stripes;
    render_scene_draw(scene);
    Picture plain = scene->picture;

    GLuint buffer, texture, sampler;
    glGenBuffers(1, &buffer);
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    set_host_state(true, buffer, texture, sampler);
    GLfloat before[COUNT_OF(watched_state)][4] = {0}, after[COUNT_OF(watched_state)][4] = {0};
    read_state(before);
    stripes.key++;
    render_scene_draw(scene);
    read_state(after);
    GLint block_buffer = 0;
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &block_buffer);
    set_host_state(false, 0, 0, 0);
    assert_memory_equal(before, after, sizeof before);
    assert_int_equal(block_buffer, buffer);
    assert_int_equal(picture_differences(&plain, &scene->picture, 0), 0);
}

static void count_warning(void *count, GoreLogLevel level, const char *message) {
    assert_int_equal(level, GORE_LOG_WARNING);
    EXPECT_CONTAINS(message, "gore_renderer_preload");
    ++*(int *)count;
}

TEST(after_a_preload_no_frame_has_to_load) {
    static const uint8_t texels[] = {255, 0, 0, 255};
    RenderScene *scene = render_scene_reset(state);
    SceneBox *box = add_subject(scene);
    box->material.color_texture = &(GoreTexture){++scene->last_key, texels, 1, 1, {0}};
    render_scene_draw(scene);
    Picture plain = scene->picture;

    int warnings = 0;
    GoreRendererDef def = gore_renderer_def();
    def.quality = scene->quality;
    def.log = (GoreLog){count_warning, &warnings};
    GoreRenderer **renderer = &scene->renderers[scene->quality];
    gore_renderer_destroy(*renderer);
    assert_int_equal(gore_renderer_create(&def, renderer), GORE_OK);
    GoreRendererPreloadDef preload = gore_renderer_preload_def();
    preload.list = &scene->list;
    box->item.center.z = 100; // Out of view.
    assert_int_equal(gore_renderer_preload(*renderer, &preload, &scene->view), GORE_OK);
    box->item.center.z = 0;
    glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene->picture.pixels);
    assert_int_equal(picture_differences(&plain, &scene->picture, 0), 0);
    render_scene_draw(scene);
    assert_int_equal(picture_differences(&plain, &scene->picture, 0), 0);

    // A wounded, stained and glowing body beside a cut, in the light of a blast.
    GoreWound wound = {{0, 0, 0.5f}, {0, 0, 0, 1}, {0.1f, 0.1f, 0.1f}, GORE_WOUND_HOLE};
    box->item.wounds = &wound;
    box->item.stains = &(GoreStain){.radius = 0.1f};
    box->item.wound_count = box->item.stain_count = scene->list.light_count = 1;
    box->item.glow[0] = 1;
    scene->list.lights = (const GoreLight *const[]){&(GoreLight){{0, 0, 1}, {1, 1, 1}, 5}};
    render_scene_add_box(scene, v3(1, 0, 0), v3(1, 1, 1))->material.surface = GORE_SURFACE_FLESH;
    render_scene_draw(scene);
    wound.kind = GORE_WOUND_CAVITY;
    render_scene_draw(scene);
    box->item.melt = 0.3f;
    scene->list.cinematic = &(GoreCinematic){
        .xray = &(GoreXray){.size = 1, .depth = 1, .skins = scene->items, .skin_count = 1}};
    render_scene_draw(scene);
    assert_int_equal(warnings, 0);

    box->material.color_texture = &(GoreTexture){++scene->last_key, texels, 1, 1, {0}};
    for (int frame = 0; frame < 2; frame++) render_scene_draw(scene);
    assert_int_equal(warnings, 1);
    gore_renderer_destroy(*renderer);
    *renderer = NULL;
}

TEST(a_host_from_before_the_log_still_gets_a_renderer) {
    RenderScene *scene = render_scene_reset(state);
    int warnings = 0;
    GoreRendererDef def = gore_renderer_def();
    def.size = offsetof(GoreRendererDef, log);
    def.log = (GoreLog){count_warning, &warnings};
    GoreRenderer *renderer;
    assert_int_equal(gore_renderer_create(&def, &renderer), GORE_OK);
    assert_int_equal(gore_renderer_draw(renderer, &scene->list, &scene->view), GORE_OK);
    gore_renderer_destroy(renderer);
    assert_int_equal(warnings, 0);
}

static void expect_refusal(RenderScene *scene, const char *field) {
    GoreRenderer *renderer = render_scene_renderer(scene);
    assert_int_equal(gore_renderer_draw(renderer, &scene->list, &scene->view),
                     GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(gore_renderer_error(renderer), field);
}

TEST(bad_input_is_refused_by_name) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *box = add_subject(scene);
    box->indices[5] = BOX_VERTICES;
    expect_refusal(scene, "indices[5]");
    box->indices[5] = 0;
    box->range.first_index = 3;
    expect_refusal(scene, "items[0].ranges");
    box->range.first_index = 0;
    box->item.bone_count = 0;
    expect_refusal(scene, "items[0].bones");
    box->item.bone_count = 1;
    scene->view.width = 0;
    expect_refusal(scene, "view.width");
    scene->view.width = PICTURE_SIZE;
    scene->view.camera.position.x = NAN;
    expect_refusal(scene, "camera.position");
    scene->view.camera.position.x = 0;
    render_scene_draw(scene);
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
    RenderScene *scene = render_scene_reset(state);
    add_subject(scene);
    long successes = 0;
    for (GoreResult result = GORE_OUT_OF_MEMORY; result != GORE_OK; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        GoreRendererDef def = gore_renderer_def();
        def.allocator = counter.allocator;
        def.quality = GORE_QUALITY_LOW;
        GoreRenderer *renderer;
        result = gore_renderer_create(&def, &renderer);
        if (result == GORE_OK) result = gore_renderer_draw(renderer, &scene->list, &scene->view);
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
        cmocka_unit_test(after_a_preload_no_frame_has_to_load),
        cmocka_unit_test(a_host_from_before_the_log_still_gets_a_renderer),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
