// One rigid body's shape, mass and velocity.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

constexpr float MIN_RADIUS_METRES = 0.001f;
/// Radians a second. A joint's rows are linearised, and hold only for small turns in a step.
constexpr float MAX_JOINTED_SPIN = 25, MAX_FREE_SPIN = 45;

/// The moments of inertia for each kilogram, about the shape's own axes.
Vector unit_inertia(const Shape &shape) {
    if (shape.kind == SHAPE_BOX) {
        Vector half = from_c(shape.half_extents), squares = half * half;
        return (squares.yzx() + squares.zxy()) / 3;
    }
    // A cylinder and two hemispheres, which share the mass by their volumes.
    float radius = shape.radius, half = shape.half_length;
    float caps = 2 * radius / (2 * radius + 3 * half), tube = 1 - caps;
    float along = radius * radius * (0.4f * caps + 0.5f * tube);
    float across = caps * (0.4f * radius * radius + half * half + 0.75f * half * radius) +
                   tube * (radius * radius / 4 + half * half / 3);
    return {across, along, across};
}

/// The same for a compound, whose boxes share the mass by their volumes. By the parallel-axis
/// theorem, a box adds centre^2 + sum((half extent * axis)^2) / 3 to the mean squared position.
Vector unit_inertia(Range<ChildBox> boxes) {
    Vector squares = zero_vector();
    float total = 0;
    for (const ChildBox &child : boxes) {
        Convex box = place_child(child, Pose{});
        Vector half = box.half_extents.max(Vector(1, 1, 1) * MIN_RADIUS_METRES);
        Vector own = box.center * box.center;
        for (int i = 0; i < 3; i++) own += box.rows[i] * box.rows[i] * (half[i] * half[i] / 3);
        float volume = half.x() * half.y() * half.z();
        squares += own * volume;
        total += volume;
    }
    return (squares.yzx() + squares.zxy()) / total;
}

/// The tensor in the world is the sum, over the link's axes, of moment * axis * transpose(axis).
void update_inverse_mass(Link &link) {
    const Vector &local = link.local_inverse_inertia;
    InverseMass result;
    auto add_axis = [&](const Vector &axis, float moment) {
        result.diagonal += axis * axis * moment;
        result.products += axis * axis.yzx() * moment;
    };
    if (link.convex.kind == Convex::BOX) {
        for (int i = 0; i < 3; i++) add_axis(link.convex.rows[i], local[i]);
    } else {
        // A capsule has one moment about every axis across it.
        result.diagonal = {local.x(), local.x(), local.x()};
        if (local.y() != local.x())
            add_axis(rotate(link.pose.rotation, {0, 1, 0}), local.y() - local.x());
    }
    result.diagonal.lanes[3] = 1 / link.mass;
    link.inverse_mass = result;
}

Vector cap_length(const Vector &v, float max_length) {
    if (v.length_squared() <= max_length * max_length) return v;
    if (std::isfinite(v.length_squared())) return capped(v, max_length);
    // Its squared length overflowed, but it may still have a direction.
    Vector scaled = v * 1e-20f;
    return std::isfinite(scaled.length_squared()) ? scaled.normalized() * max_length
                                                  : zero_vector();
}

} // namespace

void start_link(Link &link, const Shape &shape, const Rigid &pose, Vec3 velocity, Vec3 spin) {
    link.shape.kind = shape.kind;
    if (shape.kind == SHAPE_BOX) {
        Vector half = from_c(shape.half_extents);
        half = half.max(Vector(1, 1, 1) * MIN_RADIUS_METRES);
        link.shape.half_extents = to_vec3(half);
        link.inner_radius = half[half.min_axis()];
        link.outer_radius = half.length();
    } else if (shape.kind != SHAPE_MESH) {
        link.inner_radius = link.shape.radius = std::max(shape.radius, MIN_RADIUS_METRES);
        link.half_length = link.shape.half_length =
            shape.kind == SHAPE_CAPSULE ? shape.half_length : 0;
        link.outer_radius = link.shape.radius + link.shape.half_length;
    } else {
        Aabb aabb = link.owner->mesh->aabb(Pose{});
        aabb.high = aabb.high.max(-aabb.low);
        link.outer_radius = aabb.high.length();
    }
    link.core_radius = link.outer_radius - link.shape.radius;
    link.contact_gap = std::max(CONTACT_GAP_RADII * link.inner_radius, MIN_CONTACT_GAP_METRES);
    link.velocity.linear = from_c(velocity);
    link.velocity.angular = from_c(spin);
    cap_velocity(link);
    link.pose = link.previous = link.window_start = from_c(pose);
    if (shape.kind != SHAPE_MESH) link.convex = place_shape(link.shape, link.pose);
    link.previous.position -= link.velocity.linear * STEP;
    link.previous.turn(link.velocity.angular * -STEP);
}

void set_link_mass(Link &link, float mass, float min_gyration) {
    Vector inertia =
        link.owner->boxes.size() > 0 ? unit_inertia(link.owner->boxes) : unit_inertia(link.shape);
    inertia = inertia.max(Vector(1, 1, 1) * (min_gyration * min_gyration));
    link.mass = mass;
    inertia *= mass;
    link.local_inverse_inertia = {1 / inertia.x(), 1 / inertia.y(), 1 / inertia.z()};
}

void place_link(Link &link) {
    link.margin = 0;
    if (link.owner->mesh) {
        link.aabb = link.owner->mesh->aabb(link.pose);
        return;
    }
    Convex &convex = link.convex;
    convex.center = link.pose.position;
    if (convex.kind == Convex::BOX) {
        convex.rows = Matrix3::axes_of(link.pose.rotation);
    } else {
        convex.half_axis = rotate(link.pose.rotation, {0, link.half_length, 0});
    }
    link.aabb = convex.aabb().grown(link.owner->is_level() ? 0 : link.contact_gap);
    if (link.movable) update_inverse_mass(link);
}

void set_movable(Link &link, bool movable) {
    link.movable = movable;
    link.inverse_mass = {};
    if (movable) update_inverse_mass(link);
}

void cap_velocity(Link &link) {
    float max_spin = link.owner->is_jointed() ? MAX_JOINTED_SPIN : MAX_FREE_SPIN;
    link.velocity = {cap_length(link.velocity.linear, MAX_SPEED),
                     cap_length(link.velocity.angular, max_spin)};
}

Vector link_support(const Link &link, const Vector &direction) {
    Vector best = link.pose.position;
    float furthest = -INFINITY;
    for_each_child(link, [&](const Convex &convex) {
        Vector point = convex.support(direction);
        if (direction.dot(point) <= furthest) return;
        furthest = direction.dot(point);
        best = point;
    });
    return best;
}

} // namespace gore
