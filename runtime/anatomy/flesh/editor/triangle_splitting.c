// Splits triangles along the blade. Sides are decided once for each point, and crossings once for
// each edge, so neighbouring triangles always agree.
#include "anatomy/flesh/editor/chunk_editor.h"

#include <string.h>

typedef struct EdgeSlot {
    uint32_t back, front;
    uint32_t corner; ///< 0 in an empty slot: no new corner has that index.
} EdgeSlot;

/// From an edge to the new corner on it.
typedef struct EdgeTable {
    EdgeSlot *slots;
    uint32_t mask, count;
} EdgeTable;

typedef struct Splitter {
    Carving *carving;
    const Stroke *stroke;
    EdgeTable by_points, by_corners;
    bool *touched; ///< Points at the end of a split edge.
    int old_corner_count;
    int *crossed_counts; ///< Triangles, for each patch.
    RimEdge *rim;
    int rim_count;
} Splitter;

static EdgeSlot *find_slot(const EdgeTable *table, uint32_t back, uint32_t front) {
    uint32_t place = (back * 0x9E3779B1u + front * 0x85EBCA6Bu) >> 7;
    for (;; place++) {
        EdgeSlot *slot = &table->slots[place & table->mask];
        if (slot->corner == 0 || (slot->back == back && slot->front == front)) return slot;
    }
}

static bool table_start(EdgeTable *table, Arena *arena, int edge_count) {
    uint32_t capacity = 16;
    while (capacity < 2 * (uint32_t)edge_count) capacity *= 2;
    *table = (EdgeTable){ARENA_NEW(arena, EdgeSlot, capacity), capacity - 1, 0};
    return table->slots != NULL;
}

static bool add_crossing(Splitter *splitter, Corner back, Corner front, float push) {
    Carving *carving = splitter->carving;
    float behind = carving->corners.items[back.point].distance;
    float t = behind / (behind - carving->corners.items[front.point].distance);
    t = t >= 0 && t <= 1 ? t : 0.5f; // Distances can overflow.
    Vec3 posed = v3_add_scaled(v3_lerp(back.posed, front.posed, t), splitter->stroke->normal, push);
    GoreVertex vertex = vertex_blend(back.vertex, front.vertex, t);
    vertex_place(&vertex, carving->skin, posed);
    return carving_add_corner(carving, &vertex, posed) != NULL;
}

/// The new corner on an edge, or 0 if memory ran out. If the cut stands `proud`, that corner is
/// for the back half and the next is for the front.
static uint32_t cross_edge(Splitter *splitter, uint32_t back, uint32_t front, float proud) {
    Carving *carving = splitter->carving;
    EdgeSlot *known = find_slot(&splitter->by_corners, back, front);
    if (known->corner) return known->corner;
    Corner from = carving->corners.items[back], to = carving->corners.items[front];
    uint32_t added = (uint32_t)carving->corners.count;
    if (!add_crossing(splitter, from, to, proud)) return 0;
    if (proud > 0 && !add_crossing(splitter, from, to, -proud)) return 0;
    EdgeSlot *shared = find_slot(&splitter->by_points, from.point, to.point);
    if (!shared->corner) *shared = (EdgeSlot){from.point, to.point, added};
    carving->corners.items[added].point = shared->corner;
    if (proud > 0) carving->corners.items[added + 1].point = shared->corner + 1;
    splitter->touched[from.point] = splitter->touched[to.point] = true;
    if (splitter->by_corners.count < splitter->by_corners.mask) {
        splitter->by_corners.count++;
        *known = (EdgeSlot){back, front, added};
    }
    return added;
}

static void add_triangle(Patch *patch, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = patch->corners + patch->range.index_count;
    corners[0] = a, corners[1] = b, corners[2] = c;
    patch->range.index_count += 3;
}

/// Bit i is set if corner i is in front.
static int sides_of(const Carving *carving, const uint32_t *triangle) {
    return (carving_distance(carving, triangle[0]) > 0) |
           (carving_distance(carving, triangle[1]) > 0) << 1 |
           (carving_distance(carving, triangle[2]) > 0) << 2;
}

