#include "body/wounds/wounds.h"

#include <string.h>

/// In metres.
static const float default_radius[] = {
    [GORE_WOUND_HOLE] = 0.015f, [GORE_WOUND_GASH] = 0.12f, [GORE_WOUND_CAVITY] = 0.07f};
/// Each kind's radii, as multiples of the radius asked for.
static const Vec3 proportions[] = {[GORE_WOUND_HOLE] = {{1, 1, 1.5f}},
                                   [GORE_WOUND_GASH] = {{1, 0.14f, 0.3f}},
                                   [GORE_WOUND_CAVITY] = {{1, 1, 1}}};
/// The cavity that stands in for a cap is shallow.
static const Vec3 joint_proportions = {{1, 1, 0.5f}};
/// Blood spreads this far beyond a wound, so a piece keeps those that are this near to it.
static const float blood_margin = 0.05f;

/// The cavity that an organ leaves is this many times its radius.
static const float organ_clearance = 1.2f;

static void remove_wound(Actor *actor, int index) {
    actor->wound_count--;
    memmove(actor->wounds + index, actor->wounds + index + 1,
            (size_t)(actor->wound_count - index) * sizeof(GoreWound));
}

static void keep_wound(Simulation *sim, Actor *actor, GoreWound wound) {
    if (!actor->wounds)
        actor->wounds = MEMORY_NEW(&sim->blocks.allocator, GoreWound, GORE_MAX_WOUNDS);
    if (!actor->wounds) return;
    if (actor->wound_count == GORE_MAX_WOUNDS) {
        int smallest = 0;
        for (int i = 1; i < actor->wound_count; i++) {
            if (actor->wounds[i].radii.x < actor->wounds[smallest].radii.x) smallest = i;
        }
        remove_wound(actor, smallest);
    }
    actor->wounds[actor->wound_count++] = wound;
    actor->damaged = true;
}

static GoreWound shape_wound(GoreWoundKind kind, Vec3 center, Vec3 normal, Vec3 along, Vec3 radii) {
    Vec3 across = v3_direction(v3_cross(normal, along), v3_perpendicular(normal));
    Quat turn = quat_from_axes(v3_cross(across, normal), across);
    return (GoreWound){v3_to_public(center), quat_to_public(turn), v3_to_public(radii), kind};
}

void actor_add_wound(Simulation *sim, Actor *actor, const SkinPoint *at, GoreWoundKind kind,
                     float radius, Vec3 along) {
    Quat into_body = quat_inverse(m4_to_rigid(&actor_skin(sim, actor)[at->bone]).rotation);
    keep_wound(sim, actor,
               shape_wound(kind, at->body_position, at->body_normal, quat_rotate(into_body, along),
                           v3_scale(proportions[kind], radius / actor_size(actor))));
}

bool actor_wound(Simulation *sim, Actor *actor, const GoreWoundDef *def, Error *error) {
    SkinSurface surface;
    SkinPoint at;
    if (!skin_surface_pose(sim, actor, &surface)) return FAIL_MEMORY(error);
    if (!skin_surface_nearest(&surface, v3_from_public(def->point), &at)) return true;
    actor_add_wound(sim, actor, &at, (GoreWoundKind)def->kind,
                    def->has_radius ? def->radius : default_radius[def->kind],
                    v3_from_public(def->along));
    return true;
}

void actor_wound_for_organ(Simulation *sim, Actor *actor, const Flesh *organ) {
    // It leaves through the front, and the cavity reaches from the skin back to where it lay.
    const FleshPart *link = &organ->parts[0];
    const Mat4 *skin = &actor_skin(sim, actor)[link->center_bone];
    float radius = cbrtf(organ->volume * 3 / (4 * PI)) * organ_clearance;
    const Part *part = &actor_anatomy(actor)->parts[link->part];
    SkinSurface surface;
    SkinPoint inner, outer;
    if (!skin_surface_pose(sim, actor, &surface) ||
        !skin_surface_cross(&surface, m4_point(skin, link->center),
                            v3_direction(m4_column(skin, 2), v3(0, 0, 1)), 0,
                            2 * part->radius * actor_size(actor), &inner, &outer)) {
        return;
    }
    Vec3 radii = v3(radius, radius, fmaxf(radius, inner.distance / actor_size(actor) + radius / 2));
    keep_wound(
        sim, actor,
        shape_wound(GORE_WOUND_CAVITY, inner.body_position, v3(0, 0, 1), v3(1, 0, 0), radii));
}

void actor_wound_at_joints(Simulation *sim, Actor *actor) {
    for (int i = 0; i < actor->flesh->stump_count; i++) {
        const Stump *stump = &actor->flesh->stumps[i];
        if (!stump->fresh || stump->wound_radius == 0) continue;
        keep_wound(sim, actor,
                   shape_wound(GORE_WOUND_CAVITY, stump->wound_center, stump->normal, v3(0, 0, 0),
                               v3_scale(joint_proportions, stump->wound_radius)));
    }
}

static bool hull_is_within(const Hull *hull, Vec3 point, float reach) {
    if (v3_distance(hull->center, point) > hull->radius + reach) return false;
    for (int i = 0; i < hull->plane_count; i++) {
        if (plane_distance(hull->planes[i], point) > reach) return false;
    }
    return true;
}

void actor_drop_distant_wounds(Actor *actor) {
    for (int i = actor->wound_count - 1; i >= 0; i--) {
        const GoreWound *wound = &actor->wounds[i];
        float reach = fmaxf(wound->radii.x, wound->radii.z) + blood_margin;
        bool near = false;
        for (int h = 0; !near && actor->flesh->slices && h < actor->flesh->hull_count; h++) {
            near =
                hull_is_within(actor->flesh->hulls[h].hull, v3_from_public(wound->center), reach);
        }
        if (!near) remove_wound(actor, i);
    }
}
