// The stages of a step, and what else the files of this back end share. physics_step.cpp explains
// the step as a whole.
#pragma once

#include "physics/wide/traversal.hpp"

namespace gore {

// dynamics/aggregate.cpp

/// A recycled or new aggregate, in no pool or tree yet. Null if memory ran out.
Aggregate *acquire_aggregate(WideWorld &world, int link_count);
void recycle_aggregate(WideWorld &world, Aggregate &aggregate);
void free_recycled(WideWorld &world);
/// Puts a finished aggregate in the world. Its pool has room.
Handle add_aggregate(WideWorld &world, Aggregate &aggregate);
void remove_aggregate(WideWorld &world, Aggregate &aggregate);
Aggregate *find_aggregate(const Pool &pool, Handle handle);
/// Null for a stale target.
Link *find_link(const WideWorld &world, Target target);
/// Brings the aggregate's bounding box up to date with its links' boxes.
void measure_aabb(Aggregate &aggregate);
/// Brings its broadphase entry up to date with its bounding box.
void update_entry(WideWorld &world, Aggregate &aggregate);
/// Does both.
void update_aabb(WideWorld &world, Aggregate &aggregate);
/// The other aggregates whose bounding boxes overlap its own, oldest first; valid until the next
/// call.
Range<Aggregate *> find_neighbours(const WideWorld &world, Worker &worker,
                                   const Aggregate &aggregate);

// dynamics/sleeping.cpp

void wake(WideWorld &world, Aggregate &aggregate);
/// Wakes a dynamic aggregate, and restarts its sleep test.
void disturb(WideWorld &world, Aggregate &aggregate);
/// Wakes what the aggregate touches, or will as it moves in this step.
void wake_touching(WideWorld &world, const Aggregate &aggregate);
void put_to_sleep(WideWorld &world, Aggregate &aggregate);
/// Advances the aggregate's sleep test by a step, and marks the contacts with sleepers that its
/// motion has disturbed.
void update_sleep_state(const WideWorld &world, Aggregate &aggregate);
/// Whether all the island's members are still, and one is supported.
bool may_sleep(const WideWorld &world, Aggregate &island);
/// Wakes the sleepers whose contacts with the aggregate are marked.
void wake_marked(WideWorld &world, Aggregate &aggregate);

// dynamics/islands.cpp

/// Groups the awake aggregates into islands, and the islands into batches.
void build_islands(WideWorld &world);
void build_batches(WideWorld &world);

// collision/

/// Finds an awake aggregate's contacts, except those with awake aggregates of an earlier `order`.
void find_contacts(WideWorld &world, Worker &worker, Aggregate &aggregate);
/// The fewest contact points that keep a link out of the level; valid until the next call.
Range<LevelPoint> find_level_points(const WideWorld &world, Worker &worker, Link &link,
                                    Range<Aggregate *> neighbours);
/// Chooses one exit plane for all the links that are inside a level body.
void plan_depenetration(Aggregate &aggregate, Range<Aggregate *> neighbours);
/// An embedded link's contact points with its exit plane. Empty once the link is free.
Manifold find_exit_manifold(Link &link, const Link &body);

// solver/

/// Sets the targets and the impulse limits of joint friction and rolling resistance for this step.
void prepare_friction(const WideWorld &world, Aggregate &aggregate);
/// Cuts a batch of one large island into slabs. Only one batch at a time can have them.
void split_large_island(WideWorld &world, Batch &batch);
/// Sorts the joints and contacts into partitions, and fills their bundles. False if memory ran out.
bool build_partitions(const WideWorld &world, Batch &batch);
/// False if memory ran out.
bool solve_velocities(const WideWorld &world, Batch &batch);
/// Moves the links so that joints, limits and contacts hold. Adds no velocity.
void project_positions(const WideWorld &world, Batch &batch);

// api/physics_constraint.cpp

void destroy_constraint(WideWorld &world, Constraint &constraint);
void break_overloaded_constraints(WideWorld &world);
/// Whether a constraint joins the two links and they overlapped when it was made.
bool is_collision_disabled(const Link &a, const Link &b);

// api/physics_cast.cpp

struct Hit {
    const Aggregate *body = nullptr;
    float fraction = 1;
    Vector point, normal;
};

/// Improves `hit` if the ray meets the body sooner.
void cast_ray_at(const Aggregate &body, const Pose &pose, const Vector &from, const Vector &travel,
                 Hit &hit);

} // namespace gore
