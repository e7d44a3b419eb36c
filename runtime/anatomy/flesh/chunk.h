// What pieces are made of.
//
// A chunk is one closed solid: a slice's flesh, a bone or an organ, or what a cut left of one. Its
// surface is a set of submeshes. Where two chunks of flesh meet there is a seam: each has a cap
// that faces the other, hidden while both are in one piece. So any set of chunks shows a closed
// surface.
//
//   slicing/   divides a model into chunks, once, at load
//   editor/    splits chunks along a surface and caps them, for slicing and for free cuts
//   polygons/  traces and triangulates a cap's outline, in two dimensions
//   tatters/   makes the ragged flesh that stands on a torn cap
//   here       severs (regroups chunks), cuts (splits, then regroups) and builds the pieces
#pragma once

#include "anatomy/flesh.h"

enum { NO_CHUNK = -1, MOST_PLUGS = 64 };

/// The meshes and hulls that one operation made. It lasts as long as any piece uses it.
typedef struct MeshStore {
    Arena arena;
    GoreMesh meshes[2];  ///< Flesh, and innards.
    GoreMesh jointed[2]; ///< The same for broken limbs; empty until they are made.
    GoreVertex *vertices[2];
    uint32_t
        *points[2]; ///< For each vertex, the one in its chunk that stands for all at its place.
    const struct SkinTree *tree; ///< Over the flesh, in the model's store alone.
    int references;
    bool permanent; ///< It is the model's, and is not counted: worlds on other threads share it.
} MeshStore;

/// Bounds a chunk in any pose. A skinned vertex is a convex combination of the places to which its
/// bones carry it, so the chunk lies in the convex hull of this box as each bone carries it.
typedef struct SkinnedBounds {
    Vec3 center, half_size;
    int bone_count;
    uint16_t bones[];
} SkinnedBounds;

typedef struct Chunk {
    MeshStore *store; ///< Null while it is being edited.
    uint32_t first_vertex, vertex_count;
    int container; ///< The chunk that carries it: itself, unless it is a bone or organ in a body.
    int slice, part;
    int inner;    ///< NO_INNER for flesh, and for the bone ends that are added at joints.
    bool inside;  ///< A bone or organ. Its mass is part of its container's.
    bool cut;     ///< A free cut made it.
    bool open;    ///< Its surface has holes too large for it to have a volume of its own.
    bool exposed; ///< Flesh with an open cap, or a bone or organ that shows at one.
    bool hangs;   ///< It is part of a broken jaw.
    int bone;
    Vec3 center;
    float volume, mass;
    const SkinnedBounds *bounds; ///< Null once a free cut has changed its shape.
    bool reshaped;               ///< While it is edited: it has to be measured again.
    uint32_t first_wedge; ///< During a cut: where its vertices are among the editor's wedges.
    int origin;           ///< During a cut: the chunk that it was part of.
    bool front;           ///< During a cut: its side of the plane.
} Chunk;

typedef enum SubmeshKind {
    SUBMESH_SURFACE,
    SUBMESH_CAP,
    SUBMESH_PLUG,       ///< Over a hole in the model's mesh.
    SUBMESH_EMPTY_SEAM, ///< A seam with no triangles, where separate shells meet.
} SubmeshKind;

/// Triangles of one chunk that share a material and a neighbour.
typedef struct Submesh {
    SubmeshKind kind;
    int chunk;
    int facing;    ///< The chunk that hides it, or NO_CHUNK. A plug does not hold on to that chunk.
    uint64_t hole; ///< For a plug that is hidden because its hole is whole, that hole's bit.
    InnerMask exposes; ///< For a cap of a seam, the bones and organs that reach it.
    GoreMeshRange range;
    uint32_t *wedges; ///< Stands in for the range's indices while the chunk is being edited.
    bool measured;    ///< A cap whose stump is up to date.
    Stump stump;      ///< Of a cap or an empty seam.
} Submesh;

typedef struct ChunkHull {
    const Hull *hull;
    MeshStore *store; ///< Null for a hull of the anatomy or the innards.
    int chunk, bone;
} ChunkHull;

