// What blades and the bindings need of each other.
#pragma once

#include "combat/blade.h"
#include "world/schema.h"

/// All but "from" and "to", which it only names.
extern const Field slash_fields[];

/// A CutRule's `depth`, whose context is the Scripts. bindings/ implements it.
float scripts_cut_depth(void *scripts, const Actor *actor, const GoreHit *hit, float bite);
