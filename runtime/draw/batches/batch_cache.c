#include "draw/batches/batch_cache.h"

/// Frames. What depends on a melt or a running trail is not asked for twice, so it must go soon.
enum { LONGEST_UNUSED = 4 };

/// The lowest bit of a batch's key is always set.
static size_t bucket_of(uint64_t key) {
    return (key >> 1U) % CACHE_BUCKETS;
}

void cache_add(Cache *cache, CacheEntry *entry) {
    CacheEntry **bucket = &cache->buckets[bucket_of(entry->key)];
    entry->next = *bucket;
    *bucket = entry;
}

CacheEntry *cache_find(const Cache *cache, uint64_t key, const CacheEntry *previous) {
    CacheEntry *entry = previous ? previous->next : cache->buckets[bucket_of(key)];
    while (entry && entry->key != key) entry = entry->next;
    return entry;
}

CacheEntry *cache_take_unused(Cache *cache, uint64_t frame) {
    CacheEntry *taken = NULL;
    for (int i = 0; i < CACHE_BUCKETS; i++) {
        for (CacheEntry **link = &cache->buckets[i]; *link;) {
            CacheEntry *entry = *link;
            if (entry->frame + LONGEST_UNUSED >= frame) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            entry->next = taken;
            taken = entry;
        }
    }
    return taken;
}
