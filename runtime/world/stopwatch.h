// Where a tick's time goes, for the workbench. Nothing in play may depend on it.
#pragma once

#include "world/systems.h"

/// The systems' slots follow the first two, in their own order.
enum {
    STOPWATCH_BODIES,
    STOPWATCH_SCRIPTS,
    STOPWATCH_FIRST_SYSTEM,
    STOPWATCH_SLOTS = STOPWATCH_FIRST_SYSTEM + MOST_SYSTEMS
};

typedef struct Stopwatch {
    double (*now)(void); ///< Seconds; null while nobody is looking.
    double seconds[STOPWATCH_SLOTS];
} Stopwatch;

const char *world_timing_name(const GoreWorld *world, int slot);

/// Runs `...`, and adds the time that it takes to a slot.
#define TIMED(world, slot, ...)                                                                    \
    do {                                                                                           \
        Stopwatch *watch_ = &(world)->stopwatch;                                                   \
        double start_ = watch_->now ? watch_->now() : 0;                                           \
        __VA_ARGS__;                                                                               \
        if (watch_->now) watch_->seconds[slot] += watch_->now() - start_;                          \
    } while (0)

/// As FOR_EACH_SYSTEM, with each system's time added to its own slot.
#define TIME_EACH_SYSTEM(world, hook, ...)                                                         \
    FOR_EACH_SYSTEM(world, hook, TIMED(world, STOPWATCH_FIRST_SYSTEM + index_, __VA_ARGS__))
