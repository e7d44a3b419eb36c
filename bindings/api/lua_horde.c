// Hordes in Lua: walking, the host's controls, and an enemy's pieces.
#include "bindings/api/api.h"
#include "features/horde/horde_state.h"

static int walk(lua_State *lua) {
    GoreWalkDef def = gore_walk_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, walk_fields, &def);
    vm_check(lua, gore_actor_walk(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int pieces(lua_State *lua) {
    Actor *actor = api_existing_actor(lua, 1);
    int count = 0;
    lua_newtable(lua);
    FOR_EACH_IN_FAMILY(actor, kin) {
        if (!actor_is_piece(kin) || !handle_equal(kin->origin, actor->origin)) continue;
        api_push_actor(lua, ID_OF(GoreActorId, kin->id));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int input(lua_State *lua) {
    const Input *found = world_input(vm_world(lua), vm_check_string(lua, 1, "name"));
    lua_pushnumber(lua, found ? found->value : 0);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {{"walk", walk}, {"pieces", pieces}, {NULL, NULL}};
    vm_define_type(lua, "actor", methods, NULL);
}

static const luaL_Reg gore[] = {{"input", input}, {NULL, NULL}};

const Binding horde_binding = {.gore = gore, .define_types = define_types};
