// A display with a renderer on it.
#pragma once

#include "player/display.h"
#include "player/options.h"

#include <gore/gore.h>

typedef struct Screen {
    Display *display;
    GoreRenderer *renderer;
} Screen;

/// These print the reason when they fail. Close a screen even if it failed to open.
bool screen_open(Screen *screen, Size size, GoreQuality quality, bool visible);
bool screen_draw(Screen *screen, GoreWorld *world);
void screen_close(Screen *screen);
