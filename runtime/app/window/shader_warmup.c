#include "app/window/shader_warmup.h"

typedef struct SceneLoad {
    GoreWorld *world;
    GoreScriptDef script;
    void (*meanwhile)(void *context);
    void *context;
} SceneLoad;

/// Returns whether the scene has started, and has had a tick in which to spawn its enemies.
static int load_scene(void *context) {
    SceneLoad *load = context;
    load->meanwhile(load->context);
    return gore_world_load(load->world, &load->script) == GORE_OK &&
           gore_world_start_scene(load->world) == GORE_OK &&
           gore_world_tick(load->world) == GORE_OK;
}

/// A failure is left for the first frame to meet and report.
static void preload(Screen *screen, const GoreDrawList *list) {
    GoreViewDef view = gore_view_def();
    view.framebuffer = display_framebuffer(screen->display);
    display_size(screen->display, &view.width, &view.height);
    GoreRendererPreloadDef def = gore_renderer_preload_def();
    def.list = list;
    // A software rasteriser takes seconds over these, so there they wait for their first use.
    def.cavities = def.melting = def.xrays =
        gore_renderer_quality(screen->renderer) != GORE_QUALITY_LOW;
    gore_renderer_preload(screen->renderer, &def, &view);
    SDL_PumpEvents(); // Otherwise the desktop reports the window as not responding.
}

void shaders_warm_up(Screen *screen, GoreWorld *world, const char *path, const char *fallback_scene,
                     void (*meanwhile)(void *context), void *context) {
    SceneLoad load = {world, gore_script_def(), meanwhile, context};
    load.script.path = path;
    load.script.fallback_scene = fallback_scene;
    const size_t stack_bytes = 8 << 20; // As the main thread has.
    SDL_Thread *loader = SDL_CreateThreadWithStackSize(load_scene, "load", stack_bytes, &load);
    preload(screen, NULL);
    int loaded = 0;
    SDL_WaitThread(loader, &loaded);
    if (!loader) meanwhile(context);
    if (loaded) preload(screen, gore_world_draw_list(world));
}
