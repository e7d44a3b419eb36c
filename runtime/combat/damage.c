#include "combat/damage.h"

#include "body/crowds/budgets.h"
#include "body/pieces/dismember.h"
#include "combat/armor/armor_hits.h"
#include "combat/kept_hits.h"
#include "combat/lost_flesh.h"

#include <string.h>

static const float fastest_knock = 6;      ///< m/s
static const float severed_scatter = 1.2f; ///< m/s: enough to set a limb tumbling.

Vec3 impulse_for_mass(Vec3 impulse, float mass) {
    float speed = v3_length(impulse) / mass;
    return speed > fastest_knock ? v3_scale(impulse, fastest_knock / speed) : impulse;
}

GoreHit hit_on(const Actor *actor, const FleshHull *hull) {
    const Character *character = actor_character(actor);
    const Part *part = &character->anatomy->parts[hull->part];
    return (GoreHit){
        .part = part->name,
        .zone = zone_names[part->zone],
        .side = side_names[part->side],
        .slice = hull->slice == NO_SLICE ? "" : character->sliced->slices[hull->slice].name,
        .bone = character->anatomy->skeleton.bones[hull->bone].name,
        .organ = "",
        .armor = "",
        .weak_point = "",
        .weapon = "",
        .on_living = actor->alive,
    };
}

float damage_weigh(const DamageRules *rules, const Actor *actor, const GoreHit *hit) {
    return rules->weigh(rules->context, actor, hit) * armor_weight(actor, hit);
}

static Thresholds thresholds_of(const DamageRules *rules, const Actor *actor, int part,
                                const char *damage_type) {
    ThresholdCache *cache = rules->cache;
    if (!cache) return rules->thresholds(rules->context, actor, part, damage_type);
    if (cache->type != actor->type) cache->known = 0;
    cache->type = actor->type;
    if (!(cache->known & bit(part)))
        cache->parts[part] = rules->thresholds(rules->context, actor, part, damage_type);
    cache->known |= bit(part);
    return cache->parts[part];
}

static Losses wear_parts(const DamageRules *rules, Actor *actor, GoreHit *hit,
                         const float *part_damage, bool kills) {
    Losses losses = {0};
    const Flesh *flesh = actor->flesh;
    for (int link = 0; flesh->slices && link < flesh->part_count; link++) {
        int part = flesh->parts[link].part;
        if (part_damage[part] <= 0) continue;
        Thresholds at = thresholds_of(rules, actor, part, hit->damage_type);
        actor->wear[part] += part_damage[part] / at.sever;
        // Ten hits of a tenth each must add up, though their sum rounds to just under 1.
        bool severs = actor->wear[part] > 0.9999f && link > 0;
        bool bursts = part_damage[part] >= at.burst;
        bool gibs = hit->base_damage - actor->health >= at.gib && !actor_is_piece(actor);
        hit->severs |= severs;
        hit->bursts |= bursts;
        hit->gibs |= gibs;
        if (severs && (!kills || at.sever_on_kill)) losses.severed |= bit(part);
        if (bursts && (!kills || at.burst_on_kill)) losses.burst |= bit(part);
        losses.gibbed |= gibs && (!kills || at.gib_on_kill);
    }
    return losses;
}

static bool loses_vitals(const Actor *actor, Losses losses) {
    const Anatomy *anatomy = actor_anatomy(actor);
    uint64_t lost = losses.severed | losses.burst, vital = actor->type->vital_parts;
    for (int part = 1; part < anatomy->part_count; part++) {
        if (lost & bit(anatomy->parts[part].parent)) lost |= bit(part);
    }
    for (int i = 0; i < actor_character(actor)->innards->count; i++) {
        if (actor->type->vital_organs & bit(i))
            vital |= bit(actor_character(actor)->innards->items[i].part);
    }
    return losses.gibbed || (lost & vital);
}

static bool remove_parts(Simulation *sim, Actor *actor, const GoreHit *hit, Losses losses,
                         Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Vec3 impulse = v3_from_public(hit->impulse);
    PieceList pieces = {0};
    if (losses.gibbed) {
        GoreSeverDef def = {.impulse = v3_to_public(impulse_for_mass(impulse, actor_mass(actor)))};
        return actor_gib(sim, actor, &def, &pieces, error);
    }
    // From the ends of the limbs inwards. Those severed between two bursts go in one operation.
    GoreSeverDef defs[ANATOMY_MAX_PARTS];
    uint64_t severed = 0;
    for (int part = anatomy->part_count - 1; part >= 0; part--) {
        if (!((losses.severed | losses.burst) & bit(part))) continue;
        bool burst = losses.burst & bit(part);
        // Half of the blow goes into the body.
        float mass = anatomy->parts[part].mass * actor->type->mass_scale * 2;
        defs[part] = (GoreSeverDef){
            .velocity = v3_to_public(v3_scale(impulse_for_mass(impulse, mass), 0.5f / mass)),
            .has_scatter = !burst,
            .scatter = severed_scatter,
            .clean = strcmp(hit->damage_type, "blade") == 0};
        if (!burst) {
            severed |= bit(part);
            continue;
        }
        if (!actor_sever_parts(sim, actor, severed, defs, &pieces, error) ||
            !actor_burst(sim, actor, anatomy->parts[part].name, &defs[part], &pieces, error))
            return false;
        severed = 0;
    }
    return actor_sever_parts(sim, actor, severed, defs, &pieces, error);
}

