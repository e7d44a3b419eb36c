// Voxelises a mesh by casting rays along all three axes. A cell is inside if two of its three rays
// say so, which forgives holes in the mesh. Its depth is the least distance to the plane of a
// triangle at which one of those rays leaves the body.
#include "anatomy/grid/flesh_grid.h"

#include "anatomy/grid/grid_rays.h"
#include "anatomy/grid/skin_color.h"
#include "anatomy/inner/loft/body_surface.h"
#include "base/random.h"

#include <string.h>

enum { BORDER_CELLS = 2, OUTSIDE_CELLS_MEASURED = 2 };
/// A grid with fewer than this share of GRID_MOST_BRICKS is made finer, which aims for the second.
static const float least_fill = 0.7f, aimed_fill = 0.9f;
/// The count of bricks goes as the cell's size to minus this power: between an area and a volume.
static const float brick_count_power = 2.4f;
/// A plane that a ray grazes is taken to be no nearer than this share of the way to the crossing.
static const float least_cosine = 0.55f;

typedef struct GridBuilder {
    FleshGrid *grid;
    Arena scratch;
    GridTriangle *triangles;
    int triangle_count;
    Bounds bounds;
    float area;
    GridRays rays;
    uint8_t (*votes)[GORE_BRICK_CELLS];
    float (*distances)[GORE_BRICK_CELLS]; ///< In cells.
} GridBuilder;

static void add_triangle(GridBuilder *builder, GridTriangle triangle) {
    const Vec3 *corners = triangle.corners;
    float area =
        v3_length(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]))) / 2;
    if (!isnormal(area)) return;
    builder->area += area;
    for (int i = 0; i < 3; i++) builder->bounds = bounds_include(builder->bounds, corners[i]);
    builder->triangles[builder->triangle_count++] = triangle;
}

static void need_brick(FleshGrid *grid, int x, int y, int z) {
    uint16_t *number = &grid->numbers[x / 4 + grid->size[0] * (y / 4 + grid->size[1] * (z / 4))];
    grid->brick_count += !*number;
    *number = 1;
}

/// A row needs the bricks that it is inside, and those that interpolation reads at its crossings.
static void need_bricks_of_row(GridBuilder *builder, int axis, int row) {
    FleshGrid *grid = builder->grid;
    const GridRays *rays = &builder->rays;
    int first = rays->firsts[axis][row];
    GridCell cell = row_cell(grid, axis, row);
    int *at = cell.at;
    for (int next = first; next; next = rays->crossings[next].next) {
        for (int side = 0; side < 2; side++) {
            at[axis] = (int)rays->crossings[next].place + side;
            need_brick(grid, at[0], at[1], at[2]);
        }
    }
    RowSpan spans[MOST_ROW_SPANS];
    for (int i = row_spans(rays, first, spans) - 1; i >= 0; i--) {
        for (at[axis] = spans[i].first; at[axis] <= spans[i].last; at[axis] += GORE_BRICK_SIDE)
            need_brick(grid, at[0], at[1], at[2]);
    }
}

typedef void RowVisitor(GridBuilder *builder, int axis, int row);

static void visit_rows(GridBuilder *builder, RowVisitor *visit) {
    for (int axis = 0; axis < 3; axis++) {
        for (int row = grid_row_count(builder->grid, axis) - 1; row >= 0; row--) {
            if (builder->rays.firsts[axis][row]) visit(builder, axis, row);
        }
    }
}

static int box_places(const FleshGrid *grid) {
    return grid->size[0] * grid->size[1] * grid->size[2];
}

