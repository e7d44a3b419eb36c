#include "combat/bullet.h"

#include "body/push.h"
#include "body/wounds.h"
#include "combat/trace.h"

enum { MAX_PASSAGES = 4, MAX_THROUGH = 24 };

static const float bone_resistance = 3; ///< Against flesh's 1.
/// A bone's hull is solid, but a skull is not: no bone counts as thicker than this.
static const float thickest_bone = 0.02f;
/// Hulls nearer to each other than this are one mass of flesh; the skin is this near to its hull.
static const float hull_tolerance = 0.04f;
static const float exit_wound_growth = 2;

/// One unbroken run of flesh.
typedef struct Passage {
    float enter, exit;
} Passage;

/// A bullet's way through one actor.
typedef struct Path {
    const Crossing *entry;
    Passage passages[MAX_PASSAGES];
    int passage_count;
    const char *through[MAX_THROUGH];
    uint32_t through_count;
    const char *organ;
    float stop; ///< The distance at which it was spent, or INFINITY.
} Path;

typedef struct Bullet {
    const GoreWeapon *weapon;
    Ray ray;
    float depth_left; ///< The flesh that it can still get through.
} Bullet;

static void note_name(Path *path, const char *name) {
    for (uint32_t i = 0; i < path->through_count; i++) {
        if (path->through[i] == name) return;
    }
    if (path->through_count < MAX_THROUGH) path->through[path->through_count++] = name;
}

/// Extends the path over a hull, and returns the length of flesh that this adds.
static float extend_path(Path *path, const Crossing *crossing) {
    Passage *last = &path->passages[path->passage_count > 0 ? path->passage_count - 1 : 0];
    bool apart = path->passage_count == 0 || crossing->enter > last->exit + hull_tolerance;
    if (apart && path->passage_count < MAX_PASSAGES) {
        last = &path->passages[path->passage_count++];
        *last = (Passage){crossing->enter, crossing->enter};
    }
    float added = fmaxf(crossing->exit - fmaxf(last->exit, crossing->enter), 0);
    last->exit = fmaxf(last->exit, crossing->exit);
    return added;
}

static void follow_path(Bullet *bullet, const Crossing *crossings, int count, Path *path) {
    *path = (Path){.entry = crossings, .organ = "", .stop = INFINITY};
    const Character *character = actor_character(crossings->actor);
    for (const Crossing *next = crossings; next < crossings + count; next++) {
        if (next->actor != crossings->actor) continue;
        if (next > crossings && next->enter >= path->stop) break;
        bullet->depth_left -= extend_path(path, next);
        if (next->hull->inner == NO_INNER) {
            note_name(path, character->anatomy->parts[next->hull->part].name);
        } else {
            const Inner *inner = &character->innards->items[next->hull->inner];
            note_name(path, inner->name);
            if (inner->kind == INNER_ORGAN && !path->organ[0]) path->organ = inner->name;
            if (inner->kind == INNER_BONE) {
                bullet->depth_left -=
                    fminf(next->exit - next->enter, thickest_bone) * (bone_resistance - 1);
            }
        }
        float reached = path->passages[path->passage_count - 1].exit;
        if (bullet->depth_left <= 0) path->stop = fmaxf(reached + bullet->depth_left, next->enter);
    }
}

static Vec3 point_along(Ray ray, float distance) {
    return v3_add_scaled(ray.origin, ray.direction, distance);
}

static void make_hole(Stage *stage, Actor *actor, const SkinPoint *at, float radius) {
    if (radius <= 0) return;
    actor_add_wound(stage, actor, at,
                    radius < SMALLEST_CAVITY_RADIUS ? GORE_WOUND_HOLE : GORE_WOUND_CAVITY, radius,
                    v3(1, 0, 0));
}

/// Moves the hit's points from the hulls onto the skin, and wounds it there.
static bool pierce_skin(Stage *stage, const Bullet *bullet, const Path *path, GoreHit *hit) {
    Actor *actor = path->entry->actor;
    SkinSurface surface;
    if (!skin_surface_pose(stage, actor, &surface)) return false;
    for (int i = 0; i < path->passage_count; i++) {
        Passage passage = path->passages[i];
        SkinPoint in, out;
        bool crossed = skin_surface_cross(&surface, bullet->ray.origin, bullet->ray.direction,
                                          fmaxf(passage.enter - hull_tolerance, 0),
                                          passage.exit + hull_tolerance, &in, &out);
        // A hull is a little larger than its flesh, so a graze can miss the skin itself.
        Vec3 middle = point_along(bullet->ray, (passage.enter + passage.exit) / 2);
        if (!crossed && (i > 0 || !skin_surface_nearest(&surface, middle, &in))) continue;
        make_hole(stage, actor, &in, bullet->weapon->wound_radius);
        if (i == 0) {
            hit->point = v3_to_public(in.position);
            hit->normal = v3_to_public(in.normal);
        }
        if (!crossed || out.distance <= in.distance || passage.exit > path->stop) continue;
        make_hole(stage, actor, &out, bullet->weapon->wound_radius * exit_wound_growth);
        if (hit->exits) hit->exit_point = v3_to_public(out.position);
    }
    return true;
}

