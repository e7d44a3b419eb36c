// Replays the fuzzers' saved cases: their seeds, and each input that once broke something.
#include "platform/file.h"
#include "tests/support/fuzzing/fuzz_checks.h"
#include "tests/support/testing.h"

static void replay(const char *folder, void (*check)(const uint8_t *, size_t)) {
    Listed found = list_folder(folder);
    for (int i = 0; i < found.count; i++) {
        Arena arena = {.allocator = &test_allocator};
        Bytes bytes;
        assert_true(file_read(NULL, &arena, found.paths[i], 1 << 20, &bytes, &(Error){0}));
        check(bytes.data, bytes.size);
        arena_free(&arena);
    }
}

TEST(saved_models_are_refused_or_sound) {
    replay("tests/fuzz/cases/gltf", fuzz_gltf);
}

TEST(saved_cuts_give_sound_pieces) {
    replay("tests/fuzz/cases/cutter", fuzz_cutter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_models_are_refused_or_sound),
        cmocka_unit_test(saved_cuts_give_sound_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
