// Rays and swept shapes against bodies.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr float TOUCHING_METRES = 2e-5f;
/// A sweep passes what it would graze by less, such as the seams of a floor that it slides on.
constexpr float GRAZE_METRES = 5e-4f;
/// Widens triangles by this share, so that no ray slips between two.
constexpr float SEAM_SHARE = 1e-6f;
constexpr int MAX_ADVANCES = 32;

/// Of two hits at one distance, the older body's wins, whatever order they are found in.
void offer(Hit &best, const Hit &hit) {
    if (hit.fraction < best.fraction ||
        (hit.fraction == best.fraction && (!best.body || hit.body->id() < best.body->id())))
        best = hit;
}

bool ray_meets_box(const Convex &box, const Vector &from, const Vector &travel, Hit &hit) {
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

bool ray_meets_triangle(const Convex &triangle, const Vector &from, const Vector &travel,
                        Hit &hit) {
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

/// Moves `shape` along `travel` until it is `gap` from `other`; false if it never is. Distance is
/// convex along the way, so stepping to where its tangent meets the gap cannot overshoot.
bool advance_to_gap(Convex shape, const Convex &other, const Vector &travel, float gap, Hit &hit) {
    const Vector start = shape.center;
    hit.fraction = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        Touch touch = find_patch(shape, other).nearest();
        hit.normal = touch.normal;
        hit.point = touch.on_b + touch.normal * other.radius;
        float closing = -touch.normal.dot(travel), left = touch.distance - gap;
        if (left <= TOUCHING_METRES) return i > 0 || closing > TOUCHING_METRES;
        if (left > closing * (1 - hit.fraction)) return false;
        hit.fraction += left / closing;
        shape.center = start + travel * hit.fraction;
    }
    return true;
}

bool shape_meets(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit) {
    if (!advance_to_gap(shape, other, travel, 0, hit)) return false;
    if (shape.kind == Convex::CAPSULE && shape.radius < 2 * GRAZE_METRES) return true;
    // It counts only if carrying on would take it properly into the surface.
    Hit deeper;
    Vector onward = travel + travel.normalized() * (4 * GRAZE_METRES);
    return advance_to_gap(shape, other, onward, -GRAZE_METRES, deeper);
}

bool ray_meets(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit) {
    if (convex.kind == Convex::BOX) return ray_meets_box(convex, from, travel, hit);
    if (convex.kind == Convex::TRIANGLE) return ray_meets_triangle(convex, from, travel, hit);
    Shape point{};
    point.kind = SHAPE_SPHERE;
    return convex.nearest(from).distance(from) >= convex.radius &&
           advance_to_gap(place_shape(point, {{0, 0, 0, 1}, from}), convex, travel, 0, hit);
}

template <typename Visit>
void for_each_on_path(const Assembly &body, const Pose &pose, const Extent &start,
                      const Vector &travel, Visit visit) {
    if (body.mesh) {
        body.mesh->for_each(pose, start.grown(GRAZE_METRES), travel, visit);
    } else {
        visit(place_shape(body.links.first->shape, pose));
    }
}

const Pose &pose_for_casts(const Assembly &body) {
    return body.is_level() ? body.goal : body.links.first->pose;
}

/// Runs `cast(body, best)` on `only`, or else on each body that `start` may meet on its way.
template <typename Cast>
bool cast_at_bodies(const Simulation &simulation, const Assembly *only, const Extent &start,
                    const Vector &travel, CastHit *result, Cast cast) {
    *result = CastHit{};
    if (!std::isnormal(travel.length2())) return false;
    Hit best;
    Extent path = start.swept(travel).grown(GRAZE_METRES);
    auto visit = [&](const Assembly &body) {
        if (body.extent.overlaps(path)) cast(body, best);
    };
    if (only) {
        visit(*only);
    } else {
        for_each_in(simulation.level_tree, path, visit);
        for_each_in(simulation.prop_tree, path, visit);
    }
    if (best.body)
        *result = {best.body->handle, best.fraction, to_vec3(best.point), to_vec3(best.normal)};
    return best.body != nullptr;
}

bool cast_shape(const Simulation &simulation, const Assembly *only, const Shape &shape,
                const Rigid &from, Vec3 to, CastHit *hit) {
    *hit = CastHit{};
    if (shape.kind == SHAPE_MESH || find_shape_fault(shape) || !is_usable(from)) return false;
    Convex moving = place_shape(shape, to_bullet(from));
    Vector travel = to_bullet(to) - moving.center;
    Extent start = moving.extent();
    auto cast = [&](const Assembly &body, Hit &best) {
        for_each_on_path(body, pose_for_casts(body), start, travel, [&](const Convex &convex) {
            Hit found;
            found.body = &body;
            if (shape_meets(moving, convex, travel, found)) offer(best, found);
        });
    };
    return cast_at_bodies(simulation, only, start, travel, hit, cast);
}

} // namespace

void cast_ray_at(const Assembly &body, const Pose &pose, const Vector &from, const Vector &travel,
                 Hit &hit) {
    for_each_on_path(body, pose, {from, from}, travel, [&](const Convex &convex) {
        Hit found;
        if (!ray_meets(convex, from, travel, found)) return;
        found.body = &body;
        found.point = from + travel * found.fraction;
        offer(hit, found);
    });
}

} // namespace gore

using namespace gore;

bool physics_cast_ray(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit) {
    Vector start = to_bullet(from), travel = to_bullet(to) - start;
    return cast_at_bodies(*physics, nullptr, {start, start}, travel, hit,
                          [&](const Assembly &body, Hit &best) {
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
    const Assembly *only = find_assembly(physics->bodies, body);
    return only && cast_shape(*physics, only, *shape, from, to, hit);
}
