// Making a model's tatters. What fails for want of memory sets the builder's `failed`.
#pragma once

#include "anatomy/flesh/editor/chunk_editor.h"
#include "anatomy/tatters.h"
#include "base/random.h"

typedef struct TatterTriangle {
    const GoreMaterial *material;
    int tear;
    uint32_t corners[3];
} TatterTriangle;

typedef struct TatterBuilder {
    const ChunkSet *set;
    Arena *scratch;
    ARRAY(GoreVertex) vertices;
    ARRAY(TatterTriangle) triangles;
    int tear; ///< The one being made.
    Random random;
    bool failed;
} TatterBuilder;

/// Where something grows from. `like` gives it its weights.
typedef struct TatterRoot {
    const GoreVertex *like;
    Vec3 center, axis;
    float radius, length;
} TatterRoot;

/// A vertex of tissue with the weights of `like`; `depth` and `deepest` are a cap's `uv`.
GoreVertex tissue_vertex(const GoreVertex *like, Vec3 position, Vec3 normal, float depth,
                         float deepest);
uint32_t tatter_add_vertex(TatterBuilder *builder, GoreVertex vertex);
void tatter_add_triangle(TatterBuilder *builder, const GoreMaterial *material, uint32_t a,
                         uint32_t b, uint32_t c);

/// A bundle of muscle that tapers to a point.
void tatter_add_tuft(TatterBuilder *builder, TatterRoot root);
/// A hollow shaft of bone, broken on a slant. It starts `buried` metres behind its root.
void tatter_add_splinter(TatterBuilder *builder, TatterRoot root, float buried);
/// Flaps up to `height` long, all along a cap's rim, with a tooth about every `spacing`.
void tatter_add_fringe(TatterBuilder *builder, const Submesh *cap, float height, float spacing);

/// All the tatters of a cap, or of a seam between separate shells.
void tatter_dress_seam(TatterBuilder *builder, const Submesh *submesh, Tear *tear);
/// A compound fracture: the bone of the near half comes out through the outside of the kink.
void tatter_dress_break(TatterBuilder *builder, const Part *part);
