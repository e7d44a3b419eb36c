// The velocity solver: sequential impulses (projected Gauss-Seidel), warm-started.
//
// Every joint and contact is a few rows. A row has a Jacobian J, which maps the two links'
// velocities v to one relative speed, a target for that speed, and bounds on its accumulated
// impulse. One iteration visits each row in turn:
//
//   effective_mass = 1 / (J * inverse(M) * transpose(J))
//   accumulated    = clamp(accumulated + effective_mass * (target - J * v), lower, upper)
//   v             += inverse(M) * transpose(J) * (the change in accumulated)
//
// The warm start applies the last step's accumulated impulses before the first iteration, so a
// resting body begins at its solution. simd/joints.hpp and simd/contacts.hpp hold the rows;
// partitions.cpp packs them into bundles, and this file decides when each island has converged.
//
// Solving velocities only stops position errors from growing. projection.cpp removes them.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

/// An impulse crosses about one joint in each iteration, so an early residual means little.
constexpr int MIN_ITERATIONS = 4;

bool list_constraints(const WideWorld &world, Batch &batch) {
    List<ConstraintRows> &items = batch.constraints;
    bool fits = true;
    items.count = 0;
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        for_each_constraint(island, [&](Constraint &constraint) {
            fits = fits && items.reserve(world.allocator, items.count + 1);
            if (!fits) return;
            items.items[items.count].constraint = &constraint;
            items.items[items.count++].slot = slot;
        });
    });
    return fits;
}

Unconverged iterate_constraints(Batch &batch, IslandSet active) {
    Unconverged unconverged;
    for (ConstraintRows &item : batch.constraints) {
        IslandSet island = active & IslandSet(1) << item.slot;
        if (!island) continue;
        float tolerances = item.iterate() / batch.settings[item.slot].tolerance;
        if (tolerances >= 1) unconverged.above_tolerance |= island;
        if (tolerances >= IMPACT_TOLERANCES) unconverged.impacted |= island;
    }
    return unconverged;
}

/// Iterates until each island has converged or used up its iterations. Contacts come last in an
/// iteration, so that they hold best.
void iterate(const WideWorld &world, Batch &batch) {
    const Kernels &kernels = *world.kernels;
    IslandSet active = batch.all_islands();
    for (int done = 1; active; done++) {
        for_each_slab(world, batch, [&](Partition &slab) {
            slab.unconverged = kernels.iterate_joints(slab, active);
            slab.unconverged = slab.unconverged | kernels.iterate_contacts(slab, active);
        });
        Unconverged unconverged = kernels.iterate_joints(batch.serial, active);
        unconverged = unconverged | iterate_constraints(batch, active);
        unconverged = unconverged | kernels.iterate_contacts(batch.serial, active);
        for (const Partition &slab : batch.slabs) unconverged = unconverged | slab.unconverged;
        if (done < MIN_ITERATIONS) continue;
        for_each_island(batch, active, [&](Aggregate &island, int slot) {
            island.iterations = uint8_t(done);
            const SolverSettings &settings = batch.settings[slot];
            IslandSet continuing = done < settings.max_iterations ? unconverged.above_tolerance
                                   : done < settings.max_impact_iterations ? unconverged.impacted
                                                                           : 0;
            active &= continuing | ~(IslandSet(1) << slot);
        });
    }
}

void set_warm_start_factor(Aggregate &island) {
    float factor = warm_start_factor(island);
    for_each_member(island,
                    [&](Aggregate &member) { member.island_info.warm_start_factor = factor; });
}

} // namespace

bool solve_velocities(const WideWorld &world, Batch &batch) {
    // Set the rows up: their bounds, effective masses and targets.
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        batch.settings[slot] = solver_settings(island);
        for_each_member(island, [&](Aggregate &member) {
            member.island_info = {batch.settings[slot].tolerance,
                                  POSITION_TOLERANCE_METRES * member.size, 1, IslandSet(1) << slot};
        });
    });
    for_each_member(world, batch, [&](Aggregate &member) { prepare_friction(world, member); });
    if (!build_partitions(world, batch) || !list_constraints(world, batch)) return false;

    // Warm-start, and iterate.
    for_each_partition(world, batch, world.kernels->warm_start);
    for (ConstraintRows &item : batch.constraints) item.begin();
    iterate(world, batch);

    // Keep the impulses for the next warm start.
    for_each_member(world, batch, measure_solved_momentum);
    for (Aggregate *island : batch.islands) set_warm_start_factor(*island);
    for_each_partition(world, batch, world.kernels->store_impulses);
    for (const ConstraintRows &item : batch.constraints)
        item.store_impulses(batch.islands.first[item.slot]->island_info.warm_start_factor);
    return true;
}

} // namespace gore
