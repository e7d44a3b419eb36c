// The loops that handle several joints or contacts in each instruction. The rest of this folder
// holds their code, which is compiled once for each instruction set.
#pragma once

#include "physics/common/world_state.hpp"
#include "physics/wide/solver/batch.hpp"

#include <cstring>

namespace gore {

inline LinkSet first_links(int count) {
    return (LinkSet(1) << count) - 1;
}

struct Kernels {
    int lanes;
    size_t joint_bytes, contact_bytes, rolling_bytes; ///< Of a bundle.
    /// See Physics::find_near_links.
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
/// Each is null if the processor lacks its instructions.
const Kernels *avx2_kernels();
const Kernels *avx512_kernels();

} // namespace gore
