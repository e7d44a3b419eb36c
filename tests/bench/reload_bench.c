// From a script's save to its being in force, and what a thousand of them leave behind.
#include "tests/support/bench_report.h"
#include "tests/support/worlds/reload_world.h"

#include "bindings/vm/vm.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARMING_RELOADS = 20, RELOADS = 1000, FRAMES_TO_NOTICE = 2, IDLE_LOOKS = 200 };
static const double frame_milliseconds = 1000.0 / 60;

/// Three enemies of its own, with the arena's worth of them alive.
static const char *script(int health) {
    static char text[1024];
    snprintf(text, sizeof text,
             "local ghoul = gore.enemy('ghoul', { extends = 'zombie', health = %d })\n"
             "gore.enemy('guard', { model = 'soldier.glb' })\n"
             "gore.enemy('imp', { extends = 'demon', height = 1.2 })\n"
             "ghoul:on('death', function(victim) victim:gib() end)\n"
             "ghoul:glory_kill('rip', { run = function(kill) kill:sever('head') end })\n"
             "gore.bulletcam.rule('far', function(shot) return shot.distance / 100 end)\n"
             "gore.scene(function() for i, name in ipairs(gore.enemies()) do for z = 1, 3 do\n"
             "  gore.spawn(name, { position = { 2 * i, 0, 2 * z } }) end end end)\n",
             health);
    return text;
}

/// All that the process holds from malloc, after Lua has collected its garbage.
static double kilobytes_in_use(GoreWorld *world) {
    lua_gc(world_scripts(world)->main, LUA_GCCOLLECT, 0);
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double reload_milliseconds(GoreWorld *world, int health) {
    double start = stopwatch_thread_seconds();
    reload_world_save(world, script(health));
    double taken = (stopwatch_thread_seconds() - start) * 1e3;
    gore_world_tick(world);
    return taken;
}

int main(int count, char **arguments) {
    BenchReport report = bench_open("reload", count, arguments);
    double start = stopwatch_thread_seconds();
    GoreWorld *world = reload_world_open(&test_allocator, script(1));
    gore_world_start_scene(world);
    double fresh = (stopwatch_thread_seconds() - start) * 1e3;

    static double costs[RELOADS];
    for (int i = 0; i < WARMING_RELOADS; i++) reload_milliseconds(world, 2 + i);
    double before = kilobytes_in_use(world);
    for (int i = 0; i < RELOADS; i++) costs[i] = reload_milliseconds(world, 100 + i);
    double growth = kilobytes_in_use(world) - before;
    qsort(costs, RELOADS, sizeof costs[0], by_size);

    start = stopwatch_thread_seconds();
    reload_world_watch(world, IDLE_LOOKS);
    double look = (stopwatch_thread_seconds() - start) * 1e3 / IDLE_LOOKS;
    gore_world_destroy(world);

    bench_compare(&report, "a reload, beside a fresh start", "ms", costs[RELOADS / 2], fresh, 5);
    bench_bound(&report, "save to live at 60 fps, 99th percentile", "ms",
                costs[RELOADS * 99 / 100] + FRAMES_TO_NOTICE * frame_milliseconds, 100);
    bench_bound(&report, "a look that finds no save", "ms", look, INFINITY);
    bench_bound(&report, "heap growth over 1,000 reloads", "KB", growth, 100);
    return bench_close(&report);
}
