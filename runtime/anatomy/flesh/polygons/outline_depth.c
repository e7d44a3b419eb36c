// How deep beneath the skin each point of a cross-section lies: its distance to the nearest segment
// of the outline that no other loop encloses. A segment that lies on an older cap has a depth of
// its own, and then depth = sqrt(distance^2 + that depth^2).
#include "anatomy/flesh/polygons/outline.h"

#include <math.h>

/// Loops are simplified, to within about this share of their size, before they are searched.
static const double simplifying_share = 0.004;

enum { LANES = 4 };

/// Stretches of outline that no other loop buries, side by side so that the search is vectorised.
typedef struct SegmentBatch {
    float x[LANES], y[LANES], run_x[LANES], run_y[LANES], inverse_length_squared[LANES];
    float depth[LANES], depth_change[LANES];
} SegmentBatch;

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

/// Returns the new count.
static int add_segments(const Loop *loop, const Point2 *points, const float *depths,
                        const bool *buried, SegmentBatch *segments, int count) {
    for (int i = 0, from = loop->points[loop->count - 1]; i < loop->count; i++) {
        int to = loop->points[i];
        double length_squared = point2_distance_squared(points[from], points[to]);
        if (!(buried[from] && buried[to]) && length_squared > 1e-20) {
            // It fills the lanes after its own too, so that none is empty.
            SegmentBatch *batch = &segments[count / LANES];
            for (int lane = count++ % LANES; lane < LANES; lane++) {
                batch->x[lane] = (float)points[from].x;
                batch->y[lane] = (float)points[from].y;
                batch->run_x[lane] = (float)(points[to].x - points[from].x);
                batch->run_y[lane] = (float)(points[to].y - points[from].y);
                batch->inverse_length_squared[lane] = (float)(1 / length_squared);
                batch->depth[lane] = depths[from];
                batch->depth_change[lane] = depths[to] - depths[from];
            }
        }
        from = to;
    }
    return count;
}

static float depth_at(const SegmentBatch *segments, int count, Point2 point) {
    float least[LANES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (const SegmentBatch *batch = segments; count > 0; batch++, count -= LANES) {
        for (int i = 0; i < LANES; i++) {
            float x = (float)point.x - batch->x[i], y = (float)point.y - batch->y[i];
            float along =
                (x * batch->run_x[i] + y * batch->run_y[i]) * batch->inverse_length_squared[i];
            along = (fabsf(along) - fabsf(along - 1) + 1) / 2; // From 0 to 1, with no branch.
            x -= along * batch->run_x[i];
            y -= along * batch->run_y[i];
            // An older cap meets this one at an angle, so the distances add as a right angle's do.
            float depth = batch->depth[i] + along * batch->depth_change[i];
            float squared = x * x + y * y + depth * depth;
            least[i] = squared < least[i] ? squared : least[i];
        }
    }
    for (int i = 1; i < LANES; i++) least[0] = least[i] < least[0] ? least[i] : least[0];
    return least[0] < INFINITY ? sqrtf(least[0]) : 0;
}

bool outline_measure_depths(Arena *arena, const Outline *outline, const Point2 *points,
                            int point_count, float *depths) {
    int length = 0;
    for (int i = 0; i < outline->loop_count; i++) length += outline->loops[i].count;
    Loop *simple = ARENA_NEW(arena, Loop, outline->loop_count);
    int *kept = ARENA_NEW(arena, int, length);
    bool *buried = ARENA_NEW(arena, bool, outline->point_count);
    SegmentBatch *segments = ARENA_RAW(arena, SegmentBatch, length / LANES + 1);
    if (!simple || !kept || !buried || !segments) return false;
    for (int i = 0; i < outline->loop_count; i++) {
        simple[i] = simplify(&outline->loops[i], points, depths, kept);
        kept += simple[i].count;
    }
    if (outline->loop_count > 1) find_buried(outline, simple, buried);
    int segment_count = 0;
    for (int i = 0; i < outline->loop_count; i++) {
        segment_count = add_segments(&simple[i], points, depths, buried, segments, segment_count);
    }
    for (int i = 0; i < point_count; i++) {
        if (i >= outline->point_count || buried[i]) {
            depths[i] = depth_at(segments, segment_count, points[i]);
        }
    }
    return true;
}
