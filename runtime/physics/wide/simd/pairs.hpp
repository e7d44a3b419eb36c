// The two links that each lane of a bundle acts between, and the angular rows that joints are made
// of.
#pragma once

#include "physics/wide/simd/vectors.hpp"

namespace gore::WIDE {

/// Each takes an expression in `lane`, which the macro declares. GATHER loads the four floats that
/// start at `field`: so for a scalar, `.v.y`, `.v.z` and `.w` are the three members after it.
/// SCATTER stores four, and EACH loads one. The forms with EIGHT take two vectors together.
#define GATHER(field) gather([&](int lane) { return reinterpret_cast<const float *>(&(field)); })
#define SCATTER(values, field)                                                                     \
    scatter(values, [&](int lane) { return reinterpret_cast<float *>(&(field)); })
#define GATHER_EIGHT(field)                                                                        \
    gather_eight([&](int lane) { return reinterpret_cast<const float *>(&(field)); })
#define SCATTER_EIGHT(values, field)                                                               \
    scatter_eight(values, [&](int lane) { return reinterpret_cast<float *>(&(field)); })
#define EACH(value) from_lanes([&](int lane) { return float(value); })

struct Velocities {
    Vectors linear, angular;

    LANEWISE Vectors at(const Vectors &arm) const {
        return linear + cross(angular, arm);
    }
};

struct Poses {
    Vectors4 rotation;
    Vectors position;
};

/// One of the two links of each lane.
struct Side {
    Link *links[LANES];
    /// Where results go: the discard link for one that is not movable, or whose island has
    /// converged.
    Link *outputs[LANES];
    Floats inverse_mass;
    Symmetric inverse_inertia;

    LANEWISE void load_masses() {
        auto [diagonal, mixed] = GATHER_EIGHT(links[lane]->inverse_mass);
        const Vectors &products = mixed.v;
        inverse_mass = diagonal.w;
        inverse_inertia = {diagonal.v.x, diagonal.v.y, diagonal.v.z,
                           products.x,   products.z,   products.y};
    }
    LANEWISE Vectors spins() const {
        return GATHER(links[lane]->velocity.angular).v;
    }
    LANEWISE Velocities velocities() const {
        auto [linear, angular] = GATHER_EIGHT(links[lane]->velocity);
        return {linear.v, angular.v};
    }
    LANEWISE void set_spins(const Vectors &spins) const {
        SCATTER((Vectors4{spins, splat(0)}), outputs[lane]->velocity.angular);
    }
    /// Stores `velocities` as they are after an impulse at `arm`.
    LANEWISE void apply_impulse(const Velocities &velocities, const Vectors &arm,
                                const Vectors &impulse) const {
        Vectors8 after = {{velocities.linear + impulse * inverse_mass, splat(0)},
                          {velocities.angular + inverse_inertia * cross(arm, impulse), splat(0)}};
        SCATTER_EIGHT(after, outputs[lane]->velocity);
    }
    LANEWISE Vectors4 start_rotations() const {
        return GATHER(links[lane]->previous.rotation);
    }
    LANEWISE Poses poses() const {
        auto [rotation, position] = GATHER_EIGHT(links[lane]->pose);
        return {rotation, position.v};
    }
    LANEWISE void set_poses(const Poses &poses) const {
        SCATTER_EIGHT((Vectors8{poses.rotation, {poses.position, splat(0)}}), outputs[lane]->pose);
    }
    /// The rotation from an angular position impulse, kept small enough to be linear.
    LANEWISE Vectors rotation_from(const Vectors &torque) const {
        return capped(inverse_inertia * torque, splat(MAX_TURN_RADIANS));
    }
    /// K = inverse_mass * identity - skew(arm) * inverse_inertia * skew(arm): the change in the
    /// velocity at `arm` for each unit of impulse there.
    LANEWISE Symmetric inverse_mass_at(const Vectors &arm) const {
        const Symmetric &m = inverse_inertia;
        Vectors first = {m.xx, m.xy, m.xz}, second = {m.xy, m.yy, m.yz}, third = {m.xz, m.yz, m.zz};
        Vectors x = cross(second * arm.z - third * arm.y, arm);
        Vectors y = cross(third * arm.x - first * arm.z, arm);
        Vectors z = cross(first * arm.y - second * arm.x, arm);
        return {inverse_mass + x.x, inverse_mass + y.y, inverse_mass + z.z, x.y, x.z, y.z};
    }
};

LANEWISE IslandSet islands_in(Mask bits) {
    IslandSet islands = 0;
    for (int lane = 0; lane < LANES; lane++) islands |= IslandSet(bits[lane]);
    return islands;
}

struct Pairs {
    Side a, b;
    Mask island;               ///< Each lane's bit in an IslandSet; zero in an empty lane.
    Mask active;               ///< The lanes whose islands have not converged.
    Floats tolerance;          ///< Of velocity.
    Floats position_tolerance; ///< Of position.
    IslandSet islands;

