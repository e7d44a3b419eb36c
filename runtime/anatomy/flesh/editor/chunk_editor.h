// The workbench on which chunks are split, capped and stored, at load and for a free cut alike.
// Functions that return bool, or an index that may be negative, fail only when memory runs out.
#pragma once

#include "anatomy/flesh/chunk.h"
#include "base/array.h"
#include "base/math.h"

/// A vertex on the workbench.
typedef struct Corner {
    const GoreVertex *vertex;
    Vec3 posed;
    /// The corner that stands for all at this place. They have the same position and weights.
    uint32_t point;
    float distance; ///< In front of the blade; never 0. It is read from the corner at `point`.

} Corner;

typedef struct Carving {
    const Slicing *model;
    Arena *scratch;
    Store *store;     ///< Receives what is made.
    const Mat4 *skin; ///< Null for the bind pose.
    Bounds wound;     ///< Around a free cut, in the pose. Skin near it is stored bloody.
    ARRAY(Corner) corners;
    ARRAY(Chunk) chunks;
    ARRAY(Patch) patches;
    ARRAY(ChunkHull) hulls;
} Carving;

/// One pass of the blade along the surface where the corners' distances are 0.
typedef struct Stroke {
    Vec3 normal; ///< Of the plane that this surface lies on or near.
    /// For each chunk, the empty chunk that takes what is in front; NO_CHUNK leaves it whole.
    const int *fronts;
    /// Makes a seam: the new caps face each other, and chunks that share an edge with a split one
    /// get its new vertex.
    bool seam;
    /// If not null, is set for each split chunk whose section has loops that lie apart.
    bool *scattered;
} Stroke;

/// Where the blade crossed one triangle, with the flesh on the left as seen from in front.
typedef struct RimEdge {
    uint32_t from, to; ///< Corners behind the blade.
    bool on_cap;
} RimEdge;

extern const GoreMaterial flesh_cap_material, marrow_cap_material, bone_end_material;

bool carving_start(Carving *carving, const Slicing *model, Arena *scratch, const Mat4 *skin);
/// Frees the workbench, and drops its reference to the store.
void carving_finish(Carving *carving);
/// Starts an empty workbench with a piece's chunks, all still in their stores.
bool carving_copy(Carving *carving, const Assembly *assembly);
Assembly carving_assembly(const Carving *carving);

/// Adds an empty chunk like another. It is its own host if that one is.
int carving_add_chunk(Carving *carving, int like);
bool carving_add_patch(Carving *carving, Patch patch);
/// Adds a corner at a point of its own, with a copy of `vertex`. Returns the copy, or null.
GoreVertex *carving_add_corner(Carving *carving, const GoreVertex *vertex, Vec3 posed);

/// A distance that is safely on one side of the blade, so that no vertex lies on it.
static inline float carving_clear_of_blade(float distance) {
    const float clearance = 5e-5f; // metres
    return fabsf(distance) > clearance ? distance : clearance;
}

static inline float carving_distance(const Carving *carving, uint32_t corner) {
    return carving->corners.items[carving->corners.items[corner].point].distance;
}

/// How far a point is from the wound, given its distance from the blade.
static inline float carving_wound_distance(const Carving *carving, Vec3 posed, float from_blade) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float below = carving->wound.low.raw[axis] - posed.raw[axis];
        float above = posed.raw[axis] - carving->wound.high.raw[axis];
        float outside = below > above ? below : above;
        squared += outside > 0 ? outside * outside : 0;
    }
    return squared > from_blade * from_blade ? sqrtf(squared) : fabsf(from_blade);
}

/// Splits chunks and caps both halves. Bare seams and hulls are left as they are.
bool carving_split(Carving *carving, const Stroke *stroke);
/// Closes both halves of a chunk that has been split along `rim`.
bool carving_cap(Carving *carving, const Stroke *stroke, int chunk, const RimEdge *rim,
                 int rim_count);
/// How far a cut bone or organ stands out of the flesh around it; 0 for flesh.
float carving_proud_length(const Carving *carving, int chunk);

/// Shares a chunk's hulls with `front`, along a plane through the posed body.
bool carving_split_hulls(Carving *carving, int chunk, int front, Plane plane);
/// Replaces a stored chunk's hulls with one that wraps its vertices.
bool carving_wrap_chunk(Carving *carving, int chunk);
float carving_hull_volume(const Carving *carving, int chunk);

/// Moves each lump that a cut has freed from the rest of a chunk into a new chunk.
bool carving_free_islands(Carving *carving, int chunk);
/// Once they are stored, gives those chunks, and the ones they left, hulls of their own.
bool carving_wrap_islands(Carving *carving);

/// Moves the carved chunks into the store, and measures them and their caps. `key` must differ
/// whenever the corners do.
bool carving_store(Carving *carving, uint64_t key);
/// Finds a carved cap's centre, normal, radius and bone.
Stump carving_measure_cap(const Carving *carving, const Patch *patch);
/// Gives an open chunk the volume of its hulls, and wraps a host that has none.
bool carving_settle_volume(Carving *carving, int chunk);

// Vertices

/// The vertex a share `t` of the way from `a` to `b`.
GoreVertex vertex_blend(const GoreVertex *a, const GoreVertex *b, float t);
/// Moves a vertex so that `skin`, which may be null, poses it at `posed`.
void vertex_place(GoreVertex *vertex, const Mat4 *skin, Vec3 posed);
/// Gives it a blood mask for `slice`, in place of its faintest if it has no room.
void vertex_add_blood(GoreVertex *vertex, int slice, uint8_t mask);
/// The blood mask of skin that is `distance` from a wound.
uint8_t blood_mask_at(const Slicing *model, float distance);
/// The distance at which that reaches 0.
float blood_reach(const Slicing *model);
