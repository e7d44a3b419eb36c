// What the files that implement chains share.
#pragma once

#include "body/chains/chains.h"

/// Takes the pose `skin` for the trail, and for both of the last updates.
void chains_start_from(Simulation *sim, Actor *actor, const Mat4 *skin);
/// Catches up with an actor that has been placed since the last update.
void chains_follow_teleport(Simulation *sim, Actor *actor);
/// Drops the joints that the actor has lost from its front, and leads from the first one left.
void chains_refit(Simulation *sim, Actor *actor);
/// The way that the chain runs past `bone`, in its parent's space. False unless it hangs on a joint
/// and is not one itself. Joints that have been lost count.
bool chains_axis_under(const Actor *actor, int bone, Vec3 *axis);
/// The bone called `name`; or -1, with an error about `field` that suggests one.
int chains_find_bone(const Actor *actor, const char *field, const char *name, Error *error);
