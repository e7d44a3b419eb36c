// Solves a batch's velocities. This only stops errors from growing; projection removes them, so
// that no error ever becomes speed.
#include "physics/simulation.hpp"

#include <memory>

namespace gore {
namespace {

/// Flesh hides small errors. A stack of crates sways and falls unless it is solved properly.
constexpr Effort CHEAP_EFFORT = {0.01f, 4, 10, 3}, RAGDOLL_EFFORT = {0.002f, 10, 30, 12},
                 PROP_EFFORT = {0.0001f, 60, 60, 12};
constexpr int MIN_ITERATIONS = 4;
/// An island whose speed changes by more in a step (m/s; nearly 4 g) has had an impact, whose
/// impulses would throw it if the next step started from them.
constexpr float STEADY_SPEED_CHANGE = 0.6f;
constexpr size_t BUNDLE_ALIGNMENT = 64;

Effort effort_for(Assembly &island) {
    float size = INFINITY;
    bool has_ragdoll = false, is_held = false;
    int cheap_lead = 0;
    for_each_member(island, [&](const Assembly &member) {
        size = std::min(size, member.size);
        has_ragdoll = has_ragdoll || member.is_ragdoll;
        is_held = is_held || member.constraints;
        cheap_lead += member.is_cheap ? member.link_count() : -member.link_count();
    });
    Effort effort = has_ragdoll ? RAGDOLL_EFFORT : PROP_EFFORT;
    // In a heap that is mostly cheap, the few that are not are mostly hidden.
    if (cheap_lead > 0 && !is_held) effort = CHEAP_EFFORT;
    effort.tolerance *= std::sqrt(size);
    return effort;
}

/// Seats a batch's items of one kind. `after` is each link's first bundle that is free of it.
template <typename Item> struct Usher {
    const GoreAllocator *allocator;
    Seating<Item> &seating;
    int lanes;
    int Link::*after;

    void restart() const {
        seating.count = seating.first_open = 0;
    }

    bool seat(Item *item, Link &a, Link &b) const {
        int bundle = std::max({seating.first_open, a.*after, b.yields() ? b.*after : 0});
        while (bundle < seating.count && seating.taken.items[bundle] == lanes) bundle++;
        if (bundle == seating.count) {
            if (!seating.taken.reserve(allocator, bundle + 1) ||
                !seating.seats.reserve(allocator, (bundle + 1) * lanes))
                return false;
            seating.taken.items[seating.count++] = 0;
            std::fill_n(seating.seats.items + bundle * lanes, lanes, nullptr);
        }
        seating.seats.items[bundle * lanes + seating.taken.items[bundle]++] = item;
        while (seating.first_open < seating.count &&
               seating.taken.items[seating.first_open] == lanes)
            seating.first_open++;
        a.*after = bundle + 1;
        if (b.yields()) b.*after = bundle + 1;
        return true;
    }
};

bool seat_items(const Simulation &simulation, Batch &batch) {
    const GoreAllocator *allocator = simulation.allocator;
    int lanes = simulation.kernels->lanes;
    Usher<Link> joints{allocator, batch.joints, lanes, &Link::next_joint_bundle};
    Usher<Contact> contacts{allocator, batch.contacts, lanes, &Link::next_contact_bundle};
    Usher<Contact> rollings{allocator, batch.rollings, lanes, &Link::next_rolling_bundle};
    joints.restart();
    contacts.restart();
    rollings.restart();
    bool fits = true;
    for_each_island(batch, batch.all_islands(), [&](Assembly &island, int slot) {
        for_each_member(island, [&](Assembly &member) {
            member.batch_slot = slot;
            for (Link &link : member.links) {
                if (Contact *main = plan_rolling(simulation, link))
                    fits = fits && rollings.seat(main, link, *main->b);
                if (!link.parent) continue;
                plan_joint_friction(link);
                fits = fits && joints.seat(&link, link, *link.parent);
            }
            for (Contact &contact : simulation.contacts_of(member))
                if (!contact.is_ignored())
                    fits = fits && contacts.seat(&contact, *contact.a, *contact.b);
        });
    });
    return fits;
}

bool find_memory(const Simulation &simulation, Batch &batch) {
    const Kernels &kernels = *simulation.kernels;
    size_t joints = batch.joints.count * kernels.joint_bytes;
    size_t contacts = batch.contacts.count * kernels.contact_bytes;
    size_t bytes = joints + contacts + batch.rollings.count * kernels.rolling_bytes;
    size_t room = bytes + BUNDLE_ALIGNMENT;
    if (room > INT32_MAX / 2 || !batch.memory.reserve(simulation.allocator, int(room)))
        return false;
    void *start = batch.memory.items;
    auto *memory = static_cast<char *>(std::align(BUNDLE_ALIGNMENT, bytes, start, room));
    batch.joints.memory = memory;
    batch.contacts.memory = memory + joints;
    batch.rollings.memory = memory + joints + contacts;
    return true;
}

bool list_constraints(const Simulation &simulation, Batch &batch) {
    List<ConstraintRows> &items = batch.constraints.items;
    bool fits = true;
    items.count = 0;
    for_each_island(batch, batch.all_islands(), [&](Assembly &island, int slot) {
        for_each_constraint(island, [&](Constraint &constraint) {
            fits = fits && items.reserve(simulation.allocator, items.count + 1);
            if (!fits) return;
            items.items[items.count].constraint = &constraint;
            items.items[items.count++].slot = slot;
        });
    });
    return fits;
}

Unsettled iterate_constraints(Batch &batch, IslandSet active) {
    Unsettled unsettled;
    for (ConstraintRows &item : batch.constraints.items) {
        IslandSet island = active & IslandSet(1) << item.slot;
        if (!island) continue;
        float tolerances = batch.constraints.iterate(item) / batch.efforts[item.slot].tolerance;
        if (tolerances >= 1) unsettled.slightly |= island;
        if (tolerances >= VIOLENT_TOLERANCES) unsettled.violently |= island;
    }
    return unsettled;
}

/// Each island stops by its own errors. Contacts come last, so that they hold best.
void iterate(const Kernels &kernels, Batch &batch) {
    IslandSet active = batch.all_islands();
    for (int done = 1; active; done++) {
        Unsettled unsettled = kernels.iterate_joints(batch, active);
        unsettled = unsettled | iterate_constraints(batch, active);
        unsettled = unsettled | kernels.iterate_contacts(batch, active);
        if (done < MIN_ITERATIONS) continue;
        for_each_island(batch, active, [&](const Assembly &, int slot) {
            const Effort &effort = batch.efforts[slot];
            IslandSet going = done < effort.usual_iterations     ? unsettled.slightly
                              : done < effort.violent_iterations ? unsettled.violently
                                                                 : 0;
            active &= going | ~(IslandSet(1) << slot);
        });
    }
}

/// Gives the bodies their new velocities, and returns how far to trust the impulses that did it.
float accept_velocities(Assembly &island) {
    float mass = 0, weighted_change = 0;
    for_each_member(island, [&](Assembly &member) {
        mass += member.mass;
        for (Link &link : member.links) {
            weighted_change +=
                link.solving.linear.distance(link.body.getLinearVelocity()) * link.mass;
            link.body.setLinearVelocity(link.solving.linear);
            link.body.setAngularVelocity(link.solving.angular);
        }
    });
    float steady = STEADY_SPEED_CHANGE * mass;
    return weighted_change > steady ? steady / weighted_change : 1;
}

} // namespace

bool solve_velocities(const Simulation &simulation, Batch &batch) {
    if (!seat_items(simulation, batch) || !find_memory(simulation, batch) ||
        !list_constraints(simulation, batch))
        return false;
    const Kernels &kernels = *simulation.kernels;
    for_each_island(batch, batch.all_islands(),
                    [&](Assembly &island, int slot) { batch.efforts[slot] = effort_for(island); });
    kernels.begin(batch);
    for (ConstraintRows &item : batch.constraints.items) batch.constraints.begin(item);
    iterate(kernels, batch);
    for_each_island(batch, batch.all_islands(), [&](Assembly &island, int slot) {
        batch.trust[slot] = accept_velocities(island);
    });
    kernels.keep_impulses(batch);
    for (const ConstraintRows &item : batch.constraints.items)
        ConstraintSolver::keep_impulses(item, batch.trust[item.slot]);
    return true;
}

} // namespace gore
