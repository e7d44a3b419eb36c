// A link's contacts with the level, without ghost collisions on internal edges.
//
// It gathers contact points from every nearby triangle and shape, sorts them by distance, and drops
// each one that a nearer point's plane hides. So nothing trips on the seams between triangles or
// between flush boxes, and meshes need no adjacency data.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

constexpr int MAX_POINTS = 12; ///< For one link.
/// A surface that stands out by less is level with its neighbour.
constexpr float FLUSH_METRES = 0.001f;
/// Allows for floats' rounding when two distances are compared.
constexpr float ROUNDING_METRES = 0.0002f;
/// Two points are duplicates if their normals agree so well, and they are within this share of the
/// link's outer radius. A long link counts as no more than MAX_ASPECT inner radii.
constexpr float SAME_NORMAL_COSINE = 0.9995f;
constexpr float SAME_PLACE_RADII = 0.15f, MAX_ASPECT = 4;
/// An embedded link ignores the surfaces that face against its exit direction by more than this.
constexpr float BLOCKING_COSINE = 0.1f;

struct PointList {
    const GoreAllocator *allocator;
    List<LevelPoint> &points;
};

/// Adds the manifold's points that are nearer than `within`.
void gather(PointList into, const Link &link, Link &body, const Manifold &manifold, float within,
            bool is_exit) {
    Vector middle = zero_vector();
    for (int i = 0; i < manifold.count && link.convex.kind == Convex::BOX; i++)
        middle += manifold.points[i].on_b / float(manifold.count);
    for (int i = 0; i < manifold.count; i++) {
        const ManifoldPoint &contact_point = manifold.points[i];
        if (contact_point.distance >= within) continue;
        // A box's points are all tested at the manifold's middle. Tested alone, the lowest corners
        // of a box against a wall would seem hidden by the floor.
        into.points.push(into.allocator,
                         {contact_point,
                          link.convex.kind == Convex::BOX ? middle : contact_point.on_b, &body,
                          into.points.count, is_exit});
    }
}

/// Whether a capsule stays further than `near` from a triangle as it moves by `travel`, judged by
/// the triangle's plane and edges. It spares most triangles the exact test.
bool stays_clear(const Convex &capsule, const Convex &triangle, const Vector &travel, float near) {
    Vector middle = capsule.center + travel / 2;
    auto half_width = [&](const Vector &axis) {
        return std::abs(axis.dot(capsule.half_axis)) + std::abs(axis.dot(travel)) / 2;
    };
    const Matrix3 &corners = triangle.rows;
    float above = std::max(
        std::abs(triangle.normal.dot(middle - corners[0])) - half_width(triangle.normal), 0.0f);
    float range = capsule.radius + near, room = range * range - above * above;
    if (room < 0) return true;
    for (int i = 0; i < 3; i++) {
        Vector outward = (corners[(i + 1) % 3] - corners[i]).cross(triangle.normal);
        float past = outward.dot(middle - corners[i]) - half_width(outward);
        if (past > 0 && past * past > room * outward.length_squared()) return true;
    }
    return false;
}

