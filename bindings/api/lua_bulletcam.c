// The bullet-cam in Lua: predictions, camera checks, and the controls of a playing sequence.
#include "bindings/api/api.h"
#include "features/bulletcam/bulletcam.h"

#include <stdio.h>

static Bulletcam *state_of(lua_State *lua) {
    return world_bulletcam(vm_world(lua));
}

static void push_victim(lua_State *lua, const Prediction *prediction, const Victim *victim) {
    GoreWeapon weapon = bullet_weapon(&prediction->bullet);
    GoreHit hit = strike_hit(&victim->strike, &weapon);
    api_push_hit(lua, &hit);
    api_push_actor(lua, ID_OF(GoreActorId, victim->strike.actor));
    lua_setfield(lua, -2, "actor");
    vm_set_number(lua, "depth", victim_exit(victim) - victim_entry(victim));
    vm_set_number(lua, "flight_time", prediction_seconds(prediction, hit.distance));
}

/// Pushes the shot as rules see it, and then what only the prelude needs of it.
static int push_prediction(lua_State *lua, const Prediction *prediction) {
    const Bulletcam *cam = state_of(lua);
    lua_newtable(lua);
    vm_set_vector(lua, "from", v3_to_public(prediction->bullet.position));
    vm_set_string(lua, "weapon", prediction->bullet.name);
    if (prediction->impact.happens)
        vm_set_vector(lua, "impact", v3_to_public(prediction->impact.point));
    vm_set_number(lua, "since_last",
                  cam->has_played ? gore_world_time(vm_world(lua)) - cam->last_end : INFINITY);
    lua_newtable(lua);
    for (int i = 0; i < prediction->victim_count; i++) {
        push_victim(lua, prediction, &prediction->victims[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "hits");

    lua_newtable(lua);
    vm_set_string(lua, "obstacle", prediction->obstacle);
    vm_set_number(lua, "serial", cam->serial + 1);
    if (prediction->first_kill != NO_VICTIM)
        vm_set_vector(lua, "middle",
                      v3_to_public(prediction->victims[prediction->first_kill].middle));
    return 2;
}

typedef struct VerdictQuery {
    const Prediction *prediction;
    Verdict *verdict;
} VerdictQuery;

static void copy_string(lua_State *lua, int index, char *text, size_t capacity) {
    snprintf(text, capacity, "%s", lua_isstring(lua, index) ? lua_tostring(lua, index) : "");
}

static int ask_verdict(lua_State *lua) {
    const VerdictQuery *query = lua_touserdata(lua, 1);
    Verdict *verdict = query->verdict;
    vm_push_entry_point(lua, "judge_shot");
    push_prediction(lua, query->prediction);
    lua_pushboolean(lua, verdict->for_real);
    lua_call(lua, 3, 4);
    verdict->chance = (float)lua_tonumber(lua, -4);
    copy_string(lua, -3, verdict->rule, sizeof verdict->rule);
    copy_string(lua, -2, verdict->reason, sizeof verdict->reason);
    copy_string(lua, -1, verdict->angle, sizeof verdict->angle);
    verdict->taken = !lua_isnil(lua, -1);
    return 0;
}

void scripts_judge_shot(Scripts *scripts, const Prediction *prediction, Verdict *verdict) {
    Simulation *sim = world_simulation(scripts->world);
    Random random = sim->random;
    Error error;
    if (!vm_protect(scripts, PHASE_QUERY, ask_verdict, &(VerdictQuery){prediction, verdict},
                    &error)) {
        vm_report(scripts, &error);
        snprintf(verdict->rule, sizeof verdict->rule, "script_error");
    }
    sim->random = random;
}

static int ask_explanation(lua_State *lua) {
    vm_push_registry_table(lua, "bulletcam");
    vm_push_entry_point(lua, "explain_shot");
    lua_call(lua, push_prediction(lua, &state_of(lua)->prediction), 1);
    lua_setfield(lua, -2, "explanation");
    return 0;
}

static int explain(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    GoreWorld *world = vm_world_to_change(lua); // Not from a rule, whose own shot it would replace.
    GoreShotDef def = gore_shot_def();
    vm_read_fields(lua, 1, shot_fields, &def);
    api_read_filter(lua, 1, &def.layers, &def.ignore);
    vm_check(lua, world_result(world, bulletcam_predict(world, &def)));
    Random random = *world_random(world);
    Error error;
    bool explained = vm_protect(scripts, PHASE_QUERY, ask_explanation, NULL, &error);
    *world_random(world) = random;
    if (!explained) {
        lua_pushstring(lua, error.message);
        return lua_error(lua);
    }
    vm_push_registry_table(lua, "bulletcam");
    lua_getfield(lua, -1, "explanation");
    return 1;
}

static int check_view(lua_State *lua) {
    GoreCameraCheckDef def = gore_camera_check_def();
    vm_read_fields(lua, 1, view_fields, &def);
    lua_getfield(lua, 1, "actor");
    if (!lua_isnil(lua, -1)) def.actor = api_check_actor(lua, -1);
    const GoreCameraCheck *check = NULL;
    vm_check(lua, gore_world_check_camera(vm_world(lua), &def, &check));
    lua_createtable(lua, 0, 6);
    vm_set_boolean(lua, "has_room", check->has_room);
    vm_set_boolean(lua, "path_clear", check->path_clear);
    vm_set_boolean(lua, "in_sight", check->in_sight);
    vm_set_number(lua, "visible", check->visible);
    vm_set_number(lua, "framed", check->framed);
    vm_set_string(lua, "problem", check->problem);
    return 1;
}

static int roll(lua_State *lua) {
    lua_pushnumber(lua, random_unit(&state_of(lua)->random));
    return 1;
}

/// (distance, of the playing shot?) -> position, direction, game seconds, and the victim's middle
static int bullet_at(lua_State *lua) {
    const Bulletcam *cam = state_of(lua);
    const ActiveCam *playing = &cam->playing;
    bool live = lua_toboolean(lua, 2);
    const Prediction *shot = live ? &playing->shot : &cam->prediction;
    float flown = (float)lua_tonumber(lua, 1);
    Ray ray = live ? bulletcam_bullet(playing, flown, playing->drift) : prediction_at(shot, flown);
    vm_push_vector(lua, v3_to_public(ray.origin));
    vm_push_vector(lua, v3_to_public(ray.direction));
    lua_pushnumber(lua, prediction_seconds(shot, flown));
    vm_push_vector(lua, v3_to_public(playing->middle));
    return 4;
}

/// -> the playing cam's serial number, or nil
static int playing_serial(lua_State *lua) {
    lua_pushnumber(lua, state_of(lua)->serial);
    return state_of(lua)->is_playing;
}

/// (view, subject, flown, spin in degrees, time scale, cut?)
static int set_view(lua_State *lua) {
    static const Field fields[] = {
        FIELD(CameraKey, position, FIELD_VECTOR, ANY_PLACE, .required = true),
        FIELD(CameraKey, target, FIELD_VECTOR, ANY_PLACE, .required = true),
        FIELD(CameraKey, field_of_view, FIELD_ANGLE, FIELD_RANGE(0.1f, 170)),
        FIELD(CameraKey, roll, FIELD_ANGLE, FIELD_RANGE(-360, 360)),
        {0}};
    GoreWorld *world = vm_world_to_change(lua);
    ActiveCam *playing = &state_of(lua)->playing;
    CameraKey key = {.field_of_view = gore_camera_check_def().field_of_view,
                     .subject = v3_from_public(vm_check_vector(lua, 2, "subject")),
                     .spin = glm_rad((float)vm_check_number(lua, 4, "spin", -1e9f, 1e9f))};
    vm_read_fields(lua, 1, fields, &key);
    float flown = (float)vm_check_number(lua, 3, "distance", -1, 1e9f);
    playing->time_scale = (float)vm_check_number(lua, 5, "time_scale", 0, 4);
    if (!state_of(lua)->is_playing) return 0;
    bulletcam_move_bullet(world, flown);
    key.flown = playing->key.flown;
    bulletcam_aim(world, key, lua_toboolean(lua, 6));
    return 0;
}

static int set_effects(lua_State *lua) {
    static const Field fields[] = {
        FIELD(PostEffects, vignette, FIELD_NUMBER, FIELD_RANGE(0, 1)),
        FIELD(PostEffects, saturation, FIELD_NUMBER, FIELD_RANGE(0, 4)),
        FIELD(PostEffects, contrast, FIELD_NUMBER, FIELD_RANGE(0, 4)),
        FIELD(PostEffects, tint, FIELD_COLOR, FIELD_RANGE(0, 10)),
        FIELD(PostEffects, blur, FIELD_NUMBER, FIELD_RANGE(0, 1)),
        FIELD(PostEffects, wake, FIELD_NUMBER, FIELD_RANGE(0, 4)),
        FIELD(PostEffects, xray, FIELD_NUMBER, FIELD_RANGE(0, 1)),
        FIELD(PostEffects, xray_radius, FIELD_NUMBER, FIELD_RANGE(0.01f, 100)),
        FIELD_NAMED("xray_style"),
        {0}};
    Bulletcam *cam = world_bulletcam(vm_world_to_change(lua));
    vm_read_fields(lua, 1, fields, &cam->playing.effects);
    if (!lua_istable(lua, 1) || !cam->xrays.type) return 0;
    lua_getfield(lua, 1, "xray_style");
    api_read_xray_style(lua, -1, cam->xrays.type->character->innards, &cam->xrays.style);
    return 0;
}

static int set_models(lua_State *lua) {
    typedef struct Models {
        const char *bullet, *gun;
    } Models;
    static const Field fields[] = {FIELD(Models, bullet, FIELD_STRING, .required = false),
                                   FIELD(Models, gun, FIELD_STRING, .required = false),
                                   {0}};
    GoreWorld *world = vm_world_to_change(lua);
    Models models = {0};
    char bullet[PATH_CAPACITY] = "", gun[PATH_CAPACITY] = "";
    vm_read_fields(lua, 1, fields, &models);
    if (models.bullet) vm_find_file(lua, models.bullet, bullet);
    if (models.gun) vm_find_file(lua, models.gun, gun);
    accessory_set(world, &state_of(lua)->bullet_model, bullet);
    accessory_set(world, &state_of(lua)->gun_model, gun);
    return 0;
}

/// (the number of a hit) -> whether the cam is now on its victim
static int follow(lua_State *lua) {
    lua_pushboolean(lua, bulletcam_follow(vm_world_to_change(lua), luaL_checkint(lua, 1) - 1));
    return 1;
}

/// Ends the running task, and so never returns.
static int leave_sequence(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    vm_world_to_change(lua);
    scripts->tasks.items[scripts->running_task].cancelled = true;
    return lua_yield(lua, 0);
}

static int end(lua_State *lua) {
    bulletcam_end(vm_world_to_change(lua), luaL_checkstring(lua, 1));
    return 0;
}

static int wind(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1))
        vm_check(lua,
                 gore_world_set_wind(vm_world_to_change(lua), vm_check_vector(lua, 1, "wind")));
    vm_push_vector(lua, v3_to_public(world_projectiles(vm_world(lua))->wind));
    return 1;
}

static int scope(lua_State *lua) {
    double degrees =
        lua_toboolean(lua, 1) ? vm_check_number(lua, 1, "field_of_view", 0.1f, 170) : 0;
    world_bulletcam(vm_world_to_change(lua))->scope = glm_rad((float)degrees);
    return 0;
}

static const luaL_Reg gore[] = {{"wind", wind}, {"scope", scope}, {NULL, NULL}};
static const luaL_Reg native[] = {{"bulletcam_explain", explain},
                                  {"bulletcam_check", check_view},
                                  {"bulletcam_roll", roll},
                                  {"bulletcam_bullet", bullet_at},
                                  {"bulletcam_playing", playing_serial},
                                  {"bulletcam_set_view", set_view},
                                  {"bulletcam_look", set_effects},
                                  {"bulletcam_models", set_models},
                                  {"bulletcam_follow", follow},
                                  {"bulletcam_leave", leave_sequence},
                                  {"bulletcam_end", end},
                                  {NULL, NULL}};

const Binding bulletcam_binding = {.gore = gore, .native = native};
