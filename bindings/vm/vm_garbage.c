// Paces Lua's incremental collector. By itself it works in proportion to what is being allocated,
// so most of a cycle would fall in the frame of a kill. Here the quiet ticks each do a fixed slice.
#include "bindings/vm/vm.h"

#include <math.h>

enum {
    /// The allocation that one step pays for, and the steps in a slice. Lua takes a step of
    /// sweeping to cost what one of marking does, but it takes about six times as long.
    STEP_KIBIBYTES = 4,
    MARKING_STEPS = 12,
    SWEEPING_STEPS = 2,
    URGENT_FACTOR = 4,
    /// A tick has done enough if it allocated this much more than the mean of about so many.
    BUSY_TICK_BYTES = 12 * 1024,
    TICKS_IN_THE_MEAN = 32,
    /// One tick may allocate this much before Lua collects in it. 500 kills take about 11 MiB.
    HEADROOM_BYTES = 16 << 20,
    USUAL_PAUSE = 200, ///< Lua's own: the heap may double.
};
/// Multiples of what the last cycle left: a cycle starts at the first, beyond the second slices are
/// larger and busy ticks do them too, and beyond the third and the headroom Lua paces itself again.
static const double start_growth = 1.25, urgent_growth = 2.5, greatest_growth = 4;

static bool has_grown(const Scripts *scripts, double growth) {
    return (double)scripts->memory_used > growth * (double)scripts->garbage.survived;
}

/// LuaJIT's restart with -1 holds the collector back until the heap has grown by its pause.
static void hold_collector(lua_State *lua, const Scripts *scripts) {
    const GarbagePace *pace = &scripts->garbage;
    double used = (double)pace->used, most = (double)scripts->memory_limit / greatest_growth;
    double headroom = used + HEADROOM_BYTES < most ? HEADROOM_BYTES : 0;
    bool is_behind =
        pace->survived > 0 && used > greatest_growth * (double)pace->survived + headroom;
    if (is_behind || used >= most) return;
    lua_gc(lua, LUA_GCSETPAUSE, (int)fmax(USUAL_PAUSE, 100 * (used + headroom) / used));
    lua_gc(lua, LUA_GCRESTART, -1);
    lua_gc(lua, LUA_GCSETPAUSE, USUAL_PAUSE);
}

static void take_steps(lua_State *lua, Scripts *scripts, int factor) {
    GarbagePace *pace = &scripts->garbage;
    for (int step = 0; step < factor * (pace->is_sweeping ? SWEEPING_STEPS : MARKING_STEPS);
         step++) {
        size_t before = scripts->memory_used;
        if (lua_gc(lua, LUA_GCSTEP, STEP_KIBIBYTES)) {
            pace->in_cycle = pace->is_sweeping = false;
            pace->survived = scripts->memory_used;
            return;
        }
        // Marking frees only the spare stack of a coroutine.
        pace->is_sweeping |= scripts->memory_used + STEP_KIBIBYTES * 1024 < before;
    }
}

static int collect_slice(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    GarbagePace *pace = &scripts->garbage;
    double allocated = fmax((double)scripts->memory_used - (double)pace->used, 0);
    bool busy = allocated > pace->mean_allocated + BUSY_TICK_BYTES;
    pace->mean_allocated += (allocated - pace->mean_allocated) / TICKS_IN_THE_MEAN;
    bool urgent = has_grown(scripts, urgent_growth);
    pace->in_cycle |= has_grown(scripts, start_growth);
    if (pace->in_cycle && (urgent || !busy)) take_steps(lua, scripts, urgent ? URGENT_FACTOR : 1);
    pace->used = scripts->memory_used;
    hold_collector(lua, scripts);
    return 0;
}

void vm_collect_garbage_slice(Scripts *scripts) {
    int64_t tick = world_ticks(scripts->world);
    if (scripts->garbage.tick == tick) return;
    scripts->garbage.tick = tick;
    Error ignored;
    vm_protect(scripts, PHASE_IDLE, collect_slice, NULL, &ignored);
}
