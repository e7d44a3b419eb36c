#include "combat/blast.h"

#include "body/props/props.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"
#include "body/wounds/wounds.h"
#include "combat/armor/armor_hits.h"

static const float adult_mass = 75;
/// Small things have more surface for their mass, but fly at most this many times faster.
static const float largest_speed_gain = 1.6f;
/// Cover is tested from this far towards the target, so that the surface it lies on is no cover.
static const float blast_core_radius = 0.15f;
static const float fastest_flinch = 1.2f;   ///< m/s: how hard a survivor is rocked.
static const float shrapnel_radius = 0.06f; ///< Of the cavity left at full strength.

/// Whether the level lies between the blast and `point`, and if so, where.
static bool find_cover(const Simulation *sim, const GoreExplosionDef *def, Vec3 point,
                       CastHit *cover) {
    Vec3 center = v3_from_public(def->position);
    float distance = v3_distance(point, center);
    if (distance <= blast_core_radius) return false;
    CastDef ray = {NULL,
                   {quat_identity(), v3_lerp(center, point, blast_core_radius / distance)},
                   point,
                   GORE_LAYER_SHOTS};
    return physics_cast(sim->physics, &ray, cover, 1) > 0;
}

/// The share of the blast that reaches `point`: 0 out of range or behind the level.
static float exposure(const Simulation *sim, const GoreExplosionDef *def, Vec3 point,
                      Handle own_body) {
    float distance = v3_distance(point, v3_from_public(def->position));
    if (distance >= def->radius) return 0;
    CastHit cover;
    bool covered = find_cover(sim, def, point, &cover) && !handle_equal(cover.body, own_body);
    return covered ? 0 : 1 - distance / def->radius;
}

static Vec3 blast_impulse(const GoreExplosionDef *def, Vec3 point, float mass, float share) {
    Vec3 up = v3(0, 1, 0), away = v3_direction(v3_sub(point, v3_from_public(def->position)), up);
    float gain = fminf(cbrtf(adult_mass / mass), largest_speed_gain);
    return v3_scale(v3_direction(v3_add_scaled(away, up, def->upward), up),
                    def->impulse * share * gain * mass / adult_mass);
}

/// Fills each part's share, and returns the link that is most exposed; NO_LINK if none is.
static int expose_parts(Simulation *sim, const GoreExplosionDef *def, Actor *actor, float *shares) {
    // A ragdoll's bounds would cost more than its parts' places.
    if (!actor->limp) {
        Sphere bounds = actor_bounds(sim, actor);
        if (v3_distance(bounds.center, v3_from_public(def->position)) > bounds.radius + def->radius)
            return NO_LINK;
    }
    int nearest = NO_LINK;
    float most = 0;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        float share = exposure(sim, def, actor_link_center(sim, actor, link), (Handle){0});
        shares[actor->flesh->parts[link].part] = share;
        if (share <= most) continue;
        most = share;
        nearest = link;
    }
    return nearest;
}

static bool hurt(Simulation *sim, const DamageRules *rules, const GoreExplosionDef *def,
                 Actor *actor, Error *error) {
    float part_damage[ANATOMY_MAX_PARTS] = {0};
    int link = expose_parts(sim, def, actor, part_damage);
    if (link == NO_LINK) return true;
    const FleshPart *parts = actor->flesh->parts;
    float share = part_damage[parts[link].part];
    for (int i = 0; i < ANATOMY_MAX_PARTS; i++) part_damage[i] *= def->damage;
    // The hit is on the part that armour leaves most exposed.
    const char *shield =
        armor_shield_from_blast(sim, actor, v3_from_public(def->position), part_damage);
    for (int other = 0; shield[0] && other < actor->flesh->part_count; other++) {
        if (part_damage[parts[other].part] > part_damage[parts[link].part]) link = other;
    }
    const FleshPart *part = &parts[link];

    Vec3 center = v3_from_public(def->position), inside = actor_link_center(sim, actor, link);
    Vec3 direction = v3_direction(v3_sub(inside, center), v3(0, 1, 0));
    Vec3 point = v3_add_scaled(inside, direction, -part->shape.radius * actor_size(actor));
    GoreHit hit =
        hit_on(actor, &(FleshHull){NULL, part->center_bone, part->part, NO_SLICE, NO_INNER});
    hit.weapon = def->weapon ? def->weapon : "";
    hit.damage_type = "blast";
    hit.seed = def->seed;
    hit.point = v3_to_public(point);
    hit.normal = v3_to_public(v3_negate(direction));
    hit.direction = v3_to_public(direction);
    hit.impulse = v3_to_public(blast_impulse(def, inside, actor_mass(actor), share));
    hit.distance = v3_distance(point, center);
    hit.base_damage = part_damage[part->part];
    if (hit.base_damage == 0) hit.armor = shield;
    GoreWoundDef wound = {.kind = GORE_WOUND_CAVITY,
                          .point = hit.point,
                          .has_radius = true,
                          .radius = shrapnel_radius};
    bool leaves_wound = hit.base_damage > actor->type->health / 2;
    return (!leaves_wound || actor_wound(sim, actor, &wound, error)) &&
           damage_apply(sim, rules, actor, &hit, part_damage, error);
}

