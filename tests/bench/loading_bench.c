// The dearest frame while something loads in the background, beside that of loading it in a frame.
#include "tests/support/bench_report.h"
#include "tests/support/worlds/host_world.h"
#include "tests/support/worlds/reload_world.h"

#include "base/text.h"
#include "platform/file.h"

#include <time.h>

typedef enum Subject { ENEMY, LEVEL, SAVED_MODEL } Subject;

static void write_hills(void) {
    enum { CELLS = 500, SIDE = CELLS + 1 };
    Text text = {.allocator = &test_allocator};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            text_print(&text, "v %d %.2f %d\n", column, 0.15 * sin(0.8 * column) * sin(row), row);
    }
    text_print(&text, "vn 0 1 0\n");
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int at = cell / CELLS * SIDE + cell % CELLS + 1;
        text_print(&text, "f %d//1 %d//1 %d//1 %d//1\n", at, at + SIDE, at + SIDE + 1, at + 1);
    }
    scratch_write("hills.obj", text.characters, text.length);
    text_free(&text);
}

static void save_ghoul(void) {
    Arena arena = {.allocator = &test_allocator};
    Bytes bytes;
    Error error;
    EXPECT(file_read(NULL, &arena, "content/models/zombie.glb", 1 << 30, &bytes, &error), "%s",
           error.message);
    scratch_write("ghoul.glb", bytes.data, bytes.size);
    arena_free(&arena);
}

/// Each frame watches, ticks and makes a draw list. The last also puts the subject to use.
static double dearest_frame(Subject subject, bool in_background) {
    GoreWorldDef def = gore_world_def();
    def.background_loading.enabled = in_background;
    GoreWorld *world = NULL;
    EXPECT_OK(NULL, gore_world_create(&def, &world));
    save_ghoul();
    EXPECT_OK(world, host_world_load(world, "gore.enemy('ghoul', { model = 'ghoul.glb' })\n"
                                            "gore.on('preload', function(event)\n"
                                            "  if event.name == 'demon' then gore.spawn('demon')\n"
                                            "  else gore.mesh({ model = event.name }) end\n"
                                            "end)"));
    host_world_spawn(world, "ghoul", (GoreVec3){-3, 0, -3});
    host_world_run(world, 1);
    if (subject == SAVED_MODEL) save_ghoul();

    double dearest = 0;
    for (bool first = true, done = false; !done; first = false) {
        double start = stopwatch_thread_seconds();
        if (first && subject != SAVED_MODEL) {
            const char *name = subject == ENEMY ? "demon" : scratch_path("hills.obj");
            EXPECT_OK(world, gore_world_preload_in_background(world, name, NULL));
        }
        gore_world_watch(world);
        gore_world_tick(world);
        gore_world_draw_list(world);
        dearest = fmax(dearest, stopwatch_thread_seconds() - start);
        for (const GoreEvent *event; (event = gore_world_next_event(world));) {
            EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s", event->message);
            done |= event->type == GORE_EVENT_PRELOAD || event->type == GORE_EVENT_RELOAD;
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    gore_world_destroy(world);
    return dearest * 1e3;
}

int main(int count, char **arguments) {
    static const struct {
        const char *title;
        double times;
    } rows[] = {[ENEMY] = {"a stock enemy", 20},
                [LEVEL] = {"a level of 500,000 triangles", 100},
                [SAVED_MODEL] = {"the reload of a saved character", 8}};
    BenchReport report = bench_open("loading", count, arguments);
    write_hills();
    for (int i = 0; i < COUNT_OF(rows); i++) {
        bench_compare(&report, rows[i].title, "ms", dearest_frame((Subject)i, true),
                      dearest_frame((Subject)i, false), rows[i].times);
    }
    return bench_close(&report);
}
