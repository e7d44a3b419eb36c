// A copy of a living enemy's state, which outlasts it and can be put on one in another world.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct Flinch {
    Twist twists[ANATOMY_MAX_PARTS];
    Mat4 skin[]; ///< With the whole of the flinch in it.
} Flinch;

typedef struct Likeness {
    /// Of its pointers, only `type`, `posing`, `chains` and `wounds` are the copy's own to follow.
    Actor actor;
    SliceMask slices;
    Flinch *flinch; ///< Null unless it was flinching.
} Likeness;

/// What memory does not allow is left out. Without `whole`, it takes only what steering needs.
Likeness likeness_take(Stage *stage, const Actor *actor, bool whole);
/// `stage` is the one that it was taken on.
void likeness_free(Stage *stage, Likeness *likeness);

/// Gives a new actor its injuries and its motion. Only what has a name carries to another body.
void likeness_put_on(const Likeness *likeness, Stage *stage, Actor *actor);
/// Gives it the motion alone.
void likeness_steer(const Likeness *likeness, Stage *stage, Actor *actor);
