// Saving and restoring an actor's wound volume.
#pragma once

#include "world/saving/sections.h"

/// It comes after the actor's list of wounds, from which a save that has no volume gets one.
void snapshot_wound_volume(Snapshot *snapshot, const SavedRig *rig, Actor *actor);
