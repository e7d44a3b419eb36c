// Saved games. Most changes are made inside the envelope, whose checksum would refuse them all.
#include "tests/fuzz/fuzzer.h"
#include "tests/support/fuzzing/fuzz_saves.h"

#include <string.h>

static size_t mutate(uint8_t *bytes, size_t size, size_t capacity, void *context) {
    (void)context;
    return LLVMFuzzerMutate(bytes, size, capacity);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    enum { INPUTS_FOR_A_BROKEN_ENVELOPE = 32 };
    Text mutated = {.allocator = &test_allocator};
    bool inside = seed % INPUTS_FOR_A_BROKEN_ENVELOPE != 0 &&
                  mutate_save(bytes, size, mutate, NULL, &mutated) && mutated.length <= capacity;
    if (inside) memcpy(bytes, mutated.characters, mutated.length);
    size = inside ? mutated.length : LLVMFuzzerMutate(bytes, size, capacity);
    text_free(&mutated);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static GoreWorld *world;
    if (!world) world = host_world_open(NULL);
    fuzz_save(world, bytes, size);
    return 0;
}
