#include "render/render_memory.h"

#include "base/host_state.h"

#include <stdlib.h>

enum { SMALLEST_BLOCK_BYTES = 256 };

void *render_reallocate(const GoreAllocator *allocator, void *memory, size_t size) {
    if (!memory && !size) return NULL;
    if (allocator->reallocate) {
        HOST_CALL(memory = allocator->reallocate(allocator->context, memory, size));
        return memory;
    }
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

void *heap_buffer_reserve(const GoreAllocator *allocator, HeapBuffer *buffer, size_t size) {
    if (buffer->memory && size <= buffer->size) return buffer->memory;
    size_t grown = size + size / 2 + SMALLEST_BLOCK_BYTES;
    void *memory = render_reallocate(allocator, buffer->memory, grown);
    if (memory) *buffer = (HeapBuffer){memory, grown};
    return memory;
}

void heap_buffer_free(const GoreAllocator *allocator, HeapBuffer *buffer) {
    render_reallocate(allocator, buffer->memory, 0);
    *buffer = (HeapBuffer){0};
}
