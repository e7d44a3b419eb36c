// The weapon in a glory kill's hand. Only the prelude calls these.
#include "bindings/api/glory/lua_glory.h"

#include "bindings/api/api.h"
#include "features/glory/glory_weapon.h"

static HeldWeapon *held_in_kill(lua_State *lua) {
    api_playing_glory(lua);
    return SYSTEM_STATE(vm_world(lua), held_weapon);
}

/// (a weapon's name or nil) as the kill begins
static int arm(lua_State *lua) {
    api_playing_glory(lua);
    glory_arm(vm_world(lua), lua_tostring(lua, 1));
    return 0;
}

/// (a weapon's name or nil, whether its grip is reversed)
static int use_weapon(lua_State *lua) {
    HeldWeapon *held = held_in_kill(lua);
    held_weapon_use_in_kill(vm_world(lua), lua_tostring(lua, 1));
    held->reversed = lua_toboolean(lua, 2);
    return 0;
}

static void set_vector(lua_State *lua, const char *key, Vec3 value) {
    vm_set_vector(lua, key, v3_to_public(value));
}

/// () -> a prelude.KillWeapon, or nil if the hand is empty
static int describe(lua_State *lua) {
    const Vec3 unknown_tip = v3(0, 0, 0.3f);
    GoreWorld *world = vm_world(lua);
    HeldWeapon *held = held_in_kill(lua);
    const WeaponHold *hold = held->hold;
    if (!hold) return 0;
    Vec3 tip = hold->has_tip                                                 ? hold->tip
               : hold->has_muzzle                                            ? hold->muzzle
               : held_weapon_has_model(world, held) && held->model.tip.z > 0 ? held->model.tip
                                                                             : unknown_tip;
    Rigid pose = glory_weapon_pose(world), palm = held_weapon_grip(held);
    lua_createtable(lua, 0, 12);
    vm_set_string(lua, "name", hold->weapon);
    vm_set_boolean(lua, "reversed", held->reversed);
    set_vector(lua, "tip", tip);
    set_vector(lua, "hilt", hold->has_hilt && hold->hilt.z < tip.z ? hold->hilt : v3(0, 0, 0));
    if (hold->has_muzzle) set_vector(lua, "muzzle", hold->muzzle);
    if (hold->has_support) set_vector(lua, "support", hold->support);
    set_vector(lua, "fingers", quat_rotate(palm.rotation, v3(0, 1, 0)));
    set_vector(lua, "back", quat_rotate(palm.rotation, v3(0, 0, 1)));
    Quat support = held_weapon_support(hold).rotation;
    set_vector(lua, "left_fingers", quat_rotate(support, v3(0, 1, 0)));
    set_vector(lua, "left_back", quat_rotate(support, v3(0, 0, 1)));
    set_vector(lua, "position", pose.position);
    set_vector(lua, "forward", quat_rotate(pose.rotation, v3(0, 0, 1)));
    set_vector(lua, "up", quat_rotate(pose.rotation, v3(0, 1, 0)));
    return 1;
}

/// () -> where the attacker's eye is bound for
static int eye(lua_State *lua) {
    vm_push_vector(lua, v3_to_public(api_playing_glory(lua)->eye.to.pose.position));
    return 1;
}

/// (limb, the name of some flesh) makes the limb move with that flesh, from where it is.
static int lodge(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Actor *victim = world_actor(world, ID_OF(GoreActorId, api_playing_glory(lua)->victim));
    AttackerLimb limb = (AttackerLimb)vm_check_number(lua, 1, "limb", 0, ATTACKER_LIMB_COUNT - 1);
    Grip grip;
    if (!victim || !grip_find(world_simulation(world), victim, vm_check_string(lua, 2, "target"),
                              &grip, world_error(world)))
        vm_fail(lua, NULL, "%s", gore_world_error(world));
    Moment now = glory_now(world);
    LimbPose pose = glory_limb_pose(world, limb, &now);
    Waypoint to = waypoint_on_flesh(world_simulation(world), &grip);
    to.pose = rigid_multiply(rigid_inverse(to.flesh_last_seen), pose.contact);
    glory_move_limb(world, limb, to, pose.curl, (Timing){0});
    return 0;
}

/// (the actor that it stays on, a point of that one's skin)
static int leave(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    api_playing_glory(lua);
    Vec3 point = v3_from_public(vm_check_vector(lua, 2, "point"));
    if (!glory_leave_weapon(world, api_existing_actor(lua, 1), point, world_error(world)))
        vm_fail(lua, NULL, "%s", gore_world_error(world));
    return 0;
}

/// (victim, attachment, weapon, whether to take it now) -> the palm's place on it, and the ways
/// that the fingers and the back of the hand then face
static int take(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    api_playing_glory(lua);
    const char *name = vm_check_string(lua, 2, "name"), *weapon = vm_check_string(lua, 3, "weapon");
    Rigid palm;
    if (!glory_take_weapon(world, api_existing_actor(lua, 1), name, weapon, lua_toboolean(lua, 4),
                           &palm, world_error(world)))
        vm_fail(lua, NULL, "%s", gore_world_error(world));
    vm_push_vector(lua, v3_to_public(palm.position));
    vm_push_vector(lua, v3_to_public(quat_rotate(palm.rotation, v3(0, 1, 0))));
    vm_push_vector(lua, v3_to_public(quat_rotate(palm.rotation, v3(0, 0, 1))));
    return 3;
}

static const luaL_Reg native[] = {{"glory_leave_weapon", leave},
                                  {"glory_take_weapon", take},
                                  {"glory_arm", arm},
                                  {"glory_use_weapon", use_weapon},
                                  {"glory_weapon", describe},
                                  {"glory_lodge", lodge},
                                  {"glory_eye", eye},
                                  {NULL, NULL}};

const Binding glory_weapon_binding = {.native = native};
