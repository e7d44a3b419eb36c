#include "base/block_pool.h"

#include <stdalign.h>
#include <string.h>

enum {
    SMALLEST_BLOCK_BYTES = 64,
    /// Sizes step by a quarter of a power of two, which wastes at most a fifth of a block.
    CLASSES_IN_A_DOUBLING = 4,
    LEAST_SLAB_BYTES = 256 * 1024,
    /// Slabs are never given back, so beyond this a pool takes its blocks from the parent.
    MOST_SLAB_BYTES = 64 * 1024 * 1024,
    /// The class of a block that came straight from the parent.
    UNPOOLED = BLOCK_POOL_CLASSES,
};

typedef struct BlockSlab {
    struct BlockSlab *next;
    size_t capacity, used;
    alignas(16) unsigned char bytes[];
} BlockSlab;

/// It comes just before a block's memory.
typedef struct BlockHeader {
    alignas(16) size_t size; ///< That was asked for.
    int size_class;
} BlockHeader;

static size_t class_bytes(int size_class) {
    size_t step = (size_t)(SMALLEST_BLOCK_BYTES / CLASSES_IN_A_DOUBLING)
                  << size_class / CLASSES_IN_A_DOUBLING;
    return step * (size_t)(CLASSES_IN_A_DOUBLING + size_class % CLASSES_IN_A_DOUBLING);
}

static int class_of(size_t size) {
#ifdef __SANITIZE_ADDRESS__
    (void)size;
    return UNPOOLED; // So that the sanitizer sees each block's bounds and lifetime.
#else
    if (size > class_bytes(BLOCK_POOL_CLASSES - 1)) return UNPOOLED;
    if (size <= SMALLEST_BLOCK_BYTES) return 0;
    // The highest bit of size - 1 gives the doubling, and the two below it the class within that.
    int doubling = __builtin_clzll(SMALLEST_BLOCK_BYTES) - __builtin_clzll(size - 1);
    int steps = (int)((size - 1) >> doubling) / (SMALLEST_BLOCK_BYTES / CLASSES_IN_A_DOUBLING);
    return (doubling - 1) * CLASSES_IN_A_DOUBLING + steps + 1;
#endif
}

static BlockSlab *add_slab(BlockPool *pool, size_t capacity) {
    BlockSlab *slab = memory_resize(pool->parent, NULL, 1, sizeof(BlockSlab) + capacity);
    if (!slab) return NULL;
    *slab = (BlockSlab){pool->slabs, capacity, 0};
    pool->slab_bytes += capacity;
    return pool->slabs = slab;
}

static BlockHeader *take_block(BlockPool *pool, int size_class) {
    void *reused = pool->free_lists[size_class];
    if (reused) {
        memcpy(&pool->free_lists[size_class], reused, sizeof reused);
        __builtin_prefetch(pool->free_lists[size_class], 1); // A free list is scattered and cold.
        return reused;
    }
    size_t bytes = sizeof(BlockHeader) + class_bytes(size_class);
    BlockSlab *slab = pool->slabs;
    while (slab && slab->capacity - slab->used < bytes) slab = slab->next;
    if (!slab) slab = add_slab(pool, 2 * bytes > LEAST_SLAB_BYTES ? 2 * bytes : LEAST_SLAB_BYTES);
    if (!slab) return NULL;
    slab->used += bytes;
    return (BlockHeader *)(slab->bytes + slab->used - bytes);
}

static void *allocate(BlockPool *pool, size_t size) {
    int size_class = class_of(size);
    if (size_class != UNPOOLED && !pool->free_lists[size_class] &&
        pool->slab_bytes >= MOST_SLAB_BYTES)
        size_class = UNPOOLED;
    BlockHeader *header = size_class == UNPOOLED
                              ? memory_resize(pool->parent, NULL, 1, sizeof(BlockHeader) + size)
                              : take_block(pool, size_class);
    if (!header) return NULL;
    *header = (BlockHeader){size, size_class};
    return header + 1;
}

static void release(BlockPool *pool, BlockHeader *header) {
    int size_class = header->size_class;
    if (size_class == UNPOOLED) {
        memory_free(pool->parent, header);
        return;
    }
    memcpy(header, &pool->free_lists[size_class], sizeof(void *));
    pool->free_lists[size_class] = header;
}

void *block_pool_reallocate(void *pool, void *memory, size_t size) {
    void *moved = size > 0 ? allocate(pool, size) : NULL;
    if (!memory || (size > 0 && !moved)) return moved;
    BlockHeader *header = (BlockHeader *)memory - 1;
    if (moved) memcpy(moved, memory, header->size < size ? header->size : size);
    release(pool, header);
    return moved;
}

void block_pool_start(BlockPool *pool, const GoreAllocator *parent) {
    *pool = (BlockPool){.allocator = {.reallocate = block_pool_reallocate, .context = pool},
                        .parent = parent};
}

void block_pool_reserve(BlockPool *pool, size_t bytes) {
    BlockSlab *slab = bytes > pool->slab_bytes ? add_slab(pool, bytes - pool->slab_bytes) : NULL;
    if (slab) memset(slab->bytes, 0, slab->capacity);
}

void block_pool_destroy(BlockPool *pool) {
    while (pool->slabs) {
        BlockSlab *next = pool->slabs->next;
        memory_free(pool->parent, pool->slabs);
        pool->slabs = next;
    }
}
