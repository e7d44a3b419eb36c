// The public calls that add enemies and scripts to a world, and free its models.
#include "world/world_state.h"

#include <string.h>

DEFINE_DEFAULTS(GoreEnemyDef, gore_enemy_def);

/// The scripts check the ranges, as they do for gore.enemy.
static const Field enemy_fields[] = {
    FIELD(GoreEnemyDef, health, FIELD_NUMBER, ANY_DAMAGE, FIELD_FLAG(GoreEnemyDef, has_health)),
    FIELD(GoreEnemyDef, height, FIELD_NUMBER, ANY_PLACE, FIELD_FLAG(GoreEnemyDef, has_height)),
    FIELD(GoreEnemyDef, field_count, FIELD_WHOLE, FIELD_RANGE(0, 1000)),
    {0},
};

static bool amend(GoreWorld *world, const char *kind, const char *name, const GoreValue *fields) {
    bool amended = false;
    PROFILED(world, "load",
             amended = world->hooks->amend(world->scripts, kind, name, fields, &world->error));
    return amended;
}

/// The table that a script would give to gore.enemy. Its items are in the scratch arena.
static bool gather_fields(GoreWorld *world, const GoreValue *own, uint32_t own_count,
                          const GoreValue *given, uint32_t given_count, GoreValue *table) {
    if (given_count > 0 && !world_require(world, given, "fields")) return false;
    uint32_t count = own_count + given_count;
    GoreValue *items = ARENA_NEW(&world->sim.scratch, GoreValue, count);
    if (!items) return FAIL_MEMORY(&world->error);
    memcpy(items, own, own_count * sizeof *own);
    for (uint32_t i = 0; i < given_count; i++) items[own_count + i] = given[i];
    *table = (GoreValue){"fields", GORE_VALUE_TABLE, .item_count = count, .items = items};
    return world_check_value(world, table);
}

static bool gather_enemy(GoreWorld *world, const GoreEnemyDef *def, GoreValue *table) {
    const GoreValue own[] = {
        {"model", def->model ? GORE_VALUE_STRING : GORE_VALUE_NIL, .string = def->model},
        {"extends", def->extends ? GORE_VALUE_STRING : GORE_VALUE_NIL, .string = def->extends},
        {"health", def->has_health ? GORE_VALUE_NUMBER : GORE_VALUE_NIL, .number = def->health},
        {"height", def->has_height ? GORE_VALUE_NUMBER : GORE_VALUE_NIL, .number = def->height},
        {"host_health", def->host_health ? GORE_VALUE_BOOLEAN : GORE_VALUE_NIL, .boolean = true},
    };
    return gather_fields(world, own, COUNT_OF(own), def->fields, def->field_count, table);
}

GoreResult gore_enemy_define(GoreWorld *world, const char *name, const GoreEnemyDef *def) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreEnemyDef enemy = gore_enemy_def();
    GoreValue fields;
    return world_result(world, world_require(world, name, "name") &&
                                   world_begin(world, enemy_fields, def, &enemy) &&
                                   gather_enemy(world, &enemy, &fields) &&
                                   amend(world, "enemy", name, &fields));
}

GoreResult gore_substance_define(GoreWorld *world, const char *name, const GoreValue *fields,
                                 uint32_t field_count) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreValue table = {"fields", GORE_VALUE_TABLE, .item_count = field_count, .items = fields};
    return world_result(world, world_require(world, name, "name") &&
                                   (field_count == 0 || world_require(world, fields, "fields")) &&
                                   world_check_value(world, &table) &&
                                   amend(world, "substance", name, &table));
}

DEFINE_DEFAULTS(GoreHeroDef, gore_hero_def);

GoreResult gore_hero_define(GoreWorld *world, const GoreHeroDef *def) {
    static const Field hero_fields[] = {
        FIELD(GoreHeroDef, height, FIELD_NUMBER, ANY_PLACE, FIELD_FLAG(GoreHeroDef, has_height)),
        FIELD(GoreHeroDef, field_count, FIELD_WHOLE, FIELD_RANGE(0, 1000)),
        {0},
    };
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreHeroDef hero = gore_hero_def();
    if (!world_begin(world, hero_fields, def, &hero)) return world->error.code;
    const GoreValue own[] = {
        {"model", hero.model ? GORE_VALUE_STRING : GORE_VALUE_NIL, .string = hero.model},
        {"height", hero.has_height ? GORE_VALUE_NUMBER : GORE_VALUE_NIL, .number = hero.height},
        {"view", GORE_VALUE_STRING, .string = hero.third_person ? "third" : "first"},
    };
    GoreValue fields;
    return world_result(
        world, gather_fields(world, own, COUNT_OF(own), hero.fields, hero.field_count, &fields) &&
                   amend(world, "hero", "hero", &fields));
}

static GoreResult amend_scripts(GoreWorld *world, const char *given, const GoreValue *fields) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    char path[PATH_CAPACITY];
    return world_result(
        world, world_require(world, given, "path") &&
                   (path_join(path, "", given) ||
                    FAIL(&world->error, GORE_INVALID_ARGUMENT, "the script's path is too long")) &&
                   amend(world, "script", path, fields));
}

GoreResult gore_world_add_script(GoreWorld *world, const char *path) {
    return amend_scripts(world, path, &(GoreValue){.kind = GORE_VALUE_TABLE});
}

GoreResult gore_world_remove_script(GoreWorld *world, const char *path) {
    return amend_scripts(world, path, NULL);
}

/// `name` may leave out the folders at the start of the model's path.
static bool answers_to(const ModelAsset *asset, const char *name) {
    if (!asset->model) return false;
    const char *path = asset->model->path;
    size_t whole = strlen(path), length = strlen(name);
    return whole >= length && strcmp(path + whole - length, name) == 0 &&
           (whole == length || path[whole - length - 1] == '/');
}

/// Takes the enemies that are made from it out of the catalog, and discards it.
static bool free_model(GoreWorld *world, ModelAsset *model) {
    Assets *assets = &world->sim.assets;
    Catalog *catalog = &world->catalog;
    bool freed = true;
    model->ref_count++;
    for (int i = catalog->enemies.count - 1; freed && i >= 0; i--) {
        EnemyType *type = catalog->enemies.items[i];
        if (type->character->model != model) continue;
        freed = world->hooks->unload_enemy(world->scripts, type->name, &world->error);
        if (!freed) break;
        ARRAY_REMOVE_VALUE(&catalog->enemies, type);
        enemy_type_release(assets, type);
    }
    if (freed) assets_discard_model(assets, model);
    assets_release_model(assets, model);
    return freed;
}

GoreResult gore_model_free(GoreWorld *world, const char *name) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, name, "name")) return world->error.code;
    const Assets *assets = &world->sim.assets;
    const EnemyType *type = catalog_enemy(&world->catalog, name);
    ModelAsset *model = type ? type->character->model : assets_host_model(assets, name);
    // Of several versions of a file, the newest is the one in use.
    for (int i = assets->models.count - 1; !model && i >= 0; i--) {
        if (answers_to(assets->models.items[i], name)) model = assets->models.items[i];
    }
    return world_result(world, model ? free_model(world, model)
                                     : FAIL(&world->error, GORE_NOT_FOUND,
                                            "no model or enemy called \"%s\" is loaded", name));
}
