// The renderer compiles each shader when it is first needed, which would freeze the game at its
// first wound. The warm-up draws every variant once, in a spare world that is not shown.
#pragma once

#include "app/window/screen.h"

/// Harms one of each enemy that the scene starts with, and draws the results. Whatever fails is
/// left for the real game to report.
void shaders_warm_up(Screen *screen, GoreWorld *world, const char *path,
                     const char *fallback_scene);
