#include "anatomy/grid/wound_volume.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BRICKS = 32 };

WoundVolume *wound_volume_retain(WoundVolume *volume) {
    if (volume) volume->references++;
    return volume;
}

void wound_volume_release(WoundVolume *volume) {
    if (volume && --volume->references == 0) memory_free(volume->allocator, volume);
}

bool wound_volume_reserve(WoundVolume **volume, const FleshGrid *grid, int more,
                          const GoreAllocator *allocator) {
    WoundVolume *old = *volume;
    int needed = (old ? old->brick_count : 0) + more, capacity = FEWEST_BRICKS;
    if (needed > grid->brick_count) needed = grid->brick_count;
    if (old && old->references == 1 && needed <= old->capacity) return true;
    while (capacity < needed) capacity *= 2;
    if (capacity > grid->brick_count) capacity = grid->brick_count;

    size_t head = sizeof *old + (size_t)grid->brick_count * sizeof *old->numbers;
    WoundVolume *made =
        memory_resize(allocator, NULL, 1, head + (size_t)capacity * sizeof(GoreWoundBrick));
    if (!made) return false;
    if (old) {
        memcpy(made, old, head + (size_t)old->brick_count * sizeof(GoreWoundBrick));
    } else {
        memset(made, 0, head);
        made->key = grid->key;
    }
    made->allocator = allocator;
    made->grid = grid;
    made->references = 1;
    made->capacity = capacity;
    made->bricks = (GoreWoundBrick *)(made->numbers + grid->brick_count);
    wound_volume_release(old);
    *volume = made;
    return true;
}

GoreWoundBrick *wound_volume_open(WoundVolume *volume, int flesh_brick) {
    uint16_t *number = &volume->numbers[flesh_brick];
    if (*number) return &volume->bricks[*number - 1];
    GoreWoundBrick *brick = &volume->bricks[volume->brick_count];
    *number = (uint16_t)++volume->brick_count;
    *brick = (GoreWoundBrick){.flesh_brick = (uint16_t)flesh_brick};
    memset(brick->gaps, INT8_MAX, sizeof brick->gaps);
    volume->owners |= volume->grid->contents[flesh_brick].owner_mask;
    return brick;
}

ForeignBrick wound_volume_export(const WoundVolume *volume, int index) {
    const FleshGrid *grid = volume->grid;
    const GoreWoundBrick *brick = &volume->bricks[index];
    Vec3 first = grid_point(grid, brick_cell(grid->bricks[brick->flesh_brick].place, 0));
    return (ForeignBrick){glms_vec3_subs(first, grid->cell_size / 2), grid->cell_size, *brick};
}

/// Gives a cell the values of the foreign one that its middle lies in, if any.
static bool import_cell(WoundVolume **volume, const FleshGrid *grid, const ForeignBrick *foreign,
                        GridCell cell, const GoreAllocator *allocator) {
    int index = 0, flesh_brick = grid_find(grid, cell, &index), source = 0;
    if (flesh_brick == NO_BRICK) return true;
    Vec3 place = v3_scale(v3_sub(grid_point(grid, cell), foreign->origin), 1 / foreign->cell_size);
    for (int axis = 2; axis >= 0; axis--) {
        if (!(place.raw[axis] >= 0 && place.raw[axis] < GORE_BRICK_SIDE)) return true;
        source = source * GORE_BRICK_SIDE + (int)place.raw[axis];
    }
    if (!wound_volume_reserve(volume, grid, 1, allocator)) return false;
    GoreWoundBrick *brick = wound_volume_open(*volume, flesh_brick);
    wound_volume_lower(*volume, brick, index, foreign->wounds.gaps[source]);
    brick->marks[index] = foreign->wounds.marks[source];
    return true;
}

