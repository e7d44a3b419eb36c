// Models from a Lua host's arrays, and the bones that it reads and sets. An array is a flat list of
// numbers, or a string of the same numbers as bytes.
#include "bindings/module/module.h"

#include <string.h>

typedef enum Element { FLOAT32, INT32, UINT16 } Element;

/// Converts the array on top of the stack to a userdata, which takes its place. Returns null for
/// nil. `base` is what a list's numbers count from; bytes are as C has them.
static void *read_array(lua_State *lua, const char *name, Element element, int base,
                        size_t *count) {
    size_t size = element == UINT16 ? sizeof(uint16_t) : sizeof(int32_t);
    *count = 0;
    if (lua_isnil(lua, -1)) return NULL;
    bool is_bytes = lua_type(lua, -1) == LUA_TSTRING;
    if (!is_bytes && !lua_istable(lua, -1))
        luaL_error(lua, "\"%s\" must be a list of numbers, or a string of bytes", name);
    *count = lua_objlen(lua, -1) / (is_bytes ? size : 1);
    void *items = lua_newuserdata(lua, *count * size);
    if (is_bytes) memcpy(items, lua_tostring(lua, -2), *count * size);
    for (size_t i = 0; !is_bytes && i < *count; i++) {
        lua_rawgeti(lua, -2, (int)i + 1);
        double number = lua_tonumber(lua, -1) - base;
        bool fits = element == FLOAT32 ? fabs(number) < 1e30
                    : element == INT32 ? number >= -1 && number <= INT32_MAX
                                       : number >= 0 && number <= UINT16_MAX;
        if (lua_type(lua, -1) != LUA_TNUMBER || !fits)
            luaL_error(lua, "\"%s[%d]\" is not a number in range", name, (int)i + 1);
        if (element == FLOAT32) ((float *)items)[i] = (float)number;
        if (element == INT32) ((int32_t *)items)[i] = (int32_t)number;
        if (element == UINT16) ((uint16_t *)items)[i] = (uint16_t)number;
        lua_pop(lua, 1);
    }
    lua_remove(lua, -2);
    return items;
}

enum { MODEL = 3 }; ///< Where `define_model` has its table.

/// An optional array of the model's, which must have `wanted` numbers. It stays on the stack.
static void *sized_array(lua_State *lua, const char *name, Element element, int base,
                         size_t wanted) {
    size_t count = 0;
    lua_getfield(lua, MODEL, name);
    void *items = read_array(lua, name, element, base, &count);
    if (items && count != wanted)
        luaL_error(lua, "\"%s\" needs %d numbers, not %d", name, (int)wanted, (int)count);
    return items;
}

/// An array of groups of `width` numbers, which gives their count. It stays on the stack.
static void *counted_array(lua_State *lua, const char *name, Element element, int base,
                           size_t width, uint32_t *groups) {
    size_t count = 0;
    lua_getfield(lua, MODEL, name);
    void *items = read_array(lua, name, element, base, &count);
    if (count % width != 0)
        luaL_error(lua, "\"%s\" needs a multiple of %d numbers", name, (int)width);
    *groups = (uint32_t)(count / width);
    return items;
}

/// A field of the table on top of the stack; host_models.lua has checked its type and range.
static double number_field(lua_State *lua, const char *name, double otherwise) {
    lua_getfield(lua, -1, name);
    double number =
        lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : luaL_optnumber(lua, -1, otherwise);
    lua_pop(lua, 1);
    return number;
}

static const char *string_field(lua_State *lua, const char *name, size_t *length) {
    lua_getfield(lua, -1, name);
    const char *text = lua_tolstring(lua, -1, length);
    lua_pop(lua, 1);
    return text;
}

/// From the table on top of the stack, which keeps its strings alive.
static GoreSectionDef read_section(lua_State *lua, uint32_t index_count) {
    GoreSectionDef section = gore_section_def();
    size_t length = 0;
    section.name = string_field(lua, "name", &length);
    section.first_index = (uint32_t)number_field(lua, "first_index", 1) - 1;
    section.index_count = (uint32_t)number_field(lua, "index_count", index_count);
    section.color =
        (GoreVec3){(float)number_field(lua, "red", 1), (float)number_field(lua, "green", 1),
                   (float)number_field(lua, "blue", 1)};
    section.roughness = (float)number_field(lua, "roughness", section.roughness);
    section.metallic = (float)number_field(lua, "metallic", section.metallic);
    section.alpha_cutoff = (float)number_field(lua, "alpha_cutoff", section.alpha_cutoff);
    section.double_sided = number_field(lua, "double_sided", 0) != 0;
    section.rigid = number_field(lua, "rigid", 0) != 0;
    section.width = (uint32_t)number_field(lua, "width", 0);
    section.height = (uint32_t)number_field(lua, "height", 0);
    section.pixels = (const uint8_t *)string_field(lua, "pixels", &length);
    if (section.pixels && (double)length != 4.0 * section.width * section.height)
        luaL_error(lua, "\"pixels\" needs four bytes for each of \"width\" times \"height\"");
    return section;
}

