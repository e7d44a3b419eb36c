// Many allocations that are freed together: an asset's data, or a job's scratch space.
#pragma once

#include "base/allocator.h"

typedef struct ArenaBlock ArenaBlock;

/// `(Arena){.allocator = allocator}` is an empty arena. The allocator must outlive it.
typedef struct Arena {
    const GoreAllocator *allocator;
    ArenaBlock *blocks;
} Arena;

/// Zeroed memory aligned to 16 bytes, or null.
void *arena_allocate(Arena *arena, size_t count, size_t element_size);
/// The same, but not zeroed.
void *arena_reserve(Arena *arena, size_t count, size_t element_size);
/// A copy of `count` elements, or null.
void *arena_copy(Arena *arena, const void *source, size_t count, size_t element_size);
/// A formatted string, or null.
__attribute__((format(printf, 2, 3))) char *arena_print(Arena *arena, const char *format, ...);
/// Forgets every allocation but keeps room for as much again, so steady use needs no heap.
void arena_reset(Arena *arena);
/// Frees everything. The arena can be used again.
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, (size_t)(count), sizeof(Type)))
#define ARENA_RAW(arena, Type, count) ((Type *)arena_reserve(arena, (size_t)(count), sizeof(Type)))
#define ARENA_COPY(arena, Type, source, count)                                                     \
    ((Type *)arena_copy(arena, source, (size_t)(count), sizeof(Type)))
