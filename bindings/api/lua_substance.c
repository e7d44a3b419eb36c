// Turning declared substances into the runtime's own. The prelude has merged each with what it
// extends, found its files, and kept back the fields that only scripts read.
#include "bindings/api/api.h"

#include "assets/pictures.h"
#include "assets/regions.h"

#include <stdio.h>
#include <string.h>

static const char *const pattern_names[] = {"plain", "fat",    "muscle",  "organ",
                                            "bone",  "sponge", "plating", "machinery",
                                            "rock",  "gel",    "hollow",  NULL};
static const char *const skin_names[] = {"model", "layer", "none", NULL};

static const Field layer_fields[] = {
    FIELD(GoreSubstanceLayer, pattern, FIELD_CHOICE, .choices = pattern_names),
    FIELD(GoreSubstanceLayer, thickness, FIELD_NUMBER, FIELD_RANGE(1e-4f, 10)),
    FIELD(GoreSubstanceLayer, size, FIELD_NUMBER, FIELD_RANGE(1e-3f, 100)),
    FIELD(GoreSubstanceLayer, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreSubstanceLayer, accent, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(GoreSubstanceLayer, glow, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(GoreSubstanceLayer, roughness, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreSubstanceLayer, metallic, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreSubstanceLayer, blood, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD_NAMED("texture"),
    {0},
};

#define OF_BLOOD(field_name, member, field_type, ...)                                              \
    { .name = field_name, .type = field_type, .offset = offsetof(Substance, member), __VA_ARGS__ }

static const Field blood_fields[] = {
    OF_BLOOD("color", blood_color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    OF_BLOOD("amount", blood_amount, FIELD_NUMBER, FIELD_RANGE(0, 10)),
    OF_BLOOD("viscosity", viscosity, FIELD_NUMBER, FIELD_RANGE(0.1f, 100)),
    {0},
};

static const Field xray_fields[] = {
    FIELD(XrayStyle, body, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(XrayStyle, rim, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD(XrayStyle, bone, FIELD_COLOR, FIELD_RANGE(0, 100)),
    FIELD_NAMED("shows"),
    {0},
};

static const Field substance_fields[] = {
    FIELD(Substance, skin, FIELD_CHOICE, .choices = skin_names),
    FIELD(Substance, tatters, FIELD_BOOL, .required = false),
    FIELD_NAMED("layers"),
    FIELD_NAMED("bones"),
    FIELD_NAMED("viscera"),
    FIELD_NAMED("blood"),
    FIELD_NAMED("xray"),
    {0},
};

void api_read_xray_style(lua_State *lua, int index, const Innards *innards, XrayStyle *style) {
    vm_read_fields(lua, index, xray_fields, style);
    if (!lua_istable(lua, index)) return;
    lua_getfield(lua, index, "shows");
    if (!lua_isnil(lua, -1) && !lua_istable(lua, -1))
        vm_fail(lua, "shows", "\"shows\" must be a list, such as { \"bones\", \"heart\" }");
    if (lua_istable(lua, -1)) style->shown = 0;
    for (int i = 1; lua_istable(lua, -1) && i <= (int)lua_objlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        const char *name = vm_check_string(lua, -1, "shows");
        if (innards) style->shown |= innards_named(innards, name);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

/// Pops the table that it reads.
static void read_layer(lua_State *lua, GoreSubstanceLayer *layer) {
    *layer = (GoreSubstanceLayer){
        .thickness = 0.01f, .size = 0.05f, .color = {1, 1, 1}, .roughness = 0.6f};
    vm_read_fields(lua, -1, layer_fields, layer);
    lua_pop(lua, 1);
}

/// Loads the texture of the layer on top of the stack, if it has one.
static ModelAsset *read_picture(lua_State *lua) {
    Error error;
    lua_getfield(lua, -1, "texture");
    const char *path = lua_tostring(lua, -1);
    ModelAsset *picture = path ? assets_picture(world_assets(vm_world(lua)), path, &error) : NULL;
    if (path && !picture) vm_fail(lua, "texture", "%s", error.message);
    lua_pop(lua, 1);
    return picture;
}

/// Reads the table on top of the stack. With no `innards` it only checks, and loads nothing.
static void read_substance(lua_State *lua, const Innards *innards, Substance *substance) {
    GoreSubstance *shown = &substance->shown;
    vm_read_fields(lua, -1, substance_fields, substance);
    lua_getfield(lua, -1, "layers");
    shown->layer_count = (uint32_t)lua_objlen(lua, -1);
    if (lua_istable(lua, -1) &&
        (shown->layer_count < 1 || shown->layer_count > GORE_MAX_SUBSTANCE_LAYERS))
        vm_fail(lua, "layers", "\"layers\" must be a list of 1 to %d tables",
                GORE_MAX_SUBSTANCE_LAYERS);
    for (uint32_t i = 0; i < shown->layer_count; i++) {
        lua_rawgeti(lua, -1, (int)i + 1);
        if (innards) substance->pictures[i] = read_picture(lua);
        read_layer(lua, &shown->layers[i]);
        if (substance->pictures[i])
            shown->layers[i].texture = picture_texture(substance->pictures[i]);
    }
    lua_getfield(lua, -2, "bones");
    substance->has_bones = lua_istable(lua, -1);
    if (!substance->has_bones) lua_pop(lua, 1), lua_pushnil(lua);
    read_layer(lua, &shown->bone);
    lua_getfield(lua, -2, "viscera");
    read_layer(lua, &shown->organ);
    lua_getfield(lua, -2, "blood");
    if (lua_isboolean(lua, -1)) substance->blood_amount = 0;
    if (lua_istable(lua, -1)) vm_read_fields(lua, -1, blood_fields, substance);
    lua_getfield(lua, -3, "xray");
    api_read_xray_style(lua, -1, innards, &substance->xray);
    lua_pop(lua, 3);
}

void api_read_substances(lua_State *lua, int index, const CharacterDef *def, EnemyType *type) {
    Error error;
    int regions[ANATOMY_MAX_PARTS], of_region[CHARACTER_MAX_REGIONS] = {0};
    if (!regions_of_parts(type->character->anatomy, def, regions, &error))
        vm_fail(lua, "substance", "%s", error.message);
    lua_getfield(lua, index, "substances");
    for (int region = 0; region < def->region_count; region++) {
        lua_rawgeti(lua, -1, region + 1);
        lua_rawgeti(lua, -1, 1);
        const char *name = lua_tostring(lua, -1);
        int slot = 0;
        while (region > 0 && slot < type->substance_count &&
               strcmp(type->substances[slot].name, name) != 0)
            slot++;
        if (slot == MAX_BODY_SUBSTANCES)
            vm_fail(lua, "substance", "a body can be of at most %d substances", slot);
        of_region[region] = slot;
        if (region == 0 || slot == type->substance_count) {
            Substance *substance = &type->substances[slot];
            substance_start(substance);
            type->substance_count = slot + 1;
            snprintf(substance->name, sizeof substance->name, "%s", name);
            lua_rawgeti(lua, -2, 2);
            read_substance(lua, type->character->innards, substance);
            lua_pop(lua, 1);
            if (substance->shown.layer_count > 0) substance_finish(substance);
        }
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    for (int part = 0; part < ANATOMY_MAX_PARTS; part++)
        type->part_substances[part] = (uint8_t)of_region[regions[part]];
}

/// (name, fields)
static int check_substance(lua_State *lua) {
    Substance substance;
    substance_start(&substance);
    if (lua_objlen(lua, 1) >= SUBSTANCE_NAME_CAPACITY)
        vm_fail(lua, NULL, "a name must be shorter than %d bytes", SUBSTANCE_NAME_CAPACITY);
    lua_settop(lua, 2);
    read_substance(lua, NULL, &substance);
    return 0;
}

/// The name of the substance of the actor that is argument 1, where argument 2 says.
static const char *substance_name(lua_State *lua, GoreActorId actor) {
    const GoreSubstance *substance = NULL;
    GoreSpotDef spot = api_read_spot(lua, 2);
    vm_check(lua, gore_actor_substance(vm_world(lua), actor, &spot, &substance));
    return substance->name;
}

/// Every stock effect asks, so fields that the prelude has merged are fetched without calling it.
static bool push_merged_fields(lua_State *lua, const char *enemy, const char *name) {
    vm_push_entry_point(lua, "merged_substances");
    if (lua_istable(lua, -1)) lua_getfield(lua, -1, enemy);
    if (lua_istable(lua, -1)) lua_getfield(lua, -1, name);
    return lua_istable(lua, -1);
}

/// (where) -> the fields of its substance there, which the prelude keeps
static int substance(lua_State *lua) {
    GoreActorId id = api_check_actor(lua, 1);
    const Actor *actor = world_find_actor(vm_world(lua), id);
    lua_settop(lua, 2);
    const char *name = actor ? substance_name(lua, id) : NULL;
    if (actor && !actor->coats && push_merged_fields(lua, actor->type->name, name)) return 1;
    vm_push_entry_point(lua, "substance_of");
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushboolean(lua, actor && actor->coats);
    lua_pushstring(lua, name);
    lua_call(lua, 4, 1);
    return 1;
}

static void define_types(lua_State *lua) {
    static const luaL_Reg of_actor[] = {{"substance", substance}, {NULL, NULL}};
    vm_define_type(lua, "actor", of_actor, NULL);
}

static const luaL_Reg native[] = {{"check_substance", check_substance}, {NULL, NULL}};

const Binding substance_binding = {.native = native, .define_types = define_types};
