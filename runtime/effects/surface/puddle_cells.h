// The inside of a puddle, for the files that keep it, move it and paint it.
#pragma once

#include "effects/surface/puddles.h"

#define CELL_AREA (CELL_SIZE * CELL_SIZE)

enum { CELL_SIDES = 4, CELLS_IN_A_PUDDLE = PATCH_CELLS * PATCH_CELLS };
/// A cell is painted in this many stages as it fills.
enum { CELL_STAGES = 4 };

typedef enum Border { BORDER_WALL, BORDER_CELL, BORDER_EDGE } Border;

typedef struct Cell {
    struct Puddle *puddle; ///< Null until blood has come near.
    Spot spot;             ///< Its middle; or where blood first landed, if that was in this cell.
    float depth;           ///< Of liquid, in metres.
    float gain;            ///< Depth that is flowing in during this step.
    float spill;           ///< Depth that hangs over its edge, and has yet to run.
    float elevation;
    float pinning; ///< The head that it holds back while it is dry, along a straight front.
    float lip;     ///< The depth that an edge beside it holds back.
    Liquid liquid;
    int64_t fed_step;         ///< When fresh blood last entered the pool upstream of it.
    uint32_t borders_version; ///< The LevelBlood.survey that its borders are from, plus 1.
    struct Cell *neighbours[CELL_SIDES];
    uint8_t borders[CELL_SIDES]; ///< Each is a Border.
    uint8_t stage;
} Cell;

typedef struct Puddle {
    int index; ///< Of its entry in LevelBlood.flooded.
    Cell cells[CELLS_IN_A_PUDDLE];
    /// The stages of the cells nearby, smoothed. The pool's outline is a contour of this.
    uint16_t flood[PATCH_TEXELS][PATCH_TEXELS];
} Puddle;

static inline FloodedPatch *puddle_entry(const LevelBlood *blood, const Puddle *puddle) {
    return &blood->flooded.items[puddle->index];
}

/// Its two bits in FloodedPatch.neighbours. They only spare a search, so the address will do.
static inline uint64_t puddle_bits(const Puddle *puddle) {
    uint64_t mixed = (uint64_t)(uintptr_t)puddle * 0x9E3779B97F4A7C15U;
    return (uint64_t)1 << (mixed >> 58U) | (uint64_t)1 << (mixed >> 52U & 63U);
}

/// The cell at a spot, or null if there can be none.
Cell *puddle_claim_cell(LevelBlood *blood, const Spot *spot);
/// Gives the patch a puddle unless it has one. False if there is no room.
bool puddle_claim(LevelBlood *blood, Patch *patch);
/// Frees entry `index` of `blood->flooded`, and returns the volume that it held.
double puddle_free(LevelBlood *blood, int index);
/// The middle of the cell beyond a side, on the plane of this one, in the body's space.
Vec3 cell_beyond(const Cell *cell, int side);
/// Whether a dry cell keeps out blood that stands `head` above it in `from`.
bool cell_holds_back(const Cell *cell, const Cell *from, float head);
/// Paints the cell's next stage.
void cell_paint_stage(LevelBlood *blood, Cell *cell);
