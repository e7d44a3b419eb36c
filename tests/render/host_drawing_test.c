// Drawing among a host's own geometry, and taking up edited shaders.
#include "tests/support/worlds/render_scene.h"

#include "app/window/display.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>

static const float host_grey = 0.6f;

typedef struct Host {
    GLuint framebuffer, buffers[2];
} Host;

/// The depth that the view's projection stores at a distance.
static float depth_at(const GoreViewDef *view, float distance) {
    return (1 / distance - 1 / view->near_plane) / (1 / view->far_plane - 1 / view->near_plane);
}

/// The host's picture: a grey wall 8 m ahead, and on the left half a green one 2 m ahead.
static Host host_open(RenderScene *scene, GLenum color_format, GLenum depth_format, int samples) {
    Host host;
    const GLenum formats[] = {color_format, depth_format};
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &host.framebuffer);
    glGenRenderbuffers(2, host.buffers);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, host.framebuffer);
    for (int i = 0; i < (depth_format ? 2 : 1); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, host.buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], PICTURE_SIZE,
                                         PICTURE_SIZE);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  host.buffers[i]);
    }
    glEnable(GL_SCISSOR_TEST);
    for (int left = 0; left < 2; left++) {
        float grey = left ? 0 : host_grey;
        glScissor(0, 0, left ? PICTURE_SIZE / 2 : PICTURE_SIZE, PICTURE_SIZE);
        glClearBufferfv(GL_COLOR, 0, (const float[]){grey, host_grey, grey, 1});
        glClearBufferfv(GL_DEPTH, 0, (const float[]){depth_at(&scene->view, left ? 2 : 8)});
    }
    glDisable(GL_SCISSOR_TEST);
    scene->view.over_host = true;
    scene->view.framebuffer = host.framebuffer;
    return host;
}

static void host_close(Host *host, GLuint usual_framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, usual_framebuffer);
    glDeleteFramebuffers(1, &host->framebuffer);
    glDeleteRenderbuffers(2, host->buffers);
}

