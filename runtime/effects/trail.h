// The sheet of light that a fast blade leaves behind: a fan of ribs that overlap and fade.
#pragma once

#include "combat/blade_sweep.h"

#include <gore/draw_list.h>

enum { TRAIL_CAPACITY = 512 };

typedef struct TrailRib {
    Blade blade;
    double time;
    float brightness;
} TrailRib;

/// The newest ribs, in a ring. A zeroed one is empty.
typedef struct Trail {
    TrailRib ribs[TRAIL_CAPACITY];
    uint64_t count;
} Trail;

/// Adds a movement that took `seconds` and ended at game time `now`.
void trail_add(Trail *trail, const Sweep *sweep, float seconds, double now);
/// Whether slot `index` shows at game time `now`, and how.
bool trail_streak(const Trail *trail, int index, double now, GoreStreak *streak);
