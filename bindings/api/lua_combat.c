// Doing harm from Lua: shots, blasts, and the actor's methods that take it apart.
#include "bindings/api/api.h"

static const float usual_melt_seconds = 3;

int api_push_hits_since(lua_State *lua, uint64_t cursor) {
    lua_newtable(lua);
    int count = 0;
    const GoreEvent *event = NULL;
    while ((event = events_next(world_events(vm_world(lua)), &cursor))) {
        if (event->type != GORE_EVENT_HIT) continue;
        api_push_hit(lua, event->hit);
        api_push_actor(lua, event->actor);
        lua_setfield(lua, -2, "actor");
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int shoot(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreShotDef def = gore_shot_def();
    vm_read_fields(lua, 1, shot_fields, &def);
    api_read_filter(lua, 1, &def.layers, &def.ignore);
    uint64_t cursor = events_end(world_events(world));
    vm_check(lua, gore_world_shoot(world, &def));
    return api_push_hits_since(lua, cursor);
}

static int explode(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    GoreExplosionDef def = gore_explosion_def();
    vm_read_fields(lua, 1, explosion_fields, &def);
    uint64_t cursor = events_end(world_events(world));
    vm_check(lua, gore_world_explode(world, &def));
    return api_push_hits_since(lua, cursor);
}

static int damage(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreDamageDef def = gore_damage_def();
    vm_read_fields(lua, 2, damage_fields, &def);
    if (lua_istable(lua, 2)) {
        lua_getfield(lua, 2, "part"); // Left on the stack, which keeps its name alive.
        if (!lua_isnil(lua, -1)) def.part = api_check_part_name(lua, -1);
    }
    const GoreHit *hit = NULL;
    vm_check(lua, gore_actor_damage(vm_world_to_change(lua), actor, &def, &hit));
    api_push_hit(lua, hit);
    return 1;
}

static int set_health(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    float health = (float)vm_check_number(lua, 2, "health", -INFINITY, 1e18f);
    vm_check(lua, gore_actor_set_health(vm_world_to_change(lua), actor, health));
    return 0;
}

static int kill(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    lua_settop(lua, 2);
    if (lua_istable(lua, 2)) lua_getfield(lua, 2, "id");
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        double hit = fmin(vm_check_number(lua, -1, "id", 0, INFINITY), UINT32_MAX);
        vm_check(lua, gore_actor_kill_by_hit(vm_world_to_change(lua), actor, (uint32_t)hit));
    } else {
        vm_check(lua, gore_actor_kill(vm_world_to_change(lua), actor));
    }
    return 0;
}

/// Returns the heaviest piece, or the list of them all; or nil and `otherwise` if there are none.
static int push_pieces(lua_State *lua, GorePieces pieces, bool as_list, const char *otherwise) {
    if (pieces.count == 0) {
        lua_pushnil(lua);
        lua_pushstring(lua, otherwise);
        return 2;
    }
    if (!as_list) {
        api_push_actor(lua, pieces.ids[0]);
        return 1;
    }
    lua_createtable(lua, (int)pieces.count, 0);
    for (uint32_t i = 0; i < pieces.count; i++) {
        api_push_actor(lua, pieces.ids[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

typedef GoreResult NamedLoss(GoreWorld *, GoreActorId, const char *, const GoreSeverDef *,
                             GorePieces *);
typedef GoreResult WholeLoss(GoreWorld *, GoreActorId, const GoreSeverDef *, GorePieces *);

static int lose_named(lua_State *lua, NamedLoss *lose, bool as_list) {
    GoreActorId actor = api_check_actor(lua, 1);
    const char *name = api_check_part_name(lua, 2);
    GoreSeverDef def = gore_sever_def();
    GorePieces pieces;
    vm_read_fields(lua, 3, sever_fields, &def);
    vm_check(lua, lose(vm_world_to_change(lua), actor, name, &def, &pieces));
    return push_pieces(lua, pieces, as_list, "it hangs on nothing");
}

static int lose_whole(lua_State *lua, WholeLoss *lose, bool as_list) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreSeverDef def = gore_sever_def();
    GorePieces pieces;
    vm_read_fields(lua, 2, sever_fields, &def);
    vm_check(lua, lose(vm_world_to_change(lua), actor, &def, &pieces));
    return push_pieces(lua, pieces, as_list, "too little of it is left");
}

static int sever(lua_State *lua) {
    return lose_named(lua, gore_actor_sever, false);
}

static int burst(lua_State *lua) {
    return lose_named(lua, gore_actor_burst, true);
}

static int rip_out(lua_State *lua) {
    return lose_named(lua, gore_actor_rip_out, false);
}

static int tear(lua_State *lua) {
    return lose_whole(lua, gore_actor_tear, false);
}

static int gib(lua_State *lua) {
    return lose_whole(lua, gore_actor_gib, true);
}

static int cut(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreCutDef def = gore_cut_def();
    GorePieces pieces;
    vm_read_fields(lua, 2, cut_fields, &def);
    vm_check(lua, gore_actor_cut(vm_world_to_change(lua), actor, &def, &pieces));
    return push_pieces(lua, pieces, true, "the cut missed");
}

static int wound(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GoreWoundDef def = gore_wound_def();
    vm_read_fields(lua, 2, wound_fields, &def);
    vm_check(lua, gore_actor_wound(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int flesh(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    const char *part = lua_isnoneornil(lua, 2) ? NULL : api_check_part_name(lua, 2);
    float share = 0;
    vm_check(lua, gore_actor_flesh(vm_world(lua), actor, part, &share));
    lua_pushnumber(lua, share);
    return 1;
}

static int melt(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    float seconds = lua_isnoneornil(lua, 2)
                        ? usual_melt_seconds
                        : (float)vm_check_number(lua, 2, "seconds", 0.01f, 3600);
    vm_check(lua, gore_actor_melt(vm_world_to_change(lua), actor, seconds));
    return 0;
}

/// Calls a function of a part that answers yes or no.
static int answer_for_part(lua_State *lua, GoreWorld *world,
                           GoreResult (*call)(GoreWorld *, GoreActorId, const char *, bool *)) {
    GoreActorId actor = api_check_actor(lua, 1);
    bool answer = false;
    vm_check(lua, call(world, actor, api_check_part_name(lua, 2), &answer));
    lua_pushboolean(lua, answer);
    return 1;
}

static int fracture(lua_State *lua) {
    return answer_for_part(lua, vm_world_to_change(lua), gore_actor_fracture);
}

static int fractured(lua_State *lua) {
    return answer_for_part(lua, vm_world(lua), gore_actor_fractured);
}

static int dangle(lua_State *lua) {
    GoreActorId piece = api_check_actor(lua, 1);
    float seconds = (float)vm_check_number(lua, 2, "seconds", 0, 60);
    bool hangs = false;
    vm_check(lua, gore_actor_dangle(vm_world_to_change(lua), piece, seconds, &hangs));
    lua_pushboolean(lua, hangs);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_actor[] = {{"sever", sever},
                                        {"burst", burst},
                                        {"rip_out", rip_out},
                                        {"tear", tear},
                                        {"gib", gib},
                                        {"cut", cut},
                                        {"wound", wound},
                                        {"flesh", flesh},
                                        {"melt", melt},
                                        {"damage", damage},
                                        {"set_health", set_health},
                                        {"kill", kill},
                                        {"fracture", fracture},
                                        {"fractured", fractured},
                                        {"dangle", dangle},
                                        {NULL, NULL}};
    vm_define_type(lua, "actor", of_actor, NULL);
}

static const luaL_Reg gore[] = {{"shoot", shoot}, {"explode", explode}, {NULL, NULL}};

const Binding combat_binding = {.gore = gore, .define_types = define_types};
