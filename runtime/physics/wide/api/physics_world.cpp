// Making and destroying a world.
#include "physics/wide/wide_world.hpp"

#include <memory>

using namespace gore;

namespace {

void *reallocate_locked(void *context, void *memory, size_t size) {
    const auto &world = *static_cast<const WideWorld *>(context);
    Locked locked(world);
    if (size > 0) return memory_resize(world.host_allocator, memory, 1, size);
    memory_free(world.host_allocator, memory);
    return nullptr;
}

bool create_workers(WideWorld &world) {
    int count = jobs_worker_count(&world.jobs);
    if (count > 1) {
        world.lock = monitor_create(world.host_allocator);
        if (!world.lock) return false;
        world.locking_allocator = {reallocate_locked, &world};
        world.allocator = &world.locking_allocator;
    }
    auto *workers = MEMORY_NEW(world.allocator, Worker, count);
    if (!workers) return false;
    world.workers = {workers, workers + count};
    std::uninitialized_default_construct_n(workers, count);
    return true;
}

void destroy_workers(WideWorld &world) {
    for (Worker &worker : world.workers) {
        free_lists(world.allocator, worker.neighbours, worker.near_links, worker.level_points,
                   worker.contacts, worker.batch.constraints);
        worker.batch.serial.free_memory(world.allocator);
        worker.~Worker();
    }
    memory_free(world.allocator, world.workers.first);
    monitor_destroy(world.host_allocator, world.lock);
}

bool create_tables(WideWorld &world, const PhysicsDef &def) {
    const GoreAllocator *allocator = world.allocator;
    int aggregates = int(def.max_bodies + def.max_ragdolls);
    world.fixed = acquire_aggregate(world, 1);
    return world.fixed && pool_create(&world.bodies, allocator, def.max_bodies, sizeof(void *)) &&
           pool_create(&world.ragdolls, allocator, def.max_ragdolls, sizeof(void *)) &&
           pool_create(&world.constraints, allocator, def.max_constraints, sizeof(Constraint)) &&
           world.awake_order.reserve(allocator, aggregates) &&
           world.islands.reserve(allocator, aggregates) &&
           world.members.reserve(allocator, aggregates) &&
           world.batches.reserve(allocator, aggregates) &&
           world.large_batches.reserve(allocator, aggregates);
}

} // namespace

Physics *physics_create(const PhysicsDef *def) {
    void *memory = memory_allocate(def->allocator, 1, sizeof(Physics));
    if (!memory) return nullptr;
    auto *physics = ::new (memory) Physics;
    physics->allocator = physics->host_allocator = def->allocator;
    if (def->jobs) physics->jobs = *def->jobs;
    physics->kernels = def->portable ? &portable_kernels() : &fastest_kernels();
    physics->gravity = from_c(def->gravity);
    physics->up = direction_or(-physics->gravity, zero_vector());
    if (create_workers(*physics) && create_tables(*physics, *def)) return physics;
    physics_destroy(physics);
    return nullptr;
}

void physics_destroy(Physics *physics) {
    if (!physics) return;
    const GoreAllocator *allocator = physics->host_allocator;
    for (Pool *pool : {&physics->bodies, &physics->ragdolls}) {
        for (uint32_t i = 0; i < pool->end; i++)
            if (void *slot = pool_at(pool, i))
                recycle_aggregate(*physics, **static_cast<Aggregate **>(slot));
        pool_destroy(pool, allocator);
    }
    if (physics->fixed) recycle_aggregate(*physics, *physics->fixed);
    free_recycled(*physics);
    pool_destroy(&physics->constraints, allocator);
    free_lists(allocator, physics->contacts, physics->old_contacts, physics->awake_order,
               physics->islands, physics->members, physics->batches, physics->large_batches);
    for (Partition &slab : physics->slabs) slab.free_memory(allocator);
    destroy_workers(*physics);
    physics->~Physics();
    memory_free(allocator, physics);
}

PhysicsCounts physics_counts(const Physics *physics) {
    return {int(physics->bodies.count), int(physics->constraints.count),
            int(physics->ragdolls.count), physics->awake_ragdolls, physics->ragdoll_links};
}
