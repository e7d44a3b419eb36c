// The parts of the view that particles may touch, so that the passes that follow skip the rest.
#pragma once

#include "render/frame_view.h"

enum { COVER_COLUMNS = 64, COVER_ROWS = 36, MOST_COVER_STRIPS = COVER_ROWS * COVER_COLUMNS / 2 };

/// A grid over the view. A zeroed one is empty.
typedef struct Cover {
    uint64_t rows[COVER_ROWS];
} Cover;

/// Adds the box of `center` ± `stretch`, widened by `radius` and by `pixels`.
void cover_add(Cover *cover, const FrameView *view, GoreVec3 center, GoreVec3 stretch, float radius,
               float pixels);
/// Lists rectangles as left, bottom, right and top, from 0 to 1, and returns how many there are.
int cover_strips(const Cover *cover, vec4s strips[MOST_COVER_STRIPS]);
