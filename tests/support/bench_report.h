// What the benchmarks share: clocks, options, and a table of results that can be saved as JSON.
#pragma once

#include "platform/stopwatch.h"

#include <stdbool.h>

typedef struct BenchReport {
    int argument_count;
    char **arguments;
    struct json_t *document;
    bool failed;
} BenchReport;

/// Prints the table's heading. Takes `main`'s arguments, and saves to FILE given `--json FILE`.
BenchReport bench_open(const char *name, int argument_count, char **arguments);
bool bench_has_flag(const BenchReport *report, const char *flag);
/// The argument after `flag`, or else `fallback`.
const char *bench_option(const BenchReport *report, const char *flag, const char *fallback);

/// A cost beside a baseline's. It fails unless the baseline costs at least `times` as much; 0 sets
/// no target. A baseline of NAN was not measured, and is not judged.
void bench_compare(BenchReport *report, const char *measure, const char *unit, double ours,
                   double baseline, double times);
/// A figure that fails above `most`; INFINITY sets no target.
void bench_bound(BenchReport *report, const char *measure, const char *unit, double ours,
                 double most);
/// Saves the JSON if it was asked for, and returns the exit status.
int bench_close(BenchReport *report);
