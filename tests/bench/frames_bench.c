// The dearest frame of each action: one tick and its draw list, on one thread, in a world that has
// done nothing before. Each is held against stock Bullet's step for 500 awake ragdolls.
//
//   --only ACTION   one of those in frames.lua
//   --model FILE    that character, in place of the stock zombie and a generated one with no clips
//   --runs N        the least of N runs is taken, to leave out the machine's own hitches
//   --ours          without stock Bullet, and so without its targets
//   --json FILE
#include "tests/support/bench_report.h"
#include "tests/support/models/tube_rig.h"
#include "tests/support/physics/stock_layout.h"
#include "tests/support/worlds/host_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Action {
    const char *name, *title;
    double times; ///< How many such frames must fit into one step of the baseline.
    bool borrows; ///< Its subject has no clips of its own.
    bool batches; ///< The frame is drawn as batches.
} Action;

static const Action actions[] = {
    {"spawn", "first spawn", .times = 16},
    {"hit", "first hit, with borrowed clips", .times = 16, .borrows = true},
    {"glory", "first glory kill", .times = 16},
    {"clips", "first kill from clips", .times = 16},
    {"shotgun", "shotgun kill", .times = 16},
    {"wounding", "20 wounding blasts, cuts and blows", .times = 16},
    {"sword", "sword cut", .times = 16},
    {"xray", "X-ray", .times = 16},
    {"gib", "gib on 500,000 triangles", .times = 16},
    {"grenade", "grenade in a crowd of 30", .times = 8},
    {"heap", "shot into a resting heap of 150", .times = 8},
    {"fire", "20 burn to death", .times = 8},
    {"shock", "10 are electrocuted", .times = 8},
    {"frost", "one freezes and shatters", .times = 16},
    {"massacre", "500 shot in one tick", .times = 1},
    {"shotgun_in_20", "batches of 20: shotgun kill", .times = 8, .batches = true},
    {"grenade_in_20", "batches of 20: grenade", .times = 4, .batches = true},
};

static void define_hills(GoreWorld *world) {
    enum { CELLS = 500, SIDE = CELLS + 1 };
    GoreVec3 *positions = MEMORY_NEW(&test_allocator, GoreVec3, SIDE * SIDE);
    uint32_t *indices = MEMORY_NEW(&test_allocator, uint32_t, 6 * CELLS * CELLS);
    EXPECT(positions && indices, "out of memory");
    GoreModelDef def = gore_model_def();
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            float x = (float)column - CELLS / 2.0f, z = (float)row - CELLS / 2.0f;
            uint32_t at = def.vertex_count++;
            positions[at] = (GoreVec3){x, 0.15f * sinf(0.8f * x) * sinf(z), z};
            const uint32_t cell[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
            for (int i = 0; row < CELLS && column < CELLS && i < COUNT_OF(cell); i++)
                indices[def.index_count++] = cell[i];
        }
    }
    def.positions = positions;
    def.indices = indices;
    EXPECT_OK(world, gore_model_define(world, "hills", &def));
    memory_free(&test_allocator, positions);
    memory_free(&test_allocator, indices);
}

static GoreWorld *open_world(const Action *action, const char *model) {
    char source[2048];
    GoreWorldDef def = gore_world_def();
    def.search_paths = (const char *[]){"tests/bench", "."};
    def.search_path_count = 2;
    GoreWorld *world = host_world_open(&def);
    if (strcmp(action->name, "gib") == 0) define_hills(world);
    if (action->borrows && !model) {
        TubeRig *rig = tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
        host_world_define(world, model = "person", &rig->model);
        tube_rig_destroy(rig);
    }
    snprintf(source, sizeof source,
             "gore.enemy('subject', { %s = [[%s]], height = 1.8 })\nrequire('frames')('%s')",
             model ? "model" : "extends", model ? model : "zombie", action->name);
    EXPECT_OK(world, host_world_load(world, source));
    EXPECT_OK(world, gore_world_start_scene(world));
    return world;
}

/// Milliseconds.
static double dearest_frame(const Action *action, const char *model) {
    GoreWorld *world = open_world(action, model);
    double dearest = 0;
    bool timing = false;
    do {
        const GoreBatchList *batches = NULL;
        double start = stopwatch_thread_seconds();
        gore_world_tick(world);
        EXPECT(action->batches ? gore_world_batches(world, NULL, &batches) == GORE_OK
                               : gore_world_draw_list(world) != NULL,
               "%s", gore_world_error(world));
        double milliseconds = 1e3 * (stopwatch_thread_seconds() - start);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
            if (event->type == GORE_EVENT_CUSTOM) timing = strcmp(event->name, "begin") == 0;
        }
        if (timing) dearest = fmax(dearest, milliseconds);
    } while (gore_world_scene_is_running(world));
    gore_world_destroy(world);
    EXPECT(dearest > 0, "\"%s\" timed nothing", action->name);
    return dearest;
}

int main(int argc, char **argv) {
    enum { RAGDOLLS = 500, TURNS = COUNT_OF(actions) };
    BenchReport report =
        bench_open("dearest frames, against stock Bullet's awake field step", argc, argv);
    const char *only = bench_option(&report, "--only", NULL);
    const char *model = bench_option(&report, "--model", NULL);
    long runs = strtol(bench_option(&report, "--runs", "3"), NULL, 10);
    Layout layout = layout_make(LAYOUT_FIELD, RAGDOLLS);
    StockWorld *stock = bench_has_flag(&report, "--ours") ? NULL : stock_layout_start(&layout);
    double frames[TURNS], stock_seconds = 0;
    for (int i = 0; i < TURNS; i++) {
        frames[i] = INFINITY;
        for (long run = 0; run < runs && (!only || strcmp(only, actions[i].name) == 0); run++)
            frames[i] = fmin(frames[i], dearest_frame(&actions[i], model));
        // Stock Bullet takes its turns between ours, so that both meet the same machine.
        if (stock) stock_seconds += stock_layout_run(stock, AWAKE_STEPS / TURNS);
    }
    int stock_steps = AWAKE_STEPS / TURNS * TURNS, measured = 0;
    double step = stock ? 1e3 * stock_seconds / stock_steps : NAN;
    for (int i = 0; i < TURNS; i++) {
        if (isinf(frames[i])) continue;
        bench_compare(&report, actions[i].title, "ms", frames[i], step, actions[i].times);
        measured++;
    }
    report.failed |= measured == 0;
    stock_world_destroy(stock);
    layout_free(&layout);
    return bench_close(&report);
}