/// Casts the rays for one size of cell, and counts the bricks that it needs.
static bool try_cell_size(GridBuilder *builder, float cell_size) {
    FleshGrid *grid = builder->grid;
    Vec3 extent = v3_sub(builder->bounds.high, builder->bounds.low);
    grid->cell_size = cell_size;
    grid->origin = glms_vec3_subs(builder->bounds.low, BORDER_CELLS * cell_size);
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = ((int)(extent.raw[axis] / cell_size) + 2 * BORDER_CELLS) / 4 + 1;
    grid->brick_count = 0;
    grid->numbers = ARENA_NEW(&builder->scratch, uint16_t, box_places(grid));
    if (!grid->numbers || !grid_rays_cast(&builder->rays, grid, builder->triangles,
                                          builder->triangle_count, &builder->scratch))
        return false;
    visit_rows(builder, need_bricks_of_row);
    return true;
}

static bool choose_cell_size(GridBuilder *builder) {
    const float cells_along_area = 150; // A first guess, which suits a clothed man.
    FleshGrid *grid = builder->grid;
    Vec3 extent = v3_sub(builder->bounds.high, builder->bounds.low);
    float finest = glms_vec3_max(extent) / ((GRID_MOST_BRICKS_ALONG - 2) * GORE_BRICK_SIDE);
    float size = sqrtf(builder->area) / cells_along_area;
    for (bool is_first = true;; is_first = false) {
        if (!try_cell_size(builder, fmaxf(size, finest))) return false;
        float fill = (float)grid->brick_count / GRID_MOST_BRICKS;
        if (fill <= 1 && (!is_first || fill >= least_fill || size <= finest)) return true;
        size = grid->cell_size * powf(fill / aimed_fill, 1 / brick_count_power);
    }
}

static bool make_bricks(GridBuilder *builder, Arena *arena) {
    FleshGrid *grid = builder->grid;
    int count = grid->brick_count;
    grid->numbers = ARENA_COPY(arena, uint16_t, grid->numbers, box_places(grid));
    grid->bricks = ARENA_NEW(arena, GoreFleshBrick, count);
    grid->contents = ARENA_NEW(arena, BrickContents, count);
    builder->votes = arena_allocate(&builder->scratch, (size_t)count, sizeof *builder->votes);
    builder->distances =
        arena_reserve(&builder->scratch, (size_t)count, sizeof *builder->distances);
    if (!grid->numbers || !grid->bricks || !grid->contents || !builder->votes ||
        !builder->distances)
        return false;
    for (int place = 0, brick = 0; brick < count; place++) {
        if (!grid->numbers[place]) continue;
        int row = place / grid->size[0];
        grid->bricks[brick] = (GoreFleshBrick){.place = {(uint8_t)(place % grid->size[0]),
                                                         (uint8_t)(row % grid->size[1]),
                                                         (uint8_t)(row / grid->size[1])},
                                               .grain = {0, INT8_MAX, 0}};
        memset(grid->contents[brick].owners, OWNER_NONE, GORE_BRICK_CELLS);
        for (int i = 0; i < GORE_BRICK_CELLS; i++) builder->distances[brick][i] = INFINITY;
        grid->numbers[place] = (uint16_t)++brick;
    }
    return true;
}

static void vote_along_row(GridBuilder *builder, int axis, int row) {
    GridCell cell = row_cell(builder->grid, axis, row);
    RowSpan spans[MOST_ROW_SPANS];
    for (int i = row_spans(&builder->rays, builder->rays.firsts[axis][row], spans) - 1; i >= 0;
         i--) {
        for (cell.at[axis] = spans[i].first; cell.at[axis] <= spans[i].last; cell.at[axis]++) {
            int index = 0, brick = grid_find(builder->grid, cell, &index);
            if (brick != NO_BRICK) builder->votes[brick][index]++;
        }
    }
}

static bool is_inside(const GridBuilder *builder, GridCell cell) {
    int index = 0, brick = grid_find(builder->grid, cell, &index);
    return brick != NO_BRICK && builder->votes[brick][index] >= 2;
}