/// Picks the shorter diagonal of the four-sided part of a triangle. The choice must not depend on
/// the winding, since the two caps of a seam have to keep the same triangles.
static bool prefers_first(const Corner *corners, uint32_t ab, uint32_t c, uint32_t ca, uint32_t b) {
    float first = v3_length_squared(v3_sub(corners[ab].posed, corners[c].posed));
    float second = v3_length_squared(v3_sub(corners[ca].posed, corners[b].posed));
    if (first != second) return first < second;
    int axis = 0;
    while (axis < 2 && corners[b].posed.raw[axis] == corners[c].posed.raw[axis]) axis++;
    return corners[c].posed.raw[axis] < corners[b].posed.raw[axis];
}

static bool split_triangle(Splitter *splitter, const uint32_t *triangle, int sides, Patch halves[2],
                           float proud) {
    static const int lone_corners[] = {0, 0, 1, 2, 2, 1, 0, 0};
    int lone = lone_corners[sides], side = sides >> lone & 1;
    uint32_t a = triangle[lone], b = triangle[(lone + 1) % 3], c = triangle[(lone + 2) % 3];
    uint32_t ab = cross_edge(splitter, side ? b : a, side ? a : b, proud);
    uint32_t ca = cross_edge(splitter, side ? c : a, side ? a : c, proud);
    if (!ab || !ca) return false;
    uint32_t near = proud > 0 && side, far = proud > 0 && !side;
    add_triangle(&halves[side], a, ab + near, ca + near);
    bool first = prefers_first(splitter->carving->corners.items, ab, c, ca, b);
    add_triangle(&halves[!side], (first ? ab : ca) + far, b, c);
    add_triangle(&halves[!side], ab + far, first ? c : b, ca + far);
    splitter->rim[splitter->rim_count++] =
        (RimEdge){side ? ab : ca, side ? ca : ab, halves[0].kind != PATCH_SURFACE};
    return true;
}

static int front_of(const Stroke *stroke, int chunk) {
    return chunk != NO_CHUNK && stroke->fronts[chunk] != NO_CHUNK ? stroke->fronts[chunk] : chunk;
}

static bool split_patch(Splitter *splitter, int index) {
    Carving *carving = splitter->carving;
    Patch patch = carving->patches.items[index], halves[2] = {patch, patch};
    halves[1].chunk = front_of(splitter->stroke, patch.chunk);
    halves[1].facing = front_of(splitter->stroke, patch.facing);
    for (int side = 0; side < 2; side++) {
        uint32_t room = patch.range.index_count + 3 * splitter->crossed_counts[index];
        halves[side].range.index_count = 0;
        halves[side].corners = ARENA_RAW(carving->scratch, uint32_t, room);
        if (!halves[side].corners) return false;
    }
    float proud = carving_proud_length(carving, patch.chunk);
    for (uint32_t i = 0; i < patch.range.index_count; i += 3) {
        const uint32_t *triangle = patch.corners + i;
        int sides = sides_of(carving, triangle);
        if (sides == 0 || sides == 7) {
            add_triangle(&halves[sides & 1], triangle[0], triangle[1], triangle[2]);
        } else if (!split_triangle(splitter, triangle, sides, halves, proud)) {
            return false;
        }
    }
    bool has_back = halves[0].range.index_count > 0;
    if (has_back && halves[1].range.index_count > 0)
        halves[0].measured = halves[1].measured = false;
    carving->patches.items[index] = halves[!has_back];
    return !has_back || halves[1].range.index_count == 0 || carving_add_patch(carving, halves[1]);
}

/// The triangle's edge that the stroke split first in another chunk, or -1.
static int find_split_edge(const Splitter *splitter, const uint32_t *triangle) {
    const Corner *corners = splitter->carving->corners.items;
    int edge = -1;
    uint32_t earliest = UINT32_MAX;
    for (int i = 0; i < 3; i++) {
        uint32_t a = corners[triangle[i]].point, b = corners[triangle[i == 2 ? 0 : i + 1]].point;
        uint32_t old = (uint32_t)splitter->old_corner_count;
        if (a >= old || b >= old || !splitter->touched[a] || !splitter->touched[b]) continue;
        bool forward = corners[a].distance < 0;
        uint32_t middle = find_slot(&splitter->by_points, forward ? a : b, forward ? b : a)->corner;
        if (middle && middle < earliest) earliest = middle, edge = i;
    }
    return edge;
}

