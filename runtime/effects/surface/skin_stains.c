// Stains on bodies. They are kept in the bind pose, and run over the hulls the way that is down in
// the pose of the moment. Lengths are in metres.
#include "effects/surface/actor_blood.h"
#include "effects/surface/beads.h"
#include "effects/surface/splats.h"

#include <string.h>

/// The share of a new stain's radius that counts when it merges into an old one, which it overlaps.
static const float merged_radius_share = 0.6f;
/// The share of its speed along the skin that a drop keeps as it falls off.
static const float runoff_speed_share = 0.2f;
/// The share of the way to a hull's normal that a trickle's turns in each move.
static const float normal_blend = 0.15f;
/// The radius at which a trail carries on in a new stain, as a share of `trail_width`.
static const float continued_width_share = 0.7f;
static const float smallest_radius = 0.008f, largest_radius = 0.085f;
/// Skin and cloth hold a thicker film than stone.
static const float skin_film = 0.0004f, trail_width = 0.015f;
static const float least_trickle = 0.1f * MILLILITRE, largest_trickle = 4 * MILLILITRE;
/// Metres a second, for a millilitre on upright skin.
static const float trickle_speed = 0.13f;
/// A trail is a straight line, so it ends at this length, or once the skin has turned this far.
static const float longest_trail = 0.4f, least_alignment = 0.45f;
/// The sine of the overhang from which blood drips.
static const float dripping_overhang = 0.6f;
/// How far from a trickle the skin is looked for.
static const float skin_reach = 0.04f;
/// Once there is no room for more, a stain grows to take in the blood that lands this near to it.
static const float crowded_reach = 0.1f;

void actor_drip(LevelBlood *level, Actor *actor, int bone, Drop drop) {
    const Flesh *flesh = actor->flesh;
    int link = 0;
    for (int i = 0; i < flesh->hull_count; i++)
        if (flesh->hulls[i].bone == bone) link = flesh_link_of(flesh, flesh->hulls[i].part);
    Vec3 inside = actor_link_center(level->sim, actor, link == NO_LINK ? 0 : link);
    CastHit hit;
    if (physics_cast_ray(level->sim->physics, inside, drop.position, &hit))
        level_blood_land(level, &hit, drop);
    else
        bead_start_falling(level, drop);
}

/// The stain that takes in `fresh`, which is a new one if none is near.
static int place_stain(ActorBlood *blood, GoreStain fresh) {
    int nearest = 0, smallest = 0;
    float gap = INFINITY;
    for (int i = 0; i < blood->stain_count; i++) {
        const GoreStain *stain = &blood->stains[i];
        float distance = v3_distance(v3_from_public(stain->start), v3_from_public(fresh.start));
        if (distance - stain->radius < gap) gap = distance - stain->radius, nearest = i;
        if (stain->radius < blood->stains[smallest].radius) smallest = i;
    }
    bool full = blood->stain_count == GORE_MAX_STAINS;
    if (gap < fresh.radius ||
        (full && (gap < crowded_reach || fresh.radius <= blood->stains[smallest].radius))) {
        GoreStain *stain = &blood->stains[nearest];
        stain->radius =
            fminf(hypotf(stain->radius, merged_radius_share * fresh.radius), largest_radius);
        stain->wetness = 1;
        return nearest;
    }
    int index = full ? smallest : blood->stain_count++;
    if (full) blood->dried += blood->trickles[index].volume;
    blood->stains[index] = fresh;
    blood->trickles[index] = (Trickle){.bone = -1};
    return index;
}

void skin_stain(ActorBlood *blood, LevelBlood *level, Actor *actor, int bone, Vec3 normal,
                Drop drop) {
    Mat4 inward = m4_inverse(actor_skin(level->sim, actor)[bone]);
    Vec3 point = m4_point(&inward, drop.position);
    Vec3 facing = v3_direction(m4_direction(&inward, normal), v3(0, 0, 1));
    float radius = fmaxf(splat_radius(drop, fabsf(v3_dot(drop.velocity, normal))), smallest_radius);
    GoreVec3 start = v3_to_public(point);
    Trickle *trickle = &blood->trickles[place_stain(
        blood, (GoreStain){start, start, v3_to_public(facing), radius, 1})];
    if (trickle->bone < 0) *trickle = (Trickle){.normal = facing, .bone = bone};
    blood->worn = drop.liquid;

    float held = fminf(PI * radius * radius * skin_film / 4, drop.volume);
    float running = glm_clamp(largest_trickle - trickle->volume, 0, drop.volume - held);
    blood->dried += held;
    trickle->volume += running;
    drop.volume = fmaxf(drop.volume - held - running, 0);
    drop.velocity = v3_scale(v3_without(drop.velocity, normal), runoff_speed_share);
    if (drop.volume > 0) actor_drip(level, actor, bone, drop);
}

