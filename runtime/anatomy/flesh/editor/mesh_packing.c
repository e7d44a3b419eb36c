// Packs edited chunks into meshes: vertices by chunk, and triangles by material.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/random.h"

#include <stddef.h>
#include <string.h>

/// A chunk is open if its triangles' area vectors fail to cancel by this share of their sum.
static const float greatest_open_share = 0.02f;

/// About this many vertices are searched for the one whose bone moves a chunk's or a cap's centre.
enum { BONE_SAMPLES = 48 };
/// A new mesh's memory is cold, so it is fetched this far ahead of the writing.
enum { PREFETCHED_VERTICES = 24 };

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

/// A position and one float more, which is ignored: three-float vectors are not vectorised.
typedef float Float4 __attribute__((vector_size(16)));

static Float4 load_position(const GoreVertex *vertex) {
    _Static_assert(offsetof(GoreVertex, position) == 0, "it reads a vertex's first four floats");
    Float4 position;
    memcpy(&position, vertex, sizeof position);
    return position;
}

static Float4 rotate_lanes(Float4 v) {
    return (Float4){v[1], v[2], v[0], v[3]};
}

static Float4 cross_lanes(Float4 a, Float4 b) {
    return rotate_lanes(a * rotate_lanes(b) - rotate_lanes(a) * b);
}

static Vec3 to_vec3(Float4 v) {
    return v3(v[0], v[1], v[2]);
}

Stump editor_measure_cap(const ChunkEditor *editor, const Submesh *submesh) {
    const Wedge *wedges = editor->wedges.items;
    Float4 first = load_position(wedges[submesh->wedges[0]].vertex), normals = {0}, moments = {0};
    float area = 0;
    for (uint32_t i = 0; i < submesh->range.index_count; i += 3) {
        Float4 a = load_position(wedges[submesh->wedges[i]].vertex) - first;
        Float4 b = load_position(wedges[submesh->wedges[i + 1]].vertex) - first;
        Float4 c = load_position(wedges[submesh->wedges[i + 2]].vertex) - first;
        Float4 twice = cross_lanes(b - a, c - a);
        float share = v3_length(to_vec3(twice)) / 2;
        normals += twice;
        moments += (a + b + c) * share;
        area += share;
    }
    Vec3 origin = to_vec3(first), normal = to_vec3(normals), moment = to_vec3(moments / 3);
    Stump stump = submesh->stump;
    stump.center = area > 1e-20f ? v3_add_scaled(origin, moment, 1 / area) : origin;
    stump.normal = v3_direction(normal, v3(0, 1, 0));
    stump.radius = sqrtf(area / PI);
    stump.part = editor->chunks.items[submesh->chunk].part;
    float least = INFINITY;
    uint32_t stride = 3 * (1 + submesh->range.index_count / (3 * BONE_SAMPLES));
    for (uint32_t i = 0; i < submesh->range.index_count; i += stride) {
        const GoreVertex *vertex = editor->wedges.items[submesh->wedges[i]].vertex;
        float distance = v3_length_squared(v3_sub(v3_from_public(vertex->position), stump.center));
        if (distance < least) least = distance, stump.bone = vertex->bones[0];
    }
    return stump;
}

/// A chunk that a cut only bloodies keeps its vertices in their order.
static void keep_vertex_order(Packer *packer, int index) {
    ChunkEditor *editor = packer->editor;
    Chunk *chunk = &editor->chunks.items[index];
    GoreMesh *mesh = &editor->store->meshes[chunk->inside];
    chunk->first_vertex = mesh->vertex_count;
    mesh->vertex_count += chunk->vertex_count;
    for (uint32_t i = 0; i < chunk->vertex_count; i++)
        packer->sources[chunk->first_vertex + i] = (Source){chunk->first_wedge + i, true};
    uint32_t shift = chunk->first_vertex - chunk->first_wedge;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || !submesh->wedges) continue;
        uint32_t *wedges = submesh->wedges, count = submesh->range.index_count;
        indices_shift(wedges, wedges, count, shift);
        for (uint32_t j = 0; submesh->kind != SUBMESH_SURFACE && j < count; j++)
            packer->sources[wedges[j]].is_skin = false;
    }
}

