// The scene's surroundings in Lua: time, chance, budgets, the attacker, the camera and the sky.
#include "bindings/api/api.h"
#include "bindings/api/glory/lua_glory.h"

static const float eye_height = 1.65f; ///< Metres, of an attacker given by its feet alone.

static int game_time(lua_State *lua) {
    lua_pushnumber(lua, gore_world_time(vm_world(lua)));
    return 1;
}

static int time_scale(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        float scale = (float)vm_check_number(lua, 1, "scale", 0, 4);
        world_set_script_time_scale(vm_world_to_change(lua), scale);
    }
    lua_pushnumber(lua, world_script_time_scale(vm_world(lua)));
    return 1;
}

/// A file's top level has a stream of its own, so that a reload declares what a fresh load would.
static Random *stream(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    if (scripts->phase == PHASE_DECLARING) return &scripts->declaring_random;
    Random *own = vm_task_random(scripts);
    return own ? own : world_random(scripts->world);
}

static int native_random(lua_State *lua) {
    lua_pushnumber(lua, random_unit(stream(lua)));
    return 1;
}

static int native_seed(lua_State *lua) {
    double seed = vm_check_number(lua, 1, "seed", -INFINITY, INFINITY);
    *stream(lua) = random_stream(hash_bytes(&seed, sizeof seed, 0), 0);
    return 0;
}

static int budget(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreBudgetDef def = world_simulation(world)->budget;
    vm_read_fields(lua, 1, budget_fields, &def);
    vm_check(lua, gore_world_set_budget(world, &def));
    return 0;
}

static int show_gore(lua_State *lua) {
    static const char *const levels[] = {[GORE_LEVEL_FULL] = "full",
                                         [GORE_LEVEL_REDUCED] = "reduced",
                                         [GORE_LEVEL_NONE] = "none",
                                         NULL};
    int level = vm_check_choice(lua, 1, "level", levels);
    vm_check(lua, gore_world_set_gore_level(vm_world_to_change(lua), (GoreLevel)level));
    return 0;
}

static int counts(lua_State *lua) {
    const GoreCounts *now = gore_world_counts(vm_world(lua));
    lua_newtable(lua);
    vm_set_number(lua, "living", now->living);
    vm_set_number(lua, "corpses", now->corpses);
    vm_set_number(lua, "pieces", now->pieces);
    vm_set_number(lua, "ragdolls", now->ragdolls);
    vm_set_number(lua, "awake_ragdolls", now->awake_ragdolls);
    vm_set_number(lua, "ragdoll_bodies", now->ragdoll_bodies);
    return 1;
}

void api_push_attacker(lua_State *lua) {
    const GoreAttackerDef *attacker = gore_world_attacker(vm_world(lua));
    if (!attacker) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 3);
    vm_set_vector(lua, "position", attacker->position);
    vm_set_vector(lua, "eye", attacker->eye);
    vm_set_vector(lua, "forward", attacker->forward);
}

static int attacker(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        // Either of the feet and the eye gives the other.
        GoreAttackerDef def = gore_attacker_def();
        def.position.x = def.eye.x = NAN;
        vm_read_fields(lua, 1, attacker_fields, &def);
        if (isnan(def.position.x)) {
            def.position = isnan(def.eye.x)
                               ? (GoreVec3){0}
                               : (GoreVec3){def.eye.x, def.eye.y - eye_height, def.eye.z};
        }
        if (isnan(def.eye.x))
            def.eye = (GoreVec3){def.position.x, def.position.y + eye_height, def.position.z};
        vm_check(lua, gore_world_set_attacker(vm_world_to_change(lua), &def));
    }
    api_push_attacker(lua);
    return 1;
}

typedef struct CameraFields {
    Vec3 position, target;
    float field_of_view;
} CameraFields;

static int camera(lua_State *lua) {
    static const Field fields[] = {
        FIELD(CameraFields, position, FIELD_VECTOR, ANY_PLACE, .required = true),
        FIELD(CameraFields, target, FIELD_VECTOR, ANY_PLACE, .required = true),
        FIELD(CameraFields, field_of_view, FIELD_ANGLE, FIELD_RANGE(0.1f, 170)),
        {0}};
    if (lua_toboolean(lua, 1)) {
        CameraFields def = {.field_of_view = glm_rad(45)};
        vm_read_fields(lua, 1, fields, &def);
        GoreCamera fixed =
            camera_looking(def.position, v3_sub(def.target, def.position), def.field_of_view);
        if (api_is_in_glory_kill(lua)) glory_set_camera(vm_world_to_change(lua), fixed);
        world_set_camera(vm_world_to_change(lua), &fixed);
    } else if (!lua_isnoneornil(lua, 1)) {
        if (api_is_in_glory_kill(lua)) glory_release_camera(vm_world_to_change(lua));
        world_set_camera(vm_world_to_change(lua), NULL);
    }
    GoreCamera now = gore_world_camera(vm_world(lua));
    lua_createtable(lua, 0, 4);
    vm_set_vector(lua, "position", now.position);
    vm_set_vector(lua, "forward", now.forward);
    vm_set_vector(lua, "up", now.up);
    vm_set_number(lua, "field_of_view", glm_deg(now.field_of_view));
    return 1;
}

static int environment(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreEnvironmentDef def = world_environment(world);
    vm_read_fields(lua, 1, environment_fields, &def);
    vm_check(lua, gore_world_set_environment(world, &def));
    return 0;
}

static const luaL_Reg gore[] = {
    {"time", game_time},      {"time_scale", time_scale},   {"budget", budget},
    {"show_gore", show_gore}, {"counts", counts},           {"attacker", attacker},
    {"camera", camera},       {"environment", environment}, {NULL, NULL}};
static const luaL_Reg native[] = {{"random", native_random}, {"seed", native_seed}, {NULL, NULL}};

const Binding scene_binding = {.gore = gore, .native = native};
