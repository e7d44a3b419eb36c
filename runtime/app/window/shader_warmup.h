// Making the renderer ready before play starts, so that the first wound does not stall a frame. The
// scene is loaded meanwhile into a spare world that is not shown, for the meshes and textures it
// has.
#pragma once

#include "app/window/screen.h"

/// Harms one of each enemy that the scene starts with, and draws the results. Whatever fails is
/// left for the real game to report. `meanwhile` is called once, as the shaders compile, and so on
/// another thread if there can be one.
void shaders_warm_up(Screen *screen, GoreWorld *world, const char *path, const char *fallback_scene,
                     void (*meanwhile)(void *context), void *context);
