// Loops over a world's aggregates, islands and partitions, on one thread or several.
#pragma once

#include "physics/wide/world_state.hpp"

namespace gore {

constexpr int AGGREGATES_PER_JOB = 8;

/// Calls `work(worker, index)` for each index below `count`, on any threads.
template <typename Work>
void parallel_for(const WideWorld &world, int count, int grain, Work work) {
    auto run_range = [&](uint32_t begin, uint32_t end, int worker) {
        for (uint32_t i = begin; i < end; i++) work(world.workers.first[worker], int(i));
    };
    auto job = [](void *context, uint32_t begin, uint32_t end, int worker) {
        (*static_cast<decltype(run_range) *>(context))(begin, end, worker);
    };
    jobs_run(&world.jobs, uint32_t(count), uint32_t(grain), job, &run_range);
}

template <typename Visit> void for_each_member(Aggregate &island, Visit visit) {
    for (Aggregate *member = &island; member; member = member->next_in_island) visit(*member);
}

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

/// Visits each of an island's constraints once.
template <typename Visit> void for_each_constraint(Aggregate &island, Visit visit) {
    for_each_member(island, [&](Aggregate &member) {
        for (ConstraintEnd *end = member.constraints; end; end = end->next) {
            Constraint &constraint = *end->constraint;
            if (end == &constraint.ends[0] || !constraint.ends[0].link->is_movable())
                visit(constraint);
        }
    });
}

template <typename Visit>
void for_each_under(const btDbvtNode *node, const Aabb &region, Visit &visit) {
    for (; region.overlaps({node->volume.Mins(), node->volume.Maxs()}); node = node->childs[1]) {
        if (node->isleaf()) {
            visit(*static_cast<Aggregate *>(node->data));
            return;
        }
        for_each_under(node->childs[0], region, visit);
    }
}

/// Visits the aggregates whose entries in `tree` overlap `region`, in no set order.
template <typename Visit> void for_each_in(const btDbvt &tree, const Aabb &region, Visit visit) {
    if (tree.m_root) for_each_under(tree.m_root, region, visit);
}

} // namespace gore
