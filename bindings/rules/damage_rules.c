// The damage rules: the runtime's questions, put to entry_points.lua. A rule that fails is
// reported, and the hit goes on as if there had been none.
#include "bindings/rules/rules.h"

typedef struct DamageQuery {
    const Actor *actor;
    const GoreHit *hit;
    int part;
    const char *damage_type;
    float weight;
    Thresholds thresholds;
} DamageQuery;

/// As much of a hit as a table of numbers needs to weigh it.
static void push_hit_names(lua_State *lua, const GoreHit *hit) {
    lua_createtable(lua, 0, 4);
    vm_set_string(lua, "part", hit->part);
    vm_set_string(lua, "zone", hit->zone);
    vm_set_string(lua, "slice", hit->slice);
    vm_set_string(lua, "weapon", hit->weapon);
}

static int ask_weight(lua_State *lua) {
    DamageQuery *query = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "weighs_by_function");
    lua_pushstring(lua, query->actor->type->name);
    lua_pushstring(lua, query->hit->weapon);
    lua_call(lua, 2, 1);
    bool needs_whole_hit = lua_toboolean(lua, -1);
    vm_push_entry_point(lua, "weigh");
    api_push_actor(lua, ID_OF(GoreActorId, query->actor->id));
    (needs_whole_hit ? api_push_hit : push_hit_names)(lua, query->hit);
    lua_newtable(lua);
    for (uint32_t i = 0; i < query->hit->through_count; i++) {
        const char *name = query->hit->through[i];
        if (innards_find(actor_character(query->actor)->innards, name) < 0) continue;
        lua_pushstring(lua, name);
        lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
    }
    lua_call(lua, 3, 1);
    query->weight = (float)lua_tonumber(lua, -1);
    return 0;
}

static int ask_thresholds(lua_State *lua) {
    DamageQuery *query = lua_touserdata(lua, 1);
    const Part *part = &actor_anatomy(query->actor)->parts[query->part];
    vm_push_entry_point(lua, "thresholds");
    lua_pushstring(lua, query->actor->type->name);
    lua_pushstring(lua, part->name);
    lua_pushstring(lua, zone_names[part->zone]);
    lua_pushstring(lua, query->damage_type);
    lua_call(lua, 4, 6);
    float health = query->actor->type->health;
    query->thresholds = (Thresholds){(float)lua_tonumber(lua, -6) * health,
                                     (float)lua_tonumber(lua, -4) * health,
                                     (float)lua_tonumber(lua, -2) * health,
                                     lua_toboolean(lua, -5),
                                     lua_toboolean(lua, -3),
                                     lua_toboolean(lua, -1)};
    return 0;
}

static void ask(Scripts *scripts, lua_CFunction function, DamageQuery *query) {
    Error error;
    if (!vm_protect(scripts, PHASE_QUERY, function, query, &error)) vm_report(scripts, &error);
}

float scripts_weigh(void *context, const Actor *actor, const GoreHit *hit) {
    DamageQuery query = {.actor = actor, .hit = hit, .weight = 1};
    ask(context, ask_weight, &query);
    return query.weight;
}

Thresholds scripts_thresholds(void *context, const Actor *actor, int part,
                              const char *damage_type) {
    DamageQuery query = {.actor = actor,
                         .part = part,
                         .damage_type = damage_type,
                         .thresholds = {.sever = INFINITY, .burst = INFINITY, .gib = INFINITY}};
    ask(context, ask_thresholds, &query);
    return query.thresholds;
}

typedef struct CutQuery {
    const Actor *actor;
    const GoreHit *hit;
    float bite, depth;
} CutQuery;

static int ask_cut_depth(lua_State *lua) {
    CutQuery *query = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "cut_depth");
    api_push_hit(lua, query->hit);
    api_push_actor(lua, ID_OF(GoreActorId, query->actor->id));
    lua_pushnumber(lua, query->bite);
    lua_call(lua, 3, 1);
    query->depth = (float)fmin(lua_tonumber(lua, -1), query->bite);
    return 0;
}

float scripts_cut_depth(void *context, const Actor *actor, const GoreHit *hit, float bite) {
    CutQuery query = {actor, hit, bite, 0};
    Error error;
    if (!vm_protect(context, PHASE_QUERY, ask_cut_depth, &query, &error))
        vm_report(context, &error);
    return query.depth;
}
