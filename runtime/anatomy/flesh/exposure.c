// Which bones and organs of a piece can be seen. The rest are not drawn: they are fitted in the
// bind pose, and a pose that the fit did not foresee would push them through intact skin.
#include "anatomy/flesh/chunk.h"
#include "base/math.h"

#include <gore/draw_list.h>

/// Through a cavity, innards can be seen up to this many of its greatest radii from its centre.
static const float cavity_view_reach = 1.5f;

void chunks_mark_exposed(const ChunkSet *set) {
    InnerMask at_open_caps = 0;
    for (int i = 0; i < set->chunk_count; i++) set->chunks[i].exposed = false;
    for (const Submesh *each = set->submeshes; each < set->submeshes + set->submesh_count; each++) {
        if (each->kind != SUBMESH_CAP || !submesh_is_uncovered(set, each)) continue;
        if (set->chunks[each->chunk].inside) continue;
        set->chunks[each->chunk].exposed = true;
        at_open_caps |= each->exposes;
    }
    const Inner *inners = set->model->model.innards->items;
    for (int i = 0; i < set->chunk_count; i++) {
        Chunk *chunk = &set->chunks[i];
        if (!chunk->inside) continue;
        if (chunk->cut || chunk->container == i) {
            chunk->exposed = true;
            continue;
        }
        // Seams divide bones, but an organ goes whole with one slice and bulges into the next.
        bool is_bone_end = chunk->inner == NO_INNER;
        bool in_open_chunk = set->chunks[chunk->container].exposed;
        chunk->exposed = is_bone_end
                             ? in_open_chunk
                             : (at_open_caps >> chunk->inner & 1) &&
                                   (in_open_chunk || inners[chunk->inner].kind == INNER_ORGAN);
    }
}

static bool shows_in_cavity(const Chunk *chunk, const GoreWound *wounds, int wound_count) {
    if (chunk->inner == NO_INNER || !chunk->bounds) return false;
    for (const GoreWound *wound = wounds; wound < wounds + wound_count; wound++) {
        if (wound->kind != GORE_WOUND_CAVITY) continue;
        Vec3 offset = glms_vec3_abs(v3_sub(v3_from_public(wound->center), chunk->bounds->center));
        Vec3 outside = v3_max(v3_sub(offset, chunk->bounds->half_size), v3(0, 0, 0));
        if (v3_length(outside) < cavity_view_reach * glms_vec3_max(v3_from_public(wound->radii)))
            return true;
    }
    return false;
}

bool flesh_exposed_innards(const Flesh *flesh, const GoreWound *wounds, int wound_count,
                           Arena *arena, FleshBatch *batch) {
    const ChunkSet *set = flesh_chunks(flesh);
    bool opened = flesh != set->model->model.whole;
    for (int i = 0; i < wound_count; i++) opened |= wounds[i].kind == GORE_WOUND_CAVITY;
    batch->range_count = 0;
    GoreMeshRange *ranges = NULL;
    for (int i = 0; opened && i < set->submesh_count; i++) {
        const Submesh *submesh = &set->submeshes[i];
        const Chunk *chunk = &set->chunks[submesh->chunk];
        if (chunk_mesh(chunk) != batch->mesh || chunk->hangs != batch->hangs ||
            submesh->range.index_count == 0)
            continue;
        if (!chunk->exposed && !shows_in_cavity(chunk, wounds, wound_count)) continue;
        if (!ranges)
            batch->ranges = ranges = ARENA_RAW(arena, GoreMeshRange, set->submesh_count - i);
        if (!ranges) return false;
        batch->range_count = ranges_append(ranges, batch->range_count, submesh->range);
    }
    return true;
}
