// Coats in Lua.
#include "bindings/api/api.h"
#include "body/wounds/coats.h"
#include "features/coats/coat_system.h"

GoreSpotDef api_read_spot(lua_State *lua, int index) {
    GoreSpotDef spot = gore_spot_def();
    if (lua_isnoneornil(lua, index)) return spot;
    spot.has_point = lua_type(lua, index) != LUA_TSTRING && !vm_test_object(lua, index, "part");
    if (spot.has_point) {
        spot.point = vm_check_vector(lua, index, "where");
    } else {
        spot.part = api_check_part_name(lua, index);
    }
    return spot;
}

static int coat(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreCoatDef def = gore_coat_def();
    def.kind = vm_check_choice(lua, 2, "kind", coat_kind_names);
    vm_read_fields(lua, 3, coat_fields, &def);
    if (lua_istable(lua, 3)) {
        lua_getfield(lua, 3, "part"); // Left on the stack, which keeps its name alive.
        if (!lua_isnil(lua, -1)) def.part = api_check_part_name(lua, -1);
    }
    vm_check(lua, gore_actor_coat(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int coated(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    int kind = vm_check_choice(lua, 2, "kind", coat_kind_names);
    GoreSpotDef spot = api_read_spot(lua, 3);
    float amount = 0;
    vm_check(lua, gore_actor_coated(vm_world(lua), actor, kind, &spot, &amount));
    lua_pushnumber(lua, amount);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_actor[] = {{"coat", coat}, {"coated", coated}, {NULL, NULL}};
    vm_define_type(lua, "actor", of_actor, NULL);
}

const Binding coat_binding = {.define_types = define_types};
