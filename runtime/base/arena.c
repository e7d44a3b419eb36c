#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The address sanitizer is told each allocation's bounds and lifetime, with a red zone after it.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { RED_ZONE_BYTES = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { RED_ZONE_BYTES = 0 };
#endif

enum { ALIGNMENT = 16, MIN_BLOCK_BYTES = 16 * 1024 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t capacity, used;
    alignas(ALIGNMENT) unsigned char bytes[];
};

static ArenaBlock *block_create(const GoreAllocator *allocator, size_t capacity) {
    ArenaBlock *block = memory_resize(allocator, NULL, 1, sizeof(ArenaBlock) + capacity);
    if (!block) return NULL;
    *block = (ArenaBlock){.capacity = capacity};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    return block;
}

void *arena_reserve(Arena *arena, size_t count, size_t element_size) {
    if (element_size != 0 && count > (SIZE_MAX / 4) / element_size) return NULL;
    size_t size = (count * element_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + RED_ZONE_BYTES;
    ArenaBlock *block = arena->blocks;
    if (!block || block->capacity - block->used < size) {
        bool large = size > MIN_BLOCK_BYTES / 2;
        block = block_create(arena->allocator, large ? size : MIN_BLOCK_BYTES);
        if (!block) return NULL;
        // A large block is full at once, so it goes behind the one that still has room.
        ArenaBlock **place = large && arena->blocks ? &arena->blocks->next : &arena->blocks;
        block->next = *place;
        *place = block;
    }
    void *memory = block->bytes + block->used;
    block->used += size;
    ASAN_UNPOISON_MEMORY_REGION(memory, count * element_size);
    return memory;
}

void *arena_allocate(Arena *arena, size_t count, size_t element_size) {
    void *memory = arena_reserve(arena, count, element_size);
    return memory ? memset(memory, 0, count * element_size) : NULL;
}

void *arena_copy(Arena *arena, const void *source, size_t count, size_t element_size) {
    void *memory = arena_reserve(arena, count, element_size);
    if (memory && count > 0) memcpy(memory, source, count * element_size);
    return memory;
}

char *arena_print(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : arena_reserve(arena, (size_t)length + 1, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void arena_reset(Arena *arena) {
    if (!arena->blocks) return;
    if (!arena->blocks->next) {
        ASAN_POISON_MEMORY_REGION(arena->blocks->bytes, arena->blocks->used);
        arena->blocks->used = 0;
        return;
    }
    size_t capacity = 0;
    for (const ArenaBlock *block = arena->blocks; block; block = block->next) {
        capacity += block->capacity;
    }
    arena_free(arena);
    arena->blocks = block_create(arena->allocator, capacity);
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        ASAN_UNPOISON_MEMORY_REGION(arena->blocks->bytes, arena->blocks->capacity);
        memory_free(arena->allocator, arena->blocks);
        arena->blocks = next;
    }
}
