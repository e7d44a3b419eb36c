#include "body/wounds/body_spot.h"

#include "body/family.h"
#include "body/posing/actor_pose.h"

BodySpot body_spot_of_link(Actor *actor, int link) {
    const FleshPart *held = &actor->flesh->parts[link];
    return (BodySpot){actor, held->part, held->center};
}

BodySpot body_spot_near(Simulation *sim, Actor *actor, Vec3 point) {
    const Flesh *flesh = actor->flesh;
    const Mat4 *skin = actor_skin(sim, actor);
    BodySpot nearest = body_spot_of_link(actor, 0);
    float least = INFINITY;
    for (const FleshHull *each = flesh->hulls; each < flesh->hulls + flesh->hull_count; each++) {
        if (each->inner != NO_INNER && flesh->slices) continue;
        const Hull *hull = each->hull;
        float apart = v3_distance(m4_point(&skin[each->bone], hull->center), point);
        if (apart / actor_size(actor) - hull->radius > least) continue;
        Mat4 inward = m4_inverse(skin[each->bone]);
        Vec3 place = m4_point(&inward, point);
        if (!v3_is_finite(place)) continue; // Its bone is scaled to nothing.
        float outside = -INFINITY;
        for (int i = 0; i < hull->plane_count; i++)
            outside = fmaxf(outside, plane_distance(hull->planes[i], place));
        if (outside >= least) continue;
        least = outside;
        nearest = (BodySpot){actor, each->part, place};
    }
    return nearest;
}

bool body_spot_find(Simulation *sim, Actor *actor, const GoreSpotDef *def, BodySpot *spot,
                    Error *error) {
    PartPlace place = {actor, 0, 0};
    for (int link = 1; link < actor->flesh->part_count; link++) {
        if (actor->flesh->parts[link].mass > actor->flesh->parts[place.link].mass)
            place.link = link;
    }
    if (def->part && !family_find_part_or_stump(actor, def->part, &place, error)) return false;
    *spot = def->has_point ? body_spot_near(sim, place.holder, v3_from_public(def->point))
                           : body_spot_of_link(place.holder, place.link);
    return true;
}
