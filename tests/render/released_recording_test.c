// The one input in release 0.1.0's recording that raises no event. releases_test.py has the rest.
#include "tests/support/testing.h"

#include "app/replay/replay.h"
#include "world/world_state.h"

TEST(a_version_1_recording_sets_the_gore_levels_that_it_did) {
    char path[] = "tests/releases/0.1.0/session.rec", *files[] = {path};
    Options options = {.files = files, .file_count = 1, .threads = 1};
    Replay replay;
    assert_true(replay_open(&replay, &options));
    // Seconds into the recording: before its first `gore_level`, between the two, and after both.
    const double times[] = {1.26, 1.62, 1.98};
    const GoreLevel levels[] = {GORE_LEVEL_FULL, GORE_LEVEL_REDUCED, GORE_LEVEL_NONE};
    for (int i = 0; i < COUNT_OF(times); i++) {
        replay_until(&replay, times[i]);
        assert_int_equal(replay.inputs.world->gore_level, levels[i]);
    }
    replay_close(&replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_recording_sets_the_gore_levels_that_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
