// Bodies that something else moves, and the impulses that it is owed for them.
//
// A mirror is a dynamic body whose state its owner overwrites between steps. Within a step it has
// its true mass and leans on the level and on other mirrors, so the solver finds the impulse that a
// single engine would, at any ratio of masses. A kinematic body's is that for an infinite mass.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// A mirror is at rest if none of it is faster than this (m/s), or has moved further.
constexpr float RESTING_SPEED = 0.05f, RESTING_METRES = 0.002f;
/// A mirror stands on what is this near below it. Its owner's engine has margins of its own.
constexpr float BORNE_METRES = 0.02f;

bool is_ours(const Aggregate &aggregate) {
    return !aggregate.is_level() && !aggregate.is_mirror;
}

/// Gives `a` an impulse at `on_a`, and `b` the opposite at `on_b`, if just one of them is ours.
void exchange(const Link &a, const Vector &on_a, const Link &b, const Vector &on_b,
              const Vector &linear, const Vector &angular) {
    if (is_ours(*b.owner))
        receive(*a.owner, linear, angular + (on_a - a.previous.position).cross(linear));
    if (is_ours(*a.owner))
        receive(*b.owner, -linear, -angular - (on_b - b.previous.position).cross(linear));
}

void tally_contacts(const Physics &world, Aggregate &aggregate) {
    // The contacts hold the next step's warm start, which is this share of their impulses.
    float factor = aggregate.island_info.warm_start_factor;
    for (const Contact &contact : world.contacts_of(aggregate)) {
        const Link &a = *contact.a, &b = *contact.b;
        if (contact.is_ignored() || (is_ours(aggregate) && is_ours(*b.owner))) continue;
        if (!is_ours(aggregate) && !is_ours(*b.owner)) {
            float rise = contact.distance < BORNE_METRES ? contact.normal.dot(world.up) : 0;
            aggregate.is_borne |= rise > SUPPORT_COSINE;
            b.owner->is_borne |= -rise > SUPPORT_COSINE;
        } else if (factor > 0) {
            exchange(a, a.previous.to_world(contact.in_a) - contact.normal * contact.radius_a, b,
                     b.previous.to_world(contact.in_b) + contact.normal * contact.radius_b,
                     (contact.normal * contact.normal_impulse + contact.friction_impulse) / factor,
                     zero_vector());
        }
    }
}

/// A constraint between two awake aggregates is counted by its first.
void tally_constraints(const Aggregate &aggregate) {
    for (const ConstraintEnd *end = aggregate.constraints; end; end = end->next) {
        const Constraint &constraint = *end->constraint;
        const ConstraintEnd &a = constraint.ends[0], &b = constraint.ends[1];
        if (end == &b && a.link->is_movable()) continue;
        exchange(*a.link, a.link->previous.to_world(a.frame.position), *b.link,
                 b.link->previous.to_world(b.frame.position), constraint.pull, constraint.twist);
    }
}

/// No point of the link is further between the two poses.
float distance_between(const Link &link, const Pose &one, const Pose &other) {
    return one.position.distance(other.position) +
           rotation_vector(one.rotation * other.rotation.inverse()).length() * link.outer_radius;
}

} // namespace

void receive(Aggregate &body, const Vector &linear, const Vector &angular) {
    if (!body.is_receiver()) return;
    if (!std::isfinite(linear.length_squared() + angular.length_squared())) return;
    body.received_linear = capped(body.received_linear + linear, PHYSICS_MAX_RECEIVED / 2);
    body.received_angular = capped(body.received_angular + angular, PHYSICS_MAX_RECEIVED / 2);
}

void tally_impulses(Physics &world) {
    for (Aggregate *each : world.awake_order) each->is_borne = false;
    for (Aggregate *each : world.awake_order) {
        if (each->is_mirror || each->touches_receiver) tally_contacts(world, *each);
        tally_constraints(*each);
    }
}

} // namespace gore

using namespace gore;

void physics_body_mirror(Physics *physics, Handle body, Rigid pose, Vec3 velocity, Vec3 spin) {
    Aggregate *mirror = find_aggregate(physics->bodies, body);
    if (!mirror || mirror->is_level() || !is_usable(pose)) return;
    Link &link = *mirror->links.first;
    const Pose given = from_c(pose);
    const Velocity motion = {from_c(velocity), from_c(spin)};
    // `goal` is where it was last seen to move, so a slow creep adds up.
    bool rests =
        distance_between(link, given, mirror->goal) < RESTING_METRES &&
        distance_between(link, given, link.pose) < link.inner_radius &&
        motion.linear.length() + motion.angular.length() * link.outer_radius < RESTING_SPEED;
    mirror->is_mirror = true;
    if (rests && !mirror->awake) return;
    if (given.position.distance(link.pose.position) > link.outer_radius)
        physics_body_move(physics, body, pose);
    link.pose = given;
    link.velocity = motion;
    cap_velocity(link);
    place_link(link);
    update_aabb(*physics, *mirror);
    if (rests) return;
    mirror->goal = given;
    disturb(*physics, *mirror);
    wake_touching(*physics, *mirror);
}

Impulse physics_body_received(const Physics *physics, Handle body) {
    const Aggregate *found = find_aggregate(physics->bodies, body);
    return found ? Impulse{to_vec3(found->received_linear), to_vec3(found->received_angular)}
                 : Impulse{};
}

void physics_body_set_received(Physics *physics, Handle body, Impulse impulse) {
    Aggregate *found = find_aggregate(physics->bodies, body);
    if (!found) return;
    found->received_linear = from_c(impulse.linear);
    found->received_angular = from_c(impulse.angular);
}
