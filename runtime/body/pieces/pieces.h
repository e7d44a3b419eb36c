// Turning separated flesh into actors: one stays the actor, and the rest become limp pieces that
// carry on from the same pose and motion.
#pragma once

#include "body/actor.h"
#include "body/history.h"

/// The pieces that one call has made. The ids live in the simulation's scratch arena.
typedef struct PieceList {
    Actor **actors;
    int count;
    /// How the parts of `moving` move, by its animation. One hit can take many parts off, and this
    /// spares evaluating its clips for each.
    const Actor *moving;
    const struct RigidVelocity *velocities;
} PieceList;

/// Edits the actor's flesh, and appends the new actors to `pieces`, heaviest first. The actor keeps
/// whichever has most of its first part. On failure nothing changes.
bool actor_split(Simulation *sim, Actor *actor, const FleshEdit *edit, PieceList *pieces,
                 Error *error);

/// Whether a living actor has lost something that it cannot live without.
bool actor_lacks_vitals(const Actor *actor);