bool wound_volume_import(WoundVolume **volume, const FleshGrid *grid, const ForeignBrick *brick,
                         const GoreAllocator *allocator) {
    enum { MOST_CELLS_ALONG = 24 }; // Grids of one body are never further apart in fineness.
    float side = GORE_BRICK_SIDE * brick->cell_size;
    if (!(side < MOST_CELLS_ALONG * grid->cell_size)) return true;
    GridCell low = grid_round(grid_place(grid, brick->origin)), cell;
    GridCell high = grid_round(grid_place(grid, glms_vec3_adds(brick->origin, side)));
    for (cell.at[2] = low.at[2]; cell.at[2] <= high.at[2]; cell.at[2]++) {
        for (cell.at[1] = low.at[1]; cell.at[1] <= high.at[1]; cell.at[1]++) {
            for (cell.at[0] = low.at[0]; cell.at[0] <= high.at[0]; cell.at[0]++) {
                if (!import_cell(volume, grid, brick, cell, allocator)) return false;
            }
        }
    }
    if (!*volume) return true;
    uint64_t key = hash_bytes(&brick->origin, sizeof brick->origin, (*volume)->key);
    (*volume)->key = hash_bytes(&brick->wounds, sizeof brick->wounds, key);
    return true;
}

GoreWoundVolume wound_volume_show(const WoundVolume *volume) {
    const FleshGrid *grid = volume->grid;
    return (GoreWoundVolume){
        .key = volume->key,
        .origin = v3_to_public(grid->origin),
        .cell_size = grid->cell_size,
        .flesh_bricks = grid->bricks,
        .wound_bricks = volume->bricks,
        .flesh_brick_count = (uint32_t)grid->brick_count,
        .wound_brick_count = (uint32_t)volume->brick_count,
        .skin_color = {grid->skin_color.x, grid->skin_color.y, grid->skin_color.z}};
}

float wound_volume_lost_share(const WoundVolume *volume, int part) {
    int cells = volume ? volume->grid->owner_cells[part] : 0;
    return cells > 0 ? (float)volume->lost[part] / (float)(cells * GORE_GAP_STEPS) : 0;
}

float wound_volume_mark(const WoundVolume *volume, Vec3 point) {
    if (!volume) return 0;
    int index = 0,
        brick = grid_find(volume->grid, grid_round(grid_place(volume->grid, point)), &index);
    if (brick == NO_BRICK || !volume->numbers[brick]) return 0;
    return (float)volume->bricks[volume->numbers[brick] - 1].marks[index] / INT8_MAX;
}

typedef enum CellState { CELL_AIR, CELL_FLESH, CELL_GONE } CellState;

/// Trilinear interpolation, as a renderer does it, so that a hole as narrow as a cell is open all
/// along its axis. `nearest` stands in for cells that the grid lacks.
static float gap_between_cells(const WoundVolume *volume, Vec3 place, int nearest) {
    GridCell low = grid_round(glms_vec3_subs(place, 0.5f));
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        GridCell cell = low;
        float share = 1;
        for (int axis = 0; axis < 3; axis++) {
            cell.at[axis] += corner >> axis & 1;
            share *= 1 - fabsf(place.raw[axis] - (float)cell.at[axis]);
        }
        int index = 0, brick = grid_find(volume->grid, cell, &index);
        sum +=
            share * (float)(brick == NO_BRICK ? nearest : wound_volume_gap(volume, brick, index));
    }
    return sum;
}

static CellState state_at(const WoundVolume *volume, Vec3 place) {
    int index = 0, brick = grid_find(volume->grid, grid_round(place), &index);
    if (brick == NO_BRICK) return CELL_AIR;
    int gap = wound_volume_gap(volume, brick, index);
    bool is_at_a_wall = abs(gap) < GORE_GAP_STEPS;
    if (is_at_a_wall ? gap_between_cells(volume, place, gap) < 0 : gap < 0) return CELL_GONE;
    return volume->grid->bricks[brick].depths[index] > 0 ? CELL_FLESH : CELL_AIR;
}

