// The Lua VM of one world, and what every binding uses.
//
// C enters Lua only through `vm_protect` or by resuming a task, so no Lua error, not even running
// out of memory, can unwind through the runtime.
#pragma once

#include "bindings/api/script_hooks.h"
#include "world/world_state.h"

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
    double timed_at, thread_seconds; ///< The clocks, when `seconds` was last charged.
    intptr_t stack_start;            ///< Where the outermost entry was made; 0 outside Lua.
    Phase phase;                     ///< To return to.
} RunBudget;

/// A coroutine that the world runs.
typedef struct Task {
    lua_State *thread;   ///< Null once it has ended.
    int reference, body; ///< To the thread, and to the function that it began with.
    bool started;
    int64_t wake_tick, wake_time; ///< It resumes once both have come.
    Handle owner;                 ///< It ends when this actor is removed.
    uint32_t glory_kill;          ///< It ends with the glory kill of this number, unless that is 0.
    bool is_scene;
    bool is_death;    ///< When it ends, its owner falls if it still stands,
    GorePushDef blow; ///< away from this.
} Task;

/// The file whose change set off the latest reload.
typedef struct LastSave {
    char path[PATH_CAPACITY];
    uint64_t contents;
    int looks_left;
} LastSave;

struct Scripts {
    GoreWorld *world;
    lua_State *main;
    lua_State *service; ///< Runs what C asks of Lua, even while a task is calling into C.
    size_t memory_used, memory_limit;
    Phase phase;
    RunBudget allowance;
    bool had_runaway; ///< In this tick.
    Random declaring_random;

    ARRAY(Task) tasks;
    int running_task; ///< Or -1.
    uint64_t event_place;

    Catalog *building; ///< The catalog that declarations are going into.
    char path[PATH_CAPACITY], fallback_scene[PATH_CAPACITY];
    WatchedFiles watched;
    uint64_t last_seen; ///< The watched files' stamps at the last look,
    int looks_alike;    ///< and for how many looks they have been so.
    LastSave last_save;
    Arena scratch;
    Text text;
    Error traceback; ///< Of the latest failure.
};

// Entering Lua (vm.c)

/// Calls `function` with `data` as a light userdata. A failure fills `error`, with file and line.
bool vm_protect(Scripts *scripts, Phase phase, lua_CFunction function, void *data, Error *error);
/// Pushes the prelude's `host[name]`.
void vm_push_entry_point(lua_State *lua, const char *name);
/// Pushes the registry's table called `name`, making it if need be.
void vm_push_registry_table(lua_State *lua, const char *name);

Scripts *vm_scripts(lua_State *lua);
/// The world, for a function that only reads it.
GoreWorld *vm_world(lua_State *lua);
/// The world; raises an error unless a handler or the scene is running.
GoreWorld *vm_world_to_change(lua_State *lua);

// Limits (vm_limits.c)

/// Gives the code that is about to run its phase and allowance. Pass the result to `vm_leave`.
RunBudget vm_enter(Scripts *scripts, Phase phase);
void vm_leave(Scripts *scripts, RunBudget outer);
/// Counts work against the allowance, and raises an error if that is spent.
void vm_charge(lua_State *lua, int64_t instructions);

// Tasks (vm_tasks.c)

/// Queues the function at `index`, with the values above it as its arguments.
void vm_queue_task(lua_State *lua, int index, Task task);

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
typedef struct Quote {
    char file[PATH_CAPACITY], source[256];
    uint32_t line;
} Quote;

Quote vm_locate_error(Scripts *scripts, const char *message);

// Values (vm_values.c)

void vm_push_vector(lua_State *lua, GoreVec3 vector);
GoreVec3 vm_check_vector(lua_State *lua, int index, const char *name);
GoreQuat vm_check_rotation(lua_State *lua, int index, const char *name);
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
/// Null if the value is not of that type.
void *vm_test_object(lua_State *lua, int index, const char *type);
void *vm_check_object(lua_State *lua, int index, const char *type);

/// Appends the table at `index` to `json` as an object, with its keys in order.
void api_write_json(lua_State *lua, int index, Text *json);

// Things in the world

/// Pushes nil for a null or stale id. The same actor is always the same Lua value.
void api_push_actor(lua_State *lua, GoreActorId id);
/// The same, for an actor that an event names and that may be gone by now.
void api_push_named_actor(lua_State *lua, GoreActorId id, uint32_t number, const char *enemy);
void api_forget_actor(lua_State *lua, uint32_t number);
GoreActorId api_check_actor(lua_State *lua, int index);
/// Pushes the part called `name` of the actor at `actor_index`; nil if nothing is left of it.
void api_push_part(lua_State *lua, int actor_index, const char *name);
/// A part's name, from a string or from a part.
const char *api_check_part_name(lua_State *lua, int index);
/// Fills `anchor` if the value is an actor or a part.
bool api_test_actor_anchor(lua_State *lua, int index, GoreAnchor *anchor);
/// Reads a push from the table at `index`, whose `part` may be a name or a part.
GorePushDef api_read_push(lua_State *lua, int index);
void api_push_hit(lua_State *lua, const GoreHit *hit);
/// Pushes the hits reported since `place` in the event queue, each with its `actor`. Returns 1.
int api_push_hits_since(lua_State *lua, uint64_t place);
void api_push_event(lua_State *lua, const GoreEvent *event);
/// Pushes the attacker as a table, or nil.
void api_push_attacker(lua_State *lua);

/// Finds a file beside the calling script, or on the search path, and watches it for changes.
void vm_find_file(lua_State *lua, const char *name, char path[PATH_CAPACITY]);
/// The host's access to files.
const GoreFiles *vm_files(const Scripts *scripts);
/// Reloads the scripts when this file changes.
void vm_watch_file(lua_State *lua, const char *path);
/// Gets ready for a load whose declarations go into `catalog`.
bool vm_begin_load(Scripts *scripts, Catalog *catalog, Error *error);
/// Undoes all that a load has done but fill its catalog. Its errors must have been quoted by now.
void vm_abandon_load(Scripts *scripts);
/// Loads the last file again, and reports the outcome as an event.
void vm_reload(Scripts *scripts);

/// Each binding adds its functions to `gore`, which scripts see, and to `native`, which only the
/// prelude does.
typedef struct Binding {
    const luaL_Reg *gore, *native;
    void (*define_types)(lua_State *lua);
} Binding;
