// The public calls that deal hits with no ray, set health, and kill.
#include "body/family.h"
#include "body/posing/actor_pose.h"
#include "body/ragdolls/push.h"
#include "body/wounds/wounds.h"
#include "combat/armor/armor_hits.h"
#include "combat/armor/armor_trace.h"
#include "combat/kept_hits.h"
#include "world/world_state.h"

#include <string.h>

/// Where a hit lands.
typedef struct HitPlace {
    Actor *holder; ///< The enemy, or the piece of it that has that flesh now.
    FleshHull hull;
    Vec3 center;
    float radius;
    const Attachment *worn; ///< The armour or weak point that was named, or null.
} HitPlace;

static HitPlace place_on_link(Simulation *sim, Actor *actor, int link) {
    const FleshPart *part = &actor->flesh->parts[link];
    return (HitPlace){actor,
                      {NULL, part->center_bone, part->part, NO_SLICE, NO_INNER},
                      actor_link_center(sim, actor, link),
                      actor_link_shape(actor, link).radius,
                      NULL};
}

static HitPlace place_on_hull(Simulation *sim, Actor *actor, const FleshHull *hull) {
    HitPlace place = place_on_link(sim, actor, 0);
    int link = flesh_link_of(actor->flesh, hull->part);
    if (link != NO_LINK) place.radius = actor_link_shape(actor, link).radius;
    place.hull = *hull;
    place.center = m4_point(&actor_skin(sim, actor)[hull->bone], hull->hull->center);
    return place;
}

static HitPlace place_on_torso(Simulation *sim, Actor *actor) {
    PartPlace torso;
    Error ignored;
    bool has_torso = family_find_part(actor, "torso", &torso, &ignored) && torso.holder == actor;
    return place_on_link(sim, actor, has_torso ? torso.link : 0);
}

static HitPlace place_nearest(Simulation *sim, Actor *actor, Vec3 point) {
    const Mat4 *skin = actor_skin(sim, actor);
    const FleshHull *best = NULL;
    float least = INFINITY;
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        const FleshHull *hull = &actor->flesh->hulls[i];
        if (hull->inner != NO_INNER) continue;
        Mat4 into_body = m4_inverse(skin[hull->bone]);
        Vec3 nearest = hull_nearest_point(hull->hull, m4_point(&into_body, point));
        float distance = v3_distance(m4_point(&skin[hull->bone], nearest), point);
        if (!(distance < least)) continue;
        least = distance;
        best = hull;
    }
    return best ? place_on_hull(sim, actor, best) : place_on_link(sim, actor, 0);
}

/// On the flesh beneath it, if it has come off.
static HitPlace place_on_armor(Simulation *sim, Worn worn) {
    const Attachment *attachment = worn.attachment;
    HitPlace place = place_on_hull(sim, worn.wearer, hull_beneath(worn.wearer, attachment));
    if (!attachment->is_on) return place;
    place.worn = attachment;
    place.center =
        m4_point(&actor_skin(sim, worn.wearer)[attachment->socket.bone], attachment->anchor);
    place.radius = 0;
    return place;
}

/// `name` is armour's, or a part's or a zone's, or else an organ's or a slice's.
static bool place_named(Simulation *sim, Actor *actor, const char *name, HitPlace *place,
                        Error *error) {
    const Character *character = actor_character(actor);
    Worn worn = attachment_find(actor, name);
    if (worn.attachment && worn.attachment->armor) {
        *place = place_on_armor(sim, worn);
        return true;
    }
    InnerMask organs = character_organs_named(character, name);
    int slice = character_slice_named(character, name);
    if (character_parts_named(character, name) || (!organs && slice == NO_SLICE)) {
        PartPlace part;
        if (!family_find_part(actor, name, &part, error)) return false;
        *place = place_on_link(sim, part.holder, part.link);
        return true;
    }
    Actor *holder = family_find_holder(actor, organs ? 0 : bit(slice), organs);
    for (int i = 0; holder && i < holder->flesh->hull_count; i++) {
        const FleshHull *hull = &holder->flesh->hulls[i];
        if (organs ? hull->inner == NO_INNER || !(organs & bit(hull->inner))
                   : hull->inner != NO_INNER || hull->slice != slice)
            continue;
        *place = place_on_hull(sim, holder, hull);
        return true;
    }
    return FAIL(error, GORE_STALE_ID, "nothing is left of \"%s\"", name);
}

