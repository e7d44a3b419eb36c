// Bundles of contacts, and of the resistance to rolling on them.
#pragma once

#include "physics/wide/pairs.hpp"

namespace gore::WIDE {

/// Overlap that was there before the step is removed at this many metres a second.
constexpr float EASING_SPEED = 1.2f;

struct ContactLanes {
    Pairs pairs;
    Contact *contacts[LANES];

    LANEWISE void seat(int lane, Contact *contact, Contact *idle) {
        contacts[lane] = contact ? contact : idle;
        pairs.a.links[lane] = contacts[lane]->a;
        pairs.b.links[lane] = contacts[lane]->b;
    }
};

struct ContactBundle : ContactLanes {
    Vectors arm_a, arm_b, normal;
    Vectors coupling; ///< How the speed along the normal answers an impulse.
    Floats normal_ease, normal_mass, sliding_ease, sliding_mass, grip, lowest_speed;
    Floats pressure;
    Vectors friction;

    Vectors in_a, in_b, last_normal;
    Floats least_distance; ///< Between the cores, after the step.

    /// One mass serves every direction of sliding, so that friction is the same in all.
    LANEWISE Floats ease_of_sliding(const Symmetric &response) const {
        Mask upright = magnitude(normal.z) > SIMDSQRT12;
        Vectors tangent =
            choose(upright, {all(0), -normal.z, normal.y}, {-normal.y, normal.x, all(0)});
        Floats first = dot(tangent, response * tangent) / dot(tangent, tangent);
        return most(first, response.xx + response.yy + response.zz - normal_ease - first);
    }

    LANEWISE void begin(const Batch &batch) {
        pairs.begin(batch);
        Link *const *a = pairs.a.links, *const *b = pairs.b.links;
        in_a = GATHER(contacts[lane]->in_a).v;
        in_b = GATHER(contacts[lane]->in_b).v;
        normal = GATHER(contacts[lane]->normal).v;
        Floats radius_a = EACH(a[lane]->convex.radius), radius_b = EACH(b[lane]->convex.radius);
        arm_a = rotate(pairs.a.first_rotations(), in_a) - normal * radius_a;
        arm_b = rotate(pairs.b.first_rotations(), in_b) + normal * radius_b;
        Symmetric response = pairs.a.response_at(arm_a) + pairs.b.response_at(arm_b);
        coupling = response * normal;
        normal_ease = dot(normal, coupling);
        normal_mass = 1 / normal_ease;
        sliding_ease = ease_of_sliding(response);
        sliding_mass = 1 / sliding_ease;
        grip = root(EACH(a[lane]->owner->friction * b[lane]->owner->friction));

        Floats distance = EACH(contacts[lane]->distance), bounce = EACH(contacts[lane]->bounce);
        lowest_speed = bounce > 0 ? bounce : most(distance, all(0)) * (-1 / STEP);
        pressure = EACH(contacts[lane]->pressure);
        friction = GATHER(contacts[lane]->friction).v;
        friction = friction - normal * dot(normal, friction);
        least_distance = radius_a + radius_b +
                         least(-EACH(contacts[lane]->slop()), distance + EASING_SPEED * STEP);

        Floats closing =
            dot(normal, pairs.b.velocities().at(arm_b) - pairs.a.velocities().at(arm_a));
        Vector last_normals[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            contacts[lane]->closing_speed = closing[lane];
            last_normals[lane] = contacts[lane]->normal_after_step();
        }
        last_normal = GATHER(last_normals[lane]).v;
    }

    LANEWISE void apply_guesses() const {
        Vectors impulse = normal * pressure + friction;
        pairs.a.push(pairs.a.velocities(), arm_a, impulse);
        pairs.b.push(pairs.b.velocities(), arm_b, -impulse);
    }

