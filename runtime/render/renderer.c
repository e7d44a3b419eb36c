#include "render/renderer.h"

#include "base/defaults.h"
#include "base/host_state.h"
#include "render/gl_state.h"
#include "render/resources/host_framebuffer.h"

#include <stdio.h>
#include <string.h>

static const QualitySettings low_quality = {
    .max_scene_pixels = 960 * 540,
    .samples = 1,
    .occlusion_divisor = 3,
    .shadow_size = 768,
    .cascade_count = 3,
    .cascade_radii = {2.5f, 9, 36},
    .level_texture_size = 512,
    .item_lights = 4,
    .lod_pixels = 1.25f,
    .splits_items = true,
};

static const QualitySettings high_quality = {
    .high = true,
    .max_scene_pixels = 7680 * 4320,
    .samples = 4,
    .occlusion_divisor = 1,
    .shadow_size = 2048,
    .cascade_count = 4,
    .cascade_radii = {2.5f, 6.5f, 17, 45},
    .level_texture_size = 1024,
    .item_lights = MAX_ITEM_LIGHTS,
    .lod_pixels = 0.5f,
};

static const float max_anisotropy = 8;

DEFINE_DEFAULTS(GoreRendererDef, gore_renderer_def);

DEFINE_DEFAULTS(GoreRendererPreloadDef, gore_renderer_preload_def, .cavities = true,
                .melting = true, .xrays = true);

DEFINE_DEFAULTS(GoreViewDef, gore_view_def,
                .camera = {.forward = {0, 0, -1}, .up = {0, 1, 0}, .field_of_view = GLM_PIf / 3},
                .near_plane = 0.1f, .far_plane = 1000);

static bool is_software(const char *gl_renderer) {
    static const char *const names[] = {"llvmpipe",          "softpipe",    "SwiftShader",
                                        "Software Renderer", "GDI Generic", "Basic Render"};
    for (int i = 0; i < LENGTH_OF(names); i++)
        if (strstr(gl_renderer, names[i])) return true;
    return false;
}

static bool start(GoreRenderer *renderer, GoreQuality quality) {
    RenderContext *context = &renderer->context;
    const char *name = (const char *)glGetString(GL_RENDERER);
    if (!name) return render_fail(context, GORE_GRAPHICS_ERROR, "no OpenGL context is current");
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33)
        return render_fail(context, GORE_GRAPHICS_ERROR, "OpenGL 3.3 is needed, and this is %s",
                           (const char *)glGetString(GL_VERSION));
    bool high = quality == GORE_QUALITY_AUTO ? !is_software(name) : quality == GORE_QUALITY_HIGH;
    context->quality = high ? high_quality : low_quality;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &context->largest_texture);
    context->gl = gl_find_limits();
    context->anisotropy = 1;
    if (high && !is_software(name) && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &context->anisotropy);
        context->anisotropy = fminf(context->anisotropy, max_anisotropy);
    }

    GlState saved;
    gl_state_save_and_reset(context, &saved);
    renderer->has_gl_objects = true;
    glGenBuffers(1, &renderer->view_buffer);
    glGenVertexArrays(1, &renderer->empty_vertex_array);
    bool started = shadow_targets_create(context, &renderer->shadows) &&
                   programs_use(context, &renderer->programs, PROGRAM_POST_PROCESS, 0);
    gl_state_restore(context, &saved);
    return started;
}

GoreResult gore_renderer_create(const GoreRendererDef *def, GoreRenderer **result) {
    if (!result) return GORE_INVALID_ARGUMENT;
    *result = NULL;
    if (!def || def->size < offsetof(GoreRendererDef, log) ||
        (unsigned)def->quality > GORE_QUALITY_HIGH)
        return GORE_INVALID_ARGUMENT;
    GoreRenderer *renderer = render_reallocate(&def->allocator, NULL, sizeof *renderer);
    if (!renderer) return GORE_OUT_OF_MEMORY;
    *renderer = (GoreRenderer){.context.allocator = def->allocator};
    if (def->size >= sizeof *def) renderer->context.log = def->log;
    renderer->ready = start(renderer, def->quality);
    GoreResult outcome = renderer->context.result;
    if (renderer->ready || outcome == GORE_GRAPHICS_ERROR)
        *result = renderer;
    else
        gore_renderer_destroy(renderer);
    return outcome;
}

