#include "combat/kept_hits.h"

#include "body/posing/actor_pose.h"

#include <gore/health.h>

#include <stdio.h>
#include <string.h>

typedef struct KeptHits {
    uint32_t count; ///< Ever added; `items` is a ring.
    KeptHit items[GORE_MAX_KEPT_HITS];
} KeptHits;

static Rigid bone_pose(Simulation *sim, Actor *actor, const char *name) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    int bone = skeleton->bone_count - 1;
    while (bone > 0 && strcmp(skeleton->bones[bone].name, name) != 0) bone--;
    return m4_to_rigid(&actor_skin(sim, actor)[bone]);
}

bool kept_hits_add(Simulation *sim, Actor *actor, GoreHit *hit, Losses losses) {
    if (!actor->kept_hits) actor->kept_hits = MEMORY_NEW(sim->allocator, KeptHits, 1);
    KeptHits *hits = actor->kept_hits;
    if (!hits) return false;
    hit->id = ++sim->hits_kept;
    KeptHit *kept = &hits->items[hits->count++ % GORE_MAX_KEPT_HITS];
    *kept = (KeptHit){.hit = *hit,
                      .losses = losses,
                      .bone_pose = bone_pose(sim, actor, hit->bone),
                      .facing = actor->facing};
    snprintf(kept->weapon, sizeof kept->weapon, "%s", hit->weapon);
    snprintf(kept->damage_type, sizeof kept->damage_type, "%s", hit->damage_type);
    snprintf(kept->armor, sizeof kept->armor, "%s", hit->armor);
    snprintf(kept->weak_point, sizeof kept->weak_point, "%s", hit->weak_point);
    if (hit->through_count > KEPT_HIT_MAX_THROUGH) kept->hit.through_count = KEPT_HIT_MAX_THROUGH;
    for (uint32_t i = 0; i < kept->hit.through_count; i++) kept->through[i] = hit->through[i];
    return true;
}

KeptHit *kept_hits_find(const Actor *actor, uint32_t id) {
    KeptHits *hits = actor->kept_hits;
    if (!hits) return NULL;
    for (uint32_t i = 0; i < hits->count && i < GORE_MAX_KEPT_HITS; i++) {
        if (hits->items[i].hit.id == id) return &hits->items[i];
    }
    return NULL;
}

static void rotate(GoreVec3 *direction, Quat rotation) {
    *direction = v3_to_public(quat_rotate(rotation, v3_from_public(*direction)));
}

GoreHit kept_hit_recall(Simulation *sim, const KeptHit *kept, Actor *actor, GoreCutDef *cut) {
    GoreHit hit = kept->hit;
    hit.weapon = kept->weapon;
    hit.damage_type = kept->damage_type;
    hit.armor = kept->armor;
    hit.weak_point = kept->weak_point;
    hit.through = kept->through;
    *cut = kept->cut;
    Rigid motion = rigid_multiply(bone_pose(sim, actor, hit.bone), rigid_inverse(kept->bone_pose));
    GoreVec3 *points[] = {&hit.point, &cut->point, hit.exits ? &hit.exit_point : NULL};
    for (int i = 0; i < COUNT_OF(points) && points[i]; i++)
        *points[i] = v3_to_public(rigid_point(motion, v3_from_public(*points[i])));
    rotate(&hit.normal, motion.rotation);
    rotate(&cut->normal, motion.rotation);
    Quat turn = quat_about(actor->facing - kept->facing, v3(0, 1, 0));
    rotate(&hit.direction, turn);
    rotate(&hit.impulse, turn);
    return hit;
}
