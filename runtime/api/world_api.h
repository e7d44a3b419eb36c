// Making a world.
#pragma once

#include "world/scripts.h"

/// gore_world_create, for a world whose scripts are run by `hooks`, which must outlive it.
GoreResult world_create(const GoreWorldDef *def, const ScriptHooks *hooks, GoreWorld **world);
