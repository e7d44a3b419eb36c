/// Talking to scripts: the host's events, and the host's functions.
#ifndef GORE_VALUE_H
#define GORE_VALUE_H

#include <gore/ids.h>

typedef enum GoreValueKind {
    GORE_VALUE_NIL,
    GORE_VALUE_BOOLEAN,
    GORE_VALUE_NUMBER,
    GORE_VALUE_STRING,
    GORE_VALUE_VECTOR,
    GORE_VALUE_ACTOR,
    GORE_VALUE_TABLE,
} GoreValueKind;

/// A Lua value. Only the member for its kind counts. This layout is fixed.
typedef struct GoreValue {
    const char *name; ///< Its key in a table; null for the next place in a list.
    int kind;         ///< A GoreValueKind.
    bool boolean;
    double number;
    const char *string;
    GoreVec3 vector;
    GoreActorId actor;
    uint32_t item_count;
    const struct GoreValue *items; ///< A table's.
} GoreValue;

/// Raises a custom event, which scripts receive through `gore.on(name, ...)` in the next update.
/// The `fields` each need a name, and become `event.fields`.
GORE_API GoreResult gore_world_send(GoreWorld *world, const char *name, const GoreValue *fields,
                                    uint32_t field_count);

/// Runs when a script calls it, on the thread that is using the world. The arguments are valid
/// until it returns; a part arrives as its name. `result` starts as nil, and what it points to
/// must outlive the call. Returning false raises an error in the script, with `result->string` as
/// the message.
///
/// It may use the world, but not update, tick, load, watch, start a scene in or destroy it.
typedef bool GoreFunction(void *context, GoreWorld *world, const GoreValue *arguments,
                          uint32_t argument_count, GoreValue *result);

typedef struct GoreFunctionDef {
    uint32_t size;
    GoreFunction *call;
    void *context;
    /// A promise that it changes nothing in the world. With it, rules and a file's top level may
    /// call the function too, and not only handlers and the scene.
    bool only_reads;
} GoreFunctionDef;

GORE_DEFAULTS(GoreFunctionDef, gore_function_def);
/// Adds or replaces the function that scripts call as `gore.host.NAME(...)`. It outlasts reloads.
GORE_API GoreResult gore_function_define(GoreWorld *world, const char *name,
                                         const GoreFunctionDef *def);

#endif
