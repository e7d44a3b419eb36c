// Gathers chunks into a Flesh, in one block of memory.
#include "anatomy/flesh/chunk.h"

enum { BLOCK_ALIGNMENT = 16 };

/// Hands out the parts of a block. With no block, it only adds up their sizes.
typedef struct Layout {
    unsigned char *block;
    size_t size;
} Layout;

/// The arrays of a piece that is being made.
typedef struct Draft {
    Piece *piece;
    Assembly assembly;
    Store **stores;
    FleshBatch *batches;
    GoreMeshRange *ranges;
    FleshHull *hulls;
    FleshPart *parts;
    Stump *stumps;
} Draft;

static void *take(Layout *layout, int count, size_t element_size) {
    void *memory = layout->block ? layout->block + layout->size : NULL;
    layout->size +=
        (count * element_size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return memory;
}

static void lay_out(Layout *layout, Draft *draft, int part_count, int stump_count) {
    Assembly *own = &draft->assembly;
    draft->piece = take(layout, 1, sizeof(Piece));
    own->chunks = take(layout, own->chunk_count, sizeof(Chunk));
    own->patches = take(layout, own->patch_count, sizeof(Patch));
    own->hulls = take(layout, own->hull_count, sizeof(ChunkHull));
    draft->stores = take(layout, own->chunk_count + own->hull_count, sizeof(Store *));
    draft->batches = take(layout, own->chunk_count, sizeof(FleshBatch));
    draft->ranges = take(layout, own->patch_count, sizeof(GoreMeshRange));
    draft->hulls = take(layout, own->hull_count, sizeof(FleshHull));
    draft->parts = take(layout, part_count, sizeof(FleshPart));
    draft->stumps = take(layout, stump_count, sizeof(Stump));
}

static bool is_seam(const Patch *patch) {
    return patch->kind == PATCH_CAP || patch->kind == PATCH_BARE;
}

/// `places` gives each chunk's index in the piece, or NO_CHUNK.
static bool allocate(Draft *draft, const Assembly *all, const int *places) {
    Assembly *own = &draft->assembly;
    uint64_t parts = 0;
    int stump_count = 0;
    for (int i = 0; i < all->chunk_count; i++) {
        if (places[i] != NO_CHUNK) parts |= UINT64_C(1) << all->chunks[i].part;
    }
    for (int i = 0; i < all->patch_count; i++) {
        if (places[all->patches[i].chunk] == NO_CHUNK) continue;
        own->patch_count++;
        stump_count += is_seam(&all->patches[i]);
    }
    for (int i = 0; i < all->hull_count; i++) {
        own->hull_count += places[all->hulls[i].chunk] != NO_CHUNK;
    }
    Layout layout = {0};
    lay_out(&layout, draft, __builtin_popcountll(parts), stump_count);
    layout = (Layout){memory_resize(all->model->arena.allocator, NULL, 1, layout.size), 0};
    if (!layout.block) return false;
    lay_out(&layout, draft, __builtin_popcountll(parts), stump_count);
    *draft->piece = (Piece){
        .flesh = {.batches = draft->batches,
                  .hulls = draft->hulls,
                  .parts = draft->parts,
                  .stumps = draft->stumps},
        .assembly = *own,
        .stores = draft->stores,
    };
    return true;
}

static void use_store(Piece *piece, Store *store) {
    if (!store) return;
    for (int i = 0; i < piece->store_count; i++) {
        if (piece->stores[i] == store) return;
    }
    store_retain(store);
    piece->stores[piece->store_count++] = store;
}

static void copy_chunks(Draft *draft, const Assembly *all, const int *places, float mass_scale) {
    Flesh *flesh = &draft->piece->flesh;
    for (int i = 0; i < all->chunk_count; i++) {
        if (places[i] == NO_CHUNK) continue;
        Chunk *chunk = &draft->assembly.chunks[places[i]];
        *chunk = all->chunks[i];
        chunk->host = places[chunk->host];
        chunk->mass *= mass_scale;
        use_store(draft->piece, chunk->store);
        if (!chunk->inside) flesh->slices |= UINT64_C(1) << chunk->slice;
        if (chunk->inner != NO_INNER) flesh->inners |= UINT64_C(1) << chunk->inner;
        if (chunk->host != places[i]) continue;
        flesh->mass += chunk->mass;
        flesh->volume += chunk->volume;
    }
}

static void copy_patches(Draft *draft, const Assembly *all, const int *places) {
    uint64_t holes_elsewhere = 0;
    for (int i = 0; i < all->patch_count; i++) {
        if (places[all->patches[i].chunk] == NO_CHUNK) holes_elsewhere |= all->patches[i].hole;
    }
    Patch *patch = draft->assembly.patches;
    for (const Patch *old = all->patches; old < all->patches + all->patch_count; old++) {
        if (places[old->chunk] == NO_CHUNK) continue;
        *patch = *old;
        patch->chunk = places[old->chunk];
        patch->facing = old->facing == NO_CHUNK ? NO_CHUNK : places[old->facing];
        patch->hole &= ~holes_elsewhere;
        patch->stump.fresh = false;
        bool on_host = all->chunks[old->chunk].host == old->chunk;
        if (is_seam(patch) && patch->facing == NO_CHUNK && on_host) {
            Stump *stump = &draft->stumps[draft->piece->flesh.stump_count++];
            *stump = old->stump;
            stump->fresh |= old->facing != NO_CHUNK;
        }
        patch++;
    }
}

static void copy_hulls(Draft *draft, const Assembly *all, const int *places) {
    for (const ChunkHull *old = all->hulls; old < all->hulls + all->hull_count; old++) {
        if (places[old->chunk] == NO_CHUNK) continue;
        const Chunk *chunk = &all->chunks[old->chunk], *host = &all->chunks[chunk->host];
        int index = draft->piece->flesh.hull_count++;
        draft->assembly.hulls[index] = *old;
        draft->assembly.hulls[index].chunk = places[old->chunk];
        draft->hulls[index] =
            (FleshHull){old->hull, old->bone, host->part, host->slice, chunk->inner};
        use_store(draft->piece, old->store);
    }
}

int ranges_append(GoreMeshRange *ranges, int count, GoreMeshRange range) {
    if (count > 0) {
        GoreMeshRange *last = &ranges[count - 1];
        if (last->material == range.material &&
            last->first_index + last->index_count == range.first_index) {
            last->index_count += range.index_count;
            return count;
        }
    }
    ranges[count] = range;
    return count + 1;
}

/// Lists what shows of one mesh.
static void add_batch(Draft *draft, const GoreMesh *mesh, bool inner) {
    const Assembly *own = &draft->assembly;
    GoreMeshRange *ranges = draft->ranges;
    int count = 0;
    for (const Patch *patch = own->patches; patch < own->patches + own->patch_count; patch++) {
        if (patch->facing != NO_CHUNK || patch->hole || patch->range.index_count == 0) continue;
        if (chunk_mesh(&own->chunks[patch->chunk]) != mesh) continue;
        count = ranges_append(ranges, count, patch->range);
    }
    if (count == 0) return;
    draft->batches[draft->piece->flesh.batch_count++] = (FleshBatch){mesh, ranges, count, inner};
    draft->ranges += count;
}

Piece *piece_create(const Assembly *assembly, const int *groups, int group, float mass_scale,
                    Arena *scratch) {
    int *places = ARENA_NEW(scratch, int, assembly->chunk_count);
    if (!places) return NULL;
    Draft draft = {.assembly = {.model = assembly->model}};
    for (int i = 0; i < assembly->chunk_count; i++) {
        places[i] = groups[i] == group ? draft.assembly.chunk_count++ : NO_CHUNK;
    }
    if (!allocate(&draft, assembly, places)) return NULL;
    Piece *piece = draft.piece;
    copy_chunks(&draft, assembly, places, mass_scale);
    copy_patches(&draft, assembly, places);
    copy_hulls(&draft, assembly, places);
    for (int inner = 0; inner < 2; inner++) {
        for (int i = 0; i < piece->store_count; i++) {
            add_batch(&draft, &piece->stores[i]->meshes[inner], inner);
        }
    }
    piece->flesh.part_count = piece_fit_parts(&piece->assembly, draft.parts);
    return piece;
}

void piece_destroy(Piece *piece) {
    for (int i = 0; i < piece->store_count; i++) store_release(piece->stores[i]);
    memory_free(piece->assembly.model->arena.allocator, piece);
}

void flesh_destroy(const Flesh *flesh) {
    if (flesh && flesh != flesh_assembly(flesh)->model->model.whole) piece_destroy((Piece *)flesh);
}
