#include "effects/particles/mount.h"

uint32_t stump_id(const Stump *stump) {
    uint64_t hash = hash_bytes(&stump->center, sizeof stump->center, 0);
    return (uint32_t)hash_bytes(&stump->normal, sizeof stump->normal, hash) | 1U;
}

const Stump *flesh_stump(const Flesh *flesh, uint32_t id) {
    for (int i = 0; i < flesh->stump_count; i++)
        if (stump_id(&flesh->stumps[i]) == id) return &flesh->stumps[i];
    return NULL;
}

Mount mount_on_stump(const Actor *actor, const Stump *stump) {
    return (Mount){actor->id,       actor->origin, stump->part,  stump->bone,
                   stump_id(stump), stump->center, stump->normal};
}

Mount mount_on_link(Stage *stage, Actor *actor, int link) {
    const FleshPart *part = &actor->flesh->parts[link];
    Mount mount = {
        .actor = actor->id, .origin = actor->origin, .part = part->part, .bone = part->center_bone};
    mount_move(stage, &mount, actor, actor_link_center(stage, actor, link), v3(0, 1, 0));
    return mount;
}

int actor_nearest_link(Stage *stage, Actor *actor, Vec3 point) {
    int nearest = 0;
    float least = INFINITY;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        float distance = v3_distance(actor_link_center(stage, actor, link), point);
        if (distance >= least) continue;
        least = distance;
        nearest = link;
    }
    return nearest;
}

static bool holds(const Actor *actor, const Mount *mount) {
    return mount->stump ? flesh_stump(actor->flesh, mount->stump) != NULL
                        : flesh_link_of(actor->flesh, mount->part) != NO_LINK;
}

Actor *mount_holder(Stage *stage, Mount *mount) {
    Actor *last = pool_get(&stage->actors, mount->actor);
    if (!last || holds(last, mount)) return last;
    FOR_EACH_ACTOR(stage, actor) {
        // A loose organ lies in a part, but is not that part.
        if (!handle_equal(actor->origin, mount->origin) || !actor->flesh->slices ||
            !holds(actor, mount))
            continue;
        mount->actor = actor->id;
        return actor;
    }
    return NULL;
}

Mat4 mount_matrix(Stage *stage, const Mount *mount, Actor *holder, float steps_ago) {
    // A reload may have given the actor another skeleton.
    if (mount->bone >= actor_anatomy(holder)->skeleton.bone_count)
        return actor_skin(stage, holder)[0];
    if (steps_ago <= 0) return actor_skin(stage, holder)[mount->bone];
    actor_past_skin(stage, holder, steps_ago, stage->spare_skin);
    return stage->spare_skin[mount->bone];
}

void mount_move(Stage *stage, Mount *mount, Actor *holder, Vec3 point, Vec3 direction) {
    Mat4 into_body = m4_inverse(mount_matrix(stage, mount, holder, 0));
    Vec3 local = m4_point(&into_body, point);
    // A clip may have scaled the bone to nothing.
    if (v3_is_finite(local)) mount->point = local;
    mount->direction = v3_direction(m4_direction(&into_body, direction), v3(0, 1, 0));
}
