/// The frame as plain triangles, for any renderer that can multiply a texture by a vertex colour.
///
/// Bodies come posed, with their caps, wounds, stains and trails; particles face the camera; blood
/// on the level is pictures on copies of its triangles. X-rays and effects on the whole picture are
/// left out.
///
/// Each batch and texture has a small `slot` number, and a count of `changes` to what is in that
/// slot. Keep one buffer for each slot, and fill it again when the count is not the one you saw.
#ifndef GORE_BATCH_H
#define GORE_BATCH_H

#include <gore/draw_list.h>

/// In the world. This layout is fixed.
typedef struct GoreBatchVertex {
    GoreVec3 position, normal;
    float uv[2];      ///< (0, 0) is a texture's first pixel.
    uint8_t color[4]; ///< Gamma-encoded as the texture is, which it multiplies; and alpha.
} GoreBatchVertex;

/// sRGB and alpha bytes, top row first. This struct may gain fields.
typedef struct GoreBatchTexture {
    uint32_t slot, changes; ///< `changes` starts at 1.
    const uint8_t *pixels;
    int width, height;
    GoreSampler sampler;
} GoreBatchTexture;

/// All kinds test depth, and only the first writes it. Alpha is not premultiplied.
typedef enum GoreBatchKind {
    GORE_BATCH_SOLID,       ///< Lit, with no blending.
    GORE_BATCH_DECAL,       ///< Lit and blended by alpha. It lies just off a solid surface.
    GORE_BATCH_TRANSLUCENT, ///< Lit and blended by alpha, in the air.
    GORE_BATCH_GLOW,        ///< Not lit; its colour times its alpha is added.
} GoreBatchKind;

/// One draw call. This struct may gain fields.
typedef struct GoreBatch {
    uint32_t slot, changes; ///< `changes` starts at 1, and covers the vertices and the indices.
    GoreBatchKind kind;
    const GoreBatchVertex *vertices;
    const uint32_t *indices; ///< Triangles, counter-clockwise from outside.
    uint32_t vertex_count, index_count;
    const GoreBatchTexture *texture; ///< Never null.
    float alpha_cutoff;              ///< Discard pixels with less alpha.
    bool double_sided;
    const GoreMaterial *material; ///< What it was made from; null for blood and particles.
    GoreActorId actor;            ///< Whose it is, if anyone's.
} GoreBatch;

/// This struct may gain fields.
typedef struct GoreBatchList {
    const GoreBatch *const *batches; ///< In the order in which to draw them.
    uint32_t count;
    uint32_t light_count;
    const GoreLight *const *lights; ///< The draw list's.
} GoreBatchList;

/// The world as it looks now from `camera`, or with null from gore_world_camera. What has not
/// changed since the last call is not worked out again. The answer is valid for as long as a draw
/// list is, and takes the place of the last one.
GORE_API GoreResult gore_world_batches(GoreWorld *world, const GoreCamera *camera,
                                       const GoreBatchList **list);

#endif
