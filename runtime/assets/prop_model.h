// A model, or one mesh of it, as a thing to be worn, held or thrown. It has the units of its file:
// each use has a scale of its own.
#pragma once

#include "assets/assets.h"
#include "assets/box_fitting.h"

/// A run of triangles, for rays to skip.
typedef struct TriangleRun {
    uint32_t first_index, index_count;
    int bone; ///< The one that moves its first vertex most.
    Sphere bounds;
} TriangleRun;

/// It lasts as long as its asset, which is what a user holds.
typedef struct PropModel {
    struct PropModel *next; ///< In its asset's list.
    Arena arena;
    const char *mesh_name; ///< Empty for the whole model.
    /// Its own space in the model's: that of its mesh's node, or the model's own.
    Rigid origin;
    GoreMesh mesh; ///< The vertices keep their bones and weights.
    GoreMeshRange *ranges;
    int range_count;
    int bone;        ///< The one that moves most of it.
    bool is_skinned; ///< Others move some of it.
    Bounds bounds;
    FittedShape shape;
    TriangleRun *runs;
    int run_count;
} PropModel;

/// With a null or empty `mesh`, the whole model in its rest pose. Null on failure.
const PropModel *assets_prop_model(Assets *assets, ModelAsset *model, const char *mesh,
                                   Error *error);
/// Makes the whole model ready now, unless it is a character or has as many triangles as a level.
void assets_prepare_if_prop(Assets *assets, ModelAsset *model);
/// Gives `to` those that were made for `from`, which has the same Model.
void assets_move_prop_models(ModelAsset *from, ModelAsset *to);
void assets_free_prop_models(Assets *assets, ModelAsset *model);

/// Round its whole mesh.
Sphere prop_model_sphere(const PropModel *model);
/// Kilograms, if it is a shell of thin steel or thick plastic.
float prop_model_mass(const PropModel *model, float scale);
