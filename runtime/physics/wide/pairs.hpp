// The two links that each lane of a bundle acts between.
#pragma once

#include "physics/wide/vectors.hpp"

namespace gore::WIDE {

/// The four floats at `field`, an expression in `lane`.
#define GATHER(field) gather([&](int lane) { return static_cast<const float *>(field); })
#define SCATTER(quads, field) scatter(quads, [&](int lane) { return static_cast<float *>(field); })
#define EACH(value) each([&](int lane) { return float(value); })

struct Velocities {
    Vectors linear, angular;

    LANEWISE Vectors at(const Vectors &arm) const {
        return linear + cross(angular, arm);
    }
};

struct Poses {
    Quads rotation;
    Vectors position;
};

struct Side {
    Link *links[LANES];
    /// Where results go: a scrap link for one that does not yield, or whose island has settled.
    Link *outputs[LANES];
    Floats inverse_mass;
    Symmetric inverse_inertia;

    LANEWISE void weigh() {
        inverse_mass = EACH(links[lane]->yields() ? links[lane]->body.getInvMass() : 0);
        Vectors x = GATHER(links[lane]->body.getInvInertiaTensorWorld()[0]).v;
        Vectors y = GATHER(links[lane]->body.getInvInertiaTensorWorld()[1]).v;
        Vectors z = GATHER(links[lane]->body.getInvInertiaTensorWorld()[2]).v;
        inverse_inertia =
            Symmetric{x.x, y.y, z.z, x.y, x.z, y.z} * (inverse_mass > 0 ? all(1) : all(0));
    }
    LANEWISE Vectors spins() const {
        return GATHER(links[lane]->solving.angular).v;
    }
    LANEWISE Velocities velocities() const {
        return {GATHER(links[lane]->solving.linear).v, spins()};
    }
    LANEWISE void set_spins(const Vectors &spins) const {
        SCATTER((Quads{spins, all(0)}), outputs[lane]->solving.angular);
    }
    /// Stores `velocities` as they are after an impulse at `arm`.
    LANEWISE void push(const Velocities &velocities, const Vectors &arm,
                       const Vectors &impulse) const {
        SCATTER((Quads{velocities.linear + impulse * inverse_mass, all(0)}),
                outputs[lane]->solving.linear);
        set_spins(velocities.angular + inverse_inertia * cross(arm, impulse));
    }
    LANEWISE Quads first_rotations() const {
        return GATHER(links[lane]->previous.rotation);
    }
    LANEWISE Poses poses() const {
        return {GATHER(links[lane]->pose.rotation), GATHER(links[lane]->pose.position).v};
    }
    LANEWISE void set_poses(const Poses &poses) const {
        SCATTER(poses.rotation, outputs[lane]->pose.rotation);
        SCATTER((Quads{poses.position, all(0)}), outputs[lane]->pose.position);
    }
    /// The turn from a torque, kept small enough to be taken as a straight line.
    LANEWISE Vectors turn_from(const Vectors &torque) const {
        return capped(inverse_inertia * torque, all(MAX_TURN_RADIANS));
    }
    /// How the velocity at `arm` answers an impulse there.
    LANEWISE Symmetric response_at(const Vectors &arm) const {
        const Symmetric &m = inverse_inertia;
        Vectors first = {m.xx, m.xy, m.xz}, second = {m.xy, m.yy, m.yz}, third = {m.xz, m.yz, m.zz};
        Vectors x = cross(second * arm.z - third * arm.y, arm);
        Vectors y = cross(third * arm.x - first * arm.z, arm);
        Vectors z = cross(first * arm.y - second * arm.x, arm);
        return {inverse_mass + x.x, inverse_mass + y.y, inverse_mass + z.z, x.y, x.z, y.z};
    }
};

struct Pairs {
    Side a, b;
    Mask island;        ///< Each lane's bit in an IslandSet; zero in an empty lane.
    Mask active;        ///< The lanes whose islands have not settled.
    Floats tolerance;   ///< Of velocity.
    Floats good_enough; ///< Of position.
    IslandSet islands;

