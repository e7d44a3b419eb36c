#include "draw/batches/batcher.h"

#include <stdlib.h>
#include <string.h>

/// Blood and marks are mostly clear, and a renderer may skip those pixels.
static const float clear_alpha = 0.004f;

uint64_t batch_hash_array(const void *bytes, size_t size, uint64_t key) {
    // Independent lanes, so that the multiplications overlap.
    const uint64_t odd_multiplier = 0x9E3779B97F4A7C15U;
    uint64_t lanes[4] = {0}, words[4];
    const unsigned char *next = bytes;
    for (; size >= sizeof words; size -= sizeof words, next += sizeof words) {
        memcpy(words, next, sizeof words);
#pragma GCC unroll 4
        for (int i = 0; i < COUNT_OF(lanes); i++) {
            uint64_t mixed = (lanes[i] ^ words[i]) * odd_multiplier + 1;
            lanes[i] = mixed ^ mixed >> 32U;
        }
    }
    return hash_bytes(next, size, HASH(lanes, key));
}

static void *fail(Batcher *batcher) {
    batcher->failed = true;
    return NULL;
}

static BatchTexture *claim_texture(Batcher *batcher, uint64_t key, bool *is_new) {
    BatchTexture *spare = NULL;
    *is_new = false;
    for (int i = 0; i < batcher->images.count; i++) {
        BatchTexture *image = batcher->images.items[i];
        if (image->key == key) {
            image->frame = batcher->frame;
            return image;
        }
        // One that the last frame used may yet be asked for in this one.
        if (!spare && image->frame + 1 < batcher->frame) spare = image;
    }
    if (!spare) {
        spare = MEMORY_NEW(batcher->allocator, BatchTexture, 1);
        if (!spare || !ARRAY_PUSH(batcher->allocator, &batcher->images, spare)) {
            memory_free(batcher->allocator, spare);
            return fail(batcher);
        }
        spare->shown.slot = (uint32_t)batcher->images.count - 1;
    }
    memory_free(batcher->allocator, spare->pixels);
    *spare = (BatchTexture){
        {spare->shown.slot, .changes = spare->shown.changes + 1}, key, .frame = batcher->frame};
    *is_new = true;
    return spare;
}

BatchTexture *batcher_own_texture(Batcher *batcher, uint64_t key, int side, bool *is_new) {
    BatchTexture *image = claim_texture(batcher, key, is_new);
    if (!image || image->pixels) return image;
    image->pixels = MEMORY_NEW(batcher->allocator, uint8_t, 4 * side * side);
    image->shown.pixels = image->pixels;
    image->shown.width = image->shown.height = side;
    *is_new = image->pixels != NULL;
    return image->pixels ? image : fail(batcher);
}

BatchTexture *batcher_model_texture(Batcher *batcher, const GoreTexture *texture) {
    bool is_new = false;
    // Two models may hold equal pixels, and either may go first.
    uint64_t key = hash_bytes((const void *)&texture->pixels, sizeof texture->pixels, texture->key);
    BatchTexture *image = claim_texture(batcher, key, &is_new);
    if (!image) return NULL;
    image->shown.pixels = texture->pixels;
    image->shown.width = texture->width;
    image->shown.height = texture->height;
    image->shown.sampler = texture->sampler;
    return image;
}

Batch *batch_begin(Batcher *batcher, uint64_t key, GoreBatchKind kind, BatchTexture *image) {
    if (!image) return NULL;
    int *slot = &batcher->free_slot;
    while (*slot < batcher->batches.count && batcher->batches.items[*slot]->frame == batcher->frame)
        ++*slot;
    if (*slot == batcher->batches.count) {
        Batch *added = MEMORY_NEW(batcher->allocator, Batch, 1);
        if (!added || !ARRAY_PUSH(batcher->allocator, &batcher->batches, added)) {
            memory_free(batcher->allocator, added);
            return fail(batcher);
        }
    }
    Batch *batch = batcher->batches.items[*slot];
    batch->shown = (GoreBatch){.slot = (uint32_t)*slot,
                               .changes = batch->shown.changes + 1,
                               .kind = kind,
                               .texture = &image->shown,
                               .alpha_cutoff = kind == GORE_BATCH_SOLID ? 0 : clear_alpha,
                               .double_sided = kind >= GORE_BATCH_TRANSLUCENT};
    batch->bind = NULL;
    batch->image = image;
    batch->key = key;
    batch->frame = batcher->frame;
    return batch;
}

