// Voronoi fracture of a surface. Sites are scattered over each bone, stratified by area, and each
// triangle is clipped (Sutherland-Hodgman) to the Voronoi cell of each site that may reach it.
// Every edge that clipping makes is extruded inwards as a wall, which gives the shard thickness.
#include "anatomy/fracture.h"

#include "base/array.h"
#include "base/math.h"
#include "base/random.h"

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
    int count, shard;
} Polygon;

typedef struct Builder {
    const GoreAllocator *allocator;
    const GoreMesh *source;
    float shard_size;
    ARRAY(Shard) shards;
    ARRAY(GoreVertex) vertices;
    ARRAY(uint32_t) indices;
} Builder;

static Polygon triangle_at(const GoreMesh *mesh, uint32_t first_index) {
    Polygon triangle;
    triangle.count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        const GoreVertex *vertex = &mesh->vertices[mesh->indices[first_index + i]];
        triangle.corners[i] =
            (PolygonVertex){v3_from_public(vertex->position), v3_from_public(vertex->normal),
                            v3(vertex->color[0], vertex->color[1], vertex->color[2]), false};
    }
    return triangle;
}

static float area_of(const PolygonVertex *corners) {
    return v3_length(v3_cross(v3_sub(corners[1].position, corners[0].position),
                              v3_sub(corners[2].position, corners[0].position))) /
           2;
}

static bool scatter_sites(Builder *builder, GoreMeshRange range, Random *random) {
    uint32_t end = range.first_index + range.index_count;
    float area = 0;
    for (uint32_t i = range.first_index; i < end; i += 3)
        area += area_of(triangle_at(builder->source, i).corners);
    float wanted = ceilf(area / (builder->shard_size * builder->shard_size));
    int count = area > 0 ? (int)fminf(wanted, MOST_SHARDS_IN_A_BONE) : 0, made = 0;
    float covered = 0, next = area / (float)count * (float)random_unit(random);
    for (uint32_t i = range.first_index; i < end; i += 3) {
        Polygon triangle = triangle_at(builder->source, i);
        const PolygonVertex *corners = triangle.corners;
        for (covered += area_of(corners); made < count && next <= covered;) {
            Vec3 on_edge =
                v3_lerp(corners[1].position, corners[2].position, (float)random_unit(random));
            Shard shard = {.anchor = builder->source->vertices[builder->source->indices[i]]};
            shard.anchor.position = v3_to_public(
                v3_lerp(corners[0].position, on_edge, sqrtf((float)random_unit(random))));
            if (!ARRAY_PUSH(builder->allocator, &builder->shards, shard)) return false;
            next = area / (float)count * ((float)++made + (float)random_unit(random));
        }
    }
    return true;
}

/// Keeps what is nearer to `own` than to `other`.
static void clip(Polygon *polygon, Vec3 own, Vec3 other) {
    Vec3 normal = v3_sub(other, own), middle = v3_lerp(own, other, 0.5f);
    float beyond[MOST_CORNERS] = {0};
    bool cut = false;
    for (int i = 0; i < polygon->count; i++) {
        beyond[i] = v3_dot(v3_sub(polygon->corners[i].position, middle), normal);
        cut |= beyond[i] > 0;
    }
    if (!cut) return;
    Polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0; i < whole.count && polygon->count + 2 <= MOST_CORNERS; i++) {
        int j = (i + 1) % whole.count;
        PolygonVertex from = whole.corners[i], to = whole.corners[j];
        if (beyond[i] <= 0) polygon->corners[polygon->count++] = from;
        if ((beyond[i] > 0) == (beyond[j] > 0)) continue;
        float share = beyond[i] / (beyond[i] - beyond[j]);
        polygon->corners[polygon->count++] = (PolygonVertex){
            v3_lerp(from.position, to.position, share), v3_lerp(from.normal, to.normal, share),
            v3_lerp(from.color, to.color, share), beyond[j] > 0 || from.starts_crack};
    }
}

static bool add_face(Builder *builder, const PolygonVertex *corners, int count, int shard,
                     float depth) {
    uint32_t first = (uint32_t)builder->vertices.count;
    bool added = true;
    for (int i = 0; i < count; i++) {
        Vec3 color = corners[i].color;
        GoreVertex vertex = {.position = v3_to_public(corners[i].position),
                             .normal = v3_to_public(v3_direction(corners[i].normal, v3(0, 1, 0))),
                             .uv = {0, depth},
                             .color = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255},
                             .bones = {(uint16_t)shard},
                             .weights = {1}};
        added &= ARRAY_PUSH(builder->allocator, &builder->vertices, vertex);
    }
    for (uint32_t i = 2; i < (uint32_t)count; i++) {
        added &= ARRAY_PUSH(builder->allocator, &builder->indices, first) &&
                 ARRAY_PUSH(builder->allocator, &builder->indices, first + i - 1) &&
                 ARRAY_PUSH(builder->allocator, &builder->indices, first + i);
    }
    return added;
}

