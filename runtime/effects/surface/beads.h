// Drops that run down walls and slopes, leaving trails, and that fall from overhangs.
#pragma once

#include "effects/surface/level_blood.h"

/// What lies one short move away over a surface.
typedef enum SurfaceStep {
    SURFACE_CONTINUES, ///< More surface, underfoot.
    SURFACE_BLOCKED,   ///< A surface in the way.
    SURFACE_WRAPS,     ///< An edge, and the surface beyond it.
    SURFACE_ENDS,      ///< An edge, and then nothing.
} SurfaceStep;

/// Follows the surface that has `normal` at `from` towards `to`, and fills `hit` unless it ends.
SurfaceStep surface_follow(const Physics *physics, Vec3 from, Vec3 normal, Vec3 to, CastHit *hit);

/// False, and nothing is taken, if the drop is too small to run or there are too many.
bool bead_start_running(LevelBlood *blood, const CastHit *hit, Drop drop);
/// With too many beads, the drop lands at once on whatever is below it.
void bead_start_falling(LevelBlood *blood, Drop drop);
void beads_step(LevelBlood *blood);
