// Packs carved chunks into meshes: vertices by chunk, and triangles by material.
#include "anatomy/flesh/carving.h"
#include "base/random.h"

/// A chunk is open if its triangles' area vectors fail to cancel by this share of their sum.
static const double greatest_leak = 0.02;

/// Where a corner went in the chunk that used it last.
typedef struct Placement {
    int chunk_after; ///< One more than that chunk.
    int point_chunk_after;
    uint32_t vertex, point_vertex;
} Placement;

typedef struct Packer {
    Carving *carving;
    Placement *placements;
    uint32_t *sources[2]; ///< The corner that each vertex comes from.
} Packer;

static Vec3 bind_position(const Carving *carving, uint32_t corner) {
    return v3_from_public(carving->corners.items[corner].vertex->position);
}

Stump carving_measure_cap(const Carving *carving, const Patch *patch) {
    Vec3 origin = bind_position(carving, patch->corners[0]);
    Vec3 normal = v3(0, 0, 0), moment = v3(0, 0, 0);
    float area = 0;
    for (uint32_t i = 0; i < patch->range.index_count; i += 3) {
        Vec3 a = v3_sub(bind_position(carving, patch->corners[i]), origin);
        Vec3 b = v3_sub(bind_position(carving, patch->corners[i + 1]), origin);
        Vec3 c = v3_sub(bind_position(carving, patch->corners[i + 2]), origin);
        Vec3 twice = v3_cross(v3_sub(b, a), v3_sub(c, a));
        float share = v3_length(twice) / 2;
        normal = v3_add(normal, twice);
        moment = v3_add_scaled(moment, v3_add(v3_add(a, b), c), share / 3);
        area += share;
    }
    Stump stump = patch->stump;
    stump.center = area > 1e-20f ? v3_add_scaled(origin, moment, 1 / area) : origin;
    stump.normal = v3_direction(normal, v3(0, 1, 0));
    stump.radius = sqrtf(area / PI);
    stump.part = carving->chunks.items[patch->chunk].part;
    float least = INFINITY;
    for (uint32_t i = 0; i < patch->range.index_count; i += 3) {
        const GoreVertex *vertex = carving->corners.items[patch->corners[i]].vertex;
        float distance = v3_length_squared(v3_sub(v3_from_public(vertex->position), stump.center));
        if (distance < least) least = distance, stump.bone = vertex->bones[0];
    }
    return stump;
}

/// Numbers a chunk's vertices, and makes its patches' corners refer to them.
static void number_vertices(Packer *packer, int index) {
    Carving *carving = packer->carving;
    Chunk *chunk = &carving->chunks.items[index];
    GoreMesh *mesh = &carving->store->meshes[chunk->inside];
    uint32_t *sources = packer->sources[chunk->inside], next = mesh->vertex_count;
    chunk->first_vertex = next;
    for (int i = 0; i < carving->patches.count; i++) {
        Patch *patch = &carving->patches.items[i];
        if (patch->chunk != index || !patch->corners) continue;
        if (patch->kind == PATCH_CAP) patch->stump = carving_measure_cap(carving, patch);
        for (uint32_t j = 0; j < patch->range.index_count; j++) {
            Placement *placement = &packer->placements[patch->corners[j]];
            if (placement->chunk_after != index + 1) {
                placement->chunk_after = index + 1;
                placement->vertex = next;
                sources[next++] = patch->corners[j];
            }
            patch->corners[j] = placement->vertex;
        }
    }
    chunk->vertex_count = next - chunk->first_vertex;
    mesh->vertex_count = next;
}

static void copy_vertices(Packer *packer, int index, GoreVertex *vertices) {
    Carving *carving = packer->carving;
    const Chunk *chunk = &carving->chunks.items[index];
    for (uint32_t i = chunk->first_vertex; i < chunk->first_vertex + chunk->vertex_count; i++) {
        const Corner *corner = &carving->corners.items[packer->sources[chunk->inside][i]];
        vertices[i] = *corner->vertex;
        if (corner->blood > 0) vertex_add_blood(&vertices[i], FLESH_CUT_SLICE, corner->blood);
        Placement *placement = &packer->placements[corner->point];
        if (placement->point_chunk_after != index + 1) {
            placement->point_chunk_after = index + 1;
            placement->point_vertex = i;
        }
        carving->store->points[chunk->inside][i] = placement->point_vertex;
    }
}

