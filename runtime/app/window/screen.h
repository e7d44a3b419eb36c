// A display with a renderer on it.
#pragma once

#include "app/options.h"
#include "app/window/display.h"

#include <gore/gore.h>

typedef struct Screen {
    Display *display;
    GoreRenderer *renderer;
    char *shader_folder;
    bool has_no_shader_folder;
} Screen;

/// These print the reason when they fail. Close a screen even if it failed to open.
bool screen_open(Screen *screen, Size size, GoreQuality quality, bool visible);
bool screen_draw(Screen *screen, GoreWorld *world);
/// Reloads the saved shaders in $GORE_SHADERS, or else in the checkout that holds the app.
/// Returns the error in one that was just saved, or null.
const char *screen_watch_shaders(Screen *screen, bool *reloaded);
/// Through another camera than the world's, and without the look that a cam gives its own.
bool screen_draw_from(Screen *screen, GoreWorld *world, const GoreCamera *camera);
void screen_close(Screen *screen);
