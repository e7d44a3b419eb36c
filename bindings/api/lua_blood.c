// Spilling blood from Lua. Scripts cannot ask where it went, so it can never change play.
#include "bindings/api/api.h"
#include "features/blood/blood_state.h"

static int bleed(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreBleedDef def = gore_bleed_def();
    vm_read_fields(lua, 1, bleed_fields, &def);
    vm_check(lua, gore_world_bleed(world, &def));
    return 0;
}

static int tire_track(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreTireTrackDef def = gore_tire_track_def();
    vm_read_fields(lua, 1, tire_track_fields, &def);
    vm_check(lua, gore_world_tire_track(world, &def));
    return 0;
}

static int blood_budget(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreBloodBudgetDef budget = world_blood(world)->budget;
    vm_read_fields(lua, 1, blood_budget_fields, &budget);
    vm_check(lua, gore_world_set_blood_budget(world, &budget));
    return 0;
}

static int drain(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreDrainDef def = gore_drain_def();
    vm_read_fields(lua, 2, drain_fields, &def);
    vm_check(lua, gore_actor_drain(vm_world_to_change(lua), actor, &def));
    return 0;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_actor[] = {{"drain", drain}, {NULL, NULL}};
    vm_define_type(lua, "actor", of_actor, NULL);
}

static const luaL_Reg gore[] = {
    {"bleed", bleed}, {"tire_track", tire_track}, {"blood_budget", blood_budget}, {NULL, NULL}};

const Binding blood_binding = {.gore = gore, .define_types = define_types};
