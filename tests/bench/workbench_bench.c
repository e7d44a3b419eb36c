// From a save to the changed kill, and scrubbing back through it, in the stock arena.
#include "tests/support/bench_report.h"
#include "tests/support/worlds/windowless_game.h"

#include <math.h>
#include <stdio.h>

enum { SAVES = 9, SCRUB_TICK = 150 };

static const char *script(int scatter) {
    static char text[256];
    snprintf(text, sizeof text,
             "gore.enemy('zombie', { health = 20 }):on('death', function(victim)\n"
             "  victim:gib({ scatter = %d })\n"
             "end)\n",
             scatter);
    return text;
}

static double milliseconds_since(double start) {
    return (stopwatch_thread_seconds() - start) * 1e3;
}

int main(int count, char **arguments) {
    BenchReport report = bench_open("workbench", count, arguments);
    WindowlessGame *game = game_open(script(1));
    Repeat *repeat = &game->workbench->repeat;
    game_play(game, 1);
    game_fire(game, "pistol");
    game_play(game, 0.1);

    double first = 0, saves = 0, scrubs = 0;
    for (int i = 0; i <= SAVES; i++) {
        double start = stopwatch_thread_seconds();
        game_save(game, script(2 + i));
        repeat_seek(repeat, 1);
        workbench_update(game->workbench, 0);
        if (!repeat->victim_died) return 1;
        *(i == 0 ? &first : &saves) += milliseconds_since(start);

        for (int tick = SCRUB_TICK + 1; tick >= SCRUB_TICK; tick--) {
            start = stopwatch_thread_seconds();
            repeat_seek(repeat, tick);
            while (repeat->tick != tick) workbench_update(game->workbench, 0);
        }
        if (i > 0) scrubs += milliseconds_since(start);
        repeat_seek(repeat, repeat->length);
    }
    game_close(game);
    // The first one imports the models, which `gore play` does before it starts.
    bench_compare(&report, "save to the changed death, beside importing", "ms", saves / SAVES,
                  first, 2);
    bench_bound(&report, "a step back, 2.5 s after a gib", "ms", scrubs / SAVES, INFINITY);
    return bench_close(&report);
}