static void read_sections(lua_State *lua, GoreModelDef *def) {
    lua_getfield(lua, MODEL, "sections");
    def->section_count = (uint32_t)lua_objlen(lua, -1);
    GoreSectionDef *sections = lua_newuserdata(lua, def->section_count * sizeof *sections);
    for (uint32_t i = 0; i < def->section_count; i++) {
        lua_rawgeti(lua, -2, (int)i + 1);
        sections[i] = read_section(lua, def->index_count);
        lua_pop(lua, 1);
    }
    def->sections = sections;
}

static void read_bone_names(lua_State *lua, GoreModelDef *def) {
    lua_getfield(lua, MODEL, "bone_names");
    if (lua_isnil(lua, -1)) return;
    const char **names = (const char **)lua_newuserdata(lua, def->bone_count * sizeof *names);
    for (uint32_t i = 0; i < def->bone_count; i++) {
        lua_rawgeti(lua, -2, (int)i + 1);
        if (lua_type(lua, -1) != LUA_TSTRING)
            luaL_error(lua, "\"bone_names\" needs a name for each bone");
        names[i] = lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }
    def->bone_names = names;
}

/// The table has a name at the number of each bone that it identifies.
static void read_human_bones(lua_State *lua, GoreModelDef *def) {
    lua_getfield(lua, MODEL, "human_bones");
    if (lua_isnil(lua, -1)) return;
    int table = lua_gettop(lua);
    const char **names = (const char **)lua_newuserdata(lua, def->bone_count * sizeof *names);
    for (uint32_t i = 0; i < def->bone_count; i++) names[i] = NULL;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        double bone = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0;
        if (bone < 1 || bone > def->bone_count || bone != floor(bone) ||
            lua_type(lua, -1) != LUA_TSTRING)
            luaL_error(lua,
                       "\"human_bones\" takes bones' numbers to names, as in { [1] = \"hips\" }");
        names[(size_t)bone - 1] = lua_tostring(lua, -1);
    }
    def->human_bones = names;
}

/// (handle, name, model)
static int define_model(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, "a model");
    lua_settop(lua, MODEL);
    GoreModelDef def = gore_model_def();
    def.influences = (uint32_t)number_field(lua, "influences", def.influences);
    def.positions = counted_array(lua, "positions", FLOAT32, 0, 3, &def.vertex_count);
    def.indices = counted_array(lua, "indices", INT32, 1, 1, &def.index_count);
    def.bone_parents = counted_array(lua, "bone_parents", INT32, 1, 1, &def.bone_count);
    size_t vertices = def.vertex_count, weights = vertices * def.influences;
    def.normals = sized_array(lua, "normals", FLOAT32, 0, 3 * vertices);
    def.uvs = sized_array(lua, "uvs", FLOAT32, 0, 2 * vertices);
    def.inverse_binds = sized_array(lua, "inverse_binds", FLOAT32, 0, 16 * (size_t)def.bone_count);
    def.vertex_bones = sized_array(lua, "vertex_bones", UINT16, 1, weights);
    def.vertex_weights = sized_array(lua, "vertex_weights", FLOAT32, 0, weights);
    read_bone_names(lua, &def);
    read_human_bones(lua, &def);
    read_sections(lua, &def);
    module_check(lua, world, gore_model_define(world, lua_tostring(lua, 2), &def));
    return 0;
}

/// The second argument is an actor's number.
static GoreActorId numbered_actor(lua_State *lua, const GoreWorld *world) {
    const Actor *actor = world_actor_numbered(world, (uint32_t)lua_tonumber(lua, 2));
    return actor ? ID_OF(GoreActorId, actor->id) : (GoreActorId){0};
}

/// (handle, actor's number, matrices or nil)
static int set_bones(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    size_t count = 0;
    lua_settop(lua, 3);
    const GoreMat4 *matrices = read_array(lua, "matrices", FLOAT32, 0, &count);
    if (count % 16 != 0) return module_fail(lua, "\"matrices\" needs 16 numbers for each bone");
    module_check(
        lua, world,
        gore_actor_set_bones(world, numbered_actor(lua, world), matrices, (uint32_t)(count / 16)));
    return 0;
}

/// (handle, actor's number) -> names, parents, matrices, whether the host animates it
static int bones(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    const GoreBones *found = NULL;
    module_check(lua, world, gore_actor_bones(world, numbered_actor(lua, world), &found));
    int count = (int)found->count;
    lua_createtable(lua, count, 0);
    lua_createtable(lua, count, 0);
    lua_createtable(lua, 16 * count, 0);
    for (int bone = 0; bone < count; bone++) {
        lua_pushstring(lua, found->names[bone]);
        lua_rawseti(lua, -4, bone + 1);
        lua_pushinteger(lua, found->parents[bone] + 1);
        lua_rawseti(lua, -3, bone + 1);
        for (int i = 0; i < 16; i++) {
            lua_pushnumber(lua, found->matrices[bone].m[i]);
            lua_rawseti(lua, -2, 16 * bone + i + 1);
        }
    }
    lua_pushboolean(lua, found->host_animated);
    return 4;
}

/// (handle, name)
static int free_model(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    module_check(lua, world, gore_model_free(world, lua_tostring(lua, 2)));
    return 0;
}

const luaL_Reg module_model_functions[] = {{"define_model", define_model},
                                           {"set_bones", set_bones},
                                           {"bones", bones},
                                           {"free_model", free_model},
                                           {NULL, NULL}};
