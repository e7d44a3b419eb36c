// Removes the scraps of flesh that a wound has cut loose, which would hang in the air.
#pragma once

#include "anatomy/grid/wound_volume.h"

/// Loose flesh of no more cells than this is a crumb.
enum { LARGEST_CRUMB = 160 };

/// Looks beside the wounds in these of the grid's bricks. Only the caller may hold `*volume`.
void wound_volume_clear_crumbs(WoundVolume **volume, const uint16_t *bricks, int count);
