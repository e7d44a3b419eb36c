// How other systems draw liquid, so that it merges with the particles' own.
#pragma once

#include "draw/frame.h"

#include <gore/particle.h>

/// Adds `count` blobs to the frame, and returns them for the caller to fill before it calls again.
/// For the draw hooks that follow the particles'. Null if memory ran out.
GoreBlob *particles_add_blobs(GoreWorld *world, Frame *frame, int count);
