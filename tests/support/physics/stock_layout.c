#include "tests/support/physics/stock_layout.h"

#include "tests/support/bench_report.h"

StockWorld *stock_layout_start(const Layout *layout) {
    StockWorld *world = stock_world_create(v3(0, -TEST_GRAVITY, 0));
    stock_world_add_level(world, &layout->ground);
    for (int i = 0; i < layout->count; i++) {
        stock_world_add_ragdoll(world, layout->humans[i].links, HUMAN_LINKS);
        stock_world_push(world, i * HUMAN_LINKS + HUMAN_CHEST, layout->kicks[i]);
    }
    return world;
}

double stock_layout_run(StockWorld *world, int steps) {
    double start = stopwatch_thread_seconds();
    for (int i = 0; i < steps; i++) stock_world_step(world);
    return stopwatch_thread_seconds() - start;
}
