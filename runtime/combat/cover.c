#include "combat/cover.h"

#include "body/posing/actor_pose.h"

bool cover_find(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit) {
    CastDef ray = {NULL, {quat_identity(), from}, to, GORE_LAYER_SHOTS};
    return physics_cast(physics, &ray, hit, 1) > 0;
}

bool cover_allows_blow(Simulation *sim, Actor *actor, int link, Vec3 target) {
    // Each ray runs outwards from the trunk, so a link inside a wall is found from outside.
    for (; link >= 0; link = actor->flesh->parts[link].parent) {
        Vec3 center = actor_link_center(sim, actor, link);
        CastHit cover;
        if (cover_find(sim->physics, center, target, &cover)) return false;
        target = center;
    }
    return true;
}
