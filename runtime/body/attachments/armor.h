// Armour and weak points: attachments that an enemy's definition gives to all its actors, with a
// hit volume and health of their own.
#pragma once

#include "body/attachments/attachments.h"

enum { MAX_DAMAGE_SHARES = 16 };

/// A number from 0 to 1 for each damage type.
typedef struct DamageShares {
    struct {
        const char *damage_type;
        float share;
    } items[MAX_DAMAGE_SHARES];
    int count;
    float other;
} DamageShares;

/// What the script says; see docs/designers/armor.md.
typedef struct ArmorDef {
    const char *name;
    bool is_weak_point;
    const char *model, *mesh, *bone, *hand;
    const char *const *covers;
    int cover_count;
    Vec3 offset;
    Quat rotation;
    float scale, mass, health, radius, weight;
    Vec3 glow;
    DamageShares resistance, protection;
} ArmorDef;

/// It lives in its enemy type's arena.
typedef struct Armor {
    Attachment fresh; ///< As an actor first wears it.
    bool is_weak_point;
    /// Its hit volume is its model's triangles; or else these parts; or else a sphere at its
    /// socket.
    uint64_t covers;
    float radius;            ///< In body space.
    bool is_skinned;         ///< Its vertices follow the wearer's bones by their own weights.
    float weight;            ///< Multiplies the weight of a hit on a weak point.
    DamageShares resistance; ///< Of a hit's damage: what it shrugs off,
    DamageShares protection; ///< and what it keeps from its wearer.
    Vec3 glow;
    const GoreMesh *mesh; ///< With `ranges`, what is drawn for it; null for nothing.
    const GoreMeshRange *ranges;
    int range_count;
    GoreMesh dent_mesh; ///< See dents.h.
} Armor;

float damage_share(const DamageShares *shares, const char *damage_type);
/// False for a weak point, and for armour that gives no protection from this.
bool armor_stops(const Attachment *attachment, const char *damage_type);
/// The same, but true for a weak point.
bool armor_meets(const Attachment *attachment, const char *damage_type);

/// Adds one to the type, whose `armor` has room for it.
bool enemy_type_add_armor(Assets *assets, EnemyType *type, const ArmorDef *def, Error *error);
const Armor *enemy_type_armor(const EnemyType *type, const char *name);

/// Gives an enemy whatever its type declares and it has never had. False if memory ran out.
bool actor_wear_armor(Simulation *sim, Actor *actor);
/// Makes it an instance of `armor`, with the share of its health that it had.
void attachment_redeclare(Simulation *sim, Attachment *attachment, const Armor *armor);
/// After a body has come apart: armour falls off one that has little left of the part beneath it.
void actor_drop_unsupported_armor(Simulation *sim, Actor *actor);