/// Wears the actor's parts by a hit that has its weight, and says whether it is lethal.
static Losses assess(const DamageRules *rules, Actor *actor, GoreHit *hit,
                     const float *part_damage) {
    hit->damage = hit->base_damage * hit->weight;
    // A hit that the host judges takes nothing off unless the host makes it the killing blow.
    if (host_keeps_health(actor)) return wear_parts(rules, actor, hit, part_damage, true);
    bool kills = actor->alive && hit->damage >= actor->health;
    Losses losses = wear_parts(rules, actor, hit, part_damage, kills);
    hit->lethal = kills || (actor->alive && loses_vitals(actor, losses));
    return losses;
}

/// The stream that a seeded hit gives its victim. The victims of one blast must differ, in a way
/// that every world agrees on, as it does not on their ids; so each is told by the hit's direction.
static Random stream_of_hit(const GoreHit *hit) {
    enum { STEPS_ALONG_AN_AXIS = 4 }; // Coarse, so that rounding seldom changes the result.
    Vec3 direction = v3_scale(v3_from_public(hit->direction), STEPS_ALONG_AN_AXIS);
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++) cell = cell << 8U | (uint8_t)lroundf(direction.raw[axis]);
    return random_stream(hit->seed, cell);
}

static bool take_effect(Simulation *sim, Actor *actor, const GoreHit *hit, Losses losses,
                        Error *error) {
    if (hit->lethal) actor_die(sim, actor, "hit", hit);
    sim->budget_state.kills += hit->lethal;
    if (actor->alive) actor->health -= hit->damage;
    if (!actor->alive && !budgets_allow_tearing(sim)) return true;
    uint32_t made = sim->actors_made;
    bool taken = remove_parts(sim, actor, hit, losses, error);
    sim->budget_state.pieces_torn += sim->actors_made - made;
    // With no room for more actors, the hit still lands, and the body stays whole.
    return taken || error->code == GORE_LIMIT_REACHED;
}

void damage_conclude_cut(Simulation *sim, Actor *actor, GoreHit *hit, uint64_t place) {
    if (!actor->alive || !((actor->limp && !actor_is_down(actor)) || actor_lacks_vitals(actor)))
        return;
    const GoreEvent *reported = events_next(&sim->events, &place);
    if (reported && reported->type == GORE_EVENT_HIT) ((GoreHit *)reported->hit)->lethal = true;
    hit->lethal = true;
    actor_die(sim, actor, "cut", hit);
}

/// Cuts off the limb that was hit, if wounds have eaten through it and such damage can sever it.
static bool drop_eaten_limb(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                            uint64_t place, Error *error) {
    int part = anatomy_part_named(actor_anatomy(actor), hit->part);
    GoreCutDef cut;
    if (!lost_flesh_parts_limb(sim, actor, part, &cut) ||
        thresholds_of(rules, actor, part, hit->damage_type).sever == INFINITY)
        return true;
    PieceList pieces = {0};
    bool succeeded = actor_cut(sim, actor, &cut, &pieces, error);
    damage_conclude_cut(sim, actor, hit, place);
    return succeeded || error->code == GORE_LIMIT_REACHED;
}

static bool carry_out(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                      Losses losses, Error *error) {
    bool is_kept = host_keeps_health(actor);
    if (is_kept && !kept_hits_add(sim, actor, hit, losses)) return FAIL_MEMORY(error);
    if (hit->seed) actor->random = stream_of_hit(hit);
    actor->damaged = true;
    GoreEvent event = actor_event(actor, GORE_EVENT_HIT);
    event.hit = hit;
    uint64_t place = events_end(&sim->events);
    events_push(&sim->events, event);
    armor_take_damage(sim, actor, hit);
    if (is_kept) return true;
    bool takes_nothing = !hit->lethal && !losses.severed && !losses.burst && !losses.gibbed;
    return take_effect(sim, actor, hit, losses, error) &&
           (!takes_nothing || drop_eaten_limb(sim, rules, actor, hit, place, error));
}

bool damage_apply(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                  const float part_damage[ANATOMY_MAX_PARTS], Error *error) {
    hit->weight = damage_weigh(rules, actor, hit);
    return carry_out(sim, rules, actor, hit, assess(rules, actor, hit, part_damage), error);
}

void damage_predict(const DamageRules *rules, const Actor *actor, GoreHit *hit,
                    const float part_damage[ANATOMY_MAX_PARTS]) {
    Actor copy = *actor;
    assess(rules, &copy, hit, part_damage);
}

bool damage_apply_weighed(Simulation *sim, const DamageRules *rules, Actor *actor, GoreHit *hit,
                          const float part_damage[ANATOMY_MAX_PARTS], Error *error) {
    bool promised = hit->lethal && actor->alive && !host_keeps_health(actor);
    hit->on_living = actor->alive;
    hit->severs = hit->bursts = hit->gibs = false;
    Losses losses = assess(rules, actor, hit, part_damage);
    hit->lethal |= promised;
    return carry_out(sim, rules, actor, hit, losses, error);
}

bool damage_kill_by(Simulation *sim, Actor *actor, uint32_t hit_id, Error *error) {
    const KeptHit *kept = kept_hits_find(actor, hit_id);
    if (!kept) {
        return FAIL(error, GORE_NOT_FOUND, "hit %u is not among the latest on this enemy%s", hit_id,
                    actor->type->host_health ? "" : ", which has no \"host_health\"");
    }
    GoreCutDef cut;
    GoreHit hit = kept_hit_recall(sim, kept, actor, &cut);
    hit.lethal = true;
    if (hit.seed) actor->random = stream_of_hit(&hit);
    PieceList pieces = {0};
    return take_effect(sim, actor, &hit, kept->losses, error) &&
           (cut.reach == 0 || actor_cut(sim, actor, &cut, &pieces, error));
}