static float read_depth(int x, int y) {
    float depth = NAN;
    glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

/// A red slab, 4 m wide and 1 m high, whose front is 5 m ahead.
static void add_slab(RenderScene *scene) {
    scene->environment.sun_direction = (GoreVec3){0, 1, 1};
    SceneBox *slab = render_scene_add_box(scene, v3(0, 0, -5.05f), v3(4, 1, 0.1f));
    slab->material.color[1] = slab->material.color[2] = 0;
}

static void expect_composite(const RenderScene *scene) {
    EXPECT_NEAR_V3(render_scene_color_at(scene, v3(-1, 0, -5)), v3(0, host_grey, 0), 0.003f);
    EXPECT_NEAR_V3(render_scene_color_at(scene, v3(4.4f, 4.4f, -8)), glms_vec3_fill(host_grey),
                   0.003f);
    Vec3 slab = render_scene_color_at(scene, v3(1, 0, -5));
    assert_true(slab.x > 0.5f && slab.y < 0.3f);
    // The sun is 45 degrees up, so the shadow falls 3 m lower on the wall 3 m behind.
    assert_true(render_scene_color_at(scene, v3(1, -3, -8)).y < host_grey - 0.1f);
}

TEST(the_hosts_depths_hide_ours_and_receive_them) {
    static const struct {
        GLenum format;
        float near_plane, far_plane;
        GoreQuality quality;
    } cases[] = {{GL_DEPTH24_STENCIL8, 0.1f, 1000, GORE_QUALITY_LOW},
                 {GL_DEPTH_COMPONENT16, 1, 20, GORE_QUALITY_LOW},
                 {GL_DEPTH_COMPONENT32F, INFINITY, 0.1f, GORE_QUALITY_HIGH}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        RenderScene *scene = render_scene_reset(state);
        GLuint usual = scene->view.framebuffer;
        scene->quality = cases[i].quality;
        scene->view.near_plane = cases[i].near_plane;
        scene->view.far_plane = cases[i].far_plane;
        add_slab(scene);
        Host host = host_open(scene, GL_RGBA8, cases[i].format, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, host.framebuffer);
        render_scene_draw(scene);
        expect_composite(scene);
        const int middle = PICTURE_SIZE / 2;
        EXPECT_NEAR(read_depth(middle - 9, middle), depth_at(&scene->view, 2), 1e-4);
        EXPECT_NEAR(read_depth(middle + 9, middle), depth_at(&scene->view, 5), 1e-4);
        EXPECT_NEAR(read_depth(middle + 9, middle + 40), depth_at(&scene->view, 8), 1e-4);
        host_close(&host, usual);
    }
}

TEST(a_multisampled_host_with_its_own_clip_control_keeps_its_state) {
    RenderScene *scene = render_scene_reset(state);
    GLuint usual = scene->view.framebuffer;
    bool clips = epoxy_has_gl_extension("GL_ARB_clip_control");
    add_slab(scene);
    Host host = host_open(scene, GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    if (clips) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnablei(GL_BLEND, 1);
    glColorMaski(1, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    assert_int_equal(gore_renderer_draw(render_scene_renderer(scene), &scene->list, &scene->view),
                     GORE_OK);
    GLint depth_mode = GL_ZERO_TO_ONE;
    GLboolean masks[2][4];
    if (clips) glGetIntegerv(GL_CLIP_DEPTH_MODE, &depth_mode);
    for (int i = 0; i < 2; i++) glGetBooleani_v(GL_COLOR_WRITEMASK, i, masks[i]);
    assert_true(depth_mode == GL_ZERO_TO_ONE && masks[0][0] && !masks[1][0]);
    assert_true(glIsEnabledi(GL_BLEND, 1) && !glIsEnabledi(GL_BLEND, 0));
    if (clips) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDisable(GL_BLEND);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, host.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, usual);
    glBlitFramebuffer(0, 0, PICTURE_SIZE, PICTURE_SIZE, 0, 0, PICTURE_SIZE, PICTURE_SIZE,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    host_close(&host, usual);
    glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene->picture.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    expect_composite(scene);
}

TEST(a_host_without_depths_or_planes_is_told_so) {
    RenderScene *scene = render_scene_reset(state);
    GLuint usual = scene->view.framebuffer;
    Host host = host_open(scene, GL_RGBA8, 0, 0);
    for (int i = 0; i < 2; i++) {
        if (i == 1) scene->view.near_plane = 0;
        assert_int_equal(
            gore_renderer_draw(render_scene_renderer(scene), &scene->list, &scene->view),
            GORE_INVALID_ARGUMENT);
        EXPECT_CONTAINS(gore_renderer_error(render_scene_renderer(scene)),
                        i ? "near_plane" : "depth buffer");
    }
    host_close(&host, usual);
}

static PFNGLBLITFRAMEBUFFERPROC real_blit;
static bool blits_fail;

/// The sizes and encoding of an attachment, as one number.
static long format_of(GLenum target, GLenum which_buffer) {
    static const GLenum facts[] = {
        GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE,
        GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING};
    GLint buffer = 0, fact = 0;
    long format = 0;
    glGetIntegerv(which_buffer, &buffer);
    for (int i = 0; i < COUNT_OF(facts); i++) {
        glGetFramebufferAttachmentParameteriv(target, (GLenum)buffer, facts[i], &fact);
        format = format * 64 + fact;
    }
    return format;
}

/// As GL 3.3 has it, where Mesa is lenient: samples are resolved only into the same format.
static void GLAPIENTRY strict_blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0,
                                   GLint to_x1, GLint to_y1, GLbitfield mask, GLenum filter) {
    GLint read = 0, draw = 0, samples = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &draw);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)read);
    glGetIntegerv(GL_SAMPLE_BUFFERS, &samples);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)draw);
    bool converts = samples && mask & GL_COLOR_BUFFER_BIT &&
                    format_of(GL_READ_FRAMEBUFFER, GL_READ_BUFFER) !=
                        format_of(GL_DRAW_FRAMEBUFFER, GL_DRAW_BUFFER0);
    // A depth buffer with a linear filter is an invalid operation.
    if (converts || blits_fail) mask = GL_DEPTH_BUFFER_BIT, filter = GL_LINEAR;
    real_blit(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
}

static GoreResult draw_on_a_strict_driver(RenderScene *scene) {
    glBlitFramebuffer(0, 0, 0, 0, 0, 0, 0, 0, 0, GL_NEAREST); // So that epoxy has looked it up.
    real_blit = epoxy_glBlitFramebuffer;
    epoxy_glBlitFramebuffer = strict_blit;
    GoreResult result =
        gore_renderer_draw(render_scene_renderer(scene), &scene->list, &scene->view);
    epoxy_glBlitFramebuffer = real_blit;
    return result;
}

/// Fills the scene's picture from one of the host's colour attachments.
static void read_host(RenderScene *scene, const Host *host, GLenum attachment, GLuint usual) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffer);
    glReadBuffer(attachment);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, usual);
    glBlitFramebuffer(0, 0, PICTURE_SIZE, PICTURE_SIZE, 0, 0, PICTURE_SIZE, PICTURE_SIZE,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, usual);
    glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene->picture.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(a_multisampled_host_in_any_format_works_on_a_strict_driver) {
    static const GLenum formats[] = {GL_SRGB8_ALPHA8, GL_RGB8, GL_RGB10_A2, GL_RGBA16F};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        RenderScene *scene = render_scene_reset(state);
        GLuint usual = scene->view.framebuffer;
        add_slab(scene);
        Host host = host_open(scene, formats[i], GL_DEPTH24_STENCIL8, 4);
        assert_int_equal(draw_on_a_strict_driver(scene), GORE_OK);
        read_host(scene, &host, GL_COLOR_ATTACHMENT0, usual);
        expect_composite(scene);
        host_close(&host, usual);
    }
}

