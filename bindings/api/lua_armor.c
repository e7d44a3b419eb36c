// Reading an enemy's `armor` and `weak_points`, which the prelude has made into lists of
// { name, fields }.
#include "bindings/api/api.h"

#include "body/attachments/armor.h"

#include <string.h>

#define PLACE_FIELDS                                                                               \
    FIELD(ArmorDef, model, FIELD_STRING, .required = false),                                       \
        FIELD(ArmorDef, mesh, FIELD_STRING, .required = false),                                    \
        FIELD(ArmorDef, bone, FIELD_STRING, .required = false),                                    \
        FIELD(ArmorDef, hand, FIELD_STRING, .required = false),                                    \
        FIELD(ArmorDef, offset, FIELD_VECTOR, FIELD_RANGE(-100, 100)),                             \
        FIELD(ArmorDef, rotation, FIELD_ROTATION, .required = false),                              \
        FIELD(ArmorDef, scale, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e4f)),                            \
        FIELD(ArmorDef, health, FIELD_NUMBER, FIELD_RANGE(1e-6f, INFINITY)),                       \
        FIELD_NAMED("covers"), FIELD_NAMED("resistance")

static const Field armor_fields[] = {
    PLACE_FIELDS,
    FIELD(ArmorDef, mass, FIELD_NUMBER, FIELD_RANGE(0, 1e7f)),
    FIELD_NAMED("protection"),
    {0},
};

static const Field weak_point_fields[] = {
    PLACE_FIELDS,
    FIELD(ArmorDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 100)),
    FIELD(ArmorDef, weight, FIELD_NUMBER, FIELD_RANGE(0, 1e9f)),
    FIELD(ArmorDef, glow, FIELD_COLOR, FIELD_RANGE(0, 1e3f)),
    {0},
};

static void *scratch_items(lua_State *lua, int count, size_t size) {
    void *items = arena_allocate(&vm_scripts(lua)->scratch, (size_t)count, size);
    if (!items) vm_fail(lua, NULL, "not enough memory");
    return items;
}

/// Reads a number, or a table of them by damage type, from the fields on top of the stack.
static void read_shares(lua_State *lua, const char *key, DamageShares *shares) {
    lua_getfield(lua, -1, key);
    if (!lua_istable(lua, -1) && !lua_isnil(lua, -1))
        shares->other = (float)vm_check_number(lua, -1, key, 0, 1);
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_istable(lua, table) && lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || shares->count == MAX_DAMAGE_SHARES)
            vm_fail(lua, key, "\"%s\" takes up to %d damage types, such as { blade = 0.5 }", key,
                    MAX_DAMAGE_SHARES);
        const char *damage_type = lua_tostring(lua, -2);
        float share = (float)vm_check_number(lua, -1, damage_type, 0, 1);
        if (strcmp(damage_type, "other") == 0) {
            shares->other = share;
        } else {
            shares->items[shares->count].damage_type = damage_type;
            shares->items[shares->count++].share = share;
        }
    }
    lua_settop(lua, table - 1);
}

/// Reads a name, or a list of them.
static void read_covers(lua_State *lua, ArmorDef *def) {
    lua_getfield(lua, -1, "covers");
    bool is_list = lua_istable(lua, -1);
    def->cover_count = is_list ? (int)lua_objlen(lua, -1) : !lua_isnil(lua, -1);
    const char **covers = scratch_items(lua, def->cover_count, sizeof *covers);
    for (int i = 0; i < def->cover_count; i++) {
        if (is_list) lua_rawgeti(lua, -1, i + 1);
        covers[i] = vm_check_string(lua, -1, "covers");
        if (is_list) lua_pop(lua, 1);
    }
    def->covers = covers;
    lua_pop(lua, 1);
}

static void check_entry(lua_State *lua, const ArmorDef *def) {
    bool has_volume = def->model || def->mesh || def->cover_count > 0;
    if (!def->name[0] || strlen(def->name) >= NAME_CAPACITY)
        vm_fail(lua, def->name, "a name must have from 1 to %d bytes", NAME_CAPACITY - 1);
    if (def->bone && def->hand)
        vm_fail(lua, def->name, "\"%s\" takes a \"bone\" or a \"hand\", not both", def->name);
    if (!has_volume && !(def->is_weak_point && (def->bone || def->hand)))
        vm_fail(lua, def->name,
                "\"%s\" needs %sa \"mesh\", a \"model\" or the parts that it \"covers\"", def->name,
                def->is_weak_point ? "a \"bone\", " : "");
}

/// Reads the { name, fields } on top of the stack, whose tables keep its strings alive.
static ArmorDef read_entry(lua_State *lua, bool is_weak_point) {
    const float usual_health = 100, usual_radius = 0.1f, usual_weight = 2;
    lua_rawgeti(lua, -1, 1);
    ArmorDef def = {.name = vm_check_string(lua, -1, "name"),
                    .is_weak_point = is_weak_point,
                    .rotation = quat_identity(),
                    .scale = 1,
                    .health = usual_health,
                    .radius = usual_radius,
                    .weight = usual_weight,
                    .protection.other = 1};
    lua_rawgeti(lua, -2, 2);
    vm_read_fields(lua, lua_gettop(lua), is_weak_point ? weak_point_fields : armor_fields, &def);
    def.rotation = quat_normalize(def.rotation);
    read_covers(lua, &def);
    read_shares(lua, "resistance", &def.resistance);
    read_shares(lua, "protection", &def.protection);
    lua_pop(lua, 2);
    return def;
}

ArmorList api_read_armor(lua_State *lua, int fields, CharacterDef *character) {
    static const char *const keys[] = {"armor", "weak_points"};
    ArmorList list = {scratch_items(lua, ENEMY_MAX_ARMOR, sizeof(ArmorDef)), 0};
    WornModel *worn = scratch_items(lua, ENEMY_MAX_ARMOR, sizeof *worn);
    character->worn = worn;
    for (int kind = 0; kind < COUNT_OF(keys); kind++) {
        lua_getfield(lua, fields, keys[kind]);
        for (int i = 1; lua_istable(lua, -1) && i <= (int)lua_objlen(lua, -1); i++) {
            if (list.count == ENEMY_MAX_ARMOR)
                vm_fail(lua, keys[kind], "an enemy has at most %d pieces of armour and weak points",
                        ENEMY_MAX_ARMOR);
            lua_rawgeti(lua, -1, i);
            ArmorDef *def = &list.items[list.count++];
            *def = read_entry(lua, kind == 1);
            lua_pop(lua, 1);
            if (def->mesh || def->model)
                worn[character->worn_count++] = (WornModel){def->model, def->mesh};
        }
        lua_pop(lua, 1);
    }
    return list;
}

void api_build_armor(lua_State *lua, ArmorList list, EnemyType *type) {
    type->armor = ARENA_NEW(&type->arena, Armor, list.count);
    if (!type->armor) vm_fail(lua, NULL, "not enough memory");
    for (const ArmorDef *def = list.items; def < list.items + list.count; def++) {
        check_entry(lua, def);
        if (enemy_type_armor(type, def->name))
            vm_fail(lua, def->name, "\"%s\" names both armour and a weak point", def->name);
        Error error;
        if (!enemy_type_add_armor(world_assets(vm_scripts(lua)->world), type, def, &error))
            vm_fail(lua, def->name, "%s \"%s\": %s", def->is_weak_point ? "weak point" : "armour",
                    def->name, error.message);
    }
}
