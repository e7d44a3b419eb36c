// Voronoi fracture of a surface. Sites are scattered over each bone, stratified by area, and each
// triangle is clipped (Sutherland-Hodgman) to the Voronoi cell of each site that may reach it.
// Every edge that clipping makes is extruded inwards as a wall, which gives the shard thickness.
#include "anatomy/fracture.h"

#include "base/array.h"
#include "base/math.h"
#include "base/random.h"

#include <stdalign.h>
#include <string.h>

enum { MOST_SHARDS_IN_A_BONE = 200, MOST_CORNERS = 16 };
static const float thickness_share = 0.13f;       ///< As a share of the shard size.
static const Vec3 broken_color = {{150, 40, 30}}; ///< Marrow, from 0 to 255.

typedef struct PolygonVertex {
    Vec3 position, normal;
    Vec3 color;        ///< From 0 to 255.
    bool starts_crack; ///< The edge from here to the next corner.
} PolygonVertex;

typedef struct Polygon {
    PolygonVertex corners[MOST_CORNERS];
    int count;
} Polygon;

/// What one shard has of one triangle.
typedef struct Patch {
    const PolygonVertex *corners;
    int count;
    struct Patch *next; ///< Of the same shard.
} Patch;

typedef struct PatchList {
    Patch *first, *last;
} PatchList;

/// The patches are all found first, so that the mesh is allocated once, at its size.
typedef struct Builder {
    Arena scratch;
    const GoreMesh *source;
    float shard_size;
    ARRAY(Shard) shards;
    PatchList *patches; ///< For each shard.
    uint32_t vertex_count, index_count;
} Builder;

/// One bone's sites, in rows of four for each axis.
typedef struct Sites {
    alignas(16) float places[3][MOST_SHARDS_IN_A_BONE];
    int count;
} Sites;

_Static_assert(MOST_SHARDS_IN_A_BONE % 4 == 0, "the last row of sites must fit");

static void read_triangle(const GoreMesh *mesh, uint32_t first_index, PolygonVertex corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        const GoreVertex *vertex = &mesh->vertices[mesh->indices[first_index + i]];
        corners[i] =
            (PolygonVertex){v3_from_public(vertex->position), v3_from_public(vertex->normal),
                            v3(vertex->color[0], vertex->color[1], vertex->color[2]), false};
    }
}

static float area_of(const PolygonVertex *corners) {
    return v3_length(v3_cross(v3_sub(corners[1].position, corners[0].position),
                              v3_sub(corners[2].position, corners[0].position))) /
           2;
}

static bool scatter_sites(Builder *builder, GoreMeshRange range, Random *random) {
    uint32_t end = range.first_index + range.index_count;
    float area = 0;
    PolygonVertex corners[3];
    for (uint32_t i = range.first_index; i < end; i += 3) {
        read_triangle(builder->source, i, corners);
        area += area_of(corners);
    }
    float wanted = ceilf(area / (builder->shard_size * builder->shard_size));
    int count = area > 0 ? (int)fminf(wanted, MOST_SHARDS_IN_A_BONE) : 0, made = 0;
    float covered = 0, next = area / (float)count * (float)random_unit(random);
    for (uint32_t i = range.first_index; i < end; i += 3) {
        read_triangle(builder->source, i, corners);
        for (covered += area_of(corners); made < count && next <= covered;) {
            Vec3 on_edge =
                v3_lerp(corners[1].position, corners[2].position, (float)random_unit(random));
            Shard shard = {.anchor = builder->source->vertices[builder->source->indices[i]]};
            shard.anchor.position = v3_to_public(
                v3_lerp(corners[0].position, on_edge, sqrtf((float)random_unit(random))));
            if (!ARRAY_PUSH(builder->scratch.allocator, &builder->shards, shard)) return false;
            next = area / (float)count * ((float)++made + (float)random_unit(random));
        }
    }
    return true;
}

static Vec3 site_at(const Sites *sites, int index) {
    return v3(sites->places[0][index], sites->places[1][index], sites->places[2][index]);
}

/// Keeps what is nearer to `own` than to `other`.
static void clip(Polygon *polygon, Vec3 own, Vec3 other) {
    Vec3 normal = v3_sub(other, own), middle = v3_lerp(own, other, 0.5f);
    float beyond[MOST_CORNERS];
    int count = polygon->count, cut = 0;
    for (int i = 0; i < count; i++) {
        beyond[i] = v3_dot(v3_sub(polygon->corners[i].position, middle), normal);
        cut += beyond[i] > 0;
    }
    if (cut == 0) return;
    polygon->count = 0;
    if (cut == count) return;
    PolygonVertex whole[MOST_CORNERS];
    memcpy(whole, polygon->corners, (size_t)count * sizeof *whole);
    for (int i = 0; i < count && polygon->count + 2 <= MOST_CORNERS; i++) {
        int j = i + 1 < count ? i + 1 : 0;
        const PolygonVertex *from = &whole[i], *to = &whole[j];
        if (beyond[i] <= 0) polygon->corners[polygon->count++] = *from;
        if ((beyond[i] > 0) == (beyond[j] > 0)) continue;
        float share = beyond[i] / (beyond[i] - beyond[j]);
        polygon->corners[polygon->count++] = (PolygonVertex){
            v3_lerp(from->position, to->position, share), v3_lerp(from->normal, to->normal, share),
            v3_lerp(from->color, to->color, share), beyond[j] > 0 || from->starts_crack};
    }
}

