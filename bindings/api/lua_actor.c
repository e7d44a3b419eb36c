// Actors in Lua: enemies, corpses and pieces.
#include "bindings/api/api.h"

#include <stdio.h>
#include <string.h>

typedef struct LuaActor {
    GoreActorId id;
    uint32_t number;
    char enemy[NAME_CAPACITY];
} LuaActor;

void api_push_named_actor(lua_State *lua, GoreActorId id, uint32_t number, const char *enemy) {
    vm_push_registry_table(lua, "actors");
    lua_rawgeti(lua, -1, (int)number);
    if (lua_isnil(lua, -1) && number > 0) {
        lua_pop(lua, 1);
        LuaActor *actor = vm_push_object(lua, "actor", sizeof *actor);
        *actor = (LuaActor){.id = id, .number = number};
        snprintf(actor->enemy, sizeof actor->enemy, "%s", enemy);
        lua_newtable(lua);
        lua_setfenv(lua, -2); // Its `data`.
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (int)number);
    }
    lua_remove(lua, -2);
}

static const Actor *find_actor(lua_State *lua, GoreActorId id) {
    return simulation_find_actor(world_simulation(vm_world(lua)), HANDLE_OF(id));
}

void api_push_actor(lua_State *lua, GoreActorId id) {
    const Actor *actor = find_actor(lua, id);
    api_push_named_actor(lua, id, actor ? actor->number : 0, actor ? actor->type->name : "");
}

void api_forget_actor(lua_State *lua, uint32_t number) {
    vm_push_registry_table(lua, "actors");
    lua_pushnil(lua);
    lua_rawseti(lua, -2, (int)number);
    lua_pop(lua, 1);
}

GoreActorId api_check_actor(lua_State *lua, int index) {
    return ((const LuaActor *)vm_check_object(lua, index, "actor"))->id;
}

Actor *api_existing_actor(lua_State *lua, int index) {
    Actor *actor = world_actor(vm_world(lua), api_check_actor(lua, index));
    if (!actor) vm_fail(lua, NULL, "%s", gore_world_error(vm_world(lua)));
    return actor;
}

static int actor_field(lua_State *lua) {
    const LuaActor *actor = lua_touserdata(lua, 1);
    const char *key = lua_tostring(lua, 2);
    if (strcmp(key, "id") == 0) {
        lua_pushnumber(lua, actor->number);
    } else if (strcmp(key, "enemy") == 0) {
        lua_pushstring(lua, actor->enemy);
    } else if (strcmp(key, "data") == 0) {
        lua_getfenv(lua, 1);
    } else {
        return 0;
    }
    return 1;
}

static const GoreActorState *state_of(lua_State *lua) {
    const GoreActorState *state = NULL;
    vm_check(lua, gore_actor_state(vm_world(lua), api_check_actor(lua, 1), &state));
    return state;
}

/// Defines a method that pushes one thing from the actor's state.
#define READER(name, push, value)                                                                  \
    static int read_##name(lua_State *lua) {                                                       \
        const GoreActorState *state = state_of(lua);                                               \
        push(lua, value);                                                                          \
        return 1;                                                                                  \
    }

READER(limp, lua_pushboolean, state->limp)
READER(resting, lua_pushboolean, state->resting)
READER(staggered, lua_pushboolean, state->staggered)
READER(down, lua_pushboolean, state->down)
READER(powered, lua_pushboolean, state->powered)
READER(visible, lua_pushboolean, state->visible)
READER(user_data, lua_pushnumber, (double)state->user_data)
READER(kind, lua_pushstring, state->kind)
READER(is_piece, lua_pushboolean, state->is_piece)
READER(health, lua_pushnumber, state->health)
READER(max_health, lua_pushnumber, state->max_health)
READER(mass, lua_pushnumber, state->mass)
READER(height, lua_pushnumber, state->height)
READER(facing, lua_pushnumber, glm_deg(state->facing))
READER(position, vm_push_vector, state->position)
READER(velocity, vm_push_vector, state->velocity)
READER(forward, vm_push_vector, ((GoreVec3){sinf(state->facing), 0, cosf(state->facing)}))
READER(origin, api_push_actor, state->origin)

static int exists(lua_State *lua) {
    lua_pushboolean(lua, find_actor(lua, api_check_actor(lua, 1)) != NULL);
    return 1;
}

static int alive(lua_State *lua) {
    const Actor *actor = find_actor(lua, api_check_actor(lua, 1));
    lua_pushboolean(lua, actor && actor->alive);
    return 1;
}

static int play(lua_State *lua) {
    GorePlayDef def = gore_play_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 3, play_fields, &def);
    float seconds = 0;
    vm_check(lua, gore_actor_play(vm_world_to_change(lua), actor, vm_check_string(lua, 2, "clip"),
                                  &def, &seconds));
    lua_pushnumber(lua, seconds);
    return 1;
}

typedef GoreResult Placing(GoreWorld *, GoreActorId, const GorePlaceDef *);

static int put(lua_State *lua, Placing *placing) {
    const GoreActorState *state = state_of(lua);
    GorePlaceDef def = gore_place_def();
    def.position = state->position;
    def.facing = state->facing;
    vm_read_fields(lua, 2, place_fields, &def);
    vm_check(lua, placing(vm_world_to_change(lua), api_check_actor(lua, 1), &def));
    return 0;
}

