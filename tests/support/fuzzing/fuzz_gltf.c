#include "tests/support/fuzzing/fuzz_checks.h"

#include "tests/support/fuzzing/fuzz_cutting.h"
#include "tests/support/models/model_checks.h"

#include <stdlib.h>

/// A few bytes may ask for as much as the importer's limits allow, which would stall the search.
enum { LARGEST_BLOCK_BYTES = 4 << 20 };

static void *reallocate_sparingly(void *context, void *memory, size_t size) {
    (void)context;
    if (size > 0) return size <= LARGEST_BLOCK_BYTES ? realloc(memory, size) : NULL;
    free(memory);
    return NULL;
}

void fuzz_gltf(const uint8_t *bytes, size_t size) {
    static const GoreAllocator allocator = {.reallocate = reallocate_sparingly};
    static const uint8_t one_cut[] = {1, 0, 0, 0, 3, 200, 40, 90};
    Error error;
    Model *model = model_load(&allocator, NULL, scratch_write("fuzzed.glb", bytes, size), &error);
    if (!model) {
        EXPECT_CONTAINS(error.message, "fuzzed.glb: ");
        return;
    }
    expect_sound_model(model);
    fuzz_character(model, &(Choices){one_cut, one_cut + sizeof one_cut});
    model_destroy(model);
}
