// The hero in Lua. prelude/hero.lua declares it, and lua_definitions.c builds it.
#include "bindings/api/api.h"
#include "features/hero/hero.h"

/// () -> the hero and its view, or nothing
static int hero(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    if (!world_hero(world)) return 0;
    api_push_actor(lua, gore_world_hero(world));
    lua_pushstring(lua, gore_world_third_person(world) ? "third" : "first");
    return 2;
}

/// () -> whether there was one to bring
static int summon(lua_State *lua) {
    lua_pushboolean(lua, hero_summon(vm_world_to_change(lua)));
    return 1;
}

/// () -> whether a save that is being restored needs the stock body
static int is_awaited(lua_State *lua) {
    lua_pushboolean(lua, ((const Hero *)SYSTEM_STATE(vm_world(lua), hero))->is_awaited);
    return 1;
}

static int set_third_person(lua_State *lua) {
    vm_check(lua, gore_world_set_third_person(vm_world_to_change(lua), lua_toboolean(lua, 1)));
    return 0;
}

/// () -> how far above the floor its hands reach, or nil
static int highest_reach(lua_State *lua) {
    const Hero *found = world_hero(vm_world(lua));
    if (found) lua_pushnumber(lua, hero_highest_reach(&found->body));
    return found != NULL;
}

static const luaL_Reg native[] = {{"hero", hero},
                                  {"hero_summon", summon},
                                  {"hero_is_awaited", is_awaited},
                                  {"hero_set_third_person", set_third_person},
                                  {"hero_highest_reach", highest_reach},
                                  {NULL, NULL}};

const Binding hero_binding = {.native = native};
