// `gore test`: runs specs with no display. scripts/spec.lua reports each case's start and end as
// events; this gives each a fresh scene and a time limit, and adds the errors of its handlers.
#include "app/commands/commands.h"
#include "platform/file.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_CASE_SECONDS = 120, TICKS_PER_SECOND = 60, MAX_NAME = 256 };

typedef struct Totals {
    int files, passed, failed;
} Totals;

typedef struct Case {
    char name[MAX_NAME];
    bool started, ended, failed;
} Case;

static void fail_case(Case *test) {
    if (!test->failed) printf("FAIL  %s\n", test->name);
    fflush(stdout);
    test->failed = true;
}

static void read_report(const GoreEvent *event, Case *test) {
    json_t *fields = json_loads(event->fields, 0, NULL);
    const char *name = json_string_value(json_object_get(fields, "name"));
    const char *problem = json_string_value(json_object_get(fields, "problem"));
    if (name) snprintf(test->name, sizeof test->name, "%s", name);
    if (problem) {
        fail_case(test);
        fprintf(stderr, "%s\n", problem);
    }
    test->started = true;
    test->ended = strcmp(event->name, "case") == 0;
    json_decref(fields);
}

static void read_events(GoreWorld *world, Case *test) {
    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        if (test->ended) continue;
        if (event->type == GORE_EVENT_SCRIPT_ERROR) {
            fail_case(test);
            print_script_error(event);
        } else if (event->type == GORE_EVENT_LOG) {
            printf("      %s\n", event->message);
        } else if (strcmp(event->name, "case_start") == 0 || strcmp(event->name, "case") == 0) {
            read_report(event, test);
        }
    }
}

static Case run_next_case(GoreWorld *world, const char *path, double seconds) {
    Case test = {.name = "(outside any case)"};
    if (!succeeded(world, gore_world_start_scene(world))) fail_case(&test);
    read_events(world, &test);
    for (double tick = 1; test.started && !test.ended; tick++) {
        if (!gore_world_scene_is_running(world) || tick > seconds * TICKS_PER_SECOND) {
            bool explained = test.failed && !gore_world_scene_is_running(world);
            fail_case(&test);
            if (!explained) fprintf(stderr, "%s: it has not ended after %g s\n", path, seconds);
            break;
        }
        gore_world_tick(world);
        read_events(world, &test);
    }
    if (test.started && !test.failed) printf("ok    %s\n", test.name);
    return test;
}

static void run_spec(const Options *options, const char *path, Totals *totals) {
    double seconds = isfinite(options->seconds) ? options->seconds : DEFAULT_CASE_SECONDS;
    printf("%s\n", path);
    fflush(stdout);
    totals->files++;
    GoreWorld *world = open_world(options);
    bool loaded = world && load_script(world, path, NULL);
    int count = 0;
    for (Case test; loaded && (test = run_next_case(world, path, seconds)).started; count++)
        ++*(test.failed ? &totals->failed : &totals->passed);
    if (loaded && count == 0)
        fprintf(stderr, "%s: it has no spec.case, or declares a scene after its last\n", path);
    totals->failed += count == 0;
    gore_world_destroy(world);
}

static bool is_spec(const char *name) {
    static const char ending[] = "_spec.lua";
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

typedef struct Names {
    char (*items)[PATH_CAPACITY];
    size_t count;
} Names;

static bool add_name(void *visitor, const char *name) {
    Names *names = visitor;
    if (name[0] == '.') return true;
    void *grown = realloc(names->items, (names->count + 1) * sizeof *names->items);
    if (!grown) return false;
    names->items = grown;
    snprintf(names->items[names->count++], PATH_CAPACITY, "%s", name);
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

/// Runs the specs in a folder and those below it. False if it is not a folder.
static bool run_folder(const Options *options, const char *folder, Totals *totals) {
    Names names = {0};
    bool is_folder = disk_list(folder, add_name, &names);
    if (names.count) qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        char path[PATH_CAPACITY];
        if (!path_join(path, folder, names.items[i])) continue;
        // Links to folders are not followed, since they can lead in a circle.
        if ((disk_is_link(path) || !run_folder(options, path, totals)) && is_spec(path))
            run_spec(options, path, totals);
    }
    free(names.items);
    return is_folder;
}

int command_test(const Options *options) {
    Totals totals = {0};
    if (options->file_count == 0) run_folder(options, "", &totals);
    for (int i = 0; i < options->file_count; i++) {
        if (!run_folder(options, options->files[i], &totals))
            run_spec(options, options->files[i], &totals);
    }
    if (totals.files == 0) {
        fprintf(stderr, "gore test: found no file whose name ends in _spec.lua\n");
        return EXIT_FAILURE;
    }
    printf("%d passed, %d failed\n", totals.passed, totals.failed);
    return totals.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
