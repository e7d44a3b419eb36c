// A bundle of ragdoll joints: `a` is the child, and `b` its parent. Each iteration solves, in
// order:
//
//   friction   three angular rows, with impulses within a bound (joint_friction.cpp); for a
//              hinge the first two have no bound, and lock the axes that it does not turn about
//   limits     two speculative angular rows, for the swing and for the twist or bend: the speed
//              may use up the angle that is left, and no more
//   pivot      a ball joint as one 3 by 3 block: impulse = inverse(Ka + Kb) * relative velocity
//
// The pivot comes last, since an open joint shows most. solver/velocity_solver.cpp has the method.
#pragma once

#include "physics/wide/simd/joint_ranges.hpp"

namespace gore::WIDE {

struct JointBundle {
    Pairs pairs;
    // For the velocity solver.
    Vectors arm_a, arm_b, pivot_impulse;
    Symmetric pivot_effective_mass;
    AngularRow frictions[3], limits[2];
    Floats friction_limits[3], target_spins[3], lowest_spins[2], highest_spins[2];

    // For projection.
    JointRanges ranges;
    Vectors in_a, in_b;
    Floats allowed_violation[3], outer_radius;

    LANEWISE void set_lane(int lane, Link *link, Link *padding) {
        pairs.a.links[lane] = link ? link : padding;
        pairs.b.links[lane] = link ? link->parent : padding;
    }

