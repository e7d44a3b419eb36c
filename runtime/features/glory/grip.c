#include "features/glory/grip.h"

#include "body/family.h"
#include "body/ragdolls/reaction.h"
#include "body/wounds/skin_surface.h"

#include <string.h>

static const float closing_rate = 30;      ///< m/s towards the hand for each metre of gap.
static const float fastest_closing = 7;    ///< m/s: flesh that cannot follow strains, and no more.
static const float fastest_pull = 10;      ///< m/s.
static const float fastest_turn = 25;      ///< rad/s.
static const float share_per_joint = 0.6f; ///< Of the pull, that each next link takes directly.

static float sphere_radius(float volume) {
    return cbrtf(fabsf(volume) * 3 / (4 * PI));
}

/// The largest slice of a part.
static int main_slice(const SlicedModel *sliced, int part, SliceMask among) {
    int best = NO_SLICE;
    float most = -1;
    for (int i = 0; i < sliced->slice_count; i++) {
        const Slice *slice = &sliced->slices[i];
        float volume = slice->is_stump ? 0 : slice->volume;
        if (slice->part != part || !(among & bit(i)) || volume <= most) continue;
        best = i;
        most = volume;
    }
    return best;
}

static bool find_part(Actor *enemy, const char *name, Grip *grip, Error *error) {
    PartPlace place;
    if (!family_find_part(enemy, name, &place, error)) return false;
    const SlicedModel *sliced = actor_character(enemy)->sliced;
    const Flesh *flesh = place.holder->flesh;
    int slice = main_slice(sliced, place.part, flesh->slices);
    grip->slice = slice == NO_SLICE ? flesh->slices : bit(slice);
    grip->part = place.part;
    grip->bone = flesh->parts[place.link].center_bone;
    grip->anchor = grip->center = flesh->parts[place.link].center;
    const Part *part = &actor_anatomy(enemy)->parts[place.part];
    grip->radius = part->radius * actor_size(enemy);
    if (part->zone == ZONE_ARM || part->zone == ZONE_LEG || part->zone == ZONE_TAIL)
        grip->axis = quat_rotate(part->frame.rotation, v3(0, 1, 0));
    return true;
}

bool grip_find(Simulation *sim, Actor *enemy, const char *name, Grip *grip, Error *error) {
    const Character *character = actor_character(enemy);
    InnerMask organs = character_organs_named(character, name);
    int slice = character_slice_named(character, name);
    *grip = (Grip){.enemy = enemy->id};
    if (character_parts_named(character, name) || (!organs && slice == NO_SLICE))
        return find_part(enemy, name, grip, error);
    if (organs) {
        int index = 0;
        while (!(organs & bit(index))) index++;
        const Inner *organ = &character->innards->items[index];
        *grip = (Grip){enemy->id,
                       0,
                       bit(index),
                       organ->part,
                       organ->bone,
                       organ->center,
                       sphere_radius(organ->volume) * actor_size(enemy),
                       .anchor = organ->center};
    } else {
        const Slice *found = &character->sliced->slices[slice];
        *grip = (Grip){enemy->id,
                       bit(slice),
                       0,
                       found->part,
                       character->anatomy->parts[found->part].center_bone,
                       found->center,
                       sphere_radius(found->volume) * actor_size(enemy),
                       .anchor = found->center};
    }
    return grip_holder(sim, grip) || FAIL(error, GORE_STALE_ID, "nothing is left of \"%s\"", name);
}

/// How far the grip's anchor is outside what `holder` has of its slice.
static float anchor_distance(const Actor *holder, const Grip *grip) {
    float least = INFINITY;
    for (int i = 0; i < holder->flesh->hull_count; i++) {
        const FleshHull *hull = &holder->flesh->hulls[i];
        if (hull->inner != NO_INNER || hull->part != grip->part) continue;
        float outside = -INFINITY;
        for (int k = 0; k < hull->hull->plane_count; k++)
            outside = fmaxf(outside, plane_distance(hull->hull->planes[k], grip->anchor));
        least = fminf(least, outside);
    }
    return least;
}

