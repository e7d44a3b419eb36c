// A wound is an ellipsoid's signed distance, roughened by noise, and the volume keeps the least
// distance that each cell has seen: a union, as in constructive solid geometry.
#include "anatomy/grid/carving.h"

#include "anatomy/grid/crumbs.h"
#include "base/random.h"

#include <string.h>

/// What each kind of wound does in its ellipsoid.
typedef struct WoundStyle {
    float roughness; ///< How far its wall strays, as a share of its least radius.
    float carved;    ///< The share of its radii within which flesh goes.
    float mark;      ///< Added at its middle, and less towards its edge; see GoreWoundBrick.
    bool is_torn;
} WoundStyle;

static const WoundStyle styles[] = {
    [GORE_WOUND_HOLE] = {.roughness = 0.3f, .carved = 1, .is_torn = true},
    [GORE_WOUND_GASH] = {.roughness = 0.04f, .carved = 1},
    [GORE_WOUND_CAVITY] = {.roughness = 0.3f, .carved = 0.92f, .is_torn = true},
    [GORE_WOUND_BRUISE] = {.mark = 62},
    [GORE_WOUND_BURN] = {.roughness = 0.35f, .carved = 0.6f, .mark = -170},
};

// In cells.
static const float gap_reach = (float)INT8_MAX / GORE_GAP_STEPS;
static const float least_radius = 0.8f; ///< A thinner wound could pass between the cells' middles.
static const float most_roughness = 1.1f;

/// Larger and repeated tears raise the mark to about this, and so tear the clothes more widely.
enum { MOST_TORN_MARK = 3 * GORE_TORN_MARK };

/// A value for each cell in a row of a brick.
typedef float RowFloats __attribute__((vector_size(GORE_BRICK_SIDE * sizeof(float))));
typedef int32_t RowInts __attribute__((vector_size(sizeof(RowFloats))));
typedef uint32_t RowBits __attribute__((vector_size(sizeof(RowFloats))));
/// A value for each cell in a layer of a brick.
typedef int8_t LayerBytes __attribute__((vector_size(GORE_BRICK_SIDE * GORE_BRICK_SIDE)));

/// An ellipsoid about the origin, in cells.
typedef struct Ellipsoid {
    Vec3 axes[3]; ///< Each divided by its radius.
    float radii[3];
} Ellipsoid;

typedef struct Carver {
    WoundVolume *volume;
    const FleshGrid *grid;
    uint64_t owners;
    WoundStyle style;
    Vec3 center; ///< In cells, as are the rest.
    Ellipsoid shape;
    float roughness;
    int tearing;        ///< What it adds to the mark.
    GridCell low, high; ///< The box that it may change.
    uint32_t salt;
} Carver;

/// Quilez's bound on the distance to an ellipsoid, for one that is `scale` times as large:
///   k0 = |p / r|,  k1 = |p / r²|,  distance = k0 (k0 - scale) / k1
/// `*radii_out` gets k0.
static inline RowFloats ellipsoid_distance(const Ellipsoid *shape, RowFloats x, float y, float z,
                                           float scale, RowFloats *radii_out) {
    RowFloats k0 = _mm_set1_ps(1e-8f);
    RowFloats k1 = _mm_set1_ps(1e-8f / (shape->radii[1] * shape->radii[1]));
    for (int i = 0; i < 3; i++) {
        const float *axis = shape->axes[i].raw;
        RowFloats along = axis[0] * x + axis[1] * y + axis[2] * z;
        k0 += along * along;
        k1 += along * along / (shape->radii[i] * shape->radii[i]);
    }
    *radii_out = _mm_sqrt_ps(k0);
    return (k0 - scale * *radii_out) / (RowFloats)_mm_sqrt_ps(k1);
}

/// From -1 to 1.
static inline RowFloats lattice_noise(RowBits x, uint32_t y, uint32_t z, uint32_t salt) {
    RowBits bits = (x * 0x8DA6B343U) ^ ((y * 0xD8163841U) ^ (z * 0xCB1AB31FU) ^ salt);
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return __builtin_convertvector((RowInts)(bits >> 16U), RowFloats) / 32768 - 1;
}

/// The gaps that cells take, from their distances to the smooth wall.
static inline __m128i rough_gaps(const Carver *carver, RowFloats gaps, RowBits x, uint32_t y,
                                 uint32_t z) {
    RowFloats noise = 0.5f * (lattice_noise(x, y, z, carver->salt) +
                              lattice_noise(x / 2, y / 2, z / 2, ~carver->salt));
    // The noise fades out towards the end of the gap's range, where it would show as a step.
    RowFloats fade = 1 - (RowFloats)_mm_max_ps(gaps, _mm_setzero_ps()) / gap_reach;
    gaps = _mm_max_ps(gaps + fade * carver->roughness * noise, _mm_set1_ps(-gap_reach));
    return _mm_cvttps_epi32(gaps * (float)GORE_GAP_STEPS);
}