/// Numbers a chunk's vertices, and makes its submeshes' wedges refer to them.
static void number_vertices(Packer *packer, int index) {
    ChunkEditor *editor = packer->editor;
    Chunk *chunk = &editor->chunks.items[index];
    GoreMesh *mesh = &editor->store->meshes[chunk->inside];
    uint32_t first = mesh->vertex_count, next = first;
    Placement *placements = packer->placements;
    Source *sources = packer->sources;
    for (int i = 0; i < editor->submeshes.count; i++) {
        Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || !submesh->wedges) continue;
        if (submesh->kind == SUBMESH_CAP && chunk->container == index && !submesh->measured) {
            submesh->stump = editor_measure_cap(editor, submesh);
            submesh->measured = true;
        }
        bool is_skin = submesh->kind == SUBMESH_SURFACE && !chunk->inside;
        uint32_t *wedge = submesh->wedges, *end = wedge + submesh->range.index_count;
        for (; wedge < end; wedge++) {
            // Without a branch, which would be unpredictable: a known wedge's source is
            // overwritten.
            uint32_t old = *wedge, after = placements[old].vertex_after;
            bool fresh = after <= first;
            sources[next] = (Source){old, is_skin};
            next += fresh;
            after = fresh ? next : after;
            placements[old].vertex_after = after;
            *wedge = after - 1;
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
    const Wedge *wedges = editor->wedges.items;
    const Source *sources = packer->sources;
    Placement *placements = packer->placements;
    uint32_t end = first + chunk->vertex_count;
    for (uint32_t i = first; i < end; i++) {
        const Wedge *wedge = &wedges[sources[i].wedge];
        __builtin_prefetch(&vertices[i] + PREFETCHED_VERTICES, 1);
        vertices[i] = *wedge->vertex;
        uint32_t after = placements[wedge->point].point_after;
        after = after <= first ? i + 1 : after;
        placements[wedge->point].point_after = after;
        points[i] = after - 1;
    }
    // In a loop of its own, so that its branches do not stall the copying.
    for (uint32_t i = first; !chunk->inside && reach > 0 && i < end; i++) {
        const Wedge *wedge = &wedges[sources[i].wedge];
        if (!sources[i].is_skin || fabsf(wedge->distance) >= reach) continue;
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
    Float4 origin = load_position(&vertices[chunk->first_vertex]);
    Float4 area_vectors = {0}, moments = {0}, volumes = {0};
    float area = 0;
    for (int i = 0; i < editor->submeshes.count; i++) {
        const Submesh *submesh = &editor->submeshes.items[i];
        if (submesh->chunk != index || !submesh->wedges) continue;
        for (uint32_t j = 0; j < submesh->range.index_count; j += 3) {
            Float4 a = load_position(&vertices[submesh->wedges[j]]);
            Float4 ab = load_position(&vertices[submesh->wedges[j + 1]]) - a;
            Float4 ac = load_position(&vertices[submesh->wedges[j + 2]]) - a;
            Float4 twice = cross_lanes(ab, ac);
            Float4 squares = twice * twice;
            float share = sqrtf(squares[0] + squares[1] + squares[2]);
            a -= origin;
            volumes += a * twice;
            area += share;
            area_vectors += twice;
            moments += (a + (ab + ac) * (1.0f / 3)) * share;
        }
    }
    Vec3 area_sum = to_vec3(area_vectors);
    Vec3 offset = v3_scale(to_vec3(moments), area > 1e-20f ? 1 / area : 0);
    chunk->center = v3_add(to_vec3(origin), offset);
    chunk->volume = fabsf(volumes[0] + volumes[1] + volumes[2] - v3_dot(offset, area_sum)) / 6;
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

/// A bone never leaves the flesh that holds it, and its mass counts as that flesh's. So a cut bone
/// needs only a rough centre, by which to find that flesh.
static void estimate_chunk(ChunkEditor *editor, int index, const GoreVertex *vertices) {
    Chunk *chunk = &editor->chunks.items[index];
    uint32_t stride = 1 + chunk->vertex_count / BONE_SAMPLES, count = 0;
    Vec3 sum = v3(0, 0, 0);
    for (uint32_t i = 0; i < chunk->vertex_count; i += stride, count++)
        sum = v3_add(sum, v3_from_public(vertices[chunk->first_vertex + i].position));
    if (count > 0) chunk->center = v3_scale(sum, 1 / (float)count);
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
        if (chunks[i].store || chunks[i].inside != inside) continue;
        (chunks[i].reshaped ? number_vertices : keep_vertex_order)(packer, i);
    }
    GoreVertex *vertices = store->vertices[inside] =
        ARENA_RAW(&store->arena, GoreVertex, mesh->vertex_count);
    uint32_t *indices = ARENA_RAW(&store->arena, uint32_t, mesh->index_count);
    store->points[inside] = ARENA_RAW(&store->arena, uint32_t, mesh->vertex_count);
    if (!vertices || !indices || !store->points[inside]) return false;
    for (int i = 0; i < editor->chunks.count; i++) {
        if (chunks[i].store || chunks[i].inside != inside) continue;
        copy_vertices(packer, i, vertices);
        bool cut_bone = editor->skin && editor_chunk_is_bone(editor, i);
        if (chunks[i].reshaped) (cut_bone ? estimate_chunk : measure_chunk)(editor, i, vertices);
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