TEST(a_host_may_draw_straight_into_its_window) {
    RenderScene *scene = render_scene_reset(state);
    SDL_Window *usual_window = SDL_GL_GetCurrentWindow();
    SDL_GLContext usual_context = SDL_GL_GetCurrentContext();
    GoreRenderer *usual_renderer = scene->renderers[scene->quality];
    // An older kind of host, too, whose alpha test would reject what we draw.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, PICTURE_SIZE, PICTURE_SIZE, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    EXPECT(context, "%s", SDL_GetError());
    glClearColor(0, host_grey, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0);
    scene->renderers[scene->quality] = NULL;
    scene->view.framebuffer = 0;
    scene->view.over_host = true;
    add_slab(scene);
    render_scene_draw(scene);
    bool kept = glIsEnabled(GL_ALPHA_TEST);
    gore_renderer_destroy(scene->renderers[scene->quality]);
    scene->renderers[scene->quality] = usual_renderer;
    SDL_GL_MakeCurrent(usual_window, usual_context);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    assert_true(kept && render_scene_color_at(scene, v3(0, 0, -5)).x > 0.5f);
    EXPECT_NEAR_V3(render_scene_color_at(scene, v3(0, 2, -5)), v3(0, host_grey, 0), 0.003f);
}

TEST(a_failed_blit_is_an_error_and_the_hosts_own_error_is_not) {
    RenderScene *scene = render_scene_reset(state);
    GLuint usual = scene->view.framebuffer;
    Host host = host_open(scene, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    blits_fail = true;
    GoreResult failed = draw_on_a_strict_driver(scene);
    blits_fail = false;
    assert_int_equal(failed, GORE_GRAPHICS_ERROR);
    EXPECT_CONTAINS(gore_renderer_error(render_scene_renderer(scene)), "glBlitFramebuffer");
    assert_int_equal(glGetError(), GL_NO_ERROR);

    const GLenum errors[] = {GL_INVALID_ENUM, GL_INVALID_VALUE, GL_INVALID_OPERATION};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (i == 0) glEnable(GL_RGBA8);
        if (i == 1) glViewport(0, 0, -1, -1);
        if (i == 2) glBindVertexArray(UINT16_MAX);
        assert_int_equal(draw_on_a_strict_driver(scene), GORE_OK);
        assert_int_equal(glGetError(), errors[i]);
    }
    host_close(&host, usual);
}

TEST(a_deferred_host_keeps_its_other_buffers) {
    RenderScene *scene = render_scene_reset(state);
    GLuint usual = scene->view.framebuffer, normals;
    add_slab(scene);
    Host host = host_open(scene, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffer);
    glGenRenderbuffers(1, &normals);
    glBindRenderbuffer(GL_RENDERBUFFER, normals);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, PICTURE_SIZE, PICTURE_SIZE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, normals);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (const float[]){0.2f, 0.4f, 1, 1});
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_int_equal(draw_on_a_strict_driver(scene), GORE_OK);
    GLint read_buffer = 0;
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    assert_int_equal(read_buffer, GL_COLOR_ATTACHMENT1);
    read_host(scene, &host, GL_COLOR_ATTACHMENT0, usual);
    expect_composite(scene);
    read_host(scene, &host, GL_COLOR_ATTACHMENT1, usual);
    EXPECT_NEAR_V3(render_scene_color_at(scene, v3(1, 0, -5)), v3(0.2f, 0.4f, 1), 0.003f);

    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffer);
    glDrawBuffer(GL_NONE);
    assert_int_equal(draw_on_a_strict_driver(scene), GORE_INVALID_ARGUMENT);
    EXPECT_CONTAINS(gore_renderer_error(render_scene_renderer(scene)), "GL_NONE");
    glDeleteRenderbuffers(1, &normals);
    host_close(&host, usual);
}

