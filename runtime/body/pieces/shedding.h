// Taking something off an actor by its name: an attachment, or a rigid mesh of its own model. The
// bone that held such a mesh shrinks out of sight, which works whatever has been cut from the body.
#pragma once

#include "body/actor.h"

typedef struct Shedding {
    bool was_on;
    Handle prop;
} Shedding;

/// See gore_actor_drop; or with a null `def`, gore_actor_detach.
bool actor_shed(Simulation *sim, Actor *actor, const char *name, const GoreSeverDef *def,
                Shedding *shedding, Error *error);
/// Whether it, or a piece of it, still has that on. False for a name that it does not know.
bool actor_wears(Simulation *sim, Actor *actor, const char *name);

/// Makes only the prop for the mesh on `bone`, at rest: at `pose`, or with null where the bone has
/// it. Null on failure.
struct Prop *shed_prop_create(Simulation *sim, Actor *wearer, int bone, const Rigid *pose,
                              Error *error);
