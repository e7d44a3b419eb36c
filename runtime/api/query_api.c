// The public calls that cast rays and shapes, and that find what a shape overlaps.
#include "body/attachments/armor.h"
#include "body/props/props.h"
#include "combat/overlap.h"
#include "combat/trace.h"
#include "world/world_state.h"

#include <stdlib.h>

static Shape shape_of(GoreVec3 extents, float radius, float length) {
    Vec3 half_extents = v3_scale(v3_from_public(extents), 0.5f);
    if (glms_vec3_min(half_extents) > 0)
        return (Shape){.kind = SHAPE_BOX, .half_extents = half_extents};
    bool is_capsule = radius > 0 && length > 0;
    return (Shape){.kind = is_capsule ? SHAPE_CAPSULE : SHAPE_SPHERE,
                   .radius = radius,
                   .half_length = is_capsule ? length / 2 : 0};
}

static GoreCastHit hit_on_body(const Simulation *sim, const CastHit *hit) {
    const Prop *prop = prop_of_body(sim, hit->body);
    return (GoreCastHit){.point = v3_to_public(hit->point),
                         .normal = v3_to_public(hit->normal),
                         .fraction = hit->fraction,
                         .body = ID_OF(GoreBodyId, prop ? prop->id : (Handle){0})};
}

static GoreCastHit hit_on_actor(const Actor *actor, const FleshHull *hull, Vec3 point, Vec3 normal,
                                float fraction) {
    return (GoreCastHit){.point = v3_to_public(point),
                         .normal = v3_to_public(normal),
                         .fraction = fraction,
                         .actor = ID_OF(GoreActorId, actor->id),
                         .part = actor_anatomy(actor)->parts[hull->part].name};
}

static int cast_at_level(const Simulation *sim, const GoreCastDef *def, CastHit *hits,
                         int capacity) {
    Shape shape = shape_of(def->extents, def->radius, def->length);
    CastDef cast = {shape.kind == SHAPE_BOX || shape.radius > 0 ? &shape : NULL,
                    {quat_identity(), v3_from_public(def->from)},
                    v3_from_public(def->to),
                    def->layers};
    return physics_cast(sim->physics, &cast, hits, capacity);
}

/// The first flesh along `ray`, of `only` or else of any actor. Against hulls, a capsule or box
/// goes as a stack of spheres as wide as it is.
static bool cast_at_actors(Simulation *sim, const GoreCastDef *def, Ray ray, Actor *only,
                           GoreCastHit *hit) {
    enum { MOST_SPHERES = 16 };
    bool box = glms_vec3_min(v3_from_public(def->extents)) > 0, found = false;
    float radius = box ? fmaxf(def->extents.x, def->extents.z) / 2 : def->radius;
    float height = box ? fmaxf(def->extents.y - 2 * radius, 0) : def->length;
    int gaps = radius > 0 ? (int)fminf(ceilf(height / radius), MOST_SPHERES) : 0;
    float whole = v3_distance(v3_from_public(def->from), v3_from_public(def->to));
    for (int i = 0; i <= gaps; i++) {
        ray.origin.y = def->from.y + (gaps > 0 ? height * ((float)i / (float)gaps - 0.5f) : 0);
        Crossing first;
        if (only ? !trace_actor(sim, only, ray, radius, &first)
                 : !trace_first_solid(sim, ray, radius, HANDLE_OF(def->ignore), &first))
            continue;
        ray.length = first.enter;
        Vec3 point = v3_add_scaled(ray_point(ray, first.enter), first.normal, -radius);
        *hit = hit_on_actor(first.actor, first.hull, point, first.normal, first.enter / whole);
        if (first.worn && !first.worn->armor->is_weak_point) hit->armor = first.worn->name;
        found = true;
    }
    return found;
}

/// A hit, with what puts it in order. It starts with the hit, so the two share an address.
typedef struct RankedHit {
    GoreCastHit hit;
    float rank;
} RankedHit;

/// A query's answer as it is gathered. It has room for every body and every actor.
typedef struct HitList {
    CastHit *of_bodies;
    RankedHit *items;
    const GoreCastHit **sorted;
    int count;
} HitList;

static bool begin_list(GoreWorld *world, HitList *list) {
    Arena *arena = &world->replies.hits;
    size_t bodies = world->sim.props.count, most = bodies + world->sim.actors.count;
    arena_reset(arena);
    *list = (HitList){ARENA_RAW(arena, CastHit, bodies), ARENA_RAW(arena, RankedHit, most),
                      ARENA_RAW(arena, const GoreCastHit *, most), 0};
    return (list->of_bodies && list->items && list->sorted) || FAIL_MEMORY(&world->error);
}

/// Ties keep the order in which they were found.
static int compare_hits(const void *first, const void *second) {
    const RankedHit *a = *(const RankedHit *const *)first, *b = *(const RankedHit *const *)second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a > b) - (a < b);
}

