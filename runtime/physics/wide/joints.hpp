// A bundle of ragdoll joints: `a` is the child, and `b` its parent.
#pragma once

#include "physics/wide/joint_ranges.hpp"

namespace gore::WIDE {

/// A joint that starts outside its limits returns at this many radians a second.
constexpr float EASING_SPIN = 3;

struct JointBundle {
    Pairs pairs;
    Vectors arm_a, arm_b, pivot_impulse;
    Symmetric pivot_mass;
    TurnRow frictions[3], limits[3];
    Floats friction_limits[3], wanted_spins[3], lowest_spins[3], highest_spins[3];

    JointRanges ranges;
    Vectors in_a, in_b;
    Floats excess[3], reach;

    LANEWISE void seat(int lane, Link *link, Link *idle) {
        pairs.a.links[lane] = link ? link : idle;
        pairs.b.links[lane] = link ? link->parent : idle;
    }

    LANEWISE void begin_limits(const Limits &measured, const Symmetric &inverse_inertia) {
        Link *const *links = pairs.a.links;
        Vectors guess = GATHER(links[lane]->joint.limit_impulse).v;
        Vectors before = GATHER(links[lane]->joint.excess).v;
        const Floats guesses[] = {guess.x, guess.y, guess.z};
        const Floats befores[] = {before.x, before.y, before.z};
        for (int i = 0; i < 3; i++) {
            const Limit &limit = measured.items[i];
            Mask locked = i < 2 ? ranges.is_hinge : Mask{};
            limits[i].begin(inverse_inertia, limit.axis, guesses[i]);
            lowest_spins[i] = locked ? all(0) : most(limit.behind, all(0)) * (-1 / STEP);
            highest_spins[i] = locked ? all(0) : most(limit.ahead, all(0)) * (1 / STEP);
            excess[i] = most(least(limit.past(), befores[i]) - EASING_SPIN * STEP, all(0));
        }
        SCATTER((Quads{{excess[0], excess[1], excess[2]}, all(0)}), links[lane]->joint.excess);
    }

    LANEWISE void begin_frictions(const Limits &measured, const Symmetric &inverse_inertia) {
        Link *const *links = pairs.a.links;
        Vectors guess = GATHER(links[lane]->joint.friction_impulse).v;
        Vectors wanted = GATHER(links[lane]->joint.wanted_spin).v;
        Floats limit = EACH(links[lane]->joint.friction_limit);
        const Limit &bend = measured.items[2];
        Floats to_middle = clamp((bend.ahead - bend.behind) / 2, all(-1), all(1));
        wanted_spins[0] = wanted.x;
        wanted_spins[1] = wanted.y;
        wanted_spins[2] = wanted.z + to_middle * EACH(links[lane]->joint.buckling_spin);
        const Floats guesses[] = {guess.x, guess.y, guess.z};
        const Vectors axes[] = {measured.frame.x, measured.frame.y, measured.frame.z};
        for (int i = 0; i < 3; i++) {
            friction_limits[i] = i == 2 ? limit : ranges.is_hinge ? all(0) : limit;
            frictions[i].begin(inverse_inertia, axes[i],
                               clamp(guesses[i], -friction_limits[i], friction_limits[i]));
        }
    }

    LANEWISE void begin(const Batch &batch) {
        pairs.begin(batch);
        Link *const *links = pairs.a.links;
        ranges.begin(links);
        in_a = GATHER(links[lane]->joint.in_child.position).v;
        in_b = GATHER(links[lane]->joint.in_parent.position).v;
        reach = least(EACH(links[lane]->reach), EACH(pairs.b.links[lane]->reach));
        Quads child = pairs.a.first_rotations(), parent = pairs.b.first_rotations();
        arm_a = rotate(child, in_a);
        arm_b = rotate(parent, in_b);
        pivot_mass = inverse(pairs.a.response_at(arm_a) + pairs.b.response_at(arm_b));
        pivot_impulse = GATHER(links[lane]->joint.pivot_impulse).v;
        Limits measured = ranges.measure(child, parent);
        Symmetric inverse_inertia = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        begin_limits(measured, inverse_inertia);
        begin_frictions(measured, inverse_inertia);
    }

