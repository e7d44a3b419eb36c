// The world, and the order of its step.
#include "physics/simulation.hpp"

#include <new>

namespace gore {
namespace {

/// What has fallen this far under the whole level is frozen where it is.
constexpr float LOST_METRES = 500;
/// Slows what hangs, so that it stops swinging. Free flight has no drag.
constexpr float HANGING_DRAG_PER_SECOND = 0.4f;
/// Joints may turn this share of a ragdoll's fastest speed into any link's, in any direction.
constexpr float WHIP_SHARE = 0.25f;

void prepare_kinematic(Assembly &body) {
    Link &link = *body.links.first;
    Vector travel = body.goal.position - link.pose.position;
    Vector turn = rotation_vector(body.goal.rotation * link.pose.rotation.inverse());
    link.body.setLinearVelocity(travel / STEP);
    link.body.setAngularVelocity(turn / STEP);
    link.margin = turn.length() * link.reach;
    link.extent = link.extent.swept(travel).grown(link.margin);
}

void prepare_dynamic(const Simulation &simulation, Assembly &assembly) {
    float kept = assembly.constraints ? 1 - HANGING_DRAG_PER_SECOND * STEP : 1, fastest = 0;
    for (Link &link : assembly.links) {
        link.body.setLinearVelocity(link.body.getLinearVelocity() * kept +
                                    simulation.gravity * STEP);
        link.body.setAngularVelocity(link.body.getAngularVelocity() * kept);
        fastest = std::max(fastest, link.body.getLinearVelocity().length());
    }
    for (Link &link : assembly.links) {
        float swing = link.body.getAngularVelocity().length() * (link.reach - link.convex.radius);
        link.margin = (swing + (assembly.is_jointed() ? WHIP_SHARE * fastest : 0)) * STEP;
        link.extent = link.extent.swept(link.body.getLinearVelocity() * STEP).grown(link.margin);
    }
}

/// Sets the velocities that the step starts with, and the extents that they sweep.
void prepare(Simulation &simulation, Assembly &assembly) {
    if (assembly.prepared_step == simulation.step) return;
    assembly.prepared_step = simulation.step;
    assembly.island = &assembly;
    assembly.next_in_island = nullptr;
    for (Link &link : assembly.links) link.previous = link.pose;
    if (assembly.is_level()) {
        prepare_kinematic(assembly);
    } else {
        prepare_dynamic(simulation, assembly);
    }
    update_extent(simulation, assembly);
}

/// Whatever this wakes joins the end of the list, and has its turn in the same step.
void collide(Simulation &simulation) {
    std::swap(simulation.contacts, simulation.old_contacts);
    simulation.contacts.count = 0;
    for (Assembly *each = simulation.first_awake; each; each = each->next)
        prepare(simulation, *each);
    for (Assembly *each = simulation.first_awake; each; each = each->next) {
        prepare(simulation, *each);
        for (ConstraintEnd *end = each->constraints; end; end = end->next) {
            Assembly &other = *end->constraint->other(*end).link->owner;
            if (!other.is_level()) wake(simulation, other);
        }
        if (each->is_level()) {
            wake_touching(simulation, *each);
        } else {
            find_contacts(simulation, *each);
        }
    }
}

Assembly &island_of(Assembly &assembly) {
    Assembly *root = &assembly;
    while (root->island != root) root = root->island = root->island->island;
    return *root;
}

/// Lists the groups of awake assemblies that act on each other, each by its first member.
void build_islands(Simulation &simulation) {
    simulation.islands.count = 0;
    for (Assembly *each = simulation.first_awake; each; each = each->next) {
        if (each->is_level()) continue;
        auto join = [&](const Link &other) {
            if (other.yields()) island_of(*other.owner).island = &island_of(*each);
        };
        for (const Contact &contact : simulation.contacts_of(*each))
            if (!contact.is_ignored()) join(*contact.b);
        for (ConstraintEnd *end = each->constraints; end; end = end->next)
            join(*end->constraint->other(*end).link);
    }
    for (Assembly *each = simulation.first_awake; each; each = each->next) {
        if (each->is_level()) continue;
        Assembly &island = island_of(*each);
        if (&island == each) {
            simulation.islands.push(simulation.allocator, each);
        } else {
            each->next_in_island = island.next_in_island;
            island.next_in_island = each;
        }
    }
}

void advance_island(Simulation &simulation, Assembly &island) {
    if (!solve_velocities(simulation, island)) return;
    for_each_member(island, [](Assembly &member) {
        for (Link &link : member.links) {
            cap_velocity(link);
            link.pose.position += link.body.getLinearVelocity() * STEP;
            link.pose.turn(link.body.getAngularVelocity() * STEP);
        }
    });
    project_positions(simulation, island);
}

bool is_lost(const Simulation &simulation, const Assembly &assembly) {
    for (const Link &link : assembly.links)
        if (!is_usable(to_rigid(link.pose))) return true;
    const btDbvtNode *level = simulation.level_tree.m_root;
    if (!level || assembly.constraints) return false;
    float below = simulation.up.dot(level->volume.Center() - assembly.links.first->pose.position);
    return below > simulation.up.absolute().dot(level->volume.Extents()) + LOST_METRES;
}

void finish(Simulation &simulation, Assembly &assembly) {
    if (!assembly.is_level() && is_lost(simulation, assembly)) {
        for (Link &link : assembly.links) link.pose = link.previous;
        freeze(simulation, assembly);
    }
    for (Link &link : assembly.links) place_link(link);
    update_extent(simulation, assembly);
    assembly.pushed = false;
    assembly.was_cheap = assembly.is_cheap;
}

/// A kinematic body that was not moved again stops.
void stop_idle_bodies(Simulation &simulation) {
    for (Assembly *each = simulation.first_awake; each; each = each->next) {
        const Pose &pose = each->links.first->pose;
        if (each->is_level() && pose.position == each->goal.position &&
            pose.rotation == each->goal.rotation)
            freeze(simulation, *each);
    }
}

} // namespace
} // namespace gore

