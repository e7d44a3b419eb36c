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
    return (Mount){actor->id,       actor->flesh->volume, stump->part,  stump->bone,
                   stump_id(stump), stump->center,        stump->normal};
}

Mount mount_on_link(Simulation *sim, Actor *actor, int link) {
    const FleshPart *part = &actor->flesh->parts[link];
    Mount mount = {.actor = actor->id,
                   .holder_volume = actor->flesh->volume,
                   .part = part->part,
                   .bone = part->center_bone};
    mount_move(sim, &mount, actor, actor_link_center(sim, actor, link), v3(0, 1, 0));
    return mount;
}

int actor_nearest_link(Simulation *sim, Actor *actor, Vec3 point) {
    int nearest = 0;
    float least = INFINITY;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        float distance = v3_distance(actor_link_center(sim, actor, link), point);
        if (distance >= least) continue;
        least = distance;
        nearest = link;
    }
    return nearest;
}

/// How far the mount is from the actor's flesh, in body space; INFINITY if it cannot be there.
static float distance_to_flesh(const Actor *actor, const Mount *mount) {
    const Flesh *flesh = actor->flesh;
    if (mount->stump) return flesh_stump(flesh, mount->stump) ? 0 : INFINITY;
    float least = INFINITY;
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        // An organ counts only for a mount that was put on it when it was already loose.
        bool counts =
            hull->inner == NO_INNER || (!flesh->slices && handle_equal(actor->id, mount->actor));
        if (counts && hull->part == mount->part)
            least = fminf(least, v3_distance(hull->hull->center, mount->point));
    }
    return least;
}

Actor *mount_holder(Simulation *sim, Mount *mount) {
    Actor *last = pool_get(&sim->actors, mount->actor), *nearest = NULL;
    if (!last || last->flesh->volume == mount->holder_volume) return last;
    float least = INFINITY;
    FOR_EACH_IN_FAMILY(last, actor) {
        float distance =
            handle_equal(actor->origin, last->origin) ? distance_to_flesh(actor, mount) : INFINITY;
        if (distance >= least) continue;
        least = distance;
        nearest = actor;
        if (least == 0) break;
    }
    if (!nearest) return NULL;
    mount->actor = nearest->id;
    mount->holder_volume = nearest->flesh->volume;
    return nearest;
}

Mat4 mount_matrix(Simulation *sim, const Mount *mount, Actor *holder, float steps_ago) {
    // A reload may have given the actor another skeleton.
    bool exists = mount->bone < actor_anatomy(holder)->skeleton.bone_count;
    return actor_bone_skin(sim, holder, exists ? mount->bone : 0, steps_ago);
}

void mount_move(Simulation *sim, Mount *mount, Actor *holder, Vec3 point, Vec3 direction) {
    Mat4 into_body = m4_inverse(mount_matrix(sim, mount, holder, 0));
    Vec3 local = m4_point(&into_body, point);
    // A clip may have scaled the bone to nothing.
    if (v3_is_finite(local)) mount->point = local;
    mount->direction = v3_direction(m4_direction(&into_body, direction), v3(0, 1, 0));
}
