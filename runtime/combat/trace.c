#include "combat/trace.h"

#include "body/posing/drawn_pose.h"
#include "combat/armor/armor_trace.h"
#include "combat/lost_flesh.h"
#include "combat/pose_ahead.h"

#include <stdlib.h>
#include <string.h>

static inline bool ray_nears(Ray ray, Vec3 center, float radius) {
    Vec3 offset = v3_sub(center, ray.origin);
    float along = glm_clamp(v3_dot(offset, ray.direction), 0, ray.length);
    return v3_length_squared(v3_add_scaled(offset, ray.direction, -along)) <= radius * radius;
}

static const float slack = 1.25f; // Clips can scale bones, and so hulls.

static float earliest_touch_nearby(Simulation *sim, Actor *actor, Ray ray, float radius) {
    if (actor->attachments) radius += actor->type->armor_overhang;
    // A ragdoll is posed to be measured, so its links are asked first.
    if (actor->limp && !actor->skin_is_current &&
        !physics_ragdoll_is_near(sim->physics, actor->ragdoll, ray.origin,
                                 ray_point(ray, ray.length),
                                 actor_link_reach(actor) * slack + radius))
        return INFINITY;
    Sphere bounds = actor_bounds(sim, actor);
    if (!ray_nears(ray, bounds.center, bounds.radius * slack + radius)) return INFINITY;
    if (actor_baked_bounds(actor, &bounds) &&
        !ray_nears(ray, bounds.center, bounds.radius * slack + radius))
        return INFINITY;
    return v3_dot(v3_sub(bounds.center, ray.origin), ray.direction) - bounds.radius * slack -
           radius;
}

/// The ray touches none of the actor's flesh before this distance, which may be INFINITY.
static inline float earliest_touch(Simulation *sim, Actor *actor, Ray ray, float radius) {
    // Every ray meets every actor here, so most of a standing crowd is dismissed without a call.
    bool is_far = !actor->limp && !actor->chains &&
                  !ray_nears(ray, actor->position,
                             actor_reach(actor) * slack + (radius + actor->type->armor_overhang));
    return is_far ? INFINITY : earliest_touch_nearby(sim, actor, ray, radius);
}

/// Takes the ray into the hull's bind pose, where the same distances along it name the same points.
static bool cross_hull(const Mat4 *skin, Ray ray, float radius, Crossing *crossing) {
    const Hull *hull = crossing->hull->hull;
    float scale = sqrtf(glm_max(
        v3_length_squared(m4_column(skin, 0)),
        glm_max(v3_length_squared(m4_column(skin, 1)), v3_length_squared(m4_column(skin, 2)))));
    if (!ray_nears(ray, m4_point(skin, hull->center), hull->radius * scale + radius)) return false;
    Mat4 into_body = m4_inverse(*skin);
    Vec3 origin = m4_point(&into_body, ray.origin), way = m4_direction(&into_body, ray.direction);
    if (!v3_is_finite(origin) || !v3_is_finite(way)) return false;
    HullInterval span = {0};
    if (radius > 0) {
        if (!hull_cast_sphere(hull, origin, v3_scale(way, ray.length), radius / scale, &span.enter,
                              &span.enter_normal)) {
            return false;
        }
        span.exit = span.enter *= ray.length;
    } else if (!hull_clip_line(hull, origin, way, &span)) {
        return false;
    }
    crossing->enter = fmaxf(span.enter, 0);
    crossing->exit = fminf(span.exit, ray.length);
    crossing->normal =
        v3_direction(m4_direction(skin, span.enter_normal), v3_negate(ray.direction));
    return crossing->enter <= crossing->exit &&
           (radius > 0 || lost_flesh_trims(crossing, origin, way));
}

/// A bullet's test, in which an organ that lies bare is a little larger.
static bool bullet_crosses_hull(const Mat4 *skin, Ray ray, Crossing *crossing) {
    if (cross_hull(skin, ray, 0, crossing)) return true;
    float margin = lost_flesh_margin(crossing->actor, crossing->hull);
    if (margin == 0 || !cross_hull(skin, ray, margin, crossing)) return false;
    Mat4 into_body = m4_inverse(*skin);
    return wound_volume_is_gone(crossing->actor->volume,
                                m4_point(&into_body, ray_point(ray, crossing->enter)));
}

/// Of two as near, the one whose actor has the earlier slot comes first.
static bool comes_before(const Crossing *a, const Crossing *b) {
    return a->enter < b->enter || (a->enter == b->enter && a->actor->id.index < b->actor->id.index);
}

static bool insert_in_order(Arena *arena, Crossings *list, Crossing crossing) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 32;
        Crossing *items = ARENA_NEW(arena, Crossing, list->capacity);
        if (!items) return false;
        if (list->count > 0) memcpy(items, list->items, (size_t)list->count * sizeof *items);
        list->items = items;
    }
    int place = list->count++;
    for (; place > list->read && comes_before(&crossing, &list->items[place - 1]); place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = crossing;
    return true;
}

static int furthest_first(const void *a, const void *b) {
    const NearbyActor *first = a, *second = b;
    if (first->earliest != second->earliest) return first->earliest < second->earliest ? 1 : -1;
    return (first->actor->number > second->actor->number) -
           (first->actor->number < second->actor->number);
}

