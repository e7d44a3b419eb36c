// What batches cost a host each frame: for bodies that move, and for bodies at rest.
#include "tests/support/bench_report.h"
#include "tests/support/worlds/host_world.h"

enum { BODIES = 20, FRAMES = 30 };

static double milliseconds_a_frame(GoreWorld *world) {
    double seconds = 0;
    for (int frame = -1; frame < FRAMES; frame++) {
        const GoreBatchList *list = NULL;
        host_world_run(world, 1);
        double start = stopwatch_thread_seconds();
        EXPECT_OK(world, gore_world_batches(world, NULL, &list));
        if (frame >= 0) seconds += stopwatch_thread_seconds() - start;
    }
    return 1e3 * seconds / FRAMES;
}

int main(int count, char **arguments) {
    BenchReport report = bench_open("batches", count, arguments);
    GoreWorld *world = host_world_open(NULL);
    GoreActorId zombies[BODIES];
    for (int i = 0; i < BODIES; i++)
        zombies[i] = host_world_spawn(world, "zombie", (GoreVec3){2 * (float)i, 0, 0});
    bench_bound(&report, "20 zombies standing", "ms", milliseconds_a_frame(world), INFINITY);
    for (int i = 0; i < BODIES; i++) {
        host_world_shoot(world, zombies[i], "torso", 10);
        EXPECT_OK(world, gore_actor_sever(world, zombies[i], "head", NULL, NULL));
    }
    double falling = milliseconds_a_frame(world);
    bench_bound(&report, "all shot and beheaded at once", "ms", falling, INFINITY);
    for (int second = 0; second < 30; second++) host_world_run(world, 60);
    bench_compare(&report, "at rest and drying, against that", "ms", milliseconds_a_frame(world),
                  falling, 4);
    gore_world_destroy(world);
    return bench_close(&report);
}
