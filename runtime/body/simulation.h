// Everything physical in a world: its actors and props, and the physics that they share.
#pragma once

#include "assets/assets.h"
#include "base/events.h"
#include "base/random.h"
#include "body/crowds/budgets.h"
#include "body/push_log.h"
#include "body/viewer.h"
#include "platform/thread_pool.h"

#include <gore/world.h>

/// A sustained push on an actor or on a prop's physics body.
typedef struct Force {
    Handle actor, body;
    int part;   ///< NO_PART shares it over the body.
    Vec3 point; ///< In body space, carried by the part's bone; or in the prop's space.
    Vec3 newtons;
    float height, seconds_left;
} Force;

typedef struct Simulation {
    const GoreAllocator *allocator;
    ThreadPool *threads; ///< Null under the host's scheduler.
    Jobs jobs;
    Physics *physics;
    Vec3 gravity;
    Assets assets;
    EventQueue events;
    Pool actors, props;
    uint32_t level_changes; ///< Counts the solid props, other than loose ones, that came or went.
    ARRAY(struct Prop *) movers; ///< The props that are `moving`.
    ARRAY(Force) forces;
    PushLog push_log;
    ARRAY(struct Despawn) despawns;
    GoreBudgetDef budget;
    BudgetState budget_state;
    Viewer viewer;
    Random random;                ///< For all that affects play.
    Arena scratch;                ///< Reset before each call that changes the world.
    Transform *pose, *blend_pose; ///< Room for any skeleton, for those that only read.
    Mat4 *scratch_skin;
    int64_t step;
    uint32_t actors_made;
} Simulation;

bool simulation_create(Simulation *sim, const GoreAllocator *allocator, const GoreWorldDef *def);
/// Also for a simulation whose creation failed.
void simulation_destroy(Simulation *sim);
/// Removes every actor and prop.
void simulation_clear(Simulation *sim);
/// Advances by PHYSICS_STEP_SECONDS.
void simulation_step(Simulation *sim);

/// A direction, uniform over the sphere.
Vec3 random_direction(Random *random);
