// Contact manifolds from Bullet's collision algorithms: closed forms for spheres and for two
// capsules, its box detector for two boxes, and otherwise GJK and EPA.
//
// Most of them give one point, and stock Bullet gathers a manifold over several steps. A limb
// meanwhile rocks or sinks in. So the points that may touch next are asked for at once: a capsule's
// ends, or a box's corners, each as a sphere. The algorithms are made on the stack and not by the
// dispatcher, whose pools are not safe on several threads.
#include "physics/bullet/solid.hpp"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btSphereSphereCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btSphereTriangleCollisionAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>

namespace gore {
namespace {

/// A rounded box's margin: this share of its least half-extent, up to so many metres.
constexpr float MARGIN_SHARE = 0.1f, MAX_MARGIN_METRES = 0.002f;
constexpr float CROP_METRES = 1;
/// As Bullet's contact threshold, it has every pair reported, however far apart.
constexpr float ANY_DISTANCE_METRES = 1e6f;
/// Normals this near to each other are of one face.
constexpr float SAME_FACE_COSINE = 0.99999f;
/// The same for one from GJK, which is less exact.
constexpr float FACE_COSINE = 0.9999f;
/// A face's further points count if their normals are this near to the nearest point's.
constexpr float SAME_SIDE_COSINE = 0.99f;
/// Points nearer to each other than this many radii are one.
constexpr float SAME_POINT_RADII = 0.1f;
/// Two boxes are pressed together by this share of their least half-extent, to find their points.
constexpr float PRESSED_SHARE = 0.5f;

float least_half_extent(const Convex &box) {
    return box.half_extents[box.half_extents.min_axis()];
}

float margin_of(const Convex &box) {
    return std::min(MARGIN_SHARE * least_half_extent(box), MAX_MARGIN_METRES);
}

Convex sphere_at(const Vector &center, float radius) {
    Convex sphere{};
    sphere.kind = Convex::CAPSULE;
    sphere.center = center;
    sphere.radius = radius;
    return sphere;
}

/// Takes Bullet's points, which are on the surfaces, as points on the cores of `a` and `b`.
struct Collector final : btManifoldResult {
    Vector origin;
    float radius_a, radius_b;
    Manifold found;

    Collector(const Convex &a, const Convex &b)
        : origin(a.center), radius_a(a.radius), radius_b(b.radius) {
        m_closestPointDistanceThreshold = ANY_DISTANCE_METRES;
    }
    void addContactPoint(const btVector3 &normal, const btVector3 &on_b,
                         btScalar distance) override {
        if (!std::isfinite(distance + on_b.length2()) || !(normal.length2() > 0.5f)) return;
        Vector surface = origin + Vector(on_b), along = normal;
        found.add(
            {surface + along * (distance + radius_a), surface - along * radius_b, along, distance});
    }
};

/// Runs Bullet's algorithm for one pair of shapes at a time.
class Detector {
  public:
    ManifoldPoint nearest(const Convex &a, const Convex &b) {
        Collector collector(a, b);
        bool is_sphere = a.kind == Convex::CAPSULE && a.half_axis.is_zero();
        Solid first(a, a.center, Solid::ROUNDED),
            second(is_sphere ? b : cropped(b, a.aabb()), a.center);
        process(first, second, collector);
        if (collector.found.count > 0) return collector.found.nearest();
        // GJK and EPA give up on some shapes that just touch, or have no thickness.
        Vector on_b = b.nearest(a.center), normal = direction_or(a.center - on_b, {0, 1, 0});
        Vector on_a = a.support(-normal);
        return {on_a, on_b, normal, normal.dot(on_a - on_b) - a.radius - b.radius};
    }

