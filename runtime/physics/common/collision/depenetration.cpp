// Depenetration of an aggregate that starts inside the level.
//
// Left to their own contacts, its links would leave a wall by opposite sides, and it would hang
// there. So one exit plane is chosen for all of them: the face with the least mass times depth
// behind it. Each embedded link then collides with that plane in place of the body, until it is
// free.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// A link that is less deep than this many inner radii is left to ordinary contacts.
constexpr float FREE_RADII = 0.3f;
/// Factors on the cost of an exit that leads down, or to the back of a triangle.
constexpr float DOWNWARD_PENALTY = 20, BACK_FACE_PENALTY = 3;
/// The same for one that leads into another body, as the side of a stair does.
constexpr float DEAD_END_PENALTY = 1000;
constexpr float DOWNWARD_COSINE = 0.7f;
constexpr int MAX_EXITS = 3; ///< From one body: enough for the corner of a room.

struct ExitCandidate {
    Vector normal, point;
    float cost = INFINITY;
};

/// How far the link's surface reaches behind a plane.
float depth_behind(const Link &link, const Vector &normal, const Vector &point) {
    return normal.dot(point - link_support(link, -normal)) + link.convex.radius;
}

bool is_blocked(const Physics &world, const Link &body, const Vector &from, const Vector &to) {
    Hit hit;
    cast_ray_at(world, *body.owner, body.pose, from, to - from, hit);
    return hit.body != nullptr;
}

/// Whether a thin wall runs between a link and its parent, perhaps without cutting either.
bool is_cut_off(const Physics &world, const Link &link, const Link &body) {
    if (!link.parent || link.parent->exit_body_id != 0) return false;
    const Vector &from = link.parent->pose.position, &to = link.pose.position;
    Vector pivot = link.pose.to_world(link.joint.in_child.position);
    return is_blocked(world, body, from, to) &&
           (is_blocked(world, body, from, pivot) || is_blocked(world, body, pivot, to));
}

/// The line from a link's centre to its parent's, as a thin link.
Convex capsule_to_parent(const Link &link) {
    Convex capsule = link.convex;
    capsule.kind = Convex::CAPSULE;
    capsule.radius = link.inner_radius;
    capsule.half_axis = (link.parent->pose.position - link.pose.position) / 2;
    capsule.center += capsule.half_axis;
    return capsule;
}

/// Finds the cheapest exit for one embedded link.
struct ExitSearch {
    const Link &embedded, &body;
    Range<Aggregate *> level;
    ExitCandidate &best;

    bool is_dead_end(const Vector &normal, const Vector &point) const {
        const Vector &from = embedded.pose.position;
        Vector outside = from + normal * (normal.dot(point - from) + embedded.inner_radius);
        return std::any_of(level.first, level.last, [&](const Aggregate *other) {
            const Link &solid = *other->links.first;
            return !other->mesh && &solid != &body &&
                   solid.convex.nearest(outside).distance(outside) <= solid.convex.radius;
        });
    }

    void consider(const Vector &normal, const Vector &point, float penalty) {
        float cost = 0, height = 0;
        for (const Link &link : embedded.owner->links) {
            cost += link.mass * std::max(depth_behind(link, normal, point), 0.0f);
            height += link.mass * normal.dot(link.pose.position - point);
        }
        // What has its centre in front of a press stays in front, even with no room there.
        if (height > 0 && body.owner->motion == MOTION_KINEMATIC) {
            if (cost * penalty < best.cost) best = {normal, point, cost * penalty};
            return;
        }
        cost *= normal.y() < -DOWNWARD_COSINE ? penalty * DOWNWARD_PENALTY : penalty;
        if (cost < best.cost && is_dead_end(normal, point)) cost *= DEAD_END_PENALTY;
        if (cost < best.cost) best = {normal, point, cost};
    }

    void consider_faces(const Convex &convex) {
        if (convex.kind == Convex::TRIANGLE) {
            consider(convex.normal, convex.rows[0], 1);
            consider(-convex.normal, convex.rows[0], BACK_FACE_PENALTY);
        }
        for (int i = 0; i < 6 && convex.kind == Convex::BOX; i++) {
            Vector normal = convex.rows[i / 2] * (i % 2 ? -1.0f : 1.0f);
            consider(normal, convex.center + normal * convex.half_extents[i / 2], 1);
        }
    }
};

/// The face with the least of the aggregate behind it, among the shapes that links are embedded in.
ExitCandidate choose_exit(const Physics &world, const Aggregate &aggregate, const Link &body,
                          Range<Aggregate *> level) {
    ExitCandidate best;
    for (const Link &link : aggregate.links) {
        if (link.exit_body_id != 0) continue;
        Convex probe = is_cut_off(world, link, body) ? capsule_to_parent(link) : link.convex;
        if (!probe.aabb().overlaps(body.aabb)) continue;
        ExitSearch search{link, body, level, best};
        for_each_convex(body, probe.aabb(), [&](const Convex &convex) {
            auto is_deep = [&](const Convex &own) {
                return link.is_deep(world.find_manifold(own, convex).nearest().distance);
            };
            bool deep = aggregate.boxes.size() == 0 && is_deep(probe);
            for (const ChildBox &box : aggregate.boxes)
                deep = deep || is_deep(place_child(box, link.pose));
            if (deep) search.consider_faces(convex);
        });
    }
    return best;
}

/// Whether the body stands between the link and the open side of a plane.
bool is_trapped(const Physics &world, const Link &link, const Link &body, const Vector &normal,
                const Vector &point) {
    float depth = depth_behind(link, normal, point);
    if (depth < FREE_RADII * link.inner_radius) return false;
    for (const Vector &inner : {link_support(link, -normal), link.pose.position}) {
        Vector from = inner + normal * (normal.dot(point - inner) + link.inner_radius);
        if (is_blocked(world, body, from, from - normal * (depth + link.inner_radius))) return true;
    }
    return false;
}

void plan_depenetration_from(const Physics &world, Aggregate &aggregate, const Link &body,
                             Range<Aggregate *> level) {
    for (int i = 0; i < MAX_EXITS; i++) {
        ExitCandidate exit = choose_exit(world, aggregate, body, level);
        if (exit.cost == INFINITY) return;
        for (Link &link : aggregate.links) {
            if (link.exit_body_id != 0 || is_collision_disabled(link, body)) continue;
            if (!is_trapped(world, link, body, exit.normal, exit.point)) continue;
            link.exit_body_id = body.id;
            link.exit_plane = {rotate(body.pose.rotation.inverse(), exit.normal),
                               body.pose.to_local(exit.point)};
        }
    }
}

} // namespace

void plan_depenetration(const Physics &world, Aggregate &aggregate, Range<Aggregate *> level) {
    for (const Aggregate *body : level)
        plan_depenetration_from(world, aggregate, *body->links.first, level);
}

Manifold find_exit_manifold(const Physics &world, Link &link, const Link &body) {
    Manifold manifold;
    Vector normal = rotate(body.pose.rotation, link.exit_plane.normal);
    Vector point = body.pose.to_world(link.exit_plane.point);
    if (!is_trapped(world, link, body, normal, point)) return manifold;
    Vector deepest = link_support(link, -normal);
    for (const Vector &core : {deepest, 2 * link.pose.position - deepest}) {
        float height = normal.dot(core - point);
        manifold.add({core, core - normal * height, normal, height - link.convex.radius});
    }
    return manifold;
}

} // namespace gore
