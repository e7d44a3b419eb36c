// Crowds of ragdolls on both of Gore's back ends and in stock Bullet, by turns in one run: the
// time of a step, and how well each holds its bodies together.
//
//   --layout field|pile|terrain|heap   one layout
//   --ragdolls N                       another number, with no targets
//   --ours                             without stock Bullet
//   --awake                            stop after the first 120 steps
//   --json FILE
#include "platform/thread_pool.h"
#include "tests/support/bench_report.h"
#include "tests/support/physics/stock_layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ALL_STEPS = 10 * STEPS_PER_SECOND, STEPS_IN_A_TURN = 10 };

static const struct {
    const char *name;
    int count, steps;
    double awake_times, mean_times, two_thread_times;
} layouts[LAYOUT_KIND_COUNT] = {
    {"field", 500, ALL_STEPS, 10, 15, 1.6},
    {"pile", 500, ALL_STEPS, 5, 15, 1.6},
    {"terrain", 500, ALL_STEPS, 3, 0, 1.6},
    {"heap", 160, AWAKE_STEPS, 5, 0, 1.3},
};

static const struct {
    const char *name, *unit;
    double scale;
} flaw_kinds[FLAW_COUNT] = {
    {"joint gap", "mm", 1e3}, {"limit violation", "deg", 180 / PI}, {"penetration", "mm", 1e3}};

typedef struct Side {
    Physics *physics; ///< Null for stock Bullet.
    double awake_seconds, seconds;
    Flaws flaws;
    int still_awake;
} Side;

typedef struct Run {
    BenchReport *report;
    Layout layout;
    int steps;
    bool has_stock;
    GorePhysics reported;
} Run;

static void compare(const Run *run, const char *measure, const char *detail, const char *unit,
                    double ours, double baseline, double times) {
    char name[80];
    snprintf(name, sizeof name, "%s, %s: %s%s", layouts[run->layout.kind].name,
             physics_names[run->reported], measure, detail);
    bench_compare(run->report, name, unit, ours, baseline,
                  run->layout.count == layouts[run->layout.kind].count ? times : 0);
}

static void report_sides(const Run *run, const Side *ours, const Side *stock) {
    // The Bullet back end must hold its bodies together better than stock, at any speed.
    double is_wide = run->reported == GORE_PHYSICS_WIDE, known = run->has_stock ? 1 : NAN;
    compare(run, "awake", "", "ms", ours->awake_seconds * 1e3 / AWAKE_STEPS,
            known * stock->awake_seconds * 1e3 / AWAKE_STEPS,
            is_wide * layouts[run->layout.kind].awake_times);
    if (run->steps == ALL_STEPS)
        compare(run, "mean over 10 s", "", "ms", ours->seconds * 1e3 / ALL_STEPS,
                known * stock->seconds * 1e3 / ALL_STEPS,
                is_wide * layouts[run->layout.kind].mean_times);
    compare(run, "awake at the end", "", "", ours->still_awake, known * stock->still_awake, 0);
    for (int i = 0; i < FLAW_COUNT; i++) {
        double scale = flaw_kinds[i].scale, each = scale / ours->flaws.samples;
        compare(run, flaw_kinds[i].name, ", mean", flaw_kinds[i].unit, ours->flaws.sum[i] * each,
                known * stock->flaws.sum[i] * each, 1);
        compare(run, flaw_kinds[i].name, ", worst", flaw_kinds[i].unit,
                ours->flaws.worst[i] * scale, known * stock->flaws.worst[i] * scale, 1);
    }
}

