// Turns clipped ears into well-shaped triangles: Lawson's edge flips make the triangulation a
// constrained Delaunay one, and longest-edge bisection adds interior points. The outline's own
// edges are never flipped or split. The mesh is a corner table: half-edge i starts at corner i.
#include "anatomy/flesh/polygons/triangulation.h"

#include <math.h>
#include <string.h>

/// A region is about this many of its longest edges across.
static const double edges_across = 2.6;
/// An edge between two outline points has no depth along it, so it is split when this many times
/// shorter than another would be.
static const double chord_priority = 2.5;
/// The most interior points in a square whose side is the spacing.
static const double greatest_density = 5;
/// Each sweep lowers the squared length at which edges are split by this factor.
static const double sweep_ratio = 0.45;

enum { FLIP_STACK_SIZE = 256, MOST_FLIPS_FOR_AN_EDGE = 512 };

/// The triangles of one loop and its holes.
typedef struct Region {
    Triangulation *mesh;
    int first_corner;
    double orientation; ///< -1 for an inside-out loop.
} Region;

static int next_edge(int edge) {
    return edge + 1 - 3 * ((unsigned)edge % 3 == 2);
}

static int previous_edge(int edge) {
    return edge - 1 + 3 * ((unsigned)edge % 3 == 0);
}

static void link_edges(Triangulation *mesh, int edge, int twin) {
    mesh->twins[edge] = twin;
    if (twin >= 0) mesh->twins[twin] = edge;
}

/// Whether the edge lies between two triangles that share nothing else.
static inline bool is_diagonal(const Triangulation *mesh, int edge) {
    int twin = mesh->twins[edge];
    return twin >= 0 && (unsigned)twin / 3 != (unsigned)edge / 3 &&
           mesh->corners[previous_edge(edge)] != mesh->corners[previous_edge(twin)] &&
           mesh->corners[edge] != mesh->corners[twin];
}

/// The in-circle test for the triangles abc and bad: true if d lies inside the circle through a, b
/// and c, and their quadrilateral is convex.
static bool wants_flip(const Region *region, int edge) {
    const Triangulation *mesh = region->mesh;
    int twin = mesh->twins[edge];
    if (twin < 0) return false;
    Point2 a = mesh->points[mesh->corners[edge]], b = mesh->points[mesh->corners[twin]];
    Point2 c = mesh->points[mesh->corners[previous_edge(edge)]];
    Point2 d = mesh->points[mesh->corners[previous_edge(twin)]];
    double without_b = point2_turn(c, a, d) * region->orientation;
    double without_a = point2_turn(d, b, c) * region->orientation;

    double inside =
        point2_distance_squared(a, d) * without_a + point2_distance_squared(b, d) * without_b;
    double outside = point2_distance_squared(c, d) * point2_turn(a, d, b) * region->orientation;
    // Points on one circle must not flip for ever.
    return ((inside > outside * (1 + 1e-6)) & (without_a > 0) & (without_b > 0)) &&
           is_diagonal(mesh, edge);
}

/// Flips the edge if that makes its triangles rounder, and then the edges around it.
static void legalize(const Region *region, int start) {
    Triangulation *mesh = region->mesh;
    int stack[FLIP_STACK_SIZE];
    int height = 0;
    stack[height++] = start;
    for (int flips = 0; height > 0 && flips < MOST_FLIPS_FOR_AN_EDGE;) {
        int edge = stack[--height];
        if (!wants_flip(region, edge)) continue;
        int twin = mesh->twins[edge];
        int before_edge = previous_edge(edge), before_twin = previous_edge(twin);
        int beyond_edge = mesh->twins[before_edge], beyond_twin = mesh->twins[before_twin];
        mesh->corners[edge] = mesh->corners[before_twin];
        mesh->corners[twin] = mesh->corners[before_edge];
        link_edges(mesh, edge, beyond_twin);
        link_edges(mesh, twin, beyond_edge);
        link_edges(mesh, before_edge, before_twin);
        flips++;
        const int around[] = {edge, twin, next_edge(edge), next_edge(twin)};
        for (int i = 0; i < COUNT_OF(around) && height < FLIP_STACK_SIZE; i++) {
            stack[height] = around[i];
            height += mesh->twins[around[i]] >= 0; // The outline's edges never flip.
        }
    }
}

/// Halves the edge's triangle at `middle`. The edge keeps its first half; returns the second.
static int halve_triangle(Triangulation *mesh, int edge, int middle) {
    int added = mesh->corner_count, next = next_edge(edge);
    mesh->corner_count += 3;
    mesh->corners[added] = middle;
    mesh->corners[added + 1] = mesh->corners[next];
    mesh->corners[added + 2] = mesh->corners[previous_edge(edge)];
    link_edges(mesh, added + 1, mesh->twins[next]);
    mesh->corners[next] = middle;
    link_edges(mesh, next, added + 2);
    return added;
}

