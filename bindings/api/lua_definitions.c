// Turning declared enemies and weapons into the runtime's own. The prelude has already merged each
// with what it extends, and has kept back the fields that only it reads.
#include "bindings/api/api.h"

#include "anatomy/inner/shapes/stock_shapes.h"
#include "api/background_loading.h"
#include "features/hero/hero.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_LIST = 4096 };

typedef struct EnemyFields {
    CharacterDef character;
    float health, walk_speed;
    bool host_health;
    Vec3 tint, blood_color;
    ArmorList armor;
} EnemyFields;

#define OF_ANATOMY(member, field_type, ...)                                                        \
    {                                                                                              \
        .name = #member, .type = field_type,                                                       \
        .offset = offsetof(EnemyFields, character.anatomy.member), __VA_ARGS__                     \
    }

static const Field enemy_fields[] = {
    {.name = "model", .type = FIELD_STRING, .offset = offsetof(EnemyFields, character.path)},
    FIELD(EnemyFields, health, FIELD_NUMBER, FIELD_RANGE(1e-6f, 1e18f)),
    FIELD(EnemyFields, host_health, FIELD_BOOL, .required = false),
    FIELD(EnemyFields, walk_speed, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(EnemyFields, tint, FIELD_COLOR, FIELD_RANGE(0, 8)),
    FIELD(EnemyFields, blood_color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    OF_ANATOMY(height, FIELD_NUMBER, FIELD_RANGE(0.05f, 100)),
    OF_ANATOMY(scale, FIELD_NUMBER, FIELD_RANGE(1e-6f, 1e6f)),
    OF_ANATOMY(mass, FIELD_NUMBER, FIELD_RANGE(0.001f, 1e7f)),
    OF_ANATOMY(forward, FIELD_VECTOR, FIELD_RANGE(-1, 1)),
    OF_ANATOMY(up, FIELD_VECTOR, FIELD_RANGE(-1, 1)),
    OF_ANATOMY(kind, FIELD_CHOICE, .choices = body_kind_names),
    FIELD_NAMED("parts"),
    FIELD_NAMED("organs"),
    FIELD_NAMED("springs"),
    FIELD_NAMED("ignore_bones"),
    FIELD_NAMED("hide_meshes"),
    FIELD_NAMED("keep_meshes"),
    FIELD_NAMED("bones"),
    FIELD_NAMED("clips"),
    FIELD_NAMED("clip_files"),
    FIELD_NAMED("markers"),
    FIELD_NAMED("vital"),
    FIELD_NAMED("armor"),
    FIELD_NAMED("weak_points"),
    FIELD_NAMED("regions"),
    FIELD_NAMED("substances"),
    {0},
};

static const char *const joint_names[] = {[JOINT_CONE] = "cone", [JOINT_HINGE] = "hinge", NULL};

static const Field part_fields[] = {
    FIELD(PartOverride, bone, FIELD_STRING, .required = false),
    FIELD(PartOverride, zone, FIELD_CHOICE, .choices = zone_names),
    FIELD(PartOverride, side, FIELD_CHOICE, .choices = side_names),
    FIELD(PartOverride, joint, FIELD_CHOICE, .choices = joint_names),
    FIELD(PartOverride, mass, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e7f)),
    FIELD(PartOverride, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 100)),
    FIELD(PartOverride, length, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(PartOverride, bend, FIELD_VECTOR, FIELD_RANGE(-1, 1)),
    FIELD(PartOverride, low, FIELD_ANGLE, FIELD_RANGE(-180, 180)),
    FIELD(PartOverride, high, FIELD_ANGLE, FIELD_RANGE(-180, 180)),
    FIELD(PartOverride, swing, FIELD_ANGLE, FIELD_RANGE(0, 180)),
    FIELD(PartOverride, twist, FIELD_ANGLE, FIELD_RANGE(0, 180)),
    {0},
};

static const Field organ_fields[] = {
    FIELD(OrganOverride, part, FIELD_STRING, .required = false),
    FIELD(OrganOverride, offset, FIELD_VECTOR, FIELD_RANGE(-100, 100)),
    FIELD(OrganOverride, size, FIELD_VECTOR, FIELD_RANGE(0.001f, 100)),
    FIELD(OrganOverride, color, FIELD_COLOR, FIELD_RANGE(0, 1)),
    FIELD(OrganOverride, shape, FIELD_STRING, .required = false),
    {.name = "model", .type = FIELD_STRING, .offset = offsetof(OrganOverride, model_path)},
    FIELD(OrganOverride, mesh, FIELD_STRING, .required = false),
    {0},
};

static const Field spring_fields[] = {
    FIELD(SpringOverride, stiffness, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    FIELD(SpringOverride, drag, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(SpringOverride, gravity, FIELD_NUMBER, FIELD_RANGE(-100, 100)),
    FIELD(SpringOverride, radius, FIELD_NUMBER, FIELD_RANGE(0, 100)),
    {0},
};

static const Field weapon_fields[] = {
    FIELD(GoreWeapon, damage, FIELD_NUMBER, ANY_DAMAGE),
    FIELD(GoreWeapon, damage_type, FIELD_STRING, .required = false),
    FIELD(GoreWeapon, impulse, FIELD_NUMBER, FIELD_RANGE(0, 1e9f)),
    FIELD(GoreWeapon, penetration, FIELD_NUMBER, FIELD_RANGE(0, 1e3f)),
    FIELD(GoreWeapon, wound_radius, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreWeapon, wound, FIELD_CHOICE, .choices = wound_kinds),
    FIELD(GoreWeapon, range, FIELD_NUMBER, FIELD_RANGE(0.01f, 1e5f)),
    FIELD(GoreWeapon, pellets, FIELD_WHOLE, FIELD_RANGE(1, 256)),
    FIELD(GoreWeapon, spread, FIELD_ANGLE, FIELD_RANGE(0, 180)),
    FIELD(GoreWeapon, tears, FIELD_BOOL, .required = false),
    FIELD(GoreWeapon, muzzle_speed, FIELD_NUMBER, FIELD_RANGE(0, 1e4f)),
    FIELD(GoreWeapon, drag, FIELD_NUMBER, FIELD_RANGE(0, 30)),
    FIELD(GoreWeapon, interval, FIELD_NUMBER, FIELD_RANGE(0, 3600)),
    {0},
};

/// Pushes the list at `key` of the fields (argument 2), and makes room for as many items.
static void *open_list(lua_State *lua, const char *key, size_t item_size, int *count) {
    lua_getfield(lua, 2, key);
    *count = lua_istable(lua, -1) ? (int)lua_objlen(lua, -1) : 0;
    if (*count > LONGEST_LIST)
        vm_fail(lua, key, "\"%s\" has more than %d entries", key, LONGEST_LIST);
    void *items = arena_allocate(&vm_scripts(lua)->scratch, (size_t)*count, item_size);
    if (!items) vm_fail(lua, NULL, "not enough memory");
    return items;
}

static const char **read_strings(lua_State *lua, const char *key, int *count) {
    const char **strings = open_list(lua, key, sizeof(char *), count);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        strings[i] = vm_check_string(lua, -1, key);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return strings;
}

/// Reads entry `index` of a list of { name, fields or false }. Returns whether it was false.
static bool read_override(lua_State *lua, int index, const Field *fields, void *override,
                          const char **name) {
    lua_rawgeti(lua, -1, index + 1);
    lua_rawgeti(lua, -1, 1);
    lua_rawgeti(lua, -2, 2);
    *name = lua_tostring(lua, -2);
    bool removed = !lua_toboolean(lua, -1);
    if (!removed) vm_read_fields(lua, -1, fields, override);
    lua_pop(lua, 3);
    return removed;
}

/// Reads the list of { humanoid bone, the rig's bone or false }.
static void read_bones(lua_State *lua, AnatomyOverrides *anatomy) {
    BoneOverride *bones = open_list(lua, "bones", sizeof *bones, &anatomy->bone_count);
    for (int i = 0; i < anatomy->bone_count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        const char *name = vm_check_string(lua, -2, "bones");
        Error error;
        bones[i].human = human_bone_named(name, "bones", &error);
        if (bones[i].human == HUMAN_NONE) vm_fail(lua, name, "%s", error.message);
        bones[i].bone = lua_toboolean(lua, -1) ? vm_check_string(lua, -1, name) : NULL;
        lua_pop(lua, 3);
    }
    lua_pop(lua, 1);
    anatomy->bones = bones;
}

static void read_springs(lua_State *lua, CharacterDef *def) {
    SpringOverride *springs = open_list(lua, "springs", sizeof *springs, &def->spring_count);
    for (int i = 0; i < def->spring_count; i++) {
        springs[i] = spring_override_default();
        springs[i].remove = read_override(lua, i, spring_fields, &springs[i], &springs[i].bone);
    }
    lua_pop(lua, 1);
    def->springs = springs;
}

static EnemyFields read_enemy(lua_State *lua) {
    EnemyFields enemy = {.character = {.anatomy = anatomy_overrides_default()}, .health = 1};
    CharacterDef *def = &enemy.character;
    AnatomyOverrides *anatomy = &def->anatomy;
    arena_reset(&vm_scripts(lua)->scratch);
    vm_read_fields(lua, 2, enemy_fields, &enemy);
    def->clip_paths = read_strings(lua, "clip_files", &def->clip_path_count);
    anatomy->ignored_bones = read_strings(lua, "ignore_bones", &anatomy->ignored_bone_count);
    anatomy->hidden_meshes = read_strings(lua, "hide_meshes", &anatomy->hidden_mesh_count);
    anatomy->kept_meshes = read_strings(lua, "keep_meshes", &anatomy->kept_mesh_count);
    def->regions = read_strings(lua, "regions", &def->region_count);
    if (def->region_count > CHARACTER_MAX_REGIONS)
        vm_fail(lua, "substance", "\"substance\" can name at most %d places",
                CHARACTER_MAX_REGIONS - 1);
    read_bones(lua, anatomy);

    PartOverride *parts = open_list(lua, "parts", sizeof *parts, &anatomy->part_count);
    for (int i = 0; i < anatomy->part_count; i++) {
        parts[i] = part_override_default();
        parts[i].remove = read_override(lua, i, part_fields, &parts[i], &parts[i].name);
    }
    OrganOverride *organs = open_list(lua, "organs", sizeof *organs, &def->organ_count);
    for (int i = 0; i < def->organ_count; i++) {
        organs[i] = organ_override_default();
        organs[i].remove = read_override(lua, i, organ_fields, &organs[i], &organs[i].name);
        lua_rawgeti(lua, -1, i + 1);
        lua_rawgeti(lua, -1, 3); // The region whose substance says so, if any.
        organs[i].of_substance = !lua_isnil(lua, -1);
        organs[i].region = (int)lua_tointeger(lua, -1) - 1;
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
    anatomy->parts = parts;
    def->organs = organs;
    read_springs(lua, def);
    enemy.armor = api_read_armor(lua, 2, def);
    return enemy;
}

/// (name, fields)
static int native_check_enemy(lua_State *lua) {
    if (strlen(lua_tostring(lua, 1)) >= NAME_CAPACITY)
        vm_fail(lua, NULL, "a name must be shorter than %d bytes", NAME_CAPACITY);
    read_enemy(lua);
    return 0;
}

/// (the fields of one organ)
static int native_check_organ(lua_State *lua) {
    OrganOverride organ = organ_override_default();
    vm_read_fields(lua, 1, organ_fields, &organ);
    return 0;
}

static void read_clips(lua_State *lua, EnemyType *type, const Fallbacks *fallbacks) {
    Scripts *scripts = vm_scripts(lua);
    uint64_t refused = 0;
    Error error;
    lua_getfield(lua, 2, "clips");
    for (int role = 0; role < ROLE_COUNT && lua_istable(lua, -1); role++) {
        lua_getfield(lua, -1, role_names[role]);
        if (lua_isboolean(lua, -1)) {
            type->roles[role] = NULL;
            refused |= bit(role);
        }
        if (lua_isstring(lua, -1)) {
            type->roles[role] = character_find_clip(type->character, lua_tostring(lua, -1), &error);
            if (!type->roles[role]) vm_fail(lua, role_names[role], "%s", error.message);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    if (!enemy_type_prepare_clips(world_assets(scripts->world), type, fallbacks, refused, &error))
        vm_fail(lua, NULL, "a clip in gore.fallbacks cannot be used: %s", error.message);
}

/// Reads the list of { role or clip, seconds, name }. A role that has no clip takes no markers.
static void read_markers(lua_State *lua, EnemyType *type) {
    lua_getfield(lua, 2, "markers");
    for (int i = 1; lua_istable(lua, -1) && i <= (int)lua_objlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        for (int k = 1; k <= 3; k++) lua_rawgeti(lua, -k, k);
        const char *clip = lua_tostring(lua, -3);
        Role role = role_named(clip);
        Error error;
        EnemyMarker marker = {.clip = role < ROLE_COUNT
                                          ? type->roles[role]
                                          : character_find_clip(type->character, clip, &error),
                              .time = (float)lua_tonumber(lua, -2)};
        if (!marker.clip && role == ROLE_COUNT) vm_fail(lua, clip, "%s", error.message);
        snprintf(marker.name, sizeof marker.name, "%s", lua_tostring(lua, -1));
        if (marker.clip && marker.time > marker.clip->duration) {
            vm_fail(lua, clip, "the marker \"%s\" is at %g s, but \"%s\" lasts only %g s",
                    marker.name, marker.time, clip, marker.clip->duration);
        }
        if (marker.clip && !ARRAY_PUSH(world_allocator(vm_world(lua)), &type->markers, marker))
            vm_fail(lua, NULL, "not enough memory");
        lua_pop(lua, 4);
    }
    lua_pop(lua, 1);
}

static void read_vitals(lua_State *lua, EnemyType *type) {
    int count = 0;
    const char **names = read_strings(lua, "vital", &count);
    for (int i = 0; i < count; i++) {
        type->vital_parts |= character_parts_named(type->character, names[i]);
        type->vital_organs |= character_organs_named(type->character, names[i]);
    }
}

static void append_name(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

/// What to look for in a declaration whose body could not be built, to find the line at fault.
static const char *word_at_fault(lua_State *lua, const Error *error) {
    if (error->code != GORE_INVALID_ARGUMENT) return "model";
    const char *quote = strchr(error->message, '"');
    if (!quote) return NULL;
    lua_pushlstring(lua, quote + 1, strcspn(quote + 1, "\""));
    return lua_tostring(lua, -1);
}

/// The arguments are those of native_build_enemy.
static EnemyFields read_signed_enemy(lua_State *lua) {
    EnemyFields enemy = read_enemy(lua);
    size_t length = 0;
    const char *signature = luaL_checklstring(lua, 3, &length);
    enemy.character.overrides_key = hash_bytes(signature, length, 0);
    return enemy;
}

typedef struct Description {
    const char *name;
    CharacterDef *def;
} Description;

static int describe_enemy(lua_State *lua) {
    const Description *description = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    vm_push_entry_point(lua, "describe_enemy");
    lua_pushstring(lua, description->name);
    lua_call(lua, 1, 3);
    *description->def = read_signed_enemy(lua).character;
    return 0;
}

bool scripts_describe_enemy(Scripts *scripts, const char *name, Arena *arena, CharacterDef *def,
                            Error *error) {
    if (!vm_protect(scripts, PHASE_DECLARING, describe_enemy, &(Description){name, def}, error))
        return false;
    *arena = scripts->scratch;
    scripts->scratch = (Arena){.allocator = arena->allocator};
    return true;
}

/// (name, fields, a text that differs whenever the anatomy's fields do) -> the names in its body
static int native_build_enemy(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    Assets *assets = world_assets(scripts->world);
    EnemyFields enemy = read_signed_enemy(lua);
    Error error;
    EnemyType *type = enemy_type_create(assets, lua_tostring(lua, 1), &enemy.character, &error);
    if (!type) vm_fail(lua, word_at_fault(lua, &error), "%s", error.message);
    if (!catalog_add_enemy(scripts->building, assets, type))
        vm_fail(lua, NULL, "not enough memory");
    type->health = enemy.health;
    type->host_health = enemy.host_health;
    type->walk_speed = enemy.walk_speed;
    type->tint = enemy.tint;
    api_read_substances(lua, 2, &enemy.character, type);
    read_vitals(lua, type);
    read_clips(lua, type, &scripts->building->fallbacks);
    read_markers(lua, type);
    api_build_armor(lua, enemy.armor, type);

    const Character *character = type->character;
    lua_newtable(lua);
    for (int i = 0; i < character->anatomy->part_count; i++)
        append_name(lua, character->anatomy->parts[i].name);
    for (int i = 0; i < character->sliced->slice_count; i++)
        append_name(lua, character->sliced->slices[i].name);
    for (int i = 0; i < character->innards->count; i++)
        append_name(lua, character->innards->items[i].name);
    return 1;
}

/// As native_build_enemy, with its view for the name; or nil, for a body that waits to be summoned.
static int native_build_hero(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    Assets *assets = world_assets(scripts->building ? scripts->world : vm_world_to_change(lua));
    EnemyFields enemy = read_signed_enemy(lua);
    HeroModel *model = hero_loading_model(scripts->world);
    Error error;
    if (!hero_model_create(assets, &enemy.character, model, &error))
        vm_fail(lua, word_at_fault(lua, &error), "%s", error.message);
    model->declared = lua_isstring(lua, 1);
    model->third_person = model->declared && strcmp(lua_tostring(lua, 1), "third") == 0;
    if (model->third_person && !model->rig.has_body)
        vm_fail(lua, "view", "a pair of arms has no body to see in third person");
    model->type->health = enemy.health;
    model->type->tint = enemy.tint;
    read_clips(lua, model->type,
               &(scripts->building ? scripts->building : world_catalog(scripts->world))->fallbacks);
    if (!scripts->building) hero_adopt(scripts->world);
    return 0;
}

/// (name, fields, whether to add it to the catalog or only check it)
static int native_build_weapon(lua_State *lua) {
    GoreWeapon weapon = weapon_plain();
    weapon.name = lua_tostring(lua, 1);
    vm_read_fields(lua, 2, weapon_fields, &weapon);
    weapon.stock = lua_toboolean(lua, 4);
    if (lua_toboolean(lua, 3) && !catalog_add_weapon(vm_scripts(lua)->building, weapon))
        vm_fail(lua, NULL, "not enough memory");
    return 0;
}

/// Argument `index` as a string that lasts as long as the catalog; null unless it is a string.
static const char *keep_string(lua_State *lua, int index) {
    if (!lua_isstring(lua, index)) return NULL;
    const char *kept =
        arena_print(&vm_scripts(lua)->building->arena, "%s", lua_tostring(lua, index));
    if (!kept) vm_fail(lua, NULL, "not enough memory");
    return kept;
}

/// (a role or "arms", a model or false, its clip, whether a stock script says so)
static int native_set_fallback(lua_State *lua) {
    Scripts *scripts = vm_scripts(lua);
    const Assets *assets = world_assets(scripts->world);
    const char *field = luaL_checkstring(lua, 1);
    bool stock = lua_toboolean(lua, 4);
    if (!stock && lua_isstring(lua, 2)) {
        char path[PATH_CAPACITY];
        vm_find_file(lua, lua_tostring(lua, 2), path);
        if (!assets_host_model(assets, path) && !file_stamp(&assets->files, path))
            vm_fail(lua, field, "%s: there is no such file", path);
        lua_pushstring(lua, path);
        lua_replace(lua, 2);
    }
    Fallbacks *fallbacks = &scripts->building->fallbacks;
    Role role = role_named(field);
    if (role == ROLE_COUNT) {
        fallbacks->arms = keep_string(lua, 2);
    } else {
        fallbacks->clips[role] = (FallbackClip){keep_string(lua, 2), keep_string(lua, 3), stock};
    }
    return 0;
}

/// Whether the prelude works it out, and no script gives it.
static bool is_derived(const Field *field) {
    return strcmp(field->name, "regions") == 0 || strcmp(field->name, "substances") == 0;
}

/// ("zones" | "roles" | "enemy" | "weapon" | "organs") -> those names, or that kind's fields
static int native_names(lua_State *lua) {
    static const char *const kinds[] = {"zones", "roles", "enemy", "weapon", "organs", NULL};
    int kind = luaL_checkoption(lua, 1, NULL, kinds);
    lua_newtable(lua);
    if (kind < 2) {
        for (const char *const *name = kind == 0 ? zone_names : role_names; *name; name++)
            append_name(lua, *name);
    } else if (kind == 4) {
        for (const StockShape *organ = stock_organs; organ->name; organ++)
            append_name(lua, organ->name);
    } else {
        for (const Field *field = kind == 2 ? enemy_fields : weapon_fields; field->name; field++) {
            if (!is_derived(field)) append_name(lua, field->name);
        }
    }
    return 1;
}

/// (an enemy's name, or a model's path)
static int native_preload(lua_State *lua) {
    vm_check(lua, gore_world_preload(vm_world(lua), luaL_checkstring(lua, 1)));
    return 0;
}

/// (an enemy's name or a model's path, the name for its event, options)
static int native_preload_in_background(lua_State *lua) {
    GorePreloadDef def = gore_preload_def();
    vm_read_fields(lua, 3, preload_fields, &def);
    GoreWorld *world = vm_world(lua);
    vm_check(lua,
             background_preload(world, luaL_checkstring(lua, 1), luaL_checkstring(lua, 2), &def));
    return 0;
}

static const luaL_Reg native[] = {{"preload_in_background", native_preload_in_background},
                                  {"preload", native_preload},
                                  {"check_enemy", native_check_enemy},
                                  {"check_organ", native_check_organ},
                                  {"build_enemy", native_build_enemy},
                                  {"build_hero", native_build_hero},
                                  {"build_weapon", native_build_weapon},
                                  {"set_fallback", native_set_fallback},
                                  {"names", native_names},
                                  {NULL, NULL}};

const Binding definitions_binding = {.native = native};
