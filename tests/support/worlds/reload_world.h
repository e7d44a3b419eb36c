// A world whose script is in the scratch folder, for tests and benchmarks of reloading.
#pragma once

#include "tests/support/testing.h"

#include <gore/gore.h>

/// Saves `source` as game.lua and loads it, with the stock scripts and models on the search path.
GoreWorld *saved_game_open(const GoreAllocator *allocator, const char *source);
void saved_game_write(const char *name, const char *text);
/// Lets the world look at its files up to `looks` times, and returns the `reload` or `script_error`
/// event that this brings; null if there is none. Other unread events are dropped.
const GoreEvent *saved_game_watch(GoreWorld *world, int looks);
/// Saves game.lua, and expects it to be in force after two looks.
void saved_game_save(GoreWorld *world, const char *source);
