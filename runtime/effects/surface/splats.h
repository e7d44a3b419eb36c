// The marks that drops leave where they strike.
#pragma once

#include "effects/surface/stain_map.h"

/// Half the width of the mark that a drop makes at this speed into the surface.
float splat_radius(Drop drop, float impact_speed);
/// Paints a mark as many times longer than it is wide as 1 / sin of the angle of impact, with a
/// tail that points the way the drop flew. Returns the area of its body.
float splat_paint(StainMap *map, Random *random, const Spot *spot, Drop drop, bool with_spines);
