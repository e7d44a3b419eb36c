// Bundles of contact points, and of rolling resistance. solver/velocity_solver.cpp has the method.
//
// A contact's normal row keeps its accumulated impulse at or above zero, and its separating speed
// at or above -gap / STEP: a speculative contact lets its gap just close. Friction is one row in
// the tangent plane, whose impulse is clamped to the Coulomb cone: friction times the normal
// impulse.
#pragma once

#include "physics/wide/simd/pairs.hpp"

namespace gore::WIDE {

struct ContactLanes {
    Pairs pairs;
    Contact *contacts[LANES];
    /// False if no lane's `b` is movable, as on the ground. Its velocity is then read only once.
    bool moves_b;

    LANEWISE void begin_pairs() {
        pairs.begin();
        moves_b = lane_bits(pairs.b.inverse_mass > 0) != 0;
    }

    LANEWISE void set_lane(int lane, Contact *contact, Contact *padding) {
        contacts[lane] = contact ? contact : padding;
        pairs.a.links[lane] = contacts[lane]->a;
        pairs.b.links[lane] = contacts[lane]->b;
    }
};

struct ContactBundle : ContactLanes {
    // For the velocity solver.
    Vectors arm_a, arm_b, normal;
    Vectors start_velocity_b; ///< At the contact.
    Vectors coupling; ///< K * normal: its dot with an impulse is the change in normal speed.
    Floats inverse_normal_mass, normal_mass, inverse_tangent_mass, tangent_mass, friction,
        min_speed;
    Floats normal_impulse;
    Vectors friction_impulse;

    // For projection.
    Vectors in_a, in_b, final_normal;
    Floats min_distance; ///< Between the cores, after the step.

    /// One effective mass serves every tangent, so that friction is the same in all directions.
    /// This is the larger inverse of two perpendicular tangents; the second follows from K's trace.
    LANEWISE Floats inverse_mass_of_tangents(const Symmetric &response) const {
        Mask upright = absolute(normal.z) > SIMDSQRT12;
        Vectors tangent =
            select(upright, {splat(0), -normal.z, normal.y}, {-normal.y, normal.x, splat(0)});
        Floats first = dot(tangent, response * tangent) / dot(tangent, tangent);
        return maximum(first,
                       response.xx + response.yy + response.zz - inverse_normal_mass - first);
    }

    LANEWISE void begin() {
        begin_pairs();

        // Arms and effective masses.
        in_a = GATHER(contacts[lane]->in_a).v;
        in_b = GATHER(contacts[lane]->in_b).v;
        normal = GATHER(contacts[lane]->normal).v;
        // GATHER also loads the members that follow the one named: see Contact.
        Vectors shapes = GATHER(contacts[lane]->radius_a).v;
        Floats radius_a = shapes.x, radius_b = shapes.y;
        arm_a = rotate(pairs.a.start_rotations(), in_a) - normal * radius_a;
        arm_b = rotate(pairs.b.start_rotations(), in_b) + normal * radius_b;
        Symmetric response = pairs.a.inverse_mass_at(arm_a) + pairs.b.inverse_mass_at(arm_b);
        coupling = response * normal;
        inverse_normal_mass = dot(normal, coupling);
        normal_mass = 1 / inverse_normal_mass;
        inverse_tangent_mass = inverse_mass_of_tangents(response);
        tangent_mass = 1 / inverse_tangent_mass;
        friction = shapes.z;

        // Targets, and the impulses for the warm start.
        Vectors4 state = GATHER(contacts[lane]->normal_impulse);
        Floats distance = state.v.y, bounce = state.v.z, slop = state.w;
        min_speed = bounce > 0 ? bounce : maximum(distance, splat(0)) * (-1 / STEP);
        normal_impulse = state.v.x;
        friction_impulse = GATHER(contacts[lane]->friction_impulse).v;
        friction_impulse = friction_impulse - normal * dot(normal, friction_impulse);
        min_distance =
            radius_a + radius_b + minimum(-slop, distance + OVERLAP_RECOVERY_SPEED * STEP);

        // The closing speed, for the contacts that physics.h reports.
        start_velocity_b = pairs.b.velocities().at(arm_b);
        Floats closing = dot(normal, start_velocity_b - pairs.a.velocities().at(arm_a));
        Vector final_normals[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            contacts[lane]->closing_speed = closing[lane];
            final_normals[lane] = contacts[lane]->normal_after_step();
        }
        final_normal = GATHER(final_normals[lane]).v;
    }

    LANEWISE void warm_start() const {
        Vectors impulse = normal * normal_impulse + friction_impulse;
        pairs.a.apply_impulse(pairs.a.velocities(), arm_a, impulse);
        if (moves_b) pairs.b.apply_impulse(pairs.b.velocities(), arm_b, -impulse);
    }

