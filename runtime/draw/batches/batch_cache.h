// What the batcher keeps from one frame to the next, by a key of all that it was made from: a hash
// table with separate chaining, whose links are in the things that it holds.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// The first member of whatever a cache holds.
typedef struct CacheEntry {
    uint64_t key;
    uint64_t frame;          ///< The last that used it.
    struct CacheEntry *next; ///< In its bucket.
} CacheEntry;

enum { CACHE_BUCKETS = 2048 };

/// A zeroed one is empty. It does not own its entries, and several may have one key.
typedef struct Cache {
    CacheEntry *buckets[CACHE_BUCKETS];
} Cache;

void cache_add(Cache *cache, CacheEntry *entry);
/// The next entry with this key after `previous`, or with null the first. Null if there is none.
CacheEntry *cache_find(const Cache *cache, uint64_t key, const CacheEntry *previous);
/// Takes out those that `frame` and the few before it did not use, and returns them as a list.
CacheEntry *cache_take_unused(Cache *cache, uint64_t frame);

/// Mixes bytes into a key. It is inline because most sizes are small constants.
static inline uint64_t key_mix(const void *bytes, size_t size, uint64_t key) {
    const uint64_t odd_multiplier = 0x9E3779B97F4A7C15U;
    key = (key + size) * odd_multiplier;
    for (size_t done = 0; done < size; done += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done,
               size - done < sizeof word ? size - done : sizeof word);
        key = (key ^ key >> 29U ^ word) * odd_multiplier;
    }
    return key ^ key >> 32U;
}

#define HASH(value, key) key_mix((const void *)&(value), sizeof(value), key)
