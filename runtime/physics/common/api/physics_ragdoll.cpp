// Builds ragdolls from their links' descriptions.
#include "physics/common/stages.hpp"

using namespace gore;

namespace {

constexpr float FLESH_FRICTION = 0.8f;
/// The least radius of gyration of a human's links: an inertia of 0.05 m² times their mass. Light
/// hands and feet would jitter otherwise.
constexpr float MIN_GYRATION_METRES = 0.2236f;
/// The same in outer radii for a lone piece, which has no joints to steady and so tumbles nearly as
/// its shape says.
constexpr float LONE_GYRATION_RADII = 0.4f;
/// No link is simulated lighter than this share of the heaviest.
constexpr float MIN_MASS_SHARE = 0.1f;
/// The swing limit divides by its half-ranges.
constexpr float MIN_SWING_RADIANS = 0.02f;

/// Gauss-Seidel converges slowly across large mass ratios. So the true total is shared out by the
/// square roots of the true masses.
void flatten_masses(Aggregate &ragdoll, const LinkDef *defs) {
    int count = ragdoll.link_count();
    float shares[RAGDOLL_MAX_LINKS], largest = 0, total = 0, mean_radius = 0;
    for (int i = 0; i < count; i++) {
        float mass = std::clamp(defs[i].mass, MIN_MASS, MAX_MASS);
        ragdoll.mass += mass;
        shares[i] = std::sqrt(mass);
        largest = std::max(largest, shares[i]);
        mean_radius += ragdoll.links.first[i].outer_radius / float(count);
    }
    for (int i = 0; i < count; i++)
        total += shares[i] = std::max(shares[i], MIN_MASS_SHARE * largest);
    ragdoll.size = mean_radius / HUMAN_LINK_RADIUS_METRES;
    float gyration =
        count > 1 ? MIN_GYRATION_METRES * ragdoll.size : LONE_GYRATION_RADII * mean_radius;
    for (int i = 0; i < count; i++)
        set_link_mass(ragdoll.links.first[i], ragdoll.mass * (shares[i] / total), gyration);
}

void attach(Link &link, Link &parent, const LinkDef &def) {
    link.parent = &parent;
    Joint &joint = link.joint;
    joint.in_parent = {from_c(def.frame_in_parent), parent.pose.to_local(from_c(def.pivot))};
    joint.in_child = {from_c(def.frame_in_child), link.pose.to_local(from_c(def.pivot))};
    const JointLimits &limits = def.limits;
    bool is_hinge = limits.kind == JOINT_HINGE;
    joint.kind = is_hinge ? JOINT_HINGE : JOINT_CONE;
    joint.swing_y = is_hinge ? SIMD_PI : std::clamp(limits.swing_y, MIN_SWING_RADIANS, SIMD_PI);
    joint.swing_z = is_hinge ? SIMD_PI : std::clamp(limits.swing_z, MIN_SWING_RADIANS, SIMD_PI);
    joint.half_range = is_hinge ? (limits.high - limits.low) / 2 : limits.twist;
    joint.middle = is_hinge ? std::remainder(limits.low + joint.half_range, SIMD_2_PI) : 0;
    if (joint.half_range >= SIMD_PI) joint.half_range = UNLIMITED_RADIANS;
    joint.allowed_violation = Vector(1, 1, 1) * UNLIMITED_RADIANS;
    joint.pivot_impulse = joint.friction_impulse = joint.limit_impulse = zero_vector();
}

/// Finds the mass and lever of the lighter side of each joint.
void measure_joint_loads(Aggregate &ragdoll) {
    Link *links = ragdoll.links.first;
    float masses[RAGDOLL_MAX_LINKS];
    Vector moments[RAGDOLL_MAX_LINKS];
    for (int i = 0; i < ragdoll.link_count(); i++) {
        masses[i] = links[i].mass;
        moments[i] = (links[i].pose.position - links->pose.position) * links[i].mass;
    }
    for (int i = ragdoll.link_count() - 1; i > 0; i--) {
        masses[links[i].parent - links] += masses[i];
        moments[links[i].parent - links] += moments[i];
        links[i].parent->joint.links_beyond += links[i].joint.links_beyond + 1;
    }
    for (int i = 1; i < ragdoll.link_count(); i++) {
        Joint &joint = links[i].joint;
        bool child_side = masses[i] <= masses[0] / 2;
        joint.mass = child_side ? masses[i] : masses[0] - masses[i];
        Vector center = (child_side ? moments[i] : moments[0] - moments[i]) / joint.mass;
        Vector pivot = links[i].pose.to_world(joint.in_child.position) - links->pose.position;
        joint.lever = std::max(center.distance(pivot), HUMAN_LINK_RADIUS_METRES * ragdoll.size);
    }
}

} // namespace

