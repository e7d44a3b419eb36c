// Reading Lua values into C, with errors that name the field; and pushing them back.
#include "bindings/vm/vm.h"

#include <stdlib.h>
#include <string.h>

static int absolute(lua_State *lua, int index) {
    return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(lua) + index + 1 : index;
}

__attribute__((noreturn)) static void fail_type(lua_State *lua, int index, const char *name,
                                                const char *wanted) {
    vm_fail(lua, name, "\"%s\" must be %s, not %s%s", name, wanted,
            lua_isnoneornil(lua, index) ? "" : "a ",
            lua_isnone(lua, index) ? "nil" : luaL_typename(lua, index));
}

double vm_check_number(lua_State *lua, int index, const char *name, float low, float high) {
    if (lua_type(lua, index) != LUA_TNUMBER) fail_type(lua, index, name, "a number");
    Error error;
    double number = lua_tonumber(lua, index);
    // A limit such as 0.001 is a float, and must admit the double that a script writes for it.
    double rounded = fabs(number) < 1e30 ? (float)number : number;
    if (!number_check(name, rounded, low, high, &error)) vm_fail(lua, name, "%s", error.message);
    return number;
}

const char *vm_check_string(lua_State *lua, int index, const char *name) {
    if (lua_type(lua, index) != LUA_TSTRING) fail_type(lua, index, name, "a string");
    return lua_tostring(lua, index);
}

/// It is cached under an address, which is quicker to look up than its two names.
static void push_vector_metatable(lua_State *lua) {
    static const char key = 0;
    lua_pushlightuserdata(lua, (void *)&key);
    lua_rawget(lua, LUA_REGISTRYINDEX);
    if (!lua_isnil(lua, -1)) return;
    lua_pop(lua, 1);
    vm_push_registry_table(lua, "prelude.vector");
    lua_getfield(lua, -1, "metatable");
    lua_remove(lua, -2);
    lua_pushlightuserdata(lua, (void *)&key);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, LUA_REGISTRYINDEX);
}

void vm_push_vector(lua_State *lua, GoreVec3 vector) {
    lua_createtable(lua, 0, 3);
    vm_set_number(lua, "x", vector.x);
    vm_set_number(lua, "y", vector.y);
    vm_set_number(lua, "z", vector.z);
    push_vector_metatable(lua);
    lua_setmetatable(lua, -2);
}

/// Reads the usual vector, { x =, y =, z = } within range, without hashing those names.
static bool read_plain_vector(lua_State *lua, int index, const Field *field, Vec3 *vector) {
    int found = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), found++) {
        size_t length = 0;
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &length) : "";
        double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (length != 1 || key[0] < 'x' || key[0] > 'z' ||
            !(value >= field->low && value <= field->high)) {
            lua_pop(lua, 2);
            return false;
        }
        vector->raw[key[0] - 'x'] = (float)value;
    }
    return found == 3;
}

static GoreVec3 read_vector(lua_State *lua, int index, const Field *field) {
    static const char *const wanted = "a vector such as { 0, 1, 0 }";
    static const char *const axes[] = {"x", "y", "z"};
    index = absolute(lua, index);
    if (!lua_istable(lua, index)) fail_type(lua, index, field->name, wanted);
    Vec3 vector = {0};
    if (read_plain_vector(lua, index, field, &vector)) return v3_to_public(vector);
    for (int i = 0; i < 3; i++) {
        lua_rawgeti(lua, index, i + 1);
        if (lua_isnil(lua, -1)) {
            lua_pushstring(lua, axes[i]);
            lua_rawget(lua, index);
            lua_remove(lua, -2);
        }
        if (lua_type(lua, -1) != LUA_TNUMBER) {
            vm_fail(lua, field->name, "\"%s\" must be %s, but its %s is not a number", field->name,
                    wanted, axes[i]);
        }
        vector.raw[i] = (float)vm_check_number(lua, -1, field->name, field->low, field->high);
        lua_pop(lua, 1);
    }
    return v3_to_public(vector);
}

