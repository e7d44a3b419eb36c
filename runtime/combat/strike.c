#include "combat/strike.h"

#include "body/ragdolls/push.h"
#include "body/wounds/wounds.h"

/// A metre of bone uses up as much of a bullet's penetration as this many metres of flesh.
static const float bone_resistance = 3;
/// A bone's hull is solid, but a skull is not: no bone counts as thicker than this, in metres.
static const float thickest_bone = 0.02f;
/// Hulls nearer to each other than this are one mass of flesh; the skin is this near to its hull.
static const float hull_tolerance = 0.04f;
static const float exit_wound_growth = 2; ///< Its radius over the entry wound's.

static void note_name(Strike *strike, const char *name) {
    uint32_t *count = &strike->hit.through_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (strike->through[i] == name) return;
    }
    if (*count < MAX_THROUGH) strike->through[(*count)++] = name;
}

/// Extends the path over a hull, and returns the length of flesh that this adds.
static float extend_path(Strike *strike, const Crossing *crossing) {
    Passage *last = &strike->passages[strike->passage_count > 0 ? strike->passage_count - 1 : 0];
    bool apart = strike->passage_count == 0 || crossing->enter > last->exit + hull_tolerance;
    if (apart && strike->passage_count < MAX_PASSAGES) {
        last = &strike->passages[strike->passage_count++];
        *last = (Passage){crossing->enter, crossing->enter, .enter_bone = crossing->hull->bone};
    }
    float added = fmaxf(crossing->exit - fmaxf(last->exit, crossing->enter), 0);
    if (crossing->exit >= last->exit) last->exit_bone = crossing->hull->bone;
    last->exit = fmaxf(last->exit, crossing->exit);
    return added;
}

/// Follows the ray through one actor's hulls, and takes what they cost from `depth_left`:
///   cost = length of flesh + min(length of bone, thickest_bone) * (bone_resistance - 1)
/// The bullet stops where that runs out.
static void follow_path(Strike *strike, const Crossing *crossings, int count, float *depth_left) {
    const Character *character = actor_character(crossings->actor);
    for (const Crossing *next = crossings; next < crossings + count; next++) {
        if (next->actor != crossings->actor) continue;
        if (next > crossings && next->enter >= strike->stop) break;
        *depth_left -= extend_path(strike, next);
        if (next->hull->inner == NO_INNER) {
            note_name(strike, character->anatomy->parts[next->hull->part].name);
        } else {
            const Inner *inner = &character->innards->items[next->hull->inner];
            note_name(strike, inner->name);
            strike->innards = fminf(strike->innards, next->enter);
            if (inner->kind == INNER_ORGAN && !strike->hit.organ[0])
                strike->hit.organ = inner->name;
            if (inner->kind == INNER_BONE) {
                *depth_left -=
                    fminf(next->exit - next->enter, thickest_bone) * (bone_resistance - 1);
            }
        }
        float reached = strike->passages[strike->passage_count - 1].exit;
        if (*depth_left <= 0) strike->stop = fmaxf(reached + *depth_left, next->enter);
    }
}

void strike_find(Strike *strike, const GoreWeapon *weapon, const Crossing *crossings, int count,
                 float *depth_left) {
    const Actor *actor = crossings->actor;
    Ray ray = strike->ray;
    float strength = strength_left(weapon, *depth_left);
    *strike = (Strike){.actor = actor->id,
                       .part = crossings->hull->part,
                       .bone = crossings->hull->bone,
                       .ray = ray,
                       .flown = strike->flown,
                       .innards = INFINITY,
                       .stop = INFINITY,
                       .hit = hit_on(actor, crossings->hull)};
    follow_path(strike, crossings, count, depth_left);

    GoreHit *hit = &strike->hit;
    Vec3 impulse = v3_scale(ray.direction, weapon->impulse * strength);
    hit->point = v3_to_public(ray_point(ray, crossings->enter));
    hit->normal = v3_to_public(crossings->normal);
    hit->direction = v3_to_public(ray.direction);
    hit->impulse = v3_to_public(impulse_for_mass(impulse, actor_mass(actor)));
    hit->exits = strike->stop == INFINITY;
    if (hit->exits) hit->exit_point = v3_to_public(ray_point(ray, strike_end(strike)));
    hit->base_damage = weapon->damage * strength;
    hit->distance = strike->flown + crossings->enter;
}

GoreHit strike_hit(const Strike *strike, const GoreWeapon *weapon) {
    GoreHit hit = strike->hit;
    hit.through = strike->through;
    hit.weapon = weapon->name;
    hit.damage_type = weapon->damage_type;
    return hit;
}

void strike_predict(Strike *strike, const GoreWeapon *weapon, const DamageRules *rules,
                    const Actor *actor) {
    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[strike->part] = weapon->tears ? strike->hit.base_damage : 0;
    strike->hit = strike_hit(strike, weapon);
    if (!strike->weighed) strike->hit.weight = rules->weigh(rules->context, actor, &strike->hit);
    damage_predict(rules, actor, &strike->hit, part_damage);
    strike->piercing = NULL; // The body will have moved by the time that it lands.
    strike->weighed = true;
}

