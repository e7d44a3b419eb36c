// A world's batches as tables in the host's state. Bytes are copied only when they have changed.
#include "bindings/module/module.h"

/// Where the arguments of `batches` are.
enum { MESH_SLOTS = 2, TEXTURE_SLOTS, CAMERA };

/// Pushes the table that `slots` keeps for this slot, and says whether it is out of date.
static bool push_slot(lua_State *lua, int slots, uint32_t slot, uint32_t changes) {
    lua_rawgeti(lua, slots, (int)slot + 1);
    if (lua_istable(lua, -1)) {
        lua_getfield(lua, -1, "changes");
        bool current = lua_tonumber(lua, -1) == changes;
        lua_pop(lua, 1);
        if (current) return false;
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    vm_set_number(lua, "slot", slot + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, slots, (int)slot + 1);
    return true;
}

static void set_bytes(lua_State *lua, const char *key, const void *bytes, size_t size) {
    lua_pushlstring(lua, bytes, size);
    lua_setfield(lua, -2, key);
}

static void push_texture(lua_State *lua, const GoreBatchTexture *texture) {
    static const char *const wraps[] = {
        [GORE_WRAP_REPEAT] = "repeat", [GORE_WRAP_CLAMP] = "clamp", [GORE_WRAP_MIRROR] = "mirror"};
    if (!push_slot(lua, TEXTURE_SLOTS, texture->slot, texture->changes)) return;
    set_bytes(lua, "pixels", texture->pixels, 4 * (size_t)texture->width * (size_t)texture->height);
    vm_set_number(lua, "width", texture->width);
    vm_set_number(lua, "height", texture->height);
    vm_set_string(lua, "wrap_u", wraps[texture->sampler.wrap_u]);
    vm_set_string(lua, "wrap_v", wraps[texture->sampler.wrap_v]);
    vm_set_boolean(lua, "nearest", texture->sampler.nearest);
    vm_set_number(lua, "changes", texture->changes);
}

static void push_batch(lua_State *lua, const GoreBatch *batch) {
    static const char *const kinds[] = {[GORE_BATCH_SOLID] = "solid",
                                        [GORE_BATCH_DECAL] = "decal",
                                        [GORE_BATCH_TRANSLUCENT] = "translucent",
                                        [GORE_BATCH_GLOW] = "glow"};
    if (push_slot(lua, MESH_SLOTS, batch->slot, batch->changes)) {
        set_bytes(lua, "vertices", batch->vertices, batch->vertex_count * sizeof *batch->vertices);
        set_bytes(lua, "indices", batch->indices, batch->index_count * sizeof *batch->indices);
        vm_set_number(lua, "vertex_count", batch->vertex_count);
        vm_set_number(lua, "index_count", batch->index_count);
        vm_set_string(lua, "kind", kinds[batch->kind]);
        vm_set_string(lua, "material", batch->material ? batch->material->name : NULL);
        vm_set_number(lua, "alpha_cutoff", batch->alpha_cutoff);
        vm_set_boolean(lua, "double_sided", batch->double_sided);
        vm_set_number(lua, "changes", batch->changes);
    }
    push_texture(lua, batch->texture);
    lua_setfield(lua, -2, "texture");
}

static GoreVec3 vector_at(lua_State *lua, int first) {
    return (GoreVec3){(float)lua_tonumber(lua, first), (float)lua_tonumber(lua, first + 1),
                      (float)lua_tonumber(lua, first + 2)};
}

/// (handle, mesh slots, texture slots, and the camera's position and up as numbers) -> batches
static int batches(lua_State *lua) {
    GoreWorld *world = module_world(lua)->world;
    GoreCamera camera = {.position = vector_at(lua, CAMERA), .up = vector_at(lua, CAMERA + 3)};
    const GoreBatchList *list = NULL;
    module_check(lua, world,
                 gore_world_batches(world, lua_isnumber(lua, CAMERA) ? &camera : NULL, &list));
    lua_createtable(lua, (int)list->count, 0);
    for (uint32_t i = 0; i < list->count; i++) {
        push_batch(lua, list->batches[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

const luaL_Reg module_batch_functions[] = {{"batches", batches}, {NULL, NULL}};
