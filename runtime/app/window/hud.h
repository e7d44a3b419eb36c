// What `gore play` writes over the picture: crosshair, keys, hits, and script errors.
#pragma once

#include "app/workbench/error_panel.h"

#include <gore/gore.h>

enum { HUD_FEED_LINES = 6, HUD_LINE_CAPACITY = 256 };

typedef struct HudLine {
    char text[HUD_LINE_CAPACITY];
    uint32_t color;
    float seconds_left;
} HudLine;

typedef struct Hud {
    HudLine feed[HUD_FEED_LINES];   ///< Newest first.
    ErrorPanel error, shader_error; ///< Each stays until a reload succeeds.
    float marker_left;              ///< Seconds for which the hit marker still shows.
    bool marker_is_kill;
    bool keys_hidden;
} Hud;

/// The settings and modes that the HUD shows.
typedef struct HudStatus {
    uint32_t weapon;
    GoreLevel gore_level;
    float time_scale;
    bool paused, mouse_free;
    bool in_workbench, repeating, has_overlays;
} HudStatus;

void hud_on_event(Hud *hud, const GoreEvent *event);
/// Adds a line to the feed.
__attribute__((format(printf, 3, 4))) void hud_print(Hud *hud, uint32_t color, const char *format,
                                                     ...);
/// Draws within `area`, and ages what it shows by `seconds`.
void hud_draw(Hud *hud, const Ui *ui, GoreWorld *world, HudStatus status, Box area, float seconds);
/// Fills the window with nothing but `text`.
void hud_draw_notice(Overlay *overlay, const char *text, int width, int height);
