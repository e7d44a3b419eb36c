// One step of the simulation. Start here.
//
// The method is sequential impulses (projected Gauss-Seidel on velocities) with speculative
// contacts, semi-implicit Euler integration, and then position projection (non-linear
// Gauss-Seidel):
//
//   1. Predict    Add gravity to each awake link, and sweep its bounding box over the step.
//   2. Collide    Find what it touches, or may within the step (collision/). What is hit wakes.
//   3. Islands    Group the aggregates that act on each other (dynamics/islands.cpp).
//   4. Solve      Change velocities until joints and contacts hold.
//   5. Integrate  Move each link by its velocity.
//   6. Project    Move links again to remove the error that is left.
//   7. Sleep      Put the islands that have stopped to sleep (dynamics/sleeping.cpp).
//
// A back end does stages 4 to 6, and the geometry of stage 2: see wide/wide_world.cpp and
// bullet/bullet_world.cpp.
//
// Stage 4 has no Baumgarte term and stage 6 changes no velocity, so a position error never turns
// into kinetic energy: a ragdoll that starts in a bad pose is not thrown.
//
// Work on one aggregate or one island may run on any thread. Whatever changes the trees or the
// awake list runs on the caller's, in a fixed order, so results do not depend on the threads.
#include "physics/common/stages.hpp"

