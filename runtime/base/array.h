// Growable arrays. A zeroed one is empty.
#pragma once

#include "base/allocator.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        int count, capacity;                                                                       \
    }

/// Makes room for `wanted` items in all; false if memory ran out. Items may move.
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array)->capacity || array_grow(allocator, &(array)->items, &(array)->capacity,   \
                                                 wanted, sizeof(__typeof__(*(array)->items))))

/// Appends a value; false if memory ran out.
#define ARRAY_PUSH(allocator, array, ...)                                                          \
    (ARRAY_RESERVE(allocator, array, (array)->count + 1)                                           \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true)                \
         : false)

/// Removes every item equal to `value`. The last items take their places.
#define ARRAY_REMOVE_VALUE(array, value)                                                           \
    for (int index_ = (array)->count - 1; index_ >= 0; index_--)                                   \
        if ((array)->items[index_] == (value))                                                     \
    (array)->items[index_] = (array)->items[--(array)->count]

#define ARRAY_FREE(allocator, array)                                                               \
    (memory_free(allocator, (void *)(array)->items), (array)->items = NULL,                        \
     (array)->count = (array)->capacity = 0)

/// `items` is the address of the array's pointer.
bool array_grow(const GoreAllocator *allocator, void *items, int *capacity, int wanted,
                size_t item_size);