/// Adds the points between a link and one level body. Returns whether the link is embedded in it.
bool gather_body(const Physics &world, PointList into, Link &link, Link &body) {
    bool embedded = false;
    if (link.exit_body_id == body.id) {
        Manifold exit = find_exit_manifold(world, link, body);
        gather(into, link, body, exit, INFINITY, true);
        embedded = exit.count > 0;
    }
    if (embedded && !body.owner->mesh) return true;
    if (!link.aabb.overlaps(body.aabb) || is_collision_disabled(link, body)) return embedded;
    Vector body_travel = body.velocity_at(link.pose.position - body.pose.position) * STEP;
    Vector travel = link.velocity.linear * STEP - body_travel;
    float gap = link.contact_gap;
    auto gather_closing = [&](const Manifold &manifold) {
        if (manifold.count == 0) return;
        float closing = std::max(-manifold.nearest().normal.dot(travel), 0.0f);
        gather(into, link, body, manifold, gap + link.margin + closing, false);
    };
    Manifold over_face;
    if (link.convex.kind == Convex::CAPSULE && body.convex.kind == Convex::BOX &&
        body.owner->boxes.size() == 0 &&
        world.find_face_manifold(link.convex, body.convex, travel, over_face)) {
        gather_closing(over_face);
        return false;
    }
    for_each_convex(body, link.aabb.swept(-body_travel), [&](const Convex &convex) {
        if (convex.kind == Convex::TRIANGLE && link.convex.kind == Convex::CAPSULE &&
            stays_clear(link.convex, convex, travel, gap + link.margin))
            return;
        for_each_child(link, [&](const Convex &own) {
            if (link.owner->boxes.size() > 0 &&
                !own.aabb().swept(travel).grown(gap + link.margin).overlaps(convex.aabb()))
                return;
            gather_closing(find_swept_manifold(world, own, convex, travel, gap));
        });
    });
    return embedded;
}

/// Whether `further` is a duplicate of `nearer`, or an internal edge under its surface.
bool hides(const Link &link, const LevelPoint &nearer, const LevelPoint &further) {
    const ManifoldPoint &near = nearer.contact_point, &far = further.contact_point;
    if (nearer.body != further.body && (nearer.body->owner->awake || further.body->owner->awake))
        return false;
    if (nearer.is_exit || further.is_exit || link.is_deep(near.distance)) return false;
    if (near.normal.dot(far.normal) > SAME_NORMAL_COSINE)
        return near.on_a.distance(far.on_a) <
               SAME_PLACE_RADII * std::min(link.outer_radius, MAX_ASPECT * link.inner_radius);
    // The further point is under the nearer surface's plane, and the link is not reaching past
    // that plane to it, as a limb does that hangs over a ledge.
    float clearance = near.normal.dot(far.on_a - near.on_b) - link.convex.radius;
    return near.normal.dot(further.middle - near.on_b) < FLUSH_METRES &&
           clearance > std::min(near.distance, 0.0f) - ROUNDING_METRES;
}

/// Drops the points that would hold an embedded link back, or push it out in another direction.
void drop_blocking_points(const Link &link, List<LevelPoint> &points) {
    auto *exit = std::find_if(points.begin(), points.end(),
                              [](const LevelPoint &each) { return each.is_exit; });
    // A press must not push it through the floor.
    if (exit == points.end() || exit->body->owner->motion == MOTION_KINEMATIC) return;
    Vector direction = exit->contact_point.normal;
    auto *end = std::remove_if(points.begin(), points.end(), [&](const LevelPoint &each) {
        return !each.is_exit && (each.contact_point.normal.dot(direction) < -BLOCKING_COSINE ||
                                 link.is_deep(each.contact_point.distance));
    });
    points.count = int(end - points.begin());
}

} // namespace

Range<LevelPoint> find_level_points(const Physics &world, Worker &worker, Link &link,
                                    Range<Aggregate *> level) {
    List<LevelPoint> &points = worker.level_points;
    points.count = 0;
    bool embedded = false;
    for (Aggregate *body : level)
        embedded |= gather_body(world, {world.allocator, points}, link, *body->links.first);
    if (embedded) {
        drop_blocking_points(link, points);
    } else {
        link.exit_body_id = 0;
    }
    if (points.count < 2) return points.slice(0, points.count);
    std::sort(points.begin(), points.end(), [](const LevelPoint &a, const LevelPoint &b) {
        return std::pair(a.contact_point.distance, a.order) <
               std::pair(b.contact_point.distance, b.order);
    });
    int kept = 0;
    for (const LevelPoint &contact_point : points) {
        auto hides_it = [&](const LevelPoint &nearer) {
            return hides(link, nearer, contact_point);
        };
        if (std::none_of(points.items, points.items + kept, hides_it))
            points.items[kept++] = contact_point;
        if (kept == MAX_POINTS) break;
    }
    return points.slice(0, kept);
}

} // namespace gore