bool batch_reserve(Batcher *batcher, Batch *batch, int vertices, int indices) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    bool reserved = ARRAY_RESERVE(pool, &batch->vertices, batch->vertices.count + vertices) &&
                    ARRAY_RESERVE(pool, &batch->indices, batch->indices.count + indices);
    batcher->failed |= !reserved;
    return reserved;
}

static void release_arrays(Batcher *batcher, Batch *batch) {
    ARRAY_FREE(&batcher->geometry.allocator, &batch->vertices);
    ARRAY_FREE(&batcher->geometry.allocator, &batch->indices);
}

void batch_add_polygon(Batcher *batcher, Batch *batch, const GoreBatchVertex *corners, int count) {
    int first = batch->vertices.count;
    if (!batch_reserve(batcher, batch, count, 3 * count)) return;
    memcpy(batch->vertices.items + first, corners, (size_t)count * sizeof *corners);
    batch->vertices.count += count;
    for (int i = 2; i < count; i++) {
        const int triangle[] = {first, first + i - 1, first + i};
        for (int k = 0; k < 3; k++)
            batch->indices.items[batch->indices.count++] = (uint32_t)triangle[k];
    }
}

/// Keeps the last frame's batches that have this key. False if there are none.
static bool keep(Batcher *batcher, uint64_t key) {
    int low = 0, high = batcher->last.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (batcher->last.items[middle]->key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int end = low;
    for (; end < batcher->last.count && batcher->last.items[end]->key == key; end++)
        batcher->last.items[end]->frame = batcher->last.items[end]->image->frame = batcher->frame;
    return end > low;
}

static BloodPage *sort_into_pages(Batcher *batcher, const GoreBloodList *blood, int *count) {
    *count = 0;
    for (uint32_t i = 0; blood && i < blood->patch_count; i++) {
        int number = (int)blood->patches[i]->slot / PATCHES_IN_A_PAGE;
        if (number >= *count) *count = number + 1;
    }
    BloodPage *pages = ARENA_NEW(&batcher->scratch, BloodPage, *count + 1);
    for (int i = 0; pages && i < *count; i++) pages[i].number = i;
    for (uint32_t i = 0; pages && blood && i < blood->patch_count; i++) {
        uint32_t slot = blood->patches[i]->slot;
        pages[slot / PATCHES_IN_A_PAGE].patches[slot % PATCHES_IN_A_PAGE] = blood->patches[i];
    }
    return pages;
}

/// All that is unchanged is claimed first, so that nothing new takes its slot.
static void fill_slots(Batcher *batcher, const GoreDrawList *list, const GoreCamera *camera) {
    int page_count = 0, item_count = (int)list->item_count;
    const BloodPage *pages = sort_into_pages(batcher, list->blood, &page_count);
    uint64_t *keys = ARENA_NEW(&batcher->scratch, uint64_t, item_count + page_count + 1);
    const GoreDrawItem **items = ARENA_RAW(&batcher->scratch, const GoreDrawItem *, item_count + 1);
    if (!pages || !keys || !items) {
        fail(batcher);
        return;
    }
    for (int i = 0; i < item_count; i++)
        items[i] = item_with_wounds_carved(batcher, list->items[i]);
    for (int i = 0; i < item_count + page_count; i++) {
        uint64_t key = i < item_count ? item_batch_key(batcher, items[i])
                                      : page_batch_key(&pages[i - item_count]);
        keys[i] = keep(batcher, key | 1U) ? 0 : key | 1U;
    }
    // A slot's next batch may be of any size, so its memory goes back to the pool.
    for (int i = 0; i < batcher->batches.count; i++) {
        Batch *batch = batcher->batches.items[i];
        if (batch->frame != batcher->frame) release_arrays(batcher, batch);
    }
    for (int i = 0; i < page_count; i++) {
        BatchTexture *image = page_paint(batcher, &pages[i]);
        if (keys[item_count + i]) page_add_batch(batcher, &pages[i], image, keys[item_count + i]);
    }
    for (int i = 0; i < item_count; i++) {
        arena_reset(&batcher->item_scratch);
        if (keys[i]) item_add_batches(batcher, items[i], keys[i]);
    }
    particles_add_batches(batcher, list, camera);
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = (*(Batch *const *)a)->key, second = (*(Batch *const *)b)->key;
    return (first > second) - (first < second);
}

static bool list_slots(Batcher *batcher) {
    if (!ARRAY_RESERVE(batcher->allocator, &batcher->last, batcher->batches.count) ||
        !ARRAY_RESERVE(batcher->allocator, &batcher->listed, batcher->batches.count))
        return false;
    for (int kind = GORE_BATCH_SOLID; kind <= GORE_BATCH_GLOW; kind++) {
        for (int i = 0; i < batcher->batches.count; i++) {
            Batch *batch = batcher->batches.items[i];
            if (batch->frame != batcher->frame || (int)batch->shown.kind != kind) continue;
            batcher->last.items[batcher->last.count++] = batch;
            batch->shown.vertices = batch->vertices.items;
            batch->shown.vertex_count = (uint32_t)batch->vertices.count;
            BindMesh *bind = batch->bind;
            if (bind) bind->frame = batcher->frame;
            batch->shown.indices = bind ? bind->indices : batch->indices.items;
            batch->shown.index_count = bind ? bind->index_count : (uint32_t)batch->indices.count;
            if (batch->shown.index_count > 0)
                batcher->listed.items[batcher->listed.count++] = &batch->shown;
        }
    }
    if (batcher->last.count > 0)
        qsort((void *)batcher->last.items, (size_t)batcher->last.count, sizeof(Batch *),
              compare_keys);
    return true;
}

/// A blast multiplies the geometry at once, and a new page costs more than filling it does. So the
/// pool grows ahead of need, with the whole bodies in view, and by a little in each frame.
static void reserve_for_kills(Batcher *batcher, const GoreDrawList *list) {
    enum {
        BYTES_FOR_A_VERTEX = 400, // Of a whole body: what its gibs take, with their innards.
        STEP_BYTES = 2 << 20,
        MOST_BYTES = 32 << 20,
    };
    size_t wanted = 0, held = batcher->geometry.slab_bytes;
    for (uint32_t i = 0; held < MOST_BYTES && i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (item->bone_count > 1 && !item->missing_slices && item->range_count > 0 &&
            !surface_is_tissue(item->ranges[0].material->surface))
            wanted += (size_t)item->mesh->vertex_count * BYTES_FOR_A_VERTEX;
    }
    if (held < wanted) block_pool_reserve(&batcher->geometry, held + STEP_BYTES);
}

const GoreBatchList *batcher_run(Batcher *batcher, const GoreDrawList *list,
                                 const GoreCamera *camera) {
    if (batcher->frame++ == 0) block_pool_start(&batcher->geometry, batcher->allocator);
    reserve_for_kills(batcher, list);
    batcher->eye = v3_from_public(camera->position);
    batcher->free_slot = 0;
    batcher->failed = false;
    batcher->scratch.allocator = batcher->item_scratch.allocator = batcher->allocator;
    arena_reset(&batcher->scratch);
    art_prepare(batcher);
    if (!batcher->failed) fill_slots(batcher, list, camera);
    batcher->last.count = batcher->listed.count = 0;
    if (batcher->failed || !list_slots(batcher)) return NULL;
    bind_meshes_evict(batcher, false);
    carved_meshes_evict(batcher, false);
    batcher->list = (GoreBatchList){batcher->listed.items, (uint32_t)batcher->listed.count,
                                    list->light_count, list->lights};
    return &batcher->list;
}

void batcher_free(Batcher *batcher) {
    const GoreAllocator *allocator = batcher->allocator;
    if (!allocator) return;
    for (int i = 0; i < batcher->batches.count; i++) {
        release_arrays(batcher, batcher->batches.items[i]);
        memory_free(allocator, batcher->batches.items[i]);
    }
    for (int i = 0; i < batcher->images.count; i++) {
        memory_free(allocator, batcher->images.items[i]->pixels);
        memory_free(allocator, batcher->images.items[i]);
    }
    bind_meshes_evict(batcher, true);
    carved_meshes_evict(batcher, true);
    block_pool_destroy(&batcher->geometry);
    ARRAY_FREE(allocator, &batcher->decal);
    memory_free(allocator, batcher->tissue_noise);
    ARRAY_FREE(allocator, &batcher->batches);
    ARRAY_FREE(allocator, &batcher->images);
    ARRAY_FREE(allocator, &batcher->last);
    ARRAY_FREE(allocator, &batcher->painted);
    ARRAY_FREE(allocator, &batcher->listed);
    arena_free(&batcher->scratch);
    arena_free(&batcher->item_scratch);
}
