// What a world asks of its scripts. bindings/ implements this; nothing in runtime/ knows Lua.
// None of these lets a script error out: a failure comes back as false, or as an event.
#pragma once

#include "base/error.h"

#include <gore/glory.h>
#include <gore/value.h>
#include <gore/world.h>

typedef struct Scripts Scripts;

/// Also fills `world->rules`. Null on failure, with `world->error` set.
Scripts *scripts_create(GoreWorld *world, size_t memory_limit);
void scripts_destroy(Scripts *scripts);

/// See gore_world_load and gore_world_watch.
bool scripts_load(Scripts *scripts, const GoreScriptDef *def, Error *error);
void scripts_watch(Scripts *scripts);
/// See gore_world_check.
bool scripts_check(Scripts *scripts, const char *path, Error *error);
/// Adds the declared enemy called `name` to the world's catalog. Stock enemies wait for this, so
/// that a world loads only the models that it uses.
bool scripts_build_enemy(Scripts *scripts, const char *name, Error *error);

/// Ends all handlers and the scene, and starts the scene anew if there is one.
bool scripts_start_scene(Scripts *scripts, Error *error);
bool scripts_scene_is_running(const Scripts *scripts);
/// Starts the handlers of new events, and resumes the coroutines whose wait is over.
void scripts_run(Scripts *scripts);

/// Whether the caller is inside a script's call.
bool scripts_are_calling(const Scripts *scripts);
/// See gore_world_send and gore_function_define. `fields` is a table that has been checked.
bool scripts_send(Scripts *scripts, const char *name, const GoreValue *fields, Error *error);
bool scripts_define_function(Scripts *scripts, const char *name, const GoreFunctionDef *def,
                             Error *error);

/// See gore_world_glory_kill.
bool scripts_glory_kill(Scripts *scripts, const GoreGloryKillDef *def, Error *error);
