// Choosing the few colours that best stand for a picture's many.
#pragma once

#include <stdint.h>

enum { PALETTE_MAX_COLORS = 255, PALETTE_CELL_BITS = 6, PALETTE_CELLS = 1 << 18 };

/// The colours that were added and that are alike in their top bits.
typedef struct ColorCell {
    float sum[3];
    float count;
} ColorCell;

/// It is large: allocate it. A zeroed one is empty.
typedef struct Palette {
    uint8_t colors[PALETTE_MAX_COLORS][3];
    int count;
    ColorCell cells[PALETTE_CELLS];
    uint32_t used[PALETTE_CELLS];
    int used_count;
    uint8_t
        nearest[PALETTE_CELLS]; ///< For each cell, 1 more than its colour's index; 0 if unknown.
} Palette;

void palette_add(Palette *palette, const uint8_t rgb[3]);
/// Chooses `colors` for all that has been added, and starts collecting anew.
void palette_choose(Palette *palette);
int palette_nearest(Palette *palette, const uint8_t rgb[3]);

/// The squared distance between colours, weighted as the eye sees it: a step of 1 in every channel
/// counts 9.
static inline int color_distance(const uint8_t a[3], const uint8_t b[3]) {
    int red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}
