#include "effects/surface/puddle_cells.h"

#include "effects/surface/stain_brush.h"

/// The cosine of the steepest slope that holds a puddle.
static const float steepest_slope = 0.93f;
/// Metres: how deep a pool stands at rest, and the sizes of the lobes along its outline.
static const float resting_depth = 0.00115f, lobe_size = 0.27f, ripple_size = 0.07f;
/// The shares of the resting depth by which those two octaves of noise vary the pinning head.
static const float lobe_strength = 0.27f, ripple_strength = 0.05f;
/// About 58 square metres of liquid at a time.
enum { MOST_PUDDLES = 2048 };

bool puddle_can_lie(const LevelBlood *blood, Vec3 normal) {
    return v3_dot(normal, blood->up) > steepest_slope;
}

bool puddle_claim(LevelBlood *blood, Patch *patch) {
    const GoreAllocator *allocator = blood->sim->allocator;
    if (patch->puddle) return true;
    if (blood->flooded.count == MOST_PUDDLES ||
        !ARRAY_RESERVE(allocator, &blood->flooded, blood->flooded.count + 1))
        return false;
    patch->puddle = MEMORY_NEW(allocator, Puddle, 1);
    if (!patch->puddle) return false;
    patch->puddle->index = blood->flooded.count;
    blood->flooded.items[blood->flooded.count++] = (FloodedPatch){.patch = patch};
    return true;
}

static double puddle_volume(const Puddle *puddle) {
    double depth = 0;
    for (int i = 0; i < CELLS_IN_A_PUDDLE; i++)
        depth += (double)puddle->cells[i].depth + puddle->cells[i].spill;
    return depth * CELL_AREA;
}

double puddles_volume(const LevelBlood *blood) {
    double volume = 0;
    for (int i = 0; i < blood->flooded.count; i++)
        volume += puddle_volume(blood->flooded.items[i].patch->puddle);
    return volume;
}

/// Has the cells that border on `gone` look again. Only those: each look casts several rays.
static void forget_neighbour(LevelBlood *blood, const Puddle *gone) {
    uint64_t bits = puddle_bits(gone);
    for (int i = 0; i < blood->flooded.count; i++) {
        if ((blood->flooded.items[i].neighbours & bits) != bits) continue;
        Cell *cells = blood->flooded.items[i].patch->puddle->cells;
        for (Cell *cell = cells; cell < cells + CELLS_IN_A_PUDDLE; cell++) {
            for (int side = 0; side < CELL_SIDES; side++) {
                if ((uintptr_t)cell->neighbours[side] - (uintptr_t)gone >= sizeof *gone) continue;
                cell->neighbours[side] = NULL;
                cell->borders_version = 0;
            }
        }
    }
}

double puddle_free(LevelBlood *blood, int index) {
    Patch *patch = blood->flooded.items[index].patch;
    double volume = puddle_volume(patch->puddle);
    forget_neighbour(blood, patch->puddle);
    memory_free(blood->sim->allocator, patch->puddle);
    patch->puddle = NULL;
    blood->flooded.items[index] = blood->flooded.items[--blood->flooded.count];
    if (index < blood->flooded.count) blood->flooded.items[index].patch->puddle->index = index;
    return volume;
}

void puddles_drop_orphans(LevelBlood *blood) {
    for (int i = blood->flooded.count - 1; i >= 0; i--)
        if (patch_is_orphan(&blood->map, blood->flooded.items[i].patch))
            blood->lost += puddle_free(blood, i);
}

void puddles_clear(LevelBlood *blood) {
    for (int i = 0; i < blood->flooded.count; i++) {
        memory_free(blood->sim->allocator, blood->flooded.items[i].patch->puddle);
        blood->flooded.items[i].patch->puddle = NULL;
    }
    ARRAY_FREE(blood->sim->allocator, &blood->flooded);
}

static Cell *cell_at_texel(Puddle *puddle, const int texel[2]) {
    return &puddle->cells[texel[1] / CELL_TEXELS * PATCH_CELLS + texel[0] / CELL_TEXELS];
}