GoreVec3 vm_check_vector(lua_State *lua, int index, const char *name) {
    return read_vector(lua, index, &(Field){.name = name, ANY_PLACE});
}

GoreQuat vm_check_rotation(lua_State *lua, int index, const char *name) {
    GoreVec3 degrees = read_vector(lua, index, &(Field){.name = name, FIELD_RANGE(-1e9f, 1e9f)});
    Quat roll = quat_about(glm_rad(degrees.z), v3(0, 0, 1));
    Quat pitch = quat_about(glm_rad(degrees.x), v3(1, 0, 0));
    Quat yaw = quat_about(glm_rad(degrees.y), v3(0, 1, 0));
    return quat_to_public(quat_multiply(yaw, quat_multiply(pitch, roll)));
}

GoreVec3 vm_angles_of(GoreQuat rotation) {
    Quat turn = quat_from_public(rotation);
    Vec3 x = quat_rotate(turn, v3(1, 0, 0)), y = quat_rotate(turn, v3(0, 1, 0)),
         z = quat_rotate(turn, v3(0, 0, 1));
    float level = hypotf(z.x, z.z), pitch = glm_deg(atan2f(-z.y, level));
    // In gimbal lock, the roll is taken to be zero.
    if (level < 1e-3f) return (GoreVec3){pitch, glm_deg(atan2f(-x.z, x.x)), 0};
    return (GoreVec3){pitch, glm_deg(atan2f(z.x, z.z)), glm_deg(atan2f(x.y, y.y))};
}

static GoreVec3 read_color(lua_State *lua, int index, const Field *field) {
    if (lua_type(lua, index) != LUA_TSTRING) return read_vector(lua, index, field);
    const char *text = lua_tostring(lua, index);
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        vm_fail(lua, field->name, "\"%s\" must be a colour such as \"#a01818\", not \"%s\"",
                field->name, text);
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    Vec3 linear;
    for (unsigned i = 0; i < 3; i++) {
        float srgb = (float)(bits >> (16 - 8 * i) & 0xFFU) / 255;
        linear.raw[i] =
            srgb <= 0.04045f ? srgb / 12.92f : fminf(powf((srgb + 0.055f) / 1.055f, 2.4f), 1);
    }
    return v3_to_public(linear);
}

int vm_check_choice(lua_State *lua, int index, const char *name, const char *const *choices) {
    Suggestion suggestion = {.word = vm_check_string(lua, index, name)};
    Error listed = {0};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], suggestion.word) == 0) return i;
        suggestion_consider(&suggestion, choices[i]);
        error_format(&listed, GORE_OK, "%s%s%s", listed.message, i ? ", " : "; it can be ",
                     choices[i]);
    }
    vm_fail(lua, name, "unknown %s \"%s\"%s", name, suggestion.word,
            suggestion.best ? suggestion_phrase(&suggestion) : listed.message);
}

static void read_field(lua_State *lua, int index, const Field *field, void *def) {
    void *value = (char *)def + field->offset;
    double number = 0;
    switch (field->type) {
    case FIELD_BOOL:
        if (!lua_isboolean(lua, index)) fail_type(lua, index, field->name, "true or false");
        *(bool *)value = lua_toboolean(lua, index);
        break;
    case FIELD_NUMBER:
    case FIELD_ANGLE:
        number = vm_check_number(lua, index, field->name, field->low, field->high);
        number = fabs(number) < 1e30 ? number : copysign(INFINITY, number);
        *(float *)value = field->type == FIELD_ANGLE ? glm_rad((float)number) : (float)number;
        break;
    case FIELD_WHOLE:
    case FIELD_SEED:
        number = vm_check_number(lua, index, field->name, field->low, field->high);
        if (number != floor(number))
            vm_fail(lua, field->name, "\"%s\" must be a whole number", field->name);
        if (field->type == FIELD_SEED) {
            *(uint64_t *)value = (uint64_t)number;
        } else {
            *(uint32_t *)value = (uint32_t)number;
        }
        break;
    case FIELD_VECTOR:
    case FIELD_COLOR:
        memcpy(value,
               (GoreVec3[]){
                   (field->type == FIELD_COLOR ? read_color : read_vector)(lua, index, field)},
               sizeof(GoreVec3));
        break;
    case FIELD_ROTATION:
        *(GoreQuat *)value = vm_check_rotation(lua, index, field->name);
        break;
    case FIELD_STRING:
        *(const char **)value = vm_check_string(lua, index, field->name);
        break;
    case FIELD_CHOICE:
        *(int *)value = vm_check_choice(lua, index, field->name, field->choices);
        break;
    case FIELD_OTHER:
        break;
    }
    if (field->flag) ((bool *)def)[field->flag] = true;
}

