// The passes that follow the items: sky, streaks, ambient occlusion and the finished picture.
#include "render/renderer.h"

#include "render/resources/host_framebuffer.h"

static bool draw_fullscreen(GoreRenderer *renderer, ProgramKind kind) {
    if (!programs_use(&renderer->context, &renderer->programs, kind, 0)) return false;
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool pass_sky(GoreRenderer *renderer) {
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    return renderer->over_host || draw_fullscreen(renderer, PROGRAM_SKY);
}

/// One instance for each streak, in the order of the locations in streak_vertex.glsl.
static void create_streak_array(GoreRenderer *renderer) {
    static const struct {
        GLint size;
        size_t offset;
    } attributes[] = {
        {3, offsetof(GoreStreak, tail)},
        {3, offsetof(GoreStreak, head)},
        {1, offsetof(GoreStreak, width)},
        {3, offsetof(GoreStreak, color)},
    };
    glGenVertexArrays(1, &renderer->streak_vertex_array);
    glGenBuffers(1, &renderer->streak_buffer);
    glBindVertexArray(renderer->streak_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->streak_buffer);
    for (int i = 0; i < LENGTH_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].size, GL_FLOAT, GL_FALSE, sizeof(GoreStreak),
                              (const void *)attributes[i].offset);
        glVertexAttribDivisor(i, 1);
    }
}

bool pass_streaks(GoreRenderer *renderer, const GoreDrawList *list) {
    if (!list->streak_count) return true;
    RenderContext *context = &renderer->context;
    size_t size = list->streak_count * sizeof(GoreStreak);
    GoreStreak *streaks = render_reserve(context, &renderer->streak_copies, size);
    if (!streaks || !programs_use(context, &renderer->programs, PROGRAM_STREAK, 0)) return false;
    for (uint32_t i = 0; i < list->streak_count; i++) streaks[i] = *list->streaks[i];
    if (!renderer->streak_vertex_array) create_streak_array(renderer);
    glBindVertexArray(renderer->streak_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->streak_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, streaks, GL_STREAM_DRAW);
    // The scene is already tone mapped, so light is added in a way that never passes white.
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)list->streak_count);
    glDisable(GL_BLEND);
    return true;
}

static bool draw_ambient_occlusion(GoreRenderer *renderer) {
    const ViewTargets *targets = &renderer->targets;
    target_bind(&targets->occlusion);
    texture_bind(UNIT_SCENE_DEPTH, targets->scene_depth);
    if (!draw_fullscreen(renderer, PROGRAM_OCCLUSION)) return false;
    target_bind(&targets->blurred_occlusion);
    texture_bind(UNIT_OCCLUSION, targets->occlusion.color);
    return draw_fullscreen(renderer, PROGRAM_OCCLUSION_BLUR);
}

bool pass_post_process(GoreRenderer *renderer, const GoreViewDef *view) {
    ViewTargets *targets = &renderer->targets;
    glDisable(GL_DEPTH_TEST);
    if (!draw_ambient_occlusion(renderer)) return false;

    bool upscaled = targets->scene.width != view->width || targets->scene.height != view->height;
    if (!upscaled)
        host_framebuffer_bind(&renderer->context, view);
    else if (!view_targets_bind_extra(&renderer->context, targets, &targets->before_upscale,
                                      GL_RGBA8))
        return false;
    texture_bind(UNIT_COLOR, targets->scene.color);
    texture_bind(UNIT_OCCLUSION, targets->blurred_occlusion.color);
    if (!use_post_process(renderer)) return false;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (!upscaled) return true;
    host_framebuffer_bind(&renderer->context, view);
    texture_bind(UNIT_COLOR, targets->before_upscale.color);
    return draw_fullscreen(renderer, PROGRAM_UPSCALE);
}