static Vec3 backwards(const Actor *actor) {
    return v3(-sinf(actor->facing), 0, -cosf(actor->facing));
}

/// The figures of the hit: the weapon's, with those that `def` gives laid over them.
static bool accept_weapon(GoreWorld *world, const GoreDamageDef *def, GoreWeapon *weapon) {
    Error *error = &world->error;
    *weapon = weapon_plain();
    weapon->wound_radius = 0;
    weapon->impulse = weapon_plain_impulse(def->damage);
    if (def->weapon) {
        const GoreWeapon *declared = catalog_weapon(&world->catalog, def->weapon, error);
        if (!declared) return false;
        *weapon = *declared;
    } else if (!def->has_damage) {
        return FAIL(error, GORE_INVALID_ARGUMENT, "a hit needs a \"damage\" or a \"weapon\"");
    }
    if (def->has_damage) weapon->damage = def->damage;
    if (def->has_impulse) weapon->impulse = def->impulse;
    if (def->has_wound_radius) weapon->wound_radius = def->wound_radius;
    if (def->damage_type) weapon->damage_type = def->damage_type;
    return strlen(weapon->damage_type) < NAME_CAPACITY ||
           FAIL(error, GORE_INVALID_ARGUMENT, "\"damage_type\" must be shorter than %d bytes",
                NAME_CAPACITY);
}

static GoreHit describe_hit(const GoreWorld *world, const GoreDamageDef *def,
                            const GoreWeapon *weapon, const HitPlace *place) {
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    Vec3 point = def->has_point ? v3_from_public(def->point) : place->center;
    Vec3 from_eye = attacker ? v3_sub(point, v3_from_public(attacker->eye)) : v3(0, 0, 0);
    Vec3 direction = v3_direction(def->has_direction ? v3_from_public(def->direction) : from_eye,
                                  backwards(place->holder));
    if (!def->has_point) point = v3_add_scaled(point, direction, -place->radius);
    GoreHit hit = hit_on(place->holder, &place->hull);
    if (place->hull.inner != NO_INNER)
        hit.organ = actor_character(place->holder)->innards->items[place->hull.inner].name;
    hit.weapon = weapon->name;
    hit.damage_type = weapon->damage_type;
    hit.point = v3_to_public(point);
    hit.normal = v3_to_public(v3_negate(direction));
    hit.direction = v3_to_public(direction);
    hit.impulse = v3_to_public(
        impulse_for_mass(v3_scale(direction, weapon->impulse), actor_mass(place->holder)));
    hit.distance = v3_length(from_eye);
    hit.base_damage = weapon->damage;
    hit.seed = def->seed;
    return hit;
}

/// A blade that names no wound of its own leaves a gash, as its slash does.
static GoreWoundDef wound_of(const GoreDamageDef *def, const GoreWeapon *weapon, GoreVec3 point) {
    bool gashes = weapon->wound == GORE_WOUND_HOLE && strcmp(weapon->damage_type, "blade") == 0;
    return (GoreWoundDef){.kind = gashes ? GORE_WOUND_GASH
                                         : weapon_wound_kind(weapon, weapon->wound_radius),
                          .point = point,
                          .along = {1, 0, 0},
                          .has_radius = !gashes || def->has_wound_radius,
                          .radius = weapon->wound_radius};
}

