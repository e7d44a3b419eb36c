// Playing one humanoid's clips on another, through the parts that their anatomies share.
#pragma once

#include "anatomy/anatomy.h"

/// Bakes `clip` of `source` for `target`. The result lives in `arena`, and needs no more of the
/// source; it keeps the name that it has. False if memory ran out.
bool retarget_clip(const Anatomy *source, const Clip *clip, const Anatomy *target, Arena *arena,
                   Clip *result);