Actor *grip_holder(Simulation *sim, const Grip *grip) {
    Actor *enemy = pool_get(&sim->actors, grip->enemy);
    Actor *holder = enemy ? family_find_holder(enemy, grip->slice, grip->organ) : NULL;
    FOR_EACH_IN_FAMILY(holder ? enemy : NULL, other) {
        if (other != holder && (other->flesh->slices & grip->slice) &&
            family_includes(enemy, other) &&
            anchor_distance(other, grip) < anchor_distance(holder, grip))
            holder = other;
    }
    return holder && grip->bone < actor_anatomy(holder)->skeleton.bone_count ? holder : NULL;
}

bool grip_pose(Simulation *sim, const Grip *grip, float steps_ago, Rigid *pose) {
    Actor *holder = grip_holder(sim, grip);
    if (!holder) return false;
    if (steps_ago > 0) actor_past_skin(sim, holder, steps_ago, sim->scratch_skin);
    const Mat4 *bone = &(steps_ago > 0 ? sim->scratch_skin : actor_skin(sim, holder))[grip->bone];
    *pose = (Rigid){m4_to_rigid(bone).rotation, m4_point(bone, grip->center)};
    return true;
}

/// How far the skin is along a ray from inside the flesh, or 0.
static float skin_depth(const SkinSurface *surface, const Actor *holder, const Grip *grip,
                        Vec3 from, Vec3 way) {
    const float furthest_in_radii = 2.2f;
    SkinPoint first, last;
    if (!skin_surface_cross(surface, from, way, 0, grip->radius * furthest_in_radii, &first, &last))
        return 0;
    // The last crossing takes in a helmet or a coat, unless it is another limb that is in the way.
    return actor_anatomy(holder)->bone_parts[last.bone] == grip->part ? last.distance
                                                                      : first.distance;
}

/// A palm lies across four places round its middle. So it rests on a helmet, and not on the tip of
/// a spike or in the bottom of a slot, and it tilts as the surface does.
GripPatch grip_patch(Simulation *sim, const Grip *grip, Vec3 side) {
    const float palm_radius = 0.04f, steepest_slope = 0.8f;
    Actor *holder = grip_holder(sim, grip);
    Rigid pose;
    SkinSurface surface;
    if (grip->organ || !grip_pose(sim, grip, 0, &pose) || !skin_surface_pose(sim, holder, &surface))
        return (GripPatch){grip->radius, side};
    float spread = fminf(palm_radius, grip->radius / 4);
    float middle = skin_depth(&surface, holder, grip, pose.position, side), depths[2];
    Vec3 axes[2] = {v3_perpendicular(side), v3_cross(side, v3_perpendicular(side))}, normal = side;
    if (middle == 0) middle = grip->radius;
    for (int i = 0; i < 2; i++) {
        float ahead =
            skin_depth(&surface, holder, grip, v3_add_scaled(pose.position, axes[i], spread), side);
        float behind = skin_depth(&surface, holder, grip,
                                  v3_add_scaled(pose.position, axes[i], -spread), side);
        float slope = (ahead - behind) / (2 * spread);
        bool is_smooth = ahead > 0 && behind > 0 && fabsf(slope) < steepest_slope;
        depths[i] = is_smooth ? (ahead + behind) / 2 : middle;
        if (is_smooth) normal = v3_add_scaled(normal, axes[i], -slope);
    }
    float median = glm_clamp(middle, fminf(depths[0], depths[1]), fmaxf(depths[0], depths[1]));
    return (GripPatch){median, glms_vec3_normalize(normal)};
}

void grip_lay_hand(Simulation *sim, Grip *grip, Vec3 point, float girth) {
    Actor *holder = grip_holder(sim, grip);
    if (!holder) return;
    Mat4 into_body = m4_inverse(actor_skin(sim, holder)[grip->bone]);
    grip->anchor = m4_point(&into_body, point);
    grip->girth = girth;
}

static Vec3 at_most(Vec3 v, float limit) {
    return v3_scale(v, limit / fmaxf(v3_length(v), limit));
}

