// Clips of getting up from the floor, made to fit any humanoid's limbs.
#pragma once

#include "anatomy/anatomy.h"

/// Whether it is a humanoid with the legs that those clips need.
bool get_up_clips_fit(const Anatomy *anatomy);
/// The clip starts lying on its back or its front, and ends standing on the origin. False if memory
/// ran out.
bool get_up_clip_make(const Anatomy *anatomy, bool from_back, Arena *arena, Clip *clip);
