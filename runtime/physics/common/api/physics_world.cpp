// Making and destroying a world.
#include "physics/common/stages.hpp"

#include <memory>

using namespace gore;

namespace {

void *reallocate_locked(void *context, void *memory, size_t size) {
    const auto &world = *static_cast<const Physics *>(context);
    void *result = nullptr;
    monitor_lock(world.lock);
    if (size > 0) {
        result = memory_resize(world.host_allocator, memory, 1, size);
    } else {
        memory_free(world.host_allocator, memory);
    }
    monitor_unlock(world.lock);
    return result;
}

bool create_workers(Physics &world) {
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

void destroy_workers(Physics &world) {
    for (Worker &worker : world.workers) {
        free_lists(world.allocator, worker.neighbours, worker.near_links, worker.level_points,
                   worker.contacts, worker.old_contacts, worker.partners);
        worker.~Worker();
    }
    memory_free(world.allocator, world.workers.first);
    monitor_destroy(world.host_allocator, world.lock);
}

bool create_tables(Physics &world, const PhysicsDef &def) {
    const GoreAllocator *allocator = world.allocator;
    int aggregates = int(def.max_bodies + def.max_ragdolls);
    world.fixed = acquire_aggregate(world, 1);
    return world.fixed && pool_create(&world.bodies, allocator, def.max_bodies, sizeof(void *)) &&
           pool_create(&world.ragdolls, allocator, def.max_ragdolls, sizeof(void *)) &&
           pool_create(&world.constraints, allocator, def.max_constraints, sizeof(Constraint)) &&
           world.awake_order.reserve(allocator, aggregates) &&
           world.islands.reserve(allocator, aggregates);
}

} // namespace

const char *const physics_names[] = {"wide", "bullet", nullptr};

Physics *physics_create(const PhysicsDef *def) {
    Physics *physics = def->back_end == GORE_PHYSICS_BULLET ? allocate_bullet_world(def->allocator)
                                                            : allocate_wide_world(def->allocator);
    if (!physics) return nullptr;
    physics->allocator = physics->host_allocator = def->allocator;
    physics->back_end = def->back_end;
    if (def->jobs) physics->jobs = *def->jobs;
    physics->gravity = from_c(def->gravity);
    physics->up = direction_or(-physics->gravity, zero_vector());
    if (create_workers(*physics) && create_tables(*physics, *def) && physics->start(*def))
        return physics;
    physics_destroy(physics);
    return nullptr;
}

void physics_destroy(Physics *physics) {
    if (!physics) return;
    const GoreAllocator *allocator = physics->host_allocator;
    physics->clear();
    for (Pool *pool : {&physics->bodies, &physics->ragdolls}) {
        for (uint32_t i = 0; i < pool->end; i++)
            if (void *slot = pool_at(pool, i))
                recycle_aggregate(*physics, **static_cast<Aggregate **>(slot));
        pool_destroy(pool, allocator);
    }
    if (physics->fixed) recycle_aggregate(*physics, *physics->fixed);
    free_recycled(*physics);
    pool_destroy(&physics->constraints, allocator);
    free_lists(allocator, physics->awake_order, physics->islands);
    destroy_workers(*physics);
    physics->~Physics();
    memory_free(allocator, physics);
}

GorePhysics physics_back_end(const Physics *physics) {
    return physics->back_end;
}

PhysicsCounts physics_counts(const Physics *physics) {
    return {int(physics->bodies.count), int(physics->constraints.count),
            int(physics->ragdolls.count), physics->awake_ragdolls, physics->ragdoll_links};
}
