#include "assets/regions.h"

#include "anatomy/inner/shapes/stock_shapes.h"
#include "assets/enemy_type.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

/// As `part_matches_name`, but a zone may have a side too: "left_arm".
static bool region_holds(const char *region, const Part *part) {
    const char *zone = name_without_side(region), *side = side_names[part->side];
    return part_matches_name(part, region) ||
           (strcmp(zone, zone_names[part->zone]) == 0 && strncmp(region, side, strlen(side)) == 0);
}

static bool check_region(const Anatomy *anatomy, const char *region, Error *error) {
    Suggestion suggestion = {.word = region};
    for (const char *const *zone = zone_names; *zone; zone++) {
        if (strcmp(*zone, name_without_side(region)) == 0) return true;
        suggestion_consider(&suggestion, *zone);
    }
    for (const Part *part = anatomy->parts; part < anatomy->parts + anatomy->part_count; part++) {
        if (region_holds(region, part)) return true;
        suggestion_consider(&suggestion, part->name);
    }
    return FAIL(error, GORE_INVALID_ARGUMENT, "unknown zone or part \"%s\" in substance%s", region,
                suggestion_phrase(&suggestion));
}

bool regions_of_parts(const Anatomy *anatomy, const CharacterDef *def,
                      int regions[ANATOMY_MAX_PARTS], Error *error) {
    memset(regions, 0, ANATOMY_MAX_PARTS * sizeof *regions);
    for (int region = 1; region < def->region_count; region++) {
        if (!check_region(anatomy, def->regions[region], error)) return false;
        for (int part = 0; part < anatomy->part_count; part++) {
            if (region_holds(def->regions[region], &anatomy->parts[part])) regions[part] = region;
        }
    }
    return true;
}

bool character_take_organ_models(Assets *assets, Character *character, const CharacterDef *def,
                                 Error *error) {
    for (int i = 0, count = 0; i < def->organ_count; i++) {
        if (!def->organs[i].model_path) continue;
        if (count == CHARACTER_MAX_ORGAN_MODELS)
            return FAIL(error, GORE_LIMIT_REACHED, "a body's organs can have at most %d models",
                        CHARACTER_MAX_ORGAN_MODELS);
        ModelAsset *file = assets_model(assets, def->organs[i].model_path, error);
        if (!file) return false;
        character->organ_models[count++] = file;
        character->key = hash_bytes(&file->key, sizeof file->key, character->key);
    }
    return true;
}

bool character_build_innards(const GoreAllocator *allocator, Character *character,
                             const CharacterDef *def, Error *error) {
    const Anatomy *anatomy = character->anatomy;
    int regions[ANATOMY_MAX_PARTS];
    OrganOverride *organs = ARENA_NEW(&character->arena, OrganOverride, def->organ_count + 1);
    if (!organs) return FAIL_MEMORY(error);
    if (!regions_of_parts(anatomy, def, regions, error)) return false;
    for (int i = 0, models = 0; i < def->organ_count; i++) {
        organs[i] = def->organs[i];
        if (organs[i].model_path) organs[i].model = character->organ_models[models++]->model;
        for (int part = 0; organs[i].of_substance && part < anatomy->part_count; part++) {
            if (regions[part] == organs[i].region) organs[i].parts |= bit(part);
        }
    }
    character->innards = innards_build(allocator, anatomy, organs, def->organ_count, error);
    return character->innards != NULL;
}
