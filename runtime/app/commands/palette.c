// Colour quantisation by variance splitting, a relative of median cut: the box of colours with the
// largest squared error is split at its mean, until there are enough boxes.
#include "app/commands/palette.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const double channel_weights[3] = {3, 4, 2};

/// A run of `Palette.used`.
typedef struct ColorBox {
    int first, count;
    double mean[3];
    int widest;   ///< The channel in which it varies most,
    double error; ///< and how much.
} ColorBox;

static uint32_t cell_of(const uint8_t rgb[3]) {
    uint32_t cell = 0;
    for (int i = 0; i < 3; i++)
        cell = cell << PALETTE_CELL_BITS | (uint32_t)rgb[i] >> (8 - PALETTE_CELL_BITS);
    return cell;
}

void palette_add(Palette *palette, const uint8_t rgb[3]) {
    ColorCell *cell = &palette->cells[cell_of(rgb)];
    if (cell->count == 0) palette->used[palette->used_count++] = cell_of(rgb);
    for (int i = 0; i < 3; i++) cell->sum[i] += (float)rgb[i];
    cell->count++;
}

static ColorBox measure_box(const Palette *palette, int first, int count) {
    ColorBox box = {.first = first, .count = count};
    double total = 0, squares[3] = {0};
    for (int i = first; i < first + count; i++) {
        const ColorCell *cell = &palette->cells[palette->used[i]];
        // The root keeps a wide sky from taking the colours that a small face needs.
        double weight = sqrtf(cell->count);
        total += weight;
        for (int channel = 0; channel < 3; channel++) {
            double value = cell->sum[channel] / cell->count;
            box.mean[channel] += weight * value;
            squares[channel] += weight * value * value;
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        box.mean[channel] /= total;
        double error = channel_weights[channel] *
                       (squares[channel] - total * box.mean[channel] * box.mean[channel]);
        if (count < 2 || error <= box.error) continue;
        box.error = error;
        box.widest = channel;
    }
    return box;
}

/// Moves the cells below the mean to the front, and returns how many there are.
static int partition(Palette *palette, const ColorBox *box) {
    uint32_t *used = palette->used + box->first;
    int below = 0;
    for (int i = 0; i < box->count; i++) {
        const ColorCell *cell = &palette->cells[used[i]];
        if (cell->sum[box->widest] / cell->count >= box->mean[box->widest]) continue;
        uint32_t kept = used[below];
        used[below++] = used[i];
        used[i] = kept;
    }
    return below == 0 || below == box->count ? box->count / 2 : below;
}

void palette_choose(Palette *palette) {
    ColorBox boxes[PALETTE_MAX_COLORS];
    int count = 0;
    if (palette->used_count > 0) boxes[count++] = measure_box(palette, 0, palette->used_count);
    while (count > 0 && count < PALETTE_MAX_COLORS) {
        ColorBox *worst = boxes;
        for (int i = 1; i < count; i++) worst = boxes[i].error > worst->error ? &boxes[i] : worst;
        if (worst->error <= 0) break;
        int below = partition(palette, worst);
        boxes[count++] = measure_box(palette, worst->first + below, worst->count - below);
        *worst = measure_box(palette, worst->first, below);
    }
    palette->count = count;
    for (int i = 0; i < count * 3; i++)
        palette->colors[i / 3][i % 3] = (uint8_t)lround(fmin(boxes[i / 3].mean[i % 3], UINT8_MAX));
    for (int i = 0; i < palette->used_count; i++) palette->cells[palette->used[i]] = (ColorCell){0};
    palette->used_count = 0;
    memset(palette->nearest, 0, sizeof palette->nearest);
}

int palette_nearest(Palette *palette, const uint8_t rgb[3]) {
    uint8_t *known = &palette->nearest[cell_of(rgb)];
    if (*known) return *known - 1;
    int least = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        int distance = color_distance(rgb, palette->colors[i]);
        if (distance >= least) continue;
        least = distance;
        *known = (uint8_t)(i + 1);
    }
    return *known - 1;
}
