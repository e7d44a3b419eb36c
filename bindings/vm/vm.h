// The Lua VM of one world, and what every binding uses.
//
// C enters Lua only through `vm_protect` or by resuming a task, so no Lua error, not even running
// out of memory, can unwind through the runtime.
#pragma once

#include "base/block_pool.h"
#include "base/text.h"
#include "world/world.h"

#include <lauxlib.h>
#include <lua.h>

/// What the running Lua code may do.
typedef enum Phase {
    PHASE_IDLE,
    PHASE_DECLARING, ///< A file's top level: it declares, and nothing happens yet.
    PHASE_RUNNING,   ///< A handler or the scene.
    PHASE_QUERY,     ///< A rule that answers at once, and only reads.
} Phase;

/// What the running Lua code has left before it counts as a runaway.
typedef struct RunBudget {
    int64_t instructions, granted;
    double seconds;
    double timed_at, thread_seconds; ///< The clocks, when `seconds` was last charged; or 0.
    intptr_t stack_start;            ///< Where the outermost entry was made; 0 outside Lua.
    Phase phase;                     ///< To return to.
} RunBudget;

typedef struct Task Task;

/// Ties tasks to something in the game, of which the scheduler knows nothing. Hooks may be null.
typedef struct TaskKind {
    /// Asked before each resumption; true ends the task.
    bool (*is_cancelled)(GoreWorld *world, const Task *task);
    /// It has returned, been cancelled, or `failed` with an error.
    void (*ended)(GoreWorld *world, const Task *task, bool failed);
} TaskKind;

/// A coroutine that the world runs.
struct Task {
    lua_State *thread;   ///< Null once it has ended.
    int reference, body; ///< To the thread, and to the function that it began with.
    bool started, cancelled;
    int64_t wake_tick, wake_time; ///< It resumes once both have come.
    const TaskKind *kind;         ///< Null for one that only ends by itself.
    Handle owner;                 ///< With `data`, for its kind to read.
    void *data;                   ///< Null, or memory that is freed with the task.
    Random random;                ///< Its own stream; or zero, for the world's.
};

/// The coroutine of a task that has returned. Most do so at once, and making one costs more.
typedef struct SpareThread {
    lua_State *thread;
    int reference;
} SpareThread;

enum { MOST_SPARE_THREADS = 64 };

/// The file whose change set off the latest reload.
typedef struct LastSave {
    char path[PATH_CAPACITY];
    uint64_t contents;
    int polls_left;
} LastSave;

typedef struct GarbagePace {
    int64_t tick;          ///< Of the latest slice.
    size_t used;           ///< Bytes in use after it.
    size_t survived;       ///< Bytes in use as the last cycle ended.
    double mean_allocated; ///< Bytes in a tick, as a moving average.
    bool in_cycle, is_sweeping;
} GarbagePace;

/// Saves looking a userdata type up by its name, as every method call would.
typedef struct KnownType {
    const char *name;
    const void *metatable;
} KnownType;

struct Scripts {
    GoreWorld *world;
    lua_State *main;
    lua_State *service; ///< Runs what C asks of Lua, even while a task is calling into C.
    size_t memory_used, memory_limit;
    BlockPool heap; ///< Holds all that Lua allocates.
    GarbagePace garbage;
    Phase phase;
    RunBudget budget;
    bool had_runaway; ///< In this tick.
    Random declaring_random;
    KnownType known_types[127]; ///< A direct-mapped cache, by the address of the name.

    ARRAY(Task) tasks;
    int running_task; ///< Or -1.
    SpareThread spare_threads[MOST_SPARE_THREADS];
    int spare_thread_count;
    uint64_t event_cursor;

    Catalog *building; ///< The catalog that declarations are going into.
    char path[PATH_CAPACITY], fallback_scene[PATH_CAPACITY];
    WatchedFiles watched;
    uint64_t last_seen; ///< The watched files' stamps at the last poll,
    int stable_polls;   ///< and for how many polls they have been so.
    LastSave last_save;
    Arena scratch;
    Text text;
    Error traceback; ///< Of the latest failure.
};

/// Each binding adds its functions to `gore`, which scripts see, and to `native`, which only the
/// prelude does.
typedef struct Binding {
    const luaL_Reg *gore, *native;
    void (*define_types)(lua_State *lua);
} Binding;

// Entering Lua (vm.c)

/// Makes the state, gives it the `bindings`, which end with null, and runs entry_points.lua. Null
/// on failure, with the world's error set.
Scripts *vm_create(GoreWorld *world, size_t memory_limit, const Binding *const *bindings);
void vm_destroy(Scripts *scripts);
/// Whether C has been called from a script.
bool vm_is_calling(const Scripts *scripts);
size_t vm_memory_used(const Scripts *scripts, size_t *limit);
/// Calls `function` with `data` as a light userdata. A failure fills `error`, with file and line.
bool vm_protect(Scripts *scripts, Phase phase, lua_CFunction function, void *data, Error *error);
/// Pushes the function called `name` from entry_points.lua.
void vm_push_entry_point(lua_State *lua, const char *name);
/// Pushes the registry's table called `name`, making it if need be.
void vm_push_registry_table(lua_State *lua, const char *name);

Scripts *vm_scripts(lua_State *lua);
/// The world, for a function that only reads it.
GoreWorld *vm_world(lua_State *lua);
/// The world; raises an error unless a handler or the scene is running.
GoreWorld *vm_world_to_change(lua_State *lua);

