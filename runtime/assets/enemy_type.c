#include "assets/enemy_type.h"

#include "base/math.h"
#include "base/random.h"

#include <stdio.h>
#include <string.h>

/// Characters are prepared at heights on a geometric scale, so that what is fitted in metres, such
/// as the thickness of skin, is never stretched by more than 19%. One serves from 1.52 to 2.14 m.
static const float usual_height = 1.8f, steps_in_a_doubling = 2;

/// Whether the script gives any length or mass that would not be right at another height.
static bool has_absolute_sizes(const CharacterDef *def) {
    for (int i = 0; i < def->anatomy.part_count; i++) {
        const PartOverride *part = &def->anatomy.parts[i];
        if (!isnan(part->mass) || !isnan(part->radius) || !isnan(part->length)) return true;
    }
    for (int i = 0; i < def->organ_count; i++) {
        if (!isnan(def->organs[i].offset.x) || !isnan(def->organs[i].size.x)) return true;
    }
    for (int i = 0; i < def->spring_count; i++) {
        if (!isnan(def->springs[i].radius)) return true;
    }
    return false;
}

/// The definition of the character that serves `def`. It depends on `def` alone, and not on what
/// else is loaded, so that every run simulates the same.
static CharacterDef shared_character_def(const CharacterDef *def) {
    CharacterDef shared = *def;
    float *height = &shared.anatomy.height;
    if (!(*height > 0)) return shared;
    if (!has_absolute_sizes(def)) {
        float steps = roundf(steps_in_a_doubling * log2f(*height / usual_height));
        *height = usual_height * exp2f(steps / steps_in_a_doubling);
    }
    shared.overrides_key = hash_bytes(height, sizeof *height, def->overrides_key);
    return shared;
}

EnemyType *enemy_type_create(Assets *assets, const char *name, const CharacterDef *def,
                             Error *error) {
    EnemyType *type = MEMORY_NEW(assets->allocator, EnemyType, 1);
    if (!type) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    CharacterDef shared = shared_character_def(def);
    float size = def->anatomy.height > 0 ? def->anatomy.height / shared.anatomy.height : 1;
    *type = (EnemyType){.ref_count = 1,
                        .character = assets_character(assets, &shared, error),
                        .arena = {.allocator = assets->allocator},
                        .size = size,
                        .mass_scale = isnan(def->anatomy.mass) ? size * size * size : 1};
    if (!type->character) {
        enemy_type_release(assets, type);
        return NULL;
    }
    substance_start(type->substances);
    type->substance_count = 1;
    snprintf(type->name, sizeof type->name, "%s", name);
    for (int role = 0; role < ROLE_COUNT; role++) {
        type->roles[role] =
            role_find_clip((Role)role, type->character->clips, type->character->clip_count);
    }
    return type;
}

void enemy_type_release(Assets *assets, EnemyType *type) {
    if (!type || --type->ref_count > 0) return;
    assets_release_character(assets, type->character);
    for (int role = 0; role < ROLE_COUNT; role++)
        assets_release_model(assets, type->clip_sources[role]);
    for (int i = 0; i < ENEMY_MAX_ARMOR; i++) assets_release_model(assets, type->armor_models[i]);
    arena_free(&type->arena);
    for (int i = 0; i < type->substance_count; i++) substance_release(assets, &type->substances[i]);
    ARRAY_FREE(assets->allocator, &type->markers);
    memory_free(assets->allocator, type);
}

static bool any_has_changed(const Assets *assets, ModelAsset *const *models, int count) {
    for (int i = 0; i < count; i++) {
        if (models[i] && assets_model_has_changed(assets, models[i])) return true;
    }
    return false;
}

bool enemy_type_has_changed(const Assets *assets, const EnemyType *type) {
    return assets_model_has_changed(assets, type->character->model) ||
           any_has_changed(assets, type->character->clip_files, CHARACTER_MAX_CLIP_FILES) ||
           any_has_changed(assets, type->armor_models, ENEMY_MAX_ARMOR) ||
           any_has_changed(assets, type->character->organ_models, CHARACTER_MAX_ORGAN_MODELS) ||
           any_has_changed(assets, type->clip_sources, ROLE_COUNT);
}

bool part_matches_name(const Part *part, const char *name) {
    if (strcmp(part->name, name) == 0 || strcmp(zone_names[part->zone], name) == 0) return true;
    const char *side =
        part->side == SIDE_CENTER ? NULL : strstr(part->name, side_names[part->side]);
    if (!side) return false;
    const char *rest = side + strlen(side_names[part->side]);
    return *rest == '_' && strcmp(rest + 1, name) == 0;
}

uint64_t character_parts_named(const Character *character, const char *name) {
    uint64_t parts = 0;
    for (int i = 0; i < character->anatomy->part_count; i++) {
        if (part_matches_name(&character->anatomy->parts[i], name)) parts |= bit(i);
    }
    return parts;
}

InnerMask character_organs_named(const Character *character, const char *name) {
    InnerMask organs = 0;
    for (int i = 0; i < character->innards->count; i++) {
        const Inner *inner = &character->innards->items[i];
        bool named = strcmp(inner->name, name) == 0 || strcmp(inner->group, name) == 0;
        if (named && inner->kind == INNER_ORGAN) organs |= bit(i);
    }
    return organs;
}

int character_slice_named(const Character *character, const char *name) {
    for (int i = 0; i < character->sliced->slice_count; i++) {
        if (strcmp(character->sliced->slices[i].name, name) == 0) return i;
    }
    return NO_SLICE;
}