static Cell *find_cell(const LevelBlood *blood, const Spot *spot) {
    int texel[2];
    const Patch *patch = stain_map_find(&blood->map, spot_key(&blood->map, spot, texel));
    return patch && patch->puddle ? cell_at_texel(patch->puddle, texel) : NULL;
}

Cell *puddle_claim_cell(LevelBlood *blood, const Spot *spot) {
    const StainedBody *owner = spot_body(&blood->map, spot);
    if (owner->loose) return NULL;
    int texel[2];
    Patch *patch = stain_map_claim(&blood->map, spot_key(&blood->map, spot, texel));
    if (!patch || !puddle_claim(blood, patch)) return NULL;
    Cell *cell = cell_at_texel(patch->puddle, texel);
    if (!cell->puddle) {
        Vec3 place = rigid_point(owner->pose, spot->point);
        float unevenness = lobe_strength * surface_noise(place, lobe_size) +
                           ripple_strength * surface_noise(place, ripple_size);
        *cell = (Cell){
            .puddle = patch->puddle, .spot = *spot, .pinning = resting_depth * (1 + unevenness)};
    }
    cell->elevation = v3_dot(rigid_point(owner->pose, cell->spot.point), blood->up);
    return cell;
}

bool puddle_add(LevelBlood *blood, const Spot *spot, Drop drop) {
    Cell *cell = puddle_claim_cell(blood, spot);
    if (!cell) return false;
    cell->depth += drop.volume / CELL_AREA;
    cell->liquid = drop.liquid;
    cell->fed_step = blood->sim->step;
    puddle_entry(blood, cell->puddle)->still_time = 0;
    return true;
}

float puddle_depth(const LevelBlood *blood, const Spot *spot) {
    const Cell *cell = find_cell(blood, spot);
    return cell ? cell->depth : 0;
}

float puddle_take(LevelBlood *blood, const Spot *spot, float volume) {
    Cell *cell = find_cell(blood, spot);
    if (!cell || cell->depth == 0) return 0;
    float depth = fminf(volume / CELL_AREA, cell->depth);
    cell->depth -= depth;
    puddle_entry(blood, cell->puddle)->still_time = 0;
    return depth * CELL_AREA;
}

static int cell_index(const Spot *spot, int which) {
    float place = spot->point.raw[face_axis(spot->face, which)];
    return divide_down((int)floorf(place / TEXEL_SIZE), CELL_TEXELS);
}

Vec3 cell_beyond(const Cell *cell, int side) {
    const Spot *spot = &cell->spot;
    Vec3 move = v3(0, 0, 0);
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(spot->face, i);
        int index = cell_index(spot, i) + (side / 2 == i ? side % 2 * 2 - 1 : 0);
        move.raw[axis] = ((float)index + 0.5f) * CELL_SIZE - spot->point.raw[axis];
    }
    move.raw[spot->face / 2] = -v3_dot(move, spot->normal) / spot->normal.raw[spot->face / 2];
    return v3_add(spot->point, move);
}

/// A cubic B-spline over the cells, at the middle of each texel. Those of all cells sum to 1.
static const float spline[] = {0.009f, 0.041f, 0.112f, 0.236f, 0.398f, 0.552f, 0.652f,
                               0.652f, 0.552f, 0.398f, 0.236f, 0.112f, 0.041f, 0.009f};
enum {
    FULL_FLOOD = 16384,
    LEAST_RISE = 8,
    RIM_THICKNESS = 140,
    MORE_THICKNESS = 127 /* when full */
};
/// The share of a full flood at the outline, and the texels that a whole one would span there.
static const float outline_flood = 0.3f, flood_texels = 6.5f;