    /// Once `a.links` and `b.links` are set.
    LANEWISE void begin(const Batch &batch) {
        islands = 0;
        for (int lane = 0; lane < LANES; lane++) {
            const Assembly &owner = *a.links[lane]->owner;
            IslandSet bit = a.links[lane] == batch.idle ? 0 : IslandSet(1) << owner.batch_slot;
            island[lane] = int32_t(bit);
            islands |= bit;
        }
        tolerance = EACH(batch.efforts[a.links[lane]->owner->batch_slot].tolerance);
        good_enough = EACH(a.links[lane]->owner->size) * GOOD_ENOUGH_METRES;
        a.weigh();
        b.weigh();
        active = Mask{};
        for (int lane = 0; lane < LANES; lane++) a.outputs[lane] = b.outputs[lane] = batch.scrap;
    }

    LANEWISE void aim(const Batch &batch, IslandSet unsettled) {
        Mask now = (island & int32_t(unsettled)) != 0;
        if (lanes_of(now ^ active) == 0) return;
        active = now;
        unsigned first = lanes_of(now), second = lanes_of(now & (b.inverse_mass > 0));
        for (int lane = 0; lane < LANES; lane++) {
            a.outputs[lane] = first >> lane & 1U ? a.links[lane] : batch.scrap;
            b.outputs[lane] = second >> lane & 1U ? b.links[lane] : batch.scrap;
        }
    }

    /// The share of each lane's impulses from which the next step starts.
    LANEWISE Floats trust(const Batch &batch) const {
        return EACH(batch.trust[a.links[lane]->owner->batch_slot]);
    }

    /// The impulse along `direction` that parts the two points by one unit.
    LANEWISE Floats mass_along(const Vectors &turn_a, const Vectors &turn_b) const {
        return 1 / (a.inverse_mass + b.inverse_mass + dot(turn_a, a.inverse_inertia * turn_a) +
                    dot(turn_b, b.inverse_inertia * turn_b));
    }
};

/// Gathers, lane by lane, the islands that are still out by more than their tolerance.
struct Errors {
    Mask slight{}, violent{};

    LANEWISE void add(const Pairs &pairs, Floats error) {
        slight |= pairs.island & (error >= pairs.tolerance);
        violent |= pairs.island & (error >= pairs.tolerance * VIOLENT_TOLERANCES);
    }
};

LANEWISE IslandSet islands_in(Mask bits) {
    IslandSet islands = 0;
    for (int lane = 0; lane < LANES; lane++) islands |= IslandSet(bits[lane]);
    return islands;
}

/// What is kept of an impulse for the next step.
LANEWISE Quads kept(const Vectors &impulse, Floats trust) {
    return {choose(dot(impulse, impulse) < INFINITY, impulse * trust, Vectors{}), all(0)};
}

/// Holds the spin of `a` against `b` about one axis.
struct TurnRow {
    Vectors axis, response;
    Floats ease, mass; ///< The spin from a unit impulse, and its inverse.
    Floats impulse;

    LANEWISE void begin(const Symmetric &inverse_inertia, const Vectors &about, Floats guess) {
        axis = about;
        response = inverse_inertia * about;
        ease = dot(about, response);
        mass = 1 / ease;
        impulse = guess;
    }
};

/// A pair's relative spin, as its rows change it.
struct Turning {
    Vectors spin, torque{};
    Floats error{};

    LANEWISE void set(TurnRow &row, Mask active, Floats impulse) {
        Floats change = impulse - row.impulse;
        row.impulse = active ? impulse : row.impulse;
        spin = spin + row.response * change;
        torque = torque + row.axis * change;
        error = most(error, magnitude(change) * row.ease);
    }
    /// Dry friction, or a motor: it seeks a spin with no more than `limit`.
    LANEWISE void drag(TurnRow &row, Mask active, Floats wanted, Floats limit) {
        set(row, active,
            clamp(row.impulse + (wanted - dot(row.axis, spin)) * row.mass, -limit, limit));
    }
    /// Keeps the spin from `low` to `high`.
    LANEWISE void bound(TurnRow &row, Mask active, Floats low, Floats high) {
        Floats free = dot(row.axis, spin) - row.impulse * row.ease;
        set(row, active, (clamp(free, low, high) - free) * row.mass);
    }
};

} // namespace gore::WIDE
