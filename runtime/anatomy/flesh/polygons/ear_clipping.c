// Triangulates one loop by ear clipping.
//
// Each hole is first joined to the outer loop by a bridge, a doubled edge, which leaves one
// polygon. An ear is a convex corner whose triangle holds no reflex vertex; clipping it leaves a
// polygon with one corner fewer. A self-crossing loop may have no ear, and then its flattest corner
// is clipped, so the result always has exactly the loop as its boundary.
#include "anatomy/flesh/polygons/triangulation.h"

#include <math.h>

/// A tangled loop runs out of true ears. After this many full searches have failed, any convex
/// corner will do, which bounds the work.
enum { MOST_FAILED_SEARCHES = 12 };

/// A corner of the polygon that is left, and the edge to the next.
typedef struct Node {
    Point2 at;
    int point;
    int previous, next;
    int twin;   ///< The finished triangle's edge that lies along this one, or -1.
    int bridge; ///< The node whose edge is the other side of this bridge, or -1.
    bool clipped, listed;
} Node;

typedef struct Polygon {
    Node *nodes;
    int count;
    int *reflex_nodes; ///< Nodes that have been seen not to be convex: only they can spoil an ear.
    int reflex_count;
} Polygon;

static int add_ring(Polygon *polygon, const Outline *outline, const Loop *loop, double mirror) {
    int first = polygon->count, rightmost = first;
    for (int i = 0; i < loop->count; i++) {
        Point2 at = outline->points[loop->points[i]];
        polygon->nodes[polygon->count++] = (Node){
            .at = {at.x, at.y * mirror},
            .point = loop->points[i],
            .previous = first + (i == 0 ? loop->count : i) - 1,
            .next = first + (i + 1 == loop->count ? 0 : i + 1),
            .twin = -1,
            .bridge = -1,
        };
        if (at.x > polygon->nodes[rightmost].at.x) rightmost = first + i;
    }
    return rightmost;
}

static double turn_at(const Node *nodes, int node) {
    return point2_turn(nodes[nodes[node].previous].at, nodes[node].at, nodes[nodes[node].next].at);
}

static bool opens_towards(const Node *nodes, int node, Point2 target) {
    bool left_of_arriving = point2_turn(nodes[nodes[node].previous].at, nodes[node].at, target) > 0;
    bool left_of_leaving = point2_turn(nodes[node].at, nodes[nodes[node].next].at, target) > 0;
    return turn_at(nodes, node) > 0 ? left_of_arriving && left_of_leaving
                                    : left_of_arriving || left_of_leaving;
}

static bool crosses_ring(const Node *nodes, int count, Point2 from, Point2 to) {
    for (int i = 0; i < count; i++) {
        Point2 a = nodes[i].at, b = nodes[nodes[i].next].at;
        if (point2_turn(from, to, a) * point2_turn(from, to, b) < 0 &&
            point2_turn(a, b, from) * point2_turn(a, b, to) < 0) {
            return true;
        }
    }
    return false;
}

/// The nearest of the first `count` nodes that `from` can see to its right, or else the nearest.
static int find_bridge_vertex(const Node *nodes, int count, Point2 from) {
    int nearest = 0, visible = -1;
    double least = INFINITY, least_visible = INFINITY;
    for (int i = 0; i < count; i++) {
        double distance = point2_distance_squared(from, nodes[i].at);
        if (distance < least) least = distance, nearest = i;
        if (distance >= least_visible || nodes[i].at.x < from.x) continue;
        if (distance > 0 && !opens_towards(nodes, i, from)) continue;
        if (!crosses_ring(nodes, count, from, nodes[i].at)) least_visible = distance, visible = i;
    }
    return visible >= 0 ? visible : nearest;
}

/// A copy of `node` that takes over its edge.
static int duplicate(Polygon *polygon, int node) {
    Node *nodes = polygon->nodes;
    int copy = polygon->count++;
    nodes[copy] = nodes[node];
    nodes[nodes[copy].next].previous = copy;
    if (nodes[copy].bridge >= 0) nodes[nodes[copy].bridge].bridge = copy;
    return copy;
}

static void add_hole(Polygon *polygon, const Outline *outline, const Loop *hole) {
    Node *nodes = polygon->nodes;
    int outer_count = polygon->count;
    int inner = add_ring(polygon, outline, hole, 1);
    int outer = find_bridge_vertex(nodes, outer_count, nodes[inner].at);
    int inner_copy = duplicate(polygon, inner), outer_copy = duplicate(polygon, outer);
    nodes[outer].next = inner_copy;
    nodes[inner_copy].previous = outer;
    nodes[inner].next = outer_copy;
    nodes[outer_copy].previous = inner;
    nodes[outer].bridge = inner;
    nodes[inner].bridge = outer;
}

