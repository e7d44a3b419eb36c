// The public calls that send scripts events and give them functions.
#include "world/world_state.h"

#include <math.h>

enum { DEEPEST_NESTING = 16 };

DEFINE_DEFAULTS(GoreFunctionDef, gore_function_def, .only_reads = false);

static bool check_value(GoreWorld *world, const GoreValue *value, int depth) {
    const char *name = value->name ? value->name : "value";
    Error *error = &world->error;
    switch (value->kind) {
    case GORE_VALUE_NIL:
    case GORE_VALUE_BOOLEAN:
        return true;
    case GORE_VALUE_NUMBER:
        return number_check(name, value->number, -INFINITY, INFINITY, error);
    case GORE_VALUE_STRING:
        return world_require(world, value->string, name);
    case GORE_VALUE_VECTOR:
        return field_check(&(Field){name, FIELD_VECTOR, ANY_PUSH}, &value->vector, error);
    case GORE_VALUE_ACTOR:
        return world_actor(world, value->actor);
    case GORE_VALUE_TABLE:
        if (depth == DEEPEST_NESTING)
            return FAIL(error, GORE_INVALID_ARGUMENT, "\"%s\" nests too deeply", name);
        if (value->item_count > 0 && !world_require(world, value->items, name)) return false;
        for (uint32_t i = 0; i < value->item_count; i++) {
            if (!check_value(world, &value->items[i], depth + 1)) return false;
        }
        return true;
    default:
        return FAIL(error, GORE_INVALID_ARGUMENT, "the kind of \"%s\" is not a GoreValueKind",
                    name);
    }
}

bool world_check_value(GoreWorld *world, const GoreValue *value) {
    return check_value(world, value, 0);
}

GoreResult gore_world_send(GoreWorld *world, const char *name, const GoreValue *fields,
                           uint32_t field_count) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreValue table = {"fields", GORE_VALUE_TABLE, .item_count = field_count, .items = fields};
    return world_result(world, world_require(world, name, "name") &&
                                   world_check_value(world, &table) &&
                                   world->hooks->send(world->scripts, name, &table, &world->error));
}

GoreResult gore_function_define(GoreWorld *world, const char *name, const GoreFunctionDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreFunctionDef accepted = gore_function_def();
    return world_result(
        world, world_require(world, name, "name") &&
                   schema_accept(&(Field){0}, def, &accepted, &world->error) &&
                   world_require(world, accepted.call ? def : NULL, "call") &&
                   world->hooks->define_function(world->scripts, name, &accepted, &world->error));
}