/// Joints alone would take many steps to pass a pull from a light hand to a heavy body.
static void share_pull(Simulation *sim, const Actor *holder, int held, Vec3 change) {
    const Flesh *flesh = holder->flesh;
    float shares[ANATOMY_MAX_PARTS] = {0}, share = 1;
    for (int link = held; link >= 0; link = flesh->parts[link].parent) {
        shares[link] = share;
        share *= share_per_joint;
    }
    for (int link = 0; link < flesh->part_count; link++) {
        if (shares[link] == 0) shares[link] = shares[flesh->parts[link].parent] * share_per_joint;
        physics_add_velocity(sim->physics, (Target){holder->ragdoll, link},
                             v3_scale(change, shares[link]), v3(0, 0, 0));
    }
}

void grip_pull(Simulation *sim, const Grip *grip, Rigid from, Rigid to, float firmness) {
    Actor *holder = grip_holder(sim, grip);
    Error ignored;
    Rigid pose;
    if (!holder || (!holder->limp && !reaction_start(sim, holder, &ignored)) ||
        !grip_pose(sim, grip, 0, &pose)) {
        return;
    }
    int link = flesh_link_of(holder->flesh, grip->part);
    Target target = {holder->ragdoll, link == NO_LINK ? 0 : link};
    RigidBodyState state;
    if (!physics_state(sim->physics, target, &state)) return;

    RigidVelocity flow = rigid_velocity_between(from, to), gap = rigid_velocity_between(pose, from);
    float closing = closing_rate * PHYSICS_STEP_SECONDS;
    Vec3 spin = at_most(v3_add_scaled(flow.spin, gap.spin, closing), fastest_turn);
    spin = v3_lerp(state.spin, spin, firmness);
    Vec3 wanted = v3_add(flow.velocity, at_most(v3_scale(gap.velocity, closing), fastest_closing));
    wanted = v3_add_scaled(at_most(wanted, fastest_pull), sim->gravity, -PHYSICS_STEP_SECONDS);
    Vec3 now = rigid_velocity_at((RigidVelocity){state.pose.position, state.velocity, spin},
                                 pose.position);
    physics_add_velocity(sim->physics, target, v3(0, 0, 0), v3_sub(spin, state.spin));
    share_pull(sim, holder, target.link, v3_sub(wanted, now));
}

/// To `point` from the nearest place on the axis of a link's capsule.
static Vec3 from_axis(Simulation *sim, Actor *actor, int link, Vec3 point) {
    const FleshPart *part = &actor->flesh->parts[link];
    Rigid pose = link_pose(actor_anatomy(actor), part, actor_skin(sim, actor));
    Vec3 local = rigid_point(rigid_inverse(pose), point);
    float half_length = actor_link_shape(actor, link).half_length;
    local.y -= glm_clamp(local.y, -half_length, half_length);
    return quat_rotate(pose.rotation, local);
}

static float link_radius(const Actor *actor, int link) {
    Shape shape = actor_link_shape(actor, link);
    return shape.kind == SHAPE_BOX ? glms_vec3_max(shape.half_extents) : shape.radius;
}

int actor_part_nearest(Simulation *sim, Actor *actor, Vec3 point) {
    int nearest = 0;
    float least = INFINITY;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        float outside = v3_length(from_axis(sim, actor, link, point)) - link_radius(actor, link);
        // Inside several capsules, it is in the one whose own middle is nearest.
        const float tie_break = 0.1f;
        float distance =
            fmaxf(outside, 0) + tie_break * v3_distance(point, actor_link_center(sim, actor, link));
        if (distance >= least) continue;
        least = distance;
        nearest = link;
    }
    return actor->flesh->parts[nearest].part;
}

Vec3 actor_keep_clear(Simulation *sim, Actor *actor, Vec3 point, float clearance) {
    for (int link = 0; link < actor->flesh->part_count; link++) {
        Zone zone = actor_anatomy(actor)->parts[actor->flesh->parts[link].part].zone;
        if (zone != ZONE_HEAD && zone != ZONE_NECK && zone != ZONE_TORSO) continue;
        Vec3 away = from_axis(sim, actor, link, point);
        float lacking = link_radius(actor, link) + clearance - v3_length(away);
        point = v3_add_scaled(point, v3_direction(away, v3(0, 1, 0)), fmaxf(lacking, 0));
    }
    return point;
}