    /// Returns the largest change in velocity that it made.
    LANEWISE Floats iterate() {
        Velocities a = pairs.a.velocities(), b = pairs.b.velocities();
        Vectors velocity = a.at(arm_a) - b.at(arm_b);
        Floats speed = dot(velocity, normal);
        Vectors held =
            capped(friction - (velocity - normal * speed) * sliding_mass, grip * pressure);
        Vectors drag = held - friction;
        Floats pressed =
            most(pressure + (lowest_speed - speed - dot(coupling, drag)) * normal_mass, all(0));
        Floats push = pressed - pressure;
        friction = choose(pairs.active, held, friction);
        pressure = pairs.active ? pressed : pressure;
        Vectors impulse = normal * push + drag;
        pairs.a.push(a, arm_a, impulse);
        pairs.b.push(b, arm_b, -impulse);
        return most(magnitude(push) * normal_ease, largest_part(drag) * sliding_ease);
    }

    LANEWISE void keep_impulses(const Batch &batch) const {
        Floats trust = pairs.trust(batch), share = pressure < INFINITY ? pressure * trust : all(0);
        SCATTER(kept(friction, trust), contacts[lane]->friction);
        for (int lane = 0; lane < LANES; lane++) contacts[lane]->pressure = share[lane];
    }

    /// Returns the error that it found, in metres.
    LANEWISE Floats project() const {
        Poses a = pairs.a.poses(), b = pairs.b.poses();
        Vectors to_a = rotate(a.rotation, in_a), to_b = rotate(b.rotation, in_b);
        Floats error = least_distance - dot(last_normal, (a.position - b.position) + (to_a - to_b));
        Mask overlaps = pairs.active & (error > 0);
        if (lanes_of(overlaps) == 0) return all(0);
        Vectors lever_a = cross(to_a, last_normal), lever_b = cross(last_normal, to_b);
        Floats amount = error * pairs.mass_along(lever_a, lever_b);
        shift(pairs.a, a, overlaps, last_normal * amount, lever_a * amount);
        shift(pairs.b, b, overlaps, last_normal * -amount, lever_b * amount);
        return error;
    }

    static LANEWISE void shift(const Side &side, const Poses &poses, Mask which,
                               const Vectors &push, const Vectors &torque) {
        if (lanes_of(which & (side.inverse_mass > 0)) == 0) return;
        const Quads &before = poses.rotation, after = turned(before, side.turn_from(torque));
        side.set_poses({{choose(which, after.v, before.v), which ? after.w : before.w},
                        choose(which, poses.position + push * side.inverse_mass, poses.position)});
    }
};

/// Resists a round link's rolling on the contact that bears most of it.
struct RollingBundle : ContactLanes {
    Vectors impulse;
    Floats limit, ease;

    LANEWISE void begin(const Batch &batch) {
        pairs.begin(batch);
        Link *const *links = pairs.a.links;
        Symmetric response = pairs.a.inverse_inertia + pairs.b.inverse_inertia;
        // The largest row sum bounds the response about any axis.
        Vectors sums = {response.xx + magnitude(response.xy) + magnitude(response.xz),
                        response.yy + magnitude(response.xy) + magnitude(response.yz),
                        response.zz + magnitude(response.xz) + magnitude(response.yz)};
        ease = largest_part(sums);
        limit = EACH(links[lane]->rolling_limit);
        impulse = within_limit(GATHER(links[lane]->rolling_impulse).v);
    }

    LANEWISE Vectors within_limit(const Vectors &v) const {
        return {clamp(v.x, -limit, limit), clamp(v.y, -limit, limit), clamp(v.z, -limit, limit)};
    }

    LANEWISE void twist(const Vectors &a, const Vectors &b, const Vectors &torque) const {
        pairs.a.set_spins(a + pairs.a.inverse_inertia * torque);
        pairs.b.set_spins(b - pairs.b.inverse_inertia * torque);
    }

    LANEWISE void apply_guesses() const {
        twist(pairs.a.spins(), pairs.b.spins(), impulse);
    }

    LANEWISE Floats iterate() {
        Vectors a = pairs.a.spins(), b = pairs.b.spins();
        Vectors wanted = within_limit(impulse + (b - a) * (1 / ease)), change = wanted - impulse;
        impulse = choose(pairs.active, wanted, impulse);
        twist(a, b, change);
        return largest_part(change) * ease;
    }

    LANEWISE void keep_impulses(const Batch &batch) const {
        SCATTER(kept(impulse, pairs.trust(batch)), pairs.a.links[lane]->rolling_impulse);
    }
};

} // namespace gore::WIDE
