// A body as a sparse grid of cells: how deep each lies, and whose flesh it is. It is built once, in
// the bind pose, and is as fine as it can be while a wound in every cell still fits an actor's
// memory. gore/draw_list.h describes the bricks.
#pragma once

#include "anatomy/flesh.h"
#include "base/math.h"

#include <gore/draw_list.h>

enum { GRID_MOST_BRICKS = 1700, GRID_MOST_BRICKS_ALONG = 96, NO_BRICK = -1 };

/// What a cell can belong to besides a part: a rigid thing that the body carries, or nothing.
enum { OWNER_CARRIED = ANATOMY_MAX_PARTS, OWNER_NONE, OWNER_COUNT };

/// What play needs of a brick, and drawing does not.
typedef struct BrickContents {
    uint8_t owners[GORE_BRICK_CELLS];
    uint64_t owner_mask;
    InnerMask inners;     ///< The bones and organs whose surfaces pass through it.
    uint64_t inner_cells; ///< A bit for each cell that they pass through.
} BrickContents;

typedef struct FleshGrid {
    uint64_t key;
    Vec3 origin;
    float cell_size;
    int size[3];       ///< In bricks.
    uint16_t *numbers; ///< For each place in the box, 1 + the index of its brick; or 0.
    GoreFleshBrick *bricks;
    BrickContents *contents;
    int brick_count;
    int owner_cells[OWNER_COUNT]; ///< How many of each one's are inside the body.
    Vec3 skin_color;              ///< See GoreWoundVolume.
} FleshGrid;

/// A cell's coordinates in the whole grid.
typedef struct GridCell {
    int at[3];
} GridCell;

/// These fill `grid` from `arena`, and are false if memory ran out.
bool flesh_grid_build(FleshGrid *grid, const Anatomy *anatomy, const Innards *innards,
                      Arena *arena);
/// For an item with no anatomy. All of it is part 0, and its grain runs along Y.
bool flesh_grid_of_item(FleshGrid *grid, const GoreDrawItem *item, Arena *arena);

/// The brick that holds a cell, or NO_BRICK. `index` gets its place in that brick.
static inline int grid_find(const FleshGrid *grid, GridCell cell, int *index) {
    unsigned x = (unsigned)cell.at[0], y = (unsigned)cell.at[1], z = (unsigned)cell.at[2];
    unsigned width = (unsigned)grid->size[0], height = (unsigned)grid->size[1];
    *index = (int)(x % 4 + y % 4 * 4 + z % 4 * 16);
    if (x / 4 >= width || y / 4 >= height || z / 4 >= (unsigned)grid->size[2]) return NO_BRICK;
    return grid->numbers[x / 4 + width * (y / 4 + height * (z / 4))] - 1;
}

static inline GridCell brick_cell(const uint8_t place[3], int index) {
    return (GridCell){
        {place[0] * 4 + index % 4, place[1] * 4 + index / 4 % 4, place[2] * 4 + index / 16}};
}

/// A bit for each of a brick's cells whose value is less than `limit`.
static inline uint64_t brick_cells_below(const int8_t values[GORE_BRICK_CELLS], int8_t limit) {
    uint64_t cells = 0;
    for (unsigned first = 0; first < GORE_BRICK_CELLS; first += sizeof(__m128i)) {
        __m128i layer = _mm_loadu_si128((const __m128i *)(values + first));
        cells |= (uint64_t)_mm_movemask_epi8(_mm_cmplt_epi8(layer, _mm_set1_epi8(limit))) << first;
    }
    return cells;
}

/// A point in cells, in which each cell's middle has whole coordinates.
static inline Vec3 grid_place(const FleshGrid *grid, Vec3 point) {
    return glms_vec3_subs(v3_scale(v3_sub(point, grid->origin), 1 / grid->cell_size), 0.5f);
}

/// The cell nearest to a place, which may lie outside the grid.
static inline GridCell grid_round(Vec3 place) {
    const float far = 1e6f;
    GridCell cell;
    for (int axis = 0; axis < 3; axis++) {
        float value = place.raw[axis];
        cell.at[axis] = value > -0.5f ? (int)((value < far ? value : far) + 0.5f) : -1;
    }
    return cell;
}

static inline Vec3 grid_point(const FleshGrid *grid, GridCell cell) {
    Vec3 place = v3((float)cell.at[0] + 0.5f, (float)cell.at[1] + 0.5f, (float)cell.at[2] + 0.5f);
    return v3_add_scaled(grid->origin, place, grid->cell_size);
}

/// Whose the cell at a point is.
int flesh_grid_owner(const FleshGrid *grid, Vec3 point);
