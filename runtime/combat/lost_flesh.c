#include "combat/lost_flesh.h"

/// A bullet that passes this near to flesh grazes it, so it cannot slip down the track of another
/// like it. Metres.
static const float graze_distance = 0.02f;
static const float bared_organ_margin = 0.025f; ///< Metres.
/// A limb parts where less than this share of its cross-section is left.
static const float least_cross_section = 0.2f;
/// Until a part has lost this share of its flesh, it cannot have been eaten through.
static const float least_loss = 0.02f;

/// Tries four parallel rays round one that met no flesh.
static bool grazes(Crossing *crossing, Vec3 origin, Vec3 way) {
    Vec3 axis = v3_direction(way, v3(0, 0, 1));
    Vec3 aside = v3_scale(v3_perpendicular(axis), graze_distance / actor_size(crossing->actor));
    for (int i = 0; i < 4; i++, aside = v3_cross(axis, aside)) {
        float near = crossing->enter, far = crossing->exit;
        if (!wound_volume_trim(crossing->actor->volume, v3_add(origin, aside), way, &near, &far) ||
            (near == crossing->enter && far == crossing->exit &&
             !wound_volume_is_flesh(crossing->actor->volume,
                                    v3_add_scaled(v3_add(origin, aside), way, (near + far) / 2))))
            continue;
        crossing->enter = crossing->exit = near;
        return true;
    }
    return false;
}

bool lost_flesh_trims(Crossing *crossing, Vec3 origin, Vec3 way) {
    const WoundVolume *volume = crossing->actor->volume;
    if (!volume || crossing->hull->inner != NO_INNER ||
        !(volume->owners & bit(crossing->hull->part)))
        return true;
    return wound_volume_trim(volume, origin, way, &crossing->enter, &crossing->exit) ||
           grazes(crossing, origin, way);
}

float lost_flesh_margin(const Actor *actor, const FleshHull *hull) {
    bool is_bared = actor->volume && hull->inner != NO_INNER &&
                    actor->volume->bared & bit(hull->inner) &&
                    actor_character(actor)->innards->items[hull->inner].kind == INNER_ORGAN;
    return is_bared ? bared_organ_margin : 0;
}

/// The bone that carries a part's flesh at a point, if the actor still has that flesh; or -1.
static int bone_holding(const Flesh *flesh, int part, Vec3 point, float clearance) {
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        if (hull->part == part && hull->inner == NO_INNER &&
            v3_distance(hull_nearest_point(hull->hull, point), point) <= clearance)
            return hull->bone;
    }
    return -1;
}

bool lost_flesh_parts_limb(Simulation *sim, Actor *actor, int part, GoreCutDef *cut) {
    if (part == NO_PART || wound_volume_lost_share(actor->volume, part) < least_loss) return false;
    const Part *limb = &actor_anatomy(actor)->parts[part];
    Vec3 point = limb->center, axis = v3_direction(v3_sub(limb->tip, limb->pivot), v3(0, 1, 0));
    // A head parts only at its neck.
    Vec3 end = limb->zone == ZONE_HEAD ? v3_lerp(limb->pivot, limb->tip, 0.5f) : limb->tip;
    if (limb->zone == ZONE_TORSO ||
        wound_volume_thinnest(actor->volume, part, limb->pivot, end, &point) >= least_cross_section)
        return false;
    // If the flesh ends just beyond the place, it has parted there already.
    float cell = actor->volume->grid->cell_size;
    int bone = bone_holding(actor->flesh, part, point, cell);
    for (int side = -1; side <= 1 && bone >= 0; side += 2) {
        Vec3 beyond = v3_add_scaled(point, axis, (float)side * limb->radius);
        if (flesh_grid_owner(actor->volume->grid, beyond) == part &&
            bone_holding(actor->flesh, part, beyond, cell) < 0)
            return false;
    }
    if (bone < 0) return false;
    const Mat4 *skin = &actor_skin(sim, actor)[bone];
    *cut = (GoreCutDef){.point = v3_to_public(m4_point(skin, point)),
                        .normal = v3_to_public(m4_direction(skin, axis)),
                        .reach = cell * actor_size(actor),
                        .ragged = true};
    return true;
}
