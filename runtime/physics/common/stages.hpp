// The stages of a step, and what else the back ends share. physics_step.cpp explains the step as a
// whole.
#pragma once

#include "physics/common/dynamics/solver_settings.hpp"
#include "physics/common/traversal.hpp"

namespace gore {

// Each back end's world, not yet started. Null if memory ran out.

Physics *allocate_wide_world(const GoreAllocator *allocator);
Physics *allocate_bullet_world(const GoreAllocator *allocator);

// physics_step.cpp

/// Stages 1 and 2. Kinematic bodies are then at their goals, with `previous` where they began.
void collide(Physics &world);
/// Brings what depends on a dynamic aggregate's poses up to date once it has moved, and advances
/// its sleep test.
void finish_moving(const Physics &world, Aggregate &aggregate);

// dynamics/aggregate.cpp

/// A recycled or new aggregate, in no pool or tree yet. Null if memory ran out.
Aggregate *acquire_aggregate(Physics &world, int link_count);
void recycle_aggregate(Physics &world, Aggregate &aggregate);
void free_recycled(Physics &world);
/// Puts a finished aggregate in the world. Its pool has room.
Handle add_aggregate(Physics &world, Aggregate &aggregate);
void remove_aggregate(Physics &world, Aggregate &aggregate);
Aggregate *find_aggregate(const Pool &pool, Handle handle);
/// Null for a stale target.
Link *find_link(const Physics &world, Target target);
/// Brings the aggregate's bounding box up to date with its links' boxes.
void measure_aabb(Aggregate &aggregate);
/// Brings its broadphase entry up to date with its bounding box.
void update_entry(Physics &world, Aggregate &aggregate);
void update_entries(Physics &world, Range<Aggregate *> aggregates);
/// Measures its box, and updates its entry.
void update_aabb(Physics &world, Aggregate &aggregate);

// dynamics/sleeping.cpp

void wake(Physics &world, Aggregate &aggregate);
/// Wakes a dynamic aggregate, and restarts its sleep test.
void disturb(Physics &world, Aggregate &aggregate);
/// Wakes what the aggregate touches, or will as it moves in this step.
void wake_touching(Physics &world, const Aggregate &aggregate);
void put_to_sleep(Physics &world, Aggregate &aggregate);
/// Advances the aggregate's sleep test by a step, and marks the contacts with sleepers that its
/// motion has disturbed.
void update_sleep_state(const Physics &world, Aggregate &aggregate);
/// Sets `must_sleep` on the island's members if all are still, and one is supported.
void mark_if_at_rest(const Physics &world, Aggregate &island);
/// Wakes the sleepers whose contacts with the aggregate are marked.
void wake_marked(Physics &world, Aggregate &aggregate);

// dynamics/islands.cpp

/// Groups the awake aggregates into islands.
void build_islands(Physics &world);
SolverSettings solver_settings(Aggregate &island);
/// Sets the aggregate's `solved_momentum`, once its velocities are solved.
void measure_solved_momentum(Aggregate &aggregate);
/// The share of this step's impulses that the next starts from: 1 for a steady island, and less in
/// proportion to an impact.
float warm_start_factor(Aggregate &island);

// dynamics/joint_friction.cpp

/// Sets the targets and the impulse limits of joint friction and rolling resistance for this step.
void prepare_friction(const Physics &world, Aggregate &aggregate);

// dynamics/corrections.cpp

/// Moves an embedded aggregate towards its exit as a whole, so that its limbs need not lever it out
/// and crumple.
void depenetrate(const Physics &world, Aggregate &aggregate);
/// A constraint's length for this step: a large error is closed over several steps.
float allowed_length(const Constraint &constraint);
/// Closes its joints, returns it to its anchors and undoes any tunnelling.
void correct_exactly(const Physics &world, Aggregate &aggregate);

// collision/

/// Finds an awake aggregate's contacts, except those with awake aggregates of an earlier `order`.
void find_contacts(Physics &world, Worker &worker, Aggregate &aggregate);
/// The fewest contact points that keep a link out of the level; valid until the next call.
Range<LevelPoint> find_level_points(const Physics &world, Worker &worker, Link &link,
                                    Range<Aggregate *> level);
/// Chooses one exit plane for all the links that are inside a level body.
void plan_depenetration(const Physics &world, Aggregate &aggregate, Range<Aggregate *> level);
/// An embedded link's contact points with its exit plane. Empty once the link is free.
Manifold find_exit_manifold(const Physics &world, Link &link, const Link &body);
/// The manifold at the time when `a`, moving by `travel`, comes within `near` of `b`, or else at
/// its closest approach. Distances are measured from where `a` is now. May be empty.
Manifold find_swept_manifold(const Physics &world, const Convex &a, const Convex &b,
                             const Vector &travel, float near);
/// Whether the surfaces are within `distance`. `a` is not a mesh.
bool links_are_within(const Physics &world, const Link &a, const Link &b, float distance);

// api/physics_constraint.cpp

void destroy_constraint(Physics &world, Constraint &constraint);
void break_overloaded_constraints(Physics &world);
/// Whether a constraint joins the two links and they overlapped when it was made.
bool is_collision_disabled(const Link &a, const Link &b);

// api/physics_mirror.cpp

/// Adds to what a mirror or a kinematic body has received. Others ignore it.
void receive(Aggregate &body, const Vector &linear, const Vector &angular);
/// Does so for the contacts and constraints that have just been solved.
void tally_impulses(Physics &world);

// api/physics_cast.cpp

/// Improves `hit` if the ray meets the body sooner.
void cast_ray_at(const Physics &world, const Aggregate &body, const Pose &pose, const Vector &from,
                 const Vector &travel, Hit &hit);

} // namespace gore
