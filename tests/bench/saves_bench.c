// What a save costs in time and bytes: for one kill, for a living horde and after a massacre.
#include "tests/support/bench_report.h"
#include "tests/support/worlds/saved_world.h"

#include <gore/internal/snapshot.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, HORDE = 500, HORDE_ROW = 25, TICKS_TO_REST = 360, TICKS_OF_TRUCK = 900 };

static void add_row(BenchReport *report, const char *scene, const char *measure, const char *unit,
                    double value) {
    char name[96];
    snprintf(name, sizeof name, "%s: %s", scene, measure);
    bench_bound(report, name, unit, value, INFINITY);
}

/// Destroys the world.
static void measure(BenchReport *report, const char *scene, GoreWorld *world) {
    double saving = INFINITY, restoring = INFINITY, keeping = INFINITY;
    size_t size = 0;
    for (int i = 0; i < ROUNDS; i++) {
        double start = stopwatch_thread_seconds();
        gore_snapshot_free(gore_snapshot_take(world, NULL));
        double kept = stopwatch_thread_seconds();
        Save save = save_world(world);
        double saved = stopwatch_thread_seconds();
        restore_world(world, save);
        restoring = fmin(restoring, stopwatch_thread_seconds() - saved);
        saving = fmin(saving, saved - kept);
        keeping = fmin(keeping, kept - start);
        size = save.size;
        free(save.bytes);
    }
    add_row(report, scene, "size", "KiB", (double)size / 1024);
    add_row(report, scene, "save", "ms", saving * 1e3);
    add_row(report, scene, "restore", "ms", restoring * 1e3);
    add_row(report, scene, "kept for a repeat", "ms", keeping * 1e3);
    gore_world_destroy(world);
}

int main(int count, char **arguments) {
    BenchReport report = bench_open("saves", count, arguments);
    GoreWorld *world = host_world_open(NULL);
    host_world_shoot(world, host_world_spawn(world, "zombie", (GoreVec3){0}), "chest", 110);
    for (int i = 0; i < TICKS_TO_REST; i++) gore_world_tick(world);
    measure(&report, "one kill", world);

    world = host_world_open(NULL);
    for (int i = 0; i < HORDE; i++)
        host_world_spawn(world, "zombie",
                         (GoreVec3){(float)(i % HORDE_ROW), 0, (float)i / HORDE_ROW});
    measure(&report, "500 living", world);

    world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, "require('scenes.truck')"));
    EXPECT_OK(world, gore_world_start_scene(world));
    for (int i = 0; i < TICKS_OF_TRUCK; i++) gore_world_tick(world);
    measure(&report, "the truck", world);
    return bench_close(&report);
}