void gore_renderer_destroy(GoreRenderer *renderer) {
    if (!renderer) return;
    RenderContext *context = &renderer->context;
    if (renderer->has_gl_objects) {
        blood_pass_destroy(renderer);
        liquid_pass_destroy(renderer);
        cinematic_pass_destroy(renderer);
        programs_destroy(context, &renderer->programs);
        resource_cache_destroy(context, &renderer->cache);
        detail_textures_destroy(&renderer->details);
        view_targets_destroy(&renderer->targets);
        shadow_targets_destroy(&renderer->shadows);
        frame_items_destroy(context, &renderer->items);
        glDeleteBuffers(1, &renderer->view_buffer);
        glDeleteBuffers(1, &renderer->streak_buffer);
        glDeleteVertexArrays(1, &renderer->empty_vertex_array);
        glDeleteVertexArrays(1, &renderer->streak_vertex_array);
        heap_buffer_free(&context->allocator, &renderer->streak_copies);
    }
    GoreAllocator allocator = context->allocator;
    render_reallocate(&allocator, renderer, 0);
}

const char *gore_renderer_error(const GoreRenderer *renderer) {
    return renderer ? renderer->context.message : "there is no renderer";
}

GoreQuality gore_renderer_quality(const GoreRenderer *renderer) {
    return renderer && renderer->context.quality.high ? GORE_QUALITY_HIGH : GORE_QUALITY_LOW;
}

static bool check_list(RenderContext *context, const GoreDrawList *list) {
    if (!list || !list->environment)
        return render_fail(context, GORE_INVALID_ARGUMENT, "the list or its environment is null");
    if (list->item_count && !list->items)
        return render_fail(context, GORE_INVALID_ARGUMENT, "items is null");
    for (uint32_t i = 0; i < list->light_count; i++)
        if (!list->lights || !list->lights[i])
            return render_fail(context, GORE_INVALID_ARGUMENT, "lights[%u] is null", i);
    for (uint32_t i = 0; i < list->streak_count; i++)
        if (!list->streaks || !list->streaks[i])
            return render_fail(context, GORE_INVALID_ARGUMENT, "streaks[%u] is null", i);
    return true;
}

static bool check_view(RenderContext *context, const GoreViewDef *view) {
    if (!view || view->size < sizeof *view)
        return render_fail(context, GORE_INVALID_ARGUMENT, "start the view from gore_view_def()");
    int largest = context->largest_texture;
    if (view->width < 1 || view->height < 1 || view->width > largest || view->height > largest)
        return render_fail(context, GORE_INVALID_ARGUMENT,
                           "view.width and view.height are %d and %d, not from 1 to %d",
                           view->width, view->height, largest);
    if (view->framebuffer && !glIsFramebuffer(view->framebuffer))
        return render_fail(context, GORE_INVALID_ARGUMENT, "view.framebuffer names no framebuffer");
    bool planes_differ =
        view->near_plane > 0 && view->far_plane > 0 && view->near_plane != view->far_plane;
    if (view->over_host && !planes_differ)
        return render_fail(
            context, GORE_INVALID_ARGUMENT,
            "view.near_plane and view.far_plane are %g and %g; they must differ, and be above 0",
            view->near_plane, view->far_plane);
    return true;
}

bool renderer_draw_frame(GoreRenderer *renderer, const GoreDrawList *list,
                         const GoreViewDef *view) {
    RenderContext *context = &renderer->context;
    // A preload draws several frames, and the last passes leave these changed.
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (int unit = 0; context->preloading && unit < UNIT_COUNT; unit++) texture_bind(unit, 0);
    renderer->over_host = view->over_host;
    context->full_detail = view->full_detail;
    renderer->counts = (GoreDrawCounts){.items = list->item_count};
    if (!host_framebuffer_check(context, view) ||
        !frame_view_build(context, list->environment, view, &renderer->view) ||
        !view_targets_fit(context, &renderer->targets, view->width, view->height, !view->over_host))
        return false;
    renderer->view.forward.w = 2 * renderer->view.up.w / (float)renderer->targets.scene.height;
    if (!frame_items_gather(context, &renderer->items, &renderer->cache, list, &renderer->view) ||
        !detail_textures_bind_clouds(context, &renderer->details))
        return false;
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, renderer->view_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof renderer->view, &renderer->view, GL_STREAM_DRAW);
    return pass_copy_host(renderer, view) && pass_shadows(renderer, list) &&
           pass_blood_maps(renderer, list) && pass_clear(renderer) &&
           pass_host_backdrop(renderer, view) && pass_items(renderer, list) && pass_sky(renderer) &&
           pass_decals(renderer, list) && pass_blood(renderer, list) &&
           pass_blended_items(renderer, list) && pass_cinematic(renderer, list) &&
           pass_liquid(renderer, list) && pass_streaks(renderer, list) &&
           pass_post_process(renderer, view) && pass_host_depth(renderer, view);
}

