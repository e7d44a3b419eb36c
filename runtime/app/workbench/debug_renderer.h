// A pen that draws the world's sketches on the overlay, as a camera sees them.
#pragma once

#include "app/workbench/ui.h"

#include <gore/internal/workbench.h>

typedef struct Easel Easel;

/// Null if memory ran out.
Easel *easel_create(void);
void easel_destroy(Easel *easel);

/// `view` is where the camera's picture is. Names keep within `room`.
GoreDebugDraw easel_begin(Easel *easel, const Ui *ui, const GoreCamera *camera, Box view, Box room);
/// Writes beside a point, and clear of other such text.
void easel_tag(Easel *easel, GoreVec3 point, uint32_t color, const char *text);
/// The same at `to`, on the side away from `from`.
void easel_tag_end(Easel *easel, GoreVec3 from, GoreVec3 to, uint32_t color, const char *text);
/// Draws the surfaces from far to near, then the lines, then the text.
void easel_end(Easel *easel);