    LANEWISE void begin_limits(const Limits &measured, const Symmetric &inverse_inertia) {
        Link *const *links = pairs.a.links;
        Vectors stored = GATHER(links[lane]->joint.limit_impulse).v;
        Vectors old_violation = GATHER(links[lane]->joint.allowed_violation).v;
        const Floats old_violations[] = {old_violation.x, old_violation.y, old_violation.z};
        // Row 0 is a cone's swing and row 1 the twist or bend. A hinge's other axes need no limit
        // rows, since its friction rows lock them.
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            const Limit &limit = measured.items[i == 0 ? 0 : 2];
            Mask unused = i == 0 ? ranges.is_hinge : Mask{};
            limits[i].begin(inverse_inertia, limit.axis, i == 0 ? stored.x : stored.y);
            lowest_spins[i] =
                unused ? splat(-INFINITY) : maximum(limit.behind, splat(0)) * (-1 / STEP);
            highest_spins[i] =
                unused ? splat(INFINITY) : maximum(limit.ahead, splat(0)) * (1 / STEP);
        }
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const Limit &limit = measured.items[i];
            // The violation that projection tolerates only shrinks, at the recovery rate.
            allowed_violation[i] =
                maximum(minimum(limit.violation(), old_violations[i]) - LIMIT_RECOVERY_SPIN * STEP,
                        splat(0));
        }
        SCATTER((Vectors4{{allowed_violation[0], allowed_violation[1], allowed_violation[2]},
                          splat(0)}),
                links[lane]->joint.allowed_violation);
    }

    LANEWISE void begin_frictions(const Limits &measured, const Symmetric &inverse_inertia) {
        Link *const *links = pairs.a.links;
        Vectors stored = GATHER(links[lane]->joint.friction_impulse).v;
        Vectors target = GATHER(links[lane]->joint.target_spin).v;
        Floats limit = EACH(links[lane]->joint.friction_limit);
        const Limit &bend = measured.items[2];
        Floats to_middle = clamp((bend.ahead - bend.behind) / 2, splat(-1), splat(1));
        target_spins[0] = ranges.is_hinge ? splat(0) : target.x;
        target_spins[1] = ranges.is_hinge ? splat(0) : target.y;
        target_spins[2] = target.z + to_middle * EACH(links[lane]->joint.buckling_spin);
        Floats squeeze = SQUEEZED_SHARE * ranges.half_range - bend.ahead;
        Floats recoil = EACH(links[lane]->joint.recoil_limit);
        Mask recoils = (squeeze > 0) & (recoil > 0);
        target_spins[2] = recoils ? squeeze * -RECOIL_RATE : target_spins[2];
        limit = recoils ? maximum(limit, recoil) : limit;
        const Floats stored_impulses[] = {stored.x, stored.y, stored.z};
        const Vectors axes[] = {measured.frame.x, measured.frame.y, measured.frame.z};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            friction_limits[i] = i == 2 ? limit : ranges.is_hinge ? splat(INFINITY) : limit;
            frictions[i].begin(inverse_inertia, axes[i],
                               clamp(stored_impulses[i], -friction_limits[i], friction_limits[i]));
        }
    }

    LANEWISE void begin() {
        pairs.begin();
        Link *const *links = pairs.a.links;
        ranges.begin(links);
        in_a = GATHER(links[lane]->joint.in_child.position).v;
        in_b = GATHER(links[lane]->joint.in_parent.position).v;
        outer_radius =
            minimum(EACH(links[lane]->outer_radius), EACH(pairs.b.links[lane]->outer_radius));
        Vectors4 child = pairs.a.start_rotations(), parent = pairs.b.start_rotations();
        arm_a = rotate(child, in_a);
        arm_b = rotate(parent, in_b);
        pivot_effective_mass =
            inverse(pairs.a.inverse_mass_at(arm_a) + pairs.b.inverse_mass_at(arm_b));
        pivot_impulse = GATHER(links[lane]->joint.pivot_impulse).v;
        Limits measured = ranges.measure(child, parent);
        Symmetric inverse_inertia = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        begin_limits(measured, inverse_inertia);
        begin_frictions(measured, inverse_inertia);
    }

    LANEWISE void apply_angular_impulse(Velocities &a, Velocities &b, const Vectors &torque) const {
        a.angular = a.angular + pairs.a.inverse_inertia * torque;
        b.angular = b.angular - pairs.b.inverse_inertia * torque;
    }

    LANEWISE void warm_start() const {
        Velocities a = pairs.a.velocities(), b = pairs.b.velocities();
        Vectors torque{};
        for (const AngularRow &row : frictions) torque = torque + row.axis * row.impulse;
        for (const AngularRow &row : limits) torque = torque + row.axis * row.impulse;
        apply_angular_impulse(a, b, torque);
        pairs.a.apply_impulse(a, arm_a, pivot_impulse);
        pairs.b.apply_impulse(b, arm_b, -pivot_impulse);
    }

    /// One iteration. Returns the residual: the largest change in velocity that it made.
    LANEWISE Floats iterate() {
        Velocities a = pairs.a.velocities(), b = pairs.b.velocities();
        AngularSolver angular{a.angular - b.angular};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            angular.solve_friction(frictions[i], pairs.active, target_spins[i], friction_limits[i]);
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++)
            angular.solve_limit(limits[i], pairs.active, lowest_spins[i], highest_spins[i]);
        apply_angular_impulse(a, b, angular.torque);
        Vectors relative_velocity = b.at(arm_b) - a.at(arm_a),
                impulse = pivot_effective_mass * relative_velocity;
        pivot_impulse = select(pairs.active, pivot_impulse + impulse, pivot_impulse);
        pairs.a.apply_impulse(a, arm_a, impulse);
        pairs.b.apply_impulse(b, arm_b, -impulse);
        return maximum(angular.residual, largest_component(relative_velocity));
    }

    LANEWISE void store_impulses() const {
        Link *const *links = pairs.a.links;
        Floats warm_start_factor = pairs.warm_start_factor();
        SCATTER(for_warm_start(pivot_impulse, warm_start_factor), links[lane]->joint.pivot_impulse);
        SCATTER(for_warm_start({frictions[0].impulse, frictions[1].impulse, frictions[2].impulse},
                               warm_start_factor),
                links[lane]->joint.friction_impulse);
        SCATTER(for_warm_start({limits[0].impulse, limits[1].impulse, splat(0)}, warm_start_factor),
                links[lane]->joint.limit_impulse);
    }

    /// The angular position impulse that brings each joint within its limits. Raises `worst`, in
    /// radians.
    LANEWISE Vectors correct_limits(const Limits &measured, Floats &worst) const {
        Symmetric inverse_inertia = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        Vectors torque{};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const Limit &limit = measured.items[i];
            Floats allowed = allowed_violation[i] + LIMIT_SLOP_RADIANS;
            Floats error = clamp(minimum(limit.ahead + allowed, splat(0)) -
                                     minimum(limit.behind + allowed, splat(0)),
                                 splat(-MAX_TURN_RADIANS), splat(MAX_TURN_RADIANS));
            torque = torque + limit.axis * (error / dot(limit.axis, inverse_inertia * limit.axis));
            worst = maximum(worst, absolute(error));
        }
        return torque;
    }

    /// One pass of projection. Returns the error that it found, in metres.
    LANEWISE Floats project() const {
        Poses a = pairs.a.poses(), b = pairs.b.poses();
        // Correct the limits.
        Floats radians{};
        Vectors torque = correct_limits(ranges.measure(a.rotation, b.rotation), radians);
        Vectors turn_a = pairs.a.rotation_from(torque), turn_b = pairs.b.rotation_from(-torque);
        // Close the pivot, as that correction leaves it.
        Vectors to_a = rotate(a.rotation, in_a), to_b = rotate(b.rotation, in_b);
        to_a = to_a + cross(turn_a, to_a);
        to_b = to_b + cross(turn_b, to_b);
        Vectors span = (b.position - a.position) + (to_b - to_a);
        Vectors correction =
            inverse(pairs.a.inverse_mass_at(to_a) + pairs.b.inverse_mass_at(to_b)) * span;
        pairs.a.set_poses(
            {turned(a.rotation, turn_a + pairs.a.rotation_from(cross(to_a, correction))),
             a.position + correction * pairs.a.inverse_mass});
        pairs.b.set_poses(
            {turned(b.rotation, turn_b + pairs.b.rotation_from(cross(correction, to_b))),
             b.position - correction * pairs.b.inverse_mass});
        return maximum(radians * outer_radius, square_root(dot(span, span)));
    }
};

} // namespace gore::WIDE
