// Making and destroying a world.
#include "physics/simulation.hpp"

#include <memory>

using namespace gore;

namespace {

void *reallocate_locked(void *context, void *memory, size_t size) {
    const auto &simulation = *static_cast<const Simulation *>(context);
    Locked locked(simulation);
    if (size > 0) return memory_resize(simulation.host_allocator, memory, 1, size);
    memory_free(simulation.host_allocator, memory);
    return nullptr;
}

bool create_workers(Simulation &simulation) {
    int count = jobs_worker_count(simulation.jobs);
    if (count > 1) {
        simulation.lock = monitor_create(simulation.host_allocator);
        if (!simulation.lock) return false;
        simulation.locking_allocator = {reallocate_locked, &simulation};
        simulation.allocator = &simulation.locking_allocator;
    }
    auto *workers = MEMORY_NEW(simulation.allocator, Worker, count);
    if (!workers) return false;
    simulation.workers = {workers, workers + count};
    std::uninitialized_default_construct_n(workers, count);
    for (Worker &worker : simulation.workers) {
        worker.idle.owner = &worker.nobody;
        worker.idle_contact.a = worker.idle_contact.b = worker.batch.idle = &worker.idle;
        worker.batch.scrap = &worker.scrap;
        worker.batch.idle_contact = &worker.idle_contact;
    }
    return true;
}

void destroy_workers(Simulation &simulation) {
    for (Worker &worker : simulation.workers) {
        Batch &batch = worker.batch;
        free_lists(simulation.allocator, worker.neighbours, worker.near_links, worker.level_touches,
                   worker.contacts, batch.joints.seats, batch.joints.taken, batch.contacts.seats,
                   batch.contacts.taken, batch.rollings.seats, batch.rollings.taken,
                   batch.constraints.items, batch.memory);
        worker.~Worker();
    }
    memory_free(simulation.allocator, simulation.workers.first);
    monitor_destroy(simulation.host_allocator, simulation.lock);
}

bool create_tables(Simulation &simulation, const PhysicsDef &def) {
    const GoreAllocator *allocator = simulation.allocator;
    int assemblies = int(def.max_bodies + def.max_ragdolls);
    simulation.fixed = acquire_assembly(simulation, 1);
    return simulation.fixed &&
           pool_create(&simulation.bodies, allocator, def.max_bodies, sizeof(void *)) &&
           pool_create(&simulation.ragdolls, allocator, def.max_ragdolls, sizeof(void *)) &&
           pool_create(&simulation.constraints, allocator, def.max_constraints,
                       sizeof(Constraint)) &&
           simulation.turns.reserve(allocator, assemblies) &&
           simulation.islands.reserve(allocator, assemblies) &&
           simulation.batch_starts.reserve(allocator, assemblies + 1);
}

} // namespace

Physics *physics_create(const PhysicsDef *def) {
    void *memory = memory_allocate(def->allocator, 1, sizeof(Physics));
    if (!memory) return nullptr;
    auto *physics = ::new (memory) Physics;
    physics->allocator = physics->host_allocator = def->allocator;
    physics->jobs = def->jobs;
    physics->kernels = def->portable ? &portable_kernels() : &fastest_kernels();
    physics->gravity = to_bullet(def->gravity);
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
                recycle_assembly(*physics, **static_cast<Assembly **>(slot));
        pool_destroy(pool, allocator);
    }
    if (physics->fixed) recycle_assembly(*physics, *physics->fixed);
    free_spares(*physics);
    pool_destroy(&physics->constraints, allocator);
    free_lists(allocator, physics->contacts, physics->old_contacts, physics->turns,
               physics->islands, physics->batch_starts);
    destroy_workers(*physics);
    physics->~Physics();
    memory_free(allocator, physics);
}

PhysicsCounts physics_counts(const Physics *physics) {
    return {int(physics->bodies.count), int(physics->constraints.count),
            int(physics->ragdolls.count), physics->awake_ragdolls, physics->ragdoll_links};
}
