// Breaking a limb or a jaw; see anatomy/limb_fractures.h.
#pragma once

#include "body/actor.h"

/// See gore_actor_fracture.
bool actor_fracture(Simulation *sim, Actor *actor, const char *name, bool *broke, Error *error);
/// See gore_actor_fractured.
bool actor_is_fractured(Actor *actor, const char *name, bool *fractured, Error *error);