static bool add_polygon(Builder *builder, const Polygon *polygon) {
    bool added = add_face(builder, polygon->corners, polygon->count, polygon->shard, 0);
    float inwards = -thickness_share * builder->shard_size;
    for (int i = 0; i < polygon->count; i++) {
        PolygonVertex from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
        if (!from.starts_crack) continue;
        Vec3 normal = v3_cross(v3_sub(to.position, from.position), from.normal);
        const PolygonVertex wall[] = {
            {to.position, normal, broken_color, false},
            {from.position, normal, broken_color, false},
            {v3_add_scaled(from.position, from.normal, inwards), normal, broken_color, false},
            {v3_add_scaled(to.position, to.normal, inwards), normal, broken_color, false}};
        added &= add_face(builder, wall, COUNT_OF(wall), polygon->shard, -inwards);
    }
    return added;
}

/// The shards, from `first` on, whose cells may reach the triangle.
static int find_candidate_sites(const Builder *builder, int first, const PolygonVertex *corners,
                                int *candidates) {
    Vec3 middle = v3_lerp(v3_lerp(corners[0].position, corners[1].position, 0.5f),
                          corners[2].position, 1.0f / 3);
    float radius = 0, nearest = INFINITY, distances[MOST_SHARDS_IN_A_BONE];
    for (int i = 0; i < 3; i++) radius = fmaxf(radius, v3_distance(middle, corners[i].position));
    int shard_count = builder->shards.count - first, count = 0;
    for (int i = 0; i < shard_count; i++) {
        Vec3 place = v3_from_public(builder->shards.items[first + i].anchor.position);
        distances[i] = v3_length_squared(v3_sub(place, middle));
        if (distances[i] < nearest) nearest = distances[i];
    }
    float reach = sqrtf(nearest) + 2 * radius;
    for (int i = 0; i < shard_count; i++) {
        if (distances[i] <= reach * reach) candidates[count++] = first + i;
    }
    return count;
}

static bool break_bone(Builder *builder, GoreMeshRange range, int first) {
    ARRAY(Polygon) polygons = {0};
    Shard *shards = builder->shards.items;
    if (!shards) return true;
    bool built = true;
    for (uint32_t i = range.first_index; i < range.first_index + range.index_count; i += 3) {
        Polygon triangle = triangle_at(builder->source, i);
        int candidates[MOST_SHARDS_IN_A_BONE];
        int count = find_candidate_sites(builder, first, triangle.corners, candidates);
        for (int own = 0; own < count; own++) {
            Polygon polygon = triangle_at(builder->source, i);
            polygon.shard = candidates[own];
            for (int other = 0; other < count && polygon.count >= 3; other++) {
                clip(&polygon, v3_from_public(shards[candidates[own]].anchor.position),
                     v3_from_public(shards[candidates[other]].anchor.position));
            }
            if (polygon.count >= 3) built &= ARRAY_PUSH(builder->allocator, &polygons, polygon);
        }
    }
    for (int shard = first; built && shard < builder->shards.count; shard++) {
        shards[shard].first_index = (uint32_t)builder->indices.count;
        for (int i = 0; i < polygons.count; i++) {
            if (polygons.items[i].shard == shard) built &= add_polygon(builder, &polygons.items[i]);
        }
        shards[shard].index_count = (uint32_t)builder->indices.count - shards[shard].first_index;
    }
    ARRAY_FREE(builder->allocator, &polygons);
    return built;
}

static bool store(Fracture *fracture, const Builder *builder) {
    Arena *arena = &fracture->arena;
    if (builder->indices.count == 0) return true;
    fracture->shard_count = builder->shards.count;
    fracture->shards = ARENA_COPY(arena, Shard, builder->shards.items, builder->shards.count);
    fracture->mesh = (GoreMesh){
        .vertices = ARENA_COPY(arena, GoreVertex, builder->vertices.items, builder->vertices.count),
        .indices = ARENA_COPY(arena, uint32_t, builder->indices.items, builder->indices.count),
        .vertex_count = (uint32_t)builder->vertices.count,
        .index_count = (uint32_t)builder->indices.count};
    // It follows from these two, which are much quicker to hash than it is.
    fracture->mesh.key =
        hash_bytes(&builder->shard_size, sizeof builder->shard_size, builder->source->key);
    return fracture->shards && fracture->mesh.vertices && fracture->mesh.indices;
}

Fracture *fracture_build(const GoreAllocator *allocator, const Innards *innards, float shard_size) {
    Fracture *fracture = MEMORY_NEW(allocator, Fracture, 1);
    if (!fracture) return NULL;
    fracture->arena.allocator = allocator;
    Builder builder = {.allocator = allocator, .source = &innards->mesh, .shard_size = shard_size};
    Random random = {0};
    bool built = true;
    for (int i = 0; built && i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        built = inner->kind != INNER_BONE ||
                (scatter_sites(&builder, inner->range, &random) &&
                 break_bone(&builder, inner->range, fracture->first_shard[i]));
        fracture->first_shard[i + 1] = builder.shards.count;
    }
    built = built && store(fracture, &builder);
    ARRAY_FREE(allocator, &builder.shards);
    ARRAY_FREE(allocator, &builder.vertices);
    ARRAY_FREE(allocator, &builder.indices);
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
