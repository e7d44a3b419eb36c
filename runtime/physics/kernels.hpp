// The loops that run several joints or contacts per instruction; wide/ holds their code.
#pragma once

#include "physics/batch.hpp"

#include <cstring>

namespace gore {

/// A bit for each of an assembly's links.
using LinkSet = uint64_t;

inline LinkSet first_links(int count) {
    return (LinkSet(1) << count) - 1;
}

struct Kernels {
    int lanes;
    size_t joint_bytes, contact_bytes, rolling_bytes; ///< Of a bundle.
    /// For each link of `assembly`, the links of `other` that it may touch in this step.
    void (*find_near_links)(const Assembly &assembly, const Assembly &other, LinkSet *near);
    /// Fills the bundles, and applies the last step's impulses.
    void (*begin)(const Batch &batch);
    Unsettled (*iterate_joints)(const Batch &batch, IslandSet active);
    Unsettled (*iterate_contacts)(const Batch &batch, IslandSet active);
    void (*keep_impulses)(const Batch &batch);
    /// One pass over the poses. Returns the islands that need another.
    IslandSet (*project)(const Batch &batch, IslandSet active);
};

const Kernels &portable_kernels();
const Kernels &fastest_kernels();

} // namespace gore
