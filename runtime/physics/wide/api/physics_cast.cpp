// Rays and swept shapes against bodies.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

/// A sweep has arrived once it is this near.
constexpr float TOUCHING_METRES = 2e-5f;
/// A sweep passes what it would graze by less, such as the seams of a floor that it slides on.
constexpr float GRAZE_METRES = 5e-4f;
/// Widens triangles by this share, so that no ray slips between two.
constexpr float SEAM_SHARE = 1e-6f;
constexpr int MAX_ADVANCES = 32;

/// Of two hits at one distance, the older body's wins, whatever order they are found in.
void keep_nearest(Hit &best, const Hit &hit) {
    if (hit.fraction < best.fraction ||
        (hit.fraction == best.fraction && (!best.body || hit.body->id() < best.body->id())))
        best = hit;
}

/// The slab test.
bool ray_hits_box(const Convex &box, const Vector &from, const Vector &travel, Hit &hit) {
    Vector origin = box.rows * (from - box.center), direction = box.rows * travel;
    float enter = -INFINITY, exit = 1;
    for (int i = 0; i < 3; i++) {
        if (direction[i] == 0) {
            if (std::abs(origin[i]) > box.half_extents[i]) return false;
            continue;
        }
        float face = std::copysign(box.half_extents[i], direction[i]);
        exit = std::min(exit, (face - origin[i]) / direction[i]);
        float t = (-face - origin[i]) / direction[i];
        if (t <= enter) continue;
        enter = t;
        hit.normal = box.rows[i] * (direction[i] > 0 ? -1.0f : 1.0f);
    }
    hit.fraction = enter;
    return enter >= 0 && enter <= exit;
}

bool ray_hits_triangle(const Convex &triangle, const Vector &from, const Vector &travel, Hit &hit) {
    const btMatrix3x3 &corners = triangle.rows;
    float rate = triangle.normal.dot(travel);
    if (rate == 0) return false;
    hit.fraction = triangle.normal.dot(corners[0] - from) / rate;
    if (hit.fraction < 0 || hit.fraction > 1) return false;
    hit.normal = rate < 0 ? triangle.normal : -triangle.normal;
    Vector point = from + travel * hit.fraction;
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float rounding = SEAM_SHARE * (point.length() + corners[i].length());
        if (outward.dot(point - corners[i]) > rounding * outward.length()) return false;
    }
    return true;
}

/// Conservative advancement: moves `shape` along `travel` until it is `gap` from `other`; false if
/// it never is. Distance is convex along the way, so a Newton step cannot overshoot.
bool advance_to_gap(Convex shape, const Convex &other, const Vector &travel, float gap, Hit &hit) {
    const Vector start = shape.center;
    hit.fraction = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        ManifoldPoint contact_point = find_manifold(shape, other).nearest();
        hit.normal = contact_point.normal;
        hit.point = contact_point.on_b + contact_point.normal * other.radius;
        float closing = -contact_point.normal.dot(travel), left = contact_point.distance - gap;
        if (left <= TOUCHING_METRES) return i > 0 || closing > TOUCHING_METRES;
        if (left > closing * (1 - hit.fraction)) return false;
        hit.fraction += left / closing;
        shape.center = start + travel * hit.fraction;
    }
    return true;
}

bool shape_hits(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit) {
    if (!advance_to_gap(shape, other, travel, 0, hit)) return false;
    if (shape.kind == Convex::CAPSULE && shape.radius < 2 * GRAZE_METRES) return true;
    // It counts only if carrying on would take it properly into the surface.
    Hit deeper;
    Vector onward = travel + travel.normalized() * (4 * GRAZE_METRES);
    return advance_to_gap(shape, other, onward, -GRAZE_METRES, deeper);
}

