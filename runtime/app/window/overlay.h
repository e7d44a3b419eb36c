// Anti-aliased text and shapes over the frame. Positions are pixels from the top left corner, and
// colours are 0xRRGGBBAA.
#pragma once

#include <stdint.h>

typedef struct Overlay Overlay;

typedef enum OverlayFont {
    OVERLAY_TINY,
    OVERLAY_BOLD,
    OVERLAY_SMALL,
    OVERLAY_MONO,
    OVERLAY_LARGE
} OverlayFont;

/// Needs a current GL context, as every other call does. Null on failure.
Overlay *overlay_create(void);
void overlay_destroy(Overlay *overlay);

void overlay_start_frame(Overlay *overlay, int width, int height);
void overlay_rectangle(Overlay *overlay, float x, float y, float width, float height,
                       uint32_t rgba);
void overlay_line(Overlay *overlay, float x0, float y0, float x1, float y1, float width,
                  uint32_t rgba);
/// Fills a convex polygon, given as pairs of x and y. Its edges are not smoothed.
void overlay_polygon(Overlay *overlay, const float *corners, int count, uint32_t rgba);
/// A newline starts another line.
void overlay_text(Overlay *overlay, float x, float y_top, OverlayFont font, uint32_t rgba,
                  const char *utf8);
/// Draws everything since `overlay_start_frame`, in order, into the framebuffer that is bound.
void overlay_end(Overlay *overlay);

/// The width of the widest line.
float overlay_text_width(Overlay *overlay, OverlayFont font, const char *utf8);
float overlay_line_height(Overlay *overlay, OverlayFont font);