bool wound_volume_is_gone(const WoundVolume *volume, Vec3 point) {
    return volume && state_at(volume, grid_place(volume->grid, point)) == CELL_GONE;
}

bool wound_volume_is_flesh(const WoundVolume *volume, Vec3 point) {
    return state_at(volume, grid_place(volume->grid, point)) == CELL_FLESH;
}

bool wound_volume_trim(const WoundVolume *volume, Vec3 origin, Vec3 way, float *near, float *far) {
    enum { STEPS_IN_A_CELL = 2, MOST_STEPS = 2 * STEPS_IN_A_CELL * 4 * GRID_MOST_BRICKS_ALONG };
    if (!volume) return true;
    Vec3 start = grid_place(volume->grid, v3_add_scaled(origin, way, *near));
    float step = volume->grid->cell_size / STEPS_IN_A_CELL / v3_length(way);
    Vec3 stride = v3_scale(way, step / volume->grid->cell_size);
    int steps = (int)fminf((*far - *near) / step, MOST_STEPS), first = -1, last = -1;
    int first_gone = -1, last_gone = -1;
    for (int i = 0; i <= steps; i++) {
        CellState state = state_at(volume, v3_add_scaled(start, stride, (float)i));
        if (state == CELL_FLESH) last = i;
        if (state == CELL_GONE) last_gone = i;
        if (first < 0) first = last;
        if (first_gone < 0) first_gone = last_gone;
    }
    if (last_gone < 0) return true;
    if (last < 0) return false;
    if (last_gone > last) *far = fminf(*near + ((float)last + 0.5f) * step, *far);
    if (first_gone < first) *near += ((float)first - 0.5f) * step;
    return true;
}

enum { MOST_SECTIONS = 64 };

/// A slab of a part.
typedef struct CrossSection {
    int cells, cells_left;
    Vec3 sum; ///< Of its cells' middles.
} CrossSection;

static void fill_sections(const WoundVolume *volume, int part, Vec3 from, Vec3 across_a_section,
                          CrossSection *sections, int count) {
    const FleshGrid *grid = volume->grid;
    for (int brick = 0; brick < grid->brick_count; brick++) {
        if (!(grid->contents[brick].owner_mask >> part & 1)) continue;
        for (int i = 0; i < GORE_BRICK_CELLS; i++) {
            if (grid->contents[brick].owners[i] != part || grid->bricks[brick].depths[i] <= 0)
                continue;
            Vec3 point = grid_point(grid, brick_cell(grid->bricks[brick].place, i));
            float place = v3_dot(v3_sub(point, from), across_a_section);
            if (!(place >= 0 && place < (float)count)) continue;
            CrossSection *section = &sections[(int)place];
            section->cells++;
            section->cells_left += wound_volume_gap(volume, brick, i) >= 0;
            section->sum = v3_add(section->sum, point);
        }
    }
}

float wound_volume_thinnest(const WoundVolume *volume, int part, Vec3 from, Vec3 to, Vec3 *point) {
    const float section_cells = 1.5f;
    const float least_share_of_mean = 0.35f; // A smaller section is where the part tapers away.
    Vec3 span = v3_sub(to, from);
    float length = v3_length(span), least = 1;
    int count = (int)fminf(length / (section_cells * volume->grid->cell_size), MOST_SECTIONS);
    if (count < 1) return least;
    CrossSection sections[MOST_SECTIONS] = {0};
    fill_sections(volume, part, from, v3_scale(span, (float)count / (length * length)), sections,
                  count);
    float mean = (float)volume->grid->owner_cells[part] / (float)count;
    for (const CrossSection *section = sections; section < sections + count; section++) {
        if ((float)section->cells <= least_share_of_mean * mean) continue;
        float share = (float)section->cells_left / (float)section->cells;
        if (share >= least) continue;
        least = share;
        *point = v3_scale(section->sum, 1 / (float)section->cells);
    }
    return least;
}
