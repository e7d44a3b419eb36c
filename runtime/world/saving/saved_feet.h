// Saving and restoring what body/posing/feet.h holds.
#pragma once

#include "world/saving/sections.h"

void snapshot_feet(Snapshot *snapshot, Actor *actor);