const FleshHull *skin_nearest_hull(const Flesh *flesh, Vec3 point, Plane *face) {
    const FleshHull *nearest = NULL;
    float least = INFINITY;
    for (const FleshHull *hull = flesh->hulls; hull < flesh->hulls + flesh->hull_count; hull++) {
        const Hull *shape = hull->hull;
        if (hull->inner != NO_INNER || v3_distance(shape->center, point) - shape->radius > least)
            continue;
        const Plane *outermost = shape->planes;
        float outside = -INFINITY;
        for (const Plane *plane = shape->planes; plane < shape->planes + shape->plane_count;
             plane++)
            if (plane_distance(*plane, point) > outside)
                outside = plane_distance(*plane, point), outermost = plane;
        if (outside >= least) continue;
        least = outside;
        nearest = hull;
        *face = *outermost;
    }
    return nearest;
}

/// Moves `point` to the surface of the hulls. False if there is none near.
static bool find_skin(const Flesh *flesh, Vec3 *point, Trickle *trickle) {
    Plane face;
    const FleshHull *hull = skin_nearest_hull(flesh, *point, &face);
    if (!hull || plane_distance(face, *point) > skin_reach) return false;
    *point = v3_add_scaled(*point, face.normal, -plane_distance(face, *point));
    trickle->bone = hull->bone;
    // Gently, as a hull has corners where the skin has none.
    trickle->normal =
        v3_direction(v3_lerp(trickle->normal, face.normal, normal_blend), face.normal);
    return true;
}

/// Hands a trickle on to a new stain that starts where its own ends. False if there is no room.
static bool continue_trail(ActorBlood *blood, int index) {
    if (blood->stain_count == GORE_MAX_STAINS) return false;
    Trickle *trickle = &blood->trickles[index];
    GoreVec3 end = blood->stains[index].end;
    blood->stains[blood->stain_count] = (GoreStain){end, end, v3_to_public(trickle->normal),
                                                    trail_width * continued_width_share, 1};
    blood->trickles[blood->stain_count++] = *trickle;
    trickle->volume = 0;
    trickle->continued = true;
    return true;
}

/// Moves the stain's end on. False if the blood can follow this stain no further.
static bool run_trickle(ActorBlood *blood, const Flesh *flesh, int index, Vec3 down) {
    GoreStain *stain = &blood->stains[index];
    Trickle *trickle = &blood->trickles[index];
    if (trickle->continued || v3_dot(trickle->normal, down) > dripping_overhang) return false;
    float speed = trickle_speed * sqrtf(trickle->volume / MILLILITRE) / blood->worn.viscosity;
    Vec3 way = v3_direction(v3_without(down, trickle->normal), v3_perpendicular(trickle->normal));
    Vec3 end = v3_add_scaled(v3_from_public(stain->end), way, speed * PHYSICS_STEP_SECONDS);
    if (!find_skin(flesh, &end, trickle)) return false;
    if (v3_distance(end, v3_from_public(stain->start)) > longest_trail ||
        v3_dot(trickle->normal, v3_from_public(stain->normal)) < least_alignment)
        return continue_trail(blood, index);
    stain->end = v3_to_public(end);
    float left = fminf(speed * PHYSICS_STEP_SECONDS * trail_width * skin_film, trickle->volume);
    trickle->volume -= left;
    blood->dried += left;
    return true;
}

void skin_stains_step(ActorBlood *blood, LevelBlood *level, Actor *actor) {
    for (int i = 0; i < blood->stain_count; i++) {
        GoreStain *stain = &blood->stains[i];
        Trickle *trickle = &blood->trickles[i];
        stain->wetness = fmaxf(stain->wetness - PHYSICS_STEP_SECONDS / level->drying_time, 0);
        // A reload may have given the actor a body with fewer bones.
        if (trickle->bone >= actor_anatomy(actor)->skeleton.bone_count) trickle->bone = 0;
        if (trickle->volume < least_trickle) continue;
        Mat4 skin = actor_bone_skin(level->sim, actor, trickle->bone, 0);
        Vec3 down = quat_rotate(quat_inverse(m4_to_rigid(&skin).rotation), v3_negate(level->up));
        if (run_trickle(blood, actor->flesh, i, down)) continue;
        Drop drop = {m4_point(&skin, v3_from_public(stain->end)),
                     actor->limp ? v3(0, 0, 0) : actor_velocity(actor), trickle->volume,
                     blood->worn};
        trickle->volume = 0;
        actor_drip(level, actor, trickle->bone, drop);
    }
}

void skin_stains_inherit(ActorBlood *piece, const ActorBlood *body) {
    if (piece->stain_count) return;
    memcpy(piece->stains, body->stains, sizeof piece->stains);
    piece->stain_count = body->stain_count;
    piece->worn = body->worn;
    for (int i = 0; i < piece->stain_count; i++) {
        piece->trickles[i] = body->trickles[i];
        piece->trickles[i].volume = 0;
    }
}
