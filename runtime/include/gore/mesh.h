/// Geometry and materials, as the draw list hands them to a renderer.
#ifndef GORE_MESH_H
#define GORE_MESH_H

#include <gore/types.h>

enum { GORE_MAX_INFLUENCES = 8 };

/// A vertex in the bind pose. This layout is fixed.
typedef struct GoreVertex {
    GoreVec3 position;
    GoreVec3 normal;
    float uv[2];      ///< (0, 0) is a texture's first pixel, its top left.
    uint8_t color[4]; ///< Linear RGBA that multiplies the material's colour.
    /// Four blood masks, one in each colour channel: `blood_masks[i]` / 255 says how bloody the
    /// vertex gets once slice `blood_slices[i]` is missing from the body.
    uint8_t blood_masks[4];
    uint8_t blood_slices[4];
    /// Heaviest first. Weights sum to 1; unused entries have bone 0 and weight 0.
    uint16_t bones[GORE_MAX_INFLUENCES];
    float weights[GORE_MAX_INFLUENCES];
} GoreVertex;

/// Immutable triangles, counter-clockwise from outside.
typedef struct GoreMesh {
    uint64_t key; ///< Equal keys mean equal contents: cache GPU buffers by it.
    const GoreVertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} GoreMesh;

/// What a texture shows outside 0..1.
typedef enum GoreWrap { GORE_WRAP_REPEAT, GORE_WRAP_CLAMP, GORE_WRAP_MIRROR } GoreWrap;

/// How to sample a texture. A zeroed one filters and repeats. This layout is fixed.
typedef struct GoreSampler {
    GoreWrap wrap_u, wrap_v;
    bool nearest; ///< Its pixels stay sharp squares, as in pixel art.
} GoreSampler;

/// An immutable RGBA8 picture, top row first. This struct may gain fields.
typedef struct GoreTexture {
    uint64_t key; ///< Equal keys mean equal contents and samplers.
    const uint8_t *pixels;
    int width, height;
    GoreSampler sampler;
} GoreTexture;

/// What a material depicts. A plain shader can ignore this and use the material's colour and
/// textures; `libgore-gl` adds procedural detail to all but GORE_SURFACE_PLAIN.
typedef enum GoreSurface {
    GORE_SURFACE_PLAIN,
    GORE_SURFACE_CONCRETE,
    GORE_SURFACE_TILES,
    GORE_SURFACE_BRICK,
    GORE_SURFACE_METAL,
    GORE_SURFACE_WOOD,
    /// A cap over cut flesh. Its `uv[0]` is the depth beneath the skin, in metres, and its `uv[1]`
    /// is the greatest such depth in that cut.
    GORE_SURFACE_FLESH,
    GORE_SURFACE_BONE,
    GORE_SURFACE_MARROW, ///< A cap over cut bone, with the same `uv` as flesh.
    GORE_SURFACE_ORGAN,
} GoreSurface;

typedef enum GoreShading {
    GORE_SHADING_LIT,   ///< By its metalness and roughness.
    GORE_SHADING_UNLIT, ///< Its colour is shown as it is.
    GORE_SHADING_TOON,  ///< The same where light falls, and times `shade_color` elsewhere.
} GoreShading;

/// The fields up to `normal_texture` are enough for a plain shader, and the rest refine them.
/// This struct may gain fields.
typedef struct GoreMaterial {
    const char *name;
    GoreSurface surface;
    float color[4];    ///< Linear RGBA; multiplies the colour texture.
    float emissive[3]; ///< Linear RGB that the surface gives off.
    float metallic, roughness;
    float alpha_cutoff; ///< Pixels with less alpha are not drawn; 0 for an opaque material.
    bool double_sided;
    const GoreTexture *color_texture;  ///< sRGB, or null.
    const GoreTexture *normal_texture; ///< Tangent space with green up, as in glTF, or null.

    /// Linear, or null: red is ambient occlusion, and green and blue times their factors are
    /// roughness and metalness. `roughness` and `metallic` are then the means of those.
    const GoreTexture *orm_texture;
    /// sRGB, or null: times its factor, what the surface gives off. `emissive` is then the mean.
    const GoreTexture *emissive_texture;
    float roughness_factor, metallic_factor, emissive_factor[3];
    GoreShading shading;
    float shade_color[3]; ///< For toon shading: linear RGB that multiplies the colour.
    /// For toon shading: the cosines of the light's angle at which it is fully shaded and lit.
    float shade_range[2];
    /// Alpha blends it with what is behind. `alpha_cutoff` is then for its shadow, and for
    /// renderers that do not blend.
    bool blended;
    /// It is `blended`, and lies just off a solid surface. Draw such items after the solid ones and
    /// before blood, in the order of the list, without writing depth.
    bool decal;
} GoreMaterial;

/// A run of a mesh's indices that share a material. This layout is fixed.
typedef struct GoreMeshRange {
    const GoreMaterial *material;
    uint32_t first_index;
    uint32_t index_count;
} GoreMeshRange;

#endif
