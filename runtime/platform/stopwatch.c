#include "platform/stopwatch.h"

#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double stopwatch_wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double stopwatch_thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}
