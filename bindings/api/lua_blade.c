// Blades and the weapon in hand, in Lua.
#include "bindings/api/api.h"
#include "features/weapons/blade_system.h"
#include "features/weapons/held_weapon.h"

static const float usual_return_seconds = 0.25f;

static GoreBlade read_blade(lua_State *lua, const char *name) {
    lua_getfield(lua, 1, name);
    if (!lua_istable(lua, -1) || lua_objlen(lua, -1) != 2)
        vm_fail(lua, name, "\"%s\" must be a blade's two ends: { hilt, tip }", name);
    lua_rawgeti(lua, -1, 1);
    lua_rawgeti(lua, -2, 2);
    GoreBlade blade = {vm_check_vector(lua, -2, name), vm_check_vector(lua, -1, name)};
    lua_pop(lua, 3);
    return blade;
}

static int slash(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreSlashDef def = gore_slash_def();
    if (!lua_istable(lua, 1)) vm_fail(lua, NULL, "expected a table such as { from = ... }");
    vm_read_fields(lua, 1, slash_fields, &def);
    def.from = read_blade(lua, "from");
    def.to = read_blade(lua, "to");
    uint64_t cursor = events_end(world_events(world));
    vm_check(lua, gore_world_slash(world, &def));
    return api_push_hits_since(lua, cursor);
}

static int queue_trigger(lua_State *lua) {
    vm_push_entry_point(lua, "pull_trigger");
    lua_pushstring(lua, *(const char **)lua_touserdata(lua, 1));
    lua_call(lua, 1, 0);
    return 0;
}

bool scripts_pull_trigger(Scripts *scripts, const char *weapon, Error *error) {
    return vm_protect(scripts, PHASE_RUNNING, queue_trigger, (void *)&weapon, error);
}

static int wield(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        const char *name = lua_toboolean(lua, 1) ? vm_check_string(lua, 1, "weapon") : NULL;
        vm_check(lua, gore_world_wield(vm_world_to_change(lua), name));
    }
    lua_pushstring(lua, gore_world_wielded(vm_world(lua)));
    return 1;
}

static int pull_trigger(lua_State *lua) {
    bool fired = false;
    vm_check(lua, gore_world_pull_trigger(vm_world_to_change(lua), &fired));
    lua_pushboolean(lua, fired);
    return 1;
}

typedef struct HandFields {
    Vec3 position, forward, up;
    float seconds;
} HandFields;

static int move_hand(lua_State *lua) {
    static const Field fields[] = {
        FIELD(HandFields, position, FIELD_VECTOR, FIELD_RANGE(-100, 100), .required = true),
        FIELD(HandFields, forward, FIELD_VECTOR, ANY_PLACE),
        FIELD(HandFields, up, FIELD_VECTOR, ANY_PLACE),
        FIELD(HandFields, seconds, FIELD_NUMBER, FIELD_RANGE(0, 3600)),
        {0}};
    GoreWorld *world = vm_world_to_change(lua);
    if (lua_isnoneornil(lua, 1)) {
        held_weapon_move(world, NULL, usual_return_seconds);
        return 0;
    }
    HandFields hand = {.forward = weapon_hold_default().forward, .up = weapon_hold_default().up};
    vm_read_fields(lua, 1, fields, &hand);
    Rigid pose = hand_pose_facing(hand.position, hand.forward, hand.up);
    held_weapon_move(world, &pose, hand.seconds);
    return 0;
}

static int hand_point(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Vec3 point = v3_from_public(vm_check_vector(lua, 1, "point"));
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    if (!attacker) vm_fail(lua, NULL, "there is no attacker, and so no hand; see gore.attacker");
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    Rigid pose = held_weapon_pose(held, gore_world_time(world));
    Mat4 fit = held->hold ? weapon_hold_fit(held->hold) : m4_identity();
    point = m4_point(&fit, point);
    vm_push_vector(lua,
                   v3_to_public(rigid_point(held_weapon_view(attacker), rigid_point(pose, point))));
    return 1;
}

static const char *const handle_names[] = {"by_kind", "hilt", "pistol", NULL};
#define MODEL_POINT(member)                                                                        \
    FIELD(WeaponHold, member, FIELD_VECTOR, FIELD_RANGE(-1e4f, 1e4f),                              \
          FIELD_FLAG(WeaponHold, has_##member))

static const Field hold_fields[] = {
    FIELD(WeaponHold, model, FIELD_STRING, .required = false),
    FIELD(WeaponHold, position, FIELD_VECTOR, FIELD_RANGE(-100, 100)),
    FIELD(WeaponHold, forward, FIELD_VECTOR, ANY_PLACE),
    FIELD(WeaponHold, up, FIELD_VECTOR, ANY_PLACE),
    FIELD(WeaponHold, scale, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e3f)),
    FIELD(WeaponHold, model_forward, FIELD_VECTOR, FIELD_RANGE(-1, 1)),
    FIELD(WeaponHold, model_up, FIELD_VECTOR, FIELD_RANGE(-1, 1)),
    FIELD(WeaponHold, handle, FIELD_CHOICE, .choices = handle_names),
    FIELD(WeaponHold, hand, FIELD_STRING, .required = false),
    MODEL_POINT(grip),
    MODEL_POINT(muzzle),
    MODEL_POINT(hilt),
    MODEL_POINT(tip),
    MODEL_POINT(support),
    FIELD(WeaponHold, recoil, FIELD_NUMBER, FIELD_RANGE(0, 10)),
    FIELD(WeaponHold, flash, FIELD_COLOR, FIELD_RANGE(0, 8)),
    {0},
};

/// (fields, whether its model must load)
static int native_check_hold(lua_State *lua) {
    WeaponHold hold = weapon_hold_default();
    vm_read_fields(lua, 1, hold_fields, &hold);
    if (!hold.model || !lua_toboolean(lua, 2)) return 0;
    char path[PATH_CAPACITY];
    vm_find_file(lua, hold.model, path);
    Assets *assets = world_assets(vm_world(lua));
    Error error;
    ModelAsset *model = assets_model(assets, path, &error);
    if (!model) vm_fail(lua, "model", "%s", error.message);
    assets_release_model(assets, model);
    return 0;
}

/// (weapon, fields, the script that named its model, whether it has a trigger handler)
static int native_build_hold(lua_State *lua) {
    char folder[PATH_CAPACITY];
    WeaponHold hold = weapon_hold_default();
    hold.weapon = luaL_checkstring(lua, 1);
    vm_read_fields(lua, 2, hold_fields, &hold);
    path_folder(folder, luaL_checkstring(lua, 3));
    hold.folder = folder;
    hold.has_trigger = lua_toboolean(lua, 4);
    if (!held_weapon_declare(vm_world(lua), hold)) vm_fail(lua, NULL, "not enough memory");
    return 0;
}

static const luaL_Reg gore[] = {
    {"slash", slash},         {"wield", wield},           {"pull_trigger", pull_trigger},
    {"move_hand", move_hand}, {"hand_point", hand_point}, {NULL, NULL}};
static const luaL_Reg native[] = {
    {"check_hold", native_check_hold}, {"build_hold", native_build_hold}, {NULL, NULL}};

const Binding blade_binding = {.gore = gore, .native = native};
