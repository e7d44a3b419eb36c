// Reading and pushing one rigid body.
#include "physics/common/stages.hpp"

using namespace gore;

namespace {

/// How much faster than its ragdoll an impulse may make one of a human's links (m/s).
constexpr float MAX_RELATIVE_SPEED = 12;
/// The most spin that one impulse gives a ragdoll as a whole, in radians a second.
constexpr float MAX_RAGDOLL_SPIN = 8;

/// The largest share of `change` that keeps `velocity` under `max_speed`, or no further over it.
float share_within(const Vector &velocity, const Vector &change, float max_speed) {
    float length = change.length();
    if (length == 0) return 1;
    return std::clamp((max_speed - velocity.dot(change) / length) / length, 0.0f, 1.0f);
}

/// Pushes a ragdoll as if it were one rigid body.
void push_whole(Aggregate &ragdoll, const Vector &impulse, const Vector &point) {
    const Vector origin = ragdoll.links.first->pose.position;
    Vector center = origin;
    for (const Link &link : ragdoll.links)
        center += (link.pose.position - origin) * (link.mass / ragdoll.mass);
    Matrix3 inertia{}; // For each kilogram.
    for (const Link &link : ragdoll.links) {
        Vector arm = link.pose.position - center;
        for (int i = 0; i < 3; i++)
            inertia[i] +=
                (unit_axis(i) * (arm.length_squared() + link.outer_radius * link.outer_radius) -
                 arm * arm[i]) *
                (link.mass / ragdoll.mass);
    }
    Vector velocity = impulse / ragdoll.mass;
    Vector spin = capped(inertia.solve((point - center).cross(velocity)), MAX_RAGDOLL_SPIN);
    for (Link &link : ragdoll.links) {
        link.velocity.linear =
            link.velocity.linear + velocity + spin.cross(link.pose.position - center);
        link.velocity.angular = link.velocity.angular + spin;
    }
}

/// The link takes what it can carry, and the whole ragdoll takes the rest: no momentum is lost.
void push_link(Link &link, const Vector &impulse, const Vector &point) {
    Aggregate &owner = *link.owner;
    float share = 1;
    if (owner.is_jointed()) {
        Vector relative = link.velocity.linear;
        for (const Link &each : owner.links)
            relative -= each.velocity.linear * (each.mass / owner.mass);
        share =
            share_within(relative, impulse / link.mass, MAX_RELATIVE_SPEED * std::sqrt(owner.size));
        if (share < 1) push_whole(owner, impulse * (1 - share), point);
    }
    link.apply_impulse(impulse * share, (point - link.pose.position).cross(impulse * share));
}

} // namespace

bool physics_state(const Physics *physics, Target target, RigidBodyState *state) {
    const Link *link = find_link(*physics, target);
    if (!link) {
        *state = RigidBodyState{};
        return false;
    }
    *state = {to_rigid(link->pose), to_rigid(link->previous), to_vec3(link->velocity.linear),
              to_vec3(link->velocity.angular), link->mass};
    return true;
}

void physics_apply_impulse(Physics *physics, Target target, Vec3 impulse, Vec3 point) {
    Link *link = find_link(*physics, target);
    Vector push = from_c(impulse), at = from_c(point);
    if (!link || !std::isfinite(at.length_squared())) return;
    Aggregate &owner = *link->owner;
    receive(owner, push, (at - link->pose.position).cross(push));
    if (owner.is_level()) return;
    float largest = std::abs(push[push.closest_axis()]), limit = 2 * MAX_SPEED * owner.mass;
    if (largest > limit) push *= limit / largest;
    if (!std::isfinite(push.length_squared())) return;
    disturb(*physics, owner);
    push_link(*link, push, at);
    for (Link &each : owner.links) cap_velocity(each);
}

void physics_add_velocity(Physics *physics, Target target, Vec3 velocity, Vec3 spin) {
    Link *link = find_link(*physics, target);
    Vector linear = from_c(velocity), angular = from_c(spin);
    if (!link || link->owner->is_level() ||
        !std::isfinite(linear.length_squared() + angular.length_squared()))
        return;
    if (linear.is_zero() && angular.is_zero()) return;
    link->velocity.linear = link->velocity.linear + linear;
    link->velocity.angular = link->velocity.angular + angular;
    cap_velocity(*link);

    disturb(*physics, *link->owner);
}
