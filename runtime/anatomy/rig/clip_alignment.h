// Makes a model's own clips stand where its bind pose does, the same way up and round.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// Turns the skeleton's root if the idle and the walk are a right angle away from the bind pose,
/// and corrects the rest pose to match. The rig must stand upright, facing +Z.
bool clip_alignment_turn(RigAnalysis *rig, Error *error);

/// Shifts it likewise, in body space. `hip` is the node that should stay over the origin.
bool clip_alignment_shift(RigAnalysis *rig, int hip, Error *error);
