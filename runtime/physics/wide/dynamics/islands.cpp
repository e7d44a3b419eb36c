// Islands: the connected components of the graph whose nodes are awake dynamic aggregates, and
// whose edges are contacts and constraints. The level and sleeping aggregates do not move in the
// solver, so they join nothing. An island is solved, and falls asleep, independently of the others.
#include "physics/wide/wide_world.hpp"

namespace gore {
namespace {

/// Enough to fill the lanes, and few enough for a batch to stay in the cache.
constexpr int BATCH_LINKS = 200;

/// The root of the aggregate's tree: union-find, with path halving.
Aggregate &island_of(Aggregate &aggregate) {
    Aggregate *root = &aggregate;
    while (root->island != root) root = root->island = root->island->island;
    return *root;
}

} // namespace

void build_islands(WideWorld &world) {
    world.islands.count = 0;
    // Unite the two ends of each edge.
    for (Aggregate *each : world.awake_order) {
        auto join = [&](const Link &other) {
            if (other.is_movable()) island_of(*other.owner).island = &island_of(*each);
        };
        if (each->touches_dynamic)
            for (const Contact &contact : world.contacts_of(*each))
                if (!contact.is_ignored()) join(*contact.b);
        for (ConstraintEnd *end = each->constraints; end; end = end->next)
            join(*end->constraint->other(*end).link);
    }
    // List the roots, and link each other member behind its root.
    for (Aggregate *each : world.awake_order) {
        Aggregate &island = island_of(*each);
        if (&island == each) {
            world.islands.push(world.allocator, each);
        } else {
            each->next_in_island = island.next_in_island;
            island.next_in_island = each;
        }
    }
}

void build_batches(WideWorld &world) {
    world.members.count = world.batches.count = world.large_batches.count = 0;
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

} // namespace gore
