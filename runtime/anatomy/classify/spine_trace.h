// Follows a classified rig's spine from pelvis to head.
#pragma once

#include "anatomy/rig/rig_analysis.h"

/// The nodes from the pelvis to the head, and where along them things start.
typedef struct Spine {
    Chain chain;
    int hip, shoulder;     ///< Where the hindmost and foremost limbs grow; -1 with no such limbs.
    int waist, neck, head; ///< `chain.count` for any that is missing.
    int skull; ///< Where the head itself starts; the part `head` may start before, with a short
               ///< neck.
} Spine;

/// Also roots the body tree at the pelvis.
Spine spine_find(RigAnalysis *rig);

/// The index of the last link that is `node` or lies above it.
int chain_index_of(const Chain *chain, const RigAnalysis *rig, int node);
/// The length of links `from` up to `to`; the last link reaches to the end of its skin.
float chain_length(const RigAnalysis *rig, const Chain *chain, int from, int to);