/// Measures from a crossing to the cells on one side of it, for as long as they are inside or out.
static void measure_from(GridBuilder *builder, const RowCrossing *crossing, GridCell cell, int axis,
                         int step) {
    bool inside = is_inside(builder, cell);
    if (inside && crossing->owner == OWNER_CARRIED) return;
    float cosine = fmaxf(fabsf(crossing->cosine), least_cosine);
    for (int taken = 0; inside || taken < OUTSIDE_CELLS_MEASURED; taken++, cell.at[axis] += step) {
        int index = 0, brick = grid_find(builder->grid, cell, &index);
        if (brick == NO_BRICK || (builder->votes[brick][index] >= 2) != inside) return;
        float distance = fabsf((float)cell.at[axis] - crossing->place) * cosine;
        if (distance >= builder->distances[brick][index]) continue;
        builder->distances[brick][index] = distance;
        builder->grid->contents[brick].owners[index] = (uint8_t)crossing->owner;
    }
}

static void measure_along_row(GridBuilder *builder, int axis, int row) {
    const RowCrossing *all = builder->rays.crossings;
    GridCell before = row_cell(builder->grid, axis, row), after = before;
    for (int at = builder->rays.firsts[axis][row]; at; at = all[at].next) {
        before.at[axis] = (int)all[at].place;
        after.at[axis] = before.at[axis] + 1;
        if (is_inside(builder, before) && is_inside(builder, after)) continue; // Under clothes.
        measure_from(builder, &all[at], before, axis, -1);
        measure_from(builder, &all[at], after, axis, 1);
    }
}

static void store_depths(GridBuilder *builder) {
    FleshGrid *grid = builder->grid;
    for (int brick = 0; brick < grid->brick_count; brick++) {
        BrickContents *contents = &grid->contents[brick];
        for (int i = 0; i < GORE_BRICK_CELLS; i++) {
            bool inside = builder->votes[brick][i] >= 2;
            float steps = builder->distances[brick][i] * GORE_DEPTH_STEPS + 0.5f;
            int most = inside ? INT8_MAX : OUTSIDE_CELLS_MEASURED * GORE_DEPTH_STEPS;
            int depth = steps < (float)most ? (int)steps : most;
            grid->bricks[brick].depths[i] = (int8_t)(inside ? depth + !depth : -depth);
            grid->owner_cells[contents->owners[i]] += inside;
            contents->owner_mask |= part_mask(contents->owners[i]);
        }
    }
}

/// Frees the builder's scratch memory.
static bool voxelise(GridBuilder *builder, bool gathered, uint64_t key, Arena *arena) {
    FleshGrid *grid = builder->grid;
    bool is_empty = !isnormal(builder->area);
    *grid = (FleshGrid){.cell_size = 1};
    bool built =
        gathered && (is_empty || (choose_cell_size(builder) && make_bricks(builder, arena)));
    if (built && !is_empty) {
        visit_rows(builder, vote_along_row);
        visit_rows(builder, measure_along_row);
        store_depths(builder);
    }
    grid->key = hash_bytes(&grid->cell_size, sizeof grid->cell_size, key);
    arena_free(&builder->scratch);
    return built;
}

static GridBuilder start_builder(FleshGrid *grid, const Arena *arena, uint32_t index_count) {
    GridBuilder builder = {grid, {.allocator = arena->allocator}, .bounds = bounds_empty()};
    builder.triangles = ARENA_RAW(&builder.scratch, GridTriangle, index_count / 3 + 1);
    return builder;
}

/// Muscle runs along the part that owns a brick's deepest cell.
static void comb_grain(FleshGrid *grid, const Anatomy *anatomy) {
    for (int index = 0; index < grid->brick_count; index++) {
        GoreFleshBrick *brick = &grid->bricks[index];
        int deepest = 0;
        for (int i = 1; i < GORE_BRICK_CELLS; i++) {
            if (brick->depths[i] > brick->depths[deepest]) deepest = i;
        }
        int owner = grid->contents[index].owners[deepest];
        if (owner >= anatomy->part_count) continue;
        Vec3 grain = quat_rotate(anatomy->parts[owner].frame.rotation, v3(0, INT8_MAX, 0));
        if (anatomy->parts[owner].zone == ZONE_TORSO && anatomy->kind == BODY_HUMANOID) continue;
        for (int axis = 0; axis < 3; axis++) brick->grain[axis] = (int8_t)grain.raw[axis];
    }
}

