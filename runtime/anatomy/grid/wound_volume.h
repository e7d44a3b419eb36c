// All that one body has suffered, in the cells of its FleshGrid. Wounds only ever add to it, and it
// has room for every cell, so it forgets nothing. A body's pieces share it until one is hurt again.
//
// An unhurt body has none: these take null for that.
#pragma once

#include "anatomy/grid/flesh_grid.h"

typedef struct WoundVolume {
    const GoreAllocator *allocator;
    const FleshGrid *grid; ///< It must outlive the volume.
    uint64_t key;
    int references;
    int brick_count, capacity;
    GoreWoundBrick *bricks;
    uint64_t owners;       ///< A bit for each owner whose cells it may have marked.
    InnerMask bared;       ///< The bones and organs that it may have uncovered.
    int lost[OWNER_COUNT]; ///< Each one's flesh, of which a whole cell is GORE_GAP_STEPS.
    uint16_t numbers[];    ///< For each of the grid's bricks, 1 + its index in `bricks`; or 0.
} WoundVolume;

WoundVolume *wound_volume_retain(WoundVolume *volume);
void wound_volume_release(WoundVolume *volume);

/// Makes `*volume` one that only the caller holds, with room for `more` bricks. False if memory ran
/// out, which leaves it as it was.
bool wound_volume_reserve(WoundVolume **volume, const FleshGrid *grid, int more,
                          const GoreAllocator *allocator);
/// The wounds in one of the grid's bricks, for which there must be room.
GoreWoundBrick *wound_volume_open(WoundVolume *volume, int flesh_brick);

/// How much of a cell is gone, out of GORE_GAP_STEPS: half if a wound's wall is at its middle.
static inline int cell_share_lost(int gap) {
    int lost = GORE_GAP_STEPS / 2 - gap;
    return lost < 0 ? 0 : lost > GORE_GAP_STEPS ? GORE_GAP_STEPS : lost;
}

/// Lowers a cell's gap to `gap`, if it is higher, and counts the flesh that this takes.
static inline void wound_volume_lower(WoundVolume *volume, GoreWoundBrick *brick, int index,
                                      int gap) {
    int old = (int)brick->gaps[index];
    if (gap >= old) return;
    brick->gaps[index] = (int8_t)(gap < -INT8_MAX ? -INT8_MAX : gap);
    if (gap >= GORE_GAP_STEPS / 2) return;
    const BrickContents *contents = &volume->grid->contents[brick->flesh_brick];
    if (volume->grid->bricks[brick->flesh_brick].depths[index] > 0)
        volume->lost[contents->owners[index]] += cell_share_lost(gap) - cell_share_lost(old);
    if (gap < 0 && contents->inner_cells >> index & 1) volume->bared |= contents->inners;
}

/// Wounds in the cells of another grid, as a save or another model has them.
typedef struct ForeignBrick {
    Vec3 origin; ///< Its lowest corner.
    float cell_size;
    GoreWoundBrick wounds;
} ForeignBrick;

ForeignBrick wound_volume_export(const WoundVolume *volume, int index);
/// Resamples it into `*volume`; exactly, if the grids are the same. False if memory ran out.
bool wound_volume_import(WoundVolume **volume, const FleshGrid *grid, const ForeignBrick *brick,
                         const GoreAllocator *allocator);

/// It points into the volume and its grid, and has no stumps.
GoreWoundVolume wound_volume_show(const WoundVolume *volume);

/// The gap of one of the grid's cells.
static inline int wound_volume_gap(const WoundVolume *volume, int flesh_brick, int index) {
    int number = volume->numbers[flesh_brick];
    return number ? volume->bricks[number - 1].gaps[index] : INT8_MAX;
}

/// The share of a part's flesh that is gone.
float wound_volume_lost_share(const WoundVolume *volume, int part);
/// The mark at a point: up to 1 for a bruise, and down to -1 for a burn.
float wound_volume_mark(const WoundVolume *volume, Vec3 point);
/// Whether a point lies in a wound.
bool wound_volume_is_gone(const WoundVolume *volume, Vec3 point);
/// Whether a point lies in flesh that is still there. The volume must not be null.
bool wound_volume_is_flesh(const WoundVolume *volume, Vec3 point);
/// Narrows the span from `*near` to `*far` of the line `origin + t * way` to its first and last
/// flesh, if it passes through a wound. False if it does, and meets no flesh.
bool wound_volume_trim(const WoundVolume *volume, Vec3 origin, Vec3 way, float *near, float *far);
/// Finds where a part's cross-section, between `from` and `to`, has least of its flesh left.
/// Gives a point there, and returns that share. Its narrow ends do not count.
float wound_volume_thinnest(const WoundVolume *volume, int part, Vec3 from, Vec3 to, Vec3 *point);
