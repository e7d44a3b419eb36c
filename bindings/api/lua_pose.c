// Posing actors and powering their ragdolls, in Lua.
#include "api/pose_api.h"
#include "bindings/api/api.h"

/// The name of the part at `key` of the table at `index`, or null. It is left on the stack.
static const char *read_part(lua_State *lua, int index, const char *key) {
    if (!lua_istable(lua, index)) return NULL;
    lua_getfield(lua, index, key);
    return lua_isnil(lua, -1) ? NULL : api_check_part_name(lua, -1);
}

static GoreAimDef read_aim(lua_State *lua, int index) {
    GoreAimDef def = gore_aim_def();
    vm_read_fields(lua, index, aim_fields, &def);
    def.follow = read_part(lua, index, "follow");
    return def;
}

static int pose(lua_State *lua) {
    GorePoseDef def = gore_pose_def();
    GoreActorId actor = api_check_actor(lua, 1);
    const char *bone = api_check_part_name(lua, 2);
    vm_read_fields(lua, 3, pose_fields, &def);
    vm_check(lua, gore_actor_pose(vm_world_to_change(lua), actor, bone, &def));
    return 0;
}

static int reach(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    const char *part = api_check_part_name(lua, 2);
    GoreAimDef def = read_aim(lua, 3);
    vm_check(lua, gore_actor_reach(vm_world_to_change(lua), actor, part, &def));
    return 0;
}

static int look_at(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreAimDef def = read_aim(lua, 2);
    vm_check(lua, gore_actor_look_at(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int relax(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    float fade = lua_isnoneornil(lua, 2) ? gore_pose_def().fade
                                         : (float)vm_check_number(lua, 2, "fade", 0, 60);
    vm_check(lua, gore_actor_relax(vm_world_to_change(lua), actor, fade));
    return 0;
}

static int bone(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreVec3 position;
    GoreQuat rotation;
    vm_check(lua, gore_actor_bone(vm_world(lua), actor, api_check_part_name(lua, 2), &position,
                                  &rotation));
    Quat turn = quat_from_public(rotation);
    lua_createtable(lua, 0, 3);
    vm_set_vector(lua, "position", position);
    vm_set_vector(lua, "up", v3_to_public(quat_rotate(turn, v3(0, 1, 0))));
    vm_set_vector(lua, "forward", v3_to_public(quat_rotate(turn, v3(0, 0, 1))));
    return 1;
}

static int power(lua_State *lua) {
    GorePowerDef def = gore_power_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, power_fields, &def);
    def.part = read_part(lua, 2, "part");
    vm_check(lua, gore_actor_power(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int clip(lua_State *lua) {
    const char *name = NULL;
    float phase = 0, duration = 0, speed = 0;
    vm_check(lua, gore_actor_clip(vm_world(lua), api_check_actor(lua, 1), &name, &phase, &duration,
                                  &speed));
    lua_pushnil(lua);
    if (!name[0]) return 1;
    lua_createtable(lua, 0, 4);
    vm_set_string(lua, "name", name);
    vm_set_number(lua, "phase", phase);
    vm_set_number(lua, "duration", duration);
    vm_set_number(lua, "speed", speed);
    return 1;
}

static int set_clip_speed(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    float speed = (float)vm_check_number(lua, 2, "speed", 0, FASTEST_CLIP_SPEED);
    vm_check(lua, gore_actor_set_clip_speed(vm_world_to_change(lua), actor, speed));
    return 0;
}

static int report_footfalls(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    if (!lua_isboolean(lua, 2)) vm_fail(lua, NULL, "report_footfalls takes true or false");
    vm_check(lua,
             gore_actor_report_footfalls(vm_world_to_change(lua), actor, lua_toboolean(lua, 2)));
    return 0;
}

static int stumble(lua_State *lua) {
    GoreStumbleDef def = gore_stumble_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, stumble_fields, &def);
    vm_check(lua, gore_actor_stumble(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int stumbling(lua_State *lua) {
    bool stumbles = false;
    GoreVec3 velocity;
    vm_check(lua,
             gore_actor_stumbling(vm_world(lua), api_check_actor(lua, 1), &stumbles, &velocity));
    if (stumbles) {
        vm_push_vector(lua, velocity);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {{"pose", pose},
                                       {"reach", reach},
                                       {"look_at", look_at},
                                       {"relax", relax},
                                       {"bone", bone},
                                       {"power", power},
                                       {"clip", clip},
                                       {"set_clip_speed", set_clip_speed},
                                       {"report_footfalls", report_footfalls},
                                       {"stumble", stumble},
                                       {"stumbling", stumbling},
                                       {NULL, NULL}};
    vm_define_type(lua, "actor", methods, NULL);
}

const Binding pose_binding = {.define_types = define_types};
