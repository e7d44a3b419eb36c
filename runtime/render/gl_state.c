#include "render/gl_state.h"

/// The last three are not in every GL: see `has_capability`.
static const GLenum capabilities[] = {
    GL_CULL_FACE,           GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,         GL_STENCIL_TEST,
    GL_MULTISAMPLE,         GL_FRAMEBUFFER_SRGB,
    GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
    GL_COLOR_LOGIC_OP,      GL_RASTERIZER_DISCARD,
    GL_PRIMITIVE_RESTART,   GL_SAMPLE_MASK,
    GL_SAMPLE_COVERAGE,     GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,      GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,      GL_SAMPLE_SHADING,
    GL_ALPHA_TEST,          GL_POLYGON_STIPPLE,
};
_Static_assert(LENGTH_OF(capabilities) == GL_STATE_CAPABILITIES,
               "one saved value for each capability");

static const GLenum unpack_settings[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
};
_Static_assert(LENGTH_OF(unpack_settings) == GL_STATE_UNPACK_SETTINGS, "one for each setting");

static bool has(int version, const char *extension) {
    return epoxy_gl_version() >= version || epoxy_has_gl_extension(extension);
}

GlLimits gl_find_limits(void) {
    GLint draw_buffers = 1, viewports = 1, profile = 0;
    glGetIntegerv(GL_MAX_DRAW_BUFFERS, &draw_buffers);
    if (has(41, "GL_ARB_viewport_array")) glGetIntegerv(GL_MAX_VIEWPORTS, &viewports);
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return (GlLimits){.draw_buffers = draw_buffers < GL_STATE_DRAW_BUFFERS ? draw_buffers
                                                                           : GL_STATE_DRAW_BUFFERS,
                      .viewports = viewports < GL_STATE_VIEWPORTS ? viewports : GL_STATE_VIEWPORTS,
                      .has_clip_control = has(45, "GL_ARB_clip_control"),
                      .has_indexed_blending = has(40, "GL_ARB_draw_buffers_blend"),
                      .has_sample_shading = has(40, "GL_ARB_sample_shading"),
                      .is_compatibility_profile = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT};
}

static bool has_capability(const GlLimits *gl, GLenum capability) {
    if (capability == GL_SAMPLE_SHADING) return gl->has_sample_shading;
    return (capability != GL_ALPHA_TEST && capability != GL_POLYGON_STIPPLE) ||
           gl->is_compatibility_profile;
}

void gl_set_enabled(GLenum capability, bool on) {
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
}

static GLenum binding_query(GLenum target) {
    switch (target) {
    case GL_TEXTURE_BUFFER:
        return GL_TEXTURE_BINDING_BUFFER;
    case GL_TEXTURE_2D_ARRAY:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_TEXTURE_3D:
        return GL_TEXTURE_BINDING_3D;
    default:
        return GL_TEXTURE_BINDING_2D;
    }
}

static void save_bindings(GlState *saved) {
    glGetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->draw_framebuffer);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved->read_framebuffer);
    glGetIntegerv(GL_RENDERBUFFER_BINDING, &saved->renderbuffer);
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &saved->array_buffer);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &saved->unpack_buffer);
    glGetIntegerv(GL_UNIFORM_BUFFER_BINDING, &saved->uniform_buffer);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, FRAME_BLOCK_BINDING, &saved->block_buffer);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, FRAME_BLOCK_BINDING, &saved->block_start);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, FRAME_BLOCK_BINDING, &saved->block_size);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_texture);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(binding_query(texture_unit_target(unit)), &saved->textures[unit]);
        glGetIntegerv(GL_SAMPLER_BINDING, &saved->samplers[unit]);
    }
}

static void save_draw_buffer(const GlLimits *gl, GLuint index, DrawBufferState *saved) {
    static const GLenum names[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
                                   GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA};
    glGetBooleani_v(GL_COLOR_WRITEMASK, index, saved->color_mask);
    saved->blending = glIsEnabledi(GL_BLEND, index);
    for (int i = 0; i < LENGTH_OF(names); i++) {
        GLint *value = i < 2 ? &saved->equations[i] : &saved->factors[i - 2];
        if (gl->has_indexed_blending)
            glGetIntegeri_v(names[i], index, value);
        else
            glGetIntegerv(names[i], value);
    }
}

static void save_viewport(const GlLimits *gl, GLuint index, ViewportState *saved) {
    if (gl->viewports > 1) {
        glGetFloati_v(GL_VIEWPORT, index, saved->rectangle);
        glGetDoublei_v(GL_DEPTH_RANGE, index, saved->depth_range);
        glGetIntegeri_v(GL_SCISSOR_BOX, index, saved->scissor_box);
        saved->scissor_test = glIsEnabledi(GL_SCISSOR_TEST, index);
    } else {
        glGetFloatv(GL_VIEWPORT, saved->rectangle);
        glGetDoublev(GL_DEPTH_RANGE, saved->depth_range);
        glGetIntegerv(GL_SCISSOR_BOX, saved->scissor_box);
        saved->scissor_test = glIsEnabled(GL_SCISSOR_TEST);
    }
}

