// The layers of skin and fat round a cut: the part of a cap that is less than a skin's depth from
// its rim, as a decal. It is clipped once for each bind mesh, and a frame only interpolates it.
#include "draw/batches/batcher.h"

#include <string.h>

static const float skin_depth = 0.012f; // metres

typedef struct SpritePlace {
    float x, y;
} SpritePlace;

/// Vertices are welded by the edge that they lie on: each of the cap's vertices has a list of those
/// that start from it.
typedef struct RimBuilder {
    const SpritePlace *places; ///< Of the cap's vertices in the sprite, which ends at x = 1.
    uint32_t *latest;          ///< For each of the cap's vertices, 1 + the head of its list; or 0.
    uint32_t *earlier;         ///< For each of `vertices`, 1 + the next in its list; or 0.
    RimVertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} RimBuilder;

/// A cap's first texture coordinate is its depth beneath the skin.
static SpritePlace place_in_sprite(const GoreVertex *vertex) {
    float depth = glm_min(skin_depth, 0.25f * glm_max(vertex->uv[1], 1e-3f));
    float around = sinf(17 * (vertex->position.x + vertex->position.y + vertex->position.z));
    return (SpritePlace){glm_max(vertex->uv[0] / depth, 0), (around + 1) / 2};
}

/// Where the edge leaves the sprite; or the vertex itself, if `from` is `to`.
static uint32_t vertex_on_edge(RimBuilder *rim, uint32_t from, uint32_t to) {
    for (uint32_t entry = rim->latest[from]; entry; entry = rim->earlier[entry - 1]) {
        if (rim->vertices[entry - 1].to == to) return entry - 1;
    }
    SpritePlace start = rim->places[from], end = rim->places[to];
    float share = from == to ? 0 : (1 - start.x) / (end.x - start.x);
    uint32_t number = rim->vertex_count++;
    rim->vertices[number] = (RimVertex){from, to, .share = share};
    art_place(SPRITE_SKIN_LAYERS, glm_lerp(start.x, end.x, share), glm_lerp(start.y, end.y, share),
              rim->vertices[number].uv);
    rim->earlier[number] = rim->latest[from];
    rim->latest[from] = number + 1;
    return number;
}

/// Sutherland-Hodgman clipping against one line, which leaves up to four corners.
static void add_triangle(RimBuilder *rim, const uint32_t triangle[3]) {
    uint32_t corners[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t from = triangle[i], to = triangle[(i + 1) % 3];
        bool inside = rim->places[from].x <= 1;
        if (inside) corners[count++] = vertex_on_edge(rim, from, from);
        if (inside != (rim->places[to].x <= 1))
            corners[count++] = vertex_on_edge(rim, inside ? from : to, inside ? to : from);
    }
    for (int i = 2; i < count; i++) {
        const uint32_t fan[] = {corners[0], corners[i - 1], corners[i]};
        memcpy(rim->indices + rim->index_count, fan, sizeof fan);
        rim->index_count += 3;
    }
}

/// Null if memory ran out.
static SkinLayers *make_skin_layers(Batcher *batcher, const GoreMesh *mesh, const BindMesh *bind) {
    Arena *scratch = &batcher->item_scratch;
    uint32_t most = bind->vertex_count + bind->index_count + 1; // One for each vertex and edge.
    SpritePlace *places = ARENA_RAW(scratch, SpritePlace, bind->vertex_count + 1);
    RimBuilder rim = {.places = places,
                      .latest = ARENA_NEW(scratch, uint32_t, bind->vertex_count + 1),
                      .earlier = ARENA_RAW(scratch, uint32_t, most),
                      .vertices = ARENA_RAW(scratch, RimVertex, most),
                      .indices = ARENA_RAW(scratch, uint32_t, 2 * bind->index_count + 1)};
    if (!places || !rim.latest || !rim.earlier || !rim.vertices || !rim.indices) return NULL;
    for (uint32_t i = 0; i < bind->vertex_count; i++)
        places[i] = place_in_sprite(&mesh->vertices[bind->sources[i]]);
    for (uint32_t i = 0; i < bind->index_count; i += 3) add_triangle(&rim, bind->indices + i);

    size_t vertex_bytes = rim.vertex_count * sizeof *rim.vertices;
    size_t index_bytes = rim.index_count * sizeof *rim.indices;
    SkinLayers *layers = memory_resize(&batcher->geometry.allocator, NULL, 1,
                                       sizeof *layers + vertex_bytes + index_bytes);
    if (!layers) return NULL;
    layers->vertex_count = rim.vertex_count;
    layers->index_count = rim.index_count;
    layers->indices = (void *)(layers->vertices + rim.vertex_count);
    memcpy(layers->vertices, rim.vertices, vertex_bytes);
    memcpy(layers->indices, rim.indices, index_bytes);
    return layers;
}

static inline GoreVec3 between(GoreVec3 from, GoreVec3 to, float share) {
    return (GoreVec3){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                      from.z + share * (to.z - from.z)};
}

void item_add_skin_layers(Batcher *batcher, const GoreDrawItem *item, const Batch *solid,
                          Batch *marks) {
    const Vec3 fat = v3(0.5f, 0.3f, 0.15f);
    BindMesh *bind = solid->bind;
    if (!bind->skin_layers) bind->skin_layers = make_skin_layers(batcher, item->mesh, bind);
    const SkinLayers *layers = bind->skin_layers;
    batcher->failed |= !layers;
    if (!layers || layers->index_count == 0) return;
    uint32_t vertex_count = layers->vertex_count, index_count = layers->index_count;
    if (!batch_reserve(batcher, marks, (int)vertex_count, (int)index_count)) return;

    uint8_t color[4];
    art_encode(fat, 1, color);
    uint32_t first = (uint32_t)marks->vertices.count;
    const GoreBatchVertex *cap = solid->vertices.items;
    GoreBatchVertex *placed = marks->vertices.items + first;
    for (uint32_t i = 0; i < vertex_count; i++, placed++) {
        const RimVertex *vertex = &layers->vertices[i];
        const GoreBatchVertex *from = &cap[vertex->from], *to = &cap[vertex->to];
        GoreVec3 at = between(from->position, to->position, vertex->share);
        GoreVec3 normal = between(from->normal, to->normal, vertex->share);
        placed->position = (GoreVec3){at.x + MARK_LIFT * normal.x, at.y + MARK_LIFT * normal.y,
                                      at.z + MARK_LIFT * normal.z};
        placed->normal = normal;
        memcpy(placed->uv, vertex->uv, sizeof placed->uv);
        memcpy(placed->color, color, sizeof color);
    }
    uint32_t *indices = marks->indices.items + marks->indices.count;
    for (uint32_t i = 0; i < index_count; i++) indices[i] = first + layers->indices[i];
    marks->vertices.count += (int)vertex_count;
    marks->indices.count += (int)index_count;
}
