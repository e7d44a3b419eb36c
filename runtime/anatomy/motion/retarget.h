// Playing one humanoid's clips on another, through the human bones that both have.
#pragma once

#include "anatomy/anatomy.h"

/// Bakes `clips` of the humanoid `source` for the humanoid `target`. The results' tracks live in
/// `arena` and need no more of the source, but their names are the source's. False if memory ran
/// out.
bool retarget_clips(const Anatomy *source, const Clip *clips, int count, const Anatomy *target,
                    Arena *arena, Clip *results);
