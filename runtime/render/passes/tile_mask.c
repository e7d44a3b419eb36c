#include "render/passes/tile_mask.h"

typedef struct Span {
    int first, last;
} Span;

/// The cells that something reaches along one of the camera's axes, whose `w` is half the view.
static Span span_of(vec4s axis, vec3s ray, vec3s stretch, float reach, int cells) {
    vec3s way = glms_vec3(axis);
    float middle = glms_vec3_dot(ray, way), half = fabsf(glms_vec3_dot(stretch, way)) + reach;
    float first = ((middle - half) / axis.w + 1) / 2 * (float)cells;
    float last = ((middle + half) / axis.w + 1) / 2 * (float)cells;
    if (!(last >= 0 && first < (float)cells)) return (Span){0, -1};
    return (Span){(int)fmaxf(first, 0), (int)fminf(last, (float)cells - 1)};
}

void tile_mask_add(TileMask *tiles, const FrameView *view, GoreVec3 center, GoreVec3 stretch,
                   float radius, float pixels) {
    vec3s forward = glms_vec3(view->forward);
    vec3s offset = glms_vec3_sub(vec3_from_public(center), glms_vec3(view->eye));
    float ahead = glms_vec3_dot(offset, forward);
    if (!(ahead > view->near_distance)) return;
    // Project onto the plane 1 m ahead, as `billboard` in particle_vertex.glsl does.
    vec3s ray = glms_vec3_scale(offset, 1 / ahead);
    vec3s along = glms_vec3_scale(vec3_from_public(stretch), 1 / ahead);
    along = glms_vec3_sub(along, glms_vec3_scale(ray, glms_vec3_dot(along, forward)));
    float reach = radius / ahead + pixels * view->forward.w;
    Span columns = span_of(view->right, ray, along, reach, TILE_COLUMNS);
    Span rows = span_of(view->up, ray, along, reach, TILE_ROWS);
    if (columns.last < columns.first) return;
    uint64_t bits = UINT64_MAX >> (unsigned)(TILE_COLUMNS - 1 - (columns.last - columns.first));
    for (int row = rows.first; row <= rows.last; row++)
        tiles->rows[row] |= bits << (unsigned)columns.first;
}

int tile_mask_strips(const TileMask *tiles, vec4s strips[MAX_TILE_STRIPS]) {
    int count = 0;
    for (int row = 0; row < TILE_ROWS; row++) {
        for (unsigned column = 0; column < TILE_COLUMNS; column++) {
            unsigned first = column;
            while (column < TILE_COLUMNS && (tiles->rows[row] >> column & 1U)) column++;
            if (column == first) continue;
            strips[count++] = (vec4s){{(float)first / TILE_COLUMNS, (float)row / TILE_ROWS,
                                       (float)column / TILE_COLUMNS, (float)(row + 1) / TILE_ROWS}};
        }
    }
    return count;
}