/// Marks the cells along one edge of each triangle.
static void mark_inner(FleshGrid *grid, const Innards *innards, int inner) {
    const GoreMesh *mesh = &innards->mesh;
    GoreMeshRange range = innards->items[inner].range;
    for (uint32_t i = range.first_index; i < range.first_index + range.index_count; i += 3) {
        Vec3 from = grid_place(grid, v3_from_public(mesh->vertices[mesh->indices[i]].position));
        Vec3 to = grid_place(grid, v3_from_public(mesh->vertices[mesh->indices[i + 1]].position));
        int steps = (int)fminf(v3_distance(from, to), GRID_MOST_BRICKS_ALONG) + 1;
        for (int step = 0; step < steps; step++) {
            GridCell cell = grid_round(v3_lerp(from, to, (float)step / (float)steps));
            int index = 0, brick = grid_find(grid, cell, &index);
            if (brick == NO_BRICK) continue;
            grid->contents[brick].inners |= (InnerMask)1 << inner;
            grid->contents[brick].inner_cells |= (uint64_t)1 << index;
        }
    }
}

bool flesh_grid_build(FleshGrid *grid, const Anatomy *anatomy, const Innards *innards,
                      Arena *arena) {
    const GoreMesh *mesh = &anatomy->mesh;
    GridBuilder builder = start_builder(grid, arena, mesh->index_count);
    BodySurface skin;
    bool gathered = builder.triangles && body_surface_build(&builder.scratch, anatomy, &skin);
    for (int i = 0; gathered && i < skin.triangle_count; i++) {
        GridTriangle triangle;
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = mesh->indices[3 * i + k];
            int part = anatomy->bone_parts[mesh->vertices[vertex].bones[0]];
            triangle.corners[k] = skin.positions[vertex];
            triangle.owners[k] = (uint8_t)(skin.triangle_parts[i] ? part : OWNER_CARRIED);
        }
        add_triangle(&builder, triangle);
    }
    if (!voxelise(&builder, gathered, mesh->key, arena)) return false;
    comb_grain(grid, anatomy);
    grid->skin_color = skin_color_guess(anatomy);
    for (int i = 0; i < innards->count; i++) mark_inner(grid, innards, i);
    return true;
}

bool flesh_grid_of_item(FleshGrid *grid, const GoreDrawItem *item, Arena *arena) {
    const GoreMesh *mesh = item->mesh;
    const GoreMeshRange *end = item->ranges + item->range_count;
    uint32_t index_count = 0;
    for (const GoreMeshRange *range = item->ranges; range < end; range++)
        index_count += range->index_count;
    GridBuilder builder = start_builder(grid, arena, index_count);
    for (const GoreMeshRange *range = item->ranges; builder.triangles && range < end; range++) {
        const uint32_t *indices = mesh->indices + range->first_index;
        for (uint32_t i = 0; i + 2 < range->index_count; i += 3) {
            GridTriangle triangle = {0};
            for (uint32_t k = 0; k < 3; k++)
                triangle.corners[k] = v3_from_public(mesh->vertices[indices[i + k]].position);
            add_triangle(&builder, triangle);
        }
    }
    return voxelise(&builder, builder.triangles != NULL, mesh->key, arena);
}

int flesh_grid_owner(const FleshGrid *grid, Vec3 point) {
    int index = 0, brick = grid_find(grid, grid_round(grid_place(grid, point)), &index);
    return brick == NO_BRICK ? OWNER_NONE : grid->contents[brick].owners[index];
}
