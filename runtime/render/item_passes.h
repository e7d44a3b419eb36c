// The passes that draw items (see renderer.h), and what another pass needs to draw them its own
// way.
#pragma once

#include "render/renderer.h"

/// Readies `entry` to be drawn from the camera with `files`, whose vertex shader includes
/// item_placement.glsl. The result lasts until the next program is used, and is null on failure.
const Program *item_use_shaders(GoreRenderer *renderer, const FrameItem *entry,
                                const ProgramFiles *files);
/// Draws one range of the item that was readied last.
void item_draw_range(const GoreMeshRange *range);
