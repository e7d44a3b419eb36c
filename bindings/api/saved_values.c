// Tables and userdata are objects, numbered as they are first met. A table's entries are written
// when its turn comes, breadth first, so cycles and any depth of nesting need no recursion.
#include "bindings/api/saved_values.h"

#include <string.h>

/// Saves hold these numbers, so new ones go last.
typedef enum Tag {
    TAG_NIL, ///< In place of a key, it ends a table.
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_NUMBER,
    TAG_STRING,
    TAG_EARLIER, ///< An object that has been met before, by its number.
    TAG_TABLE,
    TAG_VECTOR, ///< A table with the metatable of vectors.
    TAG_ACTOR,
    TAG_PART,
    TAG_BODY,
    TAG_CONSTRAINT,
    TAG_LIGHT,
    TAG_DECAL,
    LAST_TAG = TAG_DECAL,
} Tag;

static const char *const id_types[] = {[TAG_BODY] = "body",
                                       [TAG_CONSTRAINT] = "constraint",
                                       [TAG_LIGHT] = "point_light",
                                       [TAG_DECAL] = "decal"};

typedef struct Coder {
    lua_State *lua;
    Snapshot *snapshot;
    Archive *archive;
    int objects; ///< Stack index of their list. When saving, it also maps them to their numbers.
    int vector;  ///< Stack index of the vectors' metatable.
    int count;
} Coder;

static Coder begin(lua_State *lua, Snapshot *snapshot) {
    lua_newtable(lua);
    vm_push_vector(lua, (GoreVec3){0});
    lua_getmetatable(lua, -1);
    lua_remove(lua, -2);
    return (Coder){lua, snapshot, &snapshot->archive, lua_gettop(lua) - 1, lua_gettop(lua), 0};
}

/// A number is kept bit for bit, NaN included; but only as the one NaN that is safe for LuaJIT.
static void number_fields(Archive *archive, double *number) {
    uint64_t bits = 0;
    double plain = isnan(*number) ? NAN : *number;
    memcpy(&bits, &plain, sizeof bits);
    archive_bits(archive, &bits);
    memcpy(&plain, &bits, sizeof bits);
    *number = isnan(plain) ? NAN : plain;
}

// Saving

/// TAG_NIL for a value that cannot be saved. Ids mean nothing outside their world.
static Tag tag_of(const Coder *coder, int index) {
    lua_State *lua = coder->lua;
    double number = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : 0;
    bool is_vector = false;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE;
    case LUA_TNUMBER:
        return number == floor(number) && fabs(number) <= INT32_MAX && (number || !signbit(number))
                   ? TAG_INTEGER
                   : TAG_NUMBER;
    case LUA_TSTRING:
        return TAG_STRING;
    case LUA_TTABLE:
        if (!lua_getmetatable(lua, index)) return TAG_TABLE;
        is_vector = lua_rawequal(lua, -1, coder->vector);
        lua_pop(lua, 1);
        return is_vector ? TAG_VECTOR : TAG_TABLE;
    default:
        if (vm_test_object(lua, index, "actor")) return TAG_ACTOR;
        if (vm_test_object(lua, index, "part")) return TAG_PART;
        for (Tag tag = TAG_BODY; coder->snapshot->is_world && tag <= LAST_TAG; tag++) {
            if (vm_test_object(lua, index, id_types[tag])) return tag;
        }
        return TAG_NIL;
    }
}

static void save_tag(const Coder *coder, Tag tag) {
    ARCHIVE_ENUM(coder->archive, &tag, LAST_TAG);
}

static void save_field(const Coder *coder, int index, const char *key) {
    lua_getfield(coder->lua, index, key);
    const char *text = lua_tostring(coder->lua, -1);
    archive_string(coder->archive, &text);
    lua_pop(coder->lua, 1);
}

