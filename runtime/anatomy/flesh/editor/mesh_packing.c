// Packs edited chunks into meshes: vertices by chunk, and triangles by material.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/random.h"

#include <string.h>

/// A chunk is open if its triangles' area vectors fail to cancel by this share of their sum.
static const double greatest_open_share = 0.02;

/// About this many vertices are searched for the one whose bone moves a chunk's centre.
enum { BONE_SAMPLES = 48 };

/// Where a wedge, or the point that it stands for, went in the chunk that used it last. Chunks are
/// packed in order, so a place is stale if it is before the current chunk's first vertex.
typedef struct Placement {
    uint32_t vertex_after, point_after; ///< One more than the vertex.
} Placement;

typedef struct Source {
    uint32_t wedge : 31, is_skin : 1;
} Source;

typedef struct Packer {
    ChunkEditor *editor;
    Placement *placements; ///< For each wedge.
    Source *sources;       ///< For each vertex of the mesh that is being packed.
} Packer;

static Vec3 bind_position(const ChunkEditor *editor, uint32_t wedge) {
    return v3_from_public(editor->wedges.items[wedge].vertex->position);
}

Stump editor_measure_cap(const ChunkEditor *editor, const Submesh *submesh) {
    Vec3 origin = bind_position(editor, submesh->wedges[0]);
    Vec3 normal = v3(0, 0, 0), moment = v3(0, 0, 0);
    float area = 0;
    for (uint32_t i = 0; i < submesh->range.index_count; i += 3) {
        Vec3 a = v3_sub(bind_position(editor, submesh->wedges[i]), origin);
        Vec3 b = v3_sub(bind_position(editor, submesh->wedges[i + 1]), origin);
        Vec3 c = v3_sub(bind_position(editor, submesh->wedges[i + 2]), origin);
        Vec3 twice = v3_cross(v3_sub(b, a), v3_sub(c, a));
        float share = v3_length(twice) / 2;
        normal = v3_add(normal, twice);
        moment = v3_add_scaled(moment, v3_add(v3_add(a, b), c), share / 3);
        area += share;
    }
    Stump stump = submesh->stump;
    stump.center = area > 1e-20f ? v3_add_scaled(origin, moment, 1 / area) : origin;
    stump.normal = v3_direction(normal, v3(0, 1, 0));
    stump.radius = sqrtf(area / PI);
    stump.part = editor->chunks.items[submesh->chunk].part;
    float least = INFINITY;
    for (uint32_t i = 0; i < submesh->range.index_count; i += 3) {
        const GoreVertex *vertex = editor->wedges.items[submesh->wedges[i]].vertex;
        float distance = v3_length_squared(v3_sub(v3_from_public(vertex->position), stump.center));
        if (distance < least) least = distance, stump.bone = vertex->bones[0];
    }
    return stump;
}

/// Numbers a chunk's vertices, and makes its submeshes' wedges refer to them.
static void number_vertices(Packer *packer, int index) {
    ChunkEditor *editor = packer->editor;
    Chunk *chunk = &editor->chunks.items[index];
    GoreMesh *mesh = &editor->store->meshes[chunk->inside];
    uint32_t first = mesh->vertex_count, next = first;
    for (int i = 0; i < editor->submeshes.count; i++) {
        Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || !submesh->wedges) continue;
        if (submesh->kind == SUBMESH_CAP && chunk->reshaped && chunk->container == index &&
            !submesh->measured) {
            submesh->stump = editor_measure_cap(editor, submesh);
            submesh->measured = true;
        }
        bool is_skin = submesh->kind == SUBMESH_SURFACE && !chunk->inside;
        uint32_t *wedge = submesh->wedges, *end = wedge + submesh->range.index_count;
        for (; wedge < end; wedge++) {
            // Without a branch, which would be unpredictable: a known wedge's source is
            // overwritten.
            uint32_t *after = &packer->placements[*wedge].vertex_after;
            bool fresh = *after <= first;
            packer->sources[next] = (Source){*wedge, is_skin};
            next += fresh;
            *after = fresh ? next : *after;
            *wedge = *after - 1;
        }
    }
    chunk->first_vertex = first;
    chunk->vertex_count = next - first;
    mesh->vertex_count = next;
}

static void copy_vertices(Packer *packer, int index, GoreVertex *vertices) {
    const ChunkEditor *editor = packer->editor;
    const Chunk *chunk = &editor->chunks.items[index];
    uint32_t first = chunk->first_vertex, *points = editor->store->points[chunk->inside];
    float reach = editor->skin ? blood_reach(editor->model) : 0;
    for (uint32_t i = first; i < first + chunk->vertex_count; i++) {
        const Wedge *wedge = &editor->wedges.items[packer->sources[i].wedge];
        vertices[i] = *wedge->vertex;
        uint32_t *after = &packer->placements[wedge->point].point_after;
        *after = *after <= first ? i + 1 : *after;
        points[i] = *after - 1;
        if (!packer->sources[i].is_skin || fabsf(wedge->distance) >= reach) continue;
        float distance = editor_wound_distance(editor, wedge->posed, wedge->distance);
        if (distance >= reach) continue;
        vertex_add_blood(&vertices[i], FLESH_CUT_SLICE, blood_mask_at(editor->model, distance));
    }
}

