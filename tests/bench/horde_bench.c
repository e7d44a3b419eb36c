// Whole steps of a horde, against stock Bullet's step for 500 awake ragdolls in the same run; and
// what a living enemy costs in memory.
//
//   --only living|ragdolls|truck|massacre|skinning   one group of rows
//   --ours                                           without stock Bullet, and so without its
//   targets
//   --json FILE
#include "tests/support/bench_report.h"
#include "tests/support/physics/stock_layout.h"
#include "tests/support/worlds/horde_world.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { HORDE = 500, GREAT_HORDE = 5000, TURNS = 12, TICKS_IN_A_TURN = 20 };
enum { TRUCK_TICKS = 960, MASSACRE_TICKS = 300, SKINNING_REPEATS = 200 };
static const double living_times = 50, ragdoll_times = 8, truck_times = 12, skinning_times = 2;
static const double greatest_growth = 11, most_kibibytes = 16;

/// What a world holds, by the C library's count.
typedef struct Heap {
    double bytes;
    long requests;
} Heap;

static void *reallocate(void *context, void *memory, size_t size) {
    Heap *heap = context;
    heap->bytes -= (double)malloc_usable_size(memory);
    if (size == 0) {
        free(memory);
        return NULL;
    }
    heap->requests++;
    memory = realloc(memory, size);
    EXPECT(memory, "out of memory");
    heap->bytes += (double)malloc_usable_size(memory);
    return memory;
}

/// Stock Bullet takes its turns between ours, so that both meet the machine in the same moods.
typedef struct Baseline {
    Layout layout;
    StockWorld *world;
    double seconds;
    int steps;
} Baseline;

static void baseline_take_turn(Baseline *baseline, int steps) {
    if (!baseline->world || baseline->steps >= AWAKE_STEPS) return;
    baseline->seconds += stock_layout_run(baseline->world, steps);
    baseline->steps += steps;
}

/// Milliseconds.
static double baseline_step(Baseline *baseline) {
    baseline_take_turn(baseline, AWAKE_STEPS - baseline->steps);
    return baseline->world ? baseline->seconds * 1e3 / AWAKE_STEPS : NAN;
}

typedef struct Crowded {
    Heap heap;
    GoreWorld *world;
    double step, frame; ///< Mean milliseconds, without and with the draw list.
    long requests;
} Crowded;

static void crowded_open(Crowded *crowded, int count) {
    GoreWorldDef def = gore_world_def();
    def.allocator = (GoreAllocator){.reallocate = reallocate, .context = &crowded->heap};
    def.max_actors = (uint32_t)count;
    crowded->world = horde_world_crowd(&def, count, true);
    for (int i = 0; i < 2 * TICKS_IN_A_TURN; i++) {
        horde_world_run(crowded->world, 1);
        gore_world_draw_list(crowded->world);
    }
}

/// Each step also aims a ray into the crowd at chest height, which must find somebody.
static void crowded_take_turn(Crowded *crowded) {
    const double share = 1e3 / (TURNS * TICKS_IN_A_TURN);
    GoreCastDef aim = gore_cast_def();
    aim.from = gore_world_attacker(crowded->world)->eye;
    aim.to = (GoreVec3){aim.from.z / 4, 1, -aim.from.z};
    aim.radius = 0.3f;
    long requests = crowded->heap.requests;
    for (int i = 0; i < TICKS_IN_A_TURN; i++) {
        const GoreCastHit *hit = NULL;
        double start = stopwatch_thread_seconds();
        horde_world_run(crowded->world, 1);
        gore_world_cast(crowded->world, &aim, &hit);
        crowded->step += (stopwatch_thread_seconds() - start) * share;
        EXPECT(gore_world_draw_list(crowded->world) && hit && hit->part, "the ray hit nobody");
        crowded->frame += (stopwatch_thread_seconds() - start) * share;
    }
    crowded->requests += crowded->heap.requests - requests;
}

static void measure_living(Baseline *baseline, Crowded *few, Crowded *many) {
    crowded_open(few, HORDE);
    crowded_open(many, GREAT_HORDE);
    for (int turn = 0; turn < TURNS; turn++) {
        crowded_take_turn(few);
        crowded_take_turn(many);
        baseline_take_turn(baseline, AWAKE_STEPS / TURNS / 2);
    }
}

