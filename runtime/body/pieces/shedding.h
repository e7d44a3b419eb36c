// Knocking a rigid mesh, such as a helmet, off an actor. It becomes a loose prop, and the bone that
// held it shrinks out of sight, which works whatever has been cut from the body.
#pragma once

#include "body/actor.h"

/// See gore_actor_shed.
bool actor_shed(Simulation *sim, Actor *actor, const char *mesh, const GoreSeverDef *def,
                bool *shed, Error *error);
/// Whether it, or a piece of it, still has that mesh on. False for a name that its model lacks.
bool actor_wears(Simulation *sim, Actor *actor, const char *mesh);

/// Makes only the prop for the mesh on `bone`, thrown as `def` says: at `pose`, or with null from
/// where the bone has it. Null on failure.
struct Prop *shed_prop_create(Simulation *sim, Actor *wearer, int bone, const GoreSeverDef *def,
                              const Rigid *pose, Error *error);