/// What a wound would do to one brick, whoever its cells belong to.
typedef struct BrickCarving {
    uint64_t carved, marked;       ///< A bit for each cell.
    int8_t gaps[GORE_BRICK_CELLS]; ///< Of those that are carved.
    RowFloats radii_out[GORE_BRICK_CELLS / GORE_BRICK_SIDE];
} BrickCarving;

static void measure_brick(const Carver *carver, const uint8_t place[3], BrickCarving *carving) {
    const WoundStyle *style = &carver->style;
    RowInts columns = (RowInts){0, 1, 2, 3} + place[0] * GORE_BRICK_SIDE;
    RowFloats x = __builtin_convertvector(columns, RowFloats) - carver->center.x;
    uint64_t carved = 0, marked = 0;
    for (int row = 0; row < COUNT_OF(carving->radii_out); row++) {
        int index = row * GORE_BRICK_SIDE;
        GridCell first = brick_cell(place, index);
        RowFloats gaps = ellipsoid_distance(
            &carver->shape, x, (float)first.at[1] - carver->center.y,
            (float)first.at[2] - carver->center.z, style->carved, &carving->radii_out[row]);
        uint64_t near = (uint64_t)_mm_movemask_ps((RowFloats)(gaps < gap_reach));
        carved |= near << index;
        marked |= (uint64_t)_mm_movemask_ps((RowFloats)(carving->radii_out[row] < 1)) << index;
        __m128i steps = near ? rough_gaps(carver, gaps, (RowBits)columns, (uint32_t)first.at[1],
                                          (uint32_t)first.at[2])
                             : _mm_setzero_si128();
        steps = _mm_packs_epi32(steps, steps);
        int32_t bytes = _mm_cvtsi128_si32(_mm_packs_epi16(steps, steps));
        memcpy(&carving->gaps[index], &bytes, sizeof bytes);
    }
    carving->carved = style->carved > 0 ? carved : 0;
    carving->marked = style->mark != 0 ? marked : 0;
}

/// Each byte is all ones if its cell, in this layer of a brick, is one of `cells`.
static inline LayerBytes layer_mask(uint64_t cells, int first) {
    const LayerBytes bits = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    const uint64_t each_byte = 0x0101010101010101U;
    __m128i spread = _mm_set_epi64x((int64_t)((cells >> (first + 8) & 0xFFU) * each_byte),
                                    (int64_t)((cells >> first & 0xFFU) * each_byte));
    return ((LayerBytes)spread & bits) != 0;
}

/// Lowers the gaps of cells that lose no flesh by it, and marks those that are `torn`.
static void carve_layers(const Carver *carver, const BrickCarving *carving, uint64_t near,
                         uint64_t torn, GoreWoundBrick *brick) {
    for (int first = 0; first < GORE_BRICK_CELLS; first += (int)sizeof(LayerBytes)) {
        LayerBytes gaps, lower, marks;
        memcpy(&gaps, brick->gaps + first, sizeof gaps);
        memcpy(&lower, carving->gaps + first, sizeof lower);
        memcpy(&marks, brick->marks + first, sizeof marks);
        LayerBytes lowers = layer_mask(near, first) & (lower < gaps);
        gaps = (lower & lowers) | (gaps & ~lowers);
        marks += layer_mask(torn, first) & (marks >= 0) & (marks < MOST_TORN_MARK) &
                 (int8_t)carver->tearing;
        memcpy(brick->gaps + first, &gaps, sizeof gaps);
        memcpy(brick->marks + first, &marks, sizeof marks);
    }
}

static uint64_t cells_owned(const BrickContents *contents, uint64_t owners) {
    uint64_t cells = UINT64_MAX;
    for (uint64_t others = contents->owner_mask & ~owners; others; others &= others - 1) {
        int8_t other = (int8_t)__builtin_ctzll(others);
        const int8_t *values = (const int8_t *)contents->owners;
        cells &= brick_cells_below(values, other) | ~brick_cells_below(values, (int8_t)(other + 1));
    }
    return cells;
}

static void carve_brick(const Carver *carver, int flesh_brick) {
    const WoundStyle *style = &carver->style;
    uint64_t owned = cells_owned(&carver->grid->contents[flesh_brick], carver->owners);
    if (!owned) return;
    BrickCarving carving;
    measure_brick(carver, carver->grid->bricks[flesh_brick].place, &carving);
    if (!(owned & (carving.carved | carving.marked))) return;
    GoreWoundBrick *brick = wound_volume_open(carver->volume, flesh_brick);
    uint64_t carved = owned & carving.carved;
    uint64_t eaten = carved & brick_cells_below(carving.gaps, GORE_GAP_STEPS / 2);
    carve_layers(carver, &carving, carved & ~eaten, style->is_torn ? carved : 0, brick);
    for (uint64_t left = eaten; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        wound_volume_lower(carver->volume, brick, i, carving.gaps[i]);
    }
    for (uint64_t left = owned & carving.marked; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        float radii_out = carving.radii_out[i / GORE_BRICK_SIDE][i % GORE_BRICK_SIDE];
        float mark = (float)brick->marks[i] + style->mark * (1 - radii_out * radii_out);
        brick->marks[i] = (int8_t)glm_clamp(mark, -INT8_MAX, INT8_MAX);
    }
}