static bool land_hit(GoreWorld *world, const GoreDamageDef *def, const GoreWeapon *weapon,
                     const HitPlace *place) {
    Simulation *sim = &world->sim;
    Actor *actor = place->holder;
    GoreHit hit = describe_hit(world, def, weapon, place);
    const char *through[] = {hit.part, hit.organ};
    hit.through = through;
    hit.through_count = hit.organ[0] ? 2 : 1;
    bool meets_armor = place->worn || (def->tears && !hit.organ[0]);
    if (meets_armor &&
        !armor_intercept(sim, &world->rules, actor, &hit, place->worn, &world->error))
        return false;
    if (hit.armor[0]) return true;
    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[place->hull.part] = def->tears && weapon->tears ? hit.base_damage : 0;
    GoreWoundDef wound = wound_of(def, weapon, hit.point);
    GorePushDef push = {.impulse = hit.impulse, .has_point = true, .point = hit.point};
    // A push of nothing would still wake a resting corpse.
    bool pushes = actor->limp && weapon->impulse > 0;
    return (wound.radius == 0 || actor_wound(sim, actor, &wound, &world->error)) &&
           (!pushes || actor_push(sim, actor, &push, &world->error)) &&
           damage_apply(sim, &world->rules, actor, &hit, part_damage, &world->error);
}

GoreResult gore_actor_damage(GoreWorld *world, GoreActorId actor, const GoreDamageDef *def,
                             const GoreHit **hit) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Simulation *sim = &world->sim;
    GoreDamageDef damage = gore_damage_def();
    GoreWeapon weapon;
    HitPlace place;
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, damage_fields, def, &damage) ||
        !accept_weapon(world, &damage, &weapon) ||
        (damage.part && !place_named(sim, found, damage.part, &place, &world->error)))
        return world->error.code;
    if (!damage.part) {
        place = damage.has_point ? place_nearest(sim, found, v3_from_public(damage.point))
                                 : place_on_torso(sim, found);
    }
    uint64_t cursor = events_end(&sim->events);
    if (!land_hit(world, &damage, &weapon, &place)) return world->error.code;
    const GoreEvent *event = NULL; // The last, since any before it were on armour that it broke.
    for (const GoreEvent *next; (next = events_next(&sim->events, &cursor));)
        event = next->type == GORE_EVENT_HIT ? next : event;
    if (hit) *hit = event ? event->hit : NULL;
    return world_result(world, event || FAIL_MEMORY(&world->error));
}

GoreResult gore_actor_kill(GoreWorld *world, GoreActorId actor) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found) return world->error.code;
    HitPlace place = place_on_torso(&world->sim, found);
    GoreHit hit = hit_on(found, &place.hull);
    hit.damage_type = "";
    hit.point = v3_to_public(place.center);
    hit.normal = v3_to_public(v3_negate(backwards(found)));
    hit.direction = v3_to_public(backwards(found));
    hit.lethal = true;
    actor_die(&world->sim, found, "kill", &hit);
    return GORE_OK;
}

GoreResult gore_actor_set_health(GoreWorld *world, GoreActorId actor, float health) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Field field = {.name = "health", .type = FIELD_NUMBER, FIELD_RANGE(-INFINITY, 1e18f)};
    Actor *found = world_actor(world, actor);
    if (!found || !field_check(&field, &health, &world->error)) return world->error.code;
    // Callers subtract damage from what they have, so less than nothing is no mistake.
    health = fmaxf(health, 0);
    if (health == 0 && !host_keeps_health(found)) return gore_actor_kill(world, actor);
    if (found->alive) found->health = health;
    return GORE_OK;
}

GoreResult gore_actor_kill_by_hit(GoreWorld *world, GoreActorId actor, uint32_t hit) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found) return world->error.code;
    arena_reset(&world->sim.scratch);
    return world_result(world,
                        !found->alive || damage_kill_by(&world->sim, found, hit, &world->error));
}
