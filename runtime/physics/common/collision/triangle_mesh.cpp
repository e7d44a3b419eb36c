#include "physics/common/collision/triangle_mesh.hpp"

#include "physics/definitions.hpp"

#include <cstring>
#include <new>

namespace gore {
namespace {

/// Bullet's quantised tree has 21 bits for a triangle's number.
constexpr uint32_t MAX_QUANTISED_TRIANGLES = 1U << 21U;
/// A triangle with less area than this (doubled, in square metres) has no usable normal.
constexpr float MIN_DOUBLE_AREA = 1e-10f;

} // namespace

TriangleMesh::TriangleMesh(const Shape &shape, Vec3 *vertices, int *indices)
    : triangles(int(shape.index_count / 3), indices, 3 * sizeof(int), int(shape.vertex_count),
                vertices->raw, sizeof(Vec3)),
      tree(&triangles, shape.index_count / 3 < MAX_QUANTISED_TRIANGLES) {}

TriangleMesh *TriangleMesh::create(const GoreAllocator *allocator, const Shape &shape) {
    if (auto *prepared = reinterpret_cast<TriangleMesh *>(shape.prepared)) {
        prepared->references++;
        return prepared;
    }
    size_t vertex_bytes = shape.vertex_count * sizeof(Vec3);
    size_t index_bytes = shape.index_count * sizeof(int);
    auto *memory = static_cast<char *>(
        memory_allocate(allocator, 1, sizeof(TriangleMesh) + vertex_bytes + index_bytes));
    if (!memory) return nullptr;
    void *vertices = std::memcpy(memory + sizeof(TriangleMesh), shape.vertices, vertex_bytes);
    void *indices =
        std::memcpy(memory + sizeof(TriangleMesh) + vertex_bytes, shape.indices, index_bytes);
    return new (memory)
        TriangleMesh(shape, static_cast<Vec3 *>(vertices), static_cast<int *>(indices));
}

void TriangleMesh::destroy(const GoreAllocator *allocator, TriangleMesh *mesh) {
    if (!mesh || --mesh->references > 0) return;
    mesh->~TriangleMesh();
    memory_free(allocator, mesh);
}

Aabb TriangleMesh::aabb(const Pose &pose) const {
    Vector low = tree.getLocalAabbMin(), high = tree.getLocalAabbMax();
    Vector center = pose.to_world((low + high) / 2);
    Vector half = (high - low) / 2 * Matrix3::axes_of(pose.rotation).absolute();
    return {center - half, center + half};
}

int TriangleMesh::list(const Aabb &region, uint32_t *numbers, int capacity) const {
    struct Lister final : btTriangleCallback {
        uint32_t *next = nullptr, *end = nullptr;
        void processTriangle(btVector3 * /*corners*/, int /*part*/, int index) override {
            if (next < end) *next++ = uint32_t(index);
        }
    } lister;
    lister.next = numbers;
    lister.end = numbers + capacity;
    tree.processAllTriangles(&lister, region.low, region.high);
    return int(lister.next - numbers);
}

void TriangleMesh::Visitor::processTriangle(btVector3 *corners, int /*part*/, int /*index*/) {
    Vector across = Vector(corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if (across.length() < MIN_DOUBLE_AREA) return;
    Convex triangle{};
    triangle.kind = Convex::TRIANGLE;
    for (int i = 0; i < 3; i++) triangle.rows[i] = Vector(corners[i]) * axes + origin;
    triangle.center = triangle.rows[0];
    triangle.normal = across.normalized() * axes;
    accept(triangle);
}

void TriangleMesh::walk(const Pose &pose, const Aabb &region, const Vector &travel,
                        Visitor &visitor) {
    visitor.axes = Matrix3::axes_of(pose.rotation);
    visitor.origin = pose.position;
    Vector center = pose.to_local((region.low + region.high) / 2);
    Vector half = visitor.axes.absolute() * ((region.high - region.low) / 2);
    Vector end = center + visitor.axes * travel;
    if (end == center) {
        tree.processAllTriangles(&visitor, center - half, center + half);
    } else {
        tree.performConvexcast(&visitor, center, end, -half, half);
    }
}

} // namespace gore

CollisionMesh *collision_mesh_create(const GoreAllocator *allocator, const Shape *shape,
                                     Error *error) {
    if (const char *fault = gore::find_shape_fault(*shape)) {
        error_format(error, GORE_INVALID_ARGUMENT, "%s", fault);
        return nullptr;
    }
    gore::TriangleMesh *mesh = gore::TriangleMesh::create(allocator, *shape);
    if (!mesh) (void)FAIL_MEMORY(error);
    return reinterpret_cast<CollisionMesh *>(mesh);
}

void collision_mesh_release(const GoreAllocator *allocator, CollisionMesh *mesh) {
    gore::TriangleMesh::destroy(allocator, reinterpret_cast<gore::TriangleMesh *>(mesh));
}
