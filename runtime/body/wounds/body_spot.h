// Places on a body, as calls name them: by a part, or by a point of the world.
#pragma once

#include "body/actor.h"

#include <gore/substance.h>

/// A point of an actor's flesh.
typedef struct BodySpot {
    Actor *holder;
    int part;
    Vec3 place; ///< In body space.
} BodySpot;

/// Carries a point of the world into body space, by the bone whose flesh is nearest to it.
BodySpot body_spot_near(Simulation *sim, Actor *actor, Vec3 point);
/// The middle of one link of its flesh.
BodySpot body_spot_of_link(Actor *actor, int link);
/// What `def` names, which may be on one of the actor's pieces; or else its heaviest link.
bool body_spot_find(Simulation *sim, Actor *actor, const GoreSpotDef *def, BodySpot *spot,
                    Error *error);

static inline const Substance *spot_substance(BodySpot spot) {
    return part_substance(spot.holder->type, spot.part);
}
