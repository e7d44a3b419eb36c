// The run budget: how long a script may run without waiting, and how deep it may call through C.
#include "bindings/vm/vm.h"
#include "platform/stopwatch.h"

#include <math.h>

enum {
    INSTRUCTIONS_BETWEEN_CHECKS = 100,
    /// One runaway is often one of many, such as the same handler on each victim of a blast. The
    /// rest of that tick gets this much.
    INSTRUCTIONS_AFTER_A_RUNAWAY = 500000,
    /// LuaJIT does not watch the C stack, which gsub and coroutines use as they nest.
    MOST_STACK_BYTES = 512 << 10,
    INSTRUCTIONS_FOR_AN_OVERFLOW = 100000,
};
/// Counted, not timed, so that a script fails or not alike on every machine.
static const int64_t instruction_limits[] = {[PHASE_IDLE] = 50000000,
                                             [PHASE_DECLARING] = 50000000,
                                             [PHASE_RUNNING] = 50000000,
                                             [PHASE_QUERY] = 2000000};
/// A loop of slow calls uses few instructions, so processor time is bounded too, far above need.
static const double most_seconds = 10, seconds_after_a_runaway = 1;
/// One long call, such as loading a model, counts as no more than this.
static const double most_seconds_at_once = 0.5;
static const double seconds_between_timings = 0.02;

/// A bad save must cost the handlers that are running nothing.
static bool is_play(Phase phase) {
    return phase == PHASE_RUNNING || phase == PHASE_QUERY;
}

static void charge_time(RunBudget *budget) {
    double now = stopwatch_wall_seconds();
    if (budget->timed_at == 0) budget->timed_at = now;
    if (now - budget->timed_at < seconds_between_timings) return;
    double used = stopwatch_thread_seconds();
    if (budget->thread_seconds > 0)
        budget->seconds -= fmin(used - budget->thread_seconds, most_seconds_at_once);
    budget->thread_seconds = used;
    budget->timed_at = now;
}

static void count_instructions(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    vm_charge(lua, lua_gethookcount(lua));
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
}

void vm_charge(lua_State *lua, int64_t instructions) {
    Scripts *scripts = vm_scripts(lua);
    RunBudget *budget = &scripts->budget;
    bool is_deep = budget->stack_start - (intptr_t)__builtin_frame_address(0) > MOST_STACK_BYTES;
    budget->instructions -= is_deep ? INSTRUCTIONS_FOR_AN_OVERFLOW : instructions;
    charge_time(budget);
    if (budget->instructions > 0 && budget->seconds > 0 && !is_deep) return;
    // Every instruction raises the error again while its cause lasts, so no pcall can swallow it.
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    if (is_deep) vm_fail(lua, NULL, "stack overflow: these calls nest too deeply");
    scripts->had_runaway |= is_play(scripts->phase);
    vm_fail(lua, NULL, "this has run for too long without waiting; is it an endless loop?");
}

RunBudget vm_enter(Scripts *scripts, Phase phase) {
    RunBudget outer = scripts->budget, *budget = &scripts->budget;
    bool after_runaway = scripts->had_runaway && is_play(phase);
    if (!outer.stack_start) {
        *budget = (RunBudget){.seconds = after_runaway ? seconds_after_a_runaway : most_seconds,
                              .stack_start = (intptr_t)__builtin_frame_address(0)};
    }
    budget->granted = after_runaway ? INSTRUCTIONS_AFTER_A_RUNAWAY : instruction_limits[phase];
    budget->instructions = budget->granted;
    outer.phase = scripts->phase;
    scripts->phase = phase;
    lua_sethook(scripts->main, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
    return outer;
}

void vm_leave(Scripts *scripts, RunBudget outer) {
    RunBudget *budget = &scripts->budget;
    budget->instructions += outer.instructions - budget->granted;
    budget->granted = outer.granted;
    budget->stack_start = outer.stack_start;
    scripts->phase = outer.phase;
    // A caller's loop may never reach a full count between entries, so it is checked at once.
    lua_sethook(scripts->main, count_instructions, LUA_MASKCOUNT, 1);
}