static Carver aim_carver(const FleshGrid *grid, const Carving *carving) {
    const GoreWound *wound = &carving->wound;
    Carver carver = {.grid = grid,
                     .owners = carving->owners,
                     .style = styles[wound->kind],
                     .center = grid_place(grid, v3_from_public(wound->center)),
                     .salt = (uint32_t)hash_bytes(&wound->center, sizeof wound->center, 0)};
    Mat4 turn = m4_from_rigid((Rigid){quat_from_public(wound->rotation), v3(0, 0, 0)});
    Vec3 radii = v3_scale(v3_from_public(wound->radii), 1 / grid->cell_size), extent = v3(0, 0, 0);
    radii = glms_vec3_clamp(radii, least_radius, 2 * GORE_BRICK_SIDE * GRID_MOST_BRICKS_ALONG);
    for (int i = 0; i < 3; i++) {
        Vec3 radius = v3_scale(m4_column(&turn, i), radii.raw[i]);
        carver.shape.axes[i] = v3_scale(m4_column(&turn, i), 1 / radii.raw[i]);
        carver.shape.radii[i] = radii.raw[i];
        extent = v3_add(extent, glms_vec3_mul(radius, radius));
    }
    carver.roughness = fminf(carver.style.roughness * glms_vec3_min(radii), most_roughness);
    carver.tearing = GORE_TORN_MARK * (1 + (int)fminf(glms_vec3_min(radii) / 2, 2));
    extent = glms_vec3_adds(glms_vec3_sqrt(extent), gap_reach - 0.5f);
    carver.low = grid_round(v3_sub(carver.center, extent));
    carver.high = grid_round(v3_add(carver.center, extent));
    return carver;
}

/// Whether any cell of the brick at this place may be near enough to change.
static bool may_reach(const Carver *carver, int x, int y, int z) {
    const float half_side = (GORE_BRICK_SIDE - 1) / 2.0f;
    const float *radii = carver->shape.radii;
    float reach = glm_max(radii[0], glm_max(radii[1], radii[2])) + gap_reach;
    Vec3 first = v3_scale(v3((float)x, (float)y, (float)z), GORE_BRICK_SIDE);
    Vec3 apart = glms_vec3_abs(v3_sub(glms_vec3_adds(first, half_side), carver->center));
    return v3_length_squared(v3_max(glms_vec3_subs(apart, half_side), v3(0, 0, 0))) < reach * reach;
}

/// Lists the grid's bricks in the carver's box, and returns how many there are.
static int bricks_in_reach(const Carver *carver, uint16_t bricks[GRID_MOST_BRICKS]) {
    const FleshGrid *grid = carver->grid;
    int low[3], high[3], count = 0;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = carver->low.at[axis] / GORE_BRICK_SIDE;
        high[axis] = carver->high.at[axis] / GORE_BRICK_SIDE;
        if (high[axis] >= grid->size[axis]) high[axis] = grid->size[axis] - 1;
    }
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            const uint16_t *row = &grid->numbers[(size_t)grid->size[0] * (y + grid->size[1] * z)];
            for (int x = low[0]; x <= high[0]; x++) {
                if (row[x] && may_reach(carver, x, y, z)) bricks[count++] = row[x] - 1;
            }
        }
    }
    return count;
}

static int total_lost(const WoundVolume *volume) {
    int total = 0;
    for (int i = 0; i < OWNER_COUNT; i++) total += volume->lost[i];
    return total;
}

bool wound_volume_carve(WoundVolume **volume, const FleshGrid *grid, const Carving *carving,
                        const GoreAllocator *allocator, float *taken) {
    Carver carver = aim_carver(grid, carving);
    uint16_t bricks[GRID_MOST_BRICKS];
    int count = bricks_in_reach(&carver, bricks);
    *taken = 0;
    if (count == 0) return true;
    if (!wound_volume_reserve(volume, grid, count, allocator)) return false;
    carver.volume = *volume;
    int before = total_lost(*volume);
    for (int i = 0; i < count; i++) carve_brick(&carver, bricks[i]);
    if (total_lost(*volume) > before) wound_volume_clear_crumbs(volume, bricks, count);
    uint64_t key = hash_bytes(&carving->wound, sizeof carving->wound, (*volume)->key);
    (*volume)->key = hash_bytes(&carving->owners, sizeof carving->owners, key);
    float cell_volume = grid->cell_size * grid->cell_size * grid->cell_size;
    *taken = (float)(total_lost(*volume) - before) / GORE_GAP_STEPS * cell_volume;
    return true;
}
