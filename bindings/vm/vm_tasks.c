// Running the scene and the handlers as coroutines. A handler is queued by its event, and starts
// once the code that caused the event has yielded.
#include "bindings/binding_list.h"
#include "body/crowds/remains.h"
#include "features/glory/glory.h"

enum {
    MOST_TASKS = 100000,
    /// More than this in one tick means that handlers are setting each other off.
    MOST_STARTS_IN_A_TICK = 20000,
};

void vm_queue_task(lua_State *lua, int index, Task task) {
    Scripts *scripts = vm_scripts(lua);
    if (!lua_isfunction(lua, index))
        vm_fail(lua, NULL, "expected a function, not %s", luaL_typename(lua, index));
    if (scripts->tasks.count >= MOST_TASKS)
        vm_fail(lua, NULL, "more than %d handlers are running", MOST_TASKS);
    if (!ARRAY_RESERVE(&scripts->world->allocator, &scripts->tasks, scripts->tasks.count + 1)) {
        vm_fail(lua, NULL, "not enough memory");
    }
    int count = lua_gettop(lua) - index + 1;
    if (count > LUA_MINSTACK) vm_fail(lua, NULL, "too many arguments");
    lua_pushvalue(lua, index);
    task.body = luaL_ref(lua, LUA_REGISTRYINDEX);
    task.thread = lua_newthread(lua);
    task.reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_xmove(lua, task.thread, count);
    scripts->tasks.items[scripts->tasks.count++] = task;
}

static void end_task(Scripts *scripts, Task *task) {
    luaL_unref(scripts->main, LUA_REGISTRYINDEX, task->reference);
    luaL_unref(scripts->main, LUA_REGISTRYINDEX, task->body);
    task->thread = NULL;
    Actor *owner = pool_get(&scripts->world->sim.actors, task->owner);
    if (task->is_death && owner) actor_settle_death(&scripts->world->sim, owner, &task->blow);
}

static int collect_garbage(lua_State *lua) {
    lua_gc(lua, LUA_GCCOLLECT, 0);
    return 0;
}

/// Whether the actor or the glory kill that it belongs to is gone.
static bool is_orphan(Scripts *scripts, const Task *task) {
    GoreWorld *world = scripts->world;
    const Glory *glory = world_glory(world);
    if (!task->glory_kill)
        return !handle_is_null(task->owner) && !pool_get(&world->sim.actors, task->owner);
    if (!pool_get(&world->sim.actors, glory->victim) && glory->return_ticks < 0)
        glory_end(world, "removed");
    return task->glory_kill != glory->playing || glory->return_ticks >= 0;
}

/// A glory kill cannot go on without any one of its tasks.
static void abandon_glory_kill(Scripts *scripts, const Task *task) {
    if (task->glory_kill == world_glory(scripts->world)->playing)
        glory_end(scripts->world, "script_error");
}

static void resume_task(Scripts *scripts, int index) {
    Task *task = &scripts->tasks.items[index];
    lua_State *thread = task->thread;
    if (is_orphan(scripts, task)) {
        end_task(scripts, task);
        return;
    }
    int arguments = task->started ? 0 : lua_gettop(thread) - 1;
    task->started = true;
    // A bare coroutine.yield waits as gore.wait() does.
    task->wake_tick = scripts->world->clock.ticks + 1;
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
        abandon_glory_kill(scripts, &scripts->tasks.items[index]);
    }
    end_task(scripts, &scripts->tasks.items[index]);
    if (status == LUA_ERRMEM) vm_protect(scripts, PHASE_IDLE, collect_garbage, NULL, &error);
}

static int dispatch_event(lua_State *lua) {
    const GoreEvent *event = *(const GoreEvent **)lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "dispatch");
    api_push_event(lua, event);
    lua_pushboolean(lua, event->type == GORE_EVENT_CUSTOM);
    if (event->type == GORE_EVENT_REMOVE) api_forget_actor(lua, event->actor_number);
    lua_call(lua, 2, 0);
    return 0;
}

static void queue_handlers(Scripts *scripts, const GoreEvent *event) {
    // A handler for these could only set itself off.
    if (event->type == GORE_EVENT_SCRIPT_ERROR || event->type == GORE_EVENT_LOG) return;
    int first = scripts->tasks.count;
    Error error;
    if (!vm_protect(scripts, PHASE_QUERY, dispatch_event, (void *)&event, &error))
        vm_report(scripts, &error);
    Simulation *sim = &scripts->world->sim;
    Actor *victim =
        event->type == GORE_EVENT_DEATH ? pool_get(&sim->actors, HANDLE_OF(event->actor)) : NULL;
    if (!victim || !event->hit) return;

    // The enemy's own handler is the one that the victim owns. With none, it falls at once.
    GorePushDef blow = {
        .impulse = event->hit->impulse, .has_point = true, .point = event->hit->point};
    for (int i = first; i < scripts->tasks.count; i++) {
        Task *task = &scripts->tasks.items[i];
        if (!handle_equal(task->owner, victim->id)) continue;
        task->is_death = true;
        task->blow = blow;
        return;
    }
    actor_settle_death(sim, victim, &blow);
}

