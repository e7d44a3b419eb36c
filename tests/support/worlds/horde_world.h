// Worlds full of zombies.
#pragma once

#include "tests/support/testing.h"

#include <gore/gore.h>

/// Loads the script at `path` and starts its scene. `def` may be null.
GoreWorld *horde_world_open(const GoreWorldDef *def, const char *path);
/// The same for a script's text.
GoreWorld *horde_world_from(const GoreWorldDef *def, const char *source);
/// `count` zombies, a metre and a half apart in a square about the origin. If they walk, it is at
/// an attacker who watches from beyond its +Z side.
GoreWorld *horde_world_crowd(const GoreWorldDef *def, int count, bool walking);
/// Ticks, and reads the events as a host would. A script's error ends the test.
void horde_world_run(GoreWorld *world, int ticks);
/// Kills every living enemy with a shot in the chest.
void horde_world_shoot_all(GoreWorld *world);