    /// Once `a.links` and `b.links` are set.
    LANEWISE void begin() {
        Vectors4 info = GATHER(a.links[lane]->owner->island_info);
        tolerance = info.v.x;
        position_tolerance = info.v.y;
        island = Mask(info.w);
        islands = islands_in(island);
        a.load_masses();
        b.load_masses();
        active = Mask{};
    }

    /// Directs the results of lanes outside `unconverged` to the discard link. Call it before any
    /// store.
    LANEWISE void select_lanes(Link *discard, IslandSet unconverged) {
        Mask now = (island & int32_t(unconverged)) != 0;
        if (lane_bits(now ^ active) == 0) return;
        active = now;
        unsigned first = lane_bits(now), second = lane_bits(now & (b.inverse_mass > 0));
        for (int lane = 0; lane < LANES; lane++) {
            a.outputs[lane] = first >> lane & 1U ? a.links[lane] : discard;
            b.outputs[lane] = second >> lane & 1U ? b.links[lane] : discard;
        }
    }

    /// The share of each lane's impulses from which the next step starts.
    LANEWISE Floats warm_start_factor() const {
        return EACH(a.links[lane]->owner->island_info.warm_start_factor);
    }

    /// The effective mass of a row with a unit linear Jacobian, and these angular ones.
    LANEWISE Floats effective_mass(const Vectors &turn_a, const Vectors &turn_b) const {
        return 1 / (a.inverse_mass + b.inverse_mass + dot(turn_a, a.inverse_inertia * turn_a) +
                    dot(turn_b, b.inverse_inertia * turn_b));
    }
};

/// Gathers, lane by lane, the islands whose residuals are above their tolerance.
struct Residuals {
    Mask above_tolerance{}, impacted{};

    LANEWISE void add(const Pairs &pairs, Floats residual) {
        above_tolerance |= pairs.island & (residual >= pairs.tolerance);
        impacted |= pairs.island & (residual >= pairs.tolerance * IMPACT_TOLERANCES);
    }
};

/// An impulse as it is stored for the next warm start; zero if it is not finite.
LANEWISE Vectors4 for_warm_start(const Vectors &impulse, Floats warm_start_factor) {
    return {select(dot(impulse, impulse) < INFINITY, impulse * warm_start_factor, Vectors{}),
            splat(0)};
}

/// A row on the angular velocity of `a` relative to `b`, about one axis.
struct AngularRow {
    Vectors axis;
    Vectors response; ///< The change in relative angular velocity from a unit impulse.
    Floats inverse_effective_mass, effective_mass;
    Floats impulse; ///< Accumulated.

    LANEWISE void begin(const Symmetric &inverse_inertia, const Vectors &about, Floats warm_start) {
        axis = about;
        response = inverse_inertia * about;
        inverse_effective_mass = dot(about, response);
        effective_mass = 1 / inverse_effective_mass;
        impulse = warm_start;
    }
};

/// Solves a pair's angular rows in turn. It tracks their relative angular velocity and sums the
/// angular impulses, so that the links are updated once for all the rows.
struct AngularSolver {
    Vectors spin, torque{};
    Floats residual{};

    LANEWISE void set_impulse(AngularRow &row, Mask active, Floats impulse) {
        Floats change = impulse - row.impulse;
        row.impulse = active ? impulse : row.impulse;
        spin = spin + row.response * change;
        torque = torque + row.axis * change;
        residual = maximum(residual, absolute(change) * row.inverse_effective_mass);
    }
    /// Friction or a motor: drives the speed to `target`, with an accumulated impulse within
    /// `limit`.
    LANEWISE void solve_friction(AngularRow &row, Mask active, Floats target, Floats limit) {
        set_impulse(row, active,
                    clamp(row.impulse + (target - dot(row.axis, spin)) * row.effective_mass, -limit,
                          limit));
    }
    /// A two-sided limit: keeps the speed from `low` to `high`. `free` is the speed without this
    /// row's impulse, so the impulse is zero unless that is out of range.
    LANEWISE void solve_limit(AngularRow &row, Mask active, Floats low, Floats high) {
        Floats free = dot(row.axis, spin) - row.impulse * row.inverse_effective_mass;
        set_impulse(row, active, (clamp(free, low, high) - free) * row.effective_mass);
    }
};

} // namespace gore::WIDE
