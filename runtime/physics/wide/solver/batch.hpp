// How the solver's work is grouped.
//
//   bundle      Up to eight joints or contacts that share no movable link, one in each SIMD lane.
//   partition   Bundles that one thread solves in order.
//   batch       Islands that are solved together. A few small islands make one partition, so that
//               they fill the lanes. A large island is a batch alone, and is split into several.
#pragma once

#include "physics/common/dynamics/solver_settings.hpp"
#include "physics/common/traversal.hpp"
#include "physics/wide/solver/constraint_solver.hpp"

namespace gore {

constexpr int MAX_BATCH_ISLANDS = 32;
/// An island with this many links is split. Fewer would not repay the cost of starting jobs.
constexpr int LARGE_ISLAND_LINKS = 600;
constexpr int MAX_SLABS = 16;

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

/// Items of one kind, and which lane of which bundle each is in.
template <typename Item> struct BundleLayout : Bundles {
    List<Item *> items;       ///< In the order in which they are to be solved.
    List<Item *> lane_items;  ///< Bundle by bundle; null for an empty lane.
    List<uint8_t> used_lanes; ///< For each bundle.
};

/// Brings aggregates into the cache, a link and its contacts at a time. Iteration needs no memory
/// traffic, so it is the time to fetch the next batch, which the other stages would otherwise wait
/// for.
struct Prefetcher {
    const WorldState *world = nullptr;
    Range<Aggregate *> aggregates{};
    Range<Link> links{};
    Range<Contact> contacts{};

    void advance() {
        if (links.first == links.last) {
            if (aggregates.first == aggregates.last) return;
            const Aggregate &next = **aggregates.first++;
            links = next.links;
            contacts = world->contacts_of(next);
        }
        int count = contacts.size() / links.size();
        prefetch<FAR_CACHE>(contacts.first, count * sizeof(Contact));
        contacts.first += count;
        prefetch<FAR_CACHE>(links.first++, offsetof(Link, exit_plane));
    }
};

struct Partition {
    BundleLayout<Link> joints; ///< Each by its child link.
    BundleLayout<Contact> contacts, rollings;
    List<char> memory;       ///< Holds the bundles.
    bool fits = true;        ///< False if memory ran out.
    Unconverged unconverged; ///< After its last iteration or pass.
    Prefetcher next_batch;
    /// An empty lane reads the padding link and contact. Results that must not be kept are written
    /// to `discard`, so that the kernels need no branches.
    Aggregate padding_owner;
    Link padding, discard;
    Contact padding_contact{};

    Partition() {
        padding.owner = &padding_owner;
        padding_contact.a = padding_contact.b = &padding;
    }
    Partition(const Partition &) = delete;
    Partition &operator=(const Partition &) = delete;

    void free_memory(const GoreAllocator *allocator) {
        free_lists(allocator, joints.items, joints.lane_items, joints.used_lanes, contacts.items,
                   contacts.lane_items, contacts.used_lanes, rollings.items, rollings.lane_items,
                   rollings.used_lanes, memory);
    }
};

struct Batch {
    Range<Aggregate *> islands{};
    Range<Aggregate *> members{}; ///< Of all its islands.
    SolverSettings settings[MAX_BATCH_ISLANDS] = {};
    /// A large island's partitions that run in parallel: see partitions.cpp. Otherwise empty.
    Range<Partition> slabs{};
    Partition serial; ///< All that is in no slab.
    List<ConstraintRows> constraints;

    IslandSet all_islands() const {
        return IslandSet((uint64_t(1) << islands.size()) - 1);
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
