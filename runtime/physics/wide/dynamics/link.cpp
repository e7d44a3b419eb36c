// One rigid body's shape, mass and velocity.
#include "physics/wide/wide_world.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>

namespace gore {
namespace {

constexpr float MIN_RADIUS_METRES = 0.001f;
/// Radians a second. A joint's rows are linearised, and hold only for small turns in a step.
constexpr float MAX_JOINTED_SPIN = 25, MAX_FREE_SPIN = 45;

/// The moments of inertia for each kilogram, about the shape's own axes.
Vector unit_inertia(const Shape &shape) {
    if (shape.kind == SHAPE_BOX) {
        Vector inertia;
        btBoxShape(to_bullet(shape.half_extents)).calculateLocalInertia(1, inertia);
        return inertia;
    }
    // Bullet takes a capsule for its bounding box, which would make a ball roll too slowly.
    // This is a cylinder and two hemispheres, which share the mass by their volumes.
    float radius = shape.radius, half = shape.half_length;
    float caps = 2 * radius / (2 * radius + 3 * half), tube = 1 - caps;
    float along = radius * radius * (0.4f * caps + 0.5f * tube);
    float across = caps * (0.4f * radius * radius + half * half + 0.75f * half * radius) +
                   tube * (radius * radius / 4 + half * half / 3);
    return {across, along, across};
}

} // namespace

void start_link(Link &link, const Shape &shape, const Rigid &pose, Vec3 velocity, Vec3 spin) {
    link.shape.kind = shape.kind;
    if (shape.kind == SHAPE_BOX) {
        Vector half = to_bullet(shape.half_extents);
        half.setMax(Vector(1, 1, 1) * MIN_RADIUS_METRES);
        link.shape.half_extents = to_vec3(half);
        link.inner_radius = half[half.minAxis()];
        link.outer_radius = half.length();
    } else if (shape.kind != SHAPE_MESH) {
        link.inner_radius = link.shape.radius = std::max(shape.radius, MIN_RADIUS_METRES);
        link.shape.half_length = shape.kind == SHAPE_CAPSULE ? shape.half_length : 0;
        link.outer_radius = link.shape.radius + link.shape.half_length;
    } else {
        Aabb aabb = link.owner->mesh->aabb(Pose{});
        aabb.high.setMax(-aabb.low);
        link.outer_radius = aabb.high.length();
    }
    link.body.setLinearVelocity(to_bullet(velocity));
    link.body.setAngularVelocity(to_bullet(spin));
    cap_velocity(link);
    link.pose = link.previous = link.window_start = to_bullet(pose);
    link.previous.position -= link.body.getLinearVelocity() * STEP;
    link.previous.turn(link.body.getAngularVelocity() * -STEP);
}

void set_link_mass(Link &link, float mass, float min_gyration) {
    Vector inertia = unit_inertia(link.shape);
    inertia.setMax(Vector(1, 1, 1) * (min_gyration * min_gyration));
    link.mass = mass;
    link.body.setMassProps(mass, inertia * mass);
}

void place_link(Link &link) {
    link.body.setWorldTransform(btTransform(link.pose.rotation, link.pose.position));
    link.body.updateInertiaTensor();
    link.margin = 0;
    if (link.owner->mesh) {
        link.aabb = link.owner->mesh->aabb(link.pose);
    } else {
        link.convex = place_shape(link.shape, link.pose);
        link.aabb = link.convex.aabb().grown(link.owner->is_level() ? 0 : link.contact_gap());
    }
}

void cap_velocity(Link &link) {
    auto limit = [](const Vector &v, float most) {
        if (std::isfinite(v.length2())) return capped(v, most);
        // Its squared length overflowed, but it may still have a direction.
        Vector scaled = v * 1e-20f;
        return std::isfinite(scaled.length2()) ? scaled.normalized() * most : zero_vector();
    };
    float max_spin = link.owner->is_jointed() ? MAX_JOINTED_SPIN : MAX_FREE_SPIN;
    link.body.setLinearVelocity(limit(link.body.getLinearVelocity(), MAX_SPEED));
    link.body.setAngularVelocity(limit(link.body.getAngularVelocity(), max_spin));
}

bool links_are_within(const Link &a, const Link &b, float distance) {
    Aabb region = a.aabb.grown(std::max(distance, 0.0f));
    bool within = false;
    if (region.overlaps(b.aabb))
        for_each_convex(b, region, [&](const Convex &convex) {
            within = within || find_manifold(a.convex, convex).nearest().distance < distance;
        });
    return within;
}

} // namespace gore
