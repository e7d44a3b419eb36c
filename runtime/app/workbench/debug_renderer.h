// Draws the world's debug draw calls on the overlay, as a camera sees them.
#pragma once

#include "app/workbench/ui.h"

#include <gore/internal/workbench.h>

typedef struct DebugRenderer DebugRenderer;

/// Null if memory ran out.
DebugRenderer *debug_renderer_create(void);
void debug_renderer_destroy(DebugRenderer *debug_renderer);

/// `view` is where the camera's picture is. Names keep within `area`.
GoreDebugDraw debug_renderer_begin(DebugRenderer *debug_renderer, const Ui *ui,
                                   const GoreCamera *camera, Box view, Box area);
/// Writes beside a point, and clear of other such text.
void debug_renderer_tag(DebugRenderer *debug_renderer, GoreVec3 point, uint32_t color,
                        const char *text);
/// The same at `to`, on the side away from `from`.
void debug_renderer_tag_end(DebugRenderer *debug_renderer, GoreVec3 from, GoreVec3 to,
                            uint32_t color, const char *text);
/// Draws the surfaces from far to near, then the lines, then the text.
void debug_renderer_end(DebugRenderer *debug_renderer);
