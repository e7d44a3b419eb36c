// Loops over a world's aggregates and islands, on one thread or several.
#pragma once

#include "physics/common/world_state.hpp"

namespace gore {

constexpr int AGGREGATES_PER_JOB = 8;

/// As __builtin_prefetch numbers them.
enum CacheLevel { FAR_CACHE = 2, NEAR_CACHE = 3 };

/// Starts to bring memory into the cache.
template <CacheLevel LEVEL = NEAR_CACHE> void prefetch(const void *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE_BYTES)
        __builtin_prefetch(static_cast<const char *>(start) + offset, 0, LEVEL);
    __asm__ volatile(""); // Or GCC finds that a caller has no effect, and removes it.
}

/// Calls `work(worker, index)` for each index below `count`, on any threads.
template <typename Work> void parallel_for(const Physics &world, int count, int grain, Work work) {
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

/// Adds to the worker's `neighbours` the other aggregates in `trees` whose boxes overlap its own,
/// that it collides with and that are `wanted`, oldest first.
template <typename Wanted>
void add_neighbours(const Physics &world, Worker &worker, const Aggregate &aggregate,
                    std::initializer_list<const btDbvt *> trees, Wanted wanted) {
    List<Aggregate *> &found = worker.neighbours;
    int first = found.count;
    for (const btDbvt *tree : trees)
        for_each_in(*tree, aggregate.aabb, [&](Aggregate &other) {
            if (&other != &aggregate && wanted(other) && other.aabb.overlaps(aggregate.aabb) &&
                other.collides_with(aggregate))
                found.push(world.allocator, &other);
        });
    if (found.count - first > 1)
        std::sort(found.begin() + first, found.end(),
                  [](const Aggregate *a, const Aggregate *b) { return a->id < b->id; });
}

} // namespace gore