static const Field *find_field(const Field *fields, const char *name) {
    for (; fields->name; fields++) {
        if (fields->name[0] == name[0] && strcmp(fields->name, name) == 0) return fields;
    }
    return NULL;
}

/// Names the first in the alphabet, since the order of a table's keys differs from run to run.
static void refuse_unknown_keys(lua_State *lua, int index, const Field *fields) {
    Suggestion unknown = {0};
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            vm_fail(lua, NULL, "this table takes named fields, such as { %s = ... }", fields->name);
        }
        const char *key = lua_tostring(lua, -2);
        if (!find_field(fields, key) && (!unknown.word || strcmp(key, unknown.word) < 0))
            unknown.word = key;
    }
    if (!unknown.word) return;
    for (const Field *field = fields; field->name; field++)
        suggestion_consider(&unknown, field->name);
    vm_fail(lua, unknown.word, "unknown field \"%s\"%s", unknown.word, suggestion_phrase(&unknown));
}

/// A value of the table that is being read, and where it is on the stack.
typedef struct GivenField {
    const Field *field;
    int slot;
} GivenField;

enum { MOST_GIVEN_FIELDS = 64 };

/// Leaves the table's values on the stack, and lists them in the order of `fields`. This one pass
/// costs less than asking for each field by name, which hashes the name.
static int push_given_fields(lua_State *lua, int index, const Field *fields, GivenField *given) {
    int count = 0;
    luaL_checkstack(lua, MOST_GIVEN_FIELDS + LUA_MINSTACK, NULL);
    int slot = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, index); lua_insert(lua, -2)) {
        const Field *field =
            lua_type(lua, -2) == LUA_TSTRING ? find_field(fields, lua_tostring(lua, -2)) : NULL;
        if (!field) refuse_unknown_keys(lua, index, fields);
        if (count == MOST_GIVEN_FIELDS) vm_fail(lua, NULL, "this table has too many fields");
        int place = count++;
        for (; place > 0 && given[place - 1].field > field; place--)
            given[place] = given[place - 1];
        given[place] = (GivenField){field, ++slot};
    }
    return count;
}

void vm_read_fields(lua_State *lua, int index, const Field *fields, void *def) {
    index = absolute(lua, index);
    bool absent = lua_isnoneornil(lua, index);
    if (!absent && !lua_istable(lua, index)) {
        vm_fail(lua, NULL, "expected a table such as { %s = ... }, not a %s", fields->name,
                luaL_typename(lua, index));
    }
    GivenField given[MOST_GIVEN_FIELDS];
    int count = absent ? 0 : push_given_fields(lua, index, fields, given), next = 0;
    for (const Field *field = fields; field->name; field++) {
        if (next < count && given[next].field == field) {
            read_field(lua, given[next++].slot, field, def);
        } else if (field->required) {
            vm_fail(lua, NULL, "the field \"%s\" is missing", field->name);
        }
    }
    lua_pop(lua, count);
}

void vm_set_string(lua_State *lua, const char *key, const char *value) {
    if (!value || !value[0]) return;
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

void vm_set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void vm_set_boolean(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void vm_set_vector(lua_State *lua, const char *key, GoreVec3 value) {
    vm_push_vector(lua, value);
    lua_setfield(lua, -2, key);
}