/// Fills `distances` with the square of each site's, and returns the nearest.
static int measure_sites(const Sites *sites, Vec3 point, float *distances) {
    for (int row = 0; row < sites->count; row += 4) {
        __m128 sum = _mm_setzero_ps();
        for (int axis = 0; axis < 3; axis++) {
            __m128 apart =
                _mm_sub_ps(_mm_load_ps(&sites->places[axis][row]), _mm_set1_ps(point.raw[axis]));
            sum = _mm_add_ps(sum, _mm_mul_ps(apart, apart));
        }
        _mm_storeu_ps(distances + row, sum);
    }
    int nearest = 0;
    for (int i = 1; i < sites->count; i++)
        nearest = distances[i] < distances[nearest] ? i : nearest;
    return nearest;
}

/// The sites whose cells may reach the triangle: those that are nearer to some corner than the site
/// that is nearest to its middle.
static int find_candidate_sites(const Sites *sites, const PolygonVertex *corners, int *candidates) {
    Vec3 middle = v3_lerp(v3_lerp(corners[0].position, corners[1].position, 0.5f),
                          corners[2].position, 1.0f / 3);
    float radius = 0, distances[MOST_SHARDS_IN_A_BONE] = {0}, to_beat[3];
    int nearest = measure_sites(sites, middle, distances), count = 0;
    for (int k = 0; k < 3; k++) {
        radius = glm_max(radius, v3_distance(middle, corners[k].position));
        to_beat[k] = v3_length_squared(v3_sub(site_at(sites, nearest), corners[k].position));
    }
    float reach = sqrtf(distances[nearest]) + 2 * radius;
    for (int i = 0; i < sites->count; i++) {
        if (!(distances[i] <= reach * reach)) continue;
        bool is_nearer = i == nearest;
        for (int k = 0; k < 3; k++)
            is_nearer |=
                v3_length_squared(v3_sub(site_at(sites, i), corners[k].position)) < to_beat[k];
        if (is_nearer) candidates[count++] = i;
    }
    return count;
}

static bool add_patch(Builder *builder, int shard, const Polygon *polygon) {
    Patch *patch = ARENA_RAW(&builder->scratch, Patch, 1);
    if (!patch) return false;
    *patch = (Patch){ARENA_COPY(&builder->scratch, PolygonVertex, polygon->corners, polygon->count),
                     polygon->count, NULL};
    PatchList *list = &builder->patches[shard];
    *(list->last ? &list->last->next : &list->first) = patch;
    list->last = patch;
    uint32_t walls = 0;
    for (int i = 0; i < polygon->count; i++) walls += polygon->corners[i].starts_crack;
    builder->vertex_count += (uint32_t)polygon->count + 4 * walls;
    builder->index_count += 3 * ((uint32_t)polygon->count - 2 + 2 * walls);
    return patch->corners != NULL;
}

/// The bone has the shards from `first` up to `end`.
static bool break_bone(Builder *builder, GoreMeshRange range, int first, int end) {
    Sites sites = {.count = end - first};
    for (int i = 0; i < sites.count; i++) {
        Vec3 place = v3_from_public(builder->shards.items[first + i].anchor.position);
        for (int axis = 0; axis < 3; axis++) sites.places[axis][i] = place.raw[axis];
    }
    for (uint32_t i = 0; sites.count > 0 && i < range.index_count; i += 3) {
        PolygonVertex triangle[3];
        read_triangle(builder->source, range.first_index + i, triangle);
        int candidates[MOST_SHARDS_IN_A_BONE];
        int count = find_candidate_sites(&sites, triangle, candidates);
        for (int own = 0; own < count; own++) {
            Polygon polygon;
            memcpy(polygon.corners, triangle, sizeof triangle);
            polygon.count = 3;
            for (int other = 0; other < count && polygon.count >= 3; other++) {
                if (other == own) continue;
                clip(&polygon, site_at(&sites, candidates[own]),
                     site_at(&sites, candidates[other]));
            }
            if (polygon.count >= 3 && !add_patch(builder, first + candidates[own], &polygon))
                return false;
        }
    }
    return true;
}

