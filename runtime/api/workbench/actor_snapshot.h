// A copy of a living enemy's state, which outlasts it and can be put on one in another world.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct Flinch {
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    Mat4 skin[]; ///< With the whole of the flinch in it.
} Flinch;

typedef struct ActorSnapshot {
    /// Of its pointers, only `type`, `posing`, `chains` and `wounds` are the copy's own to follow.
    Actor actor;
    SliceMask slices;
    Flinch *flinch; ///< Null unless it was flinching.
} ActorSnapshot;

/// What memory does not allow is left out. Without `whole`, it takes only its motion.
ActorSnapshot actor_snapshot_take(Simulation *sim, const Actor *actor, bool whole);
/// `sim` is the one that it was taken on.
void actor_snapshot_free(Simulation *sim, ActorSnapshot *snapshot);

/// Gives a new actor its injuries and its motion. Only what has a name carries to another body.
void actor_snapshot_restore(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor);
/// Gives it the motion alone.
void actor_snapshot_restore_motion(const ActorSnapshot *snapshot, Simulation *sim, Actor *actor);