static void split_edge(const Region *region, int edge) {
    Triangulation *mesh = region->mesh;
    int twin = mesh->twins[edge], middle = mesh->point_count++;
    OutlineEdge ends = {mesh->corners[edge], mesh->corners[twin]};
    Point2 a = mesh->points[ends.from], b = mesh->points[ends.to];
    mesh->points[middle] = (Point2){(a.x + b.x) / 2, (a.y + b.y) / 2};
    mesh->parents[middle - mesh->rim_count] = ends;
    int edge_rest = halve_triangle(mesh, edge, middle);
    int twin_rest = halve_triangle(mesh, twin, middle);
    link_edges(mesh, edge, twin_rest);
    link_edges(mesh, twin, edge_rest);
    int around[] = {previous_edge(edge), previous_edge(twin), edge_rest + 1, twin_rest + 1};
    for (int i = 0; i < COUNT_OF(around); i++) legalize(region, around[i]);
}

/// How much an edge needs splitting, as the square of a length; 0 for one of each pair of twins.
static inline double split_priority(const Triangulation *mesh, int edge) {
    // Without branches, which would be unpredictable.
    const double scales[] = {0, 0, 1, chord_priority * chord_priority};
    int from = mesh->corners[edge], to = mesh->corners[next_edge(edge)];
    int chord = (from < mesh->rim_count) & (to < mesh->rim_count);
    return point2_distance_squared(mesh->points[from], mesh->points[to]) *
           scales[2 * (mesh->twins[edge] > edge) + chord];
}

static double spacing_for(const Loop *loop, double finest) {
    return fmax(sqrt(fabs(loop->area)) / edges_across, finest);
}

static int most_interior_points(const Loop *loop, double finest) {
    double spacing = spacing_for(loop, finest);
    double squares = fmin(fabs(loop->area) / (spacing * spacing), edges_across * edges_across);
    return 1 + (int)(greatest_density * squares);
}

/// Splits the longest edges first, in sweeps that each take shorter ones.
static void refine(const Region *region, const Loop *loop, double finest) {
    const Triangulation *mesh = region->mesh;
    for (int edge = region->first_corner; edge < mesh->corner_count; edge++) {
        if (mesh->twins[edge] > edge) legalize(region, edge);
    }
    double threshold = 0, least = spacing_for(loop, finest) * spacing_for(loop, finest);
    for (int edge = region->first_corner; edge < mesh->corner_count; edge++) {
        double priority = split_priority(mesh, edge);
        threshold = priority > threshold ? priority : threshold;
    }
    int left = most_interior_points(loop, finest);
    while (left > 0 && threshold > 0 && threshold < INFINITY) {
        for (int edge = region->first_corner; edge < mesh->corner_count && left > 0; edge++) {
            if (split_priority(mesh, edge) < threshold || !is_diagonal(mesh, edge)) continue;
            split_edge(region, edge);
            left--;
        }
        threshold = threshold > least ? fmax(threshold * sweep_ratio, least) : 0;
    }
}

bool triangulate(Arena *arena, const Outline *outline, double finest_spacing,
                 Triangulation *triangulation) {
    int interior = 0, triangles = 0;
    for (int i = 0; i < outline->loop_count; i++) {
        interior += most_interior_points(&outline->loops[i], finest_spacing);
        triangles += outline->loops[i].count + 2;
    }
    triangles += 2 * interior;
    Triangulation *mesh = triangulation;
    *mesh = (Triangulation){
        .points = ARENA_RAW(arena, Point2, outline->point_count + interior),
        .parents = ARENA_RAW(arena, OutlineEdge, interior),
        .rim_count = outline->point_count,
        .point_count = outline->point_count,
        .corners = ARENA_RAW(arena, int, 3 * triangles),
        .twins = ARENA_RAW(arena, int, 3 * triangles),
    };
    if (!mesh->points || !mesh->parents || !mesh->corners || !mesh->twins) return false;
    memcpy(mesh->points, outline->points, outline->point_count * sizeof(Point2));
    for (int i = 0; i < outline->loop_count; i++) {
        const Loop *loop = &outline->loops[i];
        if (loop->around >= 0) continue;
        Region region = {mesh, mesh->corner_count, loop->area < 0 ? -1 : 1};
        if (!triangulation_clip_ears(arena, outline, i, mesh)) return false;
        refine(&region, loop, finest_spacing);
    }
    return true;
}
