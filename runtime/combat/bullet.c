#include "combat/bullet.h"

#include "body/attachments/armor.h"

#include <stdio.h>

/// A body that a segment enters is followed this far beyond the segment's end. Metres.
static const float thickest_body = 4;

/// Uniform over the disc that the spread covers.
static Vec3 stray_from(Random *random, Vec3 aim, float spread) {
    if (spread <= 0) return aim;
    float off = spread * sqrtf((float)random_unit(random)),
          around = random_between(random, 0, 2 * PI);
    Vec3 axis = quat_rotate(quat_about(around, aim), v3_perpendicular(aim));
    return quat_rotate(quat_about(off, axis), aim);
}

Bullet bullet_load(const GoreWeapon *weapon, Vec3 origin, Vec3 aim, Random *random) {
    Bullet bullet = {.stats = *weapon,
                     .position = origin,
                     .direction = stray_from(random, aim, weapon->spread),
                     .speed = weapon->muzzle_speed,
                     .depth_left = weapon->penetration,
                     .layers = GORE_LAYER_SHOTS};
    snprintf(bullet.name, sizeof bullet.name, "%s", weapon->name);
    snprintf(bullet.damage_type, sizeof bullet.damage_type, "%s", weapon->damage_type);
    return bullet;
}

void bullet_filter(Bullet *bullet, const GoreShotDef *shot) {
    bullet->layers = shot->layers;
    bullet->ignored = HANDLE_OF(shot->ignore);
}

GoreWeapon bullet_weapon(const Bullet *bullet) {
    GoreWeapon weapon = bullet->stats;
    weapon.name = bullet->name;
    weapon.damage_type = bullet->damage_type;
    return weapon;
}

/// The chord of the next step's arc, under linear drag towards the wind's velocity:
///   v' = wind + (v - wind) * exp(-drag * dt) + gravity * dt,  chord = (v + v') / 2 * dt
/// So the weapon's `drag` alone sets how strongly the wind acts. It turns and slows the bullet, but
/// does not move it.
static Ray next_chord(Bullet *bullet, Vec3 gravity, Vec3 wind) {
    Ray ray = {bullet->position, bullet->direction, bullet->stats.range - bullet->flown};
    if (bullet->stats.muzzle_speed <= 0) return ray;
    const float step = PHYSICS_STEP_SECONDS;
    Vec3 before = v3_scale(bullet->direction, bullet->speed);
    Vec3 after =
        v3_add_scaled(v3_lerp(wind, before, expf(-bullet->stats.drag * step)), gravity, step);
    Vec3 chord = v3_scale(v3_add(before, after), step / 2);
    bullet->direction = v3_direction(after, bullet->direction);
    bullet->speed = v3_length(after);
    return (Ray){ray.origin, v3_direction(chord, ray.direction),
                 fminf(v3_length(chord), ray.length)};
}

/// Shortens the ray to the level; false if the level is not in its way.
static bool stop_at_level(const Simulation *sim, const Bullet *bullet, Ray *ray, CastHit *wall) {
    CastDef cast = {
        NULL, {quat_identity(), ray->origin}, ray_point(*ray, ray->length), bullet->layers};
    if (physics_cast(sim->physics, &cast, wall, 1) == 0) return false;
    ray->length *= wall->fraction;
    return true;
}

static bool passes_through(const Bullet *bullet, const FlightSegment *segment, Handle actor) {
    bool found = handle_equal(bullet->ignored, actor);
    for (int i = 0; i < BULLET_REMEMBERED_ACTORS; i++)
        found |= handle_equal(bullet->struck[i], actor);
    for (int i = 0; i < segment->strike_count; i++)
        found |= handle_equal(segment->strikes[i].actor, actor);
    return found;
}

static Impact impact_at(const Bullet *bullet, Ray ray, float distance, Vec3 normal) {
    return (Impact){.happens = true,
                    .point = ray_point(ray, distance),
                    .direction = ray.direction,
                    .normal = normal,
                    .distance = bullet->flown + distance};
}

/// One strike for each body that the ray enters within `reach`.
static bool find_strikes(Simulation *sim, Bullet *bullet, Ray ray, float reach, int steps_ahead,
                         FlightSegment *segment) {
    Crossings crossings;
    if (!trace_actors_ahead(sim, ray, steps_ahead, &crossings)) return false;
    if (crossings.untested_count == 0) return true;
    segment->strikes = ARENA_RAW(&sim->scratch, Strike, crossings.untested_count);
    if (!segment->strikes) return false;
    while (!segment->impact.happens) {
        const Crossing *entry = NULL;
        if (!trace_next(sim, &crossings, &entry)) return false;
        if (!entry || entry->enter > reach) break;
        if (passes_through(bullet, segment, entry->actor->id)) continue;
        GoreWeapon weapon = bullet_weapon(bullet);
        if (entry->worn && !armor_meets(entry->worn, weapon.damage_type)) continue;
        Strike *strike = &segment->strikes[segment->strike_count++];
        *strike = (Strike){.ray = ray, .flown = bullet->flown};
        strike_find(strike, &weapon, entry, crossings.count - crossings.read + 1,
                    &bullet->depth_left);
        strike->hit.seed = bullet->seed;
        bullet->struck[bullet->struck_count++ % BULLET_REMEMBERED_ACTORS] = strike->actor;
        if (strike->stop == INFINITY) continue;
        segment->impact = impact_at(bullet, ray, strike->stop, entry->normal);
        segment->impact.actor = strike->actor;
    }
    return true;
}