static bool strike(Stage *stage, const DamageRules *rules, const Bullet *bullet, const Path *path,
                   float strength, Error *error) {
    Actor *actor = path->entry->actor;
    const GoreWeapon *weapon = bullet->weapon;
    Vec3 impulse = v3_scale(bullet->ray.direction, weapon->impulse * strength);
    GoreHit hit = hit_on(actor, path->entry->hull);
    hit.organ = path->organ;
    hit.through = path->through;
    hit.through_count = path->through_count;
    hit.weapon = weapon->name;
    hit.damage_type = weapon->damage_type;
    hit.point = v3_to_public(point_along(bullet->ray, path->entry->enter));
    hit.normal = v3_to_public(path->entry->normal);
    hit.direction = v3_to_public(bullet->ray.direction);
    hit.impulse = v3_to_public(impulse_for_mass(impulse, actor->flesh->mass));
    hit.exits = path->stop == INFINITY;
    if (hit.exits) {
        hit.exit_point =
            v3_to_public(point_along(bullet->ray, path->passages[path->passage_count - 1].exit));
    }
    hit.base_damage = weapon->damage * strength;
    if (!pierce_skin(stage, bullet, path, &hit)) return FAIL_MEMORY(error);
    hit.distance = v3_distance(v3_from_public(hit.point), bullet->ray.origin);

    float part_damage[ANATOMY_MAX_PARTS] = {0};
    part_damage[path->entry->hull->part] = hit.base_damage;
    GorePushDef push = {.impulse = hit.impulse, .has_point = true, .point = hit.point};
    if (actor->limp && !actor_push(stage, actor, &push, error)) return false;
    return damage_apply(stage, rules, actor, &hit, part_damage, error);
}

static void report_impact(Stage *stage, GoreEvent event, const Bullet *bullet, float distance,
                          Vec3 normal) {
    event.weapon = bullet->weapon->name;
    event.point = v3_to_public(point_along(bullet->ray, distance));
    event.direction = v3_to_public(bullet->ray.direction);
    event.normal = v3_to_public(normal);
    event.distance = distance;
    events_push(&stage->events, event);
}

static float strength_left(const Bullet *bullet) {
    float full = bullet->weapon->penetration;
    return full > 0 ? bullet->depth_left / full : 1;
}

/// Shortens the ray to the level; false if the level is not in its way.
static bool stop_at_level(const Stage *stage, Ray *ray, CastHit *wall) {
    if (!physics_cast_ray(stage->physics, ray->origin, point_along(*ray, ray->length), wall))
        return false;
    ray->length *= wall->fraction;
    return true;
}

static bool fly(Stage *stage, const DamageRules *rules, Bullet bullet, Error *error) {
    CastHit wall;
    bool meets_wall = stop_at_level(stage, &bullet.ray, &wall);
    Crossings crossings;
    if (!trace_actors(stage, bullet.ray, &crossings)) return FAIL_MEMORY(error);
    for (int i = 0; i < crossings.count; i++) {
        Actor *actor = crossings.items[i].actor;
        if (!actor) continue;
        float strength = strength_left(&bullet);
        Path path;
        follow_path(&bullet, crossings.items + i, crossings.count - i, &path);
        if (!strike(stage, rules, &bullet, &path, strength, error)) return false;
        if (path.stop < INFINITY) {
            report_impact(stage, actor_event(actor, GORE_EVENT_IMPACT), &bullet, path.stop,
                          crossings.items[i].normal);
            return true;
        }
        // One hit for each body. Its other crossings are done, and their hulls may be gone.
        for (int j = i; j < crossings.count; j++) {
            if (crossings.items[j].actor == actor) crossings.items[j].actor = NULL;
        }
    }
    if (!meets_wall) return true;
    report_impact(stage, (GoreEvent){.type = GORE_EVENT_IMPACT}, &bullet, bullet.ray.length,
                  wall.normal);
    Target target = {wall.body, NO_LINK};
    TargetState state;
    if (physics_state(stage->physics, target, &state) && state.mass > 0) {
        Vec3 impulse =
            v3_scale(bullet.ray.direction, bullet.weapon->impulse * strength_left(&bullet));
        physics_apply_impulse(stage->physics, target, impulse_for_mass(impulse, state.mass),
                              wall.point);
    }
    return true;
}

/// Uniform over the disc that the spread covers.
static Vec3 stray_from(Random *random, Vec3 aim, float spread) {
    if (spread <= 0) return aim;
    float off = spread * sqrtf((float)random_unit(random)),
          around = random_between(random, 0, 2 * PI);
    Vec3 axis = quat_rotate(quat_about(around, aim), v3_perpendicular(aim));
    return quat_rotate(quat_about(off, axis), aim);
}

bool bullets_fire(Stage *stage, const DamageRules *rules, const GoreWeapon *weapon, Vec3 origin,
                  Vec3 aim, Error *error) {
    Ray clear = {origin, aim, weapon->range};
    CastHit wall;
    Crossing first;
    stop_at_level(stage, &clear, &wall);
    if (trace_first_flesh(stage, clear, 0, (Handle){0}, &first)) clear.length = first.enter;
    events_push(&stage->events, (GoreEvent){.type = GORE_EVENT_SHOT,
                                            .weapon = weapon->name,
                                            .point = v3_to_public(origin),
                                            .direction = v3_to_public(aim),
                                            .distance = clear.length});
    for (uint32_t i = 0; i < weapon->pellets; i++) {
        Ray ray = {origin, stray_from(&stage->random, aim, weapon->spread), weapon->range};
        if (!fly(stage, rules, (Bullet){weapon, ray, weapon->penetration}, error)) return false;
        arena_reset(&stage->scratch);
    }
    return true;
}
