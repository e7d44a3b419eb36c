// Everything physical in a world: its actors and props, and the physics that they share.
//
// body/ is layered. These top-level files hold the state, and each subfolder uses only those before
// it: props, posing, ragdolls, chains, knockdown, wounds, attachments, lifetime, pieces, level,
// crowds, step.
#pragma once

#include "assets/assets.h"
#include "base/block_pool.h"
#include "base/events.h"
#include "base/random.h"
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

/// An actor being ranked against a budget.
typedef struct Candidate {
    struct Actor *actor;
    float priority; ///< The lowest give way first.
} Candidate;

/// What crowds/budgets.c keeps between steps.
typedef struct BudgetState {
    ARRAY(Candidate) candidates;
    int64_t next_step; ///< When the awake ragdolls are next ranked.
    uint32_t awake;    ///< How many there were last time.
    bool any_low_detail;
    uint32_t kills, pieces_torn; ///< By hits, since the last physics step.
} BudgetState;

typedef struct Simulation {
    const GoreAllocator *allocator;
    /// For what kills make: pieces of flesh, `scratch`, and each actor's skin, followers and
    /// wounds.
    BlockPool blocks;
    ThreadPool *threads; ///< Null under the host's scheduler.
    Jobs jobs;
    Physics *physics;
    Vec3 gravity;
    Assets assets;
    EventQueue events;
    Pool actors, props;
    struct Actor *hero;     ///< The attacker's body, or null. It is not among `actors`.
    bool hero_is_seen;      ///< In a kill, from outside, so that it gets in a camera's way.
    uint32_t level_changes; ///< Counts the solid props, other than loose ones, that came or went.
    ARRAY(struct Prop *) movers;  ///< The props that are `moving`.
    ARRAY(struct Prop *) mirrors; ///< Those that are `mirrored`.
    ARRAY(Force) forces;
    PushLog push_log;
    ARRAY(struct Despawn) despawns;
    GoreBudgetDef budget;
    BudgetState budget_state;
    Viewer viewer;
    Random random;                ///< For all that affects play.
    Arena scratch;                ///< Reset before each call that changes the world.
    Arena spring_scratch;         ///< For one actor's springs in one step.
    Transform *pose, *blend_pose; ///< Scratch poses, large enough for any skeleton.
    Mat4 *scratch_skin;
    int64_t step;
    uint32_t actors_made;
    uint32_t hits_kept; ///< The id of the latest; see kept_hits.h.
} Simulation;

/// The hero's id and number, which no other actor has.
#define HERO_ID ((Handle){INT32_MAX, 1})
enum { HERO_NUMBER = INT32_MAX };

/// An actor or the hero; null for a stale id.
static inline struct Actor *simulation_find_actor(const Simulation *sim, Handle id) {
    return handle_equal(id, HERO_ID) ? sim->hero : pool_get(&sim->actors, id);
}
