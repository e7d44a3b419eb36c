// Gore's own back end. "Wide" means that it solves several joints or contacts at once, one in each
// SIMD lane. It packs islands into batches, solves their velocities (solver/velocity_solver.cpp),
// moves the links, and projects them (solver/projection.cpp).
#include "physics/wide/wide_world.hpp"

#include <memory>

namespace gore {
namespace {

/// Enough to fill the lanes, and few enough for a batch to stay in the cache.
constexpr int BATCH_LINKS = 200;

void build_batches(WideWorld &world) {
    world.members.count = world.batches.count = world.large_batches.count = 0;
    // A bundle is solved until its last lane has converged, so islands go with those that took as
    // many iterations in the last step.
    std::sort(world.islands.begin(), world.islands.end(),
              [](const Aggregate *a, const Aggregate *b) {
                  return std::pair(b->iterations, a->order) < std::pair(a->iterations, b->order);
              });
    int open_links = BATCH_LINKS; // In the last batch, if the next island may join it.
    for (Aggregate *&island : world.islands) {
        Aggregate **first = world.members.end();
        int links = 0;
        for_each_member(*island, [&](Aggregate &member) {
            world.members.push(world.allocator, &member);
            links += member.link_count();
        });
        BatchRange alone{{&island, &island + 1}, {first, world.members.end()}};
        if (links >= LARGE_ISLAND_LINKS) {
            world.large_batches.push(world.allocator, alone);
            open_links = BATCH_LINKS;
        } else if (open_links >= BATCH_LINKS ||
                   world.batches.end()[-1].islands.size() == MAX_BATCH_ISLANDS) {
            world.batches.push(world.allocator, alone);
            open_links = links;
        } else {
            BatchRange &last = world.batches.end()[-1];
            last.islands.last = alone.islands.last;
            last.members.last = alone.members.last;
            open_links += links;
        }
    }
}

void integrate(Aggregate &aggregate) {
    for (Link &link : aggregate.links) {
        cap_velocity(link);
        link.pose.position += link.velocity.linear * STEP;
        link.pose.turn(link.velocity.angular * STEP);
    }
}

Batch &start_batch(WideWorld &world, const Worker &worker, const BatchRange &range) {
    Batch &batch = world.worker_batches.first[&worker - world.workers.first];
    batch.islands = range.islands;
    batch.members = range.members;
    batch.slabs = {};
    batch.serial.next_batch = {};
    return batch;
}

/// Stages 4 to 7 for one batch.
void solve_batch(const WideWorld &world, Batch &batch) {
    if (solve_velocities(world, batch)) {
        for_each_member(world, batch, integrate);
        project_positions(world, batch);
    }
    for_each_member(world, batch, [&](Aggregate &member) { finish_moving(world, member); });
    for (Aggregate *island : batch.islands) mark_if_at_rest(world, *island);
}

/// Threads share the batches of small islands, and then the slabs of each large island.
void solve_batches(WideWorld &world) {
    parallel_for(world, world.batches.count, 1, [&](Worker &worker, int i) {
        Batch &batch = start_batch(world, worker, world.batches.items[i]);
        if (i + 1 < world.batches.count)
            batch.serial.next_batch = {&world, world.batches.items[i + 1].members};
        solve_batch(world, batch);
    });
    for (const BatchRange &range : world.large_batches) {
        Batch &batch = start_batch(world, *world.workers.first, range);
        split_large_island(world, batch);
        solve_batch(world, batch);
    }
}

} // namespace

Physics *allocate_wide_world(const GoreAllocator *allocator) {
    void *memory = memory_allocate(allocator, 1, sizeof(WideWorld));
    return memory ? new (memory) WideWorld : nullptr;
}

bool WideWorld::start(const PhysicsDef &def) {
    kernels = &portable_kernels();
    for (const Kernels *wider : {avx2_kernels(), avx512_kernels()})
        if (wider && (def.max_lanes == 0 || wider->lanes <= def.max_lanes)) kernels = wider;
    auto *made = MEMORY_NEW(allocator, Batch, workers.size());
    if (!made) return false;
    worker_batches = {made, made + workers.size()};
    std::uninitialized_default_construct(worker_batches.first, worker_batches.last);
    int aggregates = awake_order.capacity;
    return members.reserve(allocator, aggregates) && batches.reserve(allocator, aggregates) &&
           large_batches.reserve(allocator, aggregates);
}

WideWorld::~WideWorld() {
    for (Batch &batch : worker_batches) {
        free_lists(host_allocator, batch.constraints);
        batch.serial.free_memory(host_allocator);
    }
    memory_free(host_allocator, worker_batches.first);
    for (Partition &slab : slabs) slab.free_memory(host_allocator);
    free_lists(host_allocator, members, batches, large_batches);
}

void WideWorld::simulate() {
    collide(*this);
    build_islands(*this);
    build_batches(*this);
    solve_batches(*this);
}

} // namespace gore
