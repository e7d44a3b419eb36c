// The chunk editor holds chunks in an editable form while they are split, capped and packed, at
// load and for a free cut alike. A chunk is being edited while its `store` is null, and a submesh
// while it has `wedges`.
//
// Functions that return bool, or an index that may be negative, fail only when memory runs out.
#pragma once

#include "anatomy/flesh/chunk.h"
#include "base/array.h"
#include "base/math.h"

/// A point with one set of attributes. Texture seams and hard edges give a point several wedges;
/// connectivity and sides are decided by point, so that those seams do not crack open.
typedef struct Wedge {
    const GoreVertex *vertex;
    Vec3 posed;
    /// The wedge that stands for all at this place. They have the same position and weights.
    uint32_t point;
    float distance; ///< In front of the blade; never 0. It is read from the wedge at `point`.

} Wedge;

typedef struct ChunkEditor {
    const SlicedModelData *model;
    Arena *scratch;
    MeshStore *store; ///< Receives what is made.
    const Mat4 *skin; ///< Null for the bind pose.
    Bounds wound;     ///< Around a free cut, in the pose. Skin near it is stored bloody.
    ARRAY(Wedge) wedges;
    ARRAY(Chunk) chunks;
    ARRAY(Submesh) submeshes;
    ARRAY(ChunkHull) hulls;
    uint64_t fractures;
} ChunkEditor;

/// One split along the zero set of the wedges' distances, which need not be a plane.
typedef struct SplitPass {
    Vec3 normal; ///< Of the plane that this surface lies on or near.
    /// For each chunk, the empty chunk that takes what is in front; NO_CHUNK leaves it whole.
    const int *fronts;
    /// Makes a seam: the new caps face each other, and chunks that share an edge with a split one
    /// get its new vertex.
    bool seam;
    /// If not null, is set for each split chunk whose section has loops that lie apart.
    bool *has_separate_loops;
} SplitPass;

/// Where the blade crossed one triangle, with the flesh on the left as seen from in front.
typedef struct RimEdge {
    uint32_t from, to; ///< Corners behind the blade.
    bool on_cap;
} RimEdge;

extern const GoreMaterial flesh_cap_material, marrow_cap_material, bone_end_material;

bool editor_start(ChunkEditor *editor, const SlicedModelData *model, Arena *scratch,
                  const Mat4 *skin);
/// Frees the editor, and drops its reference to the store.
void editor_finish(ChunkEditor *editor);
/// Starts an empty editor with a piece's chunks, all still in their stores.
bool editor_load(ChunkEditor *editor, const ChunkSet *set);
ChunkSet editor_chunks(const ChunkEditor *editor);

/// Adds an empty chunk like another. It is its own container if that one is.
int editor_add_chunk(ChunkEditor *editor, int like);
bool editor_add_submesh(ChunkEditor *editor, Submesh submesh);
/// Adds a wedge at a point of its own, with a copy of `vertex`. Returns the copy, or null.
GoreVertex *editor_add_wedge(ChunkEditor *editor, const GoreVertex *vertex, Vec3 posed);

/// Symbolic perturbation: a vertex on the cutting surface counts as just in front of it, so there
/// are no degenerate cases.
static inline float nonzero_distance(float distance) {
    const float clearance = 5e-5f; // metres
    return fabsf(distance) > clearance ? distance : clearance;
}

static inline float editor_distance(const ChunkEditor *editor, uint32_t wedge) {
    return editor->wedges.items[editor->wedges.items[wedge].point].distance;
}

/// Copies indices, adding `shift` to each. `to` may be `from`.
static inline void indices_shift(uint32_t *to, const uint32_t *from, uint32_t count,
                                 uint32_t shift) {
    typedef uint32_t Four __attribute__((vector_size(16), aligned(4), may_alias));
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4) *(Four *)(to + i) = *(const Four *)(from + i) + shift;
    for (; i < count; i++) to[i] = from[i] + shift;
}

static inline bool editor_chunk_is_bone(const ChunkEditor *editor, int index) {
    const Chunk *chunk = &editor->chunks.items[index];
    return chunk->inside && (chunk->inner == NO_INNER ||
                             editor->model->model.innards->items[chunk->inner].kind == INNER_BONE);
}

