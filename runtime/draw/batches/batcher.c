#include "draw/batches/batcher.h"

/// Blood and marks are mostly clear, and a renderer may skip those pixels.
static const float clear_alpha = 0.004f;
enum { WIDEST_POOLED_TEXTURE = 128 };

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
    if (spare->pixels) memory_free(spare->allocator, spare->pixels);
    *spare = (BatchTexture){
        {spare->shown.slot, .changes = spare->shown.changes + 1}, key, .frame = batcher->frame};
    *is_new = true;
    return spare;
}

BatchTexture *batcher_own_texture(Batcher *batcher, uint64_t key, int side, bool *is_new) {
    BatchTexture *image = claim_texture(batcher, key, is_new);
    if (!image || image->pixels) return image;
    // A kill brings a dozen tiles at once, and the pool's pages have been touched already.
    image->allocator =
        side <= WIDEST_POOLED_TEXTURE ? &batcher->geometry.allocator : batcher->allocator;
    image->pixels = MEMORY_NEW(image->allocator, uint8_t, 4 * side * side);
    image->shown.pixels = image->pixels;
    image->shown.width = image->shown.height = side;
    *is_new = image->pixels != NULL;
    return image->pixels ? image : fail(batcher);
}

BatchTexture *batcher_model_texture(Batcher *batcher, const GoreTexture *texture) {
    bool is_new = false;
    // Two models may hold equal pixels, and either may go first.
    uint64_t key = HASH(texture->pixels, texture->key);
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
    while (*slot < batcher->batches.count &&
           batcher->batches.items[*slot]->entry.frame == batcher->frame)
        ++*slot;
    if (*slot == batcher->batches.count) {
        Batch *added = MEMORY_NEW(&batcher->geometry.allocator, Batch, 1);
        if (!added || !ARRAY_PUSH(batcher->allocator, &batcher->batches, added)) {
            memory_free(&batcher->geometry.allocator, added);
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
    batch->entry = (CacheEntry){key, .frame = batcher->frame};
    return batch;
}

/// Keeps the last frame's batches that have this key. False if there are none.
static bool keep(Batcher *batcher, uint64_t key) {
    CacheEntry *first = cache_find(&batcher->last_batches, key, NULL);
    for (CacheEntry *entry = first; entry; entry = cache_find(&batcher->last_batches, key, entry))
        entry->frame = ((Batch *)entry)->image->frame = batcher->frame;
    return first != NULL;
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

enum { ITEM_GROUPS = 256 };

/// Like pieces are in one group, which others may share. All else is in the first.
static size_t group_of(const GoreDrawItem *item) {
    if (!item->missing_slices || item->range_count == 0) return 0;
    // Not by the mesh's key, which may differ from run to run, and with it the batches' order.
    const uint32_t likeness[] = {item->mesh->index_count, item->range_count,
                                 item->ranges[0].first_index};
    return 1 + hash_bytes(likeness, sizeof likeness, 0) % (ITEM_GROUPS - 1);
}

static bool is_new_actor(const Batcher *batcher, GoreActorId actor) {
    return actor.generation != 0 && (actor.index >= (uint32_t)batcher->generations.count ||
                                     batcher->generations.items[actor.index] != actor.generation);
}

static void note_actor(Batcher *batcher, GoreActorId actor) {
    if (!is_new_actor(batcher, actor)) return;
    while ((uint32_t)batcher->generations.count <= actor.index) {
        if (!ARRAY_PUSH(batcher->allocator, &batcher->generations, 0)) return;
    }
    batcher->generations.items[actor.index] = actor.generation;
}

/// Makes the batches of the items that have a key. A counting sort takes like pieces one after
/// another, so that their bind meshes are read from memory once.
static void add_items(Batcher *batcher, const GoreDrawItem *const *items, const uint64_t *keys,
                      int count) {
    int places[ITEM_GROUPS + 1] = {0}, *order = ARENA_RAW(&batcher->scratch, int, count + 1);
    batcher->failed |= !order;
    if (!order) return;
    for (int i = 0; i < count; i++) places[group_of(items[i]) + 1]++;
    for (int group = 1; group < ITEM_GROUPS; group++) places[group] += places[group - 1];
    for (int i = 0; i < count; i++) order[places[group_of(items[i])]++] = i;
    for (int i = 0; i < count; i++) {
        const GoreDrawItem *item = items[order[i]];
        if (!keys[order[i]]) continue;
        arena_reset(&batcher->item_scratch);
        batcher->marks_wait =
            batcher->frame < batcher->first_marking_frame && is_new_actor(batcher, item->actor);
        // Batches that may lack some marks get an even key, which no later frame keeps.
        item_add_batches(batcher, item, keys[order[i]] - batcher->marks_wait);
    }
    for (int i = 0; i < count; i++) note_actor(batcher, items[i]->actor);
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
    uint64_t pose_key = 0;
    for (int i = 0; i < item_count; i++) {
        const GoreDrawItem *item = items[i] = item_with_wounds_carved(batcher, list->items[i]);
        // The items of one body follow each other, and most share its bones.
        if (i == 0 || item->bones != items[i - 1]->bones ||
            item->bone_count != items[i - 1]->bone_count)
            pose_key = hash_array(item->bones, item->bone_count * sizeof *item->bones, 0);
        keys[i] = item_batch_key(batcher, item, pose_key);
    }
    for (int i = 0; i < page_count; i++) keys[item_count + i] = page_batch_key(&pages[i]);
    for (int i = 0; i < item_count + page_count; i++)
        keys[i] = keep(batcher, keys[i] | 1U) ? 0 : keys[i] | 1U;
    batch_memory_recycle(batcher);
    for (int i = 0; i < page_count; i++) {
        BatchTexture *image = page_paint(batcher, &pages[i]);
        if (keys[item_count + i]) page_add_batch(batcher, &pages[i], image, keys[item_count + i]);
    }
    add_items(batcher, items, keys, item_count);
    particles_add_batches(batcher, list, camera);
}

/// Lists this frame's batches by a counting sort on their kinds, and keeps them for the next.
static bool list_slots(Batcher *batcher) {
    if (!ARRAY_RESERVE(batcher->allocator, &batcher->listed, batcher->batches.count)) return false;
    int places[GORE_BATCH_GLOW + 2] = {0};
    for (int i = 0; i < batcher->batches.count; i++) {
        Batch *batch = batcher->batches.items[i];
        if (batch->entry.frame != batcher->frame) continue;
        cache_add(&batcher->last_batches, &batch->entry);
        if (batch->bind) batch->bind->entry.frame = batcher->frame;
        places[batch->shown.kind + 1] += batch->shown.index_count > 0;
    }
    for (int kind = 1; kind < COUNT_OF(places); kind++) places[kind] += places[kind - 1];
    batcher->listed.count = places[GORE_BATCH_GLOW + 1];
    for (int i = 0; i < batcher->batches.count; i++) {
        const Batch *batch = batcher->batches.items[i];
        if (batch->entry.frame == batcher->frame && batch->shown.index_count > 0)
            batcher->listed.items[places[batch->shown.kind]++] = &batch->shown;
    }
    return true;
}

/// Frees what no frame has used for a while, or `all`.
static void evict(Batcher *batcher, bool all) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    CacheEntry *entry = cache_take_unused(&batcher->bind_meshes, all ? UINT64_MAX : batcher->frame);
    while (entry) {
        BindMesh *bind = (BindMesh *)entry;
        entry = entry->next;
        memory_free(pool, bind->skin_layers);
        memory_free(pool, bind);
    }
    decals_evict(batcher, all);
    carved_meshes_evict(batcher, all);
}

/// The frame of a large blast has enough to do in making its pieces. Their marks wait for the next
/// frame, and carving for the one after.
static void plan_frame(Batcher *batcher, uint32_t item_count) {
    enum { NEW_ITEMS_IN_A_BLAST = 100 }; // The gibs of two bodies.
    if (batcher->last_item_count > 0 &&
        item_count >= batcher->last_item_count + NEW_ITEMS_IN_A_BLAST) {
        batcher->first_marking_frame = batcher->frame + 1;
        batcher->first_carving_frame = batcher->frame + 2;
    }
    batcher->last_item_count = item_count;
    batcher->vertices_carved = 0;
}

const GoreBatchList *batcher_run(Batcher *batcher, const GoreDrawList *list,
                                 const GoreCamera *camera) {
    if (batcher->frame++ == 0) block_pool_start(&batcher->geometry, batcher->allocator);
    batch_memory_reserve(batcher, list);
    plan_frame(batcher, list->item_count);
    batcher->eye = v3_from_public(camera->position);
    batcher->free_slot = 0;
    batcher->failed = false;
    batcher->scratch.allocator = batcher->item_scratch.allocator = &batcher->geometry.allocator;
    arena_reset(&batcher->scratch);
    art_prepare(batcher);
    if (!batcher->failed) fill_slots(batcher, list, camera);
    memset(&batcher->last_batches, 0, sizeof batcher->last_batches);
    if (batcher->failed || !list_slots(batcher)) return NULL;
    evict(batcher, false);
    batcher->list = (GoreBatchList){batcher->listed.items, (uint32_t)batcher->listed.count,
                                    list->light_count, list->lights};
    return &batcher->list;
}

void batcher_free(Batcher *batcher) {
    const GoreAllocator *allocator = batcher->allocator;
    if (!allocator) return;
    batch_memory_free(batcher);
    for (int i = 0; i < batcher->batches.count; i++)
        memory_free(&batcher->geometry.allocator, batcher->batches.items[i]);
    for (int i = 0; i < batcher->images.count; i++) {
        BatchTexture *image = batcher->images.items[i];
        if (image->pixels) memory_free(image->allocator, image->pixels);
        memory_free(allocator, image);
    }
    evict(batcher, true);
    ARRAY_FREE(&batcher->geometry.allocator, &batcher->overlay_vertices);
    ARRAY_FREE(&batcher->geometry.allocator, &batcher->overlay_indices);
    ARRAY_FREE(&batcher->geometry.allocator, &batcher->vertex_numbers);
    arena_free(&batcher->scratch);
    arena_free(&batcher->item_scratch);
    block_pool_destroy(&batcher->geometry);
    ARRAY_FREE(allocator, &batcher->marks);
    ARRAY_FREE(allocator, &batcher->generations);
    memory_free(allocator, batcher->tissue_noise);
    ARRAY_FREE(allocator, &batcher->batches);
    ARRAY_FREE(allocator, &batcher->images);
    ARRAY_FREE(allocator, &batcher->painted);
    ARRAY_FREE(allocator, &batcher->listed);
}
