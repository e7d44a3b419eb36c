// Replays the fuzzers' saved cases: their seeds, and each input that once broke something.
#include "platform/file.h"
#include "tests/support/fuzzing/fuzz_checks.h"
#include "tests/support/testing.h"

#include <glob.h>

static void replay(const char *pattern, void (*check)(const uint8_t *, size_t)) {
    glob_t found;
    EXPECT(glob(pattern, 0, NULL, &found) == 0, "no file matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Arena arena = {.allocator = &test_allocator};
        Bytes bytes;
        assert_true(file_read(NULL, &arena, found.gl_pathv[i], 1 << 20, &bytes, &(Error){0}));
        check(bytes.data, bytes.size);
        arena_free(&arena);
    }
    globfree(&found);
}

TEST(saved_models_are_refused_or_sound) {
    replay("tests/fuzz/cases/gltf/*", fuzz_gltf);
}

TEST(saved_cuts_give_sound_pieces) {
    replay("tests/fuzz/cases/cutter/*", fuzz_cutter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_models_are_refused_or_sound),
        cmocka_unit_test(saved_cuts_give_sound_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
