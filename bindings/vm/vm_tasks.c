// The coroutine scheduler. A task is queued by C or by a script, and starts once the code that is
// running has yielded; so tasks never nest, and their order is the same in every run.
#include "bindings/vm/vm.h"

enum {
    MOST_TASKS = 200000,
    /// More than this in one tick means that handlers are setting each other off.
    MOST_STARTS_IN_A_TICK = 80000,
};

void vm_queue_task(lua_State *lua, int index, Task task) {
    Scripts *scripts = vm_scripts(lua);
    if (!lua_isfunction(lua, index))
        vm_fail(lua, NULL, "expected a function, not %s", luaL_typename(lua, index));
    if (scripts->tasks.count >= MOST_TASKS)
        vm_fail(lua, NULL, "more than %d handlers are running", MOST_TASKS);
    if (!ARRAY_RESERVE(world_allocator(scripts->world), &scripts->tasks,
                       scripts->tasks.count + 1)) {
        vm_fail(lua, NULL, "not enough memory");
    }
    int count = lua_gettop(lua) - index + 1;
    if (count > LUA_MINSTACK) vm_fail(lua, NULL, "too many arguments");
    lua_pushvalue(lua, index);
    task.body = luaL_ref(lua, LUA_REGISTRYINDEX);
    if (scripts->spare_thread_count > 0) {
        SpareThread spare = scripts->spare_threads[--scripts->spare_thread_count];
        task.thread = spare.thread;
        task.reference = spare.reference;
    } else {
        task.thread = lua_newthread(lua);
        task.reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_xmove(lua, task.thread, count);
    scripts->tasks.items[scripts->tasks.count++] = task;
}

static void end_task(Scripts *scripts, Task *task, bool failed) {
    lua_Debug frame;
    bool is_idle = !lua_getstack(task->thread, 0, &frame);
    if (task->started && !failed && lua_status(task->thread) == 0 && is_idle &&
        scripts->spare_thread_count < MOST_SPARE_THREADS) {
        lua_settop(task->thread, 0);
        scripts->spare_threads[scripts->spare_thread_count++] =
            (SpareThread){task->thread, task->reference};
    } else {
        luaL_unref(scripts->main, LUA_REGISTRYINDEX, task->reference);
    }
    luaL_unref(scripts->main, LUA_REGISTRYINDEX, task->body);
    task->thread = NULL;
    if (task->kind && task->kind->ended) task->kind->ended(scripts->world, task, failed);
    memory_free(world_allocator(scripts->world), task->data);
}

void vm_end_tasks(Scripts *scripts, bool tells_kinds) {
    for (int i = 0; i < scripts->tasks.count; i++) {
        Task *task = &scripts->tasks.items[i];
        if (!tells_kinds) task->kind = NULL;
        if (task->thread) end_task(scripts, task, false);
    }
    scripts->tasks.count = 0;
}

static int collect_garbage(lua_State *lua) {
    lua_gc(lua, LUA_GCCOLLECT, 0);
    return 0;
}

static bool is_cancelled(Scripts *scripts, const Task *task) {
    return task->cancelled || (task->kind && task->kind->is_cancelled &&
                               task->kind->is_cancelled(scripts->world, task));
}

static void resume_task(Scripts *scripts, int index) {
    Task *task = &scripts->tasks.items[index];
    lua_State *thread = task->thread;
    if (is_cancelled(scripts, task)) {
        end_task(scripts, task, false);
        return;
    }
    int arguments = task->started ? 0 : lua_gettop(thread) - 1;
    task->started = true;
    // A bare coroutine.yield waits as gore.wait() does.
    task->wake_tick = world_ticks(scripts->world) + 1;
    scripts->running_task = index;
    RunBudget outer = vm_enter(scripts, PHASE_RUNNING);
    int status = lua_resume(thread, arguments);
    vm_leave(scripts, outer);
    scripts->running_task = -1;
    if (status == LUA_YIELD) {
        lua_settop(thread, 0);
        return;
    }
    Error error;
    if (status != 0) {
        vm_describe_failure(scripts, thread, &error);
        vm_report(scripts, &error);
    }
    end_task(scripts, &scripts->tasks.items[index], status != 0);
    if (status == LUA_ERRMEM) vm_protect(scripts, PHASE_IDLE, collect_garbage, NULL, &error);
}

static void report_cascade(Scripts *scripts, const Task *task) {
    lua_Debug function;
    lua_pushvalue(task->thread, 1);
    lua_getinfo(task->thread, ">S", &function);
    Error error;
    error_format(&error, GORE_SCRIPT_ERROR,
                 "%s:%d: more than %d handlers started in one tick; do they set each other off?",
                 function.source + 1, function.linedefined, MOST_STARTS_IN_A_TICK);
    scripts->traceback.message[0] = '\0';
    vm_report(scripts, &error);
}

/// Starts the tasks from `first` on that have yet to start, and all that `queue_more` adds.
static void start_new_tasks(Scripts *scripts, int first, int *starts,
                            bool (*queue_more)(Scripts *)) {
    for (;;) {
        for (; first < scripts->tasks.count; first++) {
            Task *task = &scripts->tasks.items[first];
            if (!task->thread || task->started) continue;
            if (++*starts <= MOST_STARTS_IN_A_TICK) {
                resume_task(scripts, first);
                continue;
            }
            if (*starts == MOST_STARTS_IN_A_TICK + 1) report_cascade(scripts, task);
            end_task(scripts, task, true);
        }
        if (!queue_more(scripts)) return;
    }
}

void vm_run_tasks(Scripts *scripts, bool (*queue_more)(Scripts *scripts)) {
    const GoreWorld *world = scripts->world;
    int starts = 0, waiting = scripts->tasks.count, kept = 0;
    start_new_tasks(scripts, 0, &starts, queue_more);
    for (int i = 0; i < waiting; i++) {
        const Task *task = &scripts->tasks.items[i];
        if (!task->thread || world_ticks(world) < task->wake_tick ||
            world_time_units(world) < task->wake_time)
            continue;
        int first_new = scripts->tasks.count;
        resume_task(scripts, i);
        start_new_tasks(scripts, first_new, &starts, queue_more);
    }
    for (int i = 0; i < scripts->tasks.count; i++) {
        if (scripts->tasks.items[i].thread) scripts->tasks.items[kept++] = scripts->tasks.items[i];
    }
    scripts->tasks.count = kept;
    scripts->had_runaway = false;
    vm_collect_garbage_slice(scripts);
}

/// The running task, which must be `lua` itself, and how many ticks' worth it asks to wait.
static Task *task_to_suspend(lua_State *lua, double *ticks) {
    Scripts *scripts = vm_scripts(lua);
    vm_world_to_change(lua);
    if (scripts->running_task < 0) vm_fail(lua, NULL, "only a handler or the scene can wait");
    Task *task = &scripts->tasks.items[scripts->running_task];
    if (task->thread != lua)
        vm_fail(lua, NULL, "a coroutine of your own cannot wait; use gore.start");
    const double forever = 1e9;
    double seconds = lua_isnoneornil(lua, 1) ? 0 : vm_check_number(lua, 1, "seconds", 0, INFINITY);
    *ticks = fmin(seconds, forever) * TICKS_IN_A_SECOND;
    return task;
}

static int wait_in_game_time(lua_State *lua) {
    double ticks = 0;
    Task *task = task_to_suspend(lua, &ticks);
    task->wake_time = world_time_units(vm_world(lua)) + llround(ticks * TIME_UNITS_IN_A_STEP);
    return lua_yield(lua, 0);
}

static int wait_unslowed(lua_State *lua) {
    const double rounding = 1e-6;
    double ticks = 0;
    Task *task = task_to_suspend(lua, &ticks);
    if (ticks > 1) task->wake_tick = world_ticks(vm_world(lua)) + (int64_t)ceil(ticks - rounding);
    return lua_yield(lua, 0);
}

Random *vm_task_random(Scripts *scripts) {
    if (scripts->running_task < 0 || scripts->phase != PHASE_RUNNING) return NULL;
    Random *random = &scripts->tasks.items[scripts->running_task].random;
    return random->state != 0 ? random : NULL;
}

static int start(lua_State *lua) {
    vm_world_to_change(lua);
    Random *parent = vm_task_random(vm_scripts(lua));
    vm_queue_task(lua, 1,
                  (Task){.random = parent ? random_stream(random_next(parent), 0) : (Random){0}});
    return 0;
}

static const luaL_Reg gore[] = {
    {"wait", wait_in_game_time}, {"wait_unslowed", wait_unslowed}, {"start", start}, {NULL, NULL}};

const Binding tasks_binding = {.gore = gore};