  private:
    void process(const Solid &first, const Solid &second, Collector &collector) {
        btCollisionObjectWrapper a(nullptr, first.shape, nullptr, first.transform, -1, -1),
            b(nullptr, second.shape, nullptr, second.transform, -1, -1);
        btCollisionAlgorithmConstructionInfo made;
        auto run = [&](auto &&algorithm) { algorithm.processCollision(&a, &b, info, &collector); };
        bool is_sphere = first.shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
        int other = second.shape->getShapeType();
        if (is_sphere && other == SPHERE_SHAPE_PROXYTYPE) {
            run(btSphereSphereCollisionAlgorithm(&unused, made, &a, &b));
        } else if (is_sphere && other == BOX_SHAPE_PROXYTYPE) {
            run(btSphereBoxCollisionAlgorithm(&unused, made, &a, &b, false));
        } else if (is_sphere && other == TRIANGLE_SHAPE_PROXYTYPE) {
            run(btSphereTriangleCollisionAlgorithm(&unused, made, &a, &b, false));
        } else {
            btGjkEpaPenetrationDepthSolver depth_solver;
            run(btConvexConvexAlgorithm(&unused, made, &a, &b, &depth_solver, 0, 0));
        }
    }

    /// The algorithms read their threshold from it. It gets no points.
    btPersistentManifold unused{nullptr, nullptr, 0, ANY_DISTANCE_METRES, ANY_DISTANCE_METRES};
    btDispatcherInfo info;
};

bool is_face_normal(const Convex &convex, const Vector &normal) {
    if (convex.kind == Convex::CAPSULE) return false;
    if (convex.kind == Convex::TRIANGLE) return std::abs(convex.normal.dot(normal)) > FACE_COSINE;
    Vector along = (convex.rows * normal).absolute();
    return along[along.max_axis()] > FACE_COSINE;
}

Manifold capsule_manifold(Detector &detector, const Convex &capsule, const Convex &other) {
    Manifold manifold;
    if (capsule.half_axis.is_zero()) {
        manifold.add(detector.nearest(capsule, other));
        return manifold;
    }
    const ManifoldPoint ends[] = {
        detector.nearest(sphere_at(capsule.center - capsule.half_axis, capsule.radius), other),
        detector.nearest(sphere_at(capsule.center + capsule.half_axis, capsule.radius), other)};
    // The distance to a convex shape is convex along the core. With the same gradient at both ends
    // it is linear, so nothing between them is nearer.
    if (ends[0].normal.dot(ends[1].normal) > SAME_FACE_COSINE) return {ends[0], ends[1]};
    ManifoldPoint nearest = detector.nearest(capsule, other);
    bool is_on_face = is_face_normal(other, nearest.normal);
    for (ManifoldPoint end : ends) {
        // An end that overhangs a face gives way to the point of the core that is over its edge.
        if ((is_on_face || other.kind == Convex::CAPSULE) &&
            end.normal.dot(nearest.normal) < SAME_FACE_COSINE) {
            Vector over = nearest_on_segment(ends[0].on_a, 2 * capsule.half_axis, end.on_b);
            end = detector.nearest(sphere_at(over, capsule.radius), other);
        }
        // This also drops an end that has passed through a triangle.
        if (end.normal.dot(nearest.normal) <= (is_on_face ? SAME_SIDE_COSINE : 0)) continue;
        if (end.on_a.distance(nearest.on_a) > SAME_POINT_RADII * capsule.radius) {
            manifold.add(end);
        } else if (end.distance < nearest.distance + TOUCHING_METRES) {
            nearest = end; // The closed form is the more exact.
        }
    }
    manifold.add(nearest);
    return manifold;
}

/// The box detector reports only overlaps. So `a` is moved along the nearest normal until it has
/// one, and the points are then measured from where it really is.
Manifold box_points(Convex a, const Convex &b, const ManifoldPoint &nearest) {
    float pressed = PRESSED_SHARE * std::min(least_half_extent(a), least_half_extent(b));
    Vector shift = nearest.normal * std::max(nearest.distance + pressed, 0.0f);
    a.center -= shift;
    Solid first(a, a.center), second(cropped(b, a.aabb()), a.center);
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = first.transform;
    input.m_transformB = second.transform;
    Collector collector(a, b);
    btBoxBoxDetector(static_cast<btBoxShape *>(first.shape),
                     static_cast<btBoxShape *>(second.shape))
        .getClosestPoints(input, collector, nullptr);
    for (int i = 0; i < collector.found.count; i++) {
        ManifoldPoint &point = collector.found.points[i];
        point.on_a += shift;
        point.distance += point.normal.dot(shift);
    }
    return collector.found;
}

/// The corners of the face that looks most nearly at the triangle.
Manifold corner_points(Detector &detector, const Convex &box, const Convex &triangle,
                       const ManifoldPoint &nearest) {
    Vector towards = box.rows * -nearest.normal;
    int face = towards.closest_axis();
    float margin = margin_of(box);
    Vector half = (box.half_extents - Vector(margin, margin, margin)).with_signs_of(towards);
    Manifold manifold;
    for (int corner = 0; corner < 4; corner++) {
        half.lanes[(face + 1 + corner % 2) % 3] *= -1;
        ManifoldPoint point =
            detector.nearest(sphere_at(box.center + half * box.rows, margin), triangle);
        point.on_a -= point.normal * margin;
        manifold.add(point);
    }
    return manifold;
}

Manifold box_manifold(Detector &detector, const Convex &box, const Convex &other) {
    ManifoldPoint nearest = detector.nearest(box, other);
    Manifold further = other.kind == Convex::BOX ? box_points(box, other, nearest)
                                                 : corner_points(detector, box, other, nearest);
    Manifold manifold;
    for (int i = 0; i < further.count; i++)
        if (further.points[i].normal.dot(nearest.normal) > SAME_SIDE_COSINE)
            manifold.add(further.points[i]);
    bool has_nearest =
        manifold.count > 0 && manifold.nearest().distance < nearest.distance + TOUCHING_METRES;
    // Fewer than three corners do not hold a face that overhangs the triangle.
    if (!has_nearest || (other.kind == Convex::TRIANGLE && manifold.count < 3))
        manifold.add(nearest);
    return manifold;
}

} // namespace

Solid::Solid(const Convex &convex, const Vector &origin, Edges edges)
    : transform(btMatrix3x3::getIdentity(), convex.center - origin) {
    const Matrix3 &rows = convex.rows;
    float half_length = convex.half_axis.length();
    if (convex.kind == Convex::TRIANGLE) {
        shape =
            &held.emplace<btTriangleShape>(rows[0] - origin, rows[1] - origin, rows[2] - origin);
        shape->setMargin(0);
        transform.setOrigin(zero_vector());
    } else if (convex.kind == Convex::BOX) {
        shape = &held.emplace<btBoxShape>(convex.half_extents);
        shape->setMargin(edges == ROUNDED ? margin_of(convex) : 0);
        transform.setBasis(btMatrix3x3(rows[0], rows[1], rows[2]).transpose());
    } else if (half_length > 0) {
        shape = &held.emplace<btCapsuleShape>(convex.radius, 2 * half_length);
        btVector3 along = convex.half_axis / half_length, z, x;
        btPlaneSpace1(along, z, x);
        transform.setBasis(btMatrix3x3(x, along, z).transpose());
    } else {
        shape = &held.emplace<btSphereShape>(convex.radius);
    }
}

Convex cropped(const Convex &convex, const Aabb &region) {
    if (convex.kind != Convex::BOX) return convex;
    const Vector &half = convex.half_extents, middle = (region.low + region.high) / 2;
    Vector local = convex.rows * (middle - convex.center), nearest = local.max(-half).min(half);
    Vector reach = convex.rows.absolute() * (region.high - middle) + Vector(1, 1, 1) * CROP_METRES;
    Vector low = (nearest - reach).max(-half), high = (nearest + reach).min(half);
    Convex part = convex;
    part.half_extents = (high - low) / 2;
    part.center = middle + ((low + high) / 2 - local) * convex.rows;
    return part;
}

Manifold find_bullet_manifold(const Convex &a, const Convex &b) {
    Detector detector;
    if (a.kind == Convex::CAPSULE) return capsule_manifold(detector, a, b);
    if (b.kind != Convex::CAPSULE) return box_manifold(detector, a, b);
    return capsule_manifold(detector, b, a).reversed();
}

} // namespace gore
