// The latest hits on an enemy whose health the host keeps. The host may name any of them as the
// killing blow, so each is kept with what it would have done.
#pragma once

#include "combat/damage.h"

enum { KEPT_HIT_MAX_THROUGH = 24 };

typedef struct KeptHit {
    GoreHit hit; ///< Read it through `kept_hit_recall`.
    Losses losses;
    GoreCutDef cut;  ///< A blade's; its reach is 0 if there is none.
    Rigid bone_pose; ///< Of the bone that it struck, at the time.
    float facing;    ///< Of the enemy, at the time.
    /// Copies, since a reload can come between. All other names belong to the character, so a
    /// change of body drops the kept hits.
    char weapon[NAME_CAPACITY], damage_type[NAME_CAPACITY];
    char armor[NAME_CAPACITY], weak_point[NAME_CAPACITY];
    const char *through[KEPT_HIT_MAX_THROUGH];
} KeptHit;

static inline bool host_keeps_health(const Actor *actor) {
    return actor->alive && actor->type->host_health;
}

/// Gives `hit` its id, and keeps it in place of the actor's oldest. False if memory ran out.
bool kept_hits_add(Simulation *sim, Actor *actor, GoreHit *hit, Losses losses);
/// Null if the actor has no such hit.
KeptHit *kept_hits_find(const Actor *actor, uint32_t id);
/// The hit and its cut, carried along with the bone that they struck. The blow's direction turns
/// only with the enemy, since a swinging arm should not decide which way the body falls.
GoreHit kept_hit_recall(Simulation *sim, const KeptHit *kept, Actor *actor, GoreCutDef *cut);
