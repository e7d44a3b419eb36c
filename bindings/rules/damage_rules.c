// The damage rules: the runtime's questions, put to the prelude. A rule that fails is reported, and
// the hit goes on as if there had been none.
#include "bindings/vm/vm.h"

typedef struct Question {
    const Actor *actor;
    const GoreHit *hit;
    int part;
    const char *damage_type;
    float weight;
    Thresholds thresholds;
} Question;

static int ask_weight(lua_State *lua) {
    Question *question = lua_touserdata(lua, 1);
    vm_push_entry_point(lua, "weigh");
    api_push_actor(lua, ID_OF(GoreActorId, question->actor->id));
    api_push_hit(lua, question->hit);
    lua_newtable(lua);
    for (uint32_t i = 0; i < question->hit->through_count; i++) {
        const char *name = question->hit->through[i];
        if (innards_find(actor_character(question->actor)->innards, name) < 0) continue;
        lua_pushstring(lua, name);
        lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
    }
    lua_call(lua, 3, 1);
    question->weight = (float)lua_tonumber(lua, -1);
    return 0;
}

static int ask_thresholds(lua_State *lua) {
    Question *question = lua_touserdata(lua, 1);
    const Part *part = &actor_anatomy(question->actor)->parts[question->part];
    vm_push_entry_point(lua, "thresholds");
    lua_pushstring(lua, question->actor->type->name);
    lua_pushstring(lua, part->name);
    lua_pushstring(lua, zone_names[part->zone]);
    lua_pushstring(lua, question->damage_type);
    lua_call(lua, 4, 6);
    float health = question->actor->type->health;
    question->thresholds = (Thresholds){(float)lua_tonumber(lua, -6) * health,
                                        (float)lua_tonumber(lua, -4) * health,
                                        (float)lua_tonumber(lua, -2) * health,
                                        lua_toboolean(lua, -5),
                                        lua_toboolean(lua, -3),
                                        lua_toboolean(lua, -1)};
    return 0;
}

static void ask(Scripts *scripts, lua_CFunction function, Question *question) {
    Error error;
    if (!vm_protect(scripts, PHASE_QUERY, function, question, &error)) vm_report(scripts, &error);
}

float scripts_weigh(void *context, const Actor *actor, const GoreHit *hit) {
    Question question = {.actor = actor, .hit = hit, .weight = 1};
    ask(context, ask_weight, &question);
    return question.weight;
}

Thresholds scripts_thresholds(void *context, const Actor *actor, int part,
                              const char *damage_type) {
    Question question = {.actor = actor,
                         .part = part,
                         .damage_type = damage_type,
                         .thresholds = {.sever = INFINITY, .burst = INFINITY, .gib = INFINITY}};
    ask(context, ask_thresholds, &question);
    return question.thresholds;
}
