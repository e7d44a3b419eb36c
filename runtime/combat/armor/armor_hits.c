#include "combat/armor/armor_hits.h"

#include "body/ragdolls/push.h"
#include "combat/armor/armor_trace.h"

#include <string.h>

/// Broken armour leaves along the blow and upwards, tumbling, in m/s.
static const float knock_speed = 1.6f, sweep_speed = 3, hop_speed = 1.8f, tumble_speed = 1;
/// It goes round the flesh if their middles are within this share of that flesh's radius.
static const float enclosing_share = 0.55f;
/// A dent's radius in metres, from a hit that is nothing to the armour to one that breaks it.
static const float smallest_dent = 0.012f, largest_dent = 0.034f;
static const float scratch_length = 4, scratch_width = 0.4f; ///< A blade's, in such radii.
static const float dent_search = 0.15f; ///< Metres either side of a hit's point.

/// A blow that breaks armour with less than this share to spare is spent on it.
static const float least_overflow = 0.25f;

static Attachment *worn_by(const Actor *actor, const char *name) {
    if (!name || !name[0]) return NULL;
    FOR_EACH_ATTACHMENT(actor, each) {
        if (each->is_on && each->armor && strcmp(each->name, name) == 0) return each;
    }
    return NULL;
}

static float damage_taken(const Attachment *attachment, float damage, const char *damage_type) {
    return damage * (1 - damage_share(&attachment->armor->resistance, damage_type));
}

float armor_overflow(const Attachment *attachment, float damage, const char *damage_type) {
    float taken = damage_taken(attachment, damage, damage_type);
    float health = attachment_health(attachment);
    return health < taken * (1 - least_overflow) ? 1 - health / taken : 0;
}

float armor_weight(const Actor *actor, const GoreHit *hit) {
    if (actor->type->armor_count == 0) return 1;
    const Armor *armor =
        enemy_type_armor(actor->type, hit->armor[0] ? hit->armor : hit->weak_point);
    return !armor                 ? 1
           : armor->is_weak_point ? armor->weight
                                  : 1 - damage_share(&armor->protection, hit->damage_type);
}

/// Armour that goes round the body is swept off along the blow. A plate that is between the blow
/// and the body must not fly through that, so it rebounds.
static Vec3 knock_velocity(Worn worn, Vec3 middle, Vec3 direction) {
    const Hull *beneath = hull_beneath(worn.wearer, worn.attachment)->hull;
    Vec3 center = m4_point(&worn.wearer->skin[worn.attachment->socket.bone], beneath->center);
    if (v3_distance(worn.attachment->anchor, beneath->center) < enclosing_share * beneath->radius)
        return v3_scale(direction, sweep_speed);
    Vec3 outward = v3_direction(v3_sub(middle, center), v3(0, 1, 0));
    return v3_scale(v3_add_scaled(direction, outward, 2 * fmaxf(-v3_dot(direction, outward), 0)),
                    knock_speed);
}

static void break_off(Simulation *sim, Worn worn, Vec3 direction) {
    Attachment *attachment = worn.attachment;
    Vec3 middle =
        m4_point(&actor_skin(sim, worn.wearer)[attachment->socket.bone], attachment->anchor);
    GoreSeverDef throw = {.velocity = v3_to_public(
                              v3_add(v3(0, hop_speed, 0), knock_velocity(worn, middle, direction))),
                          .has_scatter = true,
                          .scatter = tumble_speed};
    Error ignored; // With no room for a prop, it just goes.
    if (!attachment->armor->is_weak_point) attachment_drop(sim, worn, &throw, &ignored);
    attachment->is_on = false;
    GoreEvent event =
        actor_event(worn.wearer, attachment->armor->is_weak_point ? GORE_EVENT_WEAK_POINT_BREAK
                                                                  : GORE_EVENT_ARMOR_BREAK);
    const Anatomy *anatomy = actor_anatomy(worn.wearer);
    event.label = attachment->name;
    event.part = anatomy->parts[anatomy->bone_parts[attachment->socket.bone]].name;
    event.point = v3_to_public(middle);
    event.direction = v3_to_public(direction);
    event.body = ID_OF(GoreBodyId, attachment->prop);
    events_push(&sim->events, event);
}

static void wear_down(Simulation *sim, Worn worn, float damage, const char *damage_type,
                      Vec3 direction) {
    // Damage that was cut to just what the armour had left must break it, however that rounded.
    const float all_lost = 0.9999f;
    Attachment *attachment = worn.attachment;
    float share = damage_taken(attachment, damage, damage_type) / attachment->health;
    attachment->lost = fminf(attachment->lost + share, 1);
    if (attachment->lost > all_lost) break_off(sim, worn, direction);
}

static void dent(Simulation *sim, Worn worn, const GoreHit *hit) {
    if (hit->base_damage == 0) return;
    Vec3 direction = v3_from_public(hit->direction), normal = v3_from_public(hit->normal);
    Ray ray = {v3_add_scaled(v3_from_public(hit->point), direction, -dent_search), direction,
               2 * dent_search};
    float severity =
        damage_taken(worn.attachment, hit->base_damage, hit->damage_type) / worn.attachment->health;
    float radius = glm_lerp(smallest_dent, largest_dent, sqrtf(fminf(severity, 1)));
    bool is_scratch = strcmp(hit->damage_type, "blade") == 0;
    Vec3 along = v3_direction(v3_without(direction, normal), v3_perpendicular(direction));
    armor_dent(worn.attachment, actor_skin(sim, worn.wearer), ray,
               is_scratch ? radius * scratch_width : radius,
               v3_scale(along, is_scratch ? radius * scratch_length : 0));
}