/// With its number and enemy, which one that has been removed still shows.
static void save_actor(const Coder *coder, int index) {
    Handle id = HANDLE_OF(api_check_actor(coder->lua, index));
    lua_getfield(coder->lua, index, "id");
    uint32_t number = (uint32_t)lua_tonumber(coder->lua, -1);
    lua_pop(coder->lua, 1);
    snapshot_actor(coder->snapshot, &id);
    archive_uint(coder->archive, &number, INT32_MAX);
    save_field(coder, index, "enemy");
}

static void save_object(Coder *coder, int index, Tag tag) {
    lua_State *lua = coder->lua;
    lua_pushvalue(lua, index);
    lua_rawget(lua, coder->objects);
    int number = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    save_tag(coder, number > 0 ? TAG_EARLIER : tag);
    if (number > 0) {
        archive_int(coder->archive, &number, 0, INT32_MAX);
        return;
    }
    lua_pushvalue(lua, index);
    lua_rawseti(lua, coder->objects, ++coder->count);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, coder->count);
    lua_rawset(lua, coder->objects);
    if (tag == TAG_ACTOR) {
        save_actor(coder, index);
    } else if (tag == TAG_PART) {
        lua_getfield(lua, index, "actor");
        save_actor(coder, lua_gettop(lua));
        lua_pop(lua, 1);
        save_field(coder, index, "name");
    } else if (tag >= TAG_BODY) {
        Handle id;
        memcpy(&id, lua_touserdata(lua, index), sizeof id);
        archive_handle(coder->archive, &id);
    }
}

static void save_value(Coder *coder, int index) {
    Tag tag = tag_of(coder, index);
    if (tag >= TAG_TABLE) {
        save_object(coder, index, tag);
        return;
    }
    save_tag(coder, tag);
    if (tag == TAG_INTEGER) {
        archive_int(coder->archive, &(int){(int)lua_tonumber(coder->lua, index)}, 0, 0);
    } else if (tag == TAG_NUMBER) {
        number_fields(coder->archive, &(double){lua_tonumber(coder->lua, index)});
    } else if (tag == TAG_STRING) {
        size_t size = 0;
        const char *bytes = lua_tolstring(coder->lua, index, &size);
        archive_blob(coder->archive, &bytes, &size);
    }
}

/// In the order that `pairs` has, since LuaJIT's own differs between processes.
static void save_entries(Coder *coder, int table) {
    lua_State *lua = coder->lua;
    vm_push_entry_point(lua, "ordered_keys");
    lua_pushvalue(lua, table);
    lua_call(lua, 1, 1);
    int keys = lua_gettop(lua), key = keys + 1, value = keys + 2;
    for (int i = 1, count = (int)lua_objlen(lua, keys); i <= count; i++) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
        if (tag_of(coder, key) != TAG_NIL && tag_of(coder, value) != TAG_NIL) {
            save_value(coder, key);
            save_value(coder, value);
        }
        lua_settop(lua, keys);
    }
    save_tag(coder, TAG_NIL);
}

void api_save_value(lua_State *lua, int index, Snapshot *snapshot) {
    Coder coder = begin(lua, snapshot);
    save_value(&coder, index);
    for (int number = 1; number <= coder.count; number++) {
        lua_rawgeti(lua, coder.objects, number);
        if (lua_istable(lua, -1)) save_entries(&coder, lua_gettop(lua));
        lua_settop(lua, coder.vector);
    }
    lua_pop(lua, 2);
}

// Restoring

