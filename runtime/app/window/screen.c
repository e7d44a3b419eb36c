#include "app/window/screen.h"

#include <gore/internal/workbench.h>

bool screen_open(Screen *screen, Size size, GoreQuality quality, bool visible) {
    *screen = (Screen){.display = display_open("Gore", size.width, size.height, visible)};
    if (!screen->display) {
        fprintf(stderr, "gore: cannot start OpenGL 3.3: %s\n", SDL_GetError());
        return false;
    }
    GoreRendererDef def = gore_renderer_def();
    def.quality = quality;
    GoreResult result = gore_renderer_create(&def, &screen->renderer);
    if (result == GORE_OK) return true;
    fprintf(stderr, "gore: cannot start the renderer: %s\n",
            screen->renderer ? gore_renderer_error(screen->renderer)
                             : gore_result_describe(result));
    return false;
}

static bool draw(Screen *screen, const GoreWorld *world, const GoreDrawList *list,
                 GoreCamera camera) {
    GoreViewDef view = gore_view_def();
    view.camera = camera;
    view.framebuffer = display_framebuffer(screen->display);
    display_size(screen->display, &view.width, &view.height);
    if (list && gore_renderer_draw(screen->renderer, list, &view) == GORE_OK) return true;
    fprintf(stderr, "gore: cannot draw: %s\n",
            list ? gore_renderer_error(screen->renderer) : gore_world_error(world));
    return false;
}

const char *screen_watch_shaders(Screen *screen, bool *reloaded) {
    *reloaded = false;
    if (screen->has_no_shader_folder) return NULL;
    if (!screen->shader_folder) {
        const char *from_environment = SDL_getenv("GORE_SHADERS");
        char *base = SDL_GetBasePath();
        SDL_asprintf(&screen->shader_folder, "%s%s",
                     from_environment ? from_environment
                     : base           ? base
                                      : "",
                     from_environment ? "" : "../../runtime/render/shaders");
        SDL_free(base);
    }
    GoreResult result = gore_renderer_watch(screen->renderer, screen->shader_folder, reloaded);
    screen->has_no_shader_folder = result == GORE_INVALID_ARGUMENT;
    bool is_installed = screen->has_no_shader_folder && !SDL_getenv("GORE_SHADERS");
    return result == GORE_OK || is_installed ? NULL : gore_renderer_error(screen->renderer);
}

bool screen_draw(Screen *screen, GoreWorld *world) {
    GoreCamera camera = gore_world_camera(world);
    return draw(screen, world, gore_world_draw_list(world), camera);
}

bool screen_draw_from(Screen *screen, GoreWorld *world, const GoreCamera *camera) {
    return draw(screen, world, gore_workbench_draw_list(world, camera), *camera);
}

void screen_close(Screen *screen) {
    SDL_free(screen->shader_folder);
    gore_renderer_destroy(screen->renderer);
    if (screen->display) display_close(screen->display);
}