static int place(lua_State *lua) {
    return put(lua, gore_actor_place);
}

static int teleport(lua_State *lua) {
    return put(lua, gore_actor_teleport);
}

static int set_visible(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    if (!lua_isboolean(lua, 2)) vm_fail(lua, NULL, "\"visible\" must be true or false");
    vm_check(lua, gore_actor_set_visible(vm_world_to_change(lua), actor, lua_toboolean(lua, 2)));
    return 0;
}

static int set_user_data(lua_State *lua) {
    const float largest_exact = 0x1p53f;
    GoreActorId actor = api_check_actor(lua, 1);
    double value = vm_check_number(lua, 2, "user_data", 0, largest_exact);
    if (value != floor(value)) vm_fail(lua, NULL, "\"user_data\" must be a whole number");
    vm_check(lua, gore_actor_set_user_data(vm_world_to_change(lua), actor, (uint64_t)value));
    return 0;
}

static int move(lua_State *lua) {
    GoreMoveDef def = gore_move_def();
    GoreActorId actor = api_check_actor(lua, 1);
    vm_read_fields(lua, 2, move_fields, &def);
    vm_check(lua, gore_actor_move(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int push(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GorePushDef def = api_read_push(lua, 2);
    vm_check(lua, gore_actor_push(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int ragdoll(lua_State *lua) {
    GoreActorId actor = api_check_actor(lua, 1);
    GorePushDef def = api_read_push(lua, 2);
    vm_check(lua, gore_actor_ragdoll(vm_world_to_change(lua), actor, &def));
    return 0;
}

static int knock_down(lua_State *lua) {
    const float usual_seconds = 0.8f;
    GoreActorId actor = api_check_actor(lua, 1);
    float seconds = lua_isnoneornil(lua, 3)
                        ? usual_seconds
                        : (float)vm_check_number(lua, 3, "seconds", 0, INFINITY);
    GorePushDef def = api_read_push(lua, 2);
    vm_check(lua, gore_actor_knock_down(vm_world_to_change(lua), actor, &def, seconds));
    return 0;
}

static int stagger(lua_State *lua) {
    const float usual_seconds = 4;
    GoreActorId actor = api_check_actor(lua, 1);
    float seconds = lua_isnoneornil(lua, 2)
                        ? usual_seconds
                        : (float)vm_check_number(lua, 2, "seconds", 0, INFINITY);
    vm_check(lua, gore_actor_stagger(vm_world_to_change(lua), actor, seconds));
    return 0;
}

static int attack(lua_State *lua) {
    const float usual_reach = 1;
    GoreActorId actor = api_check_actor(lua, 1);
    float reach = lua_isnoneornil(lua, 2) ? usual_reach
                                          : (float)vm_check_number(lua, 2, "reach", 0, INFINITY);
    bool landed = false;
    vm_check(lua, gore_actor_attack(vm_world_to_change(lua), actor, reach, &landed));
    lua_pushboolean(lua, landed);
    return 1;
}

static int remove_actor(lua_State *lua) {
    vm_check(lua, gore_actor_remove(vm_world_to_change(lua), api_check_actor(lua, 1)));
    return 0;
}

static int spawn(lua_State *lua) {
    GorePlaceDef def = gore_place_def();
    GoreActorId actor;
    if (lua_istable(lua, 1)) {
        lua_getfield(lua, 1, "name"); // What gore.enemy returned.
        lua_replace(lua, 1);
    }
    const char *enemy = vm_check_string(lua, 1, "enemy");
    vm_read_fields(lua, 2, place_fields, &def);
    vm_check(lua, gore_actor_spawn(vm_world_to_change(lua), enemy, &def, &actor));
    api_push_actor(lua, actor);
    return 1;
}

static int actors(lua_State *lua) {
    lua_newtable(lua);
    int count = 0;
    for (GoreActorId actor = {0}; gore_world_next_actor(vm_world(lua), &actor);) {
        api_push_actor(lua, actor);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {{"exists", exists},
                                       {"alive", alive},
                                       {"limp", read_limp},
                                       {"resting", read_resting},
                                       {"is_piece", read_is_piece},
                                       {"origin", read_origin},
                                       {"health", read_health},
                                       {"max_health", read_max_health},
                                       {"mass", read_mass},
                                       {"height", read_height},
                                       {"position", read_position},
                                       {"velocity", read_velocity},
                                       {"facing", read_facing},
                                       {"forward", read_forward},
                                       {"play", play},
                                       {"place", place},
                                       {"move", move},
                                       {"push", push},
                                       {"ragdoll", ragdoll},
                                       {"teleport", teleport},
                                       {"visible", read_visible},
                                       {"set_visible", set_visible},
                                       {"user_data", read_user_data},
                                       {"set_user_data", set_user_data},
                                       {"attack", attack},
                                       {"powered", read_powered},
                                       {"kind", read_kind},
                                       {"stagger", stagger},
                                       {"staggered", read_staggered},
                                       {"down", read_down},
                                       {"knock_down", knock_down},
                                       {"remove", remove_actor},
                                       {NULL, NULL}};
    vm_define_type(lua, "actor", methods, actor_field);
}

static const luaL_Reg gore[] = {{"spawn", spawn}, {"actors", actors}, {NULL, NULL}};

const Binding actor_binding = {.gore = gore, .define_types = define_types};
