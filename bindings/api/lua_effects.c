// Lights, beams and decals in Lua.
#include "assets/pictures.h"
#include "bindings/api/effect_values.h"
#include "features/effects/effect_state.h"

/// Makes `*name`, unless it is null, the path of that picture.
static void find_texture(lua_State *lua, const char **name, char path[PATH_CAPACITY]) {
    if (!*name) return;
    vm_find_file(lua, *name, path);
    *name = path;
}

static int light(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreLightDef def = gore_light_def();
    vm_read_fields(lua, 1, light_fields, &def);
    api_read_series(lua, 1, light_series, &def);
    def.from = api_read_carrier(lua, 1, "from");
    if (!def.has_position && !anchor_is_set(def.from))
        vm_fail(lua, NULL, "the field \"position\" is missing");
    vm_check(lua, gore_light_create(world, &def,
                                    vm_push_object(lua, "point_light", sizeof(GoreEffectId))));
    return 1;
}

/// Reads an end of a beam, which is a point or something to ride on.
static GoreAnchor read_end(lua_State *lua, const char *key, GoreVec3 *point, bool *has_point) {
    lua_getfield(lua, 1, key);
    if (lua_isnil(lua, -1)) vm_fail(lua, NULL, "the field \"%s\" is missing", key);
    if (lua_isuserdata(lua, -1)) return api_read_carrier(lua, 1, key);
    *point = vm_check_vector(lua, -1, key);
    *has_point = true;
    return (GoreAnchor){0};
}

static int beam(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreBeamDef def = gore_beam_def();
    char path[PATH_CAPACITY];
    luaL_checktype(lua, 1, LUA_TTABLE);
    vm_read_fields(lua, 1, beam_fields, &def);
    api_read_series(lua, 1, beam_series, &def);
    def.from = read_end(lua, "from", &def.position, &def.has_position);
    def.to = read_end(lua, "to", &def.target, &def.has_target);
    find_texture(lua, &def.texture, path);
    vm_check(lua, gore_beam_create(world, &def, vm_push_object(lua, "beam", sizeof(GoreEffectId))));
    return 1;
}

static int decal(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreDecalDef def = gore_decal_def();
    char path[PATH_CAPACITY];
    vm_read_fields(lua, 1, decal_fields, &def);
    api_read_series(lua, 1, decal_series, &def);
    find_texture(lua, &def.texture, path);
    vm_check(lua,
             gore_decal_create(world, &def, vm_push_object(lua, "decal", sizeof(GoreEffectId))));
    return 1;
}

static GoreEffectId check_effect(lua_State *lua) {
    const GoreEffectId *id = vm_test_object(lua, 1, "beam");
    if (!id) id = vm_test_object(lua, 1, "decal");
    return *(id ? id : (const GoreEffectId *)vm_check_object(lua, 1, "point_light"));
}

static int move(lua_State *lua) {
    GoreEffectId id = check_effect(lua);
    GoreVec3 position = vm_check_vector(lua, 2, "position");
    return api_unless_ended(lua, gore_effect_move(vm_world_to_change(lua), id, position));
}

static int aim(lua_State *lua) {
    GoreEffectId id = check_effect(lua);
    GoreVec3 target = vm_check_vector(lua, 2, "target");
    return api_unless_ended(lua, gore_beam_aim(vm_world_to_change(lua), id, target));
}

static int attach(lua_State *lua) {
    GoreEffectId id = check_effect(lua);
    GoreAnchor anchor = api_check_carrier(lua, 2, "carrier");
    GoreWorld *world = vm_world_to_change(lua);
    if (gore_effect_exists(world, id)) vm_check(lua, gore_effect_attach(world, id, anchor));
    return 0;
}

static int fade(lua_State *lua) {
    GoreEffectId id = check_effect(lua);
    float share = (float)vm_check_number(lua, 2, "share", 0, 100);
    float seconds = api_optional_seconds(lua, 3);
    return api_unless_ended(lua, gore_effect_fade(vm_world_to_change(lua), id, share, seconds));
}

static int remove_effect(lua_State *lua) {
    GoreEffectId id = check_effect(lua);
    float seconds = api_optional_seconds(lua, 2);
    return api_unless_ended(lua, gore_effect_remove(vm_world_to_change(lua), id, seconds));
}

static int exists(lua_State *lua) {
    lua_pushboolean(lua, gore_effect_exists(vm_world(lua), check_effect(lua)));
    return 1;
}

/// (name, the script that names it) -> why it cannot be used, or nothing
static int native_texture_fault(lua_State *lua) {
    Assets *assets = world_assets(vm_world(lua));
    char folder[PATH_CAPACITY], path[PATH_CAPACITY];
    path_folder(folder, luaL_checkstring(lua, 2));
    assets_find(assets, folder, luaL_checkstring(lua, 1), path);
    Error error;
    ModelAsset *picture = assets_picture(assets, path, &error);
    assets_release_model(assets, picture);
    if (picture) return 0;
    lua_pushstring(lua, error.message);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg lasting[] = {
        {"fade", fade}, {"remove", remove_effect}, {"exists", exists}, {NULL, NULL}};
    static const luaL_Reg moving[] = {{"move", move}, {"attach", attach}, {NULL, NULL}};
    static const luaL_Reg aiming[] = {{"aim", aim}, {NULL, NULL}};
    vm_define_type(lua, "decal", lasting, NULL);
    vm_define_type(lua, "point_light", lasting, NULL);
    vm_define_type(lua, "point_light", moving, NULL);
    vm_define_type(lua, "beam", lasting, NULL);
    vm_define_type(lua, "beam", moving, NULL);
    vm_define_type(lua, "beam", aiming, NULL);
}

static int set_lights(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    if (!lua_istable(lua, 1)) vm_fail(lua, NULL, "expected a list of lights");
    uint32_t count = (uint32_t)lua_objlen(lua, 1);
    GoreLightDef *lights = lua_newuserdata(lua, count * sizeof *lights);
    for (uint32_t i = 0; i < count; i++) {
        lights[i] = gore_light_def();
        lua_rawgeti(lua, 1, (int)i + 1);
        vm_read_fields(lua, -1, still_light_fields, &lights[i]);
        lua_pop(lua, 1);
    }
    vm_check(lua, gore_world_set_lights(world, lights, count));
    return 0;
}

static const luaL_Reg gore[] = {
    {"light", light}, {"set_lights", set_lights}, {"beam", beam}, {"decal", decal}, {NULL, NULL}};
static const luaL_Reg native[] = {{"texture_fault", native_texture_fault}, {NULL, NULL}};

const Binding effects_binding = {.gore = gore, .native = native, .define_types = define_types};