bool physics_ragdoll_create(Physics *physics, const LinkDef *links, int link_count, Handle *ragdoll,
                            Error *error) {
    if (link_count < 1 || link_count > RAGDOLL_MAX_LINKS)
        return FAIL(error, GORE_INVALID_ARGUMENT, "a ragdoll has from 1 to %d links, not %d",
                    RAGDOLL_MAX_LINKS, link_count);
    for (int i = 0; i < link_count; i++)
        if (const char *fault = find_definition_fault(links[i], i))
            return FAIL(error, GORE_INVALID_ARGUMENT, "ragdoll link %d: %s", i, fault);
    if (physics->ragdolls.count == physics->ragdolls.capacity)
        return FAIL(error, GORE_LIMIT_REACHED, "the world is full: it holds %u ragdolls",
                    physics->ragdolls.capacity);
    Aggregate *aggregate = acquire_aggregate(*physics, link_count);
    if (!aggregate) return FAIL_MEMORY(error);
    aggregate->is_ragdoll = true;
    aggregate->motion = MOTION_DYNAMIC;
    aggregate->friction = FLESH_FRICTION;
    for (int i = 0; i < link_count; i++) {
        const LinkDef &def = links[i];
        Link &link = aggregate->links.first[i];
        start_link(link, def.shape, def.pose, def.velocity, def.spin);
        if (i > 0) attach(link, aggregate->links.first[def.parent], def);
    }
    flatten_masses(*aggregate, links);
    measure_joint_loads(*aggregate);
    *ragdoll = add_aggregate(*physics, *aggregate);
    return true;
}

void physics_ragdoll_destroy(Physics *physics, Handle ragdoll) {
    if (Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll))
        remove_aggregate(*physics, *aggregate);
}

bool physics_ragdoll_is_asleep(const Physics *physics, Handle ragdoll) {
    const Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll);
    return aggregate && !aggregate->awake;
}

Bounds physics_ragdoll_bounds(const Physics *physics, Handle ragdoll) {
    const Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll);
    const Vector far(INFINITY, INFINITY, INFINITY);
    Aabb aabb = aggregate ? aggregate->aabb : Aabb{far, -far};
    return {to_vec3(aabb.low), to_vec3(aabb.high)};
}

bool physics_ragdoll_is_near(const Physics *physics, Handle ragdoll, Vec3 from, Vec3 to,
                             float distance) {
    const Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll);
    Vector start = from_c(from), span = from_c(to) - start;
    if (!aggregate || !aggregate->aabb.overlaps(Aabb{start, start}.swept(span).grown(distance)))
        return false;
    auto is_within = [&](const Vector &point, float reach) {
        return nearest_on_segment(start, span, point).distance_squared(point) <= reach * reach;
    };
    Vector half = (aggregate->aabb.high - aggregate->aabb.low) / 2;
    return is_within(aggregate->aabb.low + half, half.length() + distance) &&
           std::any_of(aggregate->links.first, aggregate->links.last,
                       [&](const Link &link) { return is_within(link.pose.position, distance); });
}

void physics_ragdoll_wake(Physics *physics, Handle ragdoll) {
    if (Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll))
        disturb(*physics, *aggregate);
}

void physics_ragdoll_set_low_detail(Physics *physics, Handle ragdoll, bool low_detail) {
    if (Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll))
        aggregate->is_low_detail = low_detail;
}

void physics_drive_joint(Physics *physics, Target link, Vec3 spin, float strength) {
    Link *child = find_link(*physics, link);
    Vector wanted = from_c(spin);
    if (!child || !child->parent || !(strength > 0) || !std::isfinite(wanted.length_squared()))
        return;
    child->joint.motor_spin = wanted;
    child->joint.motor_strength = strength;
    disturb(*physics, *child->owner);
}

int physics_ragdoll_contacts(const Physics *physics, Handle ragdoll, LinkContact *contacts,
                             int capacity) {
    const Aggregate *aggregate = find_aggregate(physics->ragdolls, ragdoll);
    if (!aggregate || aggregate->collided_step != physics->step) return 0;
    int count = 0;
    for (const Contact &contact : physics->contacts_of(*aggregate)) {
        if (count == capacity) break;
        if (contact.is_ignored() || contact.normal_impulse <= 0 || contact.b->owner->is_ragdoll)
            continue;
        Vector point =
            contact.b->pose.to_world(contact.in_b) + contact.normal * contact.b->convex.radius;
        contacts[count++] = {int(contact.a - aggregate->links.first),
                             to_vec3(point),
                             to_vec3(contact.normal),
                             contact.closing_speed,
                             contact.b->owner->handle,
                             contact.normal_impulse};
    }
    return count;
}
