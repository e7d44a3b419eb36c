// Traces loose edges into loops, by Euler tours: a walk follows unused edges, and gives up a loop
// whenever it meets its own path. Walks that start at points of odd degree end as open chains,
// which are then joined end to nearest start. Last, each clockwise loop becomes a hole in the
// smallest loop around it, by winding number.
#include "anatomy/flesh/polygons/outline.h"

#include <math.h>
#include <string.h>

/// A loop whose gaps are longer than this share of its real edges is a sheet, and gets no cap.
static const double widest_gap_share = 0.55;

/// A run of `Tracer.traced`.
typedef struct Chain {
    int first, count;
    bool used;
} Chain;

typedef struct Tracer {
    const OutlineEdge *edges;
    /// Lists of the edge ends at each point. End 2e starts edge e, and end 2e + 1 finishes it.
    int *first_end, *next_end;
    bool *used;
    int *degrees;
    int *path, *places; ///< The walk so far, and each point's place in it, or -1.
    int *agreements;    ///< Steps along edges less steps against them, up to each place.
    int *traced, traced_count;
    Chain *chains;
    int chain_count;
    Outline *outline;
} Tracer;

static void add_loop(Outline *outline, const int *points, int count) {
    if (count < 3) return;
    Point2 origin = outline->points[points[0]];
    Loop loop = {.points = points, .count = count, .low = origin, .high = origin, .around = -1};
    for (int i = 1; i < count; i++) {
        Point2 point = outline->points[points[i]];
        loop.area += point2_turn(origin, outline->points[points[i - 1]], point) / 2;
        if (point.x < loop.low.x) loop.low.x = point.x;
        if (point.y < loop.low.y) loop.low.y = point.y;
        if (point.x > loop.high.x) loop.high.x = point.x;
        if (point.y > loop.high.y) loop.high.y = point.y;
    }
    outline->loops[outline->loop_count++] = loop;
}

/// Keeps a stretch of the path, running the way that most of its edges do.
static const int *keep_path(Tracer *tracer, int first, int count, int agreement) {
    int *kept = tracer->traced + tracer->traced_count;
    for (int i = 0; i < count; i++) {
        kept[i] = tracer->path[first + (agreement >= 0 ? i : count - 1 - i)];
        tracer->places[kept[i]] = -1;
    }
    tracer->traced_count += count;
    return kept;
}

/// An unused edge end at `point`, by choice one that leaves it; or -1.
static int pick_end(const Tracer *tracer, int point) {
    int arriving = -1;
    for (int end = tracer->first_end[point]; end >= 0; end = tracer->next_end[end]) {
        if (tracer->used[end / 2]) continue;
        if (end % 2 == 0) return end;
        arriving = end;
    }
    return arriving;
}

/// Follows edges until none is left, pinching off a loop whenever it meets its own path.
static void walk(Tracer *tracer, int point) {
    int last = 0;
    tracer->path[0] = point;
    tracer->places[point] = tracer->agreements[0] = 0;
    for (int end = pick_end(tracer, point); end >= 0; end = pick_end(tracer, point)) {
        OutlineEdge edge = tracer->edges[end / 2];
        tracer->used[end / 2] = true;
        tracer->degrees[edge.from]--;
        tracer->degrees[edge.to]--;
        point = end % 2 == 0 ? edge.to : edge.from;
        int agreement = tracer->agreements[last] + (end % 2 == 0 ? 1 : -1);
        int place = tracer->places[point];
        if (place >= 0) {
            int count = last - place + 1;
            agreement -= tracer->agreements[place];
            add_loop(tracer->outline, keep_path(tracer, place, count, agreement), count);
            last = place;
        } else {
            tracer->path[++last] = point;
            tracer->agreements[last] = agreement;
        }
        tracer->places[point] = last;
    }
    tracer->places[point] = -1;
    if (last == 0) return;
    tracer->chains[tracer->chain_count++] = (Chain){tracer->traced_count, last + 1, false};
    keep_path(tracer, 0, last + 1, tracer->agreements[last]);
}

/// The chain that starts nearest to `point`: an unused one, or `first` to close the loop.
static int nearest_chain(const Tracer *tracer, Point2 point, int first, double *gap) {
    int nearest = first;
    double least = INFINITY;
    for (int i = first; i < tracer->chain_count; i++) {
        if (tracer->chains[i].used && i != first) continue;
        Point2 start = tracer->outline->points[tracer->traced[tracer->chains[i].first]];
        double distance = point2_distance_squared(point, start);
        if (distance < least) least = distance, nearest = i;
    }
    *gap = sqrt(least);
    return nearest;
}

