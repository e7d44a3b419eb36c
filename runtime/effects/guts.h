// Ropes of intestine that trail from bodies. They only show: nothing in the game feels them.
#pragma once

#include "body/actor.h"

#include <gore/chain.h>
#include <gore/draw_list.h>

enum { GUTS_CAPACITY = 24, GUT_JOINTS = 40, GUT_JOINTS_IN_THE_WOUND = 3 };

typedef struct Gut {
    Handle actor, origin; ///< What it hangs on, and that one's enemy. Null for a free slot.
    float actor_mass;     ///< When it was hung. A change means that the flesh may have moved on.
    int bone;
    Vec3 root, outward; ///< Where it leaves the body, and which way; in body space.

    Rigid joints[GUT_JOINTS], before[GUT_JOINTS]; ///< The root first; see chain_trail.h.
    Vec3 velocities[GUT_JOINTS];
    float link, radius;
    int inside; ///< The joints that the wound still holds.
    Vec3 still_at;
    int still_steps; ///< It sleeps once its root has stayed at `still_at` for long enough.
    Random random;
    GoreMaterial material;
} Gut;

/// Zeroed, it is empty.
typedef struct Guts {
    Gut items[GUTS_CAPACITY];
    uint32_t made;
} Guts;

GoreMaterial gut_material(Vec3 color);
/// Takes a free slot, or else that of an old rope.
void guts_spill(Guts *guts, Simulation *sim, Actor *actor, const GoreGutsDef *def, uint64_t seed);
void guts_step(Guts *guts, Simulation *sim);