static void save_settings(const GlLimits *gl, GlState *saved) {
    for (int i = 0; i < GL_STATE_CAPABILITIES; i++)
        saved->capabilities[i] =
            has_capability(gl, capabilities[i]) && glIsEnabled(capabilities[i]);
    for (int i = 0; i < GL_STATE_UNPACK_SETTINGS; i++)
        glGetIntegerv(unpack_settings[i], &saved->unpack[i]);
    for (int i = 0; i < gl->draw_buffers; i++) save_draw_buffer(gl, i, &saved->draw_buffers[i]);
    for (int i = 0; i < gl->viewports; i++) save_viewport(gl, i, &saved->viewports[i]);
    glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    glGetIntegerv(GL_CULL_FACE_MODE, &saved->cull_face);
    glGetIntegerv(GL_FRONT_FACE, &saved->front_face);
    glGetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
    glGetIntegerv(GL_PROVOKING_VERTEX, &saved->provoking_vertex);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->polygon_offset[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->polygon_offset[1]);
    if (!gl->has_clip_control) return;
    glGetIntegerv(GL_CLIP_ORIGIN, &saved->clip_origin);
    glGetIntegerv(GL_CLIP_DEPTH_MODE, &saved->clip_depths);
}

void gl_state_save_and_reset(const RenderContext *context, GlState *saved) {
    save_bindings(saved);
    save_settings(&context->gl, saved);
    GlState initial = {
        .unpack = {4},
        .active_texture = GL_TEXTURE0,
        .polygon_mode = {GL_FILL},
        .cull_face = GL_BACK,
        .front_face = GL_CCW,
        .depth_function = GL_LESS,
        .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
        .depth_mask = GL_TRUE,
        .clip_origin = GL_LOWER_LEFT,
        .clip_depths = GL_NEGATIVE_ONE_TO_ONE,
        .program = saved->program,
    };
    for (int i = 0; i < GL_STATE_DRAW_BUFFERS; i++) {
        initial.draw_buffers[i] =
            (DrawBufferState){.color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
                              .equations = {GL_FUNC_ADD, GL_FUNC_ADD},
                              .factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}};
    }
    for (int i = 0; i < GL_STATE_VIEWPORTS; i++) initial.viewports[i].depth_range[1] = 1;
    gl_state_restore(context, &initial);
    glEnable(GL_MULTISAMPLE);
}

static void restore_bindings(const GlState *saved) {
    // A program that its owner deleted while it was in use went when the renderer left it.
    glUseProgram(glIsProgram(saved->program) ? saved->program : 0);
    glBindVertexArray(saved->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, saved->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
    glBindBuffer(GL_ARRAY_BUFFER, saved->array_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    if (saved->block_buffer && saved->block_size)
        glBindBufferRange(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, saved->block_buffer,
                          saved->block_start, saved->block_size);
    else
        glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, saved->block_buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, saved->uniform_buffer);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        texture_bind(unit, saved->textures[unit]);
        glBindSampler(unit, saved->samplers[unit]);
    }
    glActiveTexture(saved->active_texture);
}

static void restore_draw_buffer(const GlLimits *gl, GLuint index, const DrawBufferState *saved) {
    const GLboolean *mask = saved->color_mask;
    const GLint *equations = saved->equations, *factors = saved->factors;
    glColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
    (saved->blending ? glEnablei : glDisablei)(GL_BLEND, index);
    // The plain calls set every buffer, and only the plain equation takes the advanced modes.
    if (index == 0) {
        if (equations[0] == equations[1])
            glBlendEquation(equations[0]);
        else
            glBlendEquationSeparate(equations[0], equations[1]);
        glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    } else if (gl->has_indexed_blending) {
        if (equations[0] == equations[1])
            glBlendEquationi(index, equations[0]);
        else
            glBlendEquationSeparatei(index, equations[0], equations[1]);
        glBlendFuncSeparatei(index, factors[0], factors[1], factors[2], factors[3]);
    }
}

static void restore_viewport(const GlLimits *gl, GLuint index, const ViewportState *saved) {
    const GLfloat *box = saved->rectangle;
    const GLint *scissor = saved->scissor_box;
    if (gl->viewports > 1) {
        glViewportIndexedfv(index, box);
        glScissorIndexedv(index, saved->scissor_box);
        glDepthRangeIndexed(index, saved->depth_range[0], saved->depth_range[1]);
        (saved->scissor_test ? glEnablei : glDisablei)(GL_SCISSOR_TEST, index);
    } else {
        glViewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
        glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
        glDepthRange(saved->depth_range[0], saved->depth_range[1]);
        gl_set_enabled(GL_SCISSOR_TEST, saved->scissor_test);
    }
}

void gl_state_restore(const RenderContext *context, const GlState *saved) {
    const GlLimits *gl = &context->gl;
    restore_bindings(saved);
    for (int i = 0; i < GL_STATE_CAPABILITIES; i++) {
        if (has_capability(gl, capabilities[i]))
            gl_set_enabled(capabilities[i], saved->capabilities[i]);
    }
    for (int i = 0; i < GL_STATE_UNPACK_SETTINGS; i++)
        glPixelStorei(unpack_settings[i], saved->unpack[i]);
    for (int i = 0; i < gl->draw_buffers; i++) restore_draw_buffer(gl, i, &saved->draw_buffers[i]);
    for (int i = 0; i < gl->viewports; i++) restore_viewport(gl, i, &saved->viewports[i]);
    glPolygonMode(GL_FRONT_AND_BACK, saved->polygon_mode[0]);
    glCullFace(saved->cull_face);
    glFrontFace(saved->front_face);
    glDepthFunc(saved->depth_function);
    glProvokingVertex(saved->provoking_vertex);
    glDepthMask(saved->depth_mask);
    glPolygonOffset(saved->polygon_offset[0], saved->polygon_offset[1]);
    if (gl->has_clip_control) glClipControl(saved->clip_origin, saved->clip_depths);
}
