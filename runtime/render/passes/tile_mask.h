// The parts of the view that particles may touch, so that the passes that follow skip the rest.
#pragma once

#include "render/frame_view.h"

enum { TILE_COLUMNS = 64, TILE_ROWS = 36, MAX_TILE_STRIPS = TILE_ROWS * TILE_COLUMNS / 2 };

/// A grid over the view. A zeroed one is empty.
typedef struct TileMask {
    uint64_t rows[TILE_ROWS];
} TileMask;

/// Adds the box of `center` ± `stretch`, widened by `radius` and by `pixels`.
void tile_mask_add(TileMask *tiles, const FrameView *view, GoreVec3 center, GoreVec3 stretch,
                   float radius, float pixels);
/// Lists rectangles as left, bottom, right and top, from 0 to 1, and returns how many there are.
int tile_mask_strips(const TileMask *tiles, vec4s strips[MAX_TILE_STRIPS]);
