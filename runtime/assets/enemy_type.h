// What the runtime needs of an enemy's definition. Its rules and handlers stay with the scripts.
#pragma once

#include "animation/roles.h"
#include "assets/assets.h"

enum { NAME_CAPACITY = 64 };

/// A clip as evenly spaced poses, from its start to its end; see drawn_pose.h.
typedef struct BakedClip {
    const Clip *clip;
    const struct BakedClip *next;
    const Mat4 *skins; ///< Frame by frame, a matrix for each bone.
    const Sphere *bounds;
    int frame_count;
} BakedClip;

/// Immutable once it is filled in, but for the clips that it bakes, and shared by its actors.
typedef struct EnemyType {
    int ref_count;
    char name[NAME_CAPACITY];
    Character *character;
    const Clip *roles[ROLE_COUNT]; ///< Play them through enemy_type_clip.
    float health;
    float walk_speed; ///< At which its walk clip keeps its feet planted.
    Vec3 tint, blood_color;
    uint64_t vital_parts; ///< Bit i: it cannot live without part i.
    InnerMask vital_organs;
    const BakedClip *baked_clips;
    Arena arena; ///< Holds them.
} EnemyType;

/// Matches clips to roles by name. Null on failure.
EnemyType *enemy_type_create(Assets *assets, const char *name, const CharacterDef *def,
                             Error *error);
void enemy_type_release(Assets *assets, EnemyType *type);

/// Whether `name` is the part's own, its zone's, or its own without the side ("forearm").
bool part_matches_name(const Part *part, const char *name);
/// The parts that match `name`.
uint64_t character_parts_named(const Character *character, const char *name);
/// The organs called `name`, with or without their side.
InnerMask character_organs_named(const Character *character, const char *name);
/// The slice called `name`, or NO_SLICE.
int character_slice_named(const Character *character, const char *name);

static inline uint64_t bit(int index) {
    return (uint64_t)1 << (unsigned)index;
}
