// Pieces that still hang from the stumps that they left, by ropes of flesh.
#pragma once

#include "body/actor.h"

enum { MOST_DANGLES = 32 };

typedef struct Dangle {
    Handle piece;
    float seconds_left;
    Vec3 seam; ///< The middle of the piece's stump, in body space.
    Handle rope;
} Dangle;

/// Zeroed, it is empty. The oldest comes first, and drops to make room.
typedef struct Dangles {
    Dangle items[MOST_DANGLES];
    int count;
} Dangles;

/// The two sides of the seam at which a piece hangs.
typedef struct Tie {
    Actor *piece, *holder;
    const Stump *own, *other;
    Vec3 anchor;  ///< In body space, which both share.
    float length; ///< In the world.
} Tie;

/// See gore_actor_dangle. Returns whether it now hangs.
bool dangles_start(Dangles *dangles, Simulation *sim, Actor *piece, float seconds);
/// It replaces any that its piece has; with no time left, it only ends that.
void dangles_set(Dangles *dangles, Dangle dangle);
/// False if either side of its seam has gone.
bool dangle_find_tie(const Simulation *sim, const Dangle *dangle, Tie *tie);

/// The ropes are constraints that last for one physics step, so nothing that replaces a ragdoll or
/// saves the world need know of them. Call these either side of the step.
void dangles_tie(Dangles *dangles, Simulation *sim);
void dangles_untie(Dangles *dangles, Simulation *sim);
