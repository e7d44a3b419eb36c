// Turns the stain map into what a renderer draws. A world that is never drawn does none of this.
#pragma once

#include "effects/surface/stain_map.h"

/// Lists the patches as they stood `steps_ago`, in `arena`. False if memory ran out.
bool stain_display(StainMap *map, float steps_ago, Arena *arena, GoreBloodList *list);
