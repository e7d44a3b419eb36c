// A fixed number of slots, named by handles that go stale when their slot is released.
#pragma once

#include "base/allocator.h"

/// All zeros is the null handle.
typedef struct Handle {
    uint32_t index, generation;
} Handle;

typedef struct Pool {
    unsigned char *items;
    uint32_t *generations; ///< Odd while the slot is in use.
    uint32_t *free_slots;
    size_t item_size;
    uint32_t capacity, free_count;
    uint32_t end;   ///< No slot from here on has ever been used.
    uint32_t count; ///< Slots in use.
} Pool;

bool pool_create(Pool *pool, const GoreAllocator *allocator, uint32_t capacity, size_t item_size);
void pool_destroy(Pool *pool, const GoreAllocator *allocator);
/// A zeroed item that never moves, or null when the pool is full.
void *pool_acquire(Pool *pool, Handle *handle);
/// Makes `handle` the next that `pool_acquire` gives. False unless its slot has been used and is
/// free.
bool pool_offer(Pool *pool, Handle handle);
/// Does nothing for a stale handle.
void pool_release(Pool *pool, Handle handle);

/// The item in slot `index`, or null if the slot is free. Iterate from 0 up to `pool->end`.
static inline void *pool_at(const Pool *pool, uint32_t index) {
    bool used = index < pool->end && (pool->generations[index] & 1U);
    return used ? pool->items + index * pool->item_size : NULL;
}

/// Null for a stale or null handle.
static inline void *pool_get(const Pool *pool, Handle handle) {
    void *item = pool_at(pool, handle.index);
    return item && pool->generations[handle.index] == handle.generation ? item : NULL;
}

static inline bool handle_is_null(Handle handle) {
    return handle.generation == 0;
}

static inline bool handle_equal(Handle a, Handle b) {
    return a.index == b.index && a.generation == b.generation;
}