using namespace gore;

Physics *physics_create(const PhysicsDef *def) {
    void *memory = memory_allocate(def->allocator, 1, sizeof(Physics));
    if (!memory) return nullptr;
    auto *physics = ::new (memory) Physics;
    physics->allocator = def->allocator;
    physics->gravity = to_bullet(def->gravity);
    physics->up = direction_or(-physics->gravity, zero_vector());
    physics->fixed = acquire_assembly(*physics, 1);
    if (physics->fixed &&
        pool_create(&physics->bodies, def->allocator, def->max_bodies, sizeof(void *)) &&
        pool_create(&physics->ragdolls, def->allocator, def->max_ragdolls, sizeof(void *)) &&
        pool_create(&physics->constraints, def->allocator, def->max_constraints,
                    sizeof(Constraint)))
        return physics;
    physics_destroy(physics);
    return nullptr;
}

void physics_destroy(Physics *physics) {
    if (!physics) return;
    const GoreAllocator *allocator = physics->allocator;
    for (Pool *pool : {&physics->bodies, &physics->ragdolls}) {
        for (uint32_t i = 0; i < pool->end; i++)
            if (void *slot = pool_at(pool, i))
                recycle_assembly(*physics, **static_cast<Assembly **>(slot));
        pool_destroy(pool, allocator);
    }
    if (physics->fixed) recycle_assembly(*physics, *physics->fixed);
    free_spares(*physics);
    pool_destroy(&physics->constraints, allocator);
    physics->solver.release(allocator);
    for (void *items : std::initializer_list<void *>{
             physics->contacts.items, physics->old_contacts.items, physics->neighbours.items,
             physics->islands.items, physics->level_touches.items})
        memory_free(allocator, items);
    physics->~Physics();
    memory_free(allocator, physics);
}

void physics_step(Physics *physics) {
    physics->step++;
    stop_idle_bodies(*physics);
    collide(*physics);
    build_islands(*physics);
    for (Assembly *each = physics->first_awake; each; each = each->next)
        if (each->is_level()) each->links.first->pose = each->goal;
    for (Assembly *island : physics->islands) advance_island(*physics, *island);
    for (Assembly *each = physics->first_awake; each; each = each->next) finish(*physics, *each);
    for (Assembly *island : physics->islands) freeze_if_at_rest(*physics, *island);
    break_overloaded_constraints(*physics);
    physics->loose_tree.optimizeIncremental(physics->first_awake ? 1 : 0);
}

PhysicsCounts physics_counts(const Physics *physics) {
    return {int(physics->bodies.count), int(physics->constraints.count),
            int(physics->ragdolls.count), physics->awake_ragdolls, physics->ragdoll_links};
}
