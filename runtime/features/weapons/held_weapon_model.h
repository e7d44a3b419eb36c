// A weapon's model as one rigid mesh in the weapon's space, with blood masks along its blade.
#pragma once

#include "assets/prop_model.h"
#include "body/simulation.h"

/// The blade is bloodier for each further one of these bits in GoreDrawItem.missing_slices.
enum { HELD_BLOOD_LEVELS = 4 };

/// A zeroed one is empty.
typedef struct HeldModel {
    bool tried;
    ModelAsset *asset;     ///< Null if it could not be loaded.
    const PropModel *prop; ///< What of it is held, if that was taken up as an attachment.
    Arena arena;
    GoreMesh mesh;
    /// The weapon's own come first, and then those of a mesh called "hand" that holds it.
    GoreMeshRange *ranges;
    uint32_t range_count, own_range_count;
    float radius;
    Vec3 tip; ///< The weapon's furthest point along +Z.
} HeldModel;

/// `fit` takes the model's space to the weapon's. The blade is all that lies beyond `blade_start`
/// along +Z.
bool held_model_load(HeldModel *model, Simulation *sim, const char *path, const Mat4 *fit,
                     float blade_start, Error *error);
/// The same for a prop's model, which is `asset`'s. False if memory ran out.
bool held_model_from_prop(HeldModel *model, Simulation *sim, ModelAsset *asset,
                          const PropModel *prop, const Mat4 *fit, float blade_start);
void held_model_clear(HeldModel *model, Assets *assets);
