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
// resting body begins at its solution. simd/joints.hpp and simd/contacts.hpp hold the rows; this
// file packs them into bundles and decides when each island has converged.
//
// Solving velocities only stops position errors from growing. projection.cpp removes them.
#include "physics/wide/wide_world.hpp"

#include <memory>

namespace gore {
namespace {

/// Flesh hides small errors, but a stack of crates sways and falls unless it converges.
constexpr SolverSettings LOW_DETAIL_SETTINGS = {0.01f, 4, 10, 3},
                         RAGDOLL_SETTINGS = {0.002f, 10, 30, 12},
                         PROP_SETTINGS = {0.0001f, 60, 60, 12};
/// An impulse crosses about one joint in each iteration, so an early residual means little.
constexpr int MIN_ITERATIONS = 4;
/// An island whose mean speed changes by more in a step (m/s; nearly 4 g) has had an impact. Its
/// impulses would throw it if they were applied again, so its warm start is scaled down.
constexpr float STEADY_SPEED_CHANGE = 0.6f;
constexpr size_t BUNDLE_ALIGNMENT = 64; ///< Bytes: a cache line.

SolverSettings settings_for(Aggregate &island) {
    float size = INFINITY;
    bool has_ragdoll = false, is_constrained = false;
    int low_detail_majority = 0;
    for_each_member(island, [&](const Aggregate &member) {
        size = std::min(size, member.size);
        has_ragdoll = has_ragdoll || member.is_ragdoll;
        is_constrained = is_constrained || member.constraints;
        low_detail_majority += member.is_low_detail ? member.link_count() : -member.link_count();
    });
    SolverSettings settings = has_ragdoll ? RAGDOLL_SETTINGS : PROP_SETTINGS;
    // In a heap that is mostly low-detail, the other ragdolls are mostly hidden too.
    if (low_detail_majority > 0 && !is_constrained) settings = LOW_DETAIL_SETTINGS;
    settings.tolerance *= std::sqrt(size);
    return settings;
}

/// Packs a batch's joints or contacts into bundles, by list scheduling: an item goes in the first
/// bundle with a free lane that comes after every bundle that acts on one of its two links.
///
/// So no bundle writes a link twice, and each link meets its items in their original order. The
/// result is that of solving the items one by one, at any lane count and whatever else is in the
/// batch.
template <typename Item> struct BundlePacker {
    const GoreAllocator *allocator;
    BundleLayout<Item> &layout;
    int lanes;
    int Link::*next_bundle; ///< Each link's first bundle that may take another item of this kind.

    void restart() const {
        layout.count = layout.first_open = 0;
    }

    bool pack(Item *item, Link &a, Link &b) const {
        int bundle =
            std::max({layout.first_open, a.*next_bundle, b.is_movable() ? b.*next_bundle : 0});
        while (bundle < layout.count && layout.used_lanes.items[bundle] == lanes) bundle++;
        if (bundle == layout.count) {
            if (!layout.used_lanes.reserve(allocator, bundle + 1) ||
                !layout.lane_items.reserve(allocator, (bundle + 1) * lanes))
                return false;
            layout.used_lanes.items[layout.count++] = 0;
            std::fill_n(layout.lane_items.items + bundle * lanes, lanes, nullptr);
        }
        layout.lane_items.items[bundle * lanes + layout.used_lanes.items[bundle]++] = item;
        while (layout.first_open < layout.count &&
               layout.used_lanes.items[layout.first_open] == lanes)
            layout.first_open++;
        a.*next_bundle = bundle + 1;
        if (b.is_movable()) b.*next_bundle = bundle + 1;
        return true;
    }
};

bool pack_bundles(const WideWorld &world, Batch &batch) {
    const GoreAllocator *allocator = world.allocator;
    int lanes = world.kernels->lanes;
    BundlePacker<Link> joints{allocator, batch.joints, lanes, &Link::next_joint_bundle};
    BundlePacker<Contact> contacts{allocator, batch.contacts, lanes, &Link::next_contact_bundle};
    BundlePacker<Contact> rollings{allocator, batch.rollings, lanes, &Link::next_rolling_bundle};
    joints.restart();
    contacts.restart();
    rollings.restart();
    bool fits = true;
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        for_each_member(island, [&](Aggregate &member) {
            member.batch_slot = slot;
            for (Link &link : member.links) {
                if (Contact *support = prepare_rolling_resistance(world, link))
                    fits = fits && rollings.pack(support, link, *support->b);
                if (!link.parent) continue;
                prepare_joint_friction(link);
                fits = fits && joints.pack(&link, link, *link.parent);
            }
            for (Contact &contact : world.contacts_of(member))
                if (!contact.is_ignored())
                    fits = fits && contacts.pack(&contact, *contact.a, *contact.b);
        });
    });
    return fits;
}

