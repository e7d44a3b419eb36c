// The renderer compiles each shader when it is first needed, which would freeze the game at its
// first wound. A rehearsal gets that over with, in a world of its own that is never shown.
#pragma once

#include "player/screen.h"

/// Harms one of each enemy that the scene starts with, and draws the results. Whatever fails is
/// left for the real game to report.
void rehearse(Screen *screen, const Options *options, const char *path, const char *fallback_scene);
