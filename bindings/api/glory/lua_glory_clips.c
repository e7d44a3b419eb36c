// A glory kill's pair of clips. Only rules/glory_clips.lua calls these.
#include "bindings/api/glory/lua_glory.h"

#include "assets/catalog.h"

#define NAME_FIELD(field_name, member)                                                             \
    { .name = (field_name), .type = FIELD_STRING, .offset = offsetof(PairedClipsDef, member) }

static PairedClipsDef read_clips(lua_State *lua) {
    static const Field fields[] = {
        NAME_FIELD("name", name),
        NAME_FIELD("hero_model", hero.model),
        NAME_FIELD("hero_clip", hero.clip),
        NAME_FIELD("hero_node", hero.node),
        NAME_FIELD("victim_model", victim.model),
        NAME_FIELD("victim_clip", victim.clip),
        NAME_FIELD("victim_node", victim.node),
        NAME_FIELD("camera_model", camera.model),
        NAME_FIELD("camera_clip", camera.clip),
        NAME_FIELD("camera_node", camera.node),
        FIELD(PairedClipsDef, camera_required, FIELD_BOOL),
        FIELD(PairedClipsDef, camera_is_eye, FIELD_BOOL),
        FIELD(PairedClipsDef, distance, FIELD_NUMBER, FIELD_RANGE(0, 100),
              FIELD_FLAG(PairedClipsDef, has_distance)),
        FIELD(PairedClipsDef, facing, FIELD_ANGLE, FIELD_RANGE(-360, 360)),
        {0}};
    PairedClipsDef def = {.name = "", .hero.model = "", .victim.model = ""};
    vm_read_fields(lua, 1, fields, &def);
    return def;
}

/// Loads a pair whose files then stay, so that it need not be held. False with the world's error.
static bool load_lasting(GoreWorld *world, const PairedClipsDef *def, PairedClips *pair) {
    Assets *assets = &world_simulation(world)->assets;
    const char *paths[] = {def->hero.model, def->victim.model, def->camera.model};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] && !assets_preload(assets, paths[i], world_error(world))) return false;
    }
    bool loaded = paired_clips_load(pair, assets, def, world_error(world));
    PairedClips held = *pair;
    paired_clips_release(&held, assets);
    return loaded;
}

static void add_markers(lua_State *lua, const Clip *clip) {
    for (int i = 0; i < clip->marker_count; i++) {
        lua_createtable(lua, 2, 0);
        lua_pushnumber(lua, clip->markers[i].time);
        lua_rawseti(lua, -2, 1);
        lua_pushstring(lua, clip->markers[i].name);
        lua_rawseti(lua, -2, 2);
        lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
    }
}

/// (clips) -> their seconds, and their files' markers
static int describe(lua_State *lua) {
    PairedClipsDef def = read_clips(lua);
    PairedClips pair;
    if (!load_lasting(vm_world(lua), &def, &pair))
        vm_fail(lua, NULL, "%s", gore_world_error(vm_world(lua)));
    lua_pushnumber(lua, pair.duration);
    lua_newtable(lua);
    // One clip of a file may move all three.
    const Clip *hero = pair.hero.clip, *victim = pair.victim.clip, *camera = pair.camera.clip;
    add_markers(lua, hero);
    if (victim->markers != hero->markers) add_markers(lua, victim);
    if (camera && camera->markers != hero->markers && camera->markers != victim->markers)
        add_markers(lua, camera);
    return 2;
}

/// (clips, an actor or an enemy's name) -> why they cannot be played on it, or nil. With nil it is
/// the hero that they are made ready for.
static int prepare(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    PairedClipsDef def = read_clips(lua);
    const EnemyType *victim = NULL, *hero = NULL;
    if (lua_isnoneornil(lua, 2)) {
        const Hero *state = SYSTEM_STATE(world, hero);
        const HeroModel *model = state->loading.type ? &state->loading : &state->model;
        hero = model->rig.has_body ? model->type : NULL;
    } else if (lua_type(lua, 2) == LUA_TSTRING) {
        const Catalog *building = vm_scripts(lua)->building;
        victim = catalog_enemy(building ? building : world_catalog(world), lua_tostring(lua, 2));
    } else {
        victim = api_existing_actor(lua, 2)->type;
    }
    PairedClips pair;
    if ((!hero && !victim) || (load_lasting(world, &def, &pair) &&
                               performance_prepare(&pair, hero, victim, world_error(world))))
        return 0;
    lua_pushstring(lua, gore_world_error(world));
    return 1;
}

/// (clips, how)
static int perform(lua_State *lua) {
    static const Field fields[] = {
        FIELD(PerformanceDef, from, FIELD_NUMBER, FIELD_RANGE(0, 1e6f)),
        FIELD(PerformanceDef, speed, FIELD_NUMBER, FIELD_RANGE(0.01f, 100)),
        FIELD(PerformanceDef, fade, FIELD_NUMBER, FIELD_RANGE(0, 60)),
        FIELD(PerformanceDef, ahead, FIELD_VECTOR, ANY_SPEED),
        FIELD(PerformanceDef, uses_camera, FIELD_BOOL),
        {0}};
    GoreWorld *world = vm_world(lua);
    api_playing_glory(lua);
    PairedClipsDef clips = read_clips(lua);
    PerformanceDef def = {.speed = 1};
    vm_read_fields(lua, 2, fields, &def);
    if (!performance_begin(world, &clips, def, world_error(world)))
        vm_fail(lua, NULL, "%s", gore_world_error(world));
    return 0;
}

static int stop(lua_State *lua) {
    api_playing_glory(lua);
    performance_stop(vm_world(lua));
    return 0;
}

/// (limb) -> where the clip has its palm, and the way that its fingers point; or nothing
static int limb(lua_State *lua) {
    const Performance *performance = &api_playing_glory(lua)->performance;
    int index = (int)vm_check_number(lua, 1, "limb", 0, ATTACKER_LIMB_COUNT - 1);
    if (!performance->playing) return 0;
    Rigid palm = performance->limbs[index].contact;
    vm_push_vector(lua, v3_to_public(palm.position));
    vm_push_vector(lua, v3_to_public(quat_rotate(palm.rotation, v3(0, 1, 0))));
    return 2;
}

/// (name) raises a `marker` event for the victim.
static int raise_marker(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    const Actor *victim = world_actor(world, ID_OF(GoreActorId, api_playing_glory(lua)->victim));
    if (!victim) return 0;
    GoreEvent event = actor_event(victim, GORE_EVENT_MARKER);
    event.label = vm_check_string(lua, 1, "name");
    events_push(&world_simulation(world)->events, event);
    return 0;
}

static const luaL_Reg native[] = {{"glory_describe_clips", describe},
                                  {"glory_prepare_clips", prepare},
                                  {"glory_perform", perform},
                                  {"glory_stop_performing", stop},
                                  {"glory_clip_limb", limb},
                                  {"glory_raise_marker", raise_marker},
                                  {NULL, NULL}};

const Binding glory_clips_binding = {.native = native};
