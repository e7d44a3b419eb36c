// An allocator for memory that comes and goes during play: segregated free lists, carved from
// slabs. Freed blocks are kept for reuse, so steady play makes no call to the host's allocator and
// touches no new page. It is for one thread at a time.
#pragma once

#include "base/allocator.h"

enum { BLOCK_POOL_CLASSES = 57 };

/// It must not move once started.
typedef struct BlockPool {
    GoreAllocator allocator; ///< Allocates from this pool.
    const GoreAllocator *parent;
    struct BlockSlab *slabs; ///< The first is the one being carved.
    size_t slab_bytes;       ///< Of all of them.
    void *free_lists[BLOCK_POOL_CLASSES];
} BlockPool;

void block_pool_start(BlockPool *pool, const GoreAllocator *parent);
/// Grows the pool to `bytes` ahead of need, and touches the new pages. Without memory it does not.
void block_pool_reserve(BlockPool *pool, size_t bytes);
/// Every block must have been freed.
void block_pool_destroy(BlockPool *pool);

/// The `reallocate` of a pool's allocator.
void *block_pool_reallocate(void *pool, void *memory, size_t size);
