// The section "chain": the ropes of intestine that hang on a snapshot's actors.
#pragma once

#include "effects/guts.h"
#include "world/saving/snapshot.h"

void guts_save(Guts *guts, Snapshot *snapshot);
void guts_restore(Guts *guts, Snapshot *snapshot);
