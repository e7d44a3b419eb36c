// Where a tick's time goes, for the workbench and for the host's profiler. Nothing in play may
// depend on it.
#pragma once

#include "world/systems.h"

#include <gore/profiler.h>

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

/// Tells the profiler that a zone begins or ends.
void profiler_mark(const GoreProfilerDef *profiler, const char *name, bool begins);

const char *world_timing_name(const GoreWorld *world, int slot);

/// Runs `...` as a zone of the host's profiler.
#define PROFILED(world, name, ...)                                                                 \
    do {                                                                                           \
        if ((world)->profiler.begin) profiler_mark(&(world)->profiler, name, true);                \
        __VA_ARGS__;                                                                               \
        if ((world)->profiler.begin) profiler_mark(&(world)->profiler, name, false);               \
    } while (0)

/// The same, and adds the time that it takes to a slot.
#define TIMED(world, slot, ...)                                                                    \
    do {                                                                                           \
        Stopwatch *watch_ = &(world)->stopwatch;                                                   \
        double start_ = watch_->now ? watch_->now() : 0;                                           \
        PROFILED(world, world_timing_name(world, slot), __VA_ARGS__);                              \
        if (watch_->now) watch_->seconds[slot] += watch_->now() - start_;                          \
    } while (0)

/// As FOR_EACH_SYSTEM, with each system's time added to its own slot.
#define TIME_EACH_SYSTEM(world, hook, ...)                                                         \
    FOR_EACH_SYSTEM(world, hook, TIMED(world, STOPWATCH_FIRST_SYSTEM + index_, __VA_ARGS__))
