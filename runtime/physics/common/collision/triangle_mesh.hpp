// A copy of a level's triangles, under Bullet's bounding-volume tree.
#pragma once

#include "physics/common/collision/convex.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

namespace gore {

class TriangleMesh {
  public:
    /// The shape's prepared one, or else a new one. Null if memory ran out.
    static TriangleMesh *create(const GoreAllocator *allocator, const Shape &shape);
    /// Gives up one reference.
    static void destroy(const GoreAllocator *allocator, TriangleMesh *mesh);

    btCollisionShape *shape() {
        return &tree;
    }
    Aabb aabb(const Pose &pose) const;
    /// See physics_body_triangles.
    int list(const Aabb &region, uint32_t *numbers, int capacity) const;

    /// Visits each triangle, placed in the world, that `region` may meet as it moves by `travel`.
    template <typename Visit>
    void for_each(const Pose &pose, const Aabb &region, const Vector &travel, Visit visit) {
        struct Adapter final : Visitor {
            Visit &function;
            explicit Adapter(Visit &wrapped) : function(wrapped) {}
            void accept(const Convex &triangle) override {
                function(triangle);
            }
        } adapter(visit);
        walk(pose, region, travel, adapter);
    }

  private:
    struct Visitor : btTriangleCallback {
        Matrix3 axes;
        Vector origin;
        virtual void accept(const Convex &triangle) = 0;
        void processTriangle(btVector3 *corners, int part, int index) final;
    };

    TriangleMesh(const Shape &shape, Vec3 *vertices, int *indices);
    void walk(const Pose &pose, const Aabb &region, const Vector &travel, Visitor &visitor);

    int references = 1;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape tree;
};

} // namespace gore