bool ray_hits(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit) {
    if (convex.kind == Convex::BOX) return ray_hits_box(convex, from, travel, hit);
    if (convex.kind == Convex::TRIANGLE) return ray_hits_triangle(convex, from, travel, hit);
    Shape point{};
    point.kind = SHAPE_SPHERE;
    return convex.nearest(from).distance(from) >= convex.radius &&
           advance_to_gap(place_shape(point, {{0, 0, 0, 1}, from}), convex, travel, 0, hit);
}

template <typename Visit>
void for_each_on_path(const Aggregate &body, const Pose &pose, const Aabb &start,
                      const Vector &travel, Visit visit) {
    if (body.mesh) {
        body.mesh->for_each(pose, start.grown(GRAZE_METRES), travel, visit);
    } else {
        visit(place_shape(body.links.first->shape, pose));
    }
}

const Pose &pose_for_casts(const Aggregate &body) {
    return body.is_level() ? body.goal : body.links.first->pose;
}

/// Runs `cast(body, best)` on `only`, or else on each body that `start` may meet on its way.
template <typename Cast>
bool cast_at_bodies(const WideWorld &world, const Aggregate *only, const Aabb &start,
                    const Vector &travel, CastHit *result, Cast cast) {
    *result = CastHit{};
    if (!std::isnormal(travel.length2())) return false;
    Hit best;
    Aabb path = start.swept(travel).grown(GRAZE_METRES);
    auto visit = [&](const Aggregate &body) {
        if (body.aabb.overlaps(path)) cast(body, best);
    };
    if (only) {
        visit(*only);
    } else {
        for_each_in(world.level_tree, path, visit);
        for_each_in(world.prop_tree, path, visit);
    }
    if (best.body)
        *result = {best.body->handle, best.fraction, to_vec3(best.point), to_vec3(best.normal)};
    return best.body != nullptr;
}

bool cast_shape(const WideWorld &world, const Aggregate *only, const Shape &shape,
                const Rigid &from, Vec3 to, CastHit *hit) {
    *hit = CastHit{};
    if (shape.kind == SHAPE_MESH || find_shape_fault(shape) || !is_usable(from)) return false;
    Convex moving = place_shape(shape, to_bullet(from));
    Vector travel = to_bullet(to) - moving.center;
    Aabb start = moving.aabb();
    auto cast = [&](const Aggregate &body, Hit &best) {
        for_each_on_path(body, pose_for_casts(body), start, travel, [&](const Convex &convex) {
            Hit found;
            found.body = &body;
            if (shape_hits(moving, convex, travel, found)) keep_nearest(best, found);
        });
    };
    return cast_at_bodies(world, only, start, travel, hit, cast);
}

} // namespace

void cast_ray_at(const Aggregate &body, const Pose &pose, const Vector &from, const Vector &travel,
                 Hit &hit) {
    for_each_on_path(body, pose, {from, from}, travel, [&](const Convex &convex) {
        Hit found;
        if (!ray_hits(convex, from, travel, found)) return;
        found.body = &body;
        found.point = from + travel * found.fraction;
        keep_nearest(hit, found);
    });
}

} // namespace gore

using namespace gore;

bool physics_cast_ray(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit) {
    Vector start = to_bullet(from), travel = to_bullet(to) - start;
    return cast_at_bodies(*physics, nullptr, {start, start}, travel, hit,
                          [&](const Aggregate &body, Hit &best) {
                              cast_ray_at(body, pose_for_casts(body), start, travel, best);
                          });
}

bool physics_cast_shape(const Physics *physics, const Shape *shape, Rigid from, Vec3 to,
                        CastHit *hit) {
    return cast_shape(*physics, nullptr, *shape, from, to, hit);
}

bool physics_cast_shape_at(const Physics *physics, Handle body, const Shape *shape, Rigid from,
                           Vec3 to, CastHit *hit) {
    *hit = CastHit{};
    const Aggregate *only = find_aggregate(physics->bodies, body);
    return only && cast_shape(*physics, only, *shape, from, to, hit);
}
