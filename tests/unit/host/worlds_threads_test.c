// Worlds share nothing, so each plays on its own thread just as it would alone.
#include "tests/support/testing.h"

#include "base/random.h"

#include <gore/gore.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { WORLD_COUNT = 3 };

typedef struct Game {
    uint64_t seed;
    GorePhysics physics;
    const char *broken_model;
    uint64_t outcome; ///< A hash of all that it saw.
    int deaths;
} Game;

static void note(Game *game, const char *text) {
    game->outcome = hash_bytes(text, strlen(text), game->outcome);
}

/// No assertions here: cmocka's belong to the main thread.
static void *play(void *context) {
    Game *game = context;
    GoreWorldDef def = gore_world_def();
    def.seed = game->seed;
    def.physics = game->physics;
    GoreWorld *world = NULL;
    gore_world_create(&def, &world);
    // Each world starts converters of its own, and must get their errors.
    GoreBodyDef level = gore_body_def();
    level.shape = GORE_SHAPE_MODEL;
    level.model = game->broken_model;
    for (int i = 0; i < 8; i++) {
        if (gore_body_create(world, &level, NULL) != GORE_OK) note(game, gore_world_error(world));
    }
    gore_actor_spawn(world, "zombie", NULL, NULL);
    GoreExplosionDef blast = gore_explosion_def();
    blast.position = (GoreVec3){0.5f, 0.5f, 0};
    gore_world_explode(world, &blast);
    for (int tick = 0; tick < 60; tick++) {
        gore_world_tick(world);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            note(game, gore_event_json(world, event));
            game->deaths += event->type == GORE_EVENT_DEATH;
        }
    }
    const GoreBatchList *list = NULL;
    gore_world_batches(world, NULL, &list);
    for (uint32_t i = 0; list && i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        game->outcome = hash_bytes(batch->vertices, batch->vertex_count * sizeof *batch->vertices,
                                   game->outcome);
    }
    gore_world_destroy(world);
    return NULL;
}

TEST(worlds_on_several_threads_play_as_they_do_alone) {
    static char paths[WORLD_COUNT][1024];
    static const char *const names[WORLD_COUNT] = {"a.dae", "longer_name.dae", "c.dae"};
    Game together[WORLD_COUNT], alone[WORLD_COUNT];
    pthread_t threads[WORLD_COUNT];
    for (int i = 0; i < WORLD_COUNT; i++) {
        snprintf(paths[i], sizeof paths[i], "%s", scratch_write(names[i], "<COLLADA", 8));
        together[i] = alone[i] = (Game){.seed = (uint64_t)i,
                                        .physics = i == 0 ? GORE_PHYSICS_WIDE : GORE_PHYSICS_BULLET,
                                        .broken_model = paths[i]};
    }
    for (int i = 0; i < WORLD_COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    for (int i = 0; i < WORLD_COUNT; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < WORLD_COUNT; i++) {
        play(&alone[i]);
        assert_int_equal(together[i].deaths, 1);
        assert_int_equal(together[i].outcome, alone[i].outcome);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_on_several_threads_play_as_they_do_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