/// Lays the three arrays of bundles out in one block.
bool allocate_bundles(const WideWorld &world, Batch &batch) {
    const Kernels &kernels = *world.kernels;
    size_t joints = batch.joints.count * kernels.joint_bytes;
    size_t contacts = batch.contacts.count * kernels.contact_bytes;
    size_t bytes = joints + contacts + batch.rollings.count * kernels.rolling_bytes;
    size_t room = bytes + BUNDLE_ALIGNMENT;
    if (room > INT32_MAX / 2 || !batch.memory.reserve(world.allocator, int(room))) return false;
    void *start = batch.memory.items;
    auto *memory = static_cast<char *>(std::align(BUNDLE_ALIGNMENT, bytes, start, room));
    batch.joints.memory = memory;
    batch.contacts.memory = memory + joints;
    batch.rollings.memory = memory + joints + contacts;
    return true;
}

bool list_constraints(const WideWorld &world, Batch &batch) {
    List<ConstraintRows> &items = batch.constraints.items;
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
    for (ConstraintRows &item : batch.constraints.items) {
        IslandSet island = active & IslandSet(1) << item.slot;
        if (!island) continue;
        float tolerances = batch.constraints.iterate(item) / batch.settings[item.slot].tolerance;
        if (tolerances >= 1) unconverged.above_tolerance |= island;
        if (tolerances >= IMPACT_TOLERANCES) unconverged.impacted |= island;
    }
    return unconverged;
}

/// Iterates until each island has converged or used up its iterations. Contacts come last in an
/// iteration, so that they hold best.
void iterate(const Kernels &kernels, Batch &batch) {
    IslandSet active = batch.all_islands();
    for (int done = 1; active; done++) {
        Unconverged unconverged = kernels.iterate_joints(batch, active);
        unconverged = unconverged | iterate_constraints(batch, active);
        unconverged = unconverged | kernels.iterate_contacts(batch, active);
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

/// Gives the links their solved velocities, and returns the island's warm start factor: 1 when it
/// is steady, and less in proportion to an impact.
float store_velocities(Aggregate &island) {
    float mass = 0, weighted_change = 0;
    for_each_member(island, [&](Aggregate &member) {
        mass += member.mass;
        for (Link &link : member.links) {
            weighted_change +=
                link.solver_velocity.linear.distance(link.body.getLinearVelocity()) * link.mass;
            link.body.setLinearVelocity(link.solver_velocity.linear);
            link.body.setAngularVelocity(link.solver_velocity.angular);
        }
    });
    float steady = STEADY_SPEED_CHANGE * mass;
    return weighted_change > steady ? steady / weighted_change : 1;
}

} // namespace

bool solve_velocities(const WideWorld &world, Batch &batch) {
    // Pack the rows.
    if (!pack_bundles(world, batch) || !allocate_bundles(world, batch) ||
        !list_constraints(world, batch))
        return false;
    const Kernels &kernels = *world.kernels;
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        batch.settings[slot] = settings_for(island);
    });
    // Compute effective masses and targets, and warm-start.
    kernels.begin(batch);
    for (ConstraintRows &item : batch.constraints.items) batch.constraints.begin(item);
    // Iterate, and keep the results.
    iterate(kernels, batch);
    for_each_island(batch, batch.all_islands(), [&](Aggregate &island, int slot) {
        batch.warm_start_factor[slot] = store_velocities(island);
    });
    kernels.store_impulses(batch);
    for (const ConstraintRows &item : batch.constraints.items)
        ConstraintSolver::store_impulses(item, batch.warm_start_factor[item.slot]);
    return true;
}

} // namespace gore
