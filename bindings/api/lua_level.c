// The level in Lua: bodies, casts and constraints.
#include "bindings/api/api.h"
#include "body/posing/actor_pose.h"

GoreBodyId api_check_body(lua_State *lua, int index) {
    return *(const GoreBodyId *)vm_check_object(lua, index, "body");
}

void api_push_body(lua_State *lua, GoreBodyId body) {
    *(GoreBodyId *)vm_push_object(lua, "body", sizeof body) = body;
}

/// Reads the layer's name, or the host layer's number, on top of the stack.
static uint32_t read_layer(lua_State *lua) {
    enum { HOST_LAYERS = 16 };
    static const char *const names[] = {"casts", "shots", "corpses", "props", "enemies", NULL};
    _Static_assert(GORE_LAYER_ENEMIES == 1U << 4U, "the names are in the order of the bits");
    if (lua_type(lua, -1) != LUA_TNUMBER)
        return 1U << (unsigned)vm_check_choice(lua, -1, "layers", names);
    unsigned number = (unsigned)vm_check_number(lua, -1, "layers", 1, HOST_LAYERS);
    return (uint32_t)GORE_LAYER_HOST << (number - 1);
}

void api_read_filter(lua_State *lua, int index, uint32_t *layers, GoreActorId *ignore) {
    if (!lua_istable(lua, index)) return;
    lua_getfield(lua, index, "ignore");
    if (ignore && !lua_isnil(lua, -1)) *ignore = api_check_actor(lua, -1);
    lua_getfield(lua, index, "layers");
    if (!lua_isnil(lua, -1)) {
        if (!lua_istable(lua, -1))
            vm_fail(lua, "layers", "\"layers\" must be a list, such as { \"casts\", \"shots\" }");
        *layers = 0;
        for (int i = 1; i <= (int)lua_objlen(lua, -1); i++) {
            lua_rawgeti(lua, -1, i);
            *layers |= read_layer(lua);
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 2);
}

static GoreBodyId create_body(lua_State *lua, GoreBodyDef def) {
    GoreWorld *world = vm_world_to_change(lua);
    char path[PATH_CAPACITY];
    vm_read_fields(lua, 1, body_fields, &def);
    api_read_filter(lua, 1, &def.layers, NULL);
    if (def.model) {
        vm_find_file(lua, def.model, path);
        def.model = path;
    }
    GoreBodyId body;
    vm_check(lua, gore_body_create(world, &def, &body));
    api_push_body(lua, body);
    return body;
}

static int create_shape(lua_State *lua, GoreShape shape) {
    GoreBodyDef def = gore_body_def();
    def.shape = (int)shape;
    create_body(lua, def);
    return 1;
}

static int box(lua_State *lua) {
    return create_shape(lua, GORE_SHAPE_BOX);
}

static int sphere(lua_State *lua) {
    return create_shape(lua, GORE_SHAPE_SPHERE);
}

static int mesh(lua_State *lua) {
    return create_shape(lua, GORE_SHAPE_MODEL);
}

static int ground(lua_State *lua) {
    GoreWorld *world = vm_world_to_change(lua);
    bool wanted = lua_toboolean(lua, 1) || lua_isnoneornil(lua, 1);
    GoreBodyId body = wanted ? create_body(lua, world_ground_def()) : (GoreBodyId){0};
    vm_check(lua, world_result(world, world_replace_ground(world, body)));
    return wanted;
}

static const GoreBodyState *state_of(lua_State *lua) {
    const GoreBodyState *state = NULL;
    vm_check(lua, gore_body_state(vm_world(lua), api_check_body(lua, 1), &state));
    return state;
}

static int body_position(lua_State *lua) {
    vm_push_vector(lua, state_of(lua)->position);
    return 1;
}

static int body_rotation(lua_State *lua) {
    vm_push_vector(lua, vm_angles_of(state_of(lua)->rotation));
    return 1;
}

static int body_velocity(lua_State *lua) {
    GoreBodyState state = *state_of(lua);
    GoreVec3 point = lua_isnoneornil(lua, 2) ? state.center : vm_check_vector(lua, 2, "point");
    RigidVelocity motion = {v3_from_public(state.center), v3_from_public(state.velocity),
                            v3_from_public(state.spin)};
    vm_push_vector(lua, v3_to_public(rigid_velocity_at(motion, v3_from_public(point))));
    return 1;
}

static int body_move(lua_State *lua) {
    static const Field fields[] = {
        FIELD(GoreBodyState, position, FIELD_VECTOR, ANY_PLACE),
        FIELD(GoreBodyState, rotation, FIELD_ROTATION, .required = false),
        {0}};
    GoreBodyState moved = *state_of(lua);
    vm_read_fields(lua, 2, fields, &moved);
    vm_check(lua, gore_body_move(vm_world_to_change(lua), api_check_body(lua, 1), moved.position,
                                 moved.rotation));
    return 0;
}

static int body_push(lua_State *lua) {
    GoreBodyId body = api_check_body(lua, 1);
    GorePushDef def = api_read_push(lua, 2);
    vm_check(lua, gore_body_push(vm_world_to_change(lua), body, &def));
    return 0;
}

static int body_remove(lua_State *lua) {
    vm_check(lua, gore_body_remove(vm_world_to_change(lua), api_check_body(lua, 1)));
    return 0;
}

static int bodies_equal(lua_State *lua) {
    GoreBodyId a = api_check_body(lua, 1), b = api_check_body(lua, 2);
    lua_pushboolean(lua, handle_equal(HANDLE_OF(a), HANDLE_OF(b)));
    return 1;
}

/// `length` is the cast's.
static void push_cast_hit(lua_State *lua, const GoreCastHit *hit, float length) {
    lua_createtable(lua, 0, 6);
    vm_set_vector(lua, "point", hit->point);
    vm_set_vector(lua, "normal", hit->normal);
    vm_set_number(lua, "fraction", hit->fraction);
    vm_set_number(lua, "distance", hit->fraction * length);
    vm_set_string(lua, "part", hit->part);
    vm_set_string(lua, "armor", hit->armor);
    if (hit->part) {
        api_push_actor(lua, hit->actor);
    } else {
        api_push_body(lua, hit->body);
    }
    lua_setfield(lua, -2, hit->part ? "actor" : "body");
}

static int push_cast_hits(lua_State *lua, GoreCastHits hits, float length) {
    lua_createtable(lua, (int)hits.count, 0);
    for (uint32_t i = 0; i < hits.count; i++) {
        push_cast_hit(lua, hits.items[i], length);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    return 1;
}

static GoreCastDef read_cast(lua_State *lua, float *length) {
    GoreCastDef def = gore_cast_def();
    vm_read_fields(lua, 1, cast_fields, &def);
    api_read_filter(lua, 1, &def.layers, &def.ignore);
    *length = v3_distance(v3_from_public(def.from), v3_from_public(def.to));
    return def;
}

static int cast(lua_State *lua) {
    float length = 0;
    GoreCastDef def = read_cast(lua, &length);
    const GoreCastHit *hit = NULL;
    vm_check(lua, gore_world_cast(vm_world(lua), &def, &hit));
    if (hit) {
        push_cast_hit(lua, hit, length);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int cast_all(lua_State *lua) {
    float length = 0;
    GoreCastDef def = read_cast(lua, &length);
    GoreCastHits hits;
    vm_check(lua, gore_world_cast_all(vm_world(lua), &def, &hits));
    return push_cast_hits(lua, hits, length);
}

static int overlap(lua_State *lua) {
    GoreOverlapDef def = gore_overlap_def();
    vm_read_fields(lua, 1, overlap_fields, &def);
    api_read_filter(lua, 1, &def.layers, &def.ignore);
    GoreCastHits hits;
    vm_check(lua, gore_world_overlap(vm_world(lua), &def, &hits));
    return push_cast_hits(lua, hits, 0);
}

/// The value stays on the stack, which keeps a part's name alive.
static GoreAnchor read_anchor(lua_State *lua, const char *key) {
    GoreAnchor anchor = {0};
    lua_getfield(lua, 1, key);
    if (lua_isnil(lua, -1) || api_test_actor_anchor(lua, -1, &anchor)) return anchor;
    if (!vm_test_object(lua, -1, "body"))
        vm_fail(lua, key, "\"%s\" must be a body, an actor or a part", key);
    anchor.body = api_check_body(lua, -1);
    return anchor;
}

static int constraint(lua_State *lua) {
    GoreConstraintDef def = gore_constraint_def();
    vm_read_fields(lua, 1, constraint_fields, &def);
    def.a = read_anchor(lua, "a");
    def.b = read_anchor(lua, "b");
    GoreConstraintId *made = vm_push_object(lua, "constraint", sizeof *made);
    vm_check(lua, gore_constraint_create(vm_world_to_change(lua), &def, made));
    return 1;
}

static int constraint_exists(lua_State *lua) {
    const GoreConstraintId *id = vm_check_object(lua, 1, "constraint");
    lua_pushboolean(lua, gore_constraint_exists(vm_world(lua), *id));
    return 1;
}

static int constraint_remove(lua_State *lua) {
    // It may have broken already, which is no mistake of the script's.
    const GoreConstraintId *id = vm_check_object(lua, 1, "constraint");
    gore_constraint_remove(vm_world_to_change(lua), *id);
    return 0;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_body[] = {{"position", body_position},
                                       {"rotation", body_rotation},
                                       {"velocity", body_velocity},
                                       {"move", body_move},
                                       {"push", body_push},
                                       {"remove", body_remove},
                                       {NULL, NULL}};
    static const luaL_Reg of_constraint[] = {
        {"exists", constraint_exists}, {"remove", constraint_remove}, {NULL, NULL}};
    vm_define_type(lua, "body", of_body, NULL);
    vm_define_type(lua, "constraint", of_constraint, NULL);
    luaL_getmetatable(lua, "body");
    lua_pushcfunction(lua, bodies_equal);
    lua_setfield(lua, -2, "__eq");
    lua_pop(lua, 1);
}

static const luaL_Reg gore[] = {
    {"box", box},   {"sphere", sphere},     {"mesh", mesh},       {"ground", ground},
    {"cast", cast}, {"cast_all", cast_all}, {"overlap", overlap}, {"constraint", constraint},
    {NULL, NULL}};

const Binding level_binding = {.gore = gore, .define_types = define_types};
