#include "combat/overlap.h"

/// Shapes this near count as touching. Metres.
static const float touching_distance = 5e-4f;
/// Clips can scale bones, and so hulls, beyond an actor's bounds.
static const float bounds_slack = 1.25f;
enum { MOST_PROJECTIONS = 64 };

/// A box, a segment or a point, which are all boxes, and everything within `radius` of it.
typedef struct RoundedBox {
    Rigid pose;
    Vec3 half_extents;
    float radius;
} RoundedBox;

static Vec3 nearest_in_core(const RoundedBox *box, Vec3 point) {
    Vec3 local = rigid_point(rigid_inverse(box->pose), point);
    return rigid_point(box->pose,
                       v3_min(v3_max(local, v3_negate(box->half_extents)), box->half_extents));
}

typedef struct PosedHull {
    const Hull *hull;
    Mat4 skin, inverse;
} PosedHull;

static Vec3 nearest_in_hull(const PosedHull *posed, Vec3 point) {
    return m4_point(&posed->skin,
                    hull_nearest_point(posed->hull, m4_point(&posed->inverse, point)));
}

/// Alternating projections (Cheney and Goldstein): going to the nearest point of each convex set in
/// turn converges on their nearest pair. Each pair's distance bounds the gap from above. The hull
/// lies behind the plane through its point, so the core's depth along that normal bounds it from
/// below.
static bool touches(const RoundedBox *box, const PosedHull *posed, Vec3 on_hull) {
    float reach = box->radius + touching_distance;
    for (int i = 0; i < MOST_PROJECTIONS; i++) {
        Vec3 in_core = nearest_in_core(box, on_hull);
        on_hull = nearest_in_hull(posed, in_core);
        float distance = v3_distance(in_core, on_hull);
        if (distance <= reach) return true;
        Vec3 normal = v3_scale(v3_sub(in_core, on_hull), 1 / distance);
        Vec3 local_normal = quat_rotate(quat_inverse(box->pose.rotation), normal);
        float gap = v3_dot(v3_sub(box->pose.position, on_hull), normal) -
                    v3_dot(glms_vec3_abs(local_normal), box->half_extents);
        if (gap > reach) return false;
    }
    return true; // No plane parts them: they graze each other.
}

static bool nears(const RoundedBox *box, Vec3 center, float radius) {
    return v3_distance(nearest_in_core(box, center), center) <= box->radius + radius;
}

bool overlap_flesh(Simulation *sim, Actor *actor, const Shape *shape, Rigid pose,
                   FleshOverlap *found) {
    bool is_box = shape->kind == SHAPE_BOX;
    RoundedBox box = {pose, is_box ? shape->half_extents : v3(0, shape->half_length, 0),
                      is_box ? 0 : shape->radius};
    *found = (FleshOverlap){0};
    Sphere bounds = actor_bounds(sim, actor);
    if (!nears(&box, bounds.center, bounds.radius * bounds_slack)) return false;
    const Mat4 *skin = actor_skin(sim, actor);
    float nearest = INFINITY;
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        const FleshHull *hull = &actor->flesh->hulls[i];
        PosedHull posed = {.hull = hull->hull, .skin = skin[hull->bone]};
        Vec3 center = m4_point(&posed.skin, posed.hull->center);
        float radius = posed.hull->radius * glms_vec3_max(glms_decompose_scalev(posed.skin));
        if (!nears(&box, center, radius) || v3_distance(center, pose.position) - radius > nearest)
            continue;
        posed.inverse = m4_inverse(posed.skin);
        Vec3 point = nearest_in_hull(&posed, pose.position);
        float distance = v3_distance(point, pose.position);
        if (!(distance < nearest) || !touches(&box, &posed, point)) continue;
        nearest = distance;
        *found = (FleshOverlap){hull, point};
    }
    return found->hull != NULL;
}
