// Tells the body from what it carries: props, hair, capes and skirts. Carried things follow their
// bones, but add nothing to height, hulls, capsules or mass.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Fills each node's hint and owner, and `vertex_nodes`, leaving out what names or the script say
/// is carried. Fails if the script names an unknown bone.
bool carried_mark_named(RigAnalysis *rig, Error *error);

/// Marks the separate shells that a hand holds, and unnamed chains of hair. The limbs must be
/// classified. True if it marked any, so that the rig needs analysing again.
bool carried_mark_by_shape(RigAnalysis *rig);

/// The bone that a script names, or -1 with a message that starts with `field`.
int rig_find_bone(const RigAnalysis *rig, const char *name, const char *field, Error *error);
