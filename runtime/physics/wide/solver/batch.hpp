// A batch: a few islands that one thread solves together, so that their joints and contacts fill
// the SIMD lanes. A bundle is one lane-width of joints or contacts that share no movable link.
#pragma once

#include "physics/wide/collision/contact.hpp"
#include "physics/wide/solver/constraint_solver.hpp"

namespace gore {

constexpr int MAX_BATCH_ISLANDS = 32;
/// A bit for each island of a batch.
using IslandSet = uint32_t;

/// An island whose residual is still this many tolerances has had an impact, and gets more
/// iterations.
constexpr float IMPACT_TOLERANCES = 100;
/// Projection stops once a human's errors are below this. It scales with size.
constexpr float POSITION_TOLERANCE_METRES = 0.002f;
/// The most that one correction turns a link, since the correction is linearised.
constexpr float MAX_TURN_RADIANS = 0.3f;
/// How far past a limit projection leaves a joint, so that it does not jitter there.
constexpr float LIMIT_SLOP_RADIANS = 0.005f;

struct SolverSettings {
    float tolerance; ///< Iteration stops once the residual is below this (m/s).
    int max_iterations, max_impact_iterations;
    int projection_passes;
};

/// The islands whose residual, the largest change in velocity that an iteration made, is above
/// their tolerance; and those where it is IMPACT_TOLERANCES times that.
struct Unconverged {
    IslandSet above_tolerance = 0, impacted = 0;

    Unconverged operator|(const Unconverged &other) const {
        return {above_tolerance | other.above_tolerance, impacted | other.impacted};
    }
};

struct Bundles {
    void *memory = nullptr;
    int count = 0;
};

/// Which item is in which lane of which bundle.
template <typename Item> struct BundleLayout : Bundles {
    List<Item *> lane_items;  ///< Bundle by bundle; null for an empty lane.
    List<uint8_t> used_lanes; ///< For each bundle.
    int first_open = 0;       ///< The first bundle with a free lane.
};

struct Batch {
    Range<Aggregate *> islands{};
    SolverSettings settings[MAX_BATCH_ISLANDS] = {};
    float warm_start_factor[MAX_BATCH_ISLANDS] = {};
    BundleLayout<Link> joints;
    BundleLayout<Contact> contacts, rollings;
    ConstraintSolver constraints;
    List<char> memory;
    /// An empty lane reads the padding link and contact. Results that must not be kept are written
    /// to `discard`, so that the kernels need no branches.
    Link *padding = nullptr, *discard = nullptr;
    Contact *padding_contact = nullptr;

    IslandSet all_islands() const {
        return IslandSet((uint64_t(1) << (islands.last - islands.first)) - 1);
    }
};

/// Visits each of the set's islands, by its first member and its slot.
template <typename Visit> void for_each_island(const Batch &batch, IslandSet set, Visit visit) {
    for (; set; set &= set - 1) {
        int slot = __builtin_ctz(set);
        visit(*batch.islands.first[slot], slot);
    }
}

} // namespace gore
