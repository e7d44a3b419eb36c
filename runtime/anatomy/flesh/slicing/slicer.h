// The steps that slice a model at load. Each returns false, or NO_CHUNK, if memory ran out.
#pragma once

#include "anatomy/flesh/editor/chunk_editor.h"

typedef struct Slicer {
    ChunkEditor editor;
    SlicedModelData *model;
    const Anatomy *anatomy;
    /// For each of the first `accessory_count` wedges, which are the skin's, its accessory or -1. A
    /// accessory is a rigid mesh, such as a helmet or a sword, on a part that has skin of its own.
    /// It is not cut.
    int *accessories;
    uint32_t accessory_count;
    int part_chunks[ANATOMY_MAX_PARTS]; ///< The chunk of each part's first slice.
    Slice *slices;
    int slice_chunks[FLESH_MAX_SLICES];
} Slicer;

/// Where a chunk is to be divided.
typedef struct Divider {
    Plane plane; ///< With no normal, the weights alone decide.
    /// If not null, how much each bone belongs in front. Skin that plainly belongs on one side goes
    /// there whatever the plane says, which bounds the plane to one limb.
    const float *bone_shares;
    Vec3 center;  ///< Of the limb's cross-section.
    float radius; ///< Likewise.
} Divider;

/// Puts the skin in chunk 0, and each bone and organ in a chunk that it contains.
bool slicer_load(Slicer *slicer);
/// A step of that, for when the skin is all that is in the editor.
bool slicer_plug_holes(Slicer *slicer);
/// Makes a seam in a chunk and its bones. Returns the new chunk, which has what is in front.
int slicer_divide(Slicer *slicer, int chunk, const Divider *divider);
/// The plane that best fits the line where a chunk's skin is shared equally by `bone_shares`.
Divider slicer_fit_divider(const Slicer *slicer, int chunk, const float *bone_shares);
/// The plane with about `share` of a chunk's volume in front, along `direction`.
Divider slicer_share_divider(const Slicer *slicer, int chunk, Vec3 direction, float share);

/// Gives each part a chunk, with its hulls and innards.
bool slicer_divide_parts(Slicer *slicer);
/// Adds a bone's end to each side of a joint's seam, unless a bone crosses it. The seam's caps, and
/// those of the bones that it cut, are the submeshes from `first_submesh` on.
bool slicer_add_bone_ends(Slicer *slicer, int parent, int child, int first_submesh);
/// Divides the parts into named slices.
bool slicer_divide_slices(Slicer *slicer);
/// Fills the blood masks of the stored skin.
bool slicer_paint_blood(Slicer *slicer);

/// Whether a submesh is being edited and belongs to `chunk`.
static inline bool submesh_is_of(const Submesh *submesh, int chunk) {
    return submesh->chunk == chunk && submesh->wedges;
}

static inline int slicer_accessory_at(const Slicer *slicer, uint32_t wedge) {
    return wedge < slicer->accessory_count ? slicer->accessories[wedge] : -1;
}
