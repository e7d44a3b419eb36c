// Bullet's shapes and transforms, from the shared ones.
#pragma once

#include "physics/common/world_state.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <variant>

namespace gore {

inline btQuaternion to_bullet(const Quaternion &q) {
    return {q.lanes[0], q.lanes[1], q.lanes[2], q.lanes[3]};
}

inline btTransform to_bullet(const Pose &pose) {
    return btTransform(to_bullet(pose.rotation), pose.position);
}

inline Pose from_bullet(const btTransform &transform) {
    btQuaternion q = transform.getRotation();
    return {Quaternion(q.x(), q.y(), q.z(), q.w()).normalized(), transform.getOrigin()};
}

/// A convex shape as Bullet has it. It is placed from a nearby `origin`, since Bullet's iterative
/// tests lose their precision far from zero.
class Solid {
  public:
    /// GJK needs a margin on one of two flat-sided shapes. It rounds a box's edges, so that is
    /// given only to the one that moves: on a floor of boxes it would cut a groove at each seam.
    enum Edges { SHARP, ROUNDED };

    Solid(const Convex &convex, const Vector &origin, Edges edges = SHARP);
    Solid(const Solid &) = delete;
    Solid &operator=(const Solid &) = delete;

    btConvexShape *shape;
    btTransform transform;

  private:
    std::variant<std::monostate, btSphereShape, btCapsuleShape, btBoxShape, btTriangleShape> held;
};

/// The part of a box that is within a metre of being the nearest to anything in `region`, for GJK
/// cannot resolve a hand against a floor that is kilometres wide. Other shapes stay as they are.
Convex cropped(const Convex &convex, const Aabb &region);

// bullet_narrowphase.cpp and bullet_casts.cpp. `Physics` describes each.

Manifold find_bullet_manifold(const Convex &a, const Convex &b);
bool bullet_ray_hits(const Convex &convex, const Vector &from, const Vector &travel, Hit &hit);
bool bullet_shape_hits(const Convex &shape, const Convex &other, const Vector &travel, Hit &hit);

} // namespace gore
