// The light of gunfire: tracers, muzzle flashes and fireballs. They only show.
#pragma once

#include "base/events.h"
#include "base/math.h"

#include <gore/draw_list.h>

enum { FLASHES_CAPACITY = 32 };

typedef struct Flash {
    double time;
    Vec3 point;   ///< The muzzle, or the middle of an explosion.
    Vec3 end;     ///< Of a shot's tracer.
    float length; ///< Of the shot; 0 leaves no tracer.
    float radius; ///< Of an explosion; 0 for a shot.
} Flash;

/// The newest flashes, in a ring. A zeroed one is empty.
typedef struct Flashes {
    Flash items[FLASHES_CAPACITY];
    uint64_t count;
} Flashes;

/// `muzzle` is where a shot left its gun, or null if that is not known.
void flashes_notice(Flashes *flashes, const GoreEvent *event, const Vec3 *muzzle);

/// Whether slot `index` gives light at game time `now`, and what light.
bool flashes_light(const Flashes *flashes, int index, double now, GoreLight *light);
bool flashes_streak(const Flashes *flashes, int index, double now, GoreStreak *streak);
