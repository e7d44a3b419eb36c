// A point that stands in the world, or rides on flesh or on a body of the level.
#pragma once

#include "effects/particles/mount.h"

#include <gore/level.h>

typedef struct Locator {
    Mount mount; ///< Its actor is null unless it rides on flesh.
    Handle prop;
    Vec3 point; ///< In the prop's space; or in the world, if it rides on nothing.
} Locator;

/// `position` is where it is now. With null it is in the middle of the anchor, which it then needs.
/// On an actor with no part named, it rides on the nearest. On failure `locator` is unchanged.
bool locator_start(Locator *locator, Simulation *sim, GoreAnchor anchor, const GoreVec3 *position,
                   Error *error);
/// False once what it rides on is gone. It poses nothing.
bool locator_holds(Locator *locator, Simulation *sim);
/// Where it was `steps_ago`. False, leaving `position` as it was, if what it rides on is gone.
bool locator_position(Locator locator, Simulation *sim, float steps_ago, Vec3 *position);
void locator_move(Locator *locator, Simulation *sim, Vec3 position);
/// For a shift of the origin.
void locator_translate(Locator *locator, Vec3 offset);

static inline bool locator_rides(const Locator *locator) {
    return !handle_is_null(locator->mount.actor) || !handle_is_null(locator->prop);
}

static inline bool anchor_is_set(GoreAnchor anchor) {
    return anchor.actor.generation != 0 || anchor.body.generation != 0;
}