/// How far a point is from the wound, given its distance from the blade.
static inline float editor_wound_distance(const ChunkEditor *editor, Vec3 posed, float from_blade) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        float below = editor->wound.low.raw[axis] - posed.raw[axis];
        float above = posed.raw[axis] - editor->wound.high.raw[axis];
        float outside = below > above ? below : above;
        squared += outside > 0 ? outside * outside : 0;
    }
    return squared > from_blade * from_blade ? sqrtf(squared) : fabsf(from_blade);
}

/// Splits chunks and caps both halves. Empty seams and hulls are left as they are.
bool editor_split(ChunkEditor *editor, const SplitPass *pass);
/// Closes both halves of a chunk that has been split along `rim`.
bool editor_cap(ChunkEditor *editor, const SplitPass *pass, int chunk, const RimEdge *rim,
                int rim_count);
/// How far a cut bone or organ stands out of the flesh around it; 0 for flesh.
float editor_protrusion(const ChunkEditor *editor, int chunk);

/// Shares a chunk's hulls with `front`, along a plane through the posed body.
bool editor_split_hulls(ChunkEditor *editor, int chunk, int front, Plane plane);
/// Replaces a stored chunk's hulls with one that wraps its vertices.
bool editor_wrap_chunk(ChunkEditor *editor, int chunk);
float editor_hull_volume(const ChunkEditor *editor, int chunk);

/// Moves each component that a cut has freed from the rest of a chunk into a new chunk.
bool editor_separate_components(ChunkEditor *editor, int chunk);
/// Once they are stored, gives those chunks, and the ones they left, hulls of their own.
bool editor_wrap_components(ChunkEditor *editor);

/// Moves the edited chunks into the store, and measures them and their caps. `key` must differ
/// whenever the wedges do.
bool editor_pack(ChunkEditor *editor, uint64_t key);
/// Finds an edited cap's centre, normal, radius and bone.
Stump editor_measure_cap(const ChunkEditor *editor, const Submesh *submesh);
/// Gives an open chunk the volume of its hulls, and wraps a container that has none.
bool editor_ensure_volume(ChunkEditor *editor, int chunk);

// Vertices

/// The vertex a share `t` of the way from `a` to `b`.
GoreVertex vertex_blend(const GoreVertex *a, const GoreVertex *b, float t);
/// Moves a vertex so that `skin`, which may be null, poses it at `posed`.
void vertex_place(GoreVertex *vertex, const Mat4 *skin, Vec3 posed);

/// What `vertex_place` works out, for placing several copies of one vertex. Zero moves nothing.
typedef struct Unskinning {
    Vec3 rows[3], posed;
    float scale;
    bool is_identity;
} Unskinning;

Unskinning vertex_unskinning(const GoreVertex *vertex, const Mat4 *skin);

static inline void unskinning_place(const Unskinning *inverse, GoreVertex *vertex, Vec3 posed) {
    if (inverse->is_identity) vertex->position = v3_to_public(posed);
    if (inverse->scale == 0) return;
    Vec3 miss = v3_sub(posed, inverse->posed);
    Vec3 step = v3(v3_dot(inverse->rows[0], miss), v3_dot(inverse->rows[1], miss),
                   v3_dot(inverse->rows[2], miss));
    vertex->position =
        v3_to_public(v3_add_scaled(v3_from_public(vertex->position), step, inverse->scale));
}

/// Gives it a blood mask for `slice`, in place of its faintest if it has no room.
void vertex_add_blood(GoreVertex *vertex, int slice, uint8_t mask);

/// How far blood spreads over the skin from a wound.
static inline float blood_reach(const SlicedModelData *model) {
    const float human_blood_reach = 0.12f; // metres
    return human_blood_reach * model->size;
}

/// Beyond this the mask is under a tenth, which draws as clean skin. So a cut need not copy a
/// neighbour that is further away.
static inline float visible_blood_reach(const SlicedModelData *model) {
    return 0.8f * blood_reach(model);
}

/// The blood mask of skin that is `distance` from a wound.
static inline uint8_t blood_mask_at(const SlicedModelData *model, float distance) {
    float nearness = 1 - distance / blood_reach(model);
    if (!(nearness > 0)) return 0;
    if (nearness > 1) nearness = 1;
    return (uint8_t)(nearness * nearness * (3 - 2 * nearness) * UINT8_MAX + 0.5f);
}
