// The state of Gore's own back end, and what its files share.
#pragma once

#include "physics/common/stages.hpp"
#include "physics/wide/collision/narrowphase.hpp"
#include "physics/wide/simd/kernels.hpp"

namespace gore {

/// What is in one batch.
struct BatchRange {
    Range<Aggregate *> islands, members;
};

struct WideWorld final : Physics {
    const Kernels *kernels = nullptr;
    Range<Batch> worker_batches{};
    /// A step's members, island by island, and its batches. These are made with room for every
    /// aggregate, so they never move.
    List<Aggregate *> members;
    List<BatchRange> batches, large_batches;
    Partition slabs[MAX_SLABS]; ///< For the large island that is being solved.

    ~WideWorld() override;
    bool start(const PhysicsDef &def) override;
    void simulate() override;

    void find_near_links(const Aggregate &aggregate, const Aggregate &other,
                         LinkSet *near) const override {
        kernels->find_near_links(aggregate, other, near);
    }
    Manifold find_manifold(const Convex &a, const Convex &b) const override {
        return find_wide_manifold(a, b);
    }
    bool find_face_manifold(const Convex &capsule, const Convex &box, const Vector &travel,
                            Manifold &found) const override {
        return find_manifold_over_face(capsule, box, travel, found);
    }
    bool ray_hits(const Convex &convex, const Vector &from, const Vector &travel,
                  Hit &hit) const override {
        return wide_ray_hits(convex, from, travel, hit);
    }
    bool shape_hits(const Convex &shape, const Convex &other, const Vector &travel,
                    Hit &hit) const override {
        return wide_shape_hits(shape, other, travel, hit);
    }
};

/// Cuts a batch of one large island into slabs. Only one batch at a time can have them.
void split_large_island(WideWorld &world, Batch &batch);
/// Sorts the joints and contacts into partitions, and fills their bundles. False if memory ran out.
bool build_partitions(const WideWorld &world, Batch &batch);
/// False if memory ran out.
bool solve_velocities(const WideWorld &world, Batch &batch);
/// Moves the links so that joints, limits and contacts hold. Adds no velocity.
void project_positions(const WideWorld &world, Batch &batch);

// A batch of small islands is one job already, so only a large island's loops start jobs.

/// `visit` may change only the member that it is given.
template <typename Visit>
void for_each_member(const WideWorld &world, const Batch &batch, Visit visit) {
    if (batch.slabs.size() == 0) {
        for (Aggregate *member : batch.members) visit(*member);
        return;
    }
    parallel_for(world, batch.members.size(), AGGREGATES_PER_JOB,
                 [&](Worker &, int i) { visit(*batch.members.first[i]); });
}

/// Visits the even slabs, and then the odd ones. `visit` may change the links of its slab's items.
template <typename Visit>
void for_each_slab(const WideWorld &world, const Batch &batch, Visit visit) {
    for (int parity = 0; parity < std::min(batch.slabs.size(), 2); parity++)
        parallel_for(world, (batch.slabs.size() + 1 - parity) / 2, 1,
                     [&](Worker &, int i) { visit(batch.slabs.first[2 * i + parity]); });
}

template <typename Visit>
void for_each_partition(const WideWorld &world, Batch &batch, Visit visit) {
    for_each_slab(world, batch, visit);
    visit(batch.serial);
}

} // namespace gore
