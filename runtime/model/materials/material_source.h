// A material as a file describes it, in terms that all formats share.
#pragma once

#include "model/materials/texture_baking.h"

/// The cutoff of a blended material, for its shadow and for renderers that do not blend.
#define BLEND_ALPHA_CUTOFF 0.3f

typedef enum TextureSlot {
    SLOT_COLOR,
    SLOT_NORMAL,
    SLOT_ROUGHNESS, ///< In green.
    SLOT_METALLIC,  ///< In blue.
    SLOT_SPECULAR_GLOSSINESS,
    SLOT_EMISSIVE,
    SLOT_OCCLUSION, ///< In red.
    SLOT_OPACITY,   ///< It makes the material blended, unless it is opaque all over.
    SLOT_SHADE,     ///< Toon shading's colour in the shade; only its mean is used.
    SLOT_COUNT,
} TextureSlot;

typedef struct TextureSource {
    SourceImage *image; ///< Null for none.
    GoreSampler sampler;
    /// It needs other texture coordinates than the mesh keeps, so only its mean can be used.
    bool is_unmapped;
} TextureSource;

typedef struct MaterialSource {
    /// With no textures. Its colours, `metallic` and `roughness` are factors of those below.
    GoreMaterial factors;
    TextureSource textures[SLOT_COUNT];
    float normal_scale, occlusion_strength;
    bool normal_may_be_heights;
    bool roughness_is_glossiness;
    /// If so, the colour is diffuse, and these two replace `metallic` and `roughness`.
    bool is_specular_glossiness;
    float specular[3], glossiness;
} MaterialSource;

/// The default material, with no textures.
MaterialSource material_source_default(void);
/// Makes its textures. The result is in the model's arena, or null with the error set.
const GoreMaterial *material_build(Import *import, const MaterialSource *source);
