// The layers of skin and fat round a cut: the part of a cap that is less than a skin's depth from
// its rim, as a decal. It is clipped once for each bind mesh, and a frame only interpolates it.
#include "draw/batches/batcher.h"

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
    OverlayVertex *vertices;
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
        if (rim->vertices[entry - 1].corners[1] == to) return entry - 1;
    }
    SpritePlace start = rim->places[from], end = rim->places[to];
    float share = from == to ? 0 : (1 - start.x) / (end.x - start.x);
    uint32_t number = rim->vertex_count++;
    rim->vertices[number] = (OverlayVertex){{from, to, to}, .weights = {share, 0}};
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

const Overlay *skin_layers_overlay(Batcher *batcher, BindMesh *bind, const GoreMesh *mesh) {
    if (bind->skin_layers) return bind->skin_layers;
    if (overlay_stand_in(batcher)) return overlay_stand_in(batcher);
    Arena *scratch = &batcher->item_scratch;
    uint32_t most = bind->vertex_count + bind->index_count + 1; // One for each vertex and edge.
    if (!overlay_begin(batcher, (int)most, 2 * (int)bind->index_count)) return NULL;
    SpritePlace *places = ARENA_RAW(scratch, SpritePlace, bind->vertex_count + 1);
    RimBuilder rim = {.places = places,
                      .latest = ARENA_NEW(scratch, uint32_t, bind->vertex_count + 1),
                      .earlier = ARENA_RAW(scratch, uint32_t, most),
                      .vertices = batcher->overlay_vertices.items,
                      .indices = batcher->overlay_indices.items};
    if (!places || !rim.latest || !rim.earlier) return NULL;
    for (uint32_t i = 0; i < bind->vertex_count; i++)
        places[i] = place_in_sprite(&mesh->vertices[bind->sources[i]]);
    for (uint32_t i = 0; i < bind->index_count; i += 3) add_triangle(&rim, bind->indices + i);
    batcher->overlay_vertices.count = (int)rim.vertex_count;
    batcher->overlay_indices.count = (int)rim.index_count;
    return bind->skin_layers = overlay_finish(batcher);
}
