// The game's own character and animation, which owe nothing to a file or to Gore's clips.
#pragma once

#include <gore/gore.h>

enum { DUMMY_BONES = 15 };

GoreResult dummy_define(GoreWorld *world, const char *name);
/// From each bone to the world, `time` seconds into a walk round a circle.
void dummy_walk(float time, GoreMat4 bones[DUMMY_BONES]);