TEST(indexed_state_is_kept_and_multisample_state_changes_nothing) {
    if (epoxy_gl_version() < 41) skip();
    RenderScene *scene = render_scene_reset(state);
    scene->quality = GORE_QUALITY_HIGH;
    add_slab(scene);
    scene->boxes[0].material.blended = true;
    scene->boxes[0].material.color[3] = 0.5f;
    render_scene_draw(scene);
    Picture plain = scene->picture;

    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    glBlendFunci(1, GL_DST_ALPHA, GL_ONE);
    glBlendEquationi(2, GL_MAX);
    glViewportIndexedf(3, 0.5f, 2, 3, 4);
    glDepthRangeIndexed(3, 0.25, 0.5);
    glEnablei(GL_SCISSOR_TEST, 3);
    render_scene_draw(scene);
    GLint factor = 0, equation = 0;
    GLfloat viewport[4], depths[2];
    glGetIntegeri_v(GL_BLEND_SRC_RGB, 1, &factor);
    glGetIntegeri_v(GL_BLEND_EQUATION_RGB, 2, &equation);
    glGetFloati_v(GL_VIEWPORT, 3, viewport);
    glGetFloati_v(GL_DEPTH_RANGE, 3, depths);
    bool kept = glIsEnabledi(GL_SCISSOR_TEST, 3) && !glIsEnabledi(GL_SCISSOR_TEST, 0) &&
                glIsEnabled(GL_SAMPLE_ALPHA_TO_ONE);
    glDisable(GL_SAMPLE_ALPHA_TO_ONE);
    glDisable(GL_SCISSOR_TEST);
    glBlendFunc(GL_ONE, GL_ZERO);
    glBlendEquation(GL_FUNC_ADD);
    assert_true(kept && factor == GL_DST_ALPHA && equation == GL_MAX);
    assert_true(viewport[0] == 0.5f && viewport[3] == 4 && depths[0] == 0.25f);
    assert_int_equal(picture_differences(&plain, &scene->picture, 0), 0);
}

/// Saves the sky's shader, and watches until that is taken up. Returns the last result.
static GoreResult save_sky(RenderScene *scene, const char *text, bool *reloaded) {
    char folder[4096];
    snprintf(folder, sizeof folder, "%s", scratch_write("sky_fragment.glsl", text, strlen(text)));
    *strrchr(folder, '/') = '\0';
    assert_int_equal(gore_renderer_watch(render_scene_renderer(scene), folder, reloaded), GORE_OK);
    assert_false(*reloaded);
    GoreResult result = gore_renderer_watch(render_scene_renderer(scene), folder, reloaded);
    assert_int_equal(gore_renderer_watch(render_scene_renderer(scene), folder, NULL), GORE_OK);
    render_scene_draw(scene);
    return result;
}

TEST(a_saved_shader_is_taken_up_and_a_bad_one_changes_nothing) {
    static const char red[] = "#include \"frame.glsl\"\r\nout vec4 result;\r\n"
                              "void main() { result = vec4(1, 0, 0, 0); }";
    static const char *const mistakes[][2] = {
        {"#include \"frame.glsl\"\nout vec4 result;\nvoid main() { result = rde; }\n",
         "sky_fragment.glsl:3: error"},
        {"\n#include \"farme.glsl\"\n", "sky_fragment.glsl:2: there is no shader \"farme.glsl\""},
        {"#include \"sky_fragment.glsl\"\n", "does it include itself?"},
        {"", "sky_fragment.glsl"}};
    RenderScene *scene = render_scene_reset(state);
    const Vec3 ahead = v3(0, 0, -1);
    bool reloaded = false;
    render_scene_draw(scene);
    assert_true(render_scene_sky_at(scene, ahead));
    assert_int_equal(save_sky(scene, red, &reloaded), GORE_OK);
    assert_true(reloaded);
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        assert_int_equal(save_sky(scene, mistakes[i][0], &reloaded), GORE_GRAPHICS_ERROR);
        EXPECT_CONTAINS(gore_renderer_error(render_scene_renderer(scene)), mistakes[i][1]);
        assert_false(reloaded);
        EXPECT_NEAR_V3(render_scene_color_at(scene, ahead), v3(1, 0, 0), 0.01f);
    }
    assert_int_equal(save_sky(scene, red, &reloaded), GORE_OK);
    assert_true(reloaded);
    assert_int_equal(gore_renderer_watch(render_scene_renderer(scene), "no/such/folder", NULL),
                     GORE_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_depths_hide_ours_and_receive_them),
        cmocka_unit_test(a_multisampled_host_with_its_own_clip_control_keeps_its_state),
        cmocka_unit_test(a_host_without_depths_or_planes_is_told_so),
        cmocka_unit_test(a_multisampled_host_in_any_format_works_on_a_strict_driver),
        cmocka_unit_test(a_host_may_draw_straight_into_its_window),
        cmocka_unit_test(a_failed_blit_is_an_error_and_the_hosts_own_error_is_not),
        cmocka_unit_test(a_deferred_host_keeps_its_other_buffers),
        cmocka_unit_test(indexed_state_is_kept_and_multisample_state_changes_nothing),
        cmocka_unit_test(a_saved_shader_is_taken_up_and_a_bad_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
