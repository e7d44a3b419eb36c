// The loops that handle several joints or contacts in each instruction. The rest of this folder
// holds their code, which is compiled once for each instruction set.
#pragma once

#include "physics/wide/solver/batch.hpp"

#include <cstring>

namespace gore {

/// A bit for each of an aggregate's links.
using LinkSet = uint64_t;

inline LinkSet first_links(int count) {
    return (LinkSet(1) << count) - 1;
}

struct Kernels {
    int lanes;
    size_t joint_bytes, contact_bytes, rolling_bytes; ///< Of a bundle.
    /// For each link of `aggregate`, the links of `other` that it may touch in this step. There are
    /// none if low detail has left the two ragdolls deep inside each other: contacts between their
    /// other links would only lock them together, and keep a heap from sleeping.
    void (*find_near_links)(const Aggregate &aggregate, const Aggregate &other, LinkSet *near);
    /// Fills the bundles from their links and contacts.
    void (*fill)(Partition &partition);
    /// Applies the last step's impulses.
    void (*warm_start)(Partition &partition);
    /// One Gauss-Seidel iteration over the velocities of the `active` islands.
    Unconverged (*iterate_joints)(Partition &partition, IslandSet active);
    Unconverged (*iterate_contacts)(Partition &partition, IslandSet active);
    /// Stores the accumulated impulses, for the next step's warm start.
    void (*store_impulses)(Partition &partition);
    /// One pass of position projection. Returns the islands that need another.
    IslandSet (*project)(Partition &partition, IslandSet active);
};

const Kernels &portable_kernels();
const Kernels &fastest_kernels();

} // namespace gore
