// Aggregates' pooled memory, handles and broadphase entries. The broadphase is three of Bullet's
// dynamic bounding-volume trees: for the level, for props and for ragdolls.
#include "physics/common/stages.hpp"

#include <memory>
#include <utility>

namespace gore {
namespace {

/// A leaf's box is this much larger than its aggregate's, so that most steps leave the tree as it
/// is.
constexpr float ENTRY_SLACK_METRES = 0.1f;

btDbvt &tree_of(Physics &world, const Aggregate &aggregate) {
    if (aggregate.is_ragdoll) return world.ragdoll_tree;
    return aggregate.is_level() ? world.level_tree : world.prop_tree;
}

Pool &pool_of(Physics &world, const Aggregate &aggregate) {
    return aggregate.is_ragdoll ? world.ragdolls : world.bodies;
}

} // namespace

Aggregate *acquire_aggregate(Physics &world, int link_count) {
    static_assert(sizeof(Aggregate) % CACHE_LINE_BYTES == 0 && sizeof(Link) % CACHE_LINE_BYTES == 0,
                  "the links follow their aggregate, and each starts a cache line");
    Aggregate *&free_list = world.free_aggregates[link_count];
    size_t bytes = sizeof(Aggregate) + link_count * (sizeof(Link) + world.bytes_per_link);
    size_t room = bytes + CACHE_LINE_BYTES;
    void *block = free_list ? std::exchange(free_list, free_list->next)->block
                            : memory_allocate(world.allocator, 1, room);
    if (!block) return nullptr;
    void *start = block;
    auto *aggregate = new (std::align(CACHE_LINE_BYTES, bytes, start, room)) Aggregate;
    aggregate->block = block;
    auto *links = reinterpret_cast<Link *>(aggregate + 1);
    aggregate->links = {links, links + link_count};
    std::uninitialized_default_construct_n(links, link_count);
    for (Link &link : aggregate->links) {
        link.owner = aggregate;
        link.id = ++world.last_id;
    }
    aggregate->id = links->id;
    return aggregate;
}

void recycle_aggregate(Physics &world, Aggregate &aggregate) {
    TriangleMesh::destroy(world.allocator, aggregate.mesh);
    memory_free(world.allocator, aggregate.boxes.first);
    std::destroy(aggregate.links.first, aggregate.links.last);
    aggregate.next = world.free_aggregates[aggregate.link_count()];
    world.free_aggregates[aggregate.link_count()] = &aggregate;
}

void free_recycled(Physics &world) {
    for (Aggregate *&free_list : world.free_aggregates)
        while (free_list)
            memory_free(world.allocator, std::exchange(free_list, free_list->next)->block);
}

Handle add_aggregate(Physics &world, Aggregate &aggregate) {
    void *slot = pool_acquire(&pool_of(world, aggregate), &aggregate.handle);
    *static_cast<Aggregate **>(slot) = &aggregate;
    for (Link &link : aggregate.links) place_link(link);
    world.added(aggregate);
    // Between steps, only sleepers are looked for in the ragdolls' tree. So a ragdoll enters it at
    // its first step, with the box that it sweeps, and one that is replaced before then never does.
    measure_aabb(aggregate);
    if (!aggregate.is_ragdoll) update_entry(world, aggregate);
    if (aggregate.is_ragdoll) world.ragdoll_links += aggregate.link_count();
    if (aggregate.is_level()) {
        wake_touching(world, aggregate);
    } else {
        wake(world, aggregate);
    }
    return aggregate.handle;
}

void remove_aggregate(Physics &world, Aggregate &aggregate) {
    while (aggregate.constraints) destroy_constraint(world, *aggregate.constraints->constraint);
    put_to_sleep(world, aggregate);
    wake_touching(world, aggregate);
    world.removing(aggregate);
    if (aggregate.leaf) tree_of(world, aggregate).remove(aggregate.leaf);
    if (aggregate.is_ragdoll) world.ragdoll_links -= aggregate.link_count();
    pool_release(&pool_of(world, aggregate), aggregate.handle);
    recycle_aggregate(world, aggregate);
}

Aggregate *find_aggregate(const Pool &pool, Handle handle) {
    auto *slot = static_cast<Aggregate **>(pool_get(&pool, handle));
    return slot ? *slot : nullptr;
}

Link *find_link(const Physics &world, Target target) {
    if (handle_is_null(target.handle)) return world.fixed->links.first;
    bool is_body = target.link == NO_LINK;
    Aggregate *aggregate = find_aggregate(is_body ? world.bodies : world.ragdolls, target.handle);
    int index = is_body ? 0 : target.link;
    return aggregate && index >= 0 && index < aggregate->link_count()
               ? aggregate->links.first + index
               : nullptr;
}

void measure_aabb(Aggregate &aggregate) {
    Aabb aabb = aggregate.links.first->aabb;
    for (const Link &link : aggregate.links) aabb = aabb.joined(link.aabb);
    aggregate.aabb = aabb;
}

void update_entry(Physics &world, Aggregate &aggregate) {
    btDbvtVolume volume = btDbvtVolume::FromMM(aggregate.aabb.low, aggregate.aabb.high);
    if (aggregate.leaf) {
        tree_of(world, aggregate).update(aggregate.leaf, volume, ENTRY_SLACK_METRES);
    } else {
        aggregate.leaf = tree_of(world, aggregate).insert(volume, &aggregate);
    }
    world.placed(aggregate);
}

void update_entries(Physics &world, Range<Aggregate *> aggregates) {
    bool any_new = false;
    for (Aggregate *each : aggregates) {
        any_new |= !each->leaf;
        if (each->leaf) update_entry(world, *each);
    }
    if (!any_new) return;
    // Neighbours are made one after another, and in that order they would make a list of the tree.
    // So they go in from coarse to fine: the middle one, then those at the quarters, and so on.
    int count = aggregates.size();
    for (int stride = 1 << (31 - __builtin_clz(count)); stride > 0; stride /= 2)
        for (int i = stride - 1; i < count; i += 2 * stride)
            if (!aggregates.first[i]->leaf) update_entry(world, *aggregates.first[i]);
}

void update_aabb(Physics &world, Aggregate &aggregate) {
    measure_aabb(aggregate);
    update_entry(world, aggregate);
}

} // namespace gore
