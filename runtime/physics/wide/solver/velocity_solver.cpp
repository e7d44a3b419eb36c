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

/// Each is {tolerance in m/s, iterations, iterations after an impact, projection passes}.
/// Flesh hides small errors, but a stack of crates sways and falls unless it converges. A ragdoll
/// that hangs by a constraint or meets a moving body carries more load than one that only falls.
constexpr SolverSettings LOW_DETAIL_SETTINGS = {0.01f, 4, 10, 3},
                         RAGDOLL_SETTINGS = {0.002f, 8, 16, 12},
                         LOADED_RAGDOLL_SETTINGS = {0.002f, 10, 30, 12},
                         PROP_SETTINGS = {0.0001f, 60, 60, 12};
/// An impulse crosses about one joint in each iteration, so an early residual means little.
constexpr int MIN_ITERATIONS = 4;
/// An island whose mean speed changes by more in a step (m/s; nearly 4 g) has had an impact. Its
/// impulses would throw it if they were applied again, so its warm start is scaled down.
constexpr float STEADY_SPEED_CHANGE = 0.6f;

SolverSettings settings_for(Aggregate &island) {
    float size = INFINITY;
    bool has_ragdoll = false, is_constrained = false, is_struck = false;
    int low_detail_majority = 0;
    for_each_member(island, [&](const Aggregate &member) {
        size = std::min(size, member.size);
        has_ragdoll = has_ragdoll || member.is_ragdoll;
        is_constrained = is_constrained || member.constraints;
        is_struck = is_struck || member.touches_moving_level;
        low_detail_majority += member.is_low_detail ? member.link_count() : -member.link_count();
    });
    SolverSettings settings = !has_ragdoll                  ? PROP_SETTINGS
                              : is_constrained || is_struck ? LOADED_RAGDOLL_SETTINGS
                                                            : RAGDOLL_SETTINGS;
    // In a heap that is mostly low-detail, the other ragdolls are mostly hidden too.
    if (low_detail_majority > 0 && !is_constrained) settings = LOW_DETAIL_SETTINGS;
    settings.tolerance *= std::sqrt(size);
    return settings;
}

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
        for_each_island(batch, active, [&](const Aggregate &, int slot) {
            const SolverSettings &settings = batch.settings[slot];
            IslandSet continuing = done < settings.max_iterations ? unconverged.above_tolerance
                                   : done < settings.max_impact_iterations ? unconverged.impacted
                                                                           : 0;
            active &= continuing | ~(IslandSet(1) << slot);
        });
    }
}

void measure_solved_momentum(Aggregate &aggregate) {
    float sum = 0;
    for (const Link &link : aggregate.links)
        sum += link.velocity.linear.distance(link.unsolved_velocity) * link.mass;
    aggregate.solved_momentum = sum;
}

/// The factor is 1 for a steady island, and less in proportion to an impact.
void set_warm_start_factor(Aggregate &island) {
    float steady = 0, change = 0;
    for_each_member(island, [&](const Aggregate &member) {
        steady += STEADY_SPEED_CHANGE * member.mass;
        change += member.solved_momentum;
    });
    float factor = change > steady ? steady / change : 1;
    for_each_member(island,
                    [&](Aggregate &member) { member.island_info.warm_start_factor = factor; });
}

} // namespace

bool solve_velocities(const WideWorld &world, Batch &batch) {
    // Set the rows up: their bounds, effective masses and targets.
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        batch.settings[slot] = settings_for(island);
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
