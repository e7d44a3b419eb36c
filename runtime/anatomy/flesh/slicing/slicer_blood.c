// Blood masks: the skin around each seam names the slice on the other side.
#include "anatomy/flesh/slicing/slicer.h"

enum { MOST_RIM_SAMPLES = 40 };

/// A cap's vertex is on its rim if it is less deep than this share of the cap's greatest depth.
static const float rim_depth_share = 0.1f;
/// Blood spreads this share as far from one slice of a head to another, which it would else cover.
static const float head_reach_share = 0.35f;

/// Points around one seam.
typedef struct Rim {
    Vec3 samples[MOST_RIM_SAMPLES];
    int count;
    float radius; ///< Of a ball about each sample.
    Bounds reach;
} Rim;

/// Takes rim vertices that are at least `spacing` apart.
static void sample_cap(Rim *rim, const GoreMesh *mesh, const Submesh *cap, float spacing) {
    for (uint32_t i = 0; i < cap->range.index_count && rim->count < MOST_RIM_SAMPLES; i++) {
        const GoreVertex *vertex = &mesh->vertices[mesh->indices[cap->range.first_index + i]];
        if (vertex->uv[0] > rim_depth_share * vertex->uv[1]) continue;
        Vec3 position = v3_from_public(vertex->position);
        int other = rim->count - 1;
        while (other >= 0 &&
               v3_length_squared(v3_sub(rim->samples[other], position)) > spacing * spacing) {
            other--;
        }
        if (other < 0) rim->samples[rim->count++] = position;
    }
}

static Rim find_rim(const Slicer *slicer, const Submesh *seam) {
    Rim rim = {.reach = bounds_empty()};
    if (seam->kind == SUBMESH_EMPTY_SEAM) {
        rim.samples[rim.count++] = seam->stump.center;
        rim.radius = seam->stump.radius;
    } else {
        // A disc's rim would take half of the samples; longer outlines have the rest.
        float spacing = 4 * PI * seam->stump.radius / MOST_RIM_SAMPLES;
        sample_cap(&rim, &slicer->editor.store->meshes[0], seam, spacing);
        rim.radius = spacing / 2;
    }
    float reach = rim.radius + blood_reach(slicer->model);
    for (int i = 0; i < rim.count; i++) {
        rim.reach = bounds_include(rim.reach, v3_add(rim.samples[i], v3(reach, reach, reach)));
        rim.reach = bounds_include(rim.reach, v3_sub(rim.samples[i], v3(reach, reach, reach)));
    }
    return rim;
}

static bool is_of_head(const Slicer *slicer, int slice) {
    const Slice *own = &slicer->slices[slice];
    return !own->is_stump && slicer->anatomy->parts[own->part].zone == ZONE_HEAD;
}

static void paint_chunk(const Slicer *slicer, const Chunk *chunk, const bool *skin, const Rim *rim,
                        int slice) {
    GoreVertex *vertices = chunk->store->vertices[0];
    bool is_within_head = is_of_head(slicer, slice) && is_of_head(slicer, chunk->slice);
    float reach_share = is_within_head ? head_reach_share : 1;
    Vec3 low = rim->reach.low, high = rim->reach.high;
    for (uint32_t i = chunk->first_vertex; i < chunk->first_vertex + chunk->vertex_count; i++) {
        Vec3 at = v3_from_public(vertices[i].position);
        if (!skin[i] || at.y < low.y || at.y > high.y || at.x < low.x || at.x > high.x) continue;
        float least = INFINITY;
        for (int j = 0; j < rim->count; j++) {
            float squared = v3_length_squared(v3_sub(at, rim->samples[j]));
            least = squared < least ? squared : least;
        }
        vertex_add_blood(&vertices[i], slice,
                         blood_mask_at(slicer->model, (sqrtf(least) - rim->radius) / reach_share));
    }
}

bool slicer_paint_blood(Slicer *slicer) {
    const ChunkSet all = editor_chunks(&slicer->editor);
    const GoreMesh *mesh = &slicer->editor.store->meshes[0];
    bool *skin = ARENA_NEW(slicer->editor.scratch, bool, mesh->vertex_count);
    if (!skin) return false;
    for (const Submesh *submesh = all.submeshes; submesh < all.submeshes + all.submesh_count;
         submesh++) {
        if (submesh->kind != SUBMESH_SURFACE || all.chunks[submesh->chunk].inside) continue;
        const uint32_t *indices = mesh->indices + submesh->range.first_index;
        for (uint32_t i = 0; i < submesh->range.index_count; i++) skin[indices[i]] = true;
    }
    for (const Submesh *seam = all.submeshes; seam < all.submeshes + all.submesh_count; seam++) {
        if (seam->facing == NO_CHUNK) continue;
        Rim rim = find_rim(slicer, seam);
        const Chunk *missing = &all.chunks[seam->chunk], *left = &all.chunks[seam->facing];
        // A neck's slice is thinner than blood spreads.
        int beyond = slicer->slices[left->slice].is_stump
                         ? slicer->anatomy->parts[left->part].parent
                         : NO_PART;
        for (int slice = 0; slice < slicer->model->model.slice_count; slice++) {
            const Chunk *chunk = &all.chunks[slicer->slice_chunks[slice]];
            bool near =
                chunk->part == missing->part || chunk->part == left->part || chunk->part == beyond;
            if (chunk == missing || !near) continue;
            paint_chunk(slicer, chunk, skin, &rim, missing->slice);
        }
    }
    return true;
}