    LANEWISE void twist(Velocities &a, Velocities &b, const Vectors &torque) const {
        a.angular = a.angular + pairs.a.inverse_inertia * torque;
        b.angular = b.angular - pairs.b.inverse_inertia * torque;
    }

    LANEWISE void apply_guesses() const {
        Velocities a = pairs.a.velocities(), b = pairs.b.velocities();
        Vectors torque{};
        for (int i = 0; i < 3; i++)
            torque = torque + frictions[i].axis * frictions[i].impulse +
                     limits[i].axis * limits[i].impulse;
        twist(a, b, torque);
        pairs.a.push(a, arm_a, pivot_impulse);
        pairs.b.push(b, arm_b, -pivot_impulse);
    }

    /// Returns the largest change in velocity that it made.
    LANEWISE Floats iterate() {
        Velocities a = pairs.a.velocities(), b = pairs.b.velocities();
        Turning turning{a.angular - b.angular};
        for (int i = 0; i < 3; i++)
            turning.drag(frictions[i], pairs.active, wanted_spins[i], friction_limits[i]);
        for (int i = 0; i < 3; i++)
            turning.bound(limits[i], pairs.active, lowest_spins[i], highest_spins[i]);
        twist(a, b, turning.torque);
        Vectors slip = b.at(arm_b) - a.at(arm_a), impulse = pivot_mass * slip;
        pivot_impulse = choose(pairs.active, pivot_impulse + impulse, pivot_impulse);
        pairs.a.push(a, arm_a, impulse);
        pairs.b.push(b, arm_b, -impulse);
        return most(turning.error, largest_part(slip));
    }

    LANEWISE void keep_impulses(const Batch &batch) const {
        Link *const *links = pairs.a.links;
        Floats trust = pairs.trust(batch);
        SCATTER(kept(pivot_impulse, trust), links[lane]->joint.pivot_impulse);
        SCATTER(kept({frictions[0].impulse, frictions[1].impulse, frictions[2].impulse}, trust),
                links[lane]->joint.friction_impulse);
        SCATTER(kept({limits[0].impulse, limits[1].impulse, limits[2].impulse}, trust),
                links[lane]->joint.limit_impulse);
    }

    /// The torque that would bring each joint within its limits. Raises `worst`, in radians.
    LANEWISE Vectors correct_limits(const Limits &measured, Floats &worst) const {
        Symmetric inverse_inertia = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        Vectors torque{};
        for (int i = 0; i < 3; i++) {
            const Limit &limit = measured.items[i];
            Floats allowed = excess[i] + LIMIT_SLOP_RADIANS;
            Floats error =
                clamp(least(limit.ahead + allowed, all(0)) - least(limit.behind + allowed, all(0)),
                      all(-MAX_TURN_RADIANS), all(MAX_TURN_RADIANS));
            torque = torque + limit.axis * (error / dot(limit.axis, inverse_inertia * limit.axis));
            worst = most(worst, magnitude(error));
        }
        return torque;
    }

    /// Returns the error that it found, in metres.
    LANEWISE Floats project() const {
        Poses a = pairs.a.poses(), b = pairs.b.poses();
        Floats radians{};
        Vectors torque = correct_limits(ranges.measure(a.rotation, b.rotation), radians);
        Vectors turn_a = pairs.a.turn_from(torque), turn_b = pairs.b.turn_from(-torque);
        Vectors to_a = rotate(a.rotation, in_a), to_b = rotate(b.rotation, in_b);
        to_a = to_a + cross(turn_a, to_a);
        to_b = to_b + cross(turn_b, to_b);
        Vectors span = (b.position - a.position) + (to_b - to_a);
        Vectors push = inverse(pairs.a.response_at(to_a) + pairs.b.response_at(to_b)) * span;
        pairs.a.set_poses({turned(a.rotation, turn_a + pairs.a.turn_from(cross(to_a, push))),
                           a.position + push * pairs.a.inverse_mass});
        pairs.b.set_poses({turned(b.rotation, turn_b + pairs.b.turn_from(cross(push, to_b))),
                           b.position - push * pairs.b.inverse_mass});
        return most(radians * reach, root(dot(span, span)));
    }
};

} // namespace gore::WIDE
