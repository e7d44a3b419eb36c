#include "base/allocator.h"

#include "base/block_pool.h"
#include "base/host_state.h"

#include <stdlib.h>
#include <string.h>

static bool size_of_block(size_t count, size_t element_size, size_t *size) {
    if (element_size != 0 && count > (SIZE_MAX / 2) / element_size) return false;
    *size = count * element_size > 0 ? count * element_size : 1;
    return true;
}

static void *call_allocator(const GoreAllocator *allocator, void *memory, size_t size) {
    if (allocator->reallocate == block_pool_reallocate)
        return block_pool_reallocate(allocator->context, memory, size);
    HOST_CALL(memory = allocator->reallocate(allocator->context, memory, size));
    return memory;
}

void *memory_allocate(const GoreAllocator *allocator, size_t count, size_t element_size) {
    size_t size = 0;
    if (!size_of_block(count, element_size, &size)) return NULL;
    if (!allocator->reallocate) return calloc(1, size);
    void *memory = call_allocator(allocator, NULL, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *memory_resize(const GoreAllocator *allocator, void *memory, size_t count,
                    size_t element_size) {
    size_t size = 0;
    if (!size_of_block(count, element_size, &size)) return NULL;
    if (!allocator->reallocate) return realloc(memory, size);
    return call_allocator(allocator, memory, size);
}

void memory_free(const GoreAllocator *allocator, void *memory) {
    if (!allocator->reallocate) {
        free(memory);
    } else if (memory) {
        call_allocator(allocator, memory, 0);
    }
}
