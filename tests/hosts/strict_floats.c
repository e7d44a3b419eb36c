// A host that traps floating-point exceptions, rounds upwards, flushes denormals and sets a locale.
// It aborts unless every public call and every callback finds that state as it was.
//
//   strict_floats SCRIPT own|scheduled [LOCALE]    With no locale, it keeps the defaults.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for feenableexcept.
#include <gore/gore.h>

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { THREADS = 2, FLUSH_DENORMALS = 0x8040 };

static bool is_strict;
static _Thread_local bool is_hosts_thread;
static int scheduled_batches;

typedef struct State {
    int traps, rounding, flags;
    unsigned sse;
    locale_t locale;
} State;

static _Thread_local State expected;

static State current_state(void) {
    State state = {fegetexcept(), fegetround(), fetestexcept(FE_ALL_EXCEPT), 0, uselocale(0)};
#ifdef __SSE__
    state.sse = _mm_getcsr();
#endif
    return state;
}

static void set_state(void) {
    is_hosts_thread = true;
    feclearexcept(FE_ALL_EXCEPT);
    if (is_strict) {
        feenableexcept(FE_ALL_EXCEPT);
        fesetround(FE_UPWARD);
#ifdef __SSE__
        _mm_setcsr(_mm_getcsr() | FLUSH_DENORMALS);
#endif
    }
    expected = current_state();
}

static void check_state(const char *where) {
    State now = current_state();
    if (!is_hosts_thread || memcmp(&now, &expected, sizeof now) == 0) return;
    fprintf(stderr, "the host's state has changed in %s\n", where);
    abort();
}

#define CHECKED(call) ((call), check_state(#call))

static void *reallocate(void *context, void *memory, size_t size) {
    (void)context;
    check_state("the allocator");
    if (size > 0) return realloc(memory, size);
    free(memory);
    return NULL;
}

static bool find_file(void *context, const char *path, uint64_t *size, uint64_t *stamp) {
    (void)context;
    check_state("find");
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    *size = (uint64_t)status.st_size;
    *stamp = 0;
    return true;
}

static bool read_file(void *context, const char *path, void *bytes, size_t size) {
    (void)context;
    check_state("read");
    FILE *file = fopen(path, "rb");
    bool read = file && fread(bytes, 1, size, file) == size;
    if (file) fclose(file);
    return read;
}

static void write_log(void *context, GoreLogLevel level, const char *message) {
    (void)context;
    check_state("the log");
    printf("log %d %s\n", (int)level, message);
}

static bool ping(void *context, GoreWorld *world, const GoreValue *arguments, uint32_t count,
                 GoreValue *result) {
    (void)context, (void)arguments, (void)count, (void)result;
    check_state("a host function");
    CHECKED(gore_world_counts(world));
    puts("pinged");
    return true;
}

typedef struct Task {
    GoreTask *run;
    void *batch;
    uint32_t index;
} Task;

static void *run_task(void *argument) {
    const Task *task = argument;
    set_state();
    CHECKED(task->run(task->batch, task->index));
    return NULL;
}

static void run_batch(void *context, GoreTask *run, void *batch, uint32_t count) {
    (void)context;
    check_state("the scheduler");
    scheduled_batches++;
    for (uint32_t index = count; index-- > 0;) {
        pthread_t thread;
        Task task = {run, batch, index};
        if (pthread_create(&thread, NULL, run_task, &task) != 0) abort();
        pthread_join(thread, NULL);
    }
}

int main(int count, char **arguments) {
    is_strict = count > 3;
    if (is_strict && (!setlocale(LC_ALL, arguments[3]) || *localeconv()->decimal_point != ','))
        return 2;
    set_state();
    GoreWorldDef def = gore_world_def();
    def.threads = THREADS;
    def.allocator.reallocate = reallocate;
    def.files = (GoreFiles){find_file, read_file, NULL};
    def.log.write = write_log;
    if (strcmp(arguments[2], "scheduled") == 0) def.scheduler.run = run_batch;
    GoreWorld *world = NULL;
    CHECKED(gore_world_create(&def, &world));

    GoreFunctionDef function = gore_function_def();
    function.call = ping;
    CHECKED(gore_function_define(world, "ping", &function));
    GoreScriptDef script = gore_script_def();
    script.path = arguments[1];
    CHECKED(gore_world_load(world, &script));
    CHECKED(gore_world_start_scene(world));
    while (gore_world_scene_is_running(world)) {
        CHECKED(gore_world_tick(world));
        CHECKED(gore_world_draw_list(world));
        for (const GoreEvent *event; (event = gore_world_next_event(world));)
            CHECKED(puts(gore_event_json(world, event)));
    }
    CHECKED(gore_world_set_time_scale(world, -0.5f));
    CHECKED(puts(gore_world_error(world)));
    CHECKED(gore_world_destroy(world));
    return def.scheduler.run && scheduled_batches == 0;
}