// Limits (vm_limits.c)

/// Gives the code that is about to run its phase and budget. Pass the result to `vm_leave`.
RunBudget vm_enter(Scripts *scripts, Phase phase);
void vm_leave(Scripts *scripts, RunBudget outer);
/// Counts work against the budget, and raises an error if that is spent.
void vm_charge(lua_State *lua, int64_t instructions);

/// Does this tick's share of collecting garbage, if that is still to do (vm_garbage.c).
void vm_collect_garbage_slice(Scripts *scripts);

// Tasks (vm_tasks.c)

/// Queues the function at `index`, with the values above it as its arguments.
void vm_queue_task(lua_State *lua, int index, Task task);
/// Starts the new tasks and resumes those whose wait is over, in the order in which they were
/// queued. Whenever none is waiting to start it calls `queue_more`, until that returns false.
void vm_run_tasks(Scripts *scripts, bool (*queue_more)(Scripts *scripts));
/// The running task's own stream, or null.
Random *vm_task_random(Scripts *scripts);
/// Ends every task. Only with `tells_kinds` are their `ended` hooks called.
void vm_end_tasks(Scripts *scripts, bool tells_kinds);

// Errors (vm_errors.c)

/// Raises an error at the script's line. With `field`, at the line nearby that names that field.
__attribute__((noreturn, format(printf, 3, 4))) void vm_fail(lua_State *lua, const char *field,
                                                             const char *format, ...);
/// Raises the world's error unless `result` is GORE_OK.
void vm_check(lua_State *lua, GoreResult result);
/// The innermost frame of `thread` that is in a script, not in C or the prelude.
bool vm_find_caller(lua_State *thread, lua_Debug *frame);
/// With no such frame: the script's function that the prelude, or the running task, had called.
bool vm_find_callee(lua_State *lua, lua_Debug *function);
/// Describes the error value on top of `thread`, where it was raised, in `error` and the traceback.
void vm_describe_failure(Scripts *scripts, lua_State *thread, Error *error);
/// Reports `error`, with the latest traceback, as a script_error event.
void vm_report(Scripts *scripts, const Error *error);

/// The place that a message begins with, as the scripts were read. All is empty if it has none.
typedef struct ErrorLocation {
    char file[PATH_CAPACITY], source[256];
    uint32_t line;
} ErrorLocation;

ErrorLocation vm_locate_error(Scripts *scripts, const char *message);

// Values (vm_values.c)

void vm_push_vector(lua_State *lua, GoreVec3 vector);
GoreVec3 vm_check_vector(lua_State *lua, int index, const char *name);
GoreQuat vm_check_rotation(lua_State *lua, int index, const char *name);
/// The degrees that `vm_check_rotation` would read as this rotation.
GoreVec3 vm_angles_of(GoreQuat rotation);
double vm_check_number(lua_State *lua, int index, const char *name, float low, float high);
const char *vm_check_string(lua_State *lua, int index, const char *name);
/// The index of the string among `choices`, which end with null.
int vm_check_choice(lua_State *lua, int index, const char *name, const char *const *choices);
/// Lays the table at `index`, which may be nil, over `def`. Its strings belong to the table.
void vm_read_fields(lua_State *lua, int index, const Field *fields, void *def);

/// These set a field of the table on top of the stack. A null or empty string leaves it nil.
void vm_set_string(lua_State *lua, const char *key, const char *value);
void vm_set_number(lua_State *lua, const char *key, double value);
void vm_set_boolean(lua_State *lua, const char *key, bool value);
void vm_set_vector(lua_State *lua, const char *key, GoreVec3 value);

/// Registers a userdata type. `fields` (optional) answers for keys that are not methods: it pushes
/// the value and returns 1, or returns 0.
void vm_define_type(lua_State *lua, const char *type, const luaL_Reg *methods,
                    lua_CFunction fields);
void *vm_push_object(lua_State *lua, const char *type, size_t size);
/// Null if the value is not of that type, whose name must be a literal.
void *vm_test_object(lua_State *lua, int index, const char *type);
void *vm_check_object(lua_State *lua, int index, const char *type);

// Loading (vm_loading.c) and reloading (vm_watching.c)

/// Finds a file beside the calling script, or on the search path, and watches it for changes.
void vm_find_file(lua_State *lua, const char *name, char path[PATH_CAPACITY]);
/// The host's access to files.
const GoreFiles *vm_files(const Scripts *scripts);
/// Reloads the scripts when this file changes.
void vm_watch_file(lua_State *lua, const char *path);
/// Gets ready for a load whose declarations go into `catalog`.
bool vm_begin_load(Scripts *scripts, Catalog *catalog, Error *error);
/// Undoes all that a load has done but fill its catalog. Its errors must have been located by now.
void vm_abandon_load(Scripts *scripts);
/// The file that was loaded last; empty if there is none.
const char *vm_path(const Scripts *scripts);
/// Loads it again, and raises no event.
bool vm_load_again(Scripts *scripts, Error *error);
/// Loads the last file again, and reports the outcome as an event.
void vm_reload(Scripts *scripts);
/// The same with no event. After a failure, the files of the load in force are still watched.
bool vm_try_reload(Scripts *scripts, Error *error);

/// See `load`, `watch` and `build_enemy` in world/scripts.h.
bool vm_load(Scripts *scripts, const GoreScriptDef *def, Error *error);
void vm_watch(Scripts *scripts);
bool vm_build_enemy(Scripts *scripts, const char *name, Error *error);
