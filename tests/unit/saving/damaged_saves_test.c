// A short, seeded run of tests/fuzz/save_fuzz.c, and restores that run out of memory.
// GORE_SAVE_TRIALS=5000 tries more.
#include "base/random.h"
#include "tests/support/fuzzing/fuzz_saves.h"
#include "world/saving/snapshot.h"

#include <stdlib.h>
#include <string.h>

static long trial_count(long usual) {
    const char *asked = getenv("GORE_SAVE_TRIALS");
    return asked ? strtol(asked, NULL, 10) : usual;
}

/// Each section is as likely as any other, and its start more than its end. Most of a world's bytes
/// are blood's pictures, in which any value is valid.
static size_t damage(uint8_t *bytes, size_t size, size_t capacity, void *context) {
    enum { MOST_SECTIONS = 64, MOST_CHANGES = 12 };
    static const uint8_t telling[] = {0, 1, 0x7F, 0x80, 0xFF};
    Random *random = context;
    Archive sections = archive_reader(bytes, size), found[MOST_SECTIONS];
    const char *name = NULL;
    uint64_t count = 0;
    (void)capacity;
    while (count < MOST_SECTIONS && snapshot_next_section(&sections, &name, &found[count])) count++;
    for (uint64_t left = 1 + random_next(random) % MOST_CHANGES; count > 0 && left > 0; left--) {
        const Archive *section = &found[random_next(random) % count];
        double share = pow(random_unit(random), random_next(random) % 2 ? 1 : 4);
        uint8_t *byte =
            bytes + (section->at - bytes) + (size_t)(share * (double)archive_left(section));
        uint64_t roll = random_next(random), value = roll >> 8U;
        if (byte < bytes + size)
            *byte = roll % 3 == 0   ? telling[value % sizeof telling]
                    : roll % 3 == 1 ? (uint8_t)(*byte ^ 1U << value % 8)
                                    : (uint8_t)value;
    }
    return size;
}

TEST(damaged_sections_give_a_world_that_plays_and_leaks_nothing) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorldDef def = gore_world_def();
    def.allocator = counter.allocator;
    GoreWorld *world = host_world_open(&def);
    Listed cases = list_folder("tests/fuzz/cases/save");
    Text mutated = {.allocator = &test_allocator};
    long taken = 0, trials = trial_count(30);
    for (int i = 0; i < cases.count; i++) {
        Save save = save_read(cases.paths[i]);
        fuzz_save(world, save.bytes, save.size);
        for (long trial = 0; trial < trials; trial++) {
            Random random = random_stream((uint64_t)trial, i);
            if (!mutate_save(save.bytes, save.size, damage, &random, &mutated)) break;
            taken += fuzz_save(world, (const uint8_t *)mutated.characters, mutated.length);
        }
        free(save.bytes);
    }
    assert_true(taken > trials);
    text_free(&mutated);
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(without_memory_a_restore_fails_or_says_what_it_lost) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    GoreWorldDef def = gore_world_def();
    def.allocator = counter.allocator;
    GoreWorld *world = saved_scene_open(&def);
    Save save = save_read("tests/fuzz/cases/save/world_v1.save");
    EXPECT_OK(world, gore_world_restore(world, save.bytes, save.size, NULL, NULL));
    Random random = random_stream(5, 0);
    for (long trial = trial_count(240) / 20; trial > 0; trial--) {
        // The scripts make tens of thousands of requests, after the runtime's few hundred.
        counter.successes_left = (long)pow(2000, random_unit(&random));
        const char *losses = "";
        GoreResult result = gore_world_restore(world, save.bytes, save.size, NULL, &losses);
        counter.successes_left = -1;
        EXPECT_CONTAINS(result == GORE_OK ? losses : gore_world_error(world), "memory");
        host_world_run(world, 1);
    }
    free(save.bytes);
    gore_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_sections_give_a_world_that_plays_and_leaks_nothing),
        cmocka_unit_test(without_memory_a_restore_fails_or_says_what_it_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