/// From right to left, so that no bridge crosses a hole that is still to come.
static void add_holes(Polygon *polygon, const Outline *outline, int loop, bool *added) {
    for (;;) {
        int rightmost = -1;
        for (int i = 0; i < outline->loop_count; i++) {
            if (outline->loops[i].around != loop || added[i]) continue;
            if (rightmost < 0 || outline->loops[i].high.x > outline->loops[rightmost].high.x) {
                rightmost = i;
            }
        }
        if (rightmost < 0) return;
        added[rightmost] = true;
        add_hole(polygon, outline, &outline->loops[rightmost]);
    }
}

static bool coincide(Point2 a, Point2 b) {
    return a.x == b.x && a.y == b.y;
}

static void note_if_reflex(Polygon *polygon, int node) {
    if (polygon->nodes[node].listed || turn_at(polygon->nodes, node) > 0) return;
    polygon->nodes[node].listed = true;
    polygon->reflex_nodes[polygon->reflex_count++] = node;
}

static bool is_ear(Polygon *polygon, int node) {
    Node *nodes = polygon->nodes;
    Point2 a = nodes[nodes[node].previous].at, b = nodes[node].at, c = nodes[nodes[node].next].at;
    if (coincide(a, b) || coincide(b, c) || coincide(a, c)) return true;
    if (point2_turn(a, b, c) <= 0) return false;
    for (int i = 0; i < polygon->reflex_count; i++) {
        const Node *reflex = &nodes[polygon->reflex_nodes[i]];
        if (reflex->clipped) {
            polygon->reflex_nodes[i--] = polygon->reflex_nodes[--polygon->reflex_count];
            continue;
        }
        Point2 p = reflex->at;
        if (point2_turn(c, a, p) < 0 || point2_turn(a, b, p) < 0) continue;
        if (point2_turn(b, c, p) < 0) continue;
        if (!coincide(p, a) && !coincide(p, b) && !coincide(p, c)) return false;
    }
    return true;
}

/// The corner that does least harm when there is no ear.
static int flattest_corner(const Node *nodes, int start) {
    int flattest = start;
    for (int node = nodes[start].next; node != start; node = nodes[node].next) {
        if (fabs(turn_at(nodes, node)) < fabs(turn_at(nodes, flattest))) flattest = node;
    }
    return flattest;
}

/// Makes the node's edge the next edge of the triangle being added.
static void use_edge(Node *nodes, int node, Triangulation *out) {
    int edge = out->corner_count++;
    out->corners[edge] = nodes[node].point;
    out->twins[edge] = nodes[node].twin;
    if (nodes[node].twin >= 0) {
        out->twins[nodes[node].twin] = edge;
    } else if (nodes[node].bridge >= 0) {
        nodes[nodes[node].bridge].twin = edge;
    }
}

static void clip(Polygon *polygon, int node, Triangulation *out) {
    Node *nodes = polygon->nodes;
    int previous = nodes[node].previous, next = nodes[node].next;
    use_edge(nodes, previous, out);
    use_edge(nodes, node, out);
    nodes[previous].twin = out->corner_count;
    out->corners[out->corner_count] = nodes[next].point;
    out->twins[out->corner_count++] = -1;
    nodes[previous].next = next;
    nodes[next].previous = previous;
    nodes[node].clipped = true;
    note_if_reflex(polygon, previous);
    note_if_reflex(polygon, next);
}

static void clip_all(Polygon *polygon, Triangulation *out) {
    Node *nodes = polygon->nodes;
    for (int i = 0; i < polygon->count; i++) note_if_reflex(polygon, i);
    int node = 0, failed_searches = 0;
    for (int left = polygon->count, tried = 0; left > 3;) {
        bool lenient = failed_searches >= MOST_FAILED_SEARCHES;
        if (tried == left) {
            node = flattest_corner(nodes, node);
            failed_searches++;
        } else if (lenient ? turn_at(nodes, node) < 0 : !is_ear(polygon, node)) {
            node = nodes[node].next;
            tried++;
            continue;
        }
        clip(polygon, node, out);
        node = nodes[nodes[node].next].next; // Skipping one avoids fans of thin triangles.
        left--;
        tried = 0;
    }
    for (int i = 0; i < 3; i++, node = nodes[node].next) use_edge(nodes, node, out);
}

bool triangulation_clip_ears(Arena *arena, const Outline *outline, int loop,
                             Triangulation *triangulation) {
    const Loop *outer = &outline->loops[loop];
    int count = outer->count;
    for (int i = 0; i < outline->loop_count; i++) {
        if (outline->loops[i].around == loop) count += outline->loops[i].count + 2;
    }
    Polygon polygon = {.nodes = ARENA_RAW(arena, Node, count),
                       .reflex_nodes = ARENA_RAW(arena, int, count)};
    bool *added = ARENA_NEW(arena, bool, outline->loop_count);
    if (!polygon.nodes || !polygon.reflex_nodes || !added) return false;
    add_ring(&polygon, outline, outer, outer->area < 0 ? -1 : 1);
    add_holes(&polygon, outline, loop, added);
    clip_all(&polygon, triangulation);
    return true;
}
