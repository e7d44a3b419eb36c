// What actors wear, hold and have stuck in them, in Lua.
#include "api/attachment_api.h"
#include "bindings/api/api.h"
#include "body/pieces/shedding.h"

static int attach(lua_State *lua) {
    GoreAttachDef def = gore_attach_def();
    GoreActorId actor = api_check_actor(lua, 1);
    GoreWorld *world = vm_world_to_change(lua);
    vm_read_fields(lua, 2, attach_fields, &def);
    if (lua_istable(lua, 2)) {
        lua_getfield(lua, 2, "bone");
        if (!lua_isnil(lua, -1)) def.bone = api_check_part_name(lua, -1);
        lua_getfield(lua, 2, "body");
        if (!lua_isnil(lua, -1)) def.body = *(const GoreBodyId *)vm_check_object(lua, -1, "body");
    }
    char path[PATH_CAPACITY];
    if (def.model) {
        vm_find_file(lua, def.model, path);
        def.model = path;
    }
    const char *name = NULL;
    vm_check(lua, gore_actor_attach(world, actor, &def, &name));
    lua_pushstring(lua, name);
    return 1;
}

static int wears(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Actor *actor = api_existing_actor(lua, 1);
    lua_pushboolean(lua,
                    actor_wears(world_simulation(world), actor, vm_check_string(lua, 2, "mesh")));
    return 1;
}

static int shed(lua_State *lua) {
    GoreSeverDef def = gore_sever_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 3, sever_fields, &def);
    GoreBodyId body = {0};
    bool was_on = false;
    vm_check(lua, attachment_api_shed(vm_world_to_change(lua), actor,
                                      vm_check_string(lua, 2, "mesh"), &def, &was_on, &body));
    lua_pushboolean(lua, was_on);
    if (handle_is_null(HANDLE_OF(body))) return 1;
    api_push_body(lua, body);
    return 2;
}

static int detach(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    bool was_on = false;
    vm_check(lua, gore_actor_detach(vm_world_to_change(lua), actor, vm_check_string(lua, 2, "name"),
                                    &was_on));
    lua_pushboolean(lua, was_on);
    return 1;
}

static int attachment(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    const GoreAttachmentState *state = NULL;
    vm_check(lua,
             gore_actor_attachment(vm_world(lua), actor, vm_check_string(lua, 2, "name"), &state));
    lua_pushnil(lua);
    if (!state) return 1;
    Quat turn = quat_from_public(state->rotation);
    lua_createtable(lua, 0, 8);
    vm_set_string(lua, "name", state->name);
    vm_set_string(lua, "part", state->part);
    vm_set_vector(lua, "position", state->position);
    vm_set_vector(lua, "up", v3_to_public(quat_rotate(turn, v3(0, 1, 0))));
    vm_set_vector(lua, "forward", v3_to_public(quat_rotate(turn, v3(0, 0, 1))));
    if (state->max_health > 0) {
        vm_set_number(lua, "health", state->health);
        vm_set_number(lua, "max_health", state->max_health);
    }
    api_push_actor(lua, state->holder);
    lua_setfield(lua, -2, "holder");
    return 1;
}

static int attachments(lua_State *lua) {
    GoreActorId actor = ID_OF(GoreActorId, api_existing_actor(lua, 1)->id);
    lua_newtable(lua);
    const char *name = NULL;
    for (uint32_t i = 0; (name = gore_actor_attachment_name(vm_world(lua), actor, i)); i++) {
        lua_pushstring(lua, name);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"attach", attach}, {"wears", wears},           {"shed", shed},
        {"detach", detach}, {"attachment", attachment}, {"attachments", attachments},
        {NULL, NULL}};
    vm_define_type(lua, "actor", methods, NULL);
}

const Binding attachment_binding = {.define_types = define_types};