void armor_take_damage(Simulation *sim, Actor *actor, const GoreHit *hit) {
    Worn worn = {actor, worn_by(actor, hit->armor[0] ? hit->armor : hit->weak_point)};
    if (!worn.attachment) return;
    if (hit->armor[0]) dent(sim, worn, hit);
    wear_down(sim, worn, hit->base_damage, hit->damage_type, v3_from_public(hit->direction));
}

bool armor_land_hit(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                    Error *error) {
    const float untouched[ANATOMY_MAX_PARTS] = {0};
    hit->through_count = 0;
    hit->organ = hit->weak_point = "";
    hit->exits = false;
    GorePushDef push = {.impulse = hit->impulse, .has_point = true, .point = hit->point};
    bool pushes = actor->limp && v3_length(v3_from_public(hit->impulse)) > 0;
    return (!pushes || actor_push(sim, actor, &push, error)) &&
           damage_apply(sim, rules, actor, hit, untouched, error);
}

static void scale_hit(GoreHit *hit, float share) {
    hit->base_damage *= share;
    hit->impulse = v3_to_public(v3_scale(v3_from_public(hit->impulse), share));
}

/// `at` is the hit as it would be on the attachment.
static bool meet(Simulation *sim, const DamageRules *rules, Actor *actor,
                 const Attachment *attachment, GoreHit at, GoreHit *hit, Error *error) {
    const char *name = attachment->armor->fresh.name;
    if (attachment->armor->is_weak_point && !hit->weak_point[0]) hit->weak_point = name;
    if (!attachment->is_on || !armor_stops(attachment, hit->damage_type)) return true;
    float overflow = armor_overflow(attachment, hit->base_damage, hit->damage_type);
    at.armor = name;
    scale_hit(&at, 1 - overflow);
    scale_hit(hit, overflow);
    if (overflow == 0) hit->armor = name;
    return armor_land_hit(sim, rules, actor, &at, error);
}

/// The armour on a ray that ends in `part`, with any that covers that part.
static int armor_crossings_on(Simulation *sim, Actor *actor, Ray ray, int part, float skin_at,
                              const char *damage_type, Crossing *crossings) {
    const FleshHull *hull = actor->flesh->hulls, *end = hull + actor->flesh->hull_count;
    while (hull < end && hull->part != part) hull++;
    Crossing flesh = {actor, hull, skin_at, ray.length, v3_negate(ray.direction), NULL};
    return armor_crossings(actor, actor_skin(sim, actor), ray, hull < end ? &flesh : NULL,
                           damage_type, crossings);
}

bool armor_intercept(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                     const Attachment *first, Error *error) {
    if (actor->type->armor_count == 0) return true;
    float reach = actor->type->armor_overhang;
    if (first && !meet(sim, rules, actor, first, *hit, hit, error)) return false;
    // The hit's point may be a little off the skin, on either side.
    const float depth = 0.05f * actor_height(actor);
    Vec3 direction = v3_from_public(hit->direction);
    Ray ray = {v3_add_scaled(v3_from_public(hit->point), direction, -reach), direction,
               reach + depth};
    Crossing crossings[ENEMY_MAX_ARMOR];
    int part = anatomy_part_named(actor_anatomy(actor), hit->part);
    int count = armor_crossings_on(sim, actor, ray, part, reach, hit->damage_type, crossings);
    for (int i = 0; i < count && !hit->armor[0] && !hit->weak_point[0]; i++) {
        GoreHit at = *hit;
        at.point = v3_to_public(ray_point(ray, crossings[i].exit));
        at.normal = v3_to_public(crossings[i].normal);
        if (!meet(sim, rules, actor, crossings[i].worn, at, hit, error)) return false;
    }
    return true;
}

const char *armor_shield_from_blast(Simulation *sim, Actor *actor, Vec3 center,
                                    float part_damage[ANATOMY_MAX_PARTS]) {
    const char *const type = "blast", *shield = "";
    // Each is judged by the health that it had before, and takes the most that any part gave it.
    float taken[ENEMY_MAX_ARMOR] = {0};
    for (int link = 0; actor->type->armor_count > 0 && link < actor->flesh->part_count; link++) {
        int part = actor->flesh->parts[link].part;
        float *damage = &part_damage[part];
        if (*damage <= 0) continue;
        Vec3 way = v3_sub(actor_link_center(sim, actor, link), center);
        Ray ray = {center, v3_direction(way, v3(0, 1, 0)), v3_length(way)};
        Crossing crossings[ENEMY_MAX_ARMOR];
        int count = armor_crossings_on(sim, actor, ray, part, ray.length, type, crossings);
        for (int i = 0; i < count; i++) {
            const Attachment *worn = crossings[i].worn;
            float *most = &taken[worn->armor - actor->type->armor];
            *most = fmaxf(*most, *damage);
            if (!armor_stops(worn, type)) continue;
            *damage *= 1 - damage_share(&worn->armor->protection, type) *
                               (1 - armor_overflow(worn, *damage, type));
            shield = worn->armor->fresh.name;
        }
    }
    FOR_EACH_ATTACHMENT(actor, each) {
        if (!each->is_on || !each->armor) continue;
        float damage = taken[each->armor - actor->type->armor];
        if (damage == 0) continue;
        Vec3 away = v3_sub(actor_center_of_mass(sim, actor), center);
        wear_down(sim, (Worn){actor, each}, damage, type, v3_direction(away, v3(0, 1, 0)));
    }
    return shield;
}
