// The outline of a cross-section, in its plane: loose edges traced into closed loops.
#pragma once

#include "base/arena.h"

typedef struct Point2 {
    double x, y;
} Point2;

/// The flesh lies to its left.
typedef struct OutlineEdge {
    int from, to;
} OutlineEdge;

typedef struct Loop {
    const int *points;
    int count;
    double area; ///< Negative for a clockwise loop.
    Point2 low, high;
    int around; ///< The loop in which this one is a hole, or -1.
} Loop;

typedef struct Outline {
    const Point2 *points;
    int point_count;
    Loop *loops;
    int loop_count;
} Outline;

/// Twice the triangle's area; positive if it runs counter-clockwise.
static inline double point2_turn(Point2 a, Point2 b, Point2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double point2_distance_squared(Point2 a, Point2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/// Edges that form cycles all end up in loops, whichever way they point. Chains with loose ends,
/// which come from open meshes, are joined across the shortest gaps, or are left out if they
/// enclose little: those are sheets such as capes and hair. False if memory ran out.
bool outline_trace(Arena *arena, const Point2 *points, int point_count, const OutlineEdge *edges,
                   int edge_count, Outline *outline);

/// Whether the box around some loop lies clear of the largest loop's.
bool outline_has_separate_loops(const Outline *outline);

/// How many times the loop goes counter-clockwise round `point`.
int loop_winding(const Loop *loop, const Point2 *points, Point2 point);

/// `depths` holds the depth beneath the skin of the outline's points, and receives that of the
/// rest of `points`. Outline points that another loop buries get their true depth as well.
bool outline_measure_depths(Arena *arena, const Outline *outline, const Point2 *points,
                            int point_count, float *depths);
