// Splits triangles along the zero set of a scalar field given at the points (marching triangles).
// An edge from distance a < 0 to b > 0 is crossed at t = a / (a - b). A crossed triangle has one
// vertex alone on its side, and becomes one triangle on that side and two on the other.
//
// Invariant: sides are decided once for each point, and crossings once for each edge. Neighbouring
// triangles therefore agree, and a closed mesh gives closed rims.
#include "anatomy/flesh/editor/chunk_editor.h"

#include <string.h>

typedef struct EdgeSlot {
    uint32_t back, front;
    uint32_t wedge; ///< 0 in an empty slot: no new wedge has that index.
} EdgeSlot;

/// From an edge to the new wedge on it.
typedef struct EdgeTable {
    EdgeSlot *slots;
    uint32_t mask, count;
} EdgeTable;

typedef struct Splitter {
    ChunkEditor *editor;
    const SplitPass *pass;
    EdgeTable by_points, by_wedges;
    bool *touched; ///< Points at the end of a split edge.
    int old_wedge_count;
    int *crossed_counts; ///< Triangles, for each submesh.
    uint8_t **sides;     ///< For each triangle of each submesh that is split; see sides_of.
    RimEdge *rim;
    int rim_count;
} Splitter;

static EdgeSlot *find_slot(const EdgeTable *table, uint32_t back, uint32_t front) {
    uint32_t place = (back * 0x9E3779B1u + front * 0x85EBCA6Bu) >> 7;
    for (;; place++) {
        EdgeSlot *slot = &table->slots[place & table->mask];
        if (slot->wedge == 0 || (slot->back == back && slot->front == front)) return slot;
    }
}

static bool table_start(EdgeTable *table, Arena *arena, int edge_count) {
    uint32_t capacity = 16;
    while (capacity < 2 * (uint32_t)edge_count) capacity *= 2;
    *table = (EdgeTable){ARENA_NEW(arena, EdgeSlot, capacity), capacity - 1, 0};
    return table->slots != NULL;
}

/// With a `protrusion`, it adds one wedge that far in front, and then one that far behind.
static bool add_crossing(Splitter *splitter, const Wedge *back, const Wedge *front,
                         float protrusion) {
    ChunkEditor *editor = splitter->editor;
    float behind = editor->wedges.items[back->point].distance;
    float t = behind / (behind - editor->wedges.items[front->point].distance);
    t = t >= 0 && t <= 1 ? t : 0.5f; // Distances can overflow.
    Vec3 middle = v3_lerp(back->posed, front->posed, t), normal = splitter->pass->normal;
    int count = protrusion > 0 ? 2 : 1;
    GoreVertex *vertices = ARENA_RAW(editor->scratch, GoreVertex, count);
    if (!vertices ||
        !ARRAY_RESERVE(editor->scratch->allocator, &editor->wedges, editor->wedges.count + count))
        return false;
    vertices[0] = vertex_blend(back->vertex, front->vertex, t);
    if (count > 1) vertices[1] = vertices[0];
    // Between two vertices that one bone moves, the blend is in its place already.
    bool rigid = count == 1 && editor->skin && vertices->weights[1] == 0;
    Unskinning inverse = rigid ? (Unskinning){0} : vertex_unskinning(vertices, editor->skin);
    for (int i = 0; i < count; i++) {
        Vec3 posed = v3_add_scaled(middle, normal, i ? -protrusion : protrusion);
        unskinning_place(&inverse, &vertices[i], posed);
        uint32_t added = (uint32_t)editor->wedges.count++;
        editor->wedges.items[added] =
            (Wedge){.vertex = &vertices[i], .posed = posed, .point = added};
    }
    return true;
}

