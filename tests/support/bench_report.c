#include "tests/support/bench_report.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT_VERSION = 1 };
#define ROW_FORMAT "%-48s %10s %10s %-6s %8s %10s %s\n"

BenchReport bench_open(const char *name, int argument_count, char **arguments) {
    setenv("CMOCKA_TEST_ABORT", "1", 1); // Outside a test, cmocka otherwise exits without a word.
    printf(ROW_FORMAT, name, "ours", "baseline", "", "ratio", "target", "");
    json_t *document =
        json_pack("{si ss s[]}", "version", REPORT_VERSION, "benchmark", name, "rows");
    return (BenchReport){argument_count, arguments, document, false};
}

static int find_flag(const BenchReport *report, const char *flag) {
    for (int i = 1; i < report->argument_count; i++)
        if (strcmp(report->arguments[i], flag) == 0) return i;
    return 0;
}

bool bench_has_flag(const BenchReport *report, const char *flag) {
    return find_flag(report, flag) > 0;
}

const char *bench_option(const BenchReport *report, const char *flag, const char *fallback) {
    int place = find_flag(report, flag);
    return place > 0 && place + 1 < report->argument_count ? report->arguments[place + 1]
                                                           : fallback;
}

typedef struct Cell {
    char text[24];
} Cell;

/// Also puts the number in the JSON row. One that is not finite is left out of both.
static Cell record(json_t *row, const char *key, double value, const char *before,
                   const char *after) {
    Cell cell = {""};
    if (!isfinite(value)) return cell;
    json_object_set_new(row, key, json_real(value));
    snprintf(cell.text, sizeof cell.text, value < 1e4 ? "%s%.4g%s" : "%s%.0f%s", before, value,
             after);
    return cell;
}

static void add_row(BenchReport *report, const char *measure, const char *unit, double ours,
                    double baseline, double times, double most) {
    bool has_ratio_target = times > 0 && !isnan(baseline);
    bool met = has_ratio_target ? ours * times <= baseline : ours <= most;
    json_t *row = json_pack("{ss ss sb}", "measure", measure, "unit", unit, "met", met);
    Cell cells[] = {record(row, "ours", ours, "", ""), record(row, "baseline", baseline, "", ""),
                    record(row, "ratio", baseline / ours, "", "x"),
                    has_ratio_target ? record(row, "least_ratio", times, ">= ", "x")
                                     : record(row, "most", most, "<= ", "")};
    printf(ROW_FORMAT, measure, cells[0].text, cells[1].text, unit, cells[2].text, cells[3].text,
           met ? "" : "MISSED");
    fflush(stdout);
    json_array_append_new(json_object_get(report->document, "rows"), row);
    report->failed |= !met;
}

void bench_compare(BenchReport *report, const char *measure, const char *unit, double ours,
                   double baseline, double times) {
    add_row(report, measure, unit, ours, baseline, times, INFINITY);
}

void bench_bound(BenchReport *report, const char *measure, const char *unit, double ours,
                 double most) {
    add_row(report, measure, unit, ours, NAN, 0, most);
}

int bench_close(BenchReport *report) {
    const char *path = bench_option(report, "--json", NULL);
    if (path && json_dump_file(report->document, path, JSON_INDENT(2) | JSON_REAL_PRECISION(6))) {
        fprintf(stderr, "cannot write %s\n", path);
        report->failed = true;
    }
    json_decref(report->document);
    return report->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
