// Hole filling, so that the shells of an open mesh can be cut as solids. Edges that an odd number
// of triangles share are traced into loops, and each loop gets a plug: a fan about its centroid. A
// plug stays hidden until a seam or a cut divides its hole.
#include "anatomy/flesh/disjoint_sets.h"
#include "anatomy/flesh/polygons/outline.h"
#include "anatomy/flesh/slicing/slicer.h"

/// A shell whose plug would have more than this share of its area is a sheet, such as a cape.
static const float greatest_plug_share = 0.6f;
/// A plug's middle looks as deep as this share of its radius.
static const float plug_depth_share = 0.5f;

/// An edge, in the list of its lesser point.
typedef struct BoundaryEdge {
    OutlineEdge edge; ///< The way that a plug would run along it.
    int next;         ///< One more than the next in the list.
    bool open;
} BoundaryEdge;

typedef struct Surface {
    int *shells;  ///< Sets of points.
    float *areas; ///< Of each shell, at its root.
    int *first_borders;
    BoundaryEdge *borders;
    int border_count, open_count;
} Surface;

typedef struct Hole {
    const Loop *loop;
    Vec3 center, normal;
    float area;
    uint32_t middle; ///< The wedge at its centre.
} Hole;

static void toggle_edge(Surface *surface, int from, int to) {
    if (from == to) return;
    int *first = &surface->first_borders[from < to ? from : to];
    for (int next = *first; next > 0; next = surface->borders[next - 1].next) {
        BoundaryEdge *border = &surface->borders[next - 1];
        if (border->edge.from + border->edge.to != from + to) continue;
        border->open = !border->open;
        surface->open_count += border->open ? 1 : -1;
        return;
    }
    surface->borders[surface->border_count] = (BoundaryEdge){{to, from}, *first, true};
    *first = ++surface->border_count;
    surface->open_count++;
}

static bool find_boundary_edges(const ChunkEditor *editor, Surface *surface, int index_count) {
    int count = editor->wedges.count;
    *surface = (Surface){
        .shells = ARENA_NEW(editor->scratch, int, count),
        .areas = ARENA_NEW(editor->scratch, float, count),
        .first_borders = ARENA_NEW(editor->scratch, int, count),
        .borders = ARENA_NEW(editor->scratch, BoundaryEdge, index_count),
    };
    if (!surface->shells || !surface->areas || !surface->first_borders || !surface->borders)
        return false;
    for (int i = 0; i < count; i++) surface->shells[i] = i;
    const Wedge *wedges = editor->wedges.items;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            int points[3];
            for (int k = 0; k < 3; k++) points[k] = (int)wedges[submesh->wedges[j + k]].point;
            for (int k = 0; k < 3; k++) toggle_edge(surface, points[k], points[(k + 1) % 3]);
            sets_join(surface->shells, points[0], points[1]);
            sets_join(surface->shells, points[0], points[2]);
            Vec3 a = wedges[points[0]].posed;
            Vec3 twice =
                v3_cross(v3_sub(wedges[points[1]].posed, a), v3_sub(wedges[points[2]].posed, a));
            surface->areas[points[0]] += v3_length(twice) / 2;
        }
    }
    for (int i = 0; i < count; i++) {
        int root = sets_find(surface->shells, i);
        if (root != i) surface->areas[root] += surface->areas[i];
    }
    return true;
}

static bool trace_boundaries(const ChunkEditor *editor, const Surface *surface, Outline *outline) {
    OutlineEdge *edges = ARENA_NEW(editor->scratch, OutlineEdge, surface->open_count);
    Point2 *unplaced = ARENA_NEW(editor->scratch, Point2, editor->wedges.count);
    if (!edges || !unplaced) return false;
    for (int i = 0, count = 0; i < surface->border_count; i++) {
        if (surface->borders[i].open) edges[count++] = surface->borders[i].edge;
    }
    return outline_trace(editor->scratch, unplaced, editor->wedges.count, edges,
                         surface->open_count, outline);
}

