#include "player/screen.h"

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

bool screen_draw(Screen *screen, GoreWorld *world) {
    GoreViewDef view = gore_view_def();
    view.camera = gore_world_camera(world);
    view.framebuffer = display_framebuffer(screen->display);
    display_size(screen->display, &view.width, &view.height);
    const GoreDrawList *list = gore_world_draw_list(world);
    if (list && gore_renderer_draw(screen->renderer, list, &view) == GORE_OK) return true;
    fprintf(stderr, "gore: cannot draw: %s\n",
            list ? gore_renderer_error(screen->renderer) : gore_world_error(world));
    return false;
}

void screen_close(Screen *screen) {
    gore_renderer_destroy(screen->renderer);
    if (screen->display) display_close(screen->display);
}
