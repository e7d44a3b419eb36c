// The renderer's memory, from the host's allocator.
#pragma once

#include <gore/types.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Works as realloc does; a `size` of 0 frees `memory`.
void *render_reallocate(const GoreAllocator *allocator, void *memory, size_t size);

/// A buffer that only grows. A zeroed one is empty.
typedef struct HeapBuffer {
    void *memory;
    size_t size;
} HeapBuffer;

/// Makes `buffer` hold at least `size` bytes, keeping its contents. Null if memory ran out.
void *heap_buffer_reserve(const GoreAllocator *allocator, HeapBuffer *buffer, size_t size);
void heap_buffer_free(const GoreAllocator *allocator, HeapBuffer *buffer);