/// The new wedge on an edge, or 0 if memory ran out. With a `protrusion`, that wedge is
/// for the back half and the next is for the front.
static uint32_t cross_edge(Splitter *splitter, uint32_t back, uint32_t front, float protrusion) {
    ChunkEditor *editor = splitter->editor;
    EdgeSlot *known = find_slot(&splitter->by_wedges, back, front);
    if (known->wedge) return known->wedge;
    Wedge from = editor->wedges.items[back], to = editor->wedges.items[front];
    uint32_t added = (uint32_t)editor->wedges.count;
    if (!add_crossing(splitter, &from, &to, protrusion)) return 0;
    EdgeSlot *shared = find_slot(&splitter->by_points, from.point, to.point);
    if (!shared->wedge) *shared = (EdgeSlot){from.point, to.point, added};
    editor->wedges.items[added].point = shared->wedge;
    if (protrusion > 0) editor->wedges.items[added + 1].point = shared->wedge + 1;
    splitter->touched[from.point] = splitter->touched[to.point] = true;
    if (splitter->by_wedges.count < splitter->by_wedges.mask) {
        splitter->by_wedges.count++;
        *known = (EdgeSlot){back, front, added};
    }
    return added;
}

static void add_triangle(Submesh *submesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *wedges = submesh->wedges + submesh->range.index_count;
    wedges[0] = a, wedges[1] = b, wedges[2] = c;
    submesh->range.index_count += 3;
}

/// Bit i is set if wedge i is in front.
static inline int sides_of(const Wedge *wedges, const uint32_t *triangle) {
    return (wedges[wedges[triangle[0]].point].distance > 0) |
           (wedges[wedges[triangle[1]].point].distance > 0) << 1 |
           (wedges[wedges[triangle[2]].point].distance > 0) << 2;
}

/// Picks the shorter diagonal of the four-sided part of a triangle. The choice must not depend on
/// the winding, since the two caps of a seam have to keep the same triangles.
static bool prefers_first(const Wedge *wedges, uint32_t ab, uint32_t c, uint32_t ca, uint32_t b) {
    float first = v3_length_squared(v3_sub(wedges[ab].posed, wedges[c].posed));
    float second = v3_length_squared(v3_sub(wedges[ca].posed, wedges[b].posed));
    if (first != second) return first < second;
    int axis = 0;
    while (axis < 2 && wedges[b].posed.raw[axis] == wedges[c].posed.raw[axis]) axis++;
    return wedges[c].posed.raw[axis] < wedges[b].posed.raw[axis];
}

static bool split_triangle(Splitter *splitter, const uint32_t *triangle, int sides,
                           Submesh halves[2], float protrusion) {
    static const int lone_vertices[] = {0, 0, 1, 2, 2, 1, 0, 0};
    int lone = lone_vertices[sides], side = sides >> lone & 1;
    uint32_t a = triangle[lone], b = triangle[(lone + 1) % 3], c = triangle[(lone + 2) % 3];
    uint32_t ab = cross_edge(splitter, side ? b : a, side ? a : b, protrusion);
    uint32_t ca = cross_edge(splitter, side ? c : a, side ? a : c, protrusion);
    if (!ab || !ca) return false;
    uint32_t near = protrusion > 0 && side, far = protrusion > 0 && !side;
    add_triangle(&halves[side], a, ab + near, ca + near);
    bool first = prefers_first(splitter->editor->wedges.items, ab, c, ca, b);
    add_triangle(&halves[!side], (first ? ab : ca) + far, b, c);
    add_triangle(&halves[!side], ab + far, first ? c : b, ca + far);
    splitter->rim[splitter->rim_count++] =
        (RimEdge){side ? ab : ca, side ? ca : ab, halves[0].kind != SUBMESH_SURFACE};
    return true;
}

static int front_of(const SplitPass *pass, int chunk) {
    return chunk != NO_CHUNK && pass->fronts[chunk] != NO_CHUNK ? pass->fronts[chunk] : chunk;
}