static GoreCastHits finish_list(HitList *list) {
    for (int i = 0; i < list->count; i++) list->sorted[i] = &list->items[i].hit;
    qsort((void *)list->sorted, (size_t)list->count, sizeof(void *), compare_hits);
    return (GoreCastHits){list->sorted, (uint32_t)list->count};
}

static bool list_overlaps(GoreWorld *world, const GoreOverlapDef *def, GoreCastHits *hits) {
    Simulation *sim = &world->sim;
    Shape shape = shape_of(def->extents, def->radius, def->length);
    Rigid pose = {quat_normalize(quat_from_public(def->rotation)), v3_from_public(def->position)};
    HitList list;
    if (!begin_list(world, &list)) return false;
    list.count = physics_overlap(sim->physics, &shape, pose, def->layers, list.of_bodies,
                                 (int)sim->props.count);
    for (int i = 0; i < list.count; i++) list.items[i].hit = hit_on_body(sim, &list.of_bodies[i]);
    FOR_EACH_ACTOR(sim, actor) {
        FleshOverlap flesh;
        if (!def->actors || handle_equal(actor->id, HANDLE_OF(def->ignore)) ||
            !overlap_flesh(sim, actor, &shape, pose, &flesh))
            continue;
        Vec3 normal = v3_direction(v3_sub(pose.position, flesh.point), v3(0, 1, 0));
        list.items[list.count++].hit = hit_on_actor(actor, flesh.hull, flesh.point, normal, 0);
    }
    for (int i = 0; i < list.count; i++)
        list.items[i].rank = v3_distance(v3_from_public(list.items[i].hit.point), pose.position);
    *hits = finish_list(&list);
    return true;
}

/// Its direction is zero for a cast that goes nowhere.
static Ray ray_of(const GoreCastDef *def) {
    Vec3 from = v3_from_public(def->from), travel = v3_sub(v3_from_public(def->to), from);
    return (Ray){from, v3_direction(travel, v3(0, 0, 0)), v3_length(travel)};
}

static bool list_hits(GoreWorld *world, const GoreCastDef *def, GoreCastHits *hits) {
    Simulation *sim = &world->sim;
    Ray ray = ray_of(def);
    if (v3_length(ray.direction) == 0) {
        GoreOverlapDef at_rest = {0,           def->from,   {0, 0, 0, 1},
                                  def->radius, def->length, def->extents,
                                  def->actors, def->ignore, def->layers};
        return list_overlaps(world, &at_rest, hits);
    }
    HitList list;
    if (!begin_list(world, &list)) return false;
    list.count = cast_at_level(sim, def, list.of_bodies, (int)sim->props.count);
    for (int i = 0; i < list.count; i++) list.items[i].hit = hit_on_body(sim, &list.of_bodies[i]);
    FOR_EACH_ACTOR(sim, actor) {
        if (def->actors && !handle_equal(actor->id, HANDLE_OF(def->ignore)))
            list.count += cast_at_actors(sim, def, ray, actor, &list.items[list.count].hit);
    }
    for (int i = 0; i < list.count; i++) list.items[i].rank = list.items[i].hit.fraction;
    *hits = finish_list(&list);
    return true;
}

GoreResult gore_world_cast(GoreWorld *world, const GoreCastDef *def, const GoreCastHit **hit) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreCastDef cast = gore_cast_def();
    if (!world_require(world, hit, "hit") || !schema_accept(cast_fields, def, &cast, &world->error))
        return world->error.code;
    *hit = NULL;
    Ray ray = ray_of(&cast);
    if (v3_length(ray.direction) == 0) {
        GoreCastHits touching;
        if (!list_hits(world, &cast, &touching)) return world->error.code;
        if (touching.count > 0) *hit = touching.items[0];
        return GORE_OK;
    }
    GoreCastHit *reply = &world->replies.cast;
    CastHit level;
    if (cast_at_level(&world->sim, &cast, &level, 1) > 0) {
        *reply = hit_on_body(&world->sim, &level);
        ray.length *= level.fraction;
        *hit = reply;
    }
    if (cast.actors && cast_at_actors(&world->sim, &cast, ray, NULL, reply)) *hit = reply;
    return GORE_OK;
}

GoreResult gore_world_cast_all(GoreWorld *world, const GoreCastDef *def, GoreCastHits *hits) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreCastDef cast = gore_cast_def();
    return world_result(world, world_require(world, hits, "hits") &&
                                   schema_accept(cast_fields, def, &cast, &world->error) &&
                                   list_hits(world, &cast, hits));
}

GoreResult gore_world_overlap(GoreWorld *world, const GoreOverlapDef *def, GoreCastHits *hits) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreOverlapDef overlap = gore_overlap_def();
    return world_result(world, world_require(world, hits, "hits") &&
                                   schema_accept(overlap_fields, def, &overlap, &world->error) &&
                                   list_overlaps(world, &overlap, hits));
}
