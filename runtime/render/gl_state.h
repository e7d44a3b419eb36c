// Keeps the host's GL state and the renderer's apart.
#pragma once

#include "render/render_context.h"

enum {
    GL_STATE_CAPABILITIES = 26,
    GL_STATE_UNPACK_SETTINGS = 7,
    GL_STATE_DRAW_BUFFERS = 16,
    GL_STATE_VIEWPORTS = 32,
};

/// What each draw buffer has of its own.
typedef struct DrawBufferState {
    GLboolean color_mask[4], blending;
    GLint equations[2], factors[4];
} DrawBufferState;

typedef struct ViewportState {
    GLfloat rectangle[4];
    GLdouble depth_range[2];
    GLint scissor_box[4];
    GLboolean scissor_test;
} ViewportState;

/// All the state that the renderer changes.
typedef struct GlState {
    GLboolean capabilities[GL_STATE_CAPABILITIES];
    GLint unpack[GL_STATE_UNPACK_SETTINGS];
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer;
    GLint array_buffer, unpack_buffer, uniform_buffer, block_buffer;
    GLint64 block_start, block_size;
    GLint active_texture, textures[UNIT_COUNT], samplers[UNIT_COUNT];
    GLint polygon_mode[2], cull_face, front_face, depth_function, provoking_vertex;
    GLboolean depth_mask;
    DrawBufferState draw_buffers[GL_STATE_DRAW_BUFFERS];
    ViewportState viewports[GL_STATE_VIEWPORTS];
    GLint clip_origin, clip_depths;
    GLfloat polygon_offset[2];
} GlState;

GlLimits gl_find_limits(void);
/// Saves the host's state, and sets GL's initial one with back faces to be culled.
void gl_state_save_and_reset(const RenderContext *context, GlState *saved);
void gl_state_restore(const RenderContext *context, const GlState *saved);

void gl_set_enabled(GLenum capability, bool on);