static bool split_submesh(Splitter *splitter, int index) {
    ChunkEditor *editor = splitter->editor;
    Submesh submesh = editor->submeshes.items[index], halves[2] = {submesh, submesh};
    halves[1].chunk = front_of(splitter->pass, submesh.chunk);
    halves[1].facing = front_of(splitter->pass, submesh.facing);
    for (int side = 0; side < 2; side++) {
        uint32_t room = submesh.range.index_count + 3 * splitter->crossed_counts[index];
        halves[side].range.index_count = 0;
        halves[side].wedges = ARENA_RAW(editor->scratch, uint32_t, room);
        if (!halves[side].wedges) return false;
    }
    float protrusion = editor_protrusion(editor, submesh.chunk);
    for (uint32_t i = 0; i < submesh.range.index_count; i += 3) {
        const uint32_t *triangle = submesh.wedges + i;
        int sides = splitter->sides[index][i / 3];
        if (sides == 0 || sides == 7) {
            add_triangle(&halves[sides & 1], triangle[0], triangle[1], triangle[2]);
        } else if (!split_triangle(splitter, triangle, sides, halves, protrusion)) {
            return false;
        }
    }
    bool has_back = halves[0].range.index_count > 0;
    if (has_back && halves[1].range.index_count > 0)
        halves[0].measured = halves[1].measured = false;
    editor->submeshes.items[index] = halves[!has_back];
    return !has_back || halves[1].range.index_count == 0 || editor_add_submesh(editor, halves[1]);
}

/// The triangle's edge that the pass split first in another chunk, or -1.
static int find_split_edge(const Splitter *splitter, const uint32_t *triangle) {
    const Wedge *wedges = splitter->editor->wedges.items;
    int edge = -1;
    uint32_t earliest = UINT32_MAX;
    for (int i = 0; i < 3; i++) {
        uint32_t a = wedges[triangle[i]].point, b = wedges[triangle[i == 2 ? 0 : i + 1]].point;
        uint32_t old = (uint32_t)splitter->old_wedge_count;
        if (a >= old || b >= old || !splitter->touched[a] || !splitter->touched[b]) continue;
        bool forward = wedges[a].distance < 0;
        uint32_t middle = find_slot(&splitter->by_points, forward ? a : b, forward ? b : a)->wedge;
        if (middle && middle < earliest) earliest = middle, edge = i;
    }
    return edge;
}

/// Whether any vertex is at the end of a split edge, as few are.
static bool is_touched(const Splitter *splitter, const Submesh *submesh) {
    const Wedge *wedges = splitter->editor->wedges.items;
    bool touched = false;
    for (uint32_t i = 0; i < submesh->range.index_count; i++) {
        uint32_t point = wedges[submesh->wedges[i]].point;
        touched |= point < (uint32_t)splitter->old_wedge_count && splitter->touched[point];
    }
    return touched;
}

/// Gives a neighbour's triangles the new vertices on their edges, which leaves no T-junction.
static bool conform_submesh(Splitter *splitter, Submesh *submesh) {
    ChunkEditor *editor = splitter->editor;
    if (!is_touched(splitter, submesh)) return true;
    uint32_t affected = 0, count = submesh->range.index_count;
    for (uint32_t i = 0; i < count; i += 3) {
        affected += find_split_edge(splitter, submesh->wedges + i) >= 0;
    }
    if (affected == 0) return true;
    uint32_t *wedges = ARENA_NEW(editor->scratch, uint32_t, count + 6 * affected);
    if (!wedges) return false;
    submesh->wedges = memcpy(wedges, submesh->wedges, count * sizeof *wedges);
    for (uint32_t i = 0; i < submesh->range.index_count; i += 3) {
        uint32_t *triangle = wedges + i;
        for (int edge; (edge = find_split_edge(splitter, triangle)) >= 0;) {
            uint32_t a = triangle[edge], b = triangle[(edge + 1) % 3];
            bool forward = editor_distance(editor, a) < 0;
            uint32_t middle = cross_edge(splitter, forward ? a : b, forward ? b : a, 0);
            if (!middle) return false;
            add_triangle(submesh, middle, b, triangle[(edge + 2) % 3]);
            triangle[(edge + 1) % 3] = middle;
        }
    }
    return true;
}

