// Writes wounds into a volume.
#pragma once

#include "anatomy/grid/wound_volume.h"

typedef struct Carving {
    GoreWound wound;
    uint64_t owners; ///< A bit for each owner whose cells it may change.
} Carving;

/// Takes the wound's flesh and any crumbs that this leaves loose, and marks what lies round it.
/// `*taken` is the volume of that flesh. False if memory ran out, which changes nothing.
bool wound_volume_carve(WoundVolume **volume, const FleshGrid *grid, const Carving *carving,
                        const GoreAllocator *allocator, float *taken);
