// Which bones and organs of a piece can be seen. The rest are not drawn: they are fitted in the
// bind pose, and a pose that the fit did not foresee would push them through intact skin.
#include "anatomy/flesh/chunk.h"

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

bool flesh_exposed_innards(const Flesh *flesh, InnerMask bared, Arena *arena, FleshBatch *batch) {
    const ChunkSet *set = flesh_chunks(flesh);
    bool opened = flesh != set->model->model.whole || bared;
    batch->range_count = 0;
    GoreMeshRange *ranges = NULL;
    for (int i = 0; opened && i < set->submesh_count; i++) {
        const Submesh *submesh = &set->submeshes[i];
        const Chunk *chunk = &set->chunks[submesh->chunk];
        if (chunk_mesh(chunk) != batch->mesh || chunk->hangs != batch->hangs ||
            submesh->range.index_count == 0)
            continue;
        if (!chunk->exposed && !(chunk->inner != NO_INNER && bared >> chunk->inner & 1)) continue;
        if (!ranges)
            batch->ranges = ranges = ARENA_RAW(arena, GoreMeshRange, set->submesh_count - i);
        if (!ranges) return false;
        batch->range_count = ranges_append(ranges, batch->range_count, submesh->range);
    }
    return true;
}
