// What a world asks of its scripts: one table of hooks, which bindings/ fills in. Nothing in
// runtime/ knows Lua. No hook lets a script error out: a failure comes back as false, or as an
// event.
#pragma once

#include "assets/assets.h"
#include "base/error.h"
#include "combat/prediction.h"

#include <gore/glory.h>
#include <gore/value.h>
#include <gore/world.h>

/// A world's script state, which only the hooks look into.
typedef struct Scripts Scripts;
typedef struct Snapshot Snapshot; ///< See world/saving/snapshot.h.

enum { VERDICT_REASON_CAPACITY = 160 };

/// What the bullet-cam's rules make of a prediction.
typedef struct Verdict {
    bool for_real; ///< Given: roll the dice, and start the sequence if they and the camera agree.
    bool taken;
    float chance;
    char rule[NAME_CAPACITY]; ///< The one that counts most against it.
    char reason[VERDICT_REASON_CAPACITY];
    char angle[NAME_CAPACITY]; ///< The one chosen for the flight.
} Verdict;

typedef struct ScriptHooks {
    /// Null on failure, with `world->error` set.
    Scripts *(*create)(GoreWorld *world, size_t memory_limit);
    void (*destroy)(Scripts *scripts);

    /// See gore_world_load, gore_world_watch and gore_world_check.
    bool (*load)(Scripts *scripts, const GoreScriptDef *def, Error *error);
    void (*watch)(Scripts *scripts);
    bool (*check)(Scripts *scripts, const char *path, Error *error);
    /// Adds the declared enemy called `name` to the world's catalog. Stock enemies wait for this,
    /// so that a world loads only the models that it uses.
    bool (*build_enemy)(Scripts *scripts, const char *name, Error *error);
    /// Says what that enemy's body is made from, and loads nothing. The lists are in `arena`, which
    /// must be empty; the strings last as long as the scripts do, and any thread may read them.
    bool (*describe_enemy)(Scripts *scripts, const char *name, Arena *arena, CharacterDef *def,
                           Error *error);

    /// Adds an "enemy" or a "script" to every load, or with null `fields` takes it away, and loads
    /// again. `fields` is a table that has been checked. A failure changes nothing.
    bool (*amend)(Scripts *scripts, const char *kind, const char *name, const GoreValue *fields,
                  Error *error);
    /// The enemy is about to leave the catalog, until `build_enemy` is next asked for it.
    bool (*unload_enemy)(Scripts *scripts, const char *name, Error *error);

    /// Starts the scene, if there is one. Unless the world has just been `restored`, it first ends
    /// all handlers and the old scene.
    bool (*start_scene)(Scripts *scripts, bool restored, Error *error);
    bool (*scene_is_running)(const Scripts *scripts);
    /// Starts the handlers of new events, and resumes the coroutines whose wait is over.
    void (*run)(Scripts *scripts);

    /// Ends the scene and every handler with no more said, and forgets the actors.
    void (*stop)(Scripts *scripts);
    /// Writes the section with the `data` of the snapshot's actors; and for a world, `gore.state`
    /// and the rules' recent choices.
    bool (*save)(Scripts *scripts, Snapshot *snapshot, Error *error);
    /// Reads it, after all else is back. For a world, it then runs the top level again.
    void (*restore)(Scripts *scripts, Snapshot *snapshot);
    /// Of the file that was loaded last; empty if there is none.
    const char *(*path)(const Scripts *scripts);
    /// Bytes.
    size_t (*memory_used)(const Scripts *scripts, size_t *limit);

    /// Whether the caller is inside a script's call.
    bool (*are_calling)(const Scripts *scripts);
    /// See gore_world_send and gore_function_define. `fields` is a table that has been checked.
    bool (*send)(Scripts *scripts, const char *name, const GoreValue *fields, Error *error);
    bool (*define_function)(Scripts *scripts, const char *name, const GoreFunctionDef *def,
                            Error *error);

    /// See gore_world_glory_kill.
    bool (*glory_kill)(Scripts *scripts, const GoreGloryKillDef *def, Error *error);
    /// Queues a held weapon's `trigger` handler.
    bool (*pull_trigger)(Scripts *scripts, const char *weapon, Error *error);
    /// Puts a predicted shot to the bullet-cam's rules.
    void (*judge_shot)(Scripts *scripts, const Prediction *prediction, Verdict *verdict);
    /// The world gives these its Scripts as their context.
    DamageRules damage;
} ScriptHooks;
