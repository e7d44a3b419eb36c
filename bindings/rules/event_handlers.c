// Running the scene, and the handlers of each event, as tasks. The rule that a dead body falls is
// here: at once if it has no death handler, and otherwise when that handler ends.
#include "bindings/rules/rules.h"
#include "body/crowds/remains.h"

static Actor *owner_of(const GoreWorld *world, const Task *task) {
    return world_find_actor(world, ID_OF(GoreActorId, task->owner));
}

static bool owner_is_gone(GoreWorld *world, const Task *task) {
    return !owner_of(world, task);
}

/// The task's data is the push of the killing blow.
static void fall_after_handler(GoreWorld *world, const Task *task, bool failed) {
    (void)failed;
    Actor *victim = owner_of(world, task);
    if (victim) actor_fall_if_dead(world_simulation(world), victim, task->data);
}

static const TaskKind scene_task = {0};
static const TaskKind actor_handler = {.is_cancelled = owner_is_gone};
static const TaskKind death_handler = {.is_cancelled = owner_is_gone, .ended = fall_after_handler};

/// The tasks from `first` on were queued by this death. The victim owns its enemy's own handler.
static void arrange_fall(Scripts *scripts, const GoreEvent *death, int first) {
    Actor *victim = world_find_actor(scripts->world, death->actor);
    if (!victim || !death->hit) return;
    GorePushDef blow = {
        .impulse = death->hit->impulse, .has_point = true, .point = death->hit->point};
    for (int i = first; i < scripts->tasks.count; i++) {
        Task *task = &scripts->tasks.items[i];
        if (task->kind != &actor_handler || !handle_equal(task->owner, victim->id)) continue;
        task->data = MEMORY_NEW(world_allocator(scripts->world), GorePushDef, 1);
        if (!task->data) break;
        *(GorePushDef *)task->data = blow;
        task->kind = &death_handler;
        return;
    }
    actor_fall_if_dead(world_simulation(scripts->world), victim, &blow);
}

/// Each task from `first` on gets a stream of its own, if the event is about a seeded actor. So
/// neither other kills nor a listener that only one world has can change what a handler draws.
static void seed_handlers(Scripts *scripts, const GoreEvent *event, int first) {
    Actor *actor = world_find_actor(scripts->world, event->actor);
    if (!actor || !actor_is_seeded(actor)) return;
    // Whether a wound throws a sliver depends on the exact pose, so that must use up no number.
    Random copy = actor->random;
    uint64_t seed = random_next(event->type == GORE_EVENT_SLIVER ? &copy : &actor->random);
    for (int i = first; i < scripts->tasks.count; i++)
        scripts->tasks.items[i].random = random_stream(seed, (uint64_t)(i - first));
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

/// Queues the handlers of the next event. False if there is none.
static bool queue_handlers(Scripts *scripts) {
    const GoreEvent *event = events_next(world_events(scripts->world), &scripts->event_cursor);
    if (!event) return false;
    // A handler for these could only set itself off.
    if (event->type == GORE_EVENT_SCRIPT_ERROR || event->type == GORE_EVENT_LOG) return true;
    int first = scripts->tasks.count;
    Error error;
    if (!vm_protect(scripts, PHASE_QUERY, dispatch_event, (void *)&event, &error))
        vm_report(scripts, &error);
    seed_handlers(scripts, event, first);
    if (event->type == GORE_EVENT_DEATH) arrange_fall(scripts, event, first);
    return true;
}

void scripts_run(Scripts *scripts) {
    vm_run_tasks(scripts, queue_handlers);
}

static int forget_actors(lua_State *lua) {
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "actors");
    return 0;
}

static int queue_scene(lua_State *lua) {
    bool restored = *(const bool *)lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "scene");
    lua_call(lua, 0, 1);
    int scene = lua_gettop(lua);
    if (restored) lua_pushboolean(lua, true);
    if (!lua_isnil(lua, scene)) vm_queue_task(lua, scene, (Task){.kind = &scene_task});
    return restored ? 0 : forget_actors(lua);
}

bool scripts_start_scene(Scripts *scripts, bool restored, Error *error) {
    if (restored) {
        scripts_run(scripts); // The handlers of the restore come first.
    } else {
        vm_end_tasks(scripts, true);
        scripts->event_cursor = events_end(world_events(scripts->world));
    }
    if (!vm_protect(scripts, PHASE_IDLE, queue_scene, &restored, error)) return false;
    scripts_run(scripts);
    return true;
}

bool scripts_scene_is_running(const Scripts *scripts) {
    for (int i = 0; i < scripts->tasks.count; i++) {
        const Task *task = &scripts->tasks.items[i];
        if (task->kind == &scene_task && task->thread) return true;
    }
    return false;
}

void scripts_stop(Scripts *scripts) {
    Error ignored;
    vm_end_tasks(scripts, false);
    vm_protect(scripts, PHASE_IDLE, forget_actors, NULL, &ignored);
}

void scripts_cancel_handlers(Scripts *scripts, Handle actor) {
    for (int i = 0; i < scripts->tasks.count; i++) {
        Task *task = &scripts->tasks.items[i];
        bool is_handler = task->kind == &actor_handler || task->kind == &death_handler;
        task->cancelled |= is_handler && handle_equal(task->owner, actor);
    }
}

/// (owner or nil, function, ...)
static int native_queue(lua_State *lua) {
    Task task = {0};
    if (!lua_isnil(lua, 1)) {
        GoreActorId owner = api_check_actor(lua, 1);
        task = (Task){.kind = &actor_handler, .owner = HANDLE_OF(owner)};
    }
    vm_queue_task(lua, 2, task);
    return 0;
}

/// (functions, argument)
static int native_queue_each(lua_State *lua) {
    for (int i = 1, count = (int)lua_objlen(lua, 1); i <= count; i++) {
        lua_rawgeti(lua, 1, i);
        lua_pushvalue(lua, 2);
        vm_queue_task(lua, 3, (Task){0});
    }
    return 0;
}

static const luaL_Reg native[] = {
    {"queue", native_queue}, {"queue_each", native_queue_each}, {NULL, NULL}};

const Binding handlers_binding = {.native = native};
