// Which slashes make one swing, and whom each swing has hit.
#pragma once

#include "combat/blade_sweep.h"

typedef struct SwingVictim {
    Handle actor, origin;
    uint32_t newest; ///< Pieces of it with a higher number came off after the hit.
} SwingVictim;

typedef struct Swing {
    uint32_t number;
    Blade blade;  ///< Where its last slash ended,
    Vec3 heading; ///< the way that its tip was going,
    int64_t step; ///< and when.
    int slash_count;
    bool has_met_level; ///< It has raised its `impact`.
    bool is_stopped;    ///< Its hilt has run into the level, so it hits nothing more.
    ARRAY(SwingVictim) victims;
} Swing;

/// A zeroed one is empty. The slot of a swing that is over is used again.
typedef ARRAY(Swing) Swings;

/// The swing that `sweep` carries on, or else a new one; null if memory ran out. See GoreSlashDef.
Swing *swings_find(Swings *swings, const Simulation *sim, uint32_t number, const Sweep *sweep);
void swings_free(Swings *swings, const GoreAllocator *allocator);

/// Notes that the swing has got to the end of `sweep`.
void swing_advance(Swing *swing, const Simulation *sim, const Sweep *sweep);
bool swing_has_hit(const Swing *swing, const Actor *actor);
/// False if memory ran out.
bool swing_add_victim(Swing *swing, const Simulation *sim, const Actor *actor);
