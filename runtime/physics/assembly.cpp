// The life of assemblies: their pooled memory, handles and broadphase entries.
#include "physics/simulation.hpp"

#include <memory>
#include <utility>

namespace gore {
namespace {

/// Room around a moving entry, so that most steps leave the tree as it is.
constexpr float ENTRY_SLACK_METRES = 0.1f;

btDbvt &tree_of(Simulation &simulation, const Assembly &assembly) {
    if (assembly.is_ragdoll) return simulation.ragdoll_tree;
    return assembly.is_level() ? simulation.level_tree : simulation.prop_tree;
}

Pool &pool_of(Simulation &simulation, const Assembly &assembly) {
    return assembly.is_ragdoll ? simulation.ragdolls : simulation.bodies;
}

} // namespace

Assembly *acquire_assembly(Simulation &simulation, int link_count) {
    static_assert(sizeof(Assembly) % alignof(Link) == 0, "the links follow their assembly");
    Assembly *&spare = simulation.spares[link_count];
    void *memory = spare;
    if (spare) {
        spare = spare->next;
    } else {
        memory =
            memory_allocate(simulation.allocator, 1, sizeof(Assembly) + link_count * sizeof(Link));
        if (!memory) return nullptr;
    }
    auto *assembly = new (memory) Assembly;
    auto *links = reinterpret_cast<Link *>(assembly + 1);
    assembly->links = {links, links + link_count};
    std::uninitialized_default_construct_n(links, link_count);
    for (Link &link : assembly->links) {
        link.owner = assembly;
        link.id = ++simulation.last_id;
    }
    return assembly;
}

void recycle_assembly(Simulation &simulation, Assembly &assembly) {
    TriangleMesh::destroy(simulation.allocator, assembly.mesh);
    std::destroy(assembly.links.first, assembly.links.last);
    assembly.next = simulation.spares[assembly.link_count()];
    simulation.spares[assembly.link_count()] = &assembly;
}

void free_spares(Simulation &simulation) {
    for (Assembly *&spare : simulation.spares)
        while (spare) memory_free(simulation.allocator, std::exchange(spare, spare->next));
}

Handle add_assembly(Simulation &simulation, Assembly &assembly) {
    void *slot = pool_acquire(&pool_of(simulation, assembly), &assembly.handle);
    *static_cast<Assembly **>(slot) = &assembly;
    for (Link &link : assembly.links) place_link(link);
    update_extent(simulation, assembly);
    if (assembly.is_ragdoll) simulation.ragdoll_links += assembly.link_count();
    if (assembly.is_level()) {
        simulation.unbalanced_bodies++;
        wake_touching(simulation, assembly);
    } else {
        wake(simulation, assembly);
    }
    return assembly.handle;
}

void remove_assembly(Simulation &simulation, Assembly &assembly) {
    while (assembly.constraints) destroy_constraint(simulation, *assembly.constraints->constraint);
    freeze(simulation, assembly);
    wake_touching(simulation, assembly);
    tree_of(simulation, assembly).remove(assembly.leaf);
    if (assembly.is_ragdoll) simulation.ragdoll_links -= assembly.link_count();
    pool_release(&pool_of(simulation, assembly), assembly.handle);
    recycle_assembly(simulation, assembly);
}

Assembly *find_assembly(const Pool &pool, Handle handle) {
    auto *slot = static_cast<Assembly **>(pool_get(&pool, handle));
    return slot ? *slot : nullptr;
}

Link *find_link(const Simulation &simulation, Target target) {
    if (handle_is_null(target.handle)) return simulation.fixed->links.first;
    bool is_body = target.link == NO_LINK;
    Assembly *assembly =
        find_assembly(is_body ? simulation.bodies : simulation.ragdolls, target.handle);
    int index = is_body ? 0 : target.link;
    return assembly && index >= 0 && index < assembly->link_count() ? assembly->links.first + index
                                                                    : nullptr;
}

void measure_extent(Assembly &assembly) {
    Extent extent = assembly.links.first->extent;
    for (const Link &link : assembly.links) extent = extent.joined(link.extent);
    assembly.extent = extent;
}

void update_entry(Simulation &simulation, Assembly &assembly) {
    btDbvtVolume volume = btDbvtVolume::FromMM(assembly.extent.low, assembly.extent.high);
    if (assembly.leaf) {
        tree_of(simulation, assembly).update(assembly.leaf, volume, ENTRY_SLACK_METRES);
    } else {
        assembly.leaf = tree_of(simulation, assembly).insert(volume, &assembly);
    }
}

void update_extent(Simulation &simulation, Assembly &assembly) {
    measure_extent(assembly);
    update_entry(simulation, assembly);
}

Range<Assembly *> find_neighbours(const Simulation &simulation, Worker &worker,
                                  const Assembly &assembly) {
    List<Assembly *> &found = worker.neighbours;
    found.count = 0;
    auto collect = [&](Assembly &other) {
        if (&other != &assembly && other.extent.overlaps(assembly.extent))
            found.push(simulation.allocator, &other);
    };
    for_each_in(simulation.level_tree, assembly.extent, collect);
    for_each_in(simulation.prop_tree, assembly.extent, collect);
    for_each_in(simulation.ragdoll_tree, assembly.extent, collect);
    std::sort(found.begin(), found.end(),
              [](const Assembly *a, const Assembly *b) { return a->id() < b->id(); });
    return found.slice(0, found.count);
}

} // namespace gore