namespace gore {
namespace {

/// What has fallen this far under the whole level is put to sleep where it is.
constexpr float OUT_OF_WORLD_METRES = 500;
/// Slows what hangs, so that it stops swinging. Free flight has no drag.
constexpr float HANGING_DRAG_PER_SECOND = 0.4f;
/// Joints may redirect this share of a ragdoll's fastest speed into any link, in any direction. The
/// links' bounding boxes allow for it.
constexpr float REDIRECTED_SPEED_SHARE = 0.25f;

/// Gives a kinematic body the velocity that takes it to its goal in one step.
void predict_kinematic(Aggregate &body) {
    Link &link = *body.links.first;
    Vector travel = body.goal.position - link.pose.position;
    Vector turn = rotation_vector(body.goal.rotation * link.pose.rotation.inverse());
    link.previous = link.pose;
    link.velocity.linear = travel / STEP;
    link.velocity.angular = turn / STEP;
    link.margin = turn.length() * link.outer_radius;
    link.aabb = link.aabb.swept(travel).grown(link.margin);
}

/// Applies gravity and drag, and grows each link's box to hold wherever it may go in this step.
void predict_dynamic(const Physics &world, Aggregate &aggregate) {
    float drag_factor = aggregate.constraints ? 1 - HANGING_DRAG_PER_SECOND * STEP : 1, fastest = 0;
    // What holds a mirror in the air, such as a car's springs, is in the other engine.
    Vector fall = aggregate.is_mirror && !aggregate.is_borne ? zero_vector() : world.gravity * STEP;
    for (Link &link : aggregate.links) {
        link.velocity.linear = link.velocity.linear * drag_factor + fall;
        link.velocity.angular = link.velocity.angular * drag_factor;
        // Written in this first loop, so that a link's cache lines are all fetched together.
        link.previous = link.pose;
        link.unsolved_velocity = link.velocity.linear;
        link.old_contacts = link.contacts;
        link.aabb = link.aabb.swept(link.velocity.linear * STEP);
        fastest = std::max(fastest, link.velocity.linear.length_squared());
    }
    float redirected = aggregate.is_jointed() ? REDIRECTED_SPEED_SHARE * std::sqrt(fastest) : 0;
    for (Link &link : aggregate.links) {
        float swing = link.velocity.angular.length() * link.core_radius;
        link.margin = (swing + redirected) * STEP;
        link.aabb = link.aabb.grown(link.margin);
    }
}

/// Sets the velocities that the step starts with, and the boxes that they sweep.
void predict(const Physics &world, Aggregate &aggregate) {
    if (aggregate.is_level()) {
        predict_kinematic(aggregate);
    } else {
        predict_dynamic(world, aggregate);
    }
    measure_aabb(aggregate);
}

/// Lists a dynamic aggregate for this step, or wakes what a kinematic one meets. Either wakes
/// whatever its constraints hold.
void begin_aggregate(Physics &world, Aggregate &aggregate) {
    aggregate.has_history = aggregate.collided_step == world.step - 1;
    aggregate.collided_step = world.step;
    aggregate.island = &aggregate;
    aggregate.next_in_island = nullptr;
    for (ConstraintEnd *end = aggregate.constraints; end; end = end->next) {
        Aggregate &other = *end->constraint->other(*end).link->owner;
        if (!other.is_level()) wake(world, other);
    }
    if (aggregate.is_level()) {
        predict(world, aggregate);
        update_entry(world, aggregate);
        wake_touching(world, aggregate);
    } else {
        aggregate.order = world.awake_order.count;
        world.awake_order.push(world.allocator, &aggregate);
    }
}

// A crowd's links do not fit in a core's own cache, so each stage asks for the next aggregate's.

void prefetch_for_prediction(const Aggregate &aggregate) {
    for (const Link &link : aggregate.links) prefetch(&link, offsetof(Link, local_inverse_inertia));
}

void prefetch_for_collision(const Physics &world, const Aggregate &aggregate) {
    for (const Link &link : aggregate.links) {
        prefetch(&link.pose, 1);
        prefetch(&link.aabb, offsetof(Link, unsolved_velocity) - offsetof(Link, aabb));
        prefetch(&link.convex, 1);
    }
    if (!aggregate.has_history) return;
    // Another thread may be writing the aggregate's own range.
    const FoundRange &first = aggregate.links.first->old_contacts;
    const FoundRange &last = aggregate.links.last[-1].old_contacts;
    prefetch(world.workers.first[first.worker].old_contacts.items + first.first,
             (last.first + last.count - first.first) * sizeof(Contact));
}

/// Predicts and collides one round of aggregates, and wakes the sleepers that they hit.
void collide_round(Physics &world, Range<Aggregate *> round) {
    int count = int(round.last - round.first);
    parallel_for(world, count, 4 * AGGREGATES_PER_JOB, [&](Worker &, int i) {
        if (i + 2 < count) prefetch(round.first[i + 2], sizeof(Aggregate));
        if (i + 1 < count) prefetch_for_prediction(*round.first[i + 1]);
        predict(world, *round.first[i]);
    });
    update_entries(world, round);
    world.begin_round(round);
    parallel_for(world, count, AGGREGATES_PER_JOB, [&](Worker &worker, int i) {
        if (i + 1 < count) prefetch_for_collision(world, *round.first[i + 1]);
        find_contacts(world, worker, *round.first[i]);
    });
    for (Aggregate *each : round) wake_marked(world, *each);
}

/// Whether it has left the world's range, or fallen far below the whole level.
bool is_out_of_world(const Physics &world, const Aggregate &aggregate) {
    const Vector limit(WORLD_LIMIT_METRES, WORLD_LIMIT_METRES, WORLD_LIMIT_METRES);
    for (const Link &link : aggregate.links)
        if (!link.pose.position.absolute().is_at_most(limit) ||
            !(link.pose.rotation.length_squared() > 0))
            return true;
    const btDbvtNode *level = world.level_tree.m_root;
    if (!level || aggregate.constraints) return false;
    float below =
        world.up.dot(Vector(level->volume.Center()) - aggregate.links.first->pose.position);
    return below > world.up.absolute().dot(level->volume.Extents()) + OUT_OF_WORLD_METRES;
}

/// Brings what depends on the poses up to date, after the links have moved.
void finish(const Physics &world, Aggregate &aggregate) {
    aggregate.must_sleep = !aggregate.is_level() && is_out_of_world(world, aggregate);
    for (Link &link : aggregate.links) {
        if (aggregate.must_sleep) link.pose = link.previous;
        place_link(link);
    }
    measure_aabb(aggregate);

    aggregate.has_been_low_detail |= aggregate.is_low_detail;
}

/// Rebuilds a tree once it has doubled. Entries that are added in rows, as levels and crowds
/// are, make it little better than a list.
void balance(btDbvt &tree, int &balanced_leaves) {
    const int min_added = 16, bottom_up_threshold = 8;
    balanced_leaves = std::min(balanced_leaves, tree.m_leaves);
    if (tree.m_leaves - balanced_leaves < std::max(min_added, tree.m_leaves / 2)) return;
    tree.optimizeTopDown(bottom_up_threshold);
    balanced_leaves = tree.m_leaves;
}

/// A kinematic body that was not moved again stops.
void stop_idle_bodies(Physics &world) {
    for (Aggregate *each = world.first_awake; each; each = each->next) {
        const Pose &pose = each->links.first->pose;
        if (each->is_level() && pose.position == each->goal.position &&
            pose.rotation == each->goal.rotation)
            put_to_sleep(world, *each);
    }
}

} // namespace

/// Whatever a round wakes joins the end of the awake list, and is collided in the next round.
void collide(Physics &world) {
    for (Worker &worker : world.workers) {
        std::swap(worker.contacts, worker.old_contacts);
        worker.contacts.count = worker.partners.count = 0;
    }
    world.awake_order.count = 0;
    for (Aggregate *next = world.first_awake; next;) {
        int first = world.awake_order.count;
        for (; next; next = next->next) begin_aggregate(world, *next);
        const Aggregate *last = world.last_awake;
        collide_round(world, world.awake_order.slice(first, world.awake_order.count - first));
        next = last->next;
    }
    for (Aggregate *each = world.first_awake; each; each = each->next)
        if (each->is_level()) each->links.first->pose = each->goal;
}

void finish_moving(const Physics &world, Aggregate &aggregate) {
    finish(world, aggregate);
    update_sleep_state(world, aggregate);
}

} // namespace gore

using namespace gore;

void physics_step(Physics *physics) {
    physics->step++;
    balance(physics->level_tree, physics->balanced_level_leaves);
    balance(physics->ragdoll_tree, physics->balanced_ragdoll_leaves);
    stop_idle_bodies(*physics);
    physics->simulate();
    tally_impulses(*physics);
    // Update the trees and the awake list.
    for (Aggregate *each = physics->first_awake; each; each = each->next) {
        if (each->is_level()) finish(*physics, *each);
        update_entry(*physics, *each);
        if (each->must_sleep) put_to_sleep(*physics, *each);
    }
    for (Aggregate *each : physics->awake_order) wake_marked(*physics, *each);
    break_overloaded_constraints(*physics);
    for (btDbvt *tree : {&physics->prop_tree, &physics->ragdoll_tree})
        tree->optimizeIncremental(physics->first_awake ? 1 : 0);
}
