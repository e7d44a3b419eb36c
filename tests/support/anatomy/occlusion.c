#include "tests/support/anatomy/occlusion.h"

#include "tests/support/testing.h"

#include <stdlib.h>

enum { GRID = 96, COVERED_IN_FRONT = 1, COVERED_BEHIND = 2 };

typedef struct Probe {
    Vec3 place; ///< x and y in cells, and z along the view.
    int next;   ///< In the same cell, or -1.
    int cover;
} Probe;

typedef struct View {
    Vec3 right, up, forward;
    Bounds bounds;
    Probe *probes;
    int cells[GRID][GRID];
} View;

static Vec3 rotate_into_view(const View *view, Vec3 point) {
    return v3(v3_dot(point, view->right), v3_dot(point, view->up), v3_dot(point, view->forward));
}

static Vec3 project(const View *view, Vec3 point) {
    Vec3 place = rotate_into_view(view, point), low = view->bounds.low, high = view->bounds.high;
    return v3((place.x - low.x) / (high.x - low.x + 1e-3f) * GRID,
              (place.y - low.y) / (high.y - low.y + 1e-3f) * GRID, place.z);
}

static int cell_of(float place) {
    return (int)glm_clamp(place, 0, GRID - 1);
}

static float twice_area(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void cover_with_triangle(View *view, Vec3 a, Vec3 b, Vec3 c) {
    const float overlap = 1e-3f;
    float area = twice_area(a, b, c);
    if (area == 0) return;
    Vec3 low = v3_min(a, v3_min(b, c)), high = v3_max(a, v3_max(b, c));
    for (int y = cell_of(low.y); y <= cell_of(high.y); y++)
        for (int x = cell_of(low.x); x <= cell_of(high.x); x++)
            for (int i = view->cells[y][x]; i >= 0; i = view->probes[i].next) {
                Probe *probe = &view->probes[i];
                float u = twice_area(probe->place, b, c) / area;
                float v = twice_area(a, probe->place, c) / area, w = 1 - u - v;
                if (u < -overlap || v < -overlap || w < -overlap) continue;
                bool in_front = u * a.z + v * b.z + w * c.z > probe->place.z;
                probe->cover |= in_front ? COVERED_IN_FRONT : COVERED_BEHIND;
            }
}

static void start_view(View *view, Vec3 direction, const Vec3 *points, int count) {
    view->forward = glms_vec3_normalize(direction);
    view->right = v3_perpendicular(view->forward);
    view->up = v3_cross(view->forward, view->right);
    view->bounds = bounds_empty();
    for (int i = 0; i < count; i++)
        view->bounds = bounds_include(view->bounds, rotate_into_view(view, points[i]));
    for (int i = 0; i < GRID * GRID; i++) view->cells[i / GRID][i % GRID] = -1;
    for (int i = 0; i < count; i++) {
        Vec3 place = project(view, points[i]);
        int *cell = &view->cells[cell_of(place.y)][cell_of(place.x)];
        view->probes[i] = (Probe){place, *cell, 0};
        *cell = i;
    }
}

int find_exposed_points(const GoreMesh *mesh, const Vec3 *positions, const Vec3 *points,
                        int point_count, bool *exposed) {
    static const Vec3 DIRECTIONS[] = {{{1, 0, 0}},  {{0, 1, 0}},  {{0, 0, 1}}, {{1, 1, 1}},
                                      {{-1, 1, 1}}, {{1, -1, 1}}, {{1, 1, -1}}};
    View view = {.probes = calloc((size_t)point_count, sizeof(Probe))};
    Vec3 *places = calloc(mesh->vertex_count, sizeof(Vec3));
    EXPECT(view.probes && places, "out of memory");
    int count = 0;
    for (int i = 0; i < point_count; i++) exposed[i] = false;
    for (int direction = 0; direction < COUNT_OF(DIRECTIONS); direction++) {
        start_view(&view, DIRECTIONS[direction], points, point_count);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) places[i] = project(&view, positions[i]);
        for (uint32_t i = 0; i < mesh->index_count; i += 3)
            cover_with_triangle(&view, places[mesh->indices[i]], places[mesh->indices[i + 1]],
                                places[mesh->indices[i + 2]]);
        for (int i = 0; i < point_count; i++) {
            if (exposed[i] || view.probes[i].cover == (COVERED_IN_FRONT | COVERED_BEHIND)) continue;
            exposed[i] = true;
            count++;
        }
    }
    free(view.probes);
    free(places);
    return count;
}