/// Sets the centre, which is the mean of the surface, and the bone that moves it.
static void measure_chunk(Carving *carving, int index, const GoreVertex *vertices) {
    Chunk *chunk = &carving->chunks.items[index];
    chunk->volume = 0;
    if (chunk->vertex_count == 0) return;
    Vec3 origin = v3_from_public(vertices[chunk->first_vertex].position);
    Vec3 leak = v3(0, 0, 0), moment = v3(0, 0, 0);
    double volume = 0, area = 0;
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (patch->chunk != index || !patch->corners) continue;
        for (uint32_t j = 0; j < patch->range.index_count; j += 3) {
            Vec3 a = v3_from_public(vertices[patch->corners[j]].position);
            Vec3 ab = v3_sub(v3_from_public(vertices[patch->corners[j + 1]].position), a);
            Vec3 ac = v3_sub(v3_from_public(vertices[patch->corners[j + 2]].position), a);
            Vec3 twice = v3_cross(ab, ac);
            float share = v3_length(twice);
            a = v3_sub(a, origin);
            volume += v3_dot(a, twice);
            area += share;
            leak = v3_add(leak, twice);
            moment = v3_add_scaled(moment, v3_add_scaled(a, v3_add(ab, ac), 1.0f / 3), share);
        }
    }
    Vec3 offset = area > 1e-20 ? v3_scale(moment, (float)(1 / area)) : v3(0, 0, 0);
    chunk->center = v3_add(origin, offset);
    chunk->volume = (float)fabs(volume - v3_dot(offset, leak)) / 6;
    chunk->open = v3_length(leak) > greatest_leak * area;
    float least = INFINITY;
    for (uint32_t i = chunk->first_vertex; i < chunk->first_vertex + chunk->vertex_count; i++) {
        Vec3 gap = v3_sub(v3_from_public(vertices[i].position), chunk->center);
        if (v3_length_squared(gap) >= least) continue;
        least = v3_length_squared(gap);
        chunk->bone = vertices[i].bones[0];
    }
}

static bool is_carved(const Carving *carving, const Patch *patch, bool inside) {
    return patch->corners && carving->chunks.items[patch->chunk].inside == inside;
}

/// Appends the carved patches to `sorted`, with those of each material together.
static void copy_indices(Carving *carving, bool inside, uint32_t *indices, Patch **sorted) {
    Patch *patches = carving->patches.items;
    uint32_t count = 0;
    for (int first = 0; first < carving->patches.count; first++) {
        if (!is_carved(carving, &patches[first], inside)) continue;
        for (int i = first; i < carving->patches.count; i++) {
            Patch *patch = &patches[i];
            if (patch->range.material != patches[first].range.material) continue;
            if (!is_carved(carving, patch, inside)) continue;
            patch->range.first_index = count;
            for (uint32_t j = 0; j < patch->range.index_count; j++) {
                indices[count++] = patch->corners[j];
            }
            patch->corners = NULL;
            *(*sorted)++ = *patch;
        }
    }
}

static bool pack_mesh(Packer *packer, bool inside, uint64_t key, Patch **sorted) {
    Carving *carving = packer->carving;
    Store *store = carving->store;
    GoreMesh *mesh = &store->meshes[inside];
    for (int i = 0; i < carving->patches.count; i++) {
        const Patch *patch = &carving->patches.items[i];
        if (is_carved(carving, patch, inside)) mesh->index_count += patch->range.index_count;
    }
    packer->sources[inside] = ARENA_NEW(carving->scratch, uint32_t, mesh->index_count);
    if (!packer->sources[inside]) return false;
    Chunk *chunks = carving->chunks.items;
    for (int i = 0; i < carving->chunks.count; i++) {
        if (!chunks[i].store && chunks[i].inside == inside) number_vertices(packer, i);
    }
    GoreVertex *vertices = ARENA_NEW(&store->arena, GoreVertex, mesh->vertex_count);
    uint32_t *indices = ARENA_NEW(&store->arena, uint32_t, mesh->index_count);
    store->points[inside] = ARENA_NEW(&store->arena, uint32_t, mesh->vertex_count);
    if (!vertices || !indices || !store->points[inside]) return false;
    for (int i = 0; i < carving->chunks.count; i++) {
        if (chunks[i].store || chunks[i].inside != inside) continue;
        copy_vertices(packer, i, vertices);
        measure_chunk(carving, i, vertices);
        chunks[i].store = store;
    }
    copy_indices(carving, inside, indices, sorted);
    mesh->vertices = vertices;
    mesh->indices = indices;
    mesh->key = hash_bytes(&inside, sizeof inside, key);
    return true;
}

bool carving_store(Carving *carving, uint64_t key) {
    Packer packer = {carving, ARENA_NEW(carving->scratch, Placement, carving->corners.count), {0}};
    Patch *sorted = ARENA_NEW(carving->scratch, Patch, carving->patches.count), *end = sorted;
    if (!packer.placements || !sorted) return false;
    for (int i = 0; i < carving->patches.count; i++) {
        if (!carving->patches.items[i].corners) *end++ = carving->patches.items[i];
    }
    if (!pack_mesh(&packer, false, key, &end) || !pack_mesh(&packer, true, key, &end)) return false;
    for (int i = 0; i < carving->patches.count; i++) carving->patches.items[i] = sorted[i];
    return true;
}