/// Whether the submesh's chunk is split, or else the chunk that hides it.
static bool is_split(const SplitPass *pass, const Submesh *submesh) {
    return submesh->wedges && (front_of(pass, submesh->chunk) != submesh->chunk ||
                               front_of(pass, submesh->facing) != submesh->facing);
}

static bool splitter_start(Splitter *splitter, bool *neighbours) {
    ChunkEditor *editor = splitter->editor;
    splitter->old_wedge_count = editor->wedges.count;
    splitter->touched = ARENA_NEW(editor->scratch, bool, editor->wedges.count);
    splitter->crossed_counts = ARENA_NEW(editor->scratch, int, editor->submeshes.count);
    splitter->sides = ARENA_NEW(editor->scratch, uint8_t *, editor->submeshes.count);
    if (!splitter->touched || !splitter->crossed_counts || !splitter->sides) return false;
    int crossed = 0;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (!is_split(splitter->pass, submesh)) {
            neighbours[i] = submesh->wedges && !editor->chunks.items[submesh->chunk].inside;
            continue;
        }
        uint32_t count = submesh->range.index_count / 3;
        uint8_t *sides = splitter->sides[i] = ARENA_RAW(editor->scratch, uint8_t, count);
        if (!sides) return false;
        int crossed_here = 0;
        for (uint32_t j = 0; j < count; j++) {
            sides[j] = (uint8_t)sides_of(editor->wedges.items, submesh->wedges + 3 * j);
            crossed_here += sides[j] != 0 && sides[j] != 7;
        }
        splitter->crossed_counts[i] = crossed_here;
        crossed += splitter->crossed_counts[i];
    }
    splitter->rim = ARENA_NEW(editor->scratch, RimEdge, crossed);
    return splitter->rim && table_start(&splitter->by_points, editor->scratch, 2 * crossed) &&
           table_start(&splitter->by_wedges, editor->scratch, 2 * crossed);
}

static bool split_chunk(Splitter *splitter, int chunk, int submesh_count) {
    ChunkEditor *editor = splitter->editor;
    splitter->rim_count = 0;
    for (int i = 0; i < submesh_count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != chunk || !submesh->wedges) continue;
        if (!split_submesh(splitter, i)) return false;
    }
    return splitter->rim_count == 0 ||
           editor_cap(editor, splitter->pass, chunk, splitter->rim, splitter->rim_count);
}

/// Marks the caps of unsplit chunks that face split ones.
static void find_facing_caps(const ChunkEditor *editor, const SplitPass *pass, bool *facing_caps) {
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        facing_caps[i] = is_split(pass, submesh) && pass->fronts[submesh->chunk] == NO_CHUNK;
    }
}

bool editor_split(ChunkEditor *editor, const SplitPass *pass) {
    int submesh_count = editor->submeshes.count;
    Splitter splitter = {.editor = editor, .pass = pass};
    bool *neighbours = ARENA_NEW(editor->scratch, bool, submesh_count);
    bool *facing_caps = ARENA_NEW(editor->scratch, bool, submesh_count);
    if (!neighbours || !facing_caps || !splitter_start(&splitter, neighbours)) return false;
    find_facing_caps(editor, pass, facing_caps);
    // Split and cap each chunk.
    for (int chunk = 0; chunk < editor->chunks.count; chunk++) {
        if (pass->fronts[chunk] == NO_CHUNK) continue;
        if (!split_chunk(&splitter, chunk, submesh_count)) return false;
    }
    // Keep the neighbours conforming: split the caps that face those chunks, and the edges that
    // they share.
    for (int i = 0; i < submesh_count; i++) {
        splitter.rim_count = 0;
        if (facing_caps[i] && !split_submesh(&splitter, i)) return false;
        if (!pass->seam || !neighbours[i]) continue;
        if (!conform_submesh(&splitter, &editor->submeshes.items[i])) return false;
    }
    return true;
}