static void join_chains(Tracer *tracer, int first) {
    const Point2 *points = tracer->outline->points;
    int *joined = tracer->traced + tracer->traced_count;
    int count = 0, next = first;
    double length = 0, gaps = 0;
    do {
        Chain *chain = &tracer->chains[next];
        chain->used = true;
        memcpy(joined + count, tracer->traced + chain->first, chain->count * sizeof(int));
        for (int i = count + 1; i < count + chain->count; i++) {
            length += sqrt(point2_distance_squared(points[joined[i - 1]], points[joined[i]]));
        }
        count += chain->count;
        double gap = 0;
        next = nearest_chain(tracer, points[joined[count - 1]], first, &gap);
        gaps += gap;
    } while (next != first);
    if (gaps > widest_gap_share * length) return;
    tracer->traced_count += count;
    add_loop(tracer->outline, joined, count);
}

bool outline_has_separate_loops(const Outline *outline) {
    const Loop *largest = outline->loops, *end = outline->loops + outline->loop_count;
    for (const Loop *loop = outline->loops; loop < end; loop++) {
        if (fabs(loop->area) > fabs(largest->area)) largest = loop;
    }
    for (const Loop *loop = outline->loops; loop < end; loop++) {
        if (loop->low.x > largest->high.x || loop->high.x < largest->low.x) return true;
        if (loop->low.y > largest->high.y || loop->high.y < largest->low.y) return true;
    }
    return false;
}

int loop_winding(const Loop *loop, const Point2 *points, Point2 point) {
    if (point.x < loop->low.x || point.x > loop->high.x) return 0;
    if (point.y < loop->low.y || point.y > loop->high.y) return 0;
    int winding = 0;
    Point2 from = points[loop->points[loop->count - 1]];
    for (int i = 0; i < loop->count; i++) {
        Point2 to = points[loop->points[i]];
        bool rises = to.y > point.y;
        if (rises != (from.y > point.y) && rises == (point2_turn(from, to, point) > 0)) {
            winding += rises ? 1 : -1;
        }
        from = to;
    }
    return winding;
}

/// It tries three points, since a hole may touch the loop around it.
static bool holds(const Outline *outline, const Loop *outer, const Loop *hole) {
    int inside = 0;
    for (int i = 0; i < 3; i++) {
        Point2 point = outline->points[hole->points[i * hole->count / 3]];
        inside += loop_winding(outer, outline->points, point) > 0;
    }
    return inside >= 2;
}

static void find_holes(Outline *outline) {
    for (int i = 0; i < outline->loop_count; i++) {
        Loop *hole = &outline->loops[i];
        if (hole->area >= 0) continue;
        double smallest = INFINITY;
        for (int j = 0; j < outline->loop_count; j++) {
            const Loop *outer = &outline->loops[j];
            if (outer->area > -hole->area && outer->area < smallest &&
                holds(outline, outer, hole)) {
                smallest = outer->area;
                hole->around = j;
            }
        }
    }
}

bool outline_trace(Arena *arena, const Point2 *points, int point_count, const OutlineEdge *edges,
                   int edge_count, Outline *outline) {
    *outline = (Outline){points, point_count, ARENA_NEW(arena, Loop, edge_count / 2), 0};
    Tracer tracer = {
        .edges = edges,
        .first_end = ARENA_NEW(arena, int, point_count),
        .next_end = ARENA_NEW(arena, int, 2 * edge_count),
        .used = ARENA_NEW(arena, bool, edge_count),
        .degrees = ARENA_NEW(arena, int, point_count),
        .path = ARENA_NEW(arena, int, point_count),
        .places = ARENA_NEW(arena, int, point_count),
        .agreements = ARENA_NEW(arena, int, point_count),
        .traced = ARENA_NEW(arena, int, 4 * edge_count), // Chains are there twice, once joined.
        .chains = ARENA_NEW(arena, Chain, edge_count),
        .outline = outline,
    };
    if (!outline->loops || !tracer.first_end || !tracer.next_end || !tracer.used ||
        !tracer.degrees || !tracer.path || !tracer.places || !tracer.agreements || !tracer.traced ||
        !tracer.chains) {
        return false;
    }
    for (int i = 0; i < point_count; i++) tracer.first_end[i] = tracer.places[i] = -1;
    for (int end = 0; end < 2 * edge_count; end++) {
        int point = end % 2 == 0 ? edges[end / 2].from : edges[end / 2].to;
        tracer.next_end[end] = tracer.first_end[point];
        tracer.first_end[point] = end;
        tracer.degrees[point]++;
    }
    // Open chains first, so that what is left is all cycles.
    for (int i = 0; i < point_count; i++) {
        if (tracer.degrees[i] % 2 == 1) walk(&tracer, i);
    }
    for (int i = 0; i < point_count; i++) {
        if (tracer.degrees[i] > 0) walk(&tracer, i);
    }
    for (int i = 0; i < tracer.chain_count; i++) {
        if (!tracer.chains[i].used) join_chains(&tracer, i);
    }
    find_holes(outline);
    return true;
}
