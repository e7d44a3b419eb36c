#include "render/passes/item_material.h"

#include "render/resources/level_patterns.h"

/// In cosines: a toon material's edge of light is never sharper than this, or it would be jagged.
static const float narrowest_toon_range = 0.02f;

// For a program that samples more than the material has. They have mipmaps, as other textures do,
// since a software rasteriser would otherwise compile the program again for them.
#define FOUR_TIMES(...)                                                                            \
    { __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ }
static const uint8_t white_pixels[] = FOUR_TIMES(255, 255, 255, 255);
static const uint8_t flat_pixels[] = FOUR_TIMES(128, 128, 255, 255);
const GoreTexture white_texture = {0x676F72652D776869, white_pixels, 2, 2, {0}}; // Any rare keys.
static const GoreTexture flat = {0x676F72652D666C61, flat_pixels, 2, 2, {0}};

bool is_inner_tissue(GoreSurface surface) {
    return surface == GORE_SURFACE_BONE || surface == GORE_SURFACE_MARROW ||
           surface == GORE_SURFACE_ORGAN;
}

uint32_t material_features(const GoreMaterial *material) {
    uint32_t features = material->color_texture ? FEATURE_COLOR_TEXTURE : 0;
    if (material->surface == GORE_SURFACE_FLESH || is_inner_tissue(material->surface))
        return features | FEATURE_TISSUE;
    if (level_pattern(material->surface)) return features | FEATURE_LEVEL_SURFACE;
    if (material->normal_texture) features |= FEATURE_NORMAL_TEXTURE;
    if (material->orm_texture) features |= FEATURE_ORM_TEXTURE;
    if (material->emissive_texture) features |= FEATURE_EMISSIVE_TEXTURE;
    if (material->shading != GORE_SHADING_LIT) features |= FEATURE_FLAT_SHADING;
    return features;
}

/// Changes `color` to what lies between the accents, so that the surface's mean stays as asked.
static bool set_level_surface(GoreRenderer *renderer, const Program *program, GoreSurface surface,
                              float color[3]) {
    const LevelTexture *texture =
        detail_textures_bind_level(&renderer->context, &renderer->details, surface);
    if (!texture) return false;
    const LevelPattern *pattern = level_pattern(surface);
    float luminance = glm_luminance(color), share = texture->accent_share, accent[3];
    for (int i = 0; i < 3; i++) {
        accent[i] = fminf(pattern->accent_color[i] * luminance, color[i] / share);
        color[i] = (color[i] - share * accent[i]) / (1 - share);
    }
    glUniform4f(program->level_accent, accent[0], accent[1], accent[2], pattern->accent_roughness);
    glUniform2f(program->level_pattern, 1 / pattern->repeat, pattern->grime);
    return true;
}

static bool bind_textures(GoreRenderer *renderer, uint32_t features, const GoreMaterial *material) {
    const struct {
        uint32_t feature;
        TextureUnit unit;
        const GoreTexture *texture;
    } slots[] = {{FEATURE_COLOR_TEXTURE, UNIT_COLOR,
                  material->color_texture ? material->color_texture : &white_texture},
                 {FEATURE_NORMAL_TEXTURE, UNIT_NORMAL,
                  material->normal_texture ? material->normal_texture : &flat},
                 {FEATURE_ORM_TEXTURE, UNIT_ORM, material->orm_texture},
                 {FEATURE_EMISSIVE_TEXTURE, UNIT_EMISSIVE,
                  material->emissive_texture ? material->emissive_texture : &white_texture}};
    for (int i = 0; i < LENGTH_OF(slots); i++) {
        if (features & slots[i].feature &&
            !resource_cache_bind_texture(&renderer->context, &renderer->cache, slots[i].texture,
                                         slots[i].unit))
            return false;
    }
    return !(features & FEATURES_OF_GORE) ||
           detail_textures_bind_volumes(&renderer->context, &renderer->details);
}

static void set_toon(const Program *program, const GoreMaterial *material) {
    const float *shade = material->shade_color, *range = material->shade_range;
    glUniform4f(program->toon_shade, shade[0], shade[1], shade[2],
                material->shading == GORE_SHADING_TOON);
    glUniform2f(program->toon_range, range[0], fmaxf(range[1], range[0] + narrowest_toon_range));
}

bool material_bind(GoreRenderer *renderer, const Program *program, const GoreMaterial *material,
                   const float tint[3]) {
    uint32_t features = program->features;
    float color[4] = {material->color[0] * tint[0], material->color[1] * tint[1],
                      material->color[2] * tint[2], material->color[3]};
    if (!bind_textures(renderer, features, material) ||
        (features & FEATURE_LEVEL_SURFACE &&
         !set_level_surface(renderer, program, material->surface, color)))
        return false;
    bool has_orm = features & FEATURE_ORM_TEXTURE;
    glUniform4fv(program->base_color, 1, color);
    bool has_emissive = features & FEATURE_EMISSIVE_TEXTURE && material->emissive_texture;
    glUniform3fv(program->emissive, 1,
                 has_emissive ? material->emissive_factor : material->emissive);
    glUniform1f(program->metallic, has_orm ? material->metallic_factor : material->metallic);
    glUniform1f(program->roughness, has_orm ? material->roughness_factor : material->roughness);
    glUniform1i(program->surface_kind, material->surface);
    if (features & FEATURE_FLAT_SHADING) set_toon(program, material);
    return true;
}
