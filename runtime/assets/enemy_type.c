#include "assets/enemy_type.h"

#include "base/math.h"

#include <stdio.h>
#include <string.h>

EnemyType *enemy_type_create(Assets *assets, const char *name, const CharacterDef *def,
                             Error *error) {
    EnemyType *type = MEMORY_NEW(assets->allocator, EnemyType, 1);
    if (!type) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *type = (EnemyType){.ref_count = 1,

                        .character = assets_character(assets, def, error)};
    if (!type->character) {
        enemy_type_release(assets, type);
        return NULL;
    }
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
