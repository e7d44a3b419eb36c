// A decal is a copy of the triangles under it. Each is clipped to the decal's box, so that its
// texture coordinates stay within one sprite. That is done in the bind pose, once.
#include "draw/batches/batcher.h"

enum { MOST_CORNERS = 3 + 6 };            // Each side of the box can add one.
static const float furthest_turn = -0.2f; // The cosine between a decal and the skin that it marks.

typedef struct Corner {
    Float4 in_box;  ///< From -1 to 1 inside it.
    Float4 weights; ///< Barycentric.
} Corner;

typedef struct Projector {
    Batcher *batcher;
    const BindMesh *bind;
    Sprite sprite;
    Vec3 center, outward;
    Float4 columns[3]; ///< Of the matrix that takes an offset from the centre into the box.
    uint32_t *copies;  ///< For each vertex of the bind mesh, 1 + the overlay's that is on it; or 0.
} Projector;

static inline Float4 into_box(const Projector *projector, Vec3 point) {
    Vec3 offset = v3_sub(point, projector->center);
    const Float4 *columns = projector->columns;
    return columns[0] * offset.x + columns[1] * offset.y + columns[2] * offset.z;
}

/// A bit for each side of the box that the point is more than `margin` beyond: the low sides of the
/// three axes from bit 0, and the high sides from bit 4.
static inline unsigned outcode(Float4 in_box, Float4 margin) {
    return float4_less(in_box, -1 - margin) | float4_less(1 + margin, in_box) << 4U;
}

/// The separating axis test, along the decal's three axes.
static bool may_touch(const Projector *projector, const Bounds *bounds) {
    Vec3 half = v3_scale(v3_sub(bounds->high, bounds->low), 0.5f);
    const Float4 *columns = projector->columns;
    Float4 reach = glmm_abs(columns[0]) * half.x + glmm_abs(columns[1]) * half.y +
                   glmm_abs(columns[2]) * half.z;
    return outcode(into_box(projector, v3_add(bounds->low, half)), reach) == 0;
}

/// Sutherland-Hodgman clipping, against the side that has this bit of an outcode.
static int clip_to_side(const Corner *corners, int count, int side, Corner *kept) {
    int kept_count = 0, axis = side % 4;
    float sign = side < 4 ? -1 : 1;
    for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
        const Corner *from = &corners[i], *to = &corners[i + 1 < count ? i + 1 : 0];
        float from_room = 1 - sign * from->in_box[axis], to_room = 1 - sign * to->in_box[axis];
        if (from_room >= 0) kept[kept_count++] = *from;
        if ((from_room >= 0) == (to_room >= 0) || kept_count == MOST_CORNERS) continue;
        float share = from_room / (from_room - to_room);
        kept[kept_count++] = (Corner){float4_lerp(from->in_box, to->in_box, share),
                                      float4_lerp(from->weights, to->weights, share)};
    }
    return kept_count;
}

/// A corner that clipping has not moved is shared by all the triangles round it.
static uint32_t add_corner(const Projector *projector, const uint32_t triangle[3],
                           const Corner *corner) {
    unsigned whole = (unsigned)_mm_movemask_ps(_mm_cmpeq_ps(corner->weights, _mm_set1_ps(1)));
    uint32_t *copy = whole ? &projector->copies[triangle[__builtin_ctz(whole)]] : NULL;
    if (copy && *copy) return *copy - 1;
    uint32_t number = (uint32_t)projector->batcher->overlay_vertices.count++;
    if (copy) *copy = number + 1;
    OverlayVertex *vertex = &projector->batcher->overlay_vertices.items[number];
    *vertex = (OverlayVertex){{triangle[0], triangle[1], triangle[2]},
                              .weights = {corner->weights[1], corner->weights[2]}};
    art_place(projector->sprite, (corner->in_box[0] + 1) / 2, (corner->in_box[1] + 1) / 2,
              vertex->uv);
    return number;
}

/// Adds the part of a triangle that lies in the box, unless it faces away.
static void add_triangle(const Projector *projector, const uint32_t triangle[3]) {
    const GoreBatchVertex *vertices = projector->bind->vertices;
    Corner buffers[2][MOST_CORNERS], *corners = buffers[0];
    unsigned crossed = 0, missed = ~0U;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        corners[i] = (Corner){into_box(projector, v3_from_public(vertices[triangle[i]].position)),
                              _mm_setr_ps(i == 0, i == 1, i == 2, 0)};
        unsigned code = outcode(corners[i].in_box, _mm_setzero_ps());
        crossed |= code;
        missed &= code;
    }
    if (missed ||
        v3_dot(v3_from_public(vertices[triangle[0]].normal), projector->outward) <= furthest_turn)
        return;
    int count = 3;
    for (; crossed; crossed &= crossed - 1) {
        Corner *kept = buffers[corners == buffers[0]];
        count = clip_to_side(corners, count, __builtin_ctz(crossed), kept);
        corners = kept;
    }
    if (count < 3) return;
    Batcher *batcher = projector->batcher;
    uint32_t fan[3];
    for (int i = 0; i < 2; i++) fan[i] = add_corner(projector, triangle, &corners[i]);
    for (int i = 2; i < count; i++, fan[1] = fan[2]) {
        fan[2] = add_corner(projector, triangle, &corners[i]);
        for (int k = 0; k < 3; k++)
            batcher->overlay_indices.items[batcher->overlay_indices.count++] = fan[k];
    }
}

