// Gathers chunks into a Flesh, in one block of memory.
#include "anatomy/flesh/chunk.h"
#include "anatomy/limb_fractures.h"
#include "anatomy/tatters.h"

enum { BLOCK_ALIGNMENT = 16 };

/// Hands out the parts of a block. With no block, it only adds up their sizes.
typedef struct Layout {
    unsigned char *block;
    size_t size;
} Layout;

/// The arrays of a piece that is being made.
typedef struct PieceBuilder {
    Piece *piece;
    ChunkSet set;
    MeshStore **stores;
    FleshBatch *batches;
    GoreMeshRange *ranges;
    FleshHull *hulls;
    FleshPart *parts;
    Stump *stumps;
} PieceBuilder;

static void *take(Layout *layout, int count, size_t element_size) {
    void *memory = layout->block ? layout->block + layout->size : NULL;
    layout->size +=
        (count * element_size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return memory;
}

static void lay_out(Layout *layout, PieceBuilder *builder, int part_count, int stump_count) {
    ChunkSet *own = &builder->set;
    builder->piece = take(layout, 1, sizeof(Piece));
    own->chunks = take(layout, own->chunk_count, sizeof(Chunk));
    own->submeshes = take(layout, own->submesh_count, sizeof(Submesh));
    own->hulls = take(layout, own->hull_count, sizeof(ChunkHull));
    builder->stores =
        take(layout, own->chunk_count + own->hull_count + stump_count, sizeof(MeshStore *));
    builder->batches = take(layout, own->chunk_count, sizeof(FleshBatch));
    builder->ranges = take(layout, own->submesh_count, sizeof(GoreMeshRange));
    builder->hulls = take(layout, own->hull_count, sizeof(FleshHull));
    builder->parts = take(layout, part_count, sizeof(FleshPart));
    builder->stumps = take(layout, stump_count, sizeof(Stump));
}

static bool is_seam(const Submesh *submesh) {
    return submesh->kind == SUBMESH_CAP || submesh->kind == SUBMESH_EMPTY_SEAM;
}

/// `places` gives each chunk's index in the piece, or NO_CHUNK.
static bool allocate(PieceBuilder *builder, const ChunkSet *all, const int *places,
                     const GoreAllocator *allocator) {
    ChunkSet *own = &builder->set;
    uint64_t parts = 0;
    int stump_count = 0;
    for (int i = 0; i < all->chunk_count; i++) {
        if (places[i] != NO_CHUNK) parts |= UINT64_C(1) << all->chunks[i].part;
    }
    for (int i = 0; i < all->submesh_count; i++) {
        if (places[all->submeshes[i].chunk] == NO_CHUNK) continue;
        own->submesh_count++;
        stump_count += is_seam(&all->submeshes[i]);
    }
    for (int i = 0; i < all->hull_count; i++) {
        own->hull_count += places[all->hulls[i].chunk] != NO_CHUNK;
    }
    Layout layout = {0};
    lay_out(&layout, builder, __builtin_popcountll(parts), stump_count);
    layout = (Layout){memory_resize(allocator, NULL, 1, layout.size), 0};
    if (!layout.block) return false;
    lay_out(&layout, builder, __builtin_popcountll(parts), stump_count);
    *builder->piece = (Piece){
        .flesh = {.batches = builder->batches,
                  .hulls = builder->hulls,
                  .parts = builder->parts,
                  .stumps = builder->stumps,
                  .fractures = own->fractures},
        .set = *own,
        .stores = builder->stores,
        .allocator = allocator,
    };
    return true;
}

static void use_store(Piece *piece, MeshStore *store) {
    if (!store) return;
    for (int i = 0; i < piece->store_count; i++) {
        if (piece->stores[i] == store) return;
    }
    store_retain(store);
    piece->stores[piece->store_count++] = store;
}

static void copy_chunks(PieceBuilder *builder, const ChunkSet *all, const int *places,
                        float mass_scale) {
    Flesh *flesh = &builder->piece->flesh;
    for (int i = 0; i < all->chunk_count; i++) {
        if (places[i] == NO_CHUNK) continue;
        Chunk *chunk = &builder->set.chunks[places[i]];
        *chunk = all->chunks[i];
        chunk->container = places[chunk->container];
        chunk->mass *= mass_scale;
        use_store(builder->piece, chunk->store);
        if (!chunk->inside) flesh->slices |= UINT64_C(1) << chunk->slice;
        if (chunk->inner != NO_INNER) flesh->inners |= UINT64_C(1) << chunk->inner;
        if (chunk->container != places[i]) continue;
        flesh->mass += chunk->mass;
        flesh->volume += chunk->volume;
    }
}

/// A neck without its head becomes flesh of the part below it, so that a headless body has no head
/// to name, hit or simulate.
static void merge_stumps(const ChunkSet *set) {
    const SlicedModel *model = &set->model->model;
    uint64_t parts = 0;
    for (int i = 0; i < set->chunk_count; i++) {
        const Chunk *chunk = &set->chunks[i];
        if (!chunk->inside && !model->slices[chunk->slice].is_stump)
            parts |= UINT64_C(1) << chunk->part;
    }
    for (Chunk *chunk = set->chunks; chunk < set->chunks + set->chunk_count; chunk++) {
        const Slice *slice = &model->slices[chunk->slice];
        if (!slice->is_stump || parts >> slice->part & 1) continue;
        int parent = model->anatomy->parts[slice->part].parent;
        chunk->part = parts >> parent & 1 ? parent : slice->part;
    }
}

/// A broken jaw hangs for as long as it is on the head.
static void mark_hanging_jaw(Piece *piece) {
    const SlicedModel *model = &piece->set.model->model;
    Flesh *flesh = &piece->flesh;
    int jaw = model->jaw.slice;
    flesh->jaw_hangs = (flesh->fractures >> FRACTURE_JAW & 1) && (flesh->slices >> jaw & 1) &&
                       (flesh->slices >> model->slices[jaw].parent & 1);
    for (int i = 0; i < piece->set.chunk_count; i++)
        piece->set.chunks[i].hangs = flesh->jaw_hangs && piece->set.chunks[i].slice == jaw;
}

static void copy_submeshes(PieceBuilder *builder, const ChunkSet *all, const int *places) {
    uint64_t holes_elsewhere = 0;
    for (int i = 0; i < all->submesh_count; i++) {
        if (places[all->submeshes[i].chunk] == NO_CHUNK) holes_elsewhere |= all->submeshes[i].hole;
    }
    Submesh *submesh = builder->set.submeshes;
    for (const Submesh *old = all->submeshes; old < all->submeshes + all->submesh_count; old++) {
        if (places[old->chunk] == NO_CHUNK) continue;
        *submesh = *old;
        submesh->chunk = places[old->chunk];
        submesh->facing = old->facing == NO_CHUNK ? NO_CHUNK : places[old->facing];
        submesh->hole &= ~holes_elsewhere;
        // A plug shows once its hole is divided, or the chunk in which it was buried has gone.
        if (old->kind == SUBMESH_PLUG &&
            (!submesh->hole || (submesh->facing == NO_CHUNK) != (old->facing == NO_CHUNK))) {
            submesh->hole = 0;
            submesh->facing = NO_CHUNK;
        }
        submesh->stump.fresh = false;
        if (old->stump.tear) use_store(builder->piece, old->stump.tear->tatters->store);
        if (submesh_is_stump(&builder->set, submesh)) {
            Stump *stump = &builder->stumps[builder->piece->flesh.stump_count++];
            *stump = old->stump;
            stump->part = builder->set.chunks[submesh->chunk].part;
            stump->fresh |= old->facing != NO_CHUNK;
        }
        submesh++;
    }
}

static void copy_hulls(PieceBuilder *builder, const ChunkSet *all, const int *places) {
    for (const ChunkHull *old = all->hulls; old < all->hulls + all->hull_count; old++) {
        if (places[old->chunk] == NO_CHUNK) continue;
        const Chunk *chunk = &all->chunks[old->chunk],
                    *container = &builder->set.chunks[places[chunk->container]];
        int index = builder->piece->flesh.hull_count++;
        builder->set.hulls[index] = *old;
        builder->set.hulls[index].chunk = places[old->chunk];
        builder->hulls[index] =
            (FleshHull){old->hull, old->bone, container->part, container->slice, chunk->inner};
        use_store(builder->piece, old->store);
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
static void add_batch(PieceBuilder *builder, MeshStore *store, bool inner, bool hangs) {
    const GoreMesh *mesh = &store->meshes[inner];
    const ChunkSet *own = &builder->set;
    GoreMeshRange *ranges = builder->ranges;
    int count = 0;
    for (const Submesh *submesh = own->submeshes; submesh < own->submeshes + own->submesh_count;
         submesh++) {
        if (!submesh_is_uncovered(own, submesh) || submesh->hole || submesh->range.index_count == 0)
            continue;
        const Chunk *chunk = &own->chunks[submesh->chunk];
        if (chunk_mesh(chunk) != mesh || chunk->hangs != hangs) continue;
        count = ranges_append(ranges, count, submesh->range);
    }
    if (count == 0) return;
    FleshBatch batch = {mesh, ranges, count, inner, inner ? NULL : store->tree, .hangs = hangs};
    if (!hangs && (own->fractures & ~(UINT64_C(1) << FRACTURE_JAW)))
        batch.jointed = store_jointed_mesh(store, own->model->model.anatomy, inner);
    builder->batches[builder->piece->flesh.batch_count++] = batch;
    builder->ranges += count;
}

Piece *piece_create(const ChunkSet *set, const int *groups, int group, float mass_scale,
                    Arena *scratch) {
    int *places = ARENA_NEW(scratch, int, set->chunk_count);
    if (!places) return NULL;
    PieceBuilder builder = {.set = {.model = set->model, .fractures = set->fractures}};
    for (int i = 0; i < set->chunk_count; i++) {
        places[i] = groups[i] == group ? builder.set.chunk_count++ : NO_CHUNK;
    }
    if (!allocate(&builder, set, places, scratch->allocator)) return NULL;
    Piece *piece = builder.piece;
    copy_chunks(&builder, set, places, mass_scale);
    merge_stumps(&piece->set);
    mark_hanging_jaw(piece);
    copy_submeshes(&builder, set, places);
    chunks_mark_exposed(&piece->set);
    copy_hulls(&builder, set, places);
    for (int inner = 0; inner < 2; inner++) {
        for (int i = 0; i < piece->store_count; i++) {
            add_batch(&builder, piece->stores[i], inner, false);
            if (piece->flesh.jaw_hangs) add_batch(&builder, piece->stores[i], inner, true);
        }
    }
    piece->flesh.part_count = piece_fit_links(&piece->set, builder.parts);
    return piece;
}

void piece_destroy(Piece *piece) {
    for (int i = 0; i < piece->store_count; i++) store_release(piece->stores[i]);
    memory_free(piece->allocator, piece);
}

void flesh_destroy(const Flesh *flesh) {
    if (flesh && !((const Piece *)flesh)->permanent) piece_destroy((Piece *)flesh);
}

int flesh_part_of_range(const Flesh *flesh, const GoreMesh *mesh, GoreMeshRange *range) {
    const ChunkSet *set = flesh_chunks(flesh);
    for (const Submesh *each = set->submeshes; each < set->submeshes + set->submesh_count; each++) {
        uint32_t end = each->range.first_index + each->range.index_count;
        if (range->first_index < each->range.first_index || range->first_index >= end) continue;
        const Chunk *chunk = &set->chunks[each->chunk];
        if (chunk_mesh(chunk)->indices != mesh->indices) continue; // A jointed copy shares them.
        if (range->index_count > end - range->first_index)
            range->index_count = end - range->first_index;
        return chunk->part;
    }
    return NO_PART;
}
