// Rays, swept shapes and overlap queries against bodies.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// Of two hits at one distance, the older body's wins, whatever order they are found in.
void keep_nearest(Hit &best, const Hit &hit) {
    if (hit.fraction < best.fraction ||
        (hit.fraction == best.fraction && (!best.body || hit.body->id < best.body->id)))
        best = hit;
}

template <typename Visit>
void for_each_on_path(const Aggregate &body, const Pose &pose, const Aabb &start,
                      const Vector &travel, Visit visit) {
    if (body.mesh) {
        body.mesh->for_each(pose, start.grown(GRAZE_METRES), travel, visit);
    } else {
        for_each_child(*body.links.first, pose, visit);
    }
}

const Pose &pose_for_casts(const Aggregate &body) {
    return body.is_level() ? body.goal : body.links.first->pose;
}

/// The caller's array of hits, kept in order by insertion. What does not fit is dropped.
struct SortedHits {
    CastHit *items;
    int capacity, count = 0;

    template <typename Precedes> void insert(const CastHit &hit, Precedes precedes) {
        int place = count;
        count = std::min(count + 1, capacity);
        for (; place > 0 && precedes(items[place - 1]); place--)
            if (place < capacity) items[place] = items[place - 1];
        if (place < capacity) items[place] = hit;
    }
};

template <typename Visit>
void for_each_body_in(const Physics &world, const Aabb &region, uint32_t layers, Visit visit) {
    auto filtered = [&](const Aggregate &body) {
        if ((body.layers & layers) != 0 && body.aabb.overlaps(region)) visit(body);
    };
    for_each_in(world.level_tree, region, filtered);
    for_each_in(world.prop_tree, region, filtered);
}

bool is_convex(const Shape &shape, const Rigid &pose) {
    return shape.kind != SHAPE_MESH && shape.kind != SHAPE_COMPOUND && !find_shape_fault(shape) &&
           is_usable(pose);
}

void cast_shape_at(const Physics &world, const Aggregate &body, const Convex &moving,
                   const Vector &travel, Hit &best) {
    for_each_on_path(body, pose_for_casts(body), moving.aabb(), travel, [&](const Convex &convex) {
        Hit found;
        found.body = &body;
        if (world.shape_hits(moving, convex, travel, found)) keep_nearest(best, found);
    });
}

/// Casts at `only`, or else at each body on the path.
int cast(const Physics &world, const Aggregate *only, const CastDef &def, SortedHits hits) {
    if (hits.capacity > 0) hits.items[0] = CastHit{};
    Vector from = from_c(def.from.position), travel = from_c(def.to) - from;
    if (!std::isnormal(travel.length_squared()) || (def.shape && !is_convex(*def.shape, def.from)))
        return 0;
    Convex moving;
    if (def.shape) moving = place_shape(*def.shape, from_c(def.from));
    Aabb path = (def.shape ? moving.aabb() : Aabb{from, from}).swept(travel).grown(GRAZE_METRES);
    auto visit = [&](const Aggregate &body) {
        Hit hit;
        if (def.shape) {
            cast_shape_at(world, body, moving, travel, hit);
        } else {
            cast_ray_at(world, body, pose_for_casts(body), from, travel, hit);
        }
        if (!hit.body) return;
        hits.insert({body.handle, hit.fraction, to_vec3(hit.point), to_vec3(hit.normal)},
                    [&](const CastHit &other) {
                        if (hit.fraction != other.fraction) return hit.fraction < other.fraction;
                        return body.id < find_aggregate(world.bodies, other.body)->id;
                    });
    };
    if (!only) {
        for_each_body_in(world, path, def.layers, visit);
    } else if (only->aabb.overlaps(path)) {
        visit(*only);
    }
    return hits.count;
}

} // namespace

void cast_ray_at(const Physics &world, const Aggregate &body, const Pose &pose, const Vector &from,
                 const Vector &travel, Hit &hit) {
    for_each_on_path(body, pose, {from, from}, travel, [&](const Convex &convex) {
        Hit found;
        if (!world.ray_hits(convex, from, travel, found)) return;
        found.body = &body;
        found.point = from + travel * found.fraction;
        keep_nearest(hit, found);
    });
}

} // namespace gore

using namespace gore;

int physics_cast(const Physics *physics, const CastDef *def, CastHit *hits, int capacity) {
    return cast(*physics, nullptr, *def, {hits, capacity});
}

bool physics_cast_ray(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit) {
    return cast(*physics, nullptr, {nullptr, {{}, from}, to, GORE_LAYER_CORPSES}, {hit, 1}) > 0;
}

bool physics_cast_shape(const Physics *physics, const Shape *shape, Rigid from, Vec3 to,
                        CastHit *hit) {
    return cast(*physics, nullptr, {shape, from, to, GORE_LAYER_CORPSES}, {hit, 1}) > 0;
}

bool physics_cast_shape_at(const Physics *physics, Handle body, const Shape *shape, Rigid from,
                           Vec3 to, CastHit *hit) {
    *hit = CastHit{};
    const Aggregate *only = find_aggregate(physics->bodies, body);
    return only && cast(*physics, only, {shape, from, to, 0}, {hit, 1}) > 0;
}

int physics_overlap(const Physics *physics, const Shape *shape, Rigid pose, uint32_t layers,
                    CastHit *hits, int capacity) {
    if (!is_convex(*shape, pose)) return 0;
    Convex probe = place_shape(*shape, from_c(pose));
    SortedHits found{hits, capacity};
    for_each_body_in(*physics, probe.aabb(), layers, [&](const Aggregate &body) {
        float deepest = 0;
        CastHit hit{};
        auto test = [&](const Convex &convex) {
            ManifoldPoint nearest = physics->find_manifold(probe, convex).nearest();
            if (!(nearest.distance < deepest)) return;
            deepest = nearest.distance;
            hit = {body.handle, 0, to_vec3(nearest.on_b + nearest.normal * convex.radius),
                   to_vec3(nearest.normal)};
        };
        for_each_on_path(body, pose_for_casts(body), probe.aabb(), zero_vector(), test);
        if (deepest < 0)
            found.insert(hit,
                         [&](const CastHit &other) { return hit.body.index < other.body.index; });
    });
    return found.count;
}