void strike_move(Strike *strike, Rigid motion) {
    GoreHit *hit = &strike->hit;
    strike->ray.origin = rigid_point(motion, strike->ray.origin);
    strike->ray.direction = quat_rotate(motion.rotation, strike->ray.direction);
    hit->point = v3_to_public(ray_point(strike->ray, strike->passages[0].enter));
    hit->normal = v3_to_public(quat_rotate(motion.rotation, v3_from_public(hit->normal)));
    if (hit->exits) hit->exit_point = v3_to_public(ray_point(strike->ray, strike_end(strike)));
}

/// The entry and exit wounds that a strike makes.
struct Piercing {
    struct {
        SkinPoint at;
        bool is_exit;
    } holes[2 * MAX_PASSAGES];
    int hole_count;
    GoreVec3 point, normal, exit_point; ///< The hit's, moved from the hulls onto the skin.
};

static void add_hole(Piercing *piercing, SkinPoint at, bool is_exit) {
    piercing->holes[piercing->hole_count].at = at;
    piercing->holes[piercing->hole_count++].is_exit = is_exit;
}

/// Finds where each passage crosses the posed skin. Null if memory ran out.
static const Piercing *pierce_skin(Simulation *sim, Actor *actor, const Strike *strike) {
    SkinSurface surface;
    Piercing *piercing = ARENA_NEW(&sim->scratch, Piercing, 1);
    if (!piercing || !skin_surface_pose(sim, actor, &surface)) return NULL;
    *piercing = (Piercing){.point = strike->hit.point,
                           .normal = strike->hit.normal,
                           .exit_point = strike->hit.exit_point};
    for (int i = 0; i < strike->passage_count; i++) {
        Passage passage = strike->passages[i];
        SkinPoint in, out;
        bool crossed = skin_surface_cross(&surface, strike->ray.origin, strike->ray.direction,
                                          fmaxf(passage.enter - hull_tolerance, 0),
                                          passage.exit + hull_tolerance, &in, &out);
        bool leaves = crossed && out.distance > in.distance;
        // Where the skin is gone, the flesh begins and ends at the walls of earlier wounds.
        Vec3 way = strike->ray.direction;
        crossed |= actor_wound_wall(sim, actor, passage.enter_bone,
                                    ray_point(strike->ray, passage.enter), v3_negate(way), &in);
        leaves |= actor_wound_wall(sim, actor, passage.exit_bone,
                                   ray_point(strike->ray, passage.exit), way, &out);
        // A hull is a little larger than its flesh, so a graze can miss the skin itself.
        Vec3 middle = ray_point(strike->ray, (passage.enter + passage.exit) / 2);
        if (!crossed && (i > 0 || !skin_surface_nearest(&surface, middle, &in))) continue;
        actor_follow_wound(sim, actor, way, &in);
        add_hole(piercing, in, false);
        if (i == 0) {
            piercing->point = v3_to_public(in.position);
            piercing->normal = v3_to_public(in.normal);
        }
        if (!leaves || passage.exit > strike->stop) continue;
        actor_follow_wound(sim, actor, v3_negate(way), &out);
        add_hole(piercing, out, true);
        if (strike->hit.exits) piercing->exit_point = v3_to_public(out.position);
    }
    return piercing;
}

static GoreHit hit_on_skin(const Strike *strike, const GoreWeapon *weapon,
                           const Piercing *piercing) {
    GoreHit hit = strike_hit(strike, weapon);
    hit.point = piercing->point;
    hit.normal = piercing->normal;
    hit.exit_point = piercing->exit_point;
    hit.distance = strike->flown + v3_distance(v3_from_public(hit.point), strike->ray.origin);
    return hit;
}

static void make_holes(Simulation *sim, Actor *actor, const Piercing *piercing,
                       const GoreWeapon *weapon) {
    for (int i = 0; weapon->wound_radius > 0 && i < piercing->hole_count; i++) {
        float radius = weapon->wound_radius * (piercing->holes[i].is_exit ? exit_wound_growth : 1);
        actor_add_wound(sim, actor, &piercing->holes[i].at, weapon_wound_kind(weapon, radius),
                        radius, v3(1, 0, 0));
    }
}

bool strike_weigh(Simulation *sim, const DamageRules *rules, Strike *strike,
                  const GoreWeapon *weapon) {
    Actor *actor = pool_get(&sim->actors, strike->actor);
    strike->piercing = pierce_skin(sim, actor, strike);
    if (!strike->piercing) return false;
    GoreHit hit = hit_on_skin(strike, weapon, strike->piercing);
    strike->hit.weight = rules->weigh(rules->context, actor, &hit);
    strike->weighed = true;
    return true;
}

bool strike_land(Simulation *sim, const DamageRules *rules, const Strike *strike,
                 const GoreWeapon *weapon, Error *error) {
    Actor *actor = pool_get(&sim->actors, strike->actor);
    if (!actor) return true;
    const Piercing *piercing =
        strike->piercing ? strike->piercing : pierce_skin(sim, actor, strike);
    if (!piercing) return FAIL_MEMORY(error);
    GoreHit hit = hit_on_skin(strike, weapon, piercing);
    make_holes(sim, actor, piercing, weapon);

    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[strike->part] = weapon->tears ? hit.base_damage : 0;
    GorePushDef push = {.impulse = hit.impulse, .has_point = true, .point = hit.point};
    if (actor->limp && !actor_push(sim, actor, &push, error)) return false;
    return (strike->weighed ? damage_apply_weighed : damage_apply)(sim, rules, actor, &hit,
                                                                   part_damage, error);
}
