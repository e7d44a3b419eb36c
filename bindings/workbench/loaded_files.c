// The files behind a load, for recordings.
#include "bindings/vm/vm.h"

#include <gore/internal/loaded_files.h>

#include <string.h>

enum { LARGEST_HASHED_BYTES = 1 << 30 };

const char *gore_workbench_next_file(const GoreWorld *world, uint32_t *place) {
    const Scripts *scripts = world_scripts(world);
    while (*place < (uint32_t)scripts->watched.count) {
        const WatchedFile *file = &scripts->watched.items[(*place)++];
        if (file->stamp) return file->path;
    }
    return NULL;
}

uint64_t gore_workbench_hash_file(const char *path) {
    const GoreAllocator allocator = {0};
    Arena arena = {.allocator = &allocator};
    Bytes bytes;
    Error error;
    bool read = file_read(NULL, &arena, path, LARGEST_HASHED_BYTES, &bytes, &error);
    uint64_t hash = read ? hash_bytes(bytes.data, bytes.size, 0) : 0;
    arena_free(&arena);
    return hash;
}

uint64_t gore_workbench_hash_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

void gore_workbench_reload(GoreWorld *world) {
    vm_reload(world_scripts(world));
}