typedef struct SlicedModelData SlicedModelData;

/// Chunks with their submeshes and hulls: one piece, or several that are about to be separated.
typedef struct ChunkSet {
    const SlicedModelData *model;
    Chunk *chunks;
    Submesh *submeshes;
    ChunkHull *hulls;
    int chunk_count, submesh_count, hull_count;
    uint64_t fractures;
} ChunkSet;

/// A Flesh, with the private data that follows it.
typedef struct Piece {
    Flesh flesh;
    ChunkSet set;
    MeshStore **stores;
    int store_count;
    const GoreAllocator *allocator;
    bool permanent; ///< It is the model's, and any number of actors may have it.
} Piece;

/// A SlicedModel, with the private data that follows it.
struct SlicedModelData {
    SlicedModel model;
    Arena arena;
    MeshStore *store;
    /// A gib's two steps, done once at load: the whole body losing all its organs, and what is left
    /// of
    /// it shattering. Their pieces are permanent.
    Separation gutted, shattered;
    InnerMask organs;
    const struct Tatters *tatters;
    const GoreMaterial *cap_materials[INNER_MAX_COUNT];
    float size; ///< Next to a grown human's. Lengths given for a human are scaled by it.
};

static inline const ChunkSet *flesh_chunks(const Flesh *flesh) {
    return &((const Piece *)flesh)->set;
}

static inline const GoreMesh *chunk_mesh(const Chunk *chunk) {
    return &chunk->store->meshes[chunk->inside];
}

static inline const GoreVertex *chunk_vertices(const Chunk *chunk) {
    return chunk_mesh(chunk)->vertices + chunk->first_vertex;
}

/// Whether it is one of a piece's stumps, which are in the same order.
static inline bool submesh_is_stump(const ChunkSet *set, const Submesh *submesh) {
    return (submesh->kind == SUBMESH_CAP || submesh->kind == SUBMESH_EMPTY_SEAM) &&
           submesh->facing == NO_CHUNK && set->chunks[submesh->chunk].container == submesh->chunk;
}

/// Whether nothing covers it: it faces no chunk, or a broken jaw has parted it from that one.
static inline bool submesh_is_uncovered(const ChunkSet *set, const Submesh *submesh) {
    return submesh->facing == NO_CHUNK ||
           set->chunks[submesh->chunk].hangs != set->chunks[submesh->facing].hangs;
}

/// It starts with one reference. Null if memory ran out.
MeshStore *store_create(const GoreAllocator *allocator);
void store_retain(MeshStore *store);
void store_release(MeshStore *store);
/// Makes it if need be. Null if memory ran out.
const GoreMesh *store_jointed_mesh(MeshStore *store, const Anatomy *anatomy, bool inner);

/// Adds a range, or lengthens the last one if it follows on from that. Returns the new count.
int ranges_append(GoreMeshRange *ranges, int count, GoreMeshRange range);

/// Makes a piece of the chunks whose entry in `groups` is `group`. Null if memory ran out.
Piece *piece_create(const ChunkSet *set, const int *groups, int group, float mass_scale,
                    Arena *scratch);
void piece_destroy(Piece *piece);
/// Fills `parts`, which has room for every part, and returns how many there are.
int piece_fit_links(const ChunkSet *set, FleshPart *parts);

/// Sets each chunk's `exposed`.
void chunks_mark_exposed(const ChunkSet *set);

/// These two take the whole body's chunks, before it is a piece. False if memory ran out.
bool sliced_model_prepare_tatters(SlicedModelData *model, const ChunkSet *set, Arena *scratch);
bool sliced_model_prepare_fractures(SlicedModelData *model, MeshStore *store, const ChunkSet *set);
/// Fills the model's `gutted` and `shattered`. False if memory ran out.
bool sliced_model_prepare_gibs(SlicedModelData *model, Arena *scratch);

/// Makes a piece of each set of chunks that hold together; none if all do. If there are `labels`,
/// chunks with different ones come apart. False if memory ran out.
bool chunk_set_separate(const ChunkSet *set, const int *labels, Arena *scratch,
                        Separation *separation);
