// What the runtime needs of an enemy's definition. Its rules and handlers stay with the scripts.
#pragma once

#include "animation/roles.h"
#include "assets/substance.h"

enum { NAME_CAPACITY = 64, ENEMY_MAX_ARMOR = 32 };

/// A marker that a script has put on one of an enemy's clips.
typedef struct EnemyMarker {
    const Clip *clip;
    char name[NAME_CAPACITY];
    float time;
} EnemyMarker;

/// Immutable once it is filled in, and shared by its actors.
typedef struct EnemyType {
    int ref_count;
    char name[NAME_CAPACITY];
    Character *character;
    /// Enemies that differ only in height share a character. Its lengths, and everything else in
    /// body space, are multiplied by `size` in the world, and its masses by `mass_scale`.
    float size, mass_scale;
    const Clip *roles[ROLE_COUNT]; ///< Null where it has none.
    ModelAsset
        *clip_sources[ROLE_COUNT]; ///< The models that it borrows roles from; see fallbacks.h.
    ARRAY(EnemyMarker) markers;
    float health;
    bool host_health; ///< See gore/health.h.
    float walk_speed; ///< At which its walk clip keeps its feet planted.
    Vec3 tint;
    Substance substances[MAX_BODY_SUBSTANCES]; ///< The first is its main one.
    int substance_count;
    uint8_t part_substances[ANATOMY_MAX_PARTS];
    uint64_t vital_parts; ///< Bit i: it cannot live without part i.
    InnerMask vital_organs;
    Arena arena;
    struct Armor *armor; ///< Its armour and weak points; see body/attachments/armor.h.
    int armor_count;
    ModelAsset *armor_models[ENEMY_MAX_ARMOR]; ///< Null for those of its own model.
    float armor_overhang; ///< None stands further out from the flesh than this, in the world.
} EnemyType;

/// Matches clips to roles by name; enemy_type_prepare_clips completes it. Null on failure.
EnemyType *enemy_type_create(Assets *assets, const char *name, const CharacterDef *def,
                             Error *error);
void enemy_type_release(Assets *assets, EnemyType *type);
/// Whether a model that it was made from has been saved since.
bool enemy_type_has_changed(const Assets *assets, const EnemyType *type);

/// Whether `name` is the part's own, its zone's, or its own without the side ("forearm").
bool part_matches_name(const Part *part, const char *name);
/// The parts that match `name`.
uint64_t character_parts_named(const Character *character, const char *name);
/// The organs called `name`, with or without their side.
InnerMask character_organs_named(const Character *character, const char *name);
/// The slice called `name`, or NO_SLICE.
int character_slice_named(const Character *character, const char *name);

static inline const Substance *part_substance(const EnemyType *type, int part) {
    return &type->substances[type->part_substances[part]];
}

static inline uint64_t bit(int index) {
    return (uint64_t)1 << (unsigned)index;
}
