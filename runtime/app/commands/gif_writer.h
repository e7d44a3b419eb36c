// Writes a looping GIF, one frame at a time.
#pragma once

#include "app/options.h"

typedef struct AnimationFile AnimationFile;

/// These print the reason when they fail.
AnimationFile *animation_open(const char *path, Size size);
/// `rgb` has its top row first. The frame shows for `hundredths` of a second.
bool animation_add(AnimationFile *animation, const uint8_t *rgb, int hundredths);
/// Null is allowed, and fails.
bool animation_close(AnimationFile *animation);
