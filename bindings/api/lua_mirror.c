// Mirrors, their impulses and actors' capsules in Lua, where a spin is in degrees a second.
#include "bindings/api/api.h"

static int mirror(lua_State *lua) {
    GoreBodyId body = api_check_body(lua, 1);
    GoreMirrorDef def = gore_mirror_def();
    vm_read_fields(lua, 2, mirror_fields, &def);
    def.spin = v3_to_public(v3_scale(v3_from_public(def.spin), glm_rad(1)));
    vm_check(lua, gore_body_mirror(vm_world_to_change(lua), body, &def));
    return 0;
}

static int take_impulse(lua_State *lua) {
    GoreBodyId body = api_check_body(lua, 1);
    const GoreImpulse *impulse = NULL;
    vm_check(lua, gore_body_take_impulse(vm_world_to_change(lua), body, &impulse));
    vm_push_vector(lua, impulse->linear);
    vm_push_vector(lua, impulse->angular);
    return 2;
}

static int capsules(lua_State *lua) {
    GoreCapsules found;
    vm_check(lua, gore_actor_capsules(vm_world(lua), api_check_actor(lua, 1), &found));
    lua_createtable(lua, (int)found.count, 0);
    for (uint32_t i = 0; i < found.count; i++) {
        const GoreCapsule *capsule = found.items[i];
        lua_createtable(lua, 0, 8);
        vm_set_string(lua, "part", capsule->part);
        vm_set_vector(lua, "position", capsule->position);
        vm_set_vector(lua, "rotation", vm_angles_of(capsule->rotation));
        vm_set_number(lua, "radius", capsule->radius);
        vm_set_number(lua, "length", capsule->length);
        vm_set_vector(lua, "velocity", capsule->velocity);
        vm_set_vector(lua, "spin",
                      v3_to_public(v3_scale(v3_from_public(capsule->spin), glm_deg(1))));
        vm_set_number(lua, "mass", capsule->mass);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_body[] = {
        {"mirror", mirror}, {"take_impulse", take_impulse}, {NULL, NULL}};
    static const luaL_Reg of_actor[] = {{"capsules", capsules}, {NULL, NULL}};
    vm_define_type(lua, "body", of_body, NULL);
    vm_define_type(lua, "actor", of_actor, NULL);
}

const Binding mirror_binding = {.define_types = define_types};
