#include "render/render_memory.h"

#include <stdlib.h>

enum { SMALLEST_BLOCK_BYTES = 256 };

void *render_reallocate(const GoreAllocator *allocator, void *memory, size_t size) {
    if (!memory && !size) return NULL;
    if (allocator->reallocate) return allocator->reallocate(allocator->context, memory, size);
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

void *block_reserve(const GoreAllocator *allocator, Block *block, size_t size) {
    if (block->memory && size <= block->size) return block->memory;
    size_t grown = size + size / 2 + SMALLEST_BLOCK_BYTES;
    void *memory = render_reallocate(allocator, block->memory, grown);
    if (memory) *block = (Block){memory, grown};
    return memory;
}

void block_free(const GoreAllocator *allocator, Block *block) {
    render_reallocate(allocator, block->memory, 0);
    *block = (Block){0};
}