static void report_living(BenchReport *report, double stock, Crowded *few, Crowded *many) {
    bench_compare(report, "500 living: step", "ms", few->step, stock, living_times);
    bench_compare(report, "500 living: step and draw list", "ms", few->frame, stock, living_times);
    bench_bound(report, "5,000 against 500: step", "x", many->step / few->step, greatest_growth);
    bench_bound(report, "5,000 against 500: step and draw list", "x", many->frame / few->frame,
                greatest_growth);
    bench_bound(report, "5,000 against 500: memory", "x", many->heap.bytes / few->heap.bytes,
                greatest_growth);
    bench_bound(report, "memory for each living enemy", "KiB",
                (many->heap.bytes - few->heap.bytes) / (GREAT_HORDE - HORDE) / 1024,
                most_kibibytes);
    bench_bound(report, "allocations in 480 steady steps", "",
                (double)(few->requests + many->requests), 0);
    gore_world_destroy(few->world);
    gore_world_destroy(many->world);
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/// Milliseconds.
typedef struct Steps {
    double mean, percentile_99, worst;
} Steps;

static Steps time_steps(GoreWorld *world, int count, Baseline *baseline) {
    double times[TRUCK_TICKS], sum = 0;
    for (int i = 0; i < count; i++) {
        double start = stopwatch_thread_seconds();
        horde_world_run(world, 1);
        sum += times[i] = (stopwatch_thread_seconds() - start) * 1e3;
    }
    gore_world_destroy(world);
    // Not between steps: those that found the caches emptied would be the slowest hundredth.
    baseline_take_turn(baseline, AWAKE_STEPS / 4);
    qsort(times, (size_t)count, sizeof *times, compare_numbers);
    return (Steps){sum / count, times[count * 99 / 100], times[count - 1]};
}

static Steps measure_massacre(Baseline *baseline) {
    GoreWorld *world = horde_world_crowd(NULL, HORDE, true);
    horde_world_run(world, TICKS_IN_A_TURN);
    horde_world_shoot_all(world);
    return time_steps(world, MASSACRE_TICKS, baseline);
}

/// The baseline's field, in a whole world: 500 zombies are kicked over, and all keep full detail.
/// Returns the mean milliseconds of the steps in which they fall.
static double measure_ragdolls(Baseline *baseline) {
    GoreWorld *world = horde_world_from(
        NULL, "gore.scene(function()\n"
              "  gore.budget({ corpses = 500, awake_ragdolls = 500 })\n"
              "  for index = 0, 499 do\n"
              "    local x, z = index % 23 - 11, math.floor(index / 23) - 11\n"
              "    local heading, kick = math.random() * 2 * math.pi, 100 + math.random() * 150\n"
              "    local impulse = { kick * math.cos(heading), 0, kick * math.sin(heading) }\n"
              "    local zombie = gore.spawn('zombie', { position = { x * 2, 0, z * 2 } })\n"
              "    zombie:ragdoll({ part = 'chest', impulse = impulse })\n"
              "  end\n"
              "end)\n");
    horde_world_run(world, 1);
    EXPECT(gore_world_counts(world)->awake_ragdolls == HORDE, "they did not all fall");
    double seconds = 0;
    for (int done = 0; done < AWAKE_STEPS; done += TICKS_IN_A_TURN) {
        double start = stopwatch_thread_seconds();
        horde_world_run(world, TICKS_IN_A_TURN);
        seconds += stopwatch_thread_seconds() - start;
        baseline_take_turn(baseline, TICKS_IN_A_TURN / 2);
    }
    gore_world_destroy(world);
    return seconds * 1e3 / AWAKE_STEPS;
}

/// Linear-blend skinning as a textbook has it.
__attribute__((noinline)) static void skin_plainly(const GoreDrawItem *item, Vec3 *positions,
                                                   Vec3 *normals) {
    for (uint32_t i = 0; i < item->mesh->vertex_count; i++) {
        const GoreVertex *vertex = &item->mesh->vertices[i];
        GoreVec3 p = vertex->position, n = vertex->normal;
        Vec3 position = {{0}}, normal = {{0}};
        for (int j = 0; j < GORE_MAX_INFLUENCES && vertex->weights[j] > 0; j++) {
            const float *m = item->bones[vertex->bones[j]].m, weight = vertex->weights[j];
            for (int row = 0; row < 3; row++) {
                position.raw[row] +=
                    weight * (m[row] * p.x + m[4 + row] * p.y + m[8 + row] * p.z + m[12 + row]);
                normal.raw[row] += weight * (m[row] * n.x + m[4 + row] * n.y + m[8 + row] * n.z);
            }
        }
        positions[i] = position;
        normals[i] = v3_scale(normal, 1 / v3_length(normal));
    }
}

static void report_skinning(BenchReport *report) {
    GoreWorld *world = horde_world_crowd(NULL, 1, true);
    horde_world_run(world, TICKS_IN_A_TURN);
    const GoreDrawItem *item = gore_world_draw_list(world)->items[0];
    size_t count = item->mesh->vertex_count;
    Vec3 *ours = MEMORY_NEW(&test_allocator, Vec3, 4 * count), *plain = ours + 2 * count;
    EXPECT(ours, "out of memory");
    double our_seconds = INFINITY, plain_seconds = INFINITY;
    for (int i = 0; i < SKINNING_REPEATS; i++) {
        double start = stopwatch_thread_seconds();
        gore_draw_item_skin(item, (GoreVec3 *)ours, (GoreVec3 *)ours + count);
        double middle = stopwatch_thread_seconds();
        skin_plainly(item, plain, plain + count);
        plain_seconds = fmin(plain_seconds, stopwatch_thread_seconds() - middle);
        our_seconds = fmin(our_seconds, middle - start);
    }
    for (size_t i = 0; i < 2 * count; i++) EXPECT_NEAR_V3(ours[i], plain[i], 1e-4f);
    bench_compare(report, "skinning a vertex, against plain C", "ns",
                  our_seconds * 1e9 / (double)count, plain_seconds * 1e9 / (double)count,
                  skinning_times);
    memory_free(&test_allocator, ours);
    gore_world_destroy(world);
}

static bool wants(const BenchReport *report, const char *group) {
    return strcmp(bench_option(report, "--only", group), group) == 0;
}

int main(int argc, char **argv) {
    BenchReport report = bench_open("hordes, against stock Bullet's awake field step", argc, argv);
    Baseline baseline = {.layout = layout_make(LAYOUT_FIELD, HORDE)};
    bool living = wants(&report, "living"), drives = wants(&report, "truck");
    bool kills = wants(&report, "massacre"), skins = wants(&report, "skinning");
    bool falls = wants(&report, "ragdolls");
    if (!bench_has_flag(&report, "--ours") && (living || falls || drives || kills))
        baseline.world = stock_layout_start(&baseline.layout);
    Crowded few = {0}, many = {0};
    Steps truck = {0}, massacre = {0};
    if (living) measure_living(&baseline, &few, &many);
    double falling = falls ? measure_ragdolls(&baseline) : 0;
    if (drives)
        truck =
            time_steps(horde_world_open(NULL, "scripts/scenes/truck.lua"), TRUCK_TICKS, &baseline);
    if (kills) massacre = measure_massacre(&baseline);

    double stock = baseline_step(&baseline);
    if (living) report_living(&report, stock, &few, &many);
    if (falls)
        bench_compare(&report, "500 awake ragdolls: whole step", "ms", falling, stock,
                      ragdoll_times);
    if (drives) {
        bench_compare(&report, "truck: mean step", "ms", truck.mean, stock, 0);
        bench_compare(&report, "truck: 99th percentile", "ms", truck.percentile_99, stock,
                      truck_times);
    }
    if (kills) {
        bench_compare(&report, "500 shot at once: that step", "ms", massacre.worst, stock, 0);
        bench_compare(&report, "500 shot at once: mean over 5 s", "ms", massacre.mean, stock, 0);
    }
    if (skins) report_skinning(&report);
    report.failed |= !(living || falls || drives || kills || skins);
    stock_world_destroy(baseline.world);
    layout_free(&baseline.layout);
    return bench_close(&report);
}
