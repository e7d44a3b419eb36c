// Particles in Lua: styles, bursts, emitters, and the stumps that they can ride on.
#include "bindings/api/effect_values.h"

#include <stdio.h>

static const float thinnest_blood = 0.1f, thickest_blood = 100;

/// (name, fields with their files found, whether those may be missing)
static int declare_particles(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    Particles *particles = world_particles(world);
    const char *name = vm_check_string(lua, 1, "name");
    GoreParticleDef def = gore_particle_def();
    vm_read_fields(lua, 2, particle_fields, &def);
    api_read_series(lua, 2, particle_series, &def);
    Assets *assets = world_assets(world);
    // A host may leave out the stock files.
    if (lua_toboolean(lua, 3) && def.texture && !file_stamp(&assets->files, def.texture))
        def.texture = NULL;
    if (lua_toboolean(lua, 3) && def.model && !file_stamp(&assets->files, def.model))
        def.model = NULL;
    bool declared =
        styles_set(&particles->declared, assets, name, &def, world_error(world)) &&
        (styles_prepare(&particles->styles, world_allocator(world), &particles->declared) ||
         FAIL_MEMORY(world_error(world)));
    if (!declared && (def.texture || def.model))
        vm_fail(lua, def.look == GORE_PARTICLE_MESH ? "model" : "texture", "%s",
                world_error(world)->message);
    vm_check(lua, world_result(world, declared));
    return 0;
}

static int check_viscosity(lua_State *lua) {
    vm_check_number(lua, 1, "blood_viscosity", thinnest_blood, thickest_blood);
    return 0;
}

/// Reads the actor, part or stump on top of the stack.
static void read_source(lua_State *lua, GoreSprayDef *def) {
    int source = lua_gettop(lua);
    GoreAnchor anchor = {0};
    if (lua_istable(lua, source)) {
        api_push_raw_field(lua, source, "id");
        double id = lua_tonumber(lua, -1);
        def->stump = id >= 1 && id <= UINT32_MAX ? (uint32_t)id : 0;
        api_push_raw_field(lua, source, "actor");
        if (def->stump) source = lua_gettop(lua);
    }
    if (!api_test_actor_anchor(lua, source, &anchor))
        vm_fail(lua, "from", "\"from\" must be an actor, a part or a stump");
    def->actor = anchor.actor;
    def->part = anchor.part;
}

static GoreSprayDef read_spray(lua_State *lua) {
    GoreSprayDef def = gore_spray_def();
    vm_read_fields(lua, 2, spray_fields, &def);
    api_read_series(lua, 2, spray_series, &def);
    if (!lua_istable(lua, 2)) return def;
    api_push_raw_field(lua, 2, "from");
    if (!lua_isnil(lua, -1)) read_source(lua, &def);
    return def;
}

static int burst(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    const char *style = vm_check_string(lua, 1, "name");
    GoreSprayDef def = read_spray(lua);
    vm_check(lua, gore_particles_burst(world, style, &def));
    return 0;
}

static int emitter(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    const char *style = vm_check_string(lua, 1, "name");
    GoreSprayDef def = read_spray(lua);
    vm_check(lua, gore_emitter_create(world, style, &def,
                                      vm_push_object(lua, "emitter", sizeof(GoreEmitterId))));
    return 1;
}

static GoreEmitterId check_emitter(lua_State *lua) {
    return *(const GoreEmitterId *)vm_check_object(lua, 1, "emitter");
}

static int flow(lua_State *lua) {
    GoreEmitterId id = check_emitter(lua);
    float amount = (float)vm_check_number(lua, 2, "amount", 0, 100);
    float speed = lua_isnoneornil(lua, 3) ? 1 : (float)vm_check_number(lua, 3, "speed", 0, 100);
    return api_unless_ended(lua, gore_emitter_set_flow(vm_world_to_change(lua), id, amount, speed));
}

static int move(lua_State *lua) {
    GoreEmitterId id = check_emitter(lua);
    GoreVec3 position = vm_check_vector(lua, 2, "position");
    GoreVec3 direction =
        lua_isnoneornil(lua, 3) ? (GoreVec3){0} : vm_check_vector(lua, 3, "direction");
    return api_unless_ended(lua,
                            gore_emitter_move(vm_world_to_change(lua), id, position, direction));
}

static int remove_emitter(lua_State *lua) {
    return api_unless_ended(lua, gore_emitter_remove(vm_world_to_change(lua), check_emitter(lua)));
}

static int exists(lua_State *lua) {
    lua_pushboolean(lua, gore_emitter_exists(vm_world(lua), check_emitter(lua)));
    return 1;
}

static int stumps(lua_State *lua) {
    GoreWorld *world = vm_world(lua);
    GoreActorId actor = api_check_actor(lua, 1);
    vm_check(lua, world_result(world, world_actor(world, actor) != NULL));
    lua_newtable(lua);
    const GoreStump *stump = NULL;
    for (uint32_t i = 0; (stump = gore_actor_stump(world, actor, i)); i++) {
        lua_createtable(lua, 0, 6);
        vm_set_number(lua, "id", stump->id);
        vm_set_string(lua, "part", stump->part);
        vm_set_vector(lua, "position", stump->position);
        vm_set_vector(lua, "direction", stump->direction);
        vm_set_number(lua, "radius", stump->radius);
        lua_pushvalue(lua, 1);
        lua_setfield(lua, -2, "actor");
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg methods[] = {{"flow", flow},
                                       {"move", move},
                                       {"remove", remove_emitter},
                                       {"exists", exists},
                                       {NULL, NULL}};
    static const luaL_Reg of_actor[] = {{"stumps", stumps}, {NULL, NULL}};
    vm_define_type(lua, "emitter", methods, NULL);
    vm_define_type(lua, "actor", of_actor, NULL);
}

static const luaL_Reg gore[] = {{"burst", burst}, {"emitter", emitter}, {NULL, NULL}};
static const luaL_Reg native[] = {
    {"declare_particles", declare_particles}, {"check_viscosity", check_viscosity}, {NULL, NULL}};

const Binding particle_binding = {.gore = gore, .native = native, .define_types = define_types};
