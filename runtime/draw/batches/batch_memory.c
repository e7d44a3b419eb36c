// Where batches keep their triangles. Most last one frame, so they are written one after another
// into chunks that every frame reuses: that is three times as fast as scattered blocks, which the
// processor cannot prefetch. Those that last longer keep their chunk for as long as they fill half
// of it, and then move to blocks of their own.
#include "draw/batches/batcher.h"

enum { CHUNK_BYTES = 384 << 10, MOST_BYTES_IN_A_CHUNK = CHUNK_BYTES / 2 };

static bool add_chunk(Batcher *batcher) {
    char *added = memory_resize(batcher->allocator, NULL, 1, CHUNK_BYTES);
    if (added && ARRAY_PUSH(batcher->allocator, &batcher->chunks, ((BatchChunk){.memory = added})))
        return true;
    memory_free(batcher->allocator, added);
    return false;
}

static void *take_from_chunks(Batcher *batcher, size_t size) {
    for (;; batcher->open_chunk++, batcher->open_chunk_bytes = 0) {
        if (batcher->open_chunk == batcher->chunks.count && !add_chunk(batcher)) return NULL;
        const BatchChunk *chunk = &batcher->chunks.items[batcher->open_chunk];
        if (chunk->kept_bytes > 0 || batcher->open_chunk_bytes + size > CHUNK_BYTES) continue;
        batcher->open_chunk_bytes += size;
        return chunk->memory + batcher->open_chunk_bytes - size;
    }
}

static bool place_arrays(Batcher *batcher, Batch *batch, size_t vertex_count, size_t index_count,
                         bool lasts) {
    size_t size = vertex_count * sizeof *batch->vertices + index_count * sizeof *batch->indices;
    void *memory = NULL;
    if (lasts || size > MOST_BYTES_IN_A_CHUNK) {
        memory = batch->block = memory_resize(&batcher->geometry.allocator, NULL, 1, size);
    } else {
        memory = take_from_chunks(batcher, size);
        batch->chunk = batcher->open_chunk;
    }
    batcher->failed |= !memory;
    if (!memory) return false;
    batch->bytes = size;
    batch->shown.vertices = batch->vertices = memory;
    batch->indices = (void *)(batch->vertices + vertex_count);
    batch->shown.indices = batch->bind ? batch->bind->indices : batch->indices;
    return true;
}

bool batch_reserve(Batcher *batcher, Batch *batch, size_t vertex_count, size_t index_count) {
    return vertex_count > 0 && place_arrays(batcher, batch, vertex_count, index_count, false);
}

static void move_to_own_block(Batcher *batcher, Batch *batch) {
    const GoreBatch before = batch->shown;
    size_t index_count = batch->bind ? 0 : before.index_count;
    if (!place_arrays(batcher, batch, before.vertex_count, index_count, true)) return;
    memcpy(batch->vertices, before.vertices, before.vertex_count * sizeof *before.vertices);
    memcpy(batch->indices, before.indices, index_count * sizeof *before.indices);
}

static bool is_kept_in_a_chunk(const Batcher *batcher, const Batch *batch) {
    return batch->entry.frame == batcher->frame && !batch->block && batch->shown.vertex_count > 0;
}

void batch_memory_recycle(Batcher *batcher) {
    BatchChunk *chunks = batcher->chunks.items;
    for (int i = 0; i < batcher->chunks.count; i++) chunks[i].kept_bytes = 0;
    int kept_count = 0;
    for (int i = 0; i < batcher->batches.count; i++) {
        Batch *batch = batcher->batches.items[i];
        if (is_kept_in_a_chunk(batcher, batch)) {
            chunks[batch->chunk].kept_bytes += batch->bytes;
            kept_count++;
        } else if (batch->block && batch->entry.frame != batcher->frame) {
            memory_free(&batcher->geometry.allocator, batch->block);
            batch->block = NULL;
        }
    }
    for (int i = 0; i < batcher->chunks.count; i++) {
        if (chunks[i].kept_bytes < CHUNK_BYTES / 2) chunks[i].kept_bytes = 0;
    }
    for (int i = 0; kept_count > 0 && i < batcher->batches.count; i++) {
        Batch *batch = batcher->batches.items[i];
        if (is_kept_in_a_chunk(batcher, batch) && chunks[batch->chunk].kept_bytes == 0)
            move_to_own_block(batcher, batch);
    }
    batcher->open_chunk = 0;
    batcher->open_chunk_bytes = 0;
}

/// What the chunks, and the pool as well, would need if all the whole bodies were blown apart.
static size_t bytes_for_kills(const GoreDrawList *list) {
    enum {
        BYTES_FOR_A_VERTEX = 320, // Of a whole body: what its gibs take, with their innards.
        MOST_BYTES = 24 << 20,
    };
    size_t wanted = 0;
    for (uint32_t i = 0; wanted < MOST_BYTES && i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (item->bone_count > 1 && !item->missing_slices && item->range_count > 0 &&
            !surface_is_tissue(item->ranges[0].material->surface))
            wanted += (size_t)item->mesh->vertex_count * BYTES_FOR_A_VERTEX;
    }
    return wanted < MOST_BYTES ? wanted : MOST_BYTES;
}

/// A blast multiplies the geometry at once, and a new page costs more than filling it does. So
/// memory is touched ahead of need, a little in each frame. Chunks that lie idle go back slowly.
void batch_memory_reserve(Batcher *batcher, const GoreDrawList *list) {
    enum {
        CHUNKS_IN_A_STEP = 3,
        STEP_BYTES = CHUNKS_IN_A_STEP * CHUNK_BYTES,
        FRAMES_TO_FREE_A_CHUNK = 32
    };
    size_t wanted = bytes_for_kills(list), pooled = batcher->geometry.slab_bytes;
    if (pooled < wanted) block_pool_reserve(&batcher->geometry, pooled + STEP_BYTES);
    size_t held = (size_t)batcher->chunks.count * CHUNK_BYTES;
    for (int i = 0; i < CHUNKS_IN_A_STEP && held < wanted && add_chunk(batcher); i++)
        memset(batcher->chunks.items[batcher->chunks.count - 1].memory, 0, CHUNK_BYTES);
    int last = batcher->chunks.count - 1;
    if (batcher->frame % FRAMES_TO_FREE_A_CHUNK == 0 && held > wanted + STEP_BYTES &&
        last > batcher->open_chunk + CHUNKS_IN_A_STEP &&
        batcher->chunks.items[last].kept_bytes == 0)
        memory_free(batcher->allocator, batcher->chunks.items[--batcher->chunks.count].memory);
}

void batch_memory_free(Batcher *batcher) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    for (int i = 0; i < batcher->batches.count; i++)
        memory_free(pool, batcher->batches.items[i]->block);
    for (int i = 0; i < batcher->chunks.count; i++)
        memory_free(batcher->allocator, batcher->chunks.items[i].memory);
    ARRAY_FREE(batcher->allocator, &batcher->chunks);
}
