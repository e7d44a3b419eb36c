// A weapon's model as one rigid mesh, with blood masks along its blade.
#pragma once

#include "body/simulation.h"

/// The blade is bloodier for each further one of these bits in GoreDrawItem.missing_slices.
enum { HELD_BLOOD_LEVELS = 4 };

/// A zeroed one is empty.
typedef struct HeldModel {
    bool tried;
    ModelAsset *asset; ///< Null if it could not be loaded.
    Arena arena;
    GoreMesh mesh;
    GoreMeshRange *ranges;
    uint32_t range_count;
    float radius;
} HeldModel;

/// The blade is all that lies beyond `blade_start` along +Z.
bool held_model_load(HeldModel *model, Simulation *sim, const char *path, float blade_start,
                     Error *error);
void held_model_clear(HeldModel *model, Assets *assets);