static Hole measure_hole(const Wedge *wedges, const Loop *loop) {
    Hole hole = {.loop = loop};
    for (int i = 0; i < loop->count; i++) {
        hole.center =
            v3_add_scaled(hole.center, wedges[loop->points[i]].posed, 1 / (float)loop->count);
    }
    for (int from = loop->count - 1, to = 0; to < loop->count; from = to++) {
        Vec3 twice = v3_cross(v3_sub(wedges[loop->points[from]].posed, hole.center),
                              v3_sub(wedges[loop->points[to]].posed, hole.center));
        hole.normal = v3_add(hole.normal, twice);
        hole.area += v3_length(twice) / 2;
    }
    hole.normal = v3_direction(hole.normal, v3(0, 1, 0));
    return hole;
}

/// Keeps the largest holes that are not the borders of sheets. Returns how many.
static int choose_holes(const ChunkEditor *editor, Surface *surface, const Outline *outline,
                        Hole *holes) {
    int count = 0;
    for (int i = 0; i < outline->loop_count; i++) {
        Hole hole = measure_hole(editor->wedges.items, &outline->loops[i]);
        float shell_area = surface->areas[sets_find(surface->shells, hole.loop->points[0])];
        if (!(hole.area <= greatest_plug_share * shell_area)) continue;
        if (count < MOST_PLUGS) {
            holes[count++] = hole;
            continue;
        }
        Hole *smallest = holes;
        for (int j = 1; j < count; j++)
            smallest = holes[j].area < smallest->area ? &holes[j] : smallest;
        if (hole.area > smallest->area) *smallest = hole;
    }
    return count;
}

static bool add_plug_wedge(ChunkEditor *editor, const Hole *hole, GoreVertex vertex, float depth) {
    vertex.normal = v3_to_public(hole->normal);
    vertex.uv[0] = depth;
    vertex.uv[1] = plug_depth_share * sqrtf(hole->area / PI);
    for (int i = 0; i < COUNT_OF(vertex.color); i++) vertex.color[i] = UINT8_MAX;
    return editor_add_wedge(editor, &vertex, v3_from_public(vertex.position)) != NULL;
}

static bool add_middle(Slicer *slicer, Hole *hole) {
    ChunkEditor *editor = &slicer->editor;
    const int *points = hole->loop->points;
    GoreVertex mean = *editor->wedges.items[points[0]].vertex;
    for (int i = 1; i < hole->loop->count; i++) {
        mean = vertex_blend(&mean, editor->wedges.items[points[i]].vertex, 1 / (float)(i + 1));
    }
    hole->middle = (uint32_t)editor->wedges.count;
    slicer->accessories[slicer->accessory_count++] = slicer->accessories[points[0]];
    return add_plug_wedge(editor, hole, mean, plug_depth_share * sqrtf(hole->area / PI));
}

static bool add_plug(ChunkEditor *editor, const Hole *hole, int number) {
    uint32_t count = (uint32_t)hole->loop->count, first = (uint32_t)editor->wedges.count;
    Submesh plug = {
        .kind = SUBMESH_PLUG,
        .facing = NO_CHUNK,
        .hole = UINT64_C(1) << number,
        .range = {&flesh_cap_material, 0, 3 * count},
        .wedges = ARENA_NEW(editor->scratch, uint32_t, 3 * count),
    };
    if (!plug.wedges) return false;
    for (uint32_t i = 0; i < count; i++) {
        int point = hole->loop->points[i];
        if (!add_plug_wedge(editor, hole, *editor->wedges.items[point].vertex, 0)) return false;
        editor->wedges.items[first + i].point = (uint32_t)point;
        plug.wedges[3 * i] = hole->middle;
        plug.wedges[3 * i + 1] = first + i;
        plug.wedges[3 * i + 2] = first + (i + 1) % count;
    }
    return editor_add_submesh(editor, plug);
}

bool slicer_plug_holes(Slicer *slicer) {
    ChunkEditor *editor = &slicer->editor;
    int index_count = 0;
    for (int i = 0; i < editor->submeshes.count; i++)
        index_count += editor->submeshes.items[i].range.index_count;
    Surface surface;
    if (!find_boundary_edges(editor, &surface, index_count)) return false;
    if (surface.open_count == 0) return true;
    Outline outline;
    if (!trace_boundaries(editor, &surface, &outline)) return false;
    Hole holes[MOST_PLUGS];
    int count = choose_holes(editor, &surface, &outline, holes);
    for (int i = 0; i < count; i++) {
        if (!add_middle(slicer, &holes[i])) return false;
    }
    for (int i = 0; i < count; i++) {
        if (!add_plug(editor, &holes[i], i)) return false;
    }
    return true;
}
