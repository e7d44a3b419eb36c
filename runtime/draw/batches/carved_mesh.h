// A wounded item as a mesh of its own, for renderers that cannot carve: its skin with the wounds
// cut out of it, and the walls of those wounds.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/float4.h"

#include <gore/draw_list.h>

typedef struct CarvedMesh {
    uint64_t identity;     ///< Of the actor, mesh and ranges that it was made from.
    uint64_t version;      ///< Of the wounds.
    uint64_t frame;        ///< The last that used it.
    GoreMeshRange *ranges; ///< One block: the mesh's vertices and indices follow them.
    uint32_t range_count;
    GoreMesh mesh;
} CarvedMesh;

/// A carved mesh while it grows.
typedef struct CarvedTriangles {
    ARRAY(GoreVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(GoreMeshRange) ranges;
} CarvedTriangles;

/// The vertices that have been made, by a key that says where each came from: open addressing.
typedef struct VertexTable {
    struct VertexSlot {
        uint64_t key; ///< 0 for an empty one.
        uint32_t vertex;
    } * slots;
    uint32_t count, capacity;
} VertexTable;

/// A vertex of the skin, as the image sees it.
typedef struct SkinPoint {
    Vec3 place; ///< In cells, with whole coordinates at their middles.
    float gap;
} SkinPoint;

typedef struct MeshCarver {
    CarvedTriangles *carved;
    const GoreAllocator *allocator; ///< For `carved`.
    Arena *scratch;
    const GoreDrawItem *item;
    const GoreWoundImage *image;
    VertexTable made;
    ARRAY(SkinPoint) points; ///< For each vertex of the skin, which all come before the walls'.
    /// For each brick of the image, 1 + a vertex whose bones move the flesh there; or 0.
    uint32_t *leaders;
    bool failed; ///< Memory ran out.
} MeshCarver;

/// What the image holds at one place. Lengths are in cells.
typedef struct WoundSample {
    float gap, depth, mark, blood;
} WoundSample;

/// Where a vertex with this key is noted. It holds 0 until the caller puts 1 + the vertex there.
/// Null if memory ran out.
uint32_t *carver_find_vertex(MeshCarver *carver, uint64_t key);
uint32_t carver_add_vertex(MeshCarver *carver, const GoreVertex *vertex);
void carver_add_triangle(MeshCarver *carver, uint32_t a, uint32_t b, uint32_t c);

/// Adds what is left of one range, and fills in `leaders`. `numbers` has, for each vertex of the
/// item, 1 + its copy; or 0.
void carver_add_skin(MeshCarver *carver, GoreMeshRange range, uint32_t *numbers);
void carver_add_walls(MeshCarver *carver);

static inline const uint8_t *image_texel(const GoreWoundImage *image, int x, int y, int z) {
    const int side = GORE_BRICK_SIDE;
    return image->cells + 4 * (size_t)(x + side * image->size[0] * (y + side * image->size[1] * z));
}

/// From the bytes of a texel, or a blend of several.
static inline WoundSample wound_sample_decode(Float4 bytes) {
    const float zero = 128;
    Float4 values = (bytes - _mm_setr_ps(zero, zero, zero, 0)) /
                    _mm_setr_ps(GORE_GAP_STEPS, GORE_DEPTH_STEPS, INT8_MAX, UINT8_MAX);
    return (WoundSample){values[0], values[1], values[2], values[3]};
}

static inline WoundSample wound_image_cell(const GoreWoundImage *image, int x, int y, int z) {
    return wound_sample_decode(float4_from_bytes(image_texel(image, x, y, z)));
}

static inline int image_brick(const GoreWoundImage *image, int x, int y, int z) {
    return x + image->size[0] * (y + image->size[1] * z);
}

static inline GoreBrickHarm image_harm(const GoreWoundImage *image, int brick) {
    return (GoreBrickHarm)image->bricks[4 * brick + 3];
}
