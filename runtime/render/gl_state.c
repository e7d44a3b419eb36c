#include "render/gl_state.h"

static const GLenum capabilities[] = {
    GL_CULL_FACE,         GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,       GL_STENCIL_TEST,
    GL_SCISSOR_TEST,      GL_MULTISAMPLE,
    GL_FRAMEBUFFER_SRGB,  GL_POLYGON_OFFSET_FILL,
    GL_COLOR_LOGIC_OP,    GL_RASTERIZER_DISCARD,
    GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK,
    GL_SAMPLE_COVERAGE,   GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_CLIP_DISTANCE0,    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,    GL_CLIP_DISTANCE7,
};
_Static_assert(LENGTH_OF(capabilities) == GL_STATE_CAPABILITIES,
               "one saved value for each capability");

static const GLenum unpack_settings[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
};
_Static_assert(LENGTH_OF(unpack_settings) == GL_STATE_UNPACK_SETTINGS, "one for each setting");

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

static void save_settings(GlState *saved) {
    for (int i = 0; i < GL_STATE_CAPABILITIES; i++)
        saved->capabilities[i] = glIsEnabled(capabilities[i]);
    for (int i = 0; i < GL_STATE_UNPACK_SETTINGS; i++)
        glGetIntegerv(unpack_settings[i], &saved->unpack[i]);
    glGetIntegerv(GL_VIEWPORT, saved->viewport);
    glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    glGetIntegerv(GL_CULL_FACE_MODE, &saved->cull_face);
    glGetIntegerv(GL_FRONT_FACE, &saved->front_face);
    glGetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
    glGetIntegerv(GL_BLEND_EQUATION_RGB, &saved->blend_equations[0]);
    glGetIntegerv(GL_BLEND_EQUATION_ALPHA, &saved->blend_equations[1]);
    glGetIntegerv(GL_BLEND_SRC_RGB, &saved->blend_factors[0]);
    glGetIntegerv(GL_BLEND_DST_RGB, &saved->blend_factors[1]);
    glGetIntegerv(GL_BLEND_SRC_ALPHA, &saved->blend_factors[2]);
    glGetIntegerv(GL_BLEND_DST_ALPHA, &saved->blend_factors[3]);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
    for (int i = 0; i < GL_STATE_DRAW_BUFFERS; i++) {
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, saved->color_masks[i]);
        saved->blending[i] = glIsEnabledi(GL_BLEND, i);
    }
    glGetDoublev(GL_DEPTH_RANGE, saved->depth_range);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->polygon_offset[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->polygon_offset[1]);
}

void gl_state_save_and_reset(const RenderContext *context, GlState *saved) {
    saved->clip_origin = 0;
    if (context->has_clip_control) {
        glGetIntegerv(GL_CLIP_ORIGIN, &saved->clip_origin);
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &saved->clip_depths);
    }
    save_bindings(saved);
    save_settings(saved);
    const GlState initial = {
        .unpack = {4},
        .active_texture = GL_TEXTURE0,
        .polygon_mode = {GL_FILL},
        .cull_face = GL_BACK,
        .front_face = GL_CCW,
        .depth_function = GL_LESS,
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        .depth_mask = GL_TRUE,
        .clip_origin = context->has_clip_control ? GL_LOWER_LEFT : 0,
        .clip_depths = GL_NEGATIVE_ONE_TO_ONE,
        .depth_range = {0, 1},
        .program = saved->program,
    };
    gl_state_restore(&initial);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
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

void gl_state_restore(const GlState *saved) {
    restore_bindings(saved);
    for (int i = 0; i < GL_STATE_CAPABILITIES; i++)
        gl_set_enabled(capabilities[i], saved->capabilities[i]);
    for (int i = 0; i < GL_STATE_UNPACK_SETTINGS; i++)
        glPixelStorei(unpack_settings[i], saved->unpack[i]);
    glViewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    glPolygonMode(GL_FRONT_AND_BACK, saved->polygon_mode[0]);
    glCullFace(saved->cull_face);
    glFrontFace(saved->front_face);
    glDepthFunc(saved->depth_function);
    glBlendEquationSeparate(saved->blend_equations[0], saved->blend_equations[1]);
    glBlendFuncSeparate(saved->blend_factors[0], saved->blend_factors[1], saved->blend_factors[2],
                        saved->blend_factors[3]);
    glDepthMask(saved->depth_mask);
    for (int i = 0; i < GL_STATE_DRAW_BUFFERS; i++) {
        const GLboolean *mask = saved->color_masks[i];
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        (saved->blending[i] ? glEnablei : glDisablei)(GL_BLEND, i);
    }
    if (saved->clip_origin) glClipControl(saved->clip_origin, saved->clip_depths);
    glDepthRange(saved->depth_range[0], saved->depth_range[1]);
    glPolygonOffset(saved->polygon_offset[0], saved->polygon_offset[1]);
}
