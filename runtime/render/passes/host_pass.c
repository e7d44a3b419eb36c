// Drawing over a host's own picture: it is copied in as the backdrop, and our depths are sent back.
#include "render/renderer.h"

static const ProgramFiles backdrop_files = {"screen_vertex.glsl", "host_backdrop_fragment.glsl"};
static const ProgramFiles depth_files = {"screen_vertex.glsl", "host_depth_fragment.glsl"};

static GLint query_attachment(GLenum attachment, GLenum parameter) {
    GLint kind = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, parameter, &value);
    return value;
}

/// Depths can be copied only between buffers of one format. 0 if the framebuffer has none.
static GLint find_depth_format(GLuint framebuffer) {
    GLenum depth = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    GLint bits = query_attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 0) return 0;
    bool stencil = query_attachment(framebuffer ? depth : GL_STENCIL,
                                    GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (query_attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24) return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits < 24 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

bool pass_copy_host(GoreRenderer *renderer, const GoreViewDef *view) {
    if (!view->over_host) return true;
    ViewTargets *targets = &renderer->targets;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, view->framebuffer);
    GLint format = find_depth_format(view->framebuffer);
    if (!format)
        return render_fail(&renderer->context, GORE_INVALID_ARGUMENT,
                           "view.over_host needs a framebuffer with a depth buffer");
    if (!view_targets_add_host(&renderer->context, targets, format)) return false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, view->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->host.framebuffer);
    glBlitFramebuffer(0, 0, view->width, view->height, 0, 0, view->width, view->height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    texture_bind(UNIT_HOST_COLOR, targets->host.color);
    texture_bind(UNIT_HOST_DEPTH, targets->host_depth);
    return true;
}

static bool write_depths(GoreRenderer *renderer, const GoreViewDef *view,
                         const ProgramFiles *files) {
    const Program *program = programs_use_files(&renderer->context, &renderer->programs, files, 0);
    if (!program) return false;
    glUniform2f(glGetUniformLocation(program->name, "host_nearness"), 1 / view->near_plane,
                1 / view->far_plane);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDepthMask(GL_TRUE);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LESS);
    return true;
}

bool pass_host_backdrop(GoreRenderer *renderer, const GoreViewDef *view) {
    return !view->over_host || write_depths(renderer, view, &backdrop_files);
}

bool pass_host_depth(GoreRenderer *renderer, const GoreViewDef *view) {
    if (!view->over_host) return true;
    glColorMaski(0, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    return write_depths(renderer, view, &depth_files);
}
