// A flood fill from each cell beside a wound, on bitboards: a brick's cells are the bits of one
// word. A fill stops once it has found more flesh than a crumb has, or flesh that an earlier one
// showed to be held. If it runs out of cells first, they go.
#include "anatomy/grid/crumbs.h"

#include <string.h>

/// The cells of a brick's lowest layer along each axis, and the shift from one layer to the next.
static const uint64_t lowest_layer[] = {0x1111111111111111U, 0x000F000F000F000FU, 0xFFFFU};
static const unsigned layer_shift[] = {1, 4, 16};

typedef struct BrickCells {
    int brick;
    uint64_t cells;
} BrickCells;

typedef struct Fill {
    uint64_t seen[GRID_MOST_BRICKS], held[GRID_MOST_BRICKS];
    /// Each entry adds a cell or more, and the last to be spread from can add one for each face.
    BrickCells found[LARGEST_CRUMB + 6];
    int found_count, cell_count;
    bool is_held;
} Fill;

static uint64_t flesh_in(const WoundVolume *volume, int brick) {
    int number = volume->numbers[brick];
    return ~brick_cells_below(volume->grid->bricks[brick].depths, 1) &
           (number ? ~brick_cells_below(volume->bricks[number - 1].gaps, 0) : UINT64_MAX);
}

/// Adds the flesh of one brick that is joined, within it, to any of `seeds`.
static void fill_brick(const WoundVolume *volume, Fill *fill, int brick, uint64_t seeds) {
    fill->is_held |= (seeds & fill->held[brick]) != 0;
    uint64_t open = seeds & ~fill->seen[brick] ? flesh_in(volume, brick) : 0;
    uint64_t cells = seeds & ~fill->seen[brick] & open;
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        for (int axis = 0; axis < 3; axis++) {
            uint64_t upper = ~lowest_layer[axis];
            cells |= open & (cells << layer_shift[axis] & upper);
            cells |= open & (cells & upper) >> layer_shift[axis];
        }
    }
    if (!cells) return;
    fill->seen[brick] |= cells;
    fill->found[fill->found_count++] = (BrickCells){brick, cells};
    fill->cell_count += __builtin_popcountll(cells);
    fill->is_held |= fill->cell_count > LARGEST_CRUMB;
}

static void spread_across_faces(const WoundVolume *volume, Fill *fill, BrickCells from) {
    for (int face = 0; face < 6 && !fill->is_held; face++) {
        int axis = face / 2, index = 0;
        unsigned across = (GORE_BRICK_SIDE - 1) * layer_shift[axis];
        uint64_t seeds = face % 2 ? from.cells >> across & lowest_layer[axis]
                                  : (from.cells & lowest_layer[axis]) << across;
        GridCell beyond = brick_cell(volume->grid->bricks[from.brick].place, 0);
        beyond.at[axis] += face % 2 ? GORE_BRICK_SIDE : -GORE_BRICK_SIDE;
        int brick = seeds ? grid_find(volume->grid, beyond, &index) : NO_BRICK;
        if (brick != NO_BRICK) fill_brick(volume, fill, brick, seeds);
    }
}

/// Takes a cell, and the skin that interpolation would leave in the air round it.
static void take_cell(WoundVolume **holder, GridCell crumb) {
    enum { BRICKS_ROUND_A_CELL = 8 };
    if (!wound_volume_reserve(holder, (*holder)->grid, BRICKS_ROUND_A_CELL, (*holder)->allocator))
        return;
    WoundVolume *volume = *holder;
    for (int i = 0; i < 27; i++) {
        GridCell cell = {
            {crumb.at[0] + i % 3 - 1, crumb.at[1] + i / 3 % 3 - 1, crumb.at[2] + i / 9 - 1}};
        int index = 0, brick = grid_find(volume->grid, cell, &index);
        if (brick == NO_BRICK || (i != 13 && volume->grid->bricks[brick].depths[index] > 0))
            continue;
        wound_volume_lower(volume, wound_volume_open(volume, brick), index, -GORE_GAP_STEPS);
    }
}

static void fill_from(WoundVolume **volume, Fill *fill, int brick, uint64_t seed) {
    fill->found_count = fill->cell_count = 0;
    fill->is_held = false;
    fill_brick(*volume, fill, brick, seed);
    for (int next = 0; next < fill->found_count && !fill->is_held; next++)
        spread_across_faces(*volume, fill, fill->found[next]);
    for (const BrickCells *each = fill->found; each < fill->found + fill->found_count; each++) {
        const uint8_t *place = (*volume)->grid->bricks[each->brick].place;
        if (fill->is_held) fill->held[each->brick] |= each->cells;
        for (uint64_t left = fill->is_held ? 0 : each->cells; left; left &= left - 1)
            take_cell(volume, brick_cell(place, __builtin_ctzll(left)));
    }
}

void wound_volume_clear_crumbs(WoundVolume **volume, const uint16_t *bricks, int count) {
    Fill fill;
    memset(fill.seen, 0, (size_t)(*volume)->grid->brick_count * sizeof *fill.seen);
    memset(fill.held, 0, (size_t)(*volume)->grid->brick_count * sizeof *fill.held);
    for (int i = 0; i < count; i++) {
        int brick = bricks[i], number = (*volume)->numbers[brick];
        if (!number) continue;
        uint64_t starts = flesh_in(*volume, brick) &
                          brick_cells_below((*volume)->bricks[number - 1].gaps, GORE_GAP_STEPS);
        while ((starts &= ~fill.seen[brick])) fill_from(volume, &fill, brick, starts & -starts);
    }
}
