// A host's allocator fails, once or for good, while a world is made, loaded and peopled. It tries a
// seeded sample of the requests; GORE_MEMORY_TRIALS=5000 tries more.
#include "base/random.h"
#include "tests/support/testing.h"

#include <gore/gore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_TRIALS = 60, LARGE_BYTES = 600 };

static const char script[] = "gore.enemy('stick', { model = 'rigged.glb', health = 20 })\n"
                             "gore.enemy('stick'):on('spawn', function(it) it:parts() end)\n";

/// Most requests are Lua's, and small. They are counted apart, so that the others get their turn.
typedef struct Faulty {
    long requests[2], failing[2]; ///< Of small blocks, and of large.
    bool stays_failed, has_failed;
    long live_blocks;
} Faulty;

static void *reallocate(void *context, void *memory, size_t size) {
    Faulty *faulty = context;
    if (size == 0) {
        faulty->live_blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    int kind = size >= LARGE_BYTES;
    if (++faulty->requests[kind] == faulty->failing[kind] ||
        (faulty->stays_failed && faulty->has_failed)) {
        faulty->has_failed = true;
        return NULL;
    }
    faulty->live_blocks += memory == NULL;
    return realloc(memory, size);
}

static bool succeeded(GoreResult result, const GoreWorld *world, const Faulty *faulty) {
    if (result == GORE_OK) return true;
    EXPECT(faulty->has_failed, "%s", gore_world_error(world));
    EXPECT_CONTAINS(gore_world_error(world), "memory");
    return false;
}

static bool load_and_spawn(GoreWorld *world, const char *path, const Faulty *faulty) {
    GoreScriptDef def = gore_script_def();
    def.path = path;
    GoreActorId actor;
    return succeeded(gore_world_load(world, &def), world, faulty) &&
           succeeded(gore_actor_spawn(world, "stick", NULL, &actor), world, faulty) &&
           succeeded(gore_actor_ragdoll(world, actor, NULL), world, faulty);
}

static void try_once(const char *path, Faulty *faulty) {
    GoreWorldDef def = gore_world_def();
    def.allocator = (GoreAllocator){reallocate, faulty};
    def.search_paths = (const char *[]){"tests/fuzz/cases/gltf"};
    def.search_path_count = 1;
    def.max_actors = def.max_bodies = 8;
    GoreWorld *world = NULL;
    if (succeeded(gore_world_create(&def, &world), NULL, faulty)) {
        bool done = load_and_spawn(world, path, faulty);
        faulty->stays_failed = false;
        EXPECT(done || load_and_spawn(world, path, faulty), "with memory again: %s",
               gore_world_error(world));
        gore_world_destroy(world);
    }
    assert_int_equal(faulty->live_blocks, 0);
}

TEST(each_call_fails_with_a_message_leaks_nothing_and_works_once_memory_is_back) {
    char path[1024];
    snprintf(path, sizeof path, "%s", scratch_write("sticks.lua", script, strlen(script)));
    Faulty sound = {0};
    try_once(path, &sound);
    const char *asked = getenv("GORE_MEMORY_TRIALS");
    long trials = asked ? strtol(asked, NULL, 10) : USUAL_TRIALS, failures = 0;
    Random random = random_stream(3, 0);
    for (long trial = 0; trial < trials; trial++) {
        int kind = trial % 4 != 0;
        Faulty faulty = {.stays_failed = trial % 3 == 0};
        // Drawn from the end, where the model is built, more often than from the start.
        float share = sqrtf(random_between(&random, 0, 1));
        faulty.failing[kind] = 1 + (long)(share * (float)(sound.requests[kind] - 1));
        try_once(path, &faulty);
        failures += faulty.has_failed;
    }
    assert_true(failures > trials / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_call_fails_with_a_message_leaks_nothing_and_works_once_memory_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