static void race_stock(Run *run) {
    Layout *layout = &run->layout;
    Side sides[2] = {0}, stock = {0};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        scene_back_end = (GorePhysics)i;
        sides[i].physics = layout_start(layout, &test_allocator, NULL);
    }
    StockWorld *world = run->has_stock ? stock_layout_start(layout) : NULL;
    Rigid *poses = MEMORY_NEW(&test_allocator, Rigid, layout->count * HUMAN_LINKS);
    EXPECT(poses, "out of memory");
    for (int done = STEPS_IN_A_TURN; done <= run->steps; done += STEPS_IN_A_TURN) {
        for (Side *ours = sides; ours < sides + COUNT_OF(sides); ours++) {
            double start = stopwatch_thread_seconds();
            scene_run(ours->physics, STEPS_IN_A_TURN);
            ours->seconds += stopwatch_thread_seconds() - start;
            layout_read_poses(layout, ours->physics, poses);
            layout_measure(layout, poses, &ours->flaws);
            if (done == AWAKE_STEPS) ours->awake_seconds = ours->seconds;
        }
        if (!world) continue;
        stock.seconds += stock_layout_run(world, STEPS_IN_A_TURN);
        for (int i = 0; i < layout->count * HUMAN_LINKS; i++) poses[i] = stock_world_pose(world, i);
        layout_measure(layout, poses, &stock.flaws);
        if (done == AWAKE_STEPS) stock.awake_seconds = stock.seconds;
    }
    for (int i = 0; world && i < layout->count; i++)
        stock.still_awake += stock_world_is_awake(world, i * HUMAN_LINKS);
    for (int i = 0; i < COUNT_OF(sides); i++) {
        run->reported = (GorePhysics)i;
        sides[i].still_awake = physics_counts(sides[i].physics).awake_ragdolls;
        report_sides(run, &sides[i], &stock);
        physics_destroy(sides[i].physics);
    }
    memory_free(&test_allocator, poses);
    stock_world_destroy(world);
}

/// Two threads against one, by the clock on the wall.
static void race_threads(Run *run) {
    run->reported = scene_back_end = GORE_PHYSICS_WIDE;
    ThreadPool *pool = thread_pool_create(&test_allocator, 2);
    const Jobs *jobs = thread_pool_jobs(pool);
    Physics *worlds[] = {layout_start(&run->layout, &test_allocator, NULL),
                         layout_start(&run->layout, &test_allocator, jobs)};
    double seconds[2] = {0};
    for (int turn = 0; turn < 2 * AWAKE_STEPS / STEPS_IN_A_TURN; turn++) {
        double start = stopwatch_wall_seconds();
        scene_run(worlds[turn % 2], STEPS_IN_A_TURN);
        seconds[turn % 2] += stopwatch_wall_seconds() - start;
    }
    compare(run, "awake, two threads against one", "", "ms", seconds[1] * 1e3 / AWAKE_STEPS,
            seconds[0] * 1e3 / AWAKE_STEPS,
            sysconf(_SC_NPROCESSORS_ONLN) > 1 ? layouts[run->layout.kind].two_thread_times : 0);
    for (int i = 0; i < 2; i++) physics_destroy(worlds[i]);
    thread_pool_destroy(pool);
}

int main(int argc, char **argv) {
    BenchReport report = bench_open("ragdolls, against stock Bullet", argc, argv);
    const char *only = bench_option(&report, "--layout", NULL);
    const char *number = bench_option(&report, "--ragdolls", NULL);

    bool ran = false;
    for (int kind = 0; kind < LAYOUT_KIND_COUNT; kind++) {
        int count = number ? (int)strtol(number, NULL, 10) : layouts[kind].count;
        if (count <= 0 || (only && strcmp(only, layouts[kind].name) != 0)) continue;
        Run run = {&report, layout_make((LayoutKind)kind, count),
                   bench_has_flag(&report, "--awake") ? AWAKE_STEPS : layouts[kind].steps,
                   !bench_has_flag(&report, "--ours"), GORE_PHYSICS_WIDE};
        race_stock(&run);
        race_threads(&run);
        layout_free(&run.layout);
        ran = true;
    }
    if (!ran)
        fputs("--layout is field, pile, terrain or heap, and --ragdolls is above 0\n", stderr);
    report.failed |= !ran;
    return bench_close(&report);
}
