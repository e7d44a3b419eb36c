// Parts in Lua. A part is an actor and a name, so it follows its flesh onto a severed piece.
#include "bindings/api/api.h"

#include "body/family.h"
#include "body/posing/actor_pose.h"

#include <string.h>

/// Its environment table holds `actor`, `name`, `zone` and `side`.
typedef struct LuaPart {
    GoreActorId actor;
    const char *name; ///< Kept alive by that table.
} LuaPart;

/// The actor or the hero; raises an error if it has been removed.
static Actor *check_body(lua_State *lua, int index) {
    Actor *actor = world_any_actor(vm_world(lua), api_check_actor(lua, index));
    if (!actor) vm_fail(lua, NULL, "%s", gore_world_error(vm_world(lua)));
    return actor;
}

static void push_part(lua_State *lua, int actor_index, GoreActorId actor, const Part *described) {
    LuaPart *part = vm_push_object(lua, "part", sizeof *part);
    lua_createtable(lua, 0, 4);
    lua_pushstring(lua, described->name);
    *part = (LuaPart){actor, lua_tostring(lua, -1)};
    lua_setfield(lua, -2, "name");
    vm_set_string(lua, "zone", zone_names[described->zone]);
    vm_set_string(lua, "side", side_names[described->side]);
    lua_pushvalue(lua, actor_index);
    lua_setfield(lua, -2, "actor");
    lua_setfenv(lua, -2);
}

void api_push_part(lua_State *lua, int actor_index, const char *name) {
    Actor *actor = check_body(lua, actor_index);
    Error *error = world_error(vm_world(lua));
    PartPlace place;
    if (family_find_part(actor, name, &place, error)) {
        push_part(lua, actor_index, ID_OF(GoreActorId, actor->id),
                  &actor_anatomy(actor)->parts[place.part]);
        return;
    }
    if (error->code != GORE_STALE_ID) vm_check(lua, error->code);
    lua_pushnil(lua);
}

const char *api_check_part_name(lua_State *lua, int index) {
    const LuaPart *part = vm_test_object(lua, index, "part");
    return part ? part->name : vm_check_string(lua, index, "part");
}

bool api_test_actor_anchor(lua_State *lua, int index, GoreAnchor *anchor) {
    const LuaPart *part = vm_test_object(lua, index, "part");
    if (!part && !vm_test_object(lua, index, "actor")) return false;
    *anchor = (GoreAnchor){.actor = part ? part->actor : api_check_actor(lua, index),
                           .part = part ? part->name : NULL};
    return true;
}

GorePushDef api_read_push(lua_State *lua, int index) {
    GorePushDef def = gore_push_def();
    vm_read_fields(lua, index, push_fields, &def);
    if (!lua_istable(lua, index)) return def;
    lua_getfield(lua, index, "part"); // Left on the stack, which keeps its name alive.
    if (!lua_isnil(lua, -1)) def.part = api_check_part_name(lua, -1);
    return def;
}

static int part_field(lua_State *lua) {
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, lua_tostring(lua, 2));
    return !lua_isnil(lua, -1);
}

static const GorePartState *state_of(lua_State *lua) {
    const LuaPart *part = vm_check_object(lua, 1, "part");
    const GorePartState *state = NULL;
    vm_check(lua, gore_actor_part(vm_world(lua), part->actor, part->name, &state));
    return state;
}

/// Where the part is now. Its whole state would also work out the body's motion, which is slow.
static PartPlace place_of(lua_State *lua) {
    const LuaPart *part = vm_check_object(lua, 1, "part");
    GoreWorld *world = vm_world(lua);
    Actor *actor = world_any_actor(world, part->actor);
    PartPlace place = {0};
    if (!actor || !family_find_part(actor, part->name, &place, world_error(world)))
        vm_fail(lua, NULL, "%s", world_error(world)->message);
    return place;
}

static int position(lua_State *lua) {
    PartPlace place = place_of(lua);
    Vec3 center = actor_link_center(world_simulation(vm_world(lua)), place.holder, place.link);
    vm_push_vector(lua, v3_to_public(center));
    return 1;
}

static int pivot(lua_State *lua) {
    vm_push_vector(lua, state_of(lua)->pivot);
    return 1;
}

static int velocity(lua_State *lua) {
    vm_push_vector(lua, state_of(lua)->velocity);
    return 1;
}

static int mass(lua_State *lua) {
    PartPlace place = place_of(lua);
    lua_pushnumber(lua, actor_link_mass(place.holder, place.link));
    return 1;
}

static int holder(lua_State *lua) {
    api_push_actor(lua, ID_OF(GoreActorId, place_of(lua).holder->id));
    return 1;
}

static int attached(lua_State *lua) {
    const LuaPart *part = vm_check_object(lua, 1, "part");
    const GorePartState *state = NULL;
    bool found = gore_actor_part(vm_world(lua), part->actor, part->name, &state) == GORE_OK;
    lua_pushboolean(lua, found && handle_equal(HANDLE_OF(state->holder), HANDLE_OF(part->actor)));
    return 1;
}

static int parts_equal(lua_State *lua) {
    const LuaPart *a = vm_check_object(lua, 1, "part"), *b = vm_check_object(lua, 2, "part");
    lua_pushboolean(lua, handle_equal(HANDLE_OF(a->actor), HANDLE_OF(b->actor)) &&
                             strcmp(a->name, b->name) == 0);
    return 1;
}

static int part_by_name(lua_State *lua) {
    api_check_actor(lua, 1);
    api_push_part(lua, 1, api_check_part_name(lua, 2));
    return 1;
}

static int actor_has(lua_State *lua) {
    const Actor *actor = check_body(lua, 1);
    const char *name = api_check_part_name(lua, 2);
    const Character *character = actor_character(actor);
    uint64_t parts = character_parts_named(character, name);
    int slice = parts ? NO_SLICE : character_slice_named(character, name);
    bool has = actor_has_part(actor, parts) ||
               (character_organs_named(character, name) & actor->flesh->inners) ||
               (slice != NO_SLICE && (actor->flesh->slices & bit(slice)));
    lua_pushboolean(lua, has);
    return 1;
}

static int actor_parts(lua_State *lua) {
    const Actor *actor = check_body(lua, 1);
    const Flesh *flesh = actor->flesh;
    lua_createtable(lua, flesh->part_count, 0);
    for (int link = 0; flesh->slices && link < flesh->part_count; link++) {
        push_part(lua, 1, ID_OF(GoreActorId, actor->id),
                  &actor_anatomy(actor)->parts[flesh->parts[link].part]);
        lua_rawseti(lua, -2, link + 1);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {{"position", position},
                                       {"pivot", pivot},
                                       {"velocity", velocity},
                                       {"mass", mass},
                                       {"holder", holder},
                                       {"attached", attached},
                                       {NULL, NULL}};
    static const luaL_Reg of_actor[] = {
        {"part", part_by_name}, {"parts", actor_parts}, {"has", actor_has}, {NULL, NULL}};
    vm_define_type(lua, "part", methods, part_field);
    vm_define_type(lua, "actor", of_actor, NULL);
    luaL_getmetatable(lua, "part");
    lua_pushcfunction(lua, parts_equal);
    lua_setfield(lua, -2, "__eq");
    lua_pop(lua, 1);
}

const Binding part_binding = {.define_types = define_types};
