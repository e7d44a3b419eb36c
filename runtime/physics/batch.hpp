// A few islands that are solved together, so that their joints and contacts fill the lanes.
#pragma once

#include "physics/constraint_solver.hpp"
#include "physics/contact.hpp"

namespace gore {

constexpr int MAX_BATCH_ISLANDS = 32;
/// A bit for each island of a batch.
using IslandSet = uint32_t;

/// An island that is still this many tolerances out has had a violent knock, and gets more work.
constexpr float VIOLENT_TOLERANCES = 100;
constexpr float GOOD_ENOUGH_METRES = 0.002f; ///< For a human.
constexpr float MAX_TURN_RADIANS = 0.3f;     ///< In one correction, which is a straight line.
constexpr float LIMIT_SLOP_RADIANS = 0.005f;

struct Effort {
    float tolerance; ///< It stops once nothing changes a velocity by this much (m/s).
    int usual_iterations, violent_iterations;
    int passes; ///< Of projection.
};

/// The islands that an iteration changed by more than their tolerance, and by far more.
struct Unsettled {
    IslandSet slightly = 0, violently = 0;

    Unsettled operator|(const Unsettled &other) const {
        return {slightly | other.slightly, violently | other.violently};
    }
};

struct Bundles {
    void *memory = nullptr;
    int count = 0;
};

/// Puts each item in the first bundle with a free lane, after those that hold its links. So the
/// result is that of taking the items one by one, at any width and whatever else is in the batch.
template <typename Item> struct Seating : Bundles {
    List<Item *> seats;  ///< Bundle by bundle; null for an empty lane.
    List<uint8_t> taken; ///< Lanes, for each bundle.
    int first_open = 0;
};

struct Batch {
    Range<Assembly *> islands{};
    Effort efforts[MAX_BATCH_ISLANDS] = {};
    float trust[MAX_BATCH_ISLANDS] = {};
    Seating<Link> joints;
    Seating<Contact> contacts, rollings;
    ConstraintSolver constraints;
    List<char> memory;
    /// What an empty lane reads, and where results that nobody wants are written.
    Link *idle = nullptr, *scrap = nullptr;
    Contact *idle_contact = nullptr;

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
