// What blood that stays costs, in CPU time, as the number of stains grows in one room.
#include "base/random.h"
#include "tests/support/blood_world.h"
#include "world/blood_supply.h"

#include <stdio.h>
#include <time.h>

enum { REPEATS = 9, STEPS = 120 };
/// Ten times the splats may cost at most this many times as much.
static const double growth_target = 1.5;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef struct Costs {
    double frame; ///< Milliseconds for a tick and its draw list.
    uint32_t patches, triangles;
} Costs;

static Costs measure(GoreWorld *world) {
    Costs costs = {.frame = INFINITY};
    for (int i = 0; i < REPEATS; i++) {
        double start = cpu_milliseconds();
        for (int step = 0; step < STEPS; step++) {
            gore_world_tick(world);
            gore_world_draw_list(world);
        }
        costs.frame = fmin(costs.frame, (cpu_milliseconds() - start) / STEPS);
    }
    const GoreBloodList *blood = gore_world_draw_list(world)->blood;
    for (; blood && costs.patches < blood->patch_count; costs.patches++)
        costs.triangles += blood->patches[costs.patches]->vertex_count / 3;
    return costs;
}

static Costs splat_and_measure(GoreWorld *world, Random *random, int from, int to) {
    double start = cpu_milliseconds();
    for (int i = from; i < to; i++) {
        Vec3 point = v3(random_between(random, -4, 4), 0, random_between(random, -4, 4));
        blood_deposit(world, point, v3(0, 1, 0), v3(2, -3, 1), 0.01e-6f, v3(0.2f, 0, 0), 1);
    }
    double each = (cpu_milliseconds() - start) * 1e3 / (to - from);
    Costs costs = measure(world);
    printf("%6d splats (%.1f us each): %5u patches, %5u triangles, %.3f ms a frame\n", to, each,
           costs.patches, costs.triangles, costs.frame);
    return costs;
}

static void time_pour(float height, const char *name) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_pour(world, v3(0, height, 0), 2, 1);
    double start = cpu_milliseconds();
    blood_world_pour(world, v3(0, height, 0), 4, 2);
    double each = (cpu_milliseconds() - start) / 120;
    printf("%s: %u fluid particles, %.3f ms a step\n", name,
           gore_world_blood_totals(world)->fluid_particle_count, each);
    gore_world_destroy(world);
}

int main(void) {
    GoreWorld *world = blood_world_open(&test_allocator);
    Random random = random_stream(1, 1);
    printf("no blood: %.4f ms a frame\n", measure(world).frame);
    Costs fewer = splat_and_measure(world, &random, 0, 10000);
    Costs more = splat_and_measure(world, &random, 10000, 100000);
    gore_world_destroy(world);
    time_pour(1.5f, "2 litres a second from 1.5 m");
    double growth = fmax(more.frame / fewer.frame, (double)more.triangles / fewer.triangles);
    printf("ten times the splats cost %.2f times as much (at most %.1f)\n", growth, growth_target);
    return growth > growth_target;
}
