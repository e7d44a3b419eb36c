// How deep beneath the skin each point of a cross-section lies.
#include "anatomy/flesh/outline.h"

#include <math.h>

/// Loops are simplified, to within about this share of their size, before they are searched.
static const double simplifying_share = 0.004;

/// A stretch of outline that no other loop buries.
typedef struct Shore {
    float x, y, run_x, run_y, inverse_length_squared;
    float depth, deepening;
} Shore;

static Loop simplify(const Loop *loop, const Point2 *points, const float *depths, int *kept) {
    double tolerance = simplifying_share * sqrt(point2_distance_squared(loop->low, loop->high));
    Loop simple = *loop;
    simple.points = kept;
    simple.count = 1;
    kept[0] = loop->points[0];
    double area_lost = 0;
    for (int i = 1; i < loop->count; i++) {
        int last = kept[simple.count - 1], point = loop->points[i];
        int next = loop->points[i + 1 < loop->count ? i + 1 : 0];
        area_lost += fabs(point2_turn(points[last], points[point], points[next]));
        double chord = point2_distance_squared(points[last], points[next]);
        bool on_skin = depths[last] == 0 && depths[point] == 0 && depths[next] == 0;
        if (on_skin && area_lost * area_lost < tolerance * tolerance * chord) continue;
        kept[simple.count++] = point;
        area_lost = 0;
    }
    return simple;
}

static void find_buried(const Outline *outline, const Loop *simple, bool *buried) {
    for (int i = 0; i < outline->loop_count; i++) {
        const Loop *loop = &outline->loops[i];
        for (int j = 0; j < loop->count; j++) {
            int winding = loop->around >= 0 ? -1 : 0;
            Point2 point = outline->points[loop->points[j]];
            for (int other = 0; other < outline->loop_count; other++) {
                if (other != i) winding += loop_winding(&simple[other], outline->points, point);
            }
            buried[loop->points[j]] = winding > 0;
        }
    }
}

static int add_shores(const Loop *loop, const Point2 *points, const float *depths,
                      const bool *buried, Shore *shores) {
    int count = 0;
    for (int i = 0, from = loop->points[loop->count - 1]; i < loop->count; i++) {
        int to = loop->points[i];
        double length_squared = point2_distance_squared(points[from], points[to]);
        if (!(buried[from] && buried[to]) && length_squared > 1e-20) {
            shores[count++] = (Shore){
                .x = (float)points[from].x,
                .y = (float)points[from].y,
                .run_x = (float)(points[to].x - points[from].x),
                .run_y = (float)(points[to].y - points[from].y),
                .inverse_length_squared = (float)(1 / length_squared),
                .depth = depths[from],
                .deepening = depths[to] - depths[from],
            };
        }
        from = to;
    }
    return count;
}

static float depth_at(const Shore *shores, int count, Point2 point) {
    float least = INFINITY;
    for (const Shore *shore = shores; shore < shores + count; shore++) {
        float x = (float)point.x - shore->x, y = (float)point.y - shore->y;
        float along = (x * shore->run_x + y * shore->run_y) * shore->inverse_length_squared;
        along = along < 0 ? 0 : along;
        along = along > 1 ? 1 : along;
        x -= along * shore->run_x;
        y -= along * shore->run_y;
        // An older cap meets this one at an angle, so the two distances add as a right angle's do.
        float depth = shore->depth + along * shore->deepening;
        float squared = x * x + y * y + depth * depth;
        least = squared < least ? squared : least;
    }
    return least < INFINITY ? sqrtf(least) : 0;
}

bool outline_measure_depths(Arena *arena, const Outline *outline, const Point2 *points,
                            int point_count, float *depths) {
    int length = 0;
    for (int i = 0; i < outline->loop_count; i++) length += outline->loops[i].count;
    Loop *simple = ARENA_NEW(arena, Loop, outline->loop_count);
    int *kept = ARENA_NEW(arena, int, length);
    bool *buried = ARENA_NEW(arena, bool, outline->point_count);
    Shore *shores = ARENA_NEW(arena, Shore, length);
    if (!simple || !kept || !buried || !shores) return false;
    for (int i = 0; i < outline->loop_count; i++) {
        simple[i] = simplify(&outline->loops[i], points, depths, kept);
        kept += simple[i].count;
    }
    if (outline->loop_count > 1) find_buried(outline, simple, buried);
    int shore_count = 0;
    for (int i = 0; i < outline->loop_count; i++) {
        shore_count += add_shores(&simple[i], points, depths, buried, shores + shore_count);
    }
    for (int i = 0; i < point_count; i++) {
        if (i >= outline->point_count || buried[i]) {
            depths[i] = depth_at(shores, shore_count, points[i]);
        }
    }
    return true;
}
