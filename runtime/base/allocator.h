// Heap memory from the host's allocator. Every call can fail and then returns null.
#pragma once

#include <gore/types.h>

/// Zeroed memory for `count` elements. A count of 0 still gives a block.
void *memory_allocate(const GoreAllocator *allocator, size_t count, size_t element_size);
/// Resizes as realloc does: added memory is not zeroed, and failure leaves `memory` as it was.
void *memory_resize(const GoreAllocator *allocator, void *memory, size_t count,
                    size_t element_size);
void memory_free(const GoreAllocator *allocator, void *memory);

#define MEMORY_NEW(allocator, Type, count)                                                         \
    ((Type *)memory_allocate(allocator, (size_t)(count), sizeof(Type)))

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
