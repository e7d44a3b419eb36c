#include "bindings/api/effect_values.h"

/// Reads the number, or the list of numbers, on top of the stack. Returns how many there are.
static uint32_t read_numbers(lua_State *lua, const SeriesField *field, float *values) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        values[0] = (float)vm_check_number(lua, -1, field->name, field->low, field->high);
        return 1;
    }
    size_t count = lua_istable(lua, -1) ? lua_objlen(lua, -1) : 0;
    if (!field->is_curve && count != 2)
        vm_fail(lua, field->name, "\"%s\" must be a number, or a range such as { 1, 2 }",
                field->name);
    if (count < 1 || count > GORE_MAX_CURVE_VALUES) {
        vm_fail(lua, field->name, "\"%s\" must be a number, or a list of up to %d such as { 1, 0 }",
                field->name, GORE_MAX_CURVE_VALUES);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (int)i + 1);
        values[i] = (float)vm_check_number(lua, -1, field->name, field->low, field->high);
        lua_pop(lua, 1);
    }
    return (uint32_t)count;
}

void api_push_raw_field(lua_State *lua, int table, const char *name) {
    lua_pushstring(lua, name);
    lua_rawget(lua, table);
}

void api_read_series(lua_State *lua, int index, const SeriesField *fields, void *def) {
    for (const SeriesField *field = fields; field->name && lua_istable(lua, index); field++) {
        api_push_raw_field(lua, index, field->name);
        if (!lua_isnil(lua, -1)) {
            void *value = (char *)def + field->offset;
            GoreCurve curve = {0};
            curve.count = read_numbers(lua, field, curve.values);
            if (field->is_curve)
                *(GoreCurve *)value = curve;
            else
                *(GoreRange *)value = (GoreRange){curve.values[0], curve.values[curve.count - 1]};
            Error error;
            if (!series_check(field, def, &error)) vm_fail(lua, field->name, "%s", error.message);
        }
        lua_pop(lua, 1);
    }
}

GoreAnchor api_check_carrier(lua_State *lua, int index, const char *name) {
    GoreAnchor anchor = {0};
    if (lua_isnoneornil(lua, index) || api_test_actor_anchor(lua, index, &anchor)) return anchor;
    const GoreBodyId *body = vm_test_object(lua, index, "body");
    if (!body) vm_fail(lua, name, "\"%s\" must be a body, an actor or a part", name);
    anchor.body = *body;
    return anchor;
}

GoreAnchor api_read_carrier(lua_State *lua, int index, const char *key) {
    if (!lua_istable(lua, index)) return (GoreAnchor){0};
    api_push_raw_field(lua, index, key);
    return api_check_carrier(lua, -1, key);
}

float api_optional_seconds(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index)) return 0;
    return (float)vm_check_number(lua, index, "seconds", 0, LONGEST_FADE_SECONDS);
}

int api_unless_ended(lua_State *lua, GoreResult result) {
    if (result != GORE_STALE_ID) vm_check(lua, result);
    return 0;
}
