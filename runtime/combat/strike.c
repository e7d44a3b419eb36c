#include "combat/strike.h"

#include "body/ragdolls/push.h"
#include "body/wounds/wounds.h"
#include "combat/armor/armor_hits.h"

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
/// The bullet stops where that runs out, and enters no hull beyond `end`.
static void follow_path(Strike *strike, const Crossing *crossings, int count, float end,
                        float *depth_left) {
    const Character *character = actor_character(crossings->actor);
    for (const Crossing *next = crossings; next < crossings + count; next++) {
        if (next->actor != crossings->actor || (next > crossings && next->worn)) continue;
        if (next > crossings && next->enter >= fminf(strike->stop, end)) break;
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

static void add_plate(Strike *strike, const Crossing *crossing, float share, bool is_behind) {
    if (strike->plate_count == MAX_PLATES) return;
    strike->plates[strike->plate_count++] = (Plate){crossing->worn->armor->fresh.name,
                                                    crossing->hull->part,
                                                    crossing->hull->bone,
                                                    crossing->exit,
                                                    share,
                                                    is_behind};
}

/// The next crossing of the same actor that this damage does not simply pass; or null.
static const Crossing *next_met(const Crossing *from, const Crossing *end, const char *type) {
    for (const Crossing *next = from + 1; next < end; next++) {
        if (next->actor == from->actor && (!next->worn || armor_meets(next->worn, type)))
            return next;
    }
    return NULL;
}

/// Goes through the armour that the bullet breaks on its way in, and leaves it the `*strength` that
/// this has not taken. Returns what the hit is on: flesh, a weak point, armour that holds, or
/// broken armour with nothing of its wearer behind it.
static const Crossing *break_plates(Strike *strike, const GoreWeapon *weapon, const Crossing *entry,
                                    const Crossing *end, float *strength) {
    while (entry->worn && armor_stops(entry->worn, weapon->damage_type)) {
        float overflow =
            armor_overflow(entry->worn, weapon->damage * *strength, weapon->damage_type);
        const Crossing *next = next_met(entry, end, weapon->damage_type);
        if (overflow == 0 || !next) break;
        add_plate(strike, entry, *strength * (1 - overflow), false);
        *strength *= overflow;
        entry = next;
    }
    return entry;
}

static void end_on_armor(Strike *strike, const GoreWeapon *weapon, const Crossing *entry,
                         float *strength, float *depth_left) {
    float overflow = armor_overflow(entry->worn, weapon->damage * *strength, weapon->damage_type);
    strike->hit.armor = entry->worn->armor->fresh.name;
    strike->passages[strike->passage_count++] =
        (Passage){.enter = entry->exit, .exit = entry->exit};
    *strength *= 1 - overflow;
    *depth_left *= overflow;
    if (*depth_left <= 0) strike->stop = entry->exit;
}

/// Follows the bullet from flesh or a weak point on, to any armour that it meets beyond.
static void go_through_flesh(Strike *strike, const GoreWeapon *weapon, const Crossing *entry,
                             const Crossing *end, float *depth_left) {
    const char *type = weapon->damage_type;
    const Crossing *behind = NULL, *weak = NULL;
    for (const Crossing *next = entry; next && !behind; next = next_met(next, end, type)) {
        if (next->worn && armor_stops(next->worn, type))
            behind = next;
        else if (next->worn && !weak)
            weak = next;
    }
    // The hull of the flesh that wears it may begin a little before it.
    follow_path(strike, entry, (int)(end - entry),
                behind ? behind->exit - hull_tolerance : INFINITY, depth_left);
    // A weak point on the far side is not hit through the body.
    Passage first = strike->passages[0];
    if (weak && weak->enter <= fminf((first.enter + first.exit) / 2, strike->stop))
        strike->hit.weak_point = weak->worn->armor->fresh.name;
    if (!behind || strike->stop < behind->exit) return;
    float strength = strength_left(weapon, fmaxf(*depth_left, 0));
    add_plate(strike, behind, strength, true);
    *depth_left *= armor_overflow(behind->worn, weapon->damage * strength, type);
    if (*depth_left <= 0) strike->stop = fmaxf(behind->exit, first.enter);
}

void strike_find(Strike *strike, const GoreWeapon *weapon, const Crossing *crossings, int count,
                 float *depth_left) {
    const Actor *actor = crossings->actor;
    const Crossing *end = crossings + count;
    Ray ray = strike->ray;
    float at_first = strength_left(weapon, *depth_left), strength = at_first;
    *strike = (Strike){.actor = actor->id,
                       .ray = ray,
                       .flown = strike->flown,
                       .innards = INFINITY,
                       .stop = INFINITY};
    const Crossing *entry = break_plates(strike, weapon, crossings, end, &strength);
    if (strength < at_first) *depth_left *= strength / at_first;
    strike->part = entry->hull->part;
    strike->bone = entry->hull->bone;
    strike->hit = hit_on(actor, entry->hull);
    if (entry->worn && armor_stops(entry->worn, weapon->damage_type)) {
        end_on_armor(strike, weapon, entry, &strength, depth_left);
    } else {
        go_through_flesh(strike, weapon, entry, end, depth_left);
    }

    GoreHit *hit = &strike->hit;
    Vec3 impulse = v3_scale(ray.direction, weapon->impulse * strength);
    hit->point = v3_to_public(ray_point(ray, strike->passages[0].enter));
    hit->normal = v3_to_public(entry->normal);
    hit->direction = v3_to_public(ray.direction);
    hit->impulse = v3_to_public(impulse_for_mass(impulse, actor_mass(actor)));
    hit->exits = strike->stop == INFINITY && !hit->armor[0];
    if (hit->exits) hit->exit_point = v3_to_public(ray_point(ray, strike_end(strike)));
    hit->base_damage = weapon->damage * strength;
    hit->distance = strike->flown + strike->passages[0].enter;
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
    part_damage[strike->part] =
        weapon->tears && !strike->hit.armor[0] ? strike->hit.base_damage : 0;
    strike->hit = strike_hit(strike, weapon);
    if (!strike->weighed) strike->hit.weight = damage_weigh(rules, actor, &strike->hit);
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
    for (int i = 0; !strike->hit.armor[0] && i < strike->passage_count; i++) {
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
    strike->hit.weight = damage_weigh(rules, actor, &hit);
    strike->weighed = true;
    return true;
}

/// Those on the way in are hits of their own. One behind the flesh only takes its damage.
static bool land_plates(Simulation *sim, const DamageRules *rules, Actor *actor,
                        const Strike *strike, const GoreWeapon *weapon, Error *error) {
    for (const Plate *plate = strike->plates; plate < strike->plates + strike->plate_count;
         plate++) {
        GoreHit hit =
            hit_on(actor, &(FleshHull){NULL, plate->bone, plate->part, NO_SLICE, NO_INNER});
        Vec3 impulse = v3_scale(strike->ray.direction, weapon->impulse * plate->share);
        hit.armor = plate->name;
        hit.weapon = weapon->name;
        hit.damage_type = weapon->damage_type;
        hit.seed = strike->hit.seed;
        hit.point = v3_to_public(ray_point(strike->ray, plate->distance));
        hit.direction = v3_to_public(strike->ray.direction);
        hit.normal = v3_to_public(v3_negate(strike->ray.direction));
        hit.impulse = v3_to_public(impulse_for_mass(impulse, actor_mass(actor)));
        hit.distance = strike->flown + plate->distance;
        hit.base_damage = weapon->damage * plate->share;
        if (plate->is_behind)
            armor_take_damage(sim, actor, &hit);
        else if (!armor_land_hit(sim, rules, actor, &hit, error))
            return false;
    }
    return true;
}

bool strike_land(Simulation *sim, const DamageRules *rules, const Strike *strike,
                 const GoreWeapon *weapon, Error *error) {
    Actor *actor = pool_get(&sim->actors, strike->actor);
    if (!actor) return true;
    if (!land_plates(sim, rules, actor, strike, weapon, error)) return false;
    const Piercing *piercing =
        strike->piercing ? strike->piercing : pierce_skin(sim, actor, strike);
    if (!piercing) return FAIL_MEMORY(error);
    GoreHit hit = hit_on_skin(strike, weapon, piercing);
    make_holes(sim, actor, piercing, weapon);

    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[strike->part] = weapon->tears && !hit.armor[0] ? hit.base_damage : 0;
    GorePushDef push = {.impulse = hit.impulse, .has_point = true, .point = hit.point};
    if (actor->limp && !actor_push(sim, actor, &push, error)) return false;
    return (strike->weighed ? damage_apply_weighed : damage_apply)(sim, rules, actor, &hit,
                                                                   part_damage, error);
}