typedef struct MeshWriter {
    GoreVertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint16_t shard;
} MeshWriter;

static void write_vertex(MeshWriter *writer, Vec3 position, Vec3 normal, Vec3 color, float depth) {
    writer->vertices[writer->vertex_count++] =
        (GoreVertex){.position = v3_to_public(position),
                     .normal = v3_to_public(normal),
                     .uv = {0, depth},
                     .color = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255},
                     .bones = {writer->shard},
                     .weights = {1}};
}

/// Joins the latest `count` vertices.
static void write_fan(MeshWriter *writer, uint32_t count) {
    uint32_t first = writer->vertex_count - count;
    for (uint32_t i = 2; i < count; i++) {
        writer->indices[writer->index_count++] = first;
        writer->indices[writer->index_count++] = first + i - 1;
        writer->indices[writer->index_count++] = first + i;
    }
}

static void write_patch(MeshWriter *writer, const Patch *patch, float thickness) {
    const PolygonVertex *corners = patch->corners;
    for (int i = 0; i < patch->count; i++) {
        write_vertex(writer, corners[i].position, v3_direction(corners[i].normal, v3(0, 1, 0)),
                     corners[i].color, 0);
    }
    write_fan(writer, (uint32_t)patch->count);
    for (int i = 0; i < patch->count; i++) {
        const PolygonVertex *from = &corners[i], *to = &corners[i + 1 < patch->count ? i + 1 : 0];
        if (!from->starts_crack) continue;
        Vec3 normal =
            v3_direction(v3_cross(v3_sub(to->position, from->position), from->normal), v3(0, 1, 0));
        const Vec3 wall[] = {to->position, from->position,
                             v3_add_scaled(from->position, from->normal, -thickness),
                             v3_add_scaled(to->position, to->normal, -thickness)};
        for (int k = 0; k < COUNT_OF(wall); k++)
            write_vertex(writer, wall[k], normal, broken_color, thickness);
        write_fan(writer, COUNT_OF(wall));
    }
}

static bool store(Fracture *fracture, const Builder *builder) {
    Arena *arena = &fracture->arena;
    if (builder->index_count == 0) return true;
    fracture->shard_count = builder->shards.count;
    fracture->shards = ARENA_COPY(arena, Shard, builder->shards.items, builder->shards.count);
    MeshWriter writer = {.vertices = ARENA_RAW(arena, GoreVertex, builder->vertex_count),
                         .indices = ARENA_RAW(arena, uint32_t, builder->index_count)};
    if (!fracture->shards || !writer.vertices || !writer.indices) return false;
    for (int i = 0; i < fracture->shard_count; i++) {
        Shard *shard = &fracture->shards[i];
        writer.shard = (uint16_t)i;
        shard->first_index = writer.index_count;
        for (const Patch *patch = builder->patches[i].first; patch; patch = patch->next)
            write_patch(&writer, patch, thickness_share * builder->shard_size);
        shard->index_count = writer.index_count - shard->first_index;
    }
    // The key follows from these two, which are much quicker to hash than the mesh is.
    fracture->mesh = (GoreMesh){
        .key = hash_bytes(&builder->shard_size, sizeof builder->shard_size, builder->source->key),
        .vertices = writer.vertices,
        .indices = writer.indices,
        .vertex_count = writer.vertex_count,
        .index_count = writer.index_count};
    return true;
}

Fracture *fracture_build(const GoreAllocator *allocator, const Innards *innards, float shard_size) {
    Fracture *fracture = MEMORY_NEW(allocator, Fracture, 1);
    if (!fracture) return NULL;
    fracture->arena.allocator = allocator;
    Builder builder = {
        .scratch = {.allocator = allocator}, .source = &innards->mesh, .shard_size = shard_size};
    Random random = {0};
    bool built = true;
    int *firsts = fracture->first_shard;
    for (int i = 0; built && i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        built = inner->kind != INNER_BONE || scatter_sites(&builder, inner->range, &random);
        firsts[i + 1] = builder.shards.count;
    }
    builder.patches = ARENA_NEW(&builder.scratch, PatchList, builder.shards.count);
    built = built && builder.patches;
    for (int i = 0; built && i < innards->count; i++)
        built = break_bone(&builder, innards->items[i].range, firsts[i], firsts[i + 1]);
    built = built && store(fracture, &builder);
    ARRAY_FREE(allocator, &builder.shards);
    arena_free(&builder.scratch);
    if (built) return fracture;
    fracture_destroy(fracture);
    return NULL;
}

void fracture_destroy(Fracture *fracture) {
    if (!fracture) return;
    const GoreAllocator *allocator = fracture->arena.allocator;
    arena_free(&fracture->arena);
    memory_free(allocator, fracture);
}