bool cell_holds_back(const Cell *cell, const Cell *from, float head) {
    // Surface tension holds back the tip of a finger, which the flood round it gives away. It does
    // not also pull blood into bays, as that squares pools off along the cells.
    const float straight_front = 0.16f, tension = 6;
    if (head < cell->pinning || cell->spot.owner != from->spot.owner) return head < cell->pinning;
    ptrdiff_t index = cell - cell->puddle->cells;
    ptrdiff_t x = PATCH_MARGIN + index % PATCH_CELLS * CELL_TEXELS + CELL_TEXELS / 2;
    ptrdiff_t y = PATCH_MARGIN + index / PATCH_CELLS * CELL_TEXELS + CELL_TEXELS / 2;
    float flood =
        (float)(cell->puddle->flood[y][x] + cell->puddle->flood[y - 1][x - 1]) / (2 * FULL_FLOOD);
    return head < cell->pinning * (1 + tension * glm_max(straight_front - flood, 0));
}

typedef struct FloodBrush {
    LevelBlood *blood;
    TexelBox box;
} FloodBrush;

/// Adds one stage of a cell's B-spline to the flood field, and redraws the outline as that field's
/// contour at `outline_flood`. This is what makes a pool of square cells round.
static void paint_flood(Patch *patch, TexelBox box, const int origin[2], const void *data) {
    const FloodBrush *brush = data;
    if (!puddle_claim(brush->blood, patch)) return;
    const int shift[2] = {origin[0] - brush->box.low[0], origin[1] - brush->box.low[1]};
    float across[PATCH_TEXELS] = {0};
    for (int x = box.low[0]; x <= box.high[0]; x++) across[x] = spline[x + shift[0]];
    const __m128i zero = _mm_setzero_si128();
    for (int y = box.low[1]; y <= box.high[1]; y++) {
        float weight = spline[y + shift[1]] * ((float)FULL_FLOOD / CELL_STAGES);
        for (int x = box.low[0] - box.low[0] % CELL_TEXELS; x <= box.high[0]; x += CELL_TEXELS) {
            void *stored = &patch->puddle->flood[y][x];
            __m128i old = _mm_unpacklo_epi16(_mm_loadl_epi64(stored), zero);
            __m128i rise = _mm_cvttps_epi32(weight * float4_load(across + x));
            __m128i rises = _mm_and_si128(_mm_cmplt_epi32(old, _mm_set1_epi32(FULL_FLOOD)),
                                          _mm_cmpgt_epi32(rise, _mm_set1_epi32(LEAST_RISE - 1)));
            __m128i flood = _mm_add_epi32(old, _mm_and_si128(rise, rises));
            _mm_storel_epi64(stored, _mm_packs_epi32(flood, zero));
            Float4 share = _mm_cvtepi32_ps(flood) / FULL_FLOOD;
            Float4 thickness =
                _mm_min_ps(RIM_THICKNESS + share * MORE_THICKNESS, _mm_set1_ps(UINT8_MAX));
            patch_cover(patch, x, y, _mm_castsi128_ps(rises),
                        (share - outline_flood) * flood_texels, _mm_cvttps_epi32(thickness));
        }
    }
}

/// Paints one stage of the cell that is `offset` cells from this one.
static void flood_cell(LevelBlood *blood, const Cell *cell, const int offset[2]) {
    FloodBrush brush = {.blood = blood};
    for (int i = 0; i < 2; i++) {
        brush.box.low[i] = (cell_index(&cell->spot, i) + offset[i]) * CELL_TEXELS +
                           (CELL_TEXELS - COUNT_OF(spline)) / 2;
        brush.box.high[i] = brush.box.low[i] + COUNT_OF(spline) - 1;
    }
    stain_paint(&blood->map, &cell->spot, brush.box, cell->liquid.color, paint_flood, &brush);
}

void cell_paint_stage(LevelBlood *blood, Cell *cell) {
    static const int offsets[CELL_SIDES][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    cell->stage++;
    flood_cell(blood, cell, (const int[2]){0, 0});
    // Where this face ends, the paint goes on, so that the pool reaches right up to the end.
    for (int side = 0; side < CELL_SIDES; side++) {
        const Cell *next = cell->neighbours[side];
        if (!next || next->spot.owner != cell->spot.owner) flood_cell(blood, cell, offsets[side]);
    }
}
