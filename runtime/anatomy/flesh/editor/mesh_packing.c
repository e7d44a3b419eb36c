// Packs carved chunks into meshes: vertices by chunk, and triangles by material.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/random.h"

#include <string.h>

/// A chunk is open if its triangles' area vectors fail to cancel by this share of their sum.
static const double greatest_leak = 0.02;

/// About this many vertices are searched for the one whose bone moves a chunk's centre.
enum { BONE_SAMPLES = 48 };

/// Where a corner, or the point that it stands for, went in the chunk that used it last. Chunks are
/// packed in order, so a place is stale if it is before the current chunk's first vertex.
typedef struct Placement {
    uint32_t vertex_after, point_after; ///< One more than the vertex.
} Placement;

typedef struct Source {
    uint32_t corner : 31, is_skin : 1;
} Source;

typedef struct Packer {
    Carving *carving;
    Placement *placements; ///< For each corner.
    Source *sources;       ///< For each vertex of the mesh that is being packed.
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
    uint32_t first = mesh->vertex_count, next = first;
    for (int i = 0; i < carving->patches.count; i++) {
        Patch *patch = &carving->patches.items[i];
        if (patch->chunk != index || !patch->corners) continue;
        if (patch->kind == PATCH_CAP && chunk->reshaped && chunk->host == index &&
            !patch->measured) {
            patch->stump = carving_measure_cap(carving, patch);
            patch->measured = true;
        }
        bool is_skin = patch->kind == PATCH_SURFACE && !chunk->inside;
        uint32_t *corner = patch->corners, *end = corner + patch->range.index_count;
        for (; corner < end; corner++) {
            // Without a branch, which would be unpredictable: a known corner's source is
            // overwritten.
            uint32_t *after = &packer->placements[*corner].vertex_after;
            bool fresh = *after <= first;
            packer->sources[next] = (Source){*corner, is_skin};
            next += fresh;
            *after = fresh ? next : *after;
            *corner = *after - 1;
        }
    }
    chunk->first_vertex = first;
    chunk->vertex_count = next - first;
    mesh->vertex_count = next;
}

static void copy_vertices(Packer *packer, int index, GoreVertex *vertices) {
    const Carving *carving = packer->carving;
    const Chunk *chunk = &carving->chunks.items[index];
    uint32_t first = chunk->first_vertex, *points = carving->store->points[chunk->inside];
    float reach = carving->skin ? blood_reach(carving->model) : 0;
    for (uint32_t i = first; i < first + chunk->vertex_count; i++) {
        const Corner *corner = &carving->corners.items[packer->sources[i].corner];
        vertices[i] = *corner->vertex;
        uint32_t *after = &packer->placements[corner->point].point_after;
        *after = *after <= first ? i + 1 : *after;
        points[i] = *after - 1;
        if (!packer->sources[i].is_skin || fabsf(corner->distance) >= reach) continue;
        float distance = carving_wound_distance(carving, corner->posed, corner->distance);
        if (distance >= reach) continue;
        vertex_add_blood(&vertices[i], FLESH_CUT_SLICE, blood_mask_at(carving->model, distance));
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
    uint32_t stride = 1 + chunk->vertex_count / BONE_SAMPLES;
    for (uint32_t i = chunk->first_vertex; i < chunk->first_vertex + chunk->vertex_count;
         i += stride) {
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
            memcpy(indices + count, patch->corners, patch->range.index_count * sizeof *indices);
            count += patch->range.index_count;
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
    packer->sources = ARENA_RAW(carving->scratch, Source, mesh->index_count + 1);
    if (!packer->sources) return false;
    Chunk *chunks = carving->chunks.items;
    for (int i = 0; i < carving->chunks.count; i++) {
        if (!chunks[i].store && chunks[i].inside == inside) number_vertices(packer, i);
    }
    GoreVertex *vertices = store->vertices[inside] =
        ARENA_RAW(&store->arena, GoreVertex, mesh->vertex_count);
    uint32_t *indices = ARENA_RAW(&store->arena, uint32_t, mesh->index_count);
    store->points[inside] = ARENA_RAW(&store->arena, uint32_t, mesh->vertex_count);
    if (!vertices || !indices || !store->points[inside]) return false;
    for (int i = 0; i < carving->chunks.count; i++) {
        if (chunks[i].store || chunks[i].inside != inside) continue;
        copy_vertices(packer, i, vertices);
        if (chunks[i].reshaped) measure_chunk(carving, i, vertices);
        chunks[i].store = store;
    }
    copy_indices(carving, inside, indices, sorted);
    mesh->vertices = vertices;
    mesh->indices = indices;
    // `key` stands for all that went into the carving, which spares a pass over what came out.
    const uint32_t outcome[] = {inside, mesh->vertex_count, mesh->index_count};
    mesh->key = hash_bytes(outcome, sizeof outcome, key);
    return true;
}

bool carving_store(Carving *carving, uint64_t key) {
    Packer packer = {carving, ARENA_NEW(carving->scratch, Placement, carving->corners.count), NULL};
    Patch *sorted = ARENA_NEW(carving->scratch, Patch, carving->patches.count), *end = sorted;
    if (!packer.placements || !sorted) return false;
    for (int i = 0; i < carving->patches.count; i++) {
        if (!carving->patches.items[i].corners) *end++ = carving->patches.items[i];
    }
    if (!pack_mesh(&packer, false, key, &end) || !pack_mesh(&packer, true, key, &end)) return false;
    for (int i = 0; i < carving->patches.count; i++) carving->patches.items[i] = sorted[i];
    return true;
}
