// What pieces are made of.
//
// A chunk is one closed solid: a slice's flesh, a bone or an organ, or what a cut left of one. Its
// surface is a set of patches. Where two chunks of flesh meet, each has a cap that faces the other,
// hidden while both are in one piece. So any set of chunks shows a closed surface.
#pragma once

#include "anatomy/flesh.h"

enum { NO_CHUNK = -1, MOST_PLUGS = 64 };

/// The meshes and hulls that one operation made. It lasts as long as any piece uses it.
typedef struct Store {
    Arena arena;
    GoreMesh meshes[2]; ///< Flesh, and innards.
    GoreVertex *vertices[2];
    uint32_t
        *points[2]; ///< For each vertex, the one in its chunk that stands for all at its place.
    int references;
    bool permanent; ///< It is the model's, and is not counted: worlds on other threads share it.
} Store;

/// What bounds a chunk in any pose: its vertices lie between the places to which its bones carry
/// its box.
typedef struct Envelope {
    Vec3 center, half_size;
    int bone_count;
    uint16_t bones[];
} Envelope;

typedef struct Chunk {
    Store *store; ///< Null while it is being carved.
    uint32_t first_vertex, vertex_count;
    int host; ///< The chunk that carries it: itself, unless it is a bone or organ in a body.
    int slice, part;
    int inner;   ///< NO_INNER for flesh, and for the bone ends that are added at joints.
    bool inside; ///< A bone or organ. Its mass is part of its host's.
    bool cut;    ///< A free cut made it.
    bool open;   ///< Its surface has holes too large for it to have a volume of its own.
    int bone;
    Vec3 center;
    float volume, mass;
    const Envelope *envelope; ///< Null once a free cut has changed its shape.
    bool reshaped;            ///< While it is carved: it has to be measured again.
    int origin;               ///< During a cut: the chunk that it was part of.
    bool front;               ///< During a cut: its side of the plane.
} Chunk;

typedef enum PatchKind {
    PATCH_SURFACE,
    PATCH_CAP,
    PATCH_PLUG, ///< Over a hole in the model's mesh.
    PATCH_BARE, ///< A seam with no triangles, where separate shells meet.
} PatchKind;

/// Triangles of one chunk that share a material and a neighbour.
typedef struct Patch {
    PatchKind kind;
    int chunk;
    int facing;    ///< The chunk that hides it, or NO_CHUNK.
    uint64_t hole; ///< For a plug that is hidden because its hole is whole, that hole's bit.
    GoreMeshRange range;
    uint32_t *corners; ///< Stands in for the range's indices while the chunk is being carved.
    bool measured;     ///< A cap whose stump is up to date.
    Stump stump;       ///< Of a cap or a bare seam.
} Patch;

typedef struct ChunkHull {
    const Hull *hull;
    Store *store; ///< Null for a hull of the anatomy or the innards.
    int chunk, bone;
} ChunkHull;

typedef struct Slicing Slicing;

/// Chunks with their patches and hulls: one piece, or several that are about to be parted.
typedef struct Assembly {
    const Slicing *model;
    Chunk *chunks;
    Patch *patches;
    ChunkHull *hulls;
    int chunk_count, patch_count, hull_count;
} Assembly;

/// The rest of a Flesh.
typedef struct Piece {
    Flesh flesh;
    Assembly assembly;
    Store **stores;
    int store_count;
} Piece;

/// The rest of a SlicedModel.
struct Slicing {
    SlicedModel model;
    Arena arena;
    Store *store;
    const GoreMaterial *cap_materials[INNER_MAX_COUNT];
    float size; ///< Next to a grown human's. Lengths given for a human are scaled by it.
};

static inline const Assembly *flesh_assembly(const Flesh *flesh) {
    return &((const Piece *)flesh)->assembly;
}

static inline const GoreMesh *chunk_mesh(const Chunk *chunk) {
    return &chunk->store->meshes[chunk->inside];
}

static inline const GoreVertex *chunk_vertices(const Chunk *chunk) {
    return chunk_mesh(chunk)->vertices + chunk->first_vertex;
}

/// It starts with one reference. Null if memory ran out.
Store *store_create(const GoreAllocator *allocator);
void store_retain(Store *store);
void store_release(Store *store);

/// Adds a range, or lengthens the last one if it follows on from that. Returns the new count.
int ranges_append(GoreMeshRange *ranges, int count, GoreMeshRange range);

/// Makes a piece of the chunks whose entry in `groups` is `group`. Null if memory ran out.
Piece *piece_create(const Assembly *assembly, const int *groups, int group, float mass_scale,
                    Arena *scratch);
void piece_destroy(Piece *piece);
/// Fills `parts`, which has room for every part, and returns how many there are.
int piece_fit_parts(const Assembly *assembly, FleshPart *parts);

/// Makes a piece of each set of chunks that hold together; none if all do. If there are `labels`,
/// chunks with different ones come apart. False if memory ran out.
bool assembly_part(const Assembly *assembly, const int *labels, Arena *scratch,
                   Separation *separation);
