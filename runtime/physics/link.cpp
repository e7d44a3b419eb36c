// One rigid body's shape, mass and velocity.
#include "physics/simulation.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>

namespace gore {
namespace {

constexpr float MIN_THICKNESS_METRES = 0.001f;
/// Radians a second. A joint's rows are straight lines, which hold only for small turns in a step.
constexpr float MAX_JOINTED_SPIN = 25, MAX_FREE_SPIN = 45;

bool is_size(float metres) {
    return metres >= 0 && metres <= WORLD_LIMIT_METRES;
}

bool is_in_world(Vec3 point) {
    return std::all_of(point.raw, point.raw + 3, [](float x) { return is_size(std::abs(x)); });
}

const char *find_mesh_fault(const Shape &shape) {
    if (shape.index_count == 0 || shape.index_count % 3 != 0 || !shape.indices || !shape.vertices)
        return "a mesh needs one or more whole triangles";
    if (std::any_of(shape.indices, shape.indices + shape.index_count,
                    [&](uint32_t index) { return index >= shape.vertex_count; }))
        return "a mesh's index is past its last vertex";
    if (!std::all_of(shape.vertices, shape.vertices + shape.vertex_count, is_in_world))
        return "a mesh's vertices must be within 100 km of its origin";
    return nullptr;
}

/// For each kilogram, about the shape's own axes.
Vector unit_inertia(const Shape &shape) {
    if (shape.kind == SHAPE_BOX) {
        Vector inertia;
        btBoxShape(to_bullet(shape.half_extents)).calculateLocalInertia(1, inertia);
        return inertia;
    }
    // Bullet takes a capsule for its bounding box, which would make a ball roll too slowly.
    float radius = shape.radius, half = shape.half_length;
    float caps = 2 * radius / (2 * radius + 3 * half), tube = 1 - caps;
    float along = radius * radius * (0.4f * caps + 0.5f * tube);
    float across = caps * (0.4f * radius * radius + half * half + 0.75f * half * radius) +
                   tube * (radius * radius / 4 + half * half / 3);
    return {across, along, across};
}

} // namespace

const char *find_shape_fault(const Shape &shape) {
    if (shape.kind == SHAPE_MESH) return find_mesh_fault(shape);
    bool sized =
        shape.kind == SHAPE_BOX
            ? std::all_of(shape.half_extents.raw, shape.half_extents.raw + 3, is_size)
            : is_size(shape.radius) && (shape.kind == SHAPE_SPHERE || is_size(shape.half_length));
    return sized ? nullptr : "a shape's size must be from 0 to 100 km";
}

bool is_usable(const Rigid &pose) {
    const float *q = pose.rotation.raw;
    return is_in_world(pose.position) &&
           std::isnormal(btQuaternion(q[0], q[1], q[2], q[3]).length2());
}

void start_link(Link &link, const Shape &shape, const Rigid &pose, Vec3 velocity, Vec3 spin) {
    link.shape.kind = shape.kind;
    if (shape.kind == SHAPE_BOX) {
        Vector half = to_bullet(shape.half_extents);
        half.setMax(Vector(1, 1, 1) * MIN_THICKNESS_METRES);
        link.shape.half_extents = to_vec3(half);
        link.thickness = half[half.minAxis()];
        link.reach = half.length();
    } else if (shape.kind != SHAPE_MESH) {
        link.thickness = link.shape.radius = std::max(shape.radius, MIN_THICKNESS_METRES);
        link.shape.half_length = shape.kind == SHAPE_CAPSULE ? shape.half_length : 0;
        link.reach = link.shape.radius + link.shape.half_length;
    } else {
        Extent extent = link.owner->mesh->extent(Pose{});
        extent.high.setMax(-extent.low);
        link.reach = extent.high.length();
    }
    link.body.setLinearVelocity(to_bullet(velocity));
    link.body.setAngularVelocity(to_bullet(spin));
    cap_velocity(link);
    link.pose = link.previous = link.watched = to_bullet(pose);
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
        link.extent = link.owner->mesh->extent(link.pose);
    } else {
        link.convex = place_shape(link.shape, link.pose);
        link.extent = link.convex.extent().grown(link.owner->is_level() ? 0 : link.contact_gap());
    }
}

void cap_velocity(Link &link) {
    auto limit = [](const Vector &v, float most) {
        if (std::isfinite(v.length2())) return capped(v, most);
        Vector scaled = v * 1e-20f;
        return std::isfinite(scaled.length2()) ? scaled.normalized() * most : zero_vector();
    };
    float max_spin = link.owner->is_jointed() ? MAX_JOINTED_SPIN : MAX_FREE_SPIN;
    link.body.setLinearVelocity(limit(link.body.getLinearVelocity(), MAX_SPEED));
    link.body.setAngularVelocity(limit(link.body.getAngularVelocity(), max_spin));
}

bool links_are_within(const Link &a, const Link &b, float distance) {
    Extent region = a.extent.grown(std::max(distance, 0.0f));
    bool within = false;
    if (region.overlaps(b.extent))
        for_each_convex(b, region, [&](const Convex &convex) {
            within = within || find_patch(a.convex, convex).nearest().distance < distance;
        });
    return within;
}

} // namespace gore
