// The steps that slice a model at load. Each returns false, or NO_CHUNK, if memory ran out.
#pragma once

#include "anatomy/flesh/editor/chunk_editor.h"

/// What a seam divides, which decides how it is bounded; see slicer_regions.c.
typedef enum SeamKind {
    SEAM_JOINT,    ///< A part from its parent.
    SEAM_HEAD,     ///< A head from its parent. Hair and the like go with the head.
    SEAM_NECK_TOP, ///< A humanoid's head from its neck. Only the neck's own flesh stays behind.
    SEAM_SLICE,    ///< Two slices of one part, by a plane alone.
} SeamKind;

/// Where a chunk is to be divided: a signed distance field, which is positive in front.
typedef struct Divider {
    SeamKind kind;
    Plane plane; ///< With no normal, the weights alone decide.
    /// If not null, how much each bone belongs in front. Skin that plainly belongs on one side goes
    /// there whatever the plane says, which bounds the plane to one limb.
    const float *bone_shares;
    Vec3 center;        ///< Of the limb's cross-section.
    float radius;       ///< Likewise.
    Vec3 cores[2];      ///< At a joint, a point in the flesh of the parent, and one in the child.
    float blend_radius; ///< Scales how far from the plane the weights can carry the seam.
    float setback;      ///< Moves the whole seam this far back.
} Divider;

/// Sums over the segments of a contour.
typedef struct Contour {
    Vec3 origin, moment, area;
    float length, spread;
    float top; ///< Its greatest y.
} Contour;

typedef struct Slicer {
    ChunkEditor editor;
    SlicedModelData *model;
    const Anatomy *anatomy;
    /// For each of the first `accessory_count` wedges, which are the skin's, its accessory or -1.
    /// An accessory is a rigid mesh, such as a helmet or a sword, on a part that has skin of its
    /// own. It is not cut.
    int *accessories;
    uint32_t accessory_count;
    int part_chunks[ANATOMY_MAX_PARTS]; ///< The chunk of each part's first slice.
    Slice *slices;
    int slice_chunks[FLESH_MAX_SLICES];
    int necked_part; ///< The humanoid's head that has a neck slice, or NO_PART.
    Divider neck;    ///< The seam at the top of that slice.
} Slicer;

static inline bool divider_has_plane(const Divider *divider) {
    return v3_length_squared(divider->plane.normal) > 0;
}

/// The field at a point of the skin.
float divider_distance(const Divider *divider, const Wedge *wedge);
/// The field at a point of a bone.
float divider_bone_distance(const Divider *divider, const Wedge *wedge);
/// Whether a point's weights put it on that side wherever the plane is.
bool divider_side_is_firm(const Divider *divider, const Wedge *wedge, bool front);
/// Where a field is zero in a triangle, entering the front at `ends[1]`. False if it is nowhere.
bool triangle_crossing(const Vec3 positions[3], const float distances[3], Vec3 ends[2]);
void contour_add(Contour *contour, const Vec3 ends[2]);
Vec3 contour_center(const Contour *contour);
/// The root mean square distance from its centre.
float contour_radius(const Contour *contour);

/// Puts the skin in chunk 0, and each bone and organ in a chunk that it contains.
bool slicer_load(Slicer *slicer);
/// A step of that, for when the skin is all that is in the editor.
bool slicer_plug_holes(Slicer *slicer);
/// Makes a seam in a chunk and its bones. Returns the new chunk, which has what is in front.
int slicer_divide(Slicer *slicer, int chunk, const Divider *divider);
/// A step of that: corrects the signs of the chunk's distances, so that the seam crosses only the
/// limb's own cross-section and leaves nothing floating.
bool slicer_bound_seam(Slicer *slicer, int chunk, const Divider *divider);
/// The plane that best fits the line where a chunk's skin is shared equally by `bone_shares`. With
/// a `joint`, only that line's stretch near the part's pivot counts.
Divider slicer_fit_divider(const Slicer *slicer, int chunk, const float *bone_shares,
                           const Part *joint);
/// The seam at which a humanoid's head comes off. It gives the neck's bones half shares.
bool slicer_find_neck(const Slicer *slicer, int part, float *bone_shares, Divider *neck);
/// Whether a point is within `margin` of one of a chunk's hulls.
bool slicer_hulls_hold(const Slicer *slicer, int chunk, Vec3 point, float margin);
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

/// Works out what each seam of the stored chunks shows when it opens.
void slicer_describe_openings(Slicer *slicer);

/// Whether a submesh is being edited and belongs to `chunk`.
static inline bool submesh_is_of(const Submesh *submesh, int chunk) {
    return submesh->chunk == chunk && submesh->wedges;
}

static inline int slicer_accessory_at(const Slicer *slicer, uint32_t wedge) {
    return wedge < slicer->accessory_count ? slicer->accessories[wedge] : -1;
}