/// Sets the volume, the centroid of the surface, and the bone that moves that centroid.
/// By the divergence theorem, volume = sum of dot(a - centroid, cross(b - a, c - a)) / 6 over the
/// triangles. Their area vectors sum to zero only on a closed surface, which tells an open one.
static void measure_chunk(ChunkEditor *editor, int index, const GoreVertex *vertices) {
    Chunk *chunk = &editor->chunks.items[index];
    chunk->volume = 0;
    if (chunk->vertex_count == 0) return;
    Vec3 origin = v3_from_public(vertices[chunk->first_vertex].position);
    Vec3 area_sum = v3(0, 0, 0), moment = v3(0, 0, 0);
    double volume = 0, area = 0;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || !submesh->wedges) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            Vec3 a = v3_from_public(vertices[submesh->wedges[j]].position);
            Vec3 ab = v3_sub(v3_from_public(vertices[submesh->wedges[j + 1]].position), a);
            Vec3 ac = v3_sub(v3_from_public(vertices[submesh->wedges[j + 2]].position), a);
            Vec3 twice = v3_cross(ab, ac);
            float share = v3_length(twice);
            a = v3_sub(a, origin);
            volume += v3_dot(a, twice);
            area += share;
            area_sum = v3_add(area_sum, twice);
            moment = v3_add_scaled(moment, v3_add_scaled(a, v3_add(ab, ac), 1.0f / 3), share);
        }
    }
    Vec3 offset = area > 1e-20 ? v3_scale(moment, (float)(1 / area)) : v3(0, 0, 0);
    chunk->center = v3_add(origin, offset);
    chunk->volume = (float)fabs(volume - v3_dot(offset, area_sum)) / 6;
    chunk->open = v3_length(area_sum) > greatest_open_share * area;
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

static bool is_being_edited(const ChunkEditor *editor, const Submesh *submesh, bool inside) {
    return submesh->wedges && editor->chunks.items[submesh->chunk].inside == inside;
}

/// Appends the edited submeshes to `sorted`, with those of each material together.
static void copy_indices(ChunkEditor *editor, bool inside, uint32_t *indices, Submesh **sorted) {
    Submesh *submeshes = editor->submeshes.items;
    uint32_t count = 0;
    for (int first = 0; first < editor->submeshes.count; first++) {
        if (!is_being_edited(editor, &submeshes[first], inside)) continue;
        for (int i = first; i < editor->submeshes.count; i++) {
            Submesh *submesh = &submeshes[i];
            if (submesh->range.material != submeshes[first].range.material) continue;
            if (!is_being_edited(editor, submesh, inside)) continue;
            submesh->range.first_index = count;
            memcpy(indices + count, submesh->wedges, submesh->range.index_count * sizeof *indices);
            count += submesh->range.index_count;
            submesh->wedges = NULL;
            *(*sorted)++ = *submesh;
        }
    }
}

static bool pack_mesh(Packer *packer, bool inside, uint64_t key, Submesh **sorted) {
    ChunkEditor *editor = packer->editor;
    MeshStore *store = editor->store;
    GoreMesh *mesh = &store->meshes[inside];
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (is_being_edited(editor, submesh, inside))
            mesh->index_count += submesh->range.index_count;
    }
    packer->sources = ARENA_RAW(editor->scratch, Source, mesh->index_count + 1);
    if (!packer->sources) return false;
    Chunk *chunks = editor->chunks.items;
    for (int i = 0; i < editor->chunks.count; i++) {
        if (!chunks[i].store && chunks[i].inside == inside) number_vertices(packer, i);
    }
    GoreVertex *vertices = store->vertices[inside] =
        ARENA_RAW(&store->arena, GoreVertex, mesh->vertex_count);
    uint32_t *indices = ARENA_RAW(&store->arena, uint32_t, mesh->index_count);
    store->points[inside] = ARENA_RAW(&store->arena, uint32_t, mesh->vertex_count);
    if (!vertices || !indices || !store->points[inside]) return false;
    for (int i = 0; i < editor->chunks.count; i++) {
        if (chunks[i].store || chunks[i].inside != inside) continue;
        copy_vertices(packer, i, vertices);
        if (chunks[i].reshaped) measure_chunk(editor, i, vertices);
        chunks[i].store = store;
    }
    copy_indices(editor, inside, indices, sorted);
    mesh->vertices = vertices;
    mesh->indices = indices;
    // `key` stands for all that went into the editor, which spares a pass over what came out.
    const uint32_t outcome[] = {inside, mesh->vertex_count, mesh->index_count};
    mesh->key = hash_bytes(outcome, sizeof outcome, key);
    return true;
}

bool editor_pack(ChunkEditor *editor, uint64_t key) {
    Packer packer = {editor, ARENA_NEW(editor->scratch, Placement, editor->wedges.count), NULL};
    Submesh *sorted = ARENA_NEW(editor->scratch, Submesh, editor->submeshes.count), *end = sorted;
    if (!packer.placements || !sorted) return false;
    for (int i = 0; i < editor->submeshes.count; i++) {
        if (!editor->submeshes.items[i].wedges) *end++ = editor->submeshes.items[i];
    }
    if (!pack_mesh(&packer, false, key, &end) || !pack_mesh(&packer, true, key, &end)) return false;
    for (int i = 0; i < editor->submeshes.count; i++) editor->submeshes.items[i] = sorted[i];
    return true;
}
