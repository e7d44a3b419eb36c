#include "combat/kept_hits.h"

#include <gore/health.h>

#include <stdio.h>

typedef struct KeptHits {
    uint64_t character_key;
    uint32_t count; ///< Ever added; `items` is a ring.
    KeptHit items[GORE_MAX_KEPT_HITS];
} KeptHits;

static Rigid placement_of(const Actor *actor) {
    return (Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position};
}

bool kept_hits_add(Simulation *sim, Actor *actor, GoreHit *hit, Losses losses) {
    if (!actor->kept_hits) actor->kept_hits = MEMORY_NEW(sim->allocator, KeptHits, 1);
    KeptHits *hits = actor->kept_hits;
    if (!hits) return false;
    if (hits->character_key != actor_character(actor)->key) hits->count = 0;
    hits->character_key = actor_character(actor)->key;
    hit->id = ++sim->hits_kept;
    KeptHit *kept = &hits->items[hits->count++ % GORE_MAX_KEPT_HITS];
    *kept = (KeptHit){.hit = *hit, .losses = losses, .placement = placement_of(actor)};
    snprintf(kept->weapon, sizeof kept->weapon, "%s", hit->weapon);
    snprintf(kept->damage_type, sizeof kept->damage_type, "%s", hit->damage_type);
    if (hit->through_count > KEPT_HIT_MAX_THROUGH) kept->hit.through_count = KEPT_HIT_MAX_THROUGH;
    for (uint32_t i = 0; i < kept->hit.through_count; i++) kept->through[i] = hit->through[i];
    return true;
}

KeptHit *kept_hits_find(const Actor *actor, uint32_t id) {
    KeptHits *hits = actor->kept_hits;
    if (!hits || hits->character_key != actor_character(actor)->key) return NULL;
    for (uint32_t i = 0; i < hits->count && i < GORE_MAX_KEPT_HITS; i++) {
        if (hits->items[i].hit.id == id) return &hits->items[i];
    }
    return NULL;
}

GoreHit kept_hit_recall(const KeptHit *kept, const Actor *actor, GoreCutDef *cut) {
    GoreHit hit = kept->hit;
    hit.weapon = kept->weapon;
    hit.damage_type = kept->damage_type;
    hit.through = kept->through;
    *cut = kept->cut;
    Rigid motion = rigid_multiply(placement_of(actor), rigid_inverse(kept->placement));
    GoreVec3 *points[] = {&hit.point, &cut->point, hit.exits ? &hit.exit_point : NULL};
    GoreVec3 *directions[] = {&hit.normal, &hit.direction, &hit.impulse, &cut->normal};
    for (int i = 0; i < COUNT_OF(points) && points[i]; i++)
        *points[i] = v3_to_public(rigid_point(motion, v3_from_public(*points[i])));
    for (int i = 0; i < COUNT_OF(directions); i++)
        *directions[i] = v3_to_public(quat_rotate(motion.rotation, v3_from_public(*directions[i])));
    return hit;
}
