// What `gore play` writes over the picture: crosshair, keys, hits, and script errors.
#pragma once

#include "player/overlay.h"

#include <gore/gore.h>

enum { HUD_FEED_LINES = 6, HUD_LINE_CAPACITY = 120, HUD_ERROR_CAPACITY = 2048 };

typedef struct HudLine {
    char text[HUD_LINE_CAPACITY];
    uint32_t color;
    float seconds_left;
} HudLine;

typedef struct Hud {
    HudLine feed[HUD_FEED_LINES];   ///< Newest first.
    char error[HUD_ERROR_CAPACITY]; ///< Stays until a reload succeeds.
    float marker_left;              ///< Seconds for which the hit marker still shows.
    bool marker_is_kill;
    bool keys_hidden;
} Hud;

/// What the player is doing.
typedef struct HudStatus {
    uint32_t weapon;
    GoreLevel gore_level;
    bool paused, slow, mouse_free;
} HudStatus;

void hud_notice(Hud *hud, const GoreEvent *event);
void hud_show_error(Hud *hud, const char *message, const char *traceback);
/// Draws, and ages what it shows by `seconds`.
void hud_draw(Hud *hud, Overlay *overlay, GoreWorld *world, HudStatus status, int width, int height,
              float seconds);
/// Fills the window with nothing but `text`.
void hud_draw_notice(Overlay *overlay, const char *text, int width, int height);
