#include "anatomy/grid/grid_rays.h"

#include <string.h>

/// Rows pass this far from the cells' middles, in cells, so that none runs along a model's edge.
static const float row_offsets[2] = {0.0137f, 0.0071f};

/// Keeps each row in order.
static bool add_crossing(GridRays *rays, int *first, RowCrossing crossing, Arena *scratch) {
    if (rays->count >= rays->capacity) {
        rays->capacity = 2 * rays->capacity + 32768;
        RowCrossing *grown = ARENA_RAW(scratch, RowCrossing, rays->capacity);
        if (!grown) return false;
        if (rays->crossings) memcpy(grown, rays->crossings, (size_t)rays->count * sizeof *grown);
        rays->crossings = grown;
    }
    int *link = first;
    while (*link && rays->crossings[*link].place < crossing.place)
        link = &rays->crossings[*link].next;
    crossing.next = *link;
    *link = rays->count;
    rays->crossings[rays->count++] = crossing;
    return true;
}

/// The whole numbers between the least and the greatest of three values, which are not negative.
static RowSpan whole_numbers_among(const float values[3]) {
    float low = values[0] < values[1] ? values[0] : values[1];
    float high = values[0] < values[1] ? values[1] : values[0];
    return (RowSpan){(int)(values[2] < low ? values[2] : low) + 1,
                     (int)(values[2] > high ? values[2] : high)};
}

/// Rasterises a triangle, whose corners are in cells, by its barycentric coordinates.
static bool cast_along(GridRays *rays, const FleshGrid *grid, const GridTriangle *triangle,
                       Vec3 normal, int axis, Arena *scratch) {
    int across = (axis + 1) % 3, up = (axis + 2) % 3;
    float u[3], v[3];
    for (int i = 0; i < 3; i++) {
        u[i] = triangle->corners[i].raw[across] - row_offsets[0];
        v[i] = triangle->corners[i].raw[up] - row_offsets[1];
    }
    float area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]);
    if (area == 0) return true;
    RowSpan columns = whole_numbers_among(u), lines = whole_numbers_among(v);
    for (int y = lines.first; y <= lines.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            float du = (float)x - u[0], dv = (float)y - v[0];
            float b = (du * (v[2] - v[0]) - dv * (u[2] - u[0])) / area;
            float c = (dv * (u[1] - u[0]) - du * (v[1] - v[0])) / area, a = 1 - b - c;
            if (!(a >= 0 && b >= 0 && c >= 0)) continue;
            RowCrossing crossing = {.place = a * triangle->corners[0].raw[axis] +
                                             b * triangle->corners[1].raw[axis] +
                                             c * triangle->corners[2].raw[axis],
                                    .cosine = normal.raw[axis],
                                    .owner = triangle->owners[a > b && a > c ? 0 : 1 + (c > b)]};
            int row = x + y * grid->size[across] * GORE_BRICK_SIDE;
            if (!add_crossing(rays, &rays->firsts[axis][row], crossing, scratch)) return false;
        }
    }
    return true;
}

bool grid_rays_cast(GridRays *rays, const FleshGrid *grid, const GridTriangle *triangles, int count,
                    Arena *scratch) {
    rays->count = 1;
    for (int axis = 0; axis < 3; axis++) {
        rays->firsts[axis] = ARENA_NEW(scratch, int, grid_row_count(grid, axis));
        if (!rays->firsts[axis]) return false;
    }
    for (int i = 0; i < count; i++) {
        GridTriangle placed = triangles[i];
        Vec3 *corners = placed.corners;
        for (int k = 0; k < 3; k++) corners[k] = grid_place(grid, corners[k]);
        Vec3 normal = v3_direction(
            v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])), v3(0, 0, 0));
        for (int axis = 0; axis < 3; axis++) {
            if (!cast_along(rays, grid, &placed, normal, axis, scratch)) return false;
        }
    }
    return true;
}

static int winding_change(const RowCrossing *crossing) {
    return crossing->owner == OWNER_CARRIED ? 0 : crossing->cosine < 0 ? 1 : -1;
}

/// The nonzero winding rule, from both ends: a place is inside if the row has entered more often
/// than it has left, and has yet to leave more often than it will enter. So an open sheet, such as
/// a cape, encloses nothing.
int row_spans(const GridRays *rays, int first, RowSpan spans[MOST_ROW_SPANS]) {
    const RowCrossing *all = rays->crossings;
    int total = 0, winding = 0, count = 0;
    for (int at = first; at; at = all[at].next) total += winding_change(&all[at]);
    for (int at = first; at && all[at].next && count < MOST_ROW_SPANS; at = all[at].next) {
        winding += winding_change(&all[at]);
        RowSpan span = {(int)all[at].place + 1, (int)all[all[at].next].place};
        if (winding > 0 && winding > total && span.first <= span.last) spans[count++] = span;
    }
    return count;
}
