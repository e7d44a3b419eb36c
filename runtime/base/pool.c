#include "base/pool.h"

#include <string.h>

bool pool_create(Pool *pool, const GoreAllocator *allocator, uint32_t capacity, size_t item_size) {
    *pool = (Pool){
        .items = memory_resize(allocator, NULL, capacity, item_size),
        .generations = MEMORY_NEW(allocator, uint32_t, capacity),
        .free_slots = MEMORY_NEW(allocator, uint32_t, capacity),
        .item_size = item_size,
        .capacity = capacity,
    };
    if (pool->items && pool->generations && pool->free_slots) return true;
    pool_destroy(pool, allocator);
    return false;
}

void pool_destroy(Pool *pool, const GoreAllocator *allocator) {
    memory_free(allocator, pool->items);
    memory_free(allocator, pool->generations);
    memory_free(allocator, pool->free_slots);
    *pool = (Pool){0};
}

void *pool_acquire(Pool *pool, Handle *handle) {
    if (pool->count == pool->capacity) return NULL;
    uint32_t index = pool->free_count > 0 ? pool->free_slots[--pool->free_count] : pool->end++;
    pool->count++;
    *handle = (Handle){index, ++pool->generations[index]};
    return memset(pool->items + index * pool->item_size, 0, pool->item_size);
}

bool pool_offer(Pool *pool, Handle handle) {
    uint32_t place = pool->free_count;
    while (place > 0 && pool->free_slots[place - 1] != handle.index) place--;
    if (place == 0 || !(handle.generation & 1U)) return false;
    memmove(&pool->free_slots[place - 1], &pool->free_slots[place],
            (pool->free_count - place) * sizeof *pool->free_slots);
    pool->free_slots[pool->free_count - 1] = handle.index;
    pool->generations[handle.index] = handle.generation - 1;
    return true;
}

void pool_release(Pool *pool, Handle handle) {
    if (!pool_get(pool, handle)) return;
    pool->generations[handle.index]++;
    pool->free_slots[pool->free_count++] = handle.index;
    pool->count--;
}