bool trace_actors_ahead(Simulation *sim, Ray ray, int steps, Crossings *crossings) {
    NearbyActor *nearby = ARENA_RAW(&sim->scratch, NearbyActor, sim->actors.count + 1);
    if (!nearby) return false;
    int count = 0;
    FOR_EACH_ACTOR(sim, actor) {
        float stride = steps > 0 ? actor_stride_ahead(sim, actor, steps) : 0;
        float earliest = earliest_touch(sim, actor, ray, stride);
        if (earliest < INFINITY) nearby[count++] = (NearbyActor){actor, earliest};
    }
    qsort(nearby, (size_t)count, sizeof *nearby, furthest_first);
    *crossings =
        (Crossings){.untested = nearby, .untested_count = count, .ray = ray, .steps = steps};
    return true;
}

static bool add_crossings(Simulation *sim, Actor *actor, Crossings *crossings) {
    const Mat4 *skin = actor_skin_ahead(sim, actor, crossings->steps);
    Crossing first = {0}, worn[ENEMY_MAX_ARMOR];
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        Crossing crossing = {.actor = actor, .hull = &actor->flesh->hulls[i]};
        if (!bullet_crosses_hull(&skin[crossing.hull->bone], crossings->ray, &crossing)) continue;
        if (!trim_to_unshed(skin, crossings->ray, &crossing)) continue;
        if (!insert_in_order(&sim->scratch, crossings, crossing)) return false;
        if (!first.actor || crossing.enter < first.enter) first = crossing;
    }
    int count =
        armor_crossings(actor, skin, crossings->ray, first.actor ? &first : NULL, NULL, worn);
    for (int i = 0; i < count; i++) {
        if (!insert_in_order(&sim->scratch, crossings, worn[i])) return false;
    }
    return true;
}

bool trace_next(Simulation *sim, Crossings *crossings, const Crossing **next) {
    // A crossing is known to be next once every untested actor begins beyond it.
    for (; crossings->untested_count > 0; crossings->untested_count--) {
        NearbyActor nearest = crossings->untested[crossings->untested_count - 1];
        if (crossings->read < crossings->count &&
            crossings->items[crossings->read].enter < nearest.earliest)
            break;
        if (!add_crossings(sim, nearest.actor, crossings)) return false;
    }
    *next = crossings->read < crossings->count ? &crossings->items[crossings->read++] : NULL;
    return true;
}

bool trace_touches(Simulation *sim, Actor *actor, Ray ray, float radius) {
    if (!(earliest_touch(sim, actor, ray, radius) < INFINITY)) return false;
    const Mat4 *skin = actor_skin(sim, actor);
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        Crossing crossing = {.actor = actor, .hull = &actor->flesh->hulls[i]};
        if (cross_hull(&skin[crossing.hull->bone], ray, radius, &crossing)) return true;
    }
    return false;
}

static void try_candidate(Simulation *sim, NearbyActor candidate, Ray ray, float radius,
                          bool meets_armor, Crossing *first) {
    Actor *actor = candidate.actor;
    if (first->actor && candidate.earliest > first->enter) return;
    const Mat4 *skin = actor_skin(sim, actor);
    Crossing own = {0}, worn[ENEMY_MAX_ARMOR];
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        Crossing crossing = {.actor = actor, .hull = &actor->flesh->hulls[i]};
        if (!cross_hull(&skin[crossing.hull->bone], ray, radius, &crossing)) continue;
        if (!trim_to_unshed(skin, ray, &crossing)) continue;
        if (!own.actor || comes_before(&crossing, &own)) own = crossing;
    }
    if (meets_armor && armor_crossings(actor, skin, ray, own.actor ? &own : NULL, NULL, worn) > 0) {
        if (!own.actor || worn->exit < own.enter) {
            own = *worn;
            own.enter = worn->exit;
        } else if (worn->enter < own.enter) { // It lies on the skin, just inside the hull.
            own.worn = worn->worn;
        }
    }
    if (own.actor && (!first->actor || comes_before(&own, first))) *first = own;
}

static bool trace_first(Simulation *sim, Ray ray, float radius, Handle ignore, bool meets_armor,
                        Crossing *first) {
    // The nearest are tried first, so that most of a crowd behind them is never posed.
    enum { MOST_CANDIDATES = 256 };
    NearbyActor candidates[MOST_CANDIDATES];
    int count = 0;
    *first = (Crossing){0};
    FOR_EACH_ACTOR(sim, actor) {
        NearbyActor candidate = {actor, earliest_touch(sim, actor, ray, radius)};
        if (!(candidate.earliest < INFINITY) || handle_equal(actor->id, ignore)) continue;
        if (count == MOST_CANDIDATES)
            try_candidate(sim, candidates[--count], ray, radius, meets_armor, first);
        int place = count++;
        for (; place > 0 && candidates[place - 1].earliest > candidate.earliest; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }
    for (int i = 0; i < count; i++)
        try_candidate(sim, candidates[i], ray, radius, meets_armor, first);
    return first->actor != NULL;
}

bool trace_first_flesh(Simulation *sim, Ray ray, float radius, Handle ignore, Crossing *first) {
    return trace_first(sim, ray, radius, ignore, false, first);
}

bool trace_first_solid(Simulation *sim, Ray ray, float radius, Handle ignore, Crossing *first) {
    return trace_first(sim, ray, radius, ignore, true, first);
}

bool trace_actor(Simulation *sim, Actor *actor, Ray ray, float radius, Crossing *first) {
    *first = (Crossing){0};
    NearbyActor candidate = {actor, earliest_touch(sim, actor, ray, radius)};
    if (candidate.earliest < INFINITY) try_candidate(sim, candidate, ray, radius, true, first);
    return first->actor != NULL;
}
