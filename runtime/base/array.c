#include "base/array.h"

#include <limits.h>
#include <string.h>

enum { MIN_CAPACITY = 16 };

bool array_grow(const GoreAllocator *allocator, void *items, int *capacity, int wanted,
                size_t item_size) {
    if (wanted > INT_MAX / 2) return false;
    int grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
    if (grown < MIN_CAPACITY) grown = MIN_CAPACITY;
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = memory_resize(allocator, memory, (size_t)grown, item_size);
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