/// Gives a neighbour's triangles the new vertices on their edges, which leaves no T-junction.
static bool conform_patch(Splitter *splitter, Patch *patch) {
    Carving *carving = splitter->carving;
    uint32_t affected = 0, count = patch->range.index_count;
    for (uint32_t i = 0; i < count; i += 3) {
        affected += find_split_edge(splitter, patch->corners + i) >= 0;
    }
    if (affected == 0) return true;
    uint32_t *corners = ARENA_NEW(carving->scratch, uint32_t, count + 6 * affected);
    if (!corners) return false;
    patch->corners = memcpy(corners, patch->corners, count * sizeof *corners);
    for (uint32_t i = 0; i < patch->range.index_count; i += 3) {
        uint32_t *triangle = corners + i;
        for (int edge; (edge = find_split_edge(splitter, triangle)) >= 0;) {
            uint32_t a = triangle[edge], b = triangle[(edge + 1) % 3];
            bool forward = carving_distance(carving, a) < 0;
            uint32_t middle = cross_edge(splitter, forward ? a : b, forward ? b : a, 0);
            if (!middle) return false;
            add_triangle(patch, middle, b, triangle[(edge + 2) % 3]);
            triangle[(edge + 1) % 3] = middle;
        }
    }
    return true;
}

/// Whether the patch's chunk is split, or else the chunk that hides it.
static bool is_struck(const Stroke *stroke, const Patch *patch) {
    return patch->corners && (front_of(stroke, patch->chunk) != patch->chunk ||
                              front_of(stroke, patch->facing) != patch->facing);
}

static bool splitter_start(Splitter *splitter, bool *bystanders) {
    Carving *carving = splitter->carving;
    splitter->old_corner_count = carving->corners.count;
    splitter->touched = ARENA_NEW(carving->scratch, bool, carving->corners.count);
    splitter->crossed_counts = ARENA_NEW(carving->scratch, int, carving->patches.count);
    if (!splitter->touched || !splitter->crossed_counts) return false;
    int crossed = 0;
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (!is_struck(splitter->stroke, patch)) {
            bystanders[i] = patch->corners && !carving->chunks.items[patch->chunk].inside;
            continue;
        }
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            int sides = sides_of(carving, patch->corners + j);
            splitter->crossed_counts[i] += sides != 0 && sides != 7;
        }
        crossed += splitter->crossed_counts[i];
    }
    splitter->rim = ARENA_NEW(carving->scratch, RimEdge, crossed);
    return splitter->rim && table_start(&splitter->by_points, carving->scratch, 2 * crossed) &&
           table_start(&splitter->by_corners, carving->scratch, 2 * crossed);
}

static bool split_chunk(Splitter *splitter, int chunk, int patch_count) {
    Carving *carving = splitter->carving;
    splitter->rim_count = 0;
    for (int i = 0; i < patch_count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (patch->chunk != chunk || !patch->corners) continue;
        if (!split_patch(splitter, i)) return false;
    }
    return splitter->rim_count == 0 ||
           carving_cap(carving, splitter->stroke, chunk, splitter->rim, splitter->rim_count);
}

/// Marks the caps of unsplit chunks that face split ones.
static void find_followers(const Carving *carving, const Stroke *stroke, bool *followers) {
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        followers[i] = is_struck(stroke, patch) && stroke->fronts[patch->chunk] == NO_CHUNK;
    }
}

bool carving_split(Carving *carving, const Stroke *stroke) {
    int patch_count = carving->patches.count;
    Splitter splitter = {.carving = carving, .stroke = stroke};
    bool *bystanders = ARENA_NEW(carving->scratch, bool, patch_count);
    bool *followers = ARENA_NEW(carving->scratch, bool, patch_count);
    if (!bystanders || !followers || !splitter_start(&splitter, bystanders)) return false;
    find_followers(carving, stroke, followers);
    for (int chunk = 0; chunk < carving->chunks.count; chunk++) {
        if (stroke->fronts[chunk] == NO_CHUNK) continue;
        if (!split_chunk(&splitter, chunk, patch_count)) return false;
    }
    for (int i = 0; i < patch_count; i++) {
        splitter.rim_count = 0;
        if (followers[i] && !split_patch(&splitter, i)) return false;
        if (!stroke->seam || !bystanders[i]) continue;
        if (!conform_patch(&splitter, &carving->patches.items[i])) return false;
    }
    return true;
}
