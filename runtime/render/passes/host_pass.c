// Drawing over a host's own picture: it is copied in as the backdrop, and our depths are sent back.
#include "render/renderer.h"

#include "render/resources/host_framebuffer.h"

static const ProgramFiles backdrop_files = {"screen_vertex.glsl", "host_backdrop_fragment.glsl"};
static const ProgramFiles depth_files = {"screen_vertex.glsl", "host_depth_fragment.glsl"};

bool pass_copy_host(GoreRenderer *renderer, const GoreViewDef *view) {
    if (!view->over_host) return true;
    ViewTargets *targets = &renderer->targets;
    if (!host_framebuffer_copy(&renderer->context, view, targets)) return false;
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