static uint32_t cluster_end(const BindMesh *bind, uint32_t first) {
    return bind->index_count - first < INDICES_IN_A_CLUSTER ? bind->index_count
                                                            : first + INDICES_IN_A_CLUSTER;
}

static void measure_clusters(BindMesh *bind) {
    for (uint32_t first = 0; first < bind->index_count; first += INDICES_IN_A_CLUSTER) {
        Float4 low = _mm_set1_ps(INFINITY), high = -low;
        for (uint32_t i = first, end = cluster_end(bind, first); i < end; i++) {
            Float4 position = float4_load(&bind->vertices[bind->indices[i]].position);
            low = _mm_min_ps(low, position);
            high = _mm_max_ps(high, position);
        }
        bind->clusters[first / INDICES_IN_A_CLUSTER] =
            (Bounds){v3(low[0], low[1], low[2]), v3(high[0], high[1], high[2])};
    }
    bind->has_clusters = true;
}

static Overlay *project(Batcher *batcher, BindMesh *bind, const Decal *decal) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    if (!bind->has_clusters) measure_clusters(bind);
    Mat4 turn = m4_from_rigid((Rigid){decal->rotation, v3(0, 0, 0)});
    Projector projector = {batcher, bind, (Sprite)decal->sprite, decal->center,
                           .outward = m4_column(&turn, 2)};
    Float4 scale = 1 / _mm_max_ps(float4_from_v3(decal->half_size, 1), _mm_set1_ps(1e-4f));
    for (int i = 0; i < 3; i++)
        projector.columns[i] =
            _mm_setr_ps(turn.raw[0][i], turn.raw[1][i], turn.raw[2][i], 0) * scale;
    arena_reset(&batcher->item_scratch);
    projector.copies = ARENA_NEW(&batcher->item_scratch, uint32_t, bind->vertex_count);
    if (!projector.copies || !overlay_begin(batcher, 0, 0)) return NULL;
    for (uint32_t first = 0; first < bind->index_count; first += INDICES_IN_A_CLUSTER) {
        if (!may_touch(&projector, &bind->clusters[first / INDICES_IN_A_CLUSTER])) continue;
        const int most = INDICES_IN_A_CLUSTER / 3 * MOST_CORNERS;
        if (!ARRAY_RESERVE(pool, &batcher->overlay_vertices,
                           batcher->overlay_vertices.count + most) ||
            !ARRAY_RESERVE(pool, &batcher->overlay_indices,
                           batcher->overlay_indices.count + 3 * most))
            return NULL;
        for (uint32_t i = first, end = cluster_end(bind, first); i < end; i += 3)
            add_triangle(&projector, bind->indices + i);
    }
    return overlay_finish(batcher);
}

static size_t bytes_of(const Overlay *overlay) {
    return sizeof *overlay + overlay->vertex_count * sizeof *overlay->vertices +
           overlay->index_count * sizeof *overlay->indices;
}

const Overlay *decal_overlay(Batcher *batcher, BindMesh *bind, const Decal *decal) {
    uint64_t key = HASH(*decal, bind->entry.key);
    Overlay *overlay = (Overlay *)cache_find(&batcher->decals, key, NULL);
    if (!overlay) {
        if (overlay_stand_in(batcher)) return overlay_stand_in(batcher);
        overlay = project(batcher, bind, decal);
        if (!overlay) return NULL;
        overlay->entry.key = key;
        cache_add(&batcher->decals, &overlay->entry);
        batcher->decal_bytes += bytes_of(overlay);
    }
    overlay->entry.frame = batcher->frame;
    return overlay;
}

/// A body at rest asks for its decals only when a stain dries a step, so age alone does not free
/// them.
void decals_evict(Batcher *batcher, bool all) {
    enum { SPARE_BYTES = 2 << 20 };
    if (!all && batcher->decal_bytes < batcher->surviving_decal_bytes + SPARE_BYTES) return;
    CacheEntry *entry = cache_take_unused(&batcher->decals, all ? UINT64_MAX : batcher->frame);
    while (entry) {
        Overlay *overlay = (Overlay *)entry;
        entry = entry->next;
        batcher->decal_bytes -= bytes_of(overlay);
        memory_free(&batcher->geometry.allocator, overlay);
    }
    batcher->surviving_decal_bytes = batcher->decal_bytes;
}
