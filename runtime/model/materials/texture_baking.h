// Making the textures of a GoreMaterial from the pictures that a file has.
#pragma once

#include "model/import_images.h"

enum { BAKE_MAX_INPUTS = 3 };

typedef enum BakeKind {
    BAKE_COPY,
    BAKE_OPACITY, ///< A colour, and a mask that becomes its alpha.
    BAKE_NORMAL,  ///< A normal map whose slopes are times `strength`.
    BAKE_BUMP,    ///< The same from a picture that may be a normal map or heights.
    BAKE_ORM,     ///< Occlusion, roughness and metalness.
    /// From occlusion, diffuse and specular-glossiness pictures: the colour, and the ORM texture.
    BAKE_GLOSSY_COLOR,
    BAKE_GLOSSY_ORM,
} BakeKind;

/// Linear factors of the specular-glossiness model.
typedef struct SpecularGlossiness {
    float diffuse[3], specular[3], glossiness;
} SpecularGlossiness;

/// An input that is null or unusable counts as white.
typedef struct TextureRecipe {
    BakeKind kind;
    SourceImage *inputs[BAKE_MAX_INPUTS];
    float strength;         ///< Of the normal map, or of the occlusion.
    bool inverts_roughness; ///< For BAKE_ORM: the second input is glossiness.
    SpecularGlossiness glossy;
} TextureRecipe;

typedef struct BakedTexture {
    struct BakedTexture *next;
    TextureRecipe recipe;
    const GoreTexture *texture; ///< With the default sampler. Null if no input was usable.
    float mean[3];              ///< From 0 to 1.
    float linear_mean[3];       ///< The same, reading the bytes as sRGB.
    bool has_transparency;
} BakedTexture;

/// The result is as large as the largest input, and is made only once for each recipe. Null with
/// the error set on failure.
const BakedTexture *texture_bake(Import *import, const TextureRecipe *recipe);

/// Writes the colour that the metallic-roughness model needs for the same look, and returns the
/// metalness.
float specular_to_metallic(const float diffuse[3], const float specular[3], float color[3]);
float srgb_to_linear(float value);
