// The renderer's memory, from the host's allocator.
#pragma once

#include <gore/types.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Works as realloc does; a `size` of 0 frees `memory`.
void *render_reallocate(const GoreAllocator *allocator, void *memory, size_t size);

/// A block that only grows. A zeroed one is empty.
typedef struct Block {
    void *memory;
    size_t size;
} Block;

/// Makes `block` hold at least `size` bytes, keeping its contents. Null if memory ran out.
void *block_reserve(const GoreAllocator *allocator, Block *block, size_t size);
void block_free(const GoreAllocator *allocator, Block *block);
