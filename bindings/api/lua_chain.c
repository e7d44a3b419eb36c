// Chains, their paths and trailing guts in Lua.
#include "bindings/api/api.h"
#include "features/chains/chain_fields.h"

static int chain(lua_State *lua) {
    GoreChainDef def = gore_chain_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, chain_fields, &def);
    vm_check(lua, gore_actor_chain(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int blend_chain(lua_State *lua) {
    const double usual_seconds = 0.2;
    GoreActorId actor = api_check_actor(lua, 1);
    double weight = vm_check_number(lua, 2, "weight", 0, 1);
    double seconds =
        lua_isnoneornil(lua, 3) ? usual_seconds : vm_check_number(lua, 3, "seconds", 0, 60);
    vm_check(lua,
             gore_actor_blend_chain(vm_world_to_change(lua), actor, (float)weight, (float)seconds));
    return 0;
}

/// Reads the `points` of the table at `index` into a userdata that stays on the stack.
static void read_points(lua_State *lua, int index, GoreFollowDef *def) {
    if (!lua_istable(lua, index)) return;
    lua_pushliteral(lua, "points");
    lua_rawget(lua, index);
    if (lua_isnil(lua, -1)) return;
    if (!lua_istable(lua, -1)) vm_fail(lua, "points", "\"points\" must be a list of vectors");
    size_t count = lua_objlen(lua, -1);
    GoreVec3 *points = lua_newuserdata(lua, count * sizeof *points);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, (int)i + 1);
        points[i] = vm_check_vector(lua, -1, "points");
        lua_pop(lua, 1);
    }
    def->points = points;
    def->point_count = (uint32_t)count;
}

static int follow(lua_State *lua) {
    GoreFollowDef def = gore_follow_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, follow_fields, &def);
    read_points(lua, 2, &def);
    float seconds = 0;
    vm_check(lua, gore_actor_follow(vm_world_to_change(lua), actor, &def, &seconds));
    lua_pushnumber(lua, seconds);
    return 1;
}

static int orbit(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    const char *bone = vm_check_string(lua, 2, "bone");
    float speed = glm_rad((float)vm_check_number(lua, 3, "speed", -3600, 3600));
    vm_check(lua, gore_actor_orbit(vm_world_to_change(lua), actor, bone, speed));
    return 0;
}

static int revive(lua_State *lua) {
    GoreActorId piece = api_check_actor(lua, 1);
    float health = (float)vm_check_number(lua, 2, "health", 1e-6f, 1e18f);
    bool revived = false;
    vm_check(lua, gore_actor_revive(vm_world_to_change(lua), piece, health, &revived));
    lua_pushboolean(lua, revived);
    return 1;
}

static int trail_guts(lua_State *lua) {
    GoreGutsDef def = gore_guts_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, guts_fields, &def);
    vm_check(lua, gore_actor_trail_guts(vm_world_to_change(lua), actor, &def));
    return 0;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"chain", chain},   {"blend_chain", blend_chain}, {"follow", follow}, {"orbit", orbit},
        {"revive", revive}, {"trail_guts", trail_guts},   {NULL, NULL}};
    vm_define_type(lua, "actor", methods, NULL);
}

const Binding chain_binding = {.define_types = define_types};
