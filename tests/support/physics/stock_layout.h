// A layout of ragdolls in stock Bullet. Only benchmarks can link this.
#pragma once

#include "tests/bench/baseline/stock_world.h"
#include "tests/support/physics/ragdoll_layout.h"

/// A world that holds the layout, which must outlive it.
StockWorld *stock_layout_start(const Layout *layout);
/// Runs `steps` steps, and returns the processor seconds that they took. The mean of a field's
/// first AWAKE_STEPS is the "awake field step" that whole-step targets are shares of.
double stock_layout_run(StockWorld *world, int steps);
