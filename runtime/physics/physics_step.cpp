// The order of a step. Work on one assembly or one batch runs on any thread; whatever changes the
// trees or the list of the awake runs on the caller's, in a fixed order.
#include "physics/simulation.hpp"

namespace gore {
namespace {

/// What has fallen this far under the whole level is frozen where it is.
constexpr float LOST_METRES = 500;
/// Slows what hangs, so that it stops swinging. Free flight has no drag.
constexpr float HANGING_DRAG_PER_SECOND = 0.4f;
/// Joints may turn this share of a ragdoll's fastest speed into any link's, in any direction.
constexpr float WHIP_SHARE = 0.25f;
constexpr int ASSEMBLIES_PER_JOB = 8;
/// Enough to fill the lanes, and few enough for a batch to stay in the cache.
constexpr int BATCH_LINKS = 200;

/// Calls `work(worker, index)` for each index below `count`.
template <typename Work> void spread(Simulation &simulation, int count, int grain, Work work) {
    auto share = [&](uint32_t begin, uint32_t end, int lane) {
        for (uint32_t i = begin; i < end; i++) work(simulation.workers.first[lane], int(i));
    };
    auto job = [](void *context, uint32_t begin, uint32_t end, int lane) {
        (*static_cast<decltype(share) *>(context))(begin, end, lane);
    };
    jobs_run(simulation.jobs, uint32_t(count), uint32_t(grain), job, &share);
}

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
void prepare(const Simulation &simulation, Assembly &assembly) {
    if (assembly.is_level()) {
        prepare_kinematic(assembly);
    } else {
        prepare_dynamic(simulation, assembly);
    }
    for (Link &link : assembly.links) {
        link.previous = link.pose;
        link.solving = {link.body.getLinearVelocity(), link.body.getAngularVelocity()};
        link.old_contacts = link.contacts;
        link.next_joint_bundle = link.next_contact_bundle = link.next_rolling_bundle = 0;
    }
    measure_extent(assembly);
}

/// Gives a dynamic assembly its turn. Wakes what a kinematic one meets, and what either holds.
void enter(Simulation &simulation, Assembly &assembly) {
    assembly.has_history = assembly.collided_step == simulation.step - 1;
    assembly.collided_step = simulation.step;
    assembly.island = &assembly;
    assembly.next_in_island = nullptr;
    for (ConstraintEnd *end = assembly.constraints; end; end = end->next) {
        Assembly &other = *end->constraint->other(*end).link->owner;
        if (!other.is_level()) wake(simulation, other);
    }
    if (assembly.is_level()) {
        prepare(simulation, assembly);
        update_entry(simulation, assembly);
        wake_touching(simulation, assembly);
    } else {
        assembly.turn = simulation.turns.count;
        simulation.turns.push(simulation.allocator, &assembly);
    }
}

void collide_round(Simulation &simulation, Range<Assembly *> round) {
    int count = int(round.last - round.first);
    spread(simulation, count, 4 * ASSEMBLIES_PER_JOB,
           [&](Worker &, int i) { prepare(simulation, *round.first[i]); });
    for (Assembly *each : round) update_entry(simulation, *each);
    spread(simulation, count, ASSEMBLIES_PER_JOB,
           [&](Worker &worker, int i) { find_contacts(simulation, worker, *round.first[i]); });
    for (const Assembly *each : round) {
        if (!each->touches_loose) continue;
        for (const Contact &contact : simulation.contacts_of(*each))
            if (contact.wakes) wake(simulation, *contact.b->owner);
    }
}

/// Whatever a round wakes joins the end of the list, and has its turn in the next round.
void collide(Simulation &simulation) {
    std::swap(simulation.contacts, simulation.old_contacts);
    simulation.contacts.count = simulation.turns.count = 0;
    for (Assembly *next = simulation.first_awake; next;) {
        int first = simulation.turns.count;
        for (; next; next = next->next) enter(simulation, *next);
        const Assembly *last = simulation.last_awake;
        collide_round(simulation, simulation.turns.slice(first, simulation.turns.count - first));
        next = last->next;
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
    for (Assembly *each : simulation.turns) {
        auto join = [&](const Link &other) {
            if (other.yields()) island_of(*other.owner).island = &island_of(*each);
        };
        if (each->touches_loose)
            for (const Contact &contact : simulation.contacts_of(*each))
                if (!contact.is_ignored()) join(*contact.b);
        for (ConstraintEnd *end = each->constraints; end; end = end->next)
            join(*end->constraint->other(*end).link);
    }
    for (Assembly *each : simulation.turns) {
        Assembly &island = island_of(*each);
        if (&island == each) {
            simulation.islands.push(simulation.allocator, each);
        } else {
            each->next_in_island = island.next_in_island;
            island.next_in_island = each;
        }
    }
}

void build_batches(Simulation &simulation) {
    List<int> &starts = simulation.batch_starts;
    starts.count = 0;
    int links = BATCH_LINKS;
    for (int i = 0; i < simulation.islands.count; i++) {
        if (links >= BATCH_LINKS || i - starts.end()[-1] == MAX_BATCH_ISLANDS) {
            starts.push(simulation.allocator, i);
            links = 0;
        }
        for_each_member(*simulation.islands.items[i],
                        [&](const Assembly &member) { links += member.link_count(); });
    }
    starts.push(simulation.allocator, simulation.islands.count);
}

void integrate(Assembly &assembly) {
    for (Link &link : assembly.links) {
        cap_velocity(link);
        link.pose.position += link.body.getLinearVelocity() * STEP;
        link.pose.turn(link.body.getAngularVelocity() * STEP);
    }
}

bool is_lost(const Simulation &simulation, const Assembly &assembly) {
    for (const Link &link : assembly.links)
        if (!is_usable(to_rigid(link.pose))) return true;
    const btDbvtNode *level = simulation.level_tree.m_root;
    if (!level || assembly.constraints) return false;
    float below = simulation.up.dot(level->volume.Center() - assembly.links.first->pose.position);
    return below > simulation.up.absolute().dot(level->volume.Extents()) + LOST_METRES;
}

void finish(const Simulation &simulation, Assembly &assembly) {
    assembly.must_freeze = !assembly.is_level() && is_lost(simulation, assembly);
    for (Link &link : assembly.links) {
        if (assembly.must_freeze) link.pose = link.previous;
        place_link(link);
    }
    measure_extent(assembly);
    assembly.pushed = false;
    assembly.was_cheap = assembly.is_cheap;
}

void advance(const Simulation &simulation, Batch &batch) {
    if (solve_velocities(simulation, batch)) {
        for_each_member(batch, integrate);
        project_positions(simulation, batch);
    }
    for (Assembly *island : batch.islands) {
        for_each_member(*island, [&](Assembly &member) { finish(simulation, member); });
        if (is_at_rest(simulation, *island))
            for_each_member(*island, [](Assembly &member) { member.must_freeze = true; });
    }
}

/// Bodies that are added in rows, as levels are built, make the tree little better than a list.
void balance_level(Simulation &simulation) {
    const int least_added = 16, leaves_joined_exactly = 8;
    if (simulation.unbalanced_bodies < std::max(least_added, simulation.level_tree.m_leaves / 2))
        return;
    simulation.level_tree.optimizeTopDown(leaves_joined_exactly);
    simulation.unbalanced_bodies = 0;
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

void physics_step(Physics *physics) {
    physics->step++;
    balance_level(*physics);
    stop_idle_bodies(*physics);
    collide(*physics);
    build_islands(*physics);
    build_batches(*physics);
    for (Assembly *each = physics->first_awake; each; each = each->next)
        if (each->is_level()) each->links.first->pose = each->goal;
    spread(*physics, physics->batch_starts.count - 1, 1, [&](Worker &worker, int i) {
        const int *start = physics->batch_starts.items + i;
        worker.batch.islands = physics->islands.slice(start[0], start[1] - start[0]);
        advance(*physics, worker.batch);
    });
    for (Assembly *each = physics->first_awake; each; each = each->next) {
        if (each->is_level()) finish(*physics, *each);
        update_entry(*physics, *each);
        if (each->must_freeze) freeze(*physics, *each);
    }
    break_overloaded_constraints(*physics);
    for (btDbvt *tree : {&physics->prop_tree, &physics->ragdoll_tree})
        tree->optimizeIncremental(physics->first_awake ? 1 : 0);
}