    /// One iteration. Returns the residual: the largest change in velocity that it made.
    LANEWISE Floats iterate() {
        Velocities a = pairs.a.velocities(), b{};
        if (moves_b) b = pairs.b.velocities();
        Vectors velocity = a.at(arm_a) - (moves_b ? b.at(arm_b) : start_velocity_b);
        Floats speed = dot(velocity, normal);
        // Friction, within the cone of the normal impulse so far.
        Vectors new_friction = capped(friction_impulse - (velocity - normal * speed) * tangent_mass,
                                      friction * normal_impulse);
        Vectors friction_change = new_friction - friction_impulse;
        // The normal row, allowing for the speed that friction's change adds along the normal.
        Floats new_normal = maximum(
            normal_impulse + (min_speed - speed - dot(coupling, friction_change)) * normal_mass,
            splat(0));
        Floats normal_change = new_normal - normal_impulse;
        friction_impulse = select(pairs.active, new_friction, friction_impulse);
        normal_impulse = pairs.active ? new_normal : normal_impulse;
        Vectors impulse = normal * normal_change + friction_change;
        pairs.a.apply_impulse(a, arm_a, impulse);
        if (moves_b) pairs.b.apply_impulse(b, arm_b, -impulse);
        return maximum(absolute(normal_change) * inverse_normal_mass,
                       largest_component(friction_change) * inverse_tangent_mass);
    }

    LANEWISE void store_impulses() const {
        Floats warm_start_factor = pairs.warm_start_factor(),
               share = normal_impulse < INFINITY ? normal_impulse * warm_start_factor : splat(0);
        SCATTER(for_warm_start(friction_impulse, warm_start_factor),
                contacts[lane]->friction_impulse);
        for (int lane = 0; lane < LANES; lane++) contacts[lane]->normal_impulse = share[lane];
    }

    /// One pass of projection, along a fixed normal. Returns the error that it found, in metres.
    LANEWISE Floats project() const {
        Poses a = pairs.a.poses(), b = pairs.b.poses();
        Vectors to_a = rotate(a.rotation, in_a), to_b = rotate(b.rotation, in_b);
        Floats error = min_distance - dot(final_normal, (a.position - b.position) + (to_a - to_b));
        Mask overlaps = pairs.active & (error > 0);
        if (lane_bits(overlaps) == 0) return splat(0);
        Vectors angular_a = cross(to_a, final_normal), angular_b = cross(final_normal, to_b);
        Floats amount = error * pairs.effective_mass(angular_a, angular_b);
        displace(pairs.a, a, overlaps, final_normal * amount, angular_a * amount);
        displace(pairs.b, b, overlaps, final_normal * -amount, angular_b * amount);
        return error;
    }

    static LANEWISE void displace(const Side &side, const Poses &poses, Mask which,
                                  const Vectors &linear, const Vectors &torque) {
        if (lane_bits(which & (side.inverse_mass > 0)) == 0) return;
        const Vectors4 &before = poses.rotation, after = turned(before, side.rotation_from(torque));
        side.set_poses(
            {{select(which, after.v, before.v), which ? after.w : before.w},
             select(which, poses.position + linear * side.inverse_mass, poses.position)});
    }
};

/// Rolling resistance: drives a round link's angular velocity towards that of its main support,
/// with a bounded angular impulse.
struct RollingBundle : ContactLanes {
    Vectors impulse;
    Floats limit, inverse_effective_mass;

    LANEWISE void begin() {
        begin_pairs();
        Link *const *links = pairs.a.links;
        Symmetric response = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        // The largest row sum bounds the inverse effective mass about any axis (Gershgorin).
        Vectors sums = {response.xx + absolute(response.xy) + absolute(response.xz),
                        response.yy + absolute(response.xy) + absolute(response.yz),
                        response.zz + absolute(response.xz) + absolute(response.yz)};
        inverse_effective_mass = largest_component(sums);
        limit = EACH(links[lane]->rolling_limit);
        impulse = within_limit(GATHER(links[lane]->rolling_impulse).v);
    }

    LANEWISE Vectors within_limit(const Vectors &v) const {
        return {clamp(v.x, -limit, limit), clamp(v.y, -limit, limit), clamp(v.z, -limit, limit)};
    }

    LANEWISE void apply_angular_impulse(const Vectors &a, const Vectors &b,
                                        const Vectors &torque) const {
        pairs.a.set_spins(a + pairs.a.inverse_inertia * torque);
        if (moves_b) pairs.b.set_spins(b - pairs.b.inverse_inertia * torque);
    }

    LANEWISE void warm_start() const {
        apply_angular_impulse(pairs.a.spins(), pairs.b.spins(), impulse);
    }

    LANEWISE Floats iterate() {
        Vectors a = pairs.a.spins(), b = pairs.b.spins();
        Vectors new_impulse = within_limit(impulse + (b - a) * (1 / inverse_effective_mass)),
                change = new_impulse - impulse;
        impulse = select(pairs.active, new_impulse, impulse);
        apply_angular_impulse(a, b, change);
        return largest_component(change) * inverse_effective_mass;
    }

    LANEWISE void store_impulses() const {
        SCATTER(for_warm_start(impulse, pairs.warm_start_factor()),
                pairs.a.links[lane]->rolling_impulse);
    }
};

} // namespace gore::WIDE