bool bullet_advance(Simulation *sim, Bullet *bullet, Vec3 wind, int steps_ahead,
                    FlightSegment *segment) {
    *segment = (FlightSegment){0};
    Ray ray = next_chord(bullet, sim->gravity, wind);
    float reach = ray.length, range_left = bullet->stats.range - bullet->flown;
    ray.length = fminf(reach + thickest_body, range_left);
    CastHit wall;
    bool meets_wall = stop_at_level(sim, bullet, &ray, &wall) && ray.length <= reach;
    if (!find_strikes(sim, bullet, ray, reach, steps_ahead, segment)) return false;
    if (meets_wall && !segment->impact.happens) {
        segment->impact = impact_at(bullet, ray, ray.length, wall.normal);
        segment->impact.body = wall.body;
        segment->impact.impulse =
            bullet->stats.impulse * strength_left(&bullet->stats, bullet->depth_left);
    }
    bullet->position = segment->impact.happens ? segment->impact.point : ray_point(ray, reach);
    bullet->flown = segment->impact.happens ? segment->impact.distance : bullet->flown + reach;
    bullet->segments_flown++;
    segment->is_last = segment->impact.happens || reach >= range_left ||
                       bullet->segments_flown == BULLET_MAX_SEGMENTS;
    return true;
}

void bullet_land(Simulation *sim, const Bullet *bullet, const Impact *impact) {
    if (!impact->happens) return;
    const Actor *actor = pool_get(&sim->actors, impact->actor);
    GoreEvent event =
        actor ? actor_event(actor, GORE_EVENT_IMPACT) : (GoreEvent){.type = GORE_EVENT_IMPACT};
    event.weapon = bullet->name;
    event.point = v3_to_public(impact->point);
    event.direction = v3_to_public(impact->direction);
    event.normal = v3_to_public(impact->normal);
    event.distance = impact->distance;
    events_push(&sim->events, event);

    Target target = {impact->body, NO_LINK};
    RigidBodyState state;
    if (handle_is_null(impact->body) || !physics_state(sim->physics, target, &state) ||
        state.mass <= 0)
        return;
    Vec3 impulse = impulse_for_mass(v3_scale(impact->direction, impact->impulse), state.mass);
    physics_apply_impulse(sim->physics, target, impulse, impact->point);
}

bool bullet_launch(Simulation *sim, Bullet bullet, Vec3 wind, Launch *launch) {
    launch->muzzle = launch->bullet = bullet;
    return bullet_advance(sim, &launch->bullet, wind, 0, &launch->segment);
}

bool bullet_land_segment(Simulation *sim, const DamageRules *rules, const Bullet *bullet,
                         const FlightSegment *segment, Error *error) {
    GoreWeapon weapon = bullet_weapon(bullet);
    for (int i = 0; i < segment->strike_count; i++) {
        if (!strike_land(sim, rules, &segment->strikes[i], &weapon, error)) return false;
    }
    bullet_land(sim, bullet, &segment->impact);
    return true;
}

/// How far the line of fire is clear for a bullet that lands at once.
static float clear_distance(Simulation *sim, const Launch *launch, Vec3 aim) {
    const Bullet *bullet = &launch->muzzle;
    if (bullet->stats.spread <= 0) { // It has flown along that very line.
        const FlightSegment *segment = &launch->segment;
        return segment->strike_count > 0 ? segment->strikes[0].passages[0].enter
                                         : launch->bullet.flown;
    }
    Ray ray = {bullet->position, aim, bullet->stats.range};
    CastHit wall;
    Crossing first;
    stop_at_level(sim, bullet, &ray, &wall);
    return trace_first_solid(sim, ray, 0, bullet->ignored, &first) ? first.enter : ray.length;
}

void bullet_report_shot(Simulation *sim, const GoreWeapon *weapon, Vec3 origin, Vec3 aim,
                        const Launch *at_once) {
    float distance = at_once ? clear_distance(sim, at_once, aim) : 0;
    events_push(&sim->events, (GoreEvent){.type = GORE_EVENT_SHOT,
                                          .weapon = weapon->name,
                                          .point = v3_to_public(origin),
                                          .direction = v3_to_public(aim),
                                          .distance = distance});
}
