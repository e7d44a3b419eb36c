// Frees an assembly that starts inside the level. Left to their own contacts, its links would
// leave a wall by opposite sides, and it would hang there; so they all get one way out.
#include "physics/simulation.hpp"

namespace gore {
namespace {

constexpr float FREE_THICKNESSES = 0.3f;
/// A way out that leads down, or to the back of a triangle, must be this many times shorter.
constexpr float DOWNWARD_PENALTY = 20, BACK_FACE_PENALTY = 3;
/// And one that leads into another body, as the side of a stair does.
constexpr float DEAD_END_PENALTY = 1000;
constexpr float DOWNWARD_COSINE = 0.7f;
constexpr int MAX_EXITS = 3; ///< From one body: enough for the corner of a room.

struct Exit {
    Vector normal, point;
    float cost = INFINITY;
};

float depth_behind(const Link &link, const Vector &normal, const Vector &point) {
    return normal.dot(point - link.convex.support(-normal)) + link.convex.radius;
}

bool is_blocked(const Link &body, const Vector &from, const Vector &to) {
    Hit hit;
    cast_ray_at(*body.owner, body.pose, from, to - from, hit);
    return hit.body != nullptr;
}

/// Whether a thin wall runs between a link and its parent, perhaps without cutting either.
bool is_cut_off(const Link &link, const Link &body) {
    if (!link.parent || link.parent->burial.body_id != 0) return false;
    const Vector &from = link.parent->pose.position, &to = link.pose.position;
    Vector pivot = link.pose.to_world(link.joint.in_child.position);
    return is_blocked(body, from, to) &&
           (is_blocked(body, from, pivot) || is_blocked(body, pivot, to));
}

/// The line from a link's centre to its parent's, as a thin link.
Convex tether_of(const Link &link) {
    Convex tether = link.convex;
    tether.kind = Convex::CAPSULE;
    tether.radius = link.thickness;
    tether.half_axis = (link.parent->pose.position - link.pose.position) / 2;
    tether.center += tether.half_axis;
    return tether;
}

/// Weighs the ways out for one buried link.
struct Planner {
    const Link &buried, &body;
    Range<Assembly *> neighbours;
    Exit &best;

    bool is_dead_end(const Vector &normal, const Vector &point) const {
        const Vector &from = buried.pose.position;
        Vector outside = from + normal * (normal.dot(point - from) + buried.thickness);
        return std::any_of(neighbours.first, neighbours.last, [&](const Assembly *other) {
            const Link &solid = *other->links.first;
            return other->is_level() && !other->mesh && &solid != &body &&
                   solid.convex.nearest(outside).distance(outside) <= solid.convex.radius;
        });
    }

    void consider(const Vector &normal, const Vector &point, float penalty) {
        float cost = 0;
        for (const Link &link : buried.owner->links)
            cost += link.mass * std::max(depth_behind(link, normal, point), 0.0f);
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

/// The face with the least of the assembly behind it, among the shapes that links are buried in.
Exit choose_exit(const Assembly &assembly, const Link &body, Range<Assembly *> neighbours) {
    Exit best;
    for (const Link &link : assembly.links) {
        if (link.burial.body_id != 0) continue;
        Convex probe = is_cut_off(link, body) ? tether_of(link) : link.convex;
        if (!probe.extent().overlaps(body.extent)) continue;
        Planner planner{link, body, neighbours, best};
        for_each_convex(body, probe.extent(), [&](const Convex &convex) {
            if (link.is_deep(find_patch(probe, convex).nearest().distance))
                planner.consider_faces(convex);
        });
    }
    return best;
}

/// Whether the body stands between the link and the open side of a plane.
bool is_trapped(const Link &link, const Link &body, const Vector &normal, const Vector &point) {
    float depth = depth_behind(link, normal, point);
    if (depth < FREE_THICKNESSES * link.thickness) return false;
    for (const Vector &inner : {link.convex.support(-normal), link.pose.position}) {
        Vector from = inner + normal * (normal.dot(point - inner) + link.thickness);
        if (is_blocked(body, from, from - normal * (depth + link.thickness))) return true;
    }
    return false;
}

void plan_escape_from(Assembly &assembly, const Link &body, Range<Assembly *> neighbours) {
    for (int i = 0; i < MAX_EXITS; i++) {
        Exit exit = choose_exit(assembly, body, neighbours);
        if (exit.cost == INFINITY) return;
        for (Link &link : assembly.links) {
            if (link.burial.body_id != 0 || constraint_parts(link, body)) continue;
            if (is_trapped(link, body, exit.normal, exit.point))
                link.burial = {body.id, rotate(body.pose.rotation.inverse(), exit.normal),
                               body.pose.to_local(exit.point)};
        }
    }
}

} // namespace

void plan_escape(Assembly &assembly, Range<Assembly *> neighbours) {
    for (const Assembly *neighbour : neighbours)
        if (neighbour->is_level()) plan_escape_from(assembly, *neighbour->links.first, neighbours);
}

Patch find_escape_patch(Link &link, const Link &body) {
    Patch patch;
    Vector normal = rotate(body.pose.rotation, link.burial.normal);
    Vector point = body.pose.to_world(link.burial.point);
    if (!is_trapped(link, body, normal, point)) return patch;
    Vector deepest = link.convex.support(-normal);
    for (const Vector &core : {deepest, 2 * link.pose.position - deepest}) {
        float height = normal.dot(core - point);
        patch.add({core, core - normal * height, normal, height - link.convex.radius});
    }
    return patch;
}

} // namespace gore