/// Pushes nil for one that an actor's save names, but does not hold.
static void restore_actor(const Coder *coder) {
    Handle id = {0};
    uint32_t number = 0;
    const char *enemy = NULL;
    const SavedActor *saved = snapshot_actor(coder->snapshot, &id);
    archive_uint(coder->archive, &number, INT32_MAX);
    archive_string(coder->archive, &enemy);
    GoreWorld *world = coder->snapshot->world;
    // A number is never used twice, unless the save is damaged.
    if (number == HERO_NUMBER) {
        api_push_actor(coder->lua, ID_OF(GoreActorId, HERO_ID));
    } else if (saved || !coder->snapshot->is_world || number > coder->snapshot->sim->actors_made ||
               world_actor_numbered(world, number)) {
        api_push_actor(coder->lua, ID_OF(GoreActorId, saved ? id : (Handle){0}));
    } else {
        api_push_named_actor(coder->lua, (GoreActorId){0}, number, enemy);
    }
}

static void restore_part(const Coder *coder) {
    lua_State *lua = coder->lua;
    const char *name = NULL;
    const GorePartState *state = NULL;
    restore_actor(coder);
    archive_string(coder->archive, &name);
    int actor = lua_gettop(lua);
    if (!lua_isnil(lua, actor) &&
        gore_actor_part(coder->snapshot->world, api_check_actor(lua, actor), name, &state) ==
            GORE_OK) {
        api_push_part(lua, actor, name);
    } else {
        lua_pushnil(lua);
    }
    lua_remove(lua, actor);
}

static void restore_object(Coder *coder, Tag tag) {
    lua_State *lua = coder->lua;
    if (tag == TAG_ACTOR) {
        restore_actor(coder);
    } else if (tag == TAG_PART) {
        restore_part(coder);
    } else if (tag >= TAG_BODY) {
        Handle id = {0};
        archive_handle(coder->archive, &id);
        memcpy(vm_push_object(lua, id_types[tag], sizeof id), &id, sizeof id);
    } else {
        lua_newtable(lua);
        if (tag == TAG_VECTOR) lua_pushvalue(lua, coder->vector);
        if (tag == TAG_VECTOR) lua_setmetatable(lua, -2);
    }
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, coder->objects, ++coder->count);
}

/// Pushes it, and returns its tag.
static Tag restore_value(Coder *coder) {
    lua_State *lua = coder->lua;
    Tag tag = TAG_NIL;
    int integer = 0;
    double number = 0;
    const char *bytes = NULL;
    size_t size = 0;
    ARCHIVE_ENUM(coder->archive, &tag, LAST_TAG);
    switch (tag) {
    case TAG_NIL:
        lua_pushnil(lua);
        break;
    case TAG_FALSE:
    case TAG_TRUE:
        lua_pushboolean(lua, tag == TAG_TRUE);
        break;
    case TAG_INTEGER:
        archive_int(coder->archive, &integer, -INT32_MAX, INT32_MAX);
        lua_pushinteger(lua, integer);
        break;
    case TAG_NUMBER:
        number_fields(coder->archive, &number);
        lua_pushnumber(lua, number);
        break;
    case TAG_STRING:
        archive_blob(coder->archive, &bytes, &size);
        lua_pushlstring(lua, bytes, size);
        break;
    case TAG_EARLIER:
        archive_int(coder->archive, &integer, 0, coder->count);
        lua_rawgeti(lua, coder->objects, integer);
        break;
    default:
        restore_object(coder, tag);
    }
    return tag;
}

void api_restore_value(lua_State *lua, Snapshot *snapshot) {
    Coder coder = begin(lua, snapshot);
    restore_value(&coder);
    int root = lua_gettop(lua), table = root + 1, key = root + 2;
    for (int number = 1; number <= coder.count; number++) {
        lua_rawgeti(lua, coder.objects, number);
        while (lua_istable(lua, table) && restore_value(&coder) != TAG_NIL) {
            restore_value(&coder);
            bool is_nan = lua_type(lua, key) == LUA_TNUMBER && isnan(lua_tonumber(lua, key));
            if (!lua_isnil(lua, key) && !is_nan) lua_rawset(lua, table);
            lua_settop(lua, table);
        }
        lua_settop(lua, root);
    }
    lua_replace(lua, coder.objects);
    lua_pop(lua, 1);
}
