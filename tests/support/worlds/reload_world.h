// A world whose script is in the scratch folder, for tests and benchmarks of reloading.
#pragma once

#include "tests/support/testing.h"

#include <gore/gore.h>

/// Saves `source` as game.lua and loads it, with the stock scripts and models on the search path.
GoreWorld *reload_world_open(const GoreAllocator *allocator, const char *source);
void reload_world_write(const char *name, const char *text);
/// Lets the world look at its files up to `looks` times, and returns the `reload` or `script_error`
/// event that this brings; null if there is none. Other unread events are dropped.
const GoreEvent *reload_world_watch(GoreWorld *world, int looks);
/// Saves game.lua, and expects it to be in force after two looks.
void reload_world_save(GoreWorld *world, const char *source);