/// Only so many bodies can come apart at once, so those near the viewer are hurt first.
static bool hurt_all(Simulation *sim, const DamageRules *rules, const GoreExplosionDef *def,
                     Error *error) {
    static const float rings[] = {15, 30, INFINITY}; // Metres.
    uint32_t newest = sim->actors_made;
    ThresholdCache cache = {0};
    DamageRules cached = *rules;
    cached.cache = &cache;
    for (int ring = 0; ring < COUNT_OF(rings); ring++) {
        FOR_EACH_ACTOR(sim, actor) {
            float distance = sim->viewer.exists ? v3_distance(sim->viewer.eye, actor->position) : 0;
            bool in_ring = distance < rings[ring] && (ring == 0 || distance >= rings[ring - 1]);
            if (!in_ring || actor->number > newest || actor_is_piece(actor)) continue;
            if (!hurt(sim, &cached, def, actor, error)) return false;
            arena_reset(&sim->scratch);
        }
    }
    return true;
}

static bool throw_actor(Simulation *sim, const GoreExplosionDef *def, Actor *actor, Error *error) {
    float shares[ANATOMY_MAX_PARTS] = {0};
    int link = expose_parts(sim, def, actor, shares);
    if (link == NO_LINK) return true;
    float mass = actor_mass(actor), share = shares[actor->flesh->parts[link].part];
    Vec3 impulse = blast_impulse(def, actor_center_of_mass(sim, actor), mass, share);
    if (actor->alive && !actor->limp) {
        impulse = v3_scale(impulse, fminf(1, fastest_flinch * mass / fmaxf(v3_length(impulse), 1)));
    } else if (!actor->alive && !actor_go_limp(sim, actor, error)) {
        return false;
    }
    // The offset is meant for a whole body; a piece takes it in proportion to its size.
    float size = cbrtf(actor->flesh->mass / actor_anatomy(actor)->mass);
    GorePushDef push = {.impulse = v3_to_public(impulse), .height = def->height * size * size};
    return actor_push(sim, actor, &push, error);
}

/// Where a blast meets a loose prop: at its centre, or on a `moving` body that lies within its
/// bounds and so is its shell, as a vehicle's colliders are. `body` is what is there.
static Vec3 find_struck_point(const Simulation *sim, const GoreExplosionDef *def, const Prop *prop,
                              Handle *body) {
    const float shell_margin = 0.1f; // Metres.
    Vec3 center = prop_center(sim, prop);
    CastHit cover;
    *body = prop->body;
    if (v3_distance(center, v3_from_public(def->position)) > def->radius + 2 * prop->radius ||
        !find_cover(sim, def, center, &cover) || !mover_of_body(sim, cover.body))
        return center;
    Mat4 inward = m4_inverse(m4_from_rigid(prop_state(sim, prop).pose));
    Vec3 own = m4_point(&inward, cover.point);
    Vec3 inside = glms_vec3_minv(glms_vec3_maxv(own, prop->bounds.low), prop->bounds.high);
    if (v3_distance(own, inside) > shell_margin) return center;
    *body = cover.body;
    return cover.point;
}

static void throw_props(Simulation *sim, const GoreExplosionDef *def) {
    for (uint32_t i = 0; i < sim->props.end; i++) {
        const Prop *prop = pool_at(&sim->props, i);
        if (!prop || !prop->loose) continue;
        RigidBodyState state = prop_state(sim, prop);
        Handle struck;
        Vec3 point = find_struck_point(sim, def, prop, &struck);
        float share = exposure(sim, def, point, struck);
        if (share <= 0) continue;
        Vec3 impulse = blast_impulse(def, point, state.mass, share);
        point.y += glm_clamp(def->height, -prop->radius / 4, prop->radius / 4);
        physics_apply_impulse(sim->physics, (Target){prop->body, NO_LINK}, impulse, point);
    }
}

bool blast_explode(Simulation *sim, const DamageRules *rules, const GoreExplosionDef *def,
                   Error *error) {
    events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_EXPLOSION,
                                          .weapon = def->weapon ? def->weapon : "",
                                          .point = def->position,
                                          .size = def->radius});
    if (def->damage > 0 && !hurt_all(sim, rules, def, error)) return false;
    FOR_EACH_ACTOR(sim, actor) {
        if (!throw_actor(sim, def, actor, error)) return false;
    }
    throw_props(sim, def);
    return true;
}