static void warn_of_loading(const RenderContext *context) {
    if (!context->log.write || context->programs_compiled + context->textures_uploaded == 0) return;
    char message[256];
    snprintf(message, sizeof message,
             "a frame had to wait for %d shaders to compile and %d textures to upload; "
             "gore_renderer_preload does that beforehand",
             context->programs_compiled, context->textures_uploaded);
    HOST_CALL(context->log.write(context->log.context, GORE_LOG_WARNING, message));
}

GoreResult gore_renderer_draw(GoreRenderer *renderer, const GoreDrawList *list,
                              const GoreViewDef *view) {
    if (!renderer) return GORE_INVALID_ARGUMENT;
    if (!renderer->ready) return GORE_GRAPHICS_ERROR;
    RenderContext *context = &renderer->context;
    if (!check_list(context, list) || !check_view(context, view)) return context->result;
    GlState saved;
    gl_state_save_and_reset(context, &saved);
    renderer->programs.in_use = 0;
    context->programs_compiled = context->textures_uploaded = 0;
    bool drawn = renderer_draw_frame(renderer, list, view);
    gl_state_restore(context, &saved);
    resource_cache_end_frame(context, &renderer->cache);
    warn_of_loading(context);
    return drawn ? GORE_OK : context->result;
}

GoreResult gore_renderer_preload(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                                 const GoreViewDef *view) {
    if (!renderer) return GORE_INVALID_ARGUMENT;
    if (!renderer->ready) return GORE_GRAPHICS_ERROR;
    RenderContext *context = &renderer->context;
    if (!def || def->size < offsetof(GoreRendererPreloadDef, xrays) + sizeof def->xrays) {
        render_fail(context, GORE_INVALID_ARGUMENT,
                    "start the definition from gore_renderer_preload_def()");
        return context->result;
    }
    if ((def->list && !check_list(context, def->list)) || !check_view(context, view))
        return context->result;
    GlState saved;
    gl_state_save_and_reset(context, &saved);
    renderer->programs.in_use = 0;
    GoreDrawCounts last_frame = renderer->counts;
    bool loaded = renderer_preload(renderer, def, view);
    renderer->counts = last_frame;
    gl_state_restore(context, &saved);
    return loaded ? GORE_OK : context->result;
}

const GoreDrawCounts *gore_renderer_counts(const GoreRenderer *renderer) {
    return renderer ? &renderer->counts : NULL;
}

static bool watch(GoreRenderer *renderer, const char *folder, bool *reloaded) {
    RenderContext *context = &renderer->context;
    Programs *programs = &renderer->programs;
    uint64_t stamp = 0;
    if (!folder || !shader_folder_stamp(folder, &stamp))
        return render_fail(context, GORE_INVALID_ARGUMENT, "%s: cannot read this folder",
                           folder ? folder : "null");
    if (programs->late_error[0]) {
        render_fail(context, GORE_GRAPHICS_ERROR, "%s", programs->late_error);
        programs->late_error[0] = '\0';
        programs->failed_last = true;
        return false;
    }
    if (!programs_are_stale(programs, stamp)) return true;
    GlState saved;
    gl_state_save_and_reset(context, &saved);
    programs->in_use = 0;
    bool built = programs_reload(context, programs, folder, reloaded);
    gl_state_restore(context, &saved);
    return built;
}

GoreResult gore_renderer_watch(GoreRenderer *renderer, const char *folder, bool *reloaded) {
    bool ignored = false;
    if (!reloaded) reloaded = &ignored;
    *reloaded = false;
    if (!renderer) return GORE_INVALID_ARGUMENT;
    if (!renderer->ready) return GORE_GRAPHICS_ERROR;
    return watch(renderer, folder, reloaded) ? GORE_OK : renderer->context.result;
}
