// Rays and swept shapes against one convex shape, by Bullet's queries.
//
// The shared code walks the trees, since btCollisionWorld::rayTest has one stack for all threads.
#include "physics/bullet/solid.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>

namespace gore {
namespace {

/// Bullet's rays miss a surface that they start or end on, so each end is this much longer.
constexpr float RAY_OVERHANG_METRES = 1e-4f;
/// btContinuousConvexCollision stops this far short of the penetration that it is allowed.
constexpr float SWEEP_TOLERANCE_METRES = 0.001f;
constexpr int MAX_REFINEMENTS = 8;

bool ray_hits_box(const Convex &box, const Vector &from, const Vector &travel, Hit &hit) {
    Vector start = box.rows * (from - box.center);
    btVector3 normal(0, 0, 0);
    hit.fraction = 1;
    if (!btRayAabb(start, start + box.rows * travel, -box.half_extents, box.half_extents,
                   hit.fraction, normal))
        return false;
    hit.normal = Vector(normal) * box.rows;
    return !hit.normal.is_zero(); // It has none if the ray starts inside.
}

bool ray_hits_triangle(const Convex &triangle, const Vector &from, const Vector &travel, Hit &hit) {
    struct Ray final : btTriangleRaycastCallback {
        using btTriangleRaycastCallback::btTriangleRaycastCallback;
        btScalar reportHit(const btVector3 & /*normal*/, btScalar fraction, int /*part*/,
                           int /*index*/) override {
            return fraction;
        }
    } ray(zero_vector(), travel);
    btVector3 corners[] = {triangle.rows[0] - from, triangle.rows[1] - from,
                           triangle.rows[2] - from};
    ray.processTriangle(corners, 0, 0);
    hit.fraction = ray.m_hitFraction;
    hit.normal = triangle.normal;
    return hit.fraction < 1;
}

/// Whether the shape would go `depth` into the other. It is swept a little further than `travel`,
/// so that this holds for a surface that it only just reaches.
bool sweep(Convex shape, const Convex &other, const Vector &travel, float depth, Hit &hit) {
    const Vector start = shape.center;
    float allowed = depth + SWEEP_TOLERANCE_METRES, reach = 1 + 4 * allowed / travel.length();
    Solid moving(shape, start, Solid::ROUNDED);
    Solid still(cropped(other, shape.aabb().swept(travel)), start);
    btTransform end(moving.transform.getBasis(), travel * reach);
    btCollisionWorld::ClosestConvexResultCallback result(zero_vector(), end.getOrigin());
    btCollisionWorld::objectQuerySingle(moving.shape, moving.transform, end, nullptr, still.shape,
                                        still.transform, result, allowed);
    if (!result.hasHit()) return false;
    // Newton's method brings it back to where they just touch.
    hit.fraction = result.m_closestHitFraction * reach;
    for (int i = 0; i < MAX_REFINEMENTS; i++) {
        shape.center = start + travel * hit.fraction;
        ManifoldPoint nearest = find_bullet_manifold(shape, other).nearest();
        hit.normal = nearest.normal;
        hit.point = nearest.on_b + nearest.normal * other.radius;
        float closing = -nearest.normal.dot(travel);
        if (std::abs(nearest.distance) <= TOUCHING_METRES || closing <= TOUCHING_METRES) break;
        hit.fraction = std::max(hit.fraction + nearest.distance / closing, 0.0f);
    }
    bool arrives = (hit.fraction - 1) * travel.length() <= TOUCHING_METRES;
    hit.fraction = std::min(hit.fraction, 1.0f);
    return arrives;
}

} // namespace

bool bullet_ray_hits(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit) {
    if (convex.kind == Convex::CAPSULE) {
        Convex point{};
        point.kind = Convex::CAPSULE;
        point.center = from;
        return convex.nearest(from).distance(from) >= convex.radius &&
               sweep(point, convex, travel, 0, hit);
    }
    float overhang = RAY_OVERHANG_METRES / travel.length(), longer = 1 + 2 * overhang;
    auto test = convex.kind == Convex::BOX ? ray_hits_box : ray_hits_triangle;
    if (!test(convex, from - travel * overhang, travel * longer, hit)) return false;
    hit.fraction = clamp(hit.fraction * longer - overhang, 0, 1);
    if (hit.normal.dot(travel) > 0) hit.normal = -hit.normal;
    return true;
}

bool bullet_shape_hits(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit) {
    return sweep(shape, other, travel, GRAZE_METRES, hit);
}

} // namespace gore
