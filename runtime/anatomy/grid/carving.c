// A wound is an ellipsoid's signed distance, roughened by noise, and the volume keeps the least
// distance that each cell has seen: a union, as in constructive solid geometry.
#include "anatomy/grid/carving.h"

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
static const int most_torn_mark = 3 * GORE_TORN_MARK;

/// Loose flesh of no more cells than this is a crumb.
enum { LARGEST_CRUMB = 160 };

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
static inline float ellipsoid_distance(const Ellipsoid *shape, const float offset[3], float scale,
                                       float *radii_out) {
    float k0 = 1e-8f, k1 = 1e-8f / (shape->radii[1] * shape->radii[1]);
    for (int i = 0; i < 3; i++) {
        const float *axis = shape->axes[i].raw;
        float along = axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2];
        k0 += along * along;
        k1 += along * along / (shape->radii[i] * shape->radii[i]);
    }
    *radii_out = sqrtf(k0);
    return (k0 - scale * *radii_out) / sqrtf(k1);
}

/// From -1 to 1.
static inline float lattice_noise(uint32_t x, uint32_t y, uint32_t z, uint32_t salt) {
    uint32_t bits = (x * 0x8DA6B343U) ^ (y * 0xD8163841U) ^ (z * 0xCB1AB31FU) ^ salt;
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return (float)(bits >> 16U) / 32768 - 1;
}

static inline float wall_noise(GridCell cell, uint32_t salt) {
    uint32_t x = (uint32_t)cell.at[0], y = (uint32_t)cell.at[1], z = (uint32_t)cell.at[2];
    return 0.5f * (lattice_noise(x, y, z, salt) + lattice_noise(x / 2, y / 2, z / 2, ~salt));
}

static void carve_brick(const Carver *carver, int flesh_brick) {
    const uint8_t *place = carver->grid->bricks[flesh_brick].place;
    const uint8_t *owners = carver->grid->contents[flesh_brick].owners;
    const WoundStyle *style = &carver->style;
    GoreWoundBrick *brick = NULL;
    for (int i = 0; i < GORE_BRICK_CELLS; i++) {
        if (!(carver->owners >> owners[i] & 1)) continue;
        GridCell cell = brick_cell(place, i);
        float offset[3], radii_out = 0;
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = (float)cell.at[axis] - carver->center.raw[axis];
        float gap = ellipsoid_distance(&carver->shape, offset, style->carved, &radii_out);
        bool carves = style->carved > 0 && gap < gap_reach;
        bool marks = style->mark != 0 && radii_out < 1;
        if (!carves && !marks) continue;
        if (!brick) brick = wound_volume_open(carver->volume, flesh_brick);
        if (carves) {
            // The noise fades out towards the end of the gap's range, where it would show as a
            // step.
            float fade = gap > 0 ? 1 - gap / gap_reach : 1;
            gap += fade * carver->roughness * wall_noise(cell, carver->salt);
            gap = gap < -gap_reach ? -gap_reach : gap;
            wound_volume_lower(carver->volume, brick, i, (int)(gap * GORE_GAP_STEPS));
        }
        if (style->is_torn && brick->marks[i] >= 0 && brick->marks[i] < most_torn_mark)
            brick->marks[i] = (int8_t)(brick->marks[i] + carver->tearing);
        if (!marks) continue;
        float mark = (float)brick->marks[i] + style->mark * (1 - radii_out * radii_out);
        brick->marks[i] = (int8_t)glm_clamp(mark, -INT8_MAX, INT8_MAX);
    }
}

// Crumbs. A search from each cell beside the wound stops once it has found more flesh than a crumb
// has, or flesh that an earlier search showed to be held. If it runs out of cells first, they go.

typedef struct CrumbSearch {
    uint64_t seen[GRID_MOST_BRICKS], held[GRID_MOST_BRICKS]; ///< A bit for each cell.
    GridCell found[LARGEST_CRUMB + 6];
} CrumbSearch;

static bool is_flesh(const WoundVolume *volume, int brick, int index) {
    return brick != NO_BRICK && volume->grid->bricks[brick].depths[index] > 0 &&
           wound_volume_gap(volume, brick, index) >= 0;
}

/// Breadth first. Returns how many cells it has put in `found`.
static int search_from(const WoundVolume *volume, CrumbSearch *search, GridCell start, bool *held) {
    int count = 1;
    search->found[0] = start;
    for (int next = 0; next < count && !*held; next++) {
        for (int side = 0; side < 6; side++) {
            GridCell cell = search->found[next];
            cell.at[side / 2] += side % 2 * 2 - 1;
            int index = 0, brick = grid_find(volume->grid, cell, &index);
            if (!is_flesh(volume, brick, index)) continue;
            *held |= search->held[brick] >> index & 1;
            if (search->seen[brick] >> index & 1) continue;
            search->seen[brick] |= (uint64_t)1 << index;
            search->found[count++] = cell;
        }
        *held |= count > LARGEST_CRUMB;
    }
    return count;
}

/// Takes a cell, and the skin that interpolation would leave in the air round it.
static void take_crumb(WoundVolume **holder, GridCell crumb) {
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

static void clear_crumbs_in(WoundVolume **volume, CrumbSearch *search, int flesh_brick) {
    for (int i = 0; (*volume)->numbers[flesh_brick] && i < GORE_BRICK_CELLS; i++) {
        if (wound_volume_gap(*volume, flesh_brick, i) >= GORE_GAP_STEPS ||
            search->seen[flesh_brick] >> i & 1 || !is_flesh(*volume, flesh_brick, i))
            continue;
        search->seen[flesh_brick] |= (uint64_t)1 << i;
        bool held = false;
        GridCell start = brick_cell((*volume)->grid->bricks[flesh_brick].place, i);
        for (int k = search_from(*volume, search, start, &held) - 1; k >= 0; k--) {
            int index = 0, brick = grid_find((*volume)->grid, search->found[k], &index);
            if (held) search->held[brick] |= (uint64_t)1 << index;
            if (!held) take_crumb(volume, search->found[k]);
        }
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
                if (row[x]) bricks[count++] = row[x] - 1;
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
    if (total_lost(*volume) > before) {
        CrumbSearch search;
        memset(search.seen, 0, (size_t)grid->brick_count * sizeof *search.seen);
        memset(search.held, 0, (size_t)grid->brick_count * sizeof *search.held);
        for (int i = 0; i < count; i++) clear_crumbs_in(volume, &search, bricks[i]);
    }
    uint64_t key = hash_bytes(&carving->wound, sizeof carving->wound, (*volume)->key);
    (*volume)->key = hash_bytes(&carving->owners, sizeof carving->owners, key);
    float cell_volume = grid->cell_size * grid->cell_size * grid->cell_size;
    *taken = (float)(total_lost(*volume) - before) / GORE_GAP_STEPS * cell_volume;
    return true;
}
