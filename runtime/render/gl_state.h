// Keeps the host's GL state and the renderer's apart.
#pragma once

#include "render/render_context.h"

enum { GL_STATE_CAPABILITIES = 22, GL_STATE_UNPACK_SETTINGS = 7, GL_STATE_DRAW_BUFFERS = 8 };

/// All the state that the renderer changes.
typedef struct GlState {
    GLboolean capabilities[GL_STATE_CAPABILITIES];
    GLint unpack[GL_STATE_UNPACK_SETTINGS];
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer;
    GLint array_buffer, unpack_buffer, uniform_buffer, block_buffer;
    GLint64 block_start, block_size;
    GLint active_texture, textures[UNIT_COUNT], samplers[UNIT_COUNT];
    GLint viewport[4], polygon_mode[2], cull_face, front_face, depth_function;
    GLint blend_equations[2], blend_factors[4];
    GLboolean depth_mask, color_masks[GL_STATE_DRAW_BUFFERS][4], blending[GL_STATE_DRAW_BUFFERS];
    GLint clip_origin, clip_depths; ///< 0 where GL has no clip control.
    GLdouble depth_range[2];
    GLfloat polygon_offset[2];
} GlState;

/// Saves the host's state, and sets GL's initial one with back faces to be culled.
void gl_state_save_and_reset(const RenderContext *context, GlState *saved);
void gl_state_restore(const GlState *saved);

void gl_set_enabled(GLenum capability, bool on);