static void report_storm(Scripts *scripts, const Task *task) {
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

/// Starts the tasks from `first` on that have yet to start, and those of all new events.
static void start_new_tasks(Scripts *scripts, int first, int *starts) {
    for (;;) {
        for (; first < scripts->tasks.count; first++) {
            Task *task = &scripts->tasks.items[first];
            if (!task->thread || task->started) continue;
            if (++*starts <= MOST_STARTS_IN_A_TICK) {
                resume_task(scripts, first);
                continue;
            }
            if (*starts == MOST_STARTS_IN_A_TICK + 1) report_storm(scripts, task);
            abandon_glory_kill(scripts, task);
            end_task(scripts, task);
        }
        const GoreEvent *event = events_next(&scripts->world->sim.events, &scripts->event_place);
        if (!event) return;
        queue_handlers(scripts, event);
    }
}

void scripts_run(Scripts *scripts) {
    const Clock *clock = &scripts->world->clock;
    int starts = 0, waiting = scripts->tasks.count, kept = 0;
    start_new_tasks(scripts, 0, &starts);
    for (int i = 0; i < waiting; i++) {
        const Task *task = &scripts->tasks.items[i];
        if (!task->thread || clock->ticks < task->wake_tick || clock->game_time < task->wake_time)
            continue;
        int first_new = scripts->tasks.count;
        resume_task(scripts, i);
        start_new_tasks(scripts, first_new, &starts);
    }
    for (int i = 0; i < scripts->tasks.count; i++) {
        if (scripts->tasks.items[i].thread) scripts->tasks.items[kept++] = scripts->tasks.items[i];
    }
    scripts->tasks.count = kept;
    scripts->had_runaway = false;
}

static int queue_scene(lua_State *lua) {
    vm_push_entry_point(lua, "scene");
    lua_call(lua, 0, 1);
    if (!lua_isnil(lua, -1)) vm_queue_task(lua, lua_gettop(lua), (Task){.is_scene = true});
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "actors");
    return 0;
}

bool scripts_start_scene(Scripts *scripts, Error *error) {
    for (int i = 0; i < scripts->tasks.count; i++) {
        if (scripts->tasks.items[i].thread) end_task(scripts, &scripts->tasks.items[i]);
    }
    scripts->tasks.count = 0;
    scripts->event_place = events_end(&scripts->world->sim.events);
    if (!vm_protect(scripts, PHASE_IDLE, queue_scene, NULL, error)) return false;
    scripts_run(scripts);
    return true;
}

bool scripts_scene_is_running(const Scripts *scripts) {
    for (int i = 0; i < scripts->tasks.count; i++) {
        if (scripts->tasks.items[i].is_scene && scripts->tasks.items[i].thread) return true;
    }
    return false;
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
    task->wake_time = vm_world(lua)->clock.game_time + llround(ticks * TIME_UNITS_IN_A_STEP);
    return lua_yield(lua, 0);
}

static int wait_unslowed(lua_State *lua) {
    const double rounding = 1e-6;
    double ticks = 0;
    Task *task = task_to_suspend(lua, &ticks);
    if (ticks > 1) task->wake_tick = vm_world(lua)->clock.ticks + (int64_t)ceil(ticks - rounding);
    return lua_yield(lua, 0);
}

static int start(lua_State *lua) {
    vm_world_to_change(lua);
    vm_queue_task(lua, 1, (Task){0});
    return 0;
}

/// (owner or nil, function, ...)
static int native_queue(lua_State *lua) {
    GoreActorId owner = lua_isnil(lua, 1) ? (GoreActorId){0} : api_check_actor(lua, 1);
    vm_queue_task(lua, 2, (Task){.owner = HANDLE_OF(owner)});
    return 0;
}

static const luaL_Reg gore[] = {
    {"wait", wait_in_game_time}, {"wait_unslowed", wait_unslowed}, {"start", start}, {NULL, NULL}};
static const luaL_Reg native[] = {{"queue", native_queue}, {NULL, NULL}};

const Binding tasks_binding = {.gore = gore, .native = native};
