#include "bindings/module/marshal.h"

#include <stdbool.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 32,
    FIRST_CAPACITY = 256,
    LARGEST_MESSAGE = 64 << 20,
    SLOTS_FOR_A_LEVEL = 8
};

typedef enum Tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_NUMBER,
    TAG_STRING, ///< Its length and its bytes.
    TAG_TABLE,  ///< Keys and values in turn, and TAG_END.
    TAG_VECTOR, ///< The same.
    TAG_OBJECT, ///< Its number and its kind, as two values.
    TAG_END,
} Tag;

/// The bytes are a userdata on the stack, so that an error leaks nothing.
typedef struct Packer {
    lua_State *lua;
    int codec, storage;
    char *bytes;
    size_t size, capacity;
} Packer;

static void put(Packer *packer, const void *bytes, size_t size) {
    if (size > LARGEST_MESSAGE - packer->size) {
        lua_pushliteral(packer->lua, "these values are too large to pass between host and world");
        lua_error(packer->lua);
    }
    if (packer->size + size > packer->capacity) {
        packer->capacity = 2 * (packer->size + size);
        packer->bytes =
            memcpy(lua_newuserdata(packer->lua, packer->capacity), packer->bytes, packer->size);
        lua_replace(packer->lua, packer->storage);
    }
    memcpy(packer->bytes + packer->size, bytes, size);
    packer->size += size;
}

static void put_tag(Packer *packer, Tag tag) {
    put(packer, &(char){(char)tag}, 1);
}

static void put_value(Packer *packer, int index, int depth);

static void put_table(Packer *packer, Tag tag, int index, int depth) {
    lua_State *lua = packer->lua;
    if (depth > DEEPEST_NESTING) {
        lua_pushliteral(lua, "this table nests too deeply, or contains itself");
        lua_error(lua);
    }
    luaL_checkstack(lua, SLOTS_FOR_A_LEVEL, "a table");
    put_tag(packer, tag);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        put_value(packer, lua_gettop(lua) - 1, depth + 1);
        put_value(packer, lua_gettop(lua), depth + 1);
    }
    put_tag(packer, TAG_END);
}

/// False, having written nothing, if the codec has no name for it.
static bool put_object(Packer *packer, int index) {
    lua_State *lua = packer->lua;
    lua_getfield(lua, packer->codec, "name");
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 2);
    bool named = lua_type(lua, -2) == LUA_TNUMBER;
    if (named) {
        put_tag(packer, TAG_OBJECT);
        put_value(packer, lua_gettop(lua) - 1, 0);
        put_value(packer, lua_gettop(lua), 0);
    }
    lua_pop(lua, 2);
    return named;
}

static void put_compound(Packer *packer, int index, int depth) {
    lua_State *lua = packer->lua;
    bool is_table = lua_istable(lua, index), has_metatable = lua_getmetatable(lua, index);
    bool is_vector = false;
    if (has_metatable) {
        lua_getfield(lua, packer->codec, "vector");
        is_vector = is_table && lua_rawequal(lua, -1, -2);
        lua_pop(lua, 2);
    }
    bool may_be_object = !is_table || (has_metatable && !is_vector);
    if (may_be_object && put_object(packer, index)) return;
    if (is_table) {
        put_table(packer, is_vector ? TAG_VECTOR : TAG_TABLE, index, depth);
    } else {
        put_tag(packer, TAG_NIL);
    }
}

static void put_value(Packer *packer, int index, int depth) {
    lua_State *lua = packer->lua;
    size_t length = 0;
    const char *text = NULL;
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        put_tag(packer, TAG_NIL);
        break;
    case LUA_TBOOLEAN:
        put_tag(packer, lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE);
        break;
    case LUA_TNUMBER:
        put_tag(packer, TAG_NUMBER);
        put(packer, &(lua_Number){lua_tonumber(lua, index)}, sizeof(lua_Number));
        break;
    case LUA_TSTRING:
        text = lua_tolstring(lua, index, &length);
        put_tag(packer, TAG_STRING);
        put(packer, &length, sizeof length);
        put(packer, text, length);
        break;
    default:
        put_compound(packer, index, depth);
    }
}

void marshal_pack(lua_State *lua, int codec, int first) {
    luaL_checkstack(lua, SLOTS_FOR_A_LEVEL, "too many values");
    Packer packer = {.lua = lua, .codec = codec, .capacity = FIRST_CAPACITY};
    packer.bytes = lua_newuserdata(lua, packer.capacity);
    packer.storage = lua_gettop(lua);
    for (int index = first; index < packer.storage; index++) put_value(&packer, index, 0);
    lua_pushlstring(lua, packer.bytes, packer.size);
    lua_replace(lua, first);
    lua_settop(lua, first);
}

typedef struct Unpacker {
    lua_State *lua;
    int codec;
    const char *next;
} Unpacker;

static void take(Unpacker *unpacker, void *value, size_t size) {
    memcpy(value, unpacker->next, size);
    unpacker->next += size;
}

static void push_value(Unpacker *unpacker);

static void push_table(Unpacker *unpacker, bool is_vector) {
    lua_State *lua = unpacker->lua;
    lua_createtable(lua, 0, is_vector ? 3 : 0);
    while (*unpacker->next != TAG_END) {
        push_value(unpacker);
        push_value(unpacker);
        // A key that could not travel takes its value with it.
        if (lua_isnil(lua, -2)) {
            lua_pop(lua, 2);
        } else {
            lua_rawset(lua, -3);
        }
    }
    unpacker->next++;
    if (!is_vector) return;
    lua_getfield(lua, unpacker->codec, "vector");
    lua_setmetatable(lua, -2);
}

static void push_value(Unpacker *unpacker) {
    lua_State *lua = unpacker->lua;
    luaL_checkstack(lua, SLOTS_FOR_A_LEVEL, "too many values");
    Tag tag = (Tag)*unpacker->next++;
    lua_Number number = 0;
    size_t length = 0;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE:
        lua_pushboolean(lua, tag == TAG_TRUE);
        break;
    case TAG_NUMBER:
        take(unpacker, &number, sizeof number);
        lua_pushnumber(lua, number);
        break;
    case TAG_STRING:
        take(unpacker, &length, sizeof length);
        lua_pushlstring(lua, unpacker->next, length);
        unpacker->next += length;
        break;
    case TAG_TABLE:
    case TAG_VECTOR:
        push_table(unpacker, tag == TAG_VECTOR);
        break;
    case TAG_OBJECT:
        lua_getfield(lua, unpacker->codec, "find");
        push_value(unpacker);
        push_value(unpacker);
        lua_call(lua, 2, 1);
        break;
    default:
        lua_pushnil(lua);
    }
}

int marshal_unpack(lua_State *lua, int codec, const char *bytes, size_t size) {
    Unpacker unpacker = {lua, codec, bytes};
    int count = 0;
    for (; unpacker.next < bytes + size; count++) push_value(&unpacker);
    return count;
}
