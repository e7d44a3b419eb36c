// What blood that stays costs, in CPU time, as the number of stains grows in one room.
#include "base/random.h"
#include "features/blood/blood_supply.h"
#include "tests/support/bench_report.h"
#include "tests/support/worlds/blood_world.h"

enum { TURNS = 60, FRAMES_IN_A_TURN = 20 };
/// Ten times the splats may cost at most this many times as much.
static const double growth_target = 1.5;

typedef struct Room {
    GoreWorld *world;
    double splat; ///< Microseconds.
    double frame; ///< The least milliseconds for a tick and its draw list.
} Room;

static Room splatter(int count) {
    Room room = {.world = blood_world_open(&test_allocator), .frame = INFINITY};
    Random random = random_stream(1, 1);
    double start = stopwatch_thread_seconds();
    for (int i = 0; i < count; i++) {
        Vec3 point = v3(random_between(&random, -4, 4), 0, random_between(&random, -4, 4));
        blood_deposit(room.world, point, v3(0, 1, 0), v3(2, -3, 1), 0.01e-6f, v3(0.2f, 0, 0), 1);
    }
    room.splat = (stopwatch_thread_seconds() - start) * 1e6 / count;
    return room;
}

static void take_turn(Room *room) {
    double start = stopwatch_thread_seconds();
    for (int i = 0; i < FRAMES_IN_A_TURN; i++) {
        gore_world_tick(room->world);
        gore_world_draw_list(room->world);
    }
    room->frame = fmin(room->frame, (stopwatch_thread_seconds() - start) * 1e3 / FRAMES_IN_A_TURN);
}

static double count_triangles(const Room *room) {
    const GoreBloodList *blood = gore_world_draw_list(room->world)->blood;
    double corners = 0;
    for (uint32_t i = 0; blood && i < blood->patch_count; i++)
        corners += blood->patches[i]->vertex_count;
    return corners / 3;
}

static void time_pour(BenchReport *report) {
    GoreWorld *world = blood_world_open(&test_allocator);
    blood_world_pour(world, v3(0, 1.5f, 0), 2, 1);
    double start = stopwatch_thread_seconds();
    blood_world_pour(world, v3(0, 1.5f, 0), 4, 2);
    bench_bound(report, "a step, pouring 2 litres a second", "ms",
                (stopwatch_thread_seconds() - start) * 1e3 / 120, INFINITY);
    gore_world_destroy(world);
}

int main(int argc, char **argv) {
    BenchReport report = bench_open("blood on a floor", argc, argv);
    // A frame is mostly cache misses, which depend on what else runs; so the two take turns.
    Room fewer = splatter(10000), more = splatter(100000);
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(&fewer);
        take_turn(&more);
    }
    bench_bound(&report, "a small splat", "us", more.splat, INFINITY);
    bench_bound(&report, "a frame with 10,000 splats", "ms", fewer.frame, INFINITY);
    bench_bound(&report, "100,000 against 10,000: frame", "x", more.frame / fewer.frame,
                growth_target);
    bench_bound(&report, "100,000 against 10,000: triangles", "x",
                count_triangles(&more) / count_triangles(&fewer), growth_target);
    gore_world_destroy(fewer.world);
    gore_world_destroy(more.world);
    time_pour(&report);
    return bench_close(&report);
}
