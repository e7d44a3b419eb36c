#include "model/materials/material_source.h"

#include "base/math.h"
#include "base/random.h"

#include <string.h>

/// Any brighter specular colour is partly a metal's.
static const float brightest_dielectric = 0.04f;

MaterialSource material_source_default(void) {
    return (MaterialSource){
        .factors = default_material, .normal_scale = 1, .occlusion_strength = 1};
}

static bool is_usable(const TextureSource *source) {
    return source->image && !source->image->is_unusable;
}

/// Gives `*texture` the baked pixels with the source's sampler.
static bool attach(Import *import, const BakedTexture *baked, const TextureSource *source,
                   const GoreTexture **texture) {
    GoreSampler sampler = source->sampler;
    *texture = source->is_unmapped ? NULL : baked->texture;
    if (!*texture || !(sampler.nearest || sampler.wrap_u || sampler.wrap_v)) return true;
    GoreTexture *sampled = IMPORT_KEEP(import, GoreTexture, 1);
    if (!sampled) return false;
    const uint8_t settings[] = {sampler.nearest, (uint8_t)sampler.wrap_u, (uint8_t)sampler.wrap_v};
    *sampled = **texture;
    sampled->sampler = sampler;
    sampled->key = hash_bytes(settings, sizeof settings, sampled->key);
    *texture = sampled;
    return true;
}

static const BakedTexture *bake_copy_of(Import *import, SourceImage *image) {
    return texture_bake(import, &(TextureRecipe){.kind = BAKE_COPY, .inputs = {image}});
}

static SourceImage *mapped_image(const TextureSource *source) {
    return source->is_unmapped ? NULL : source->image;
}

static bool build_color(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const TextureSource *color = &source->textures[SLOT_COLOR];
    const TextureSource *opacity = &source->textures[SLOT_OPACITY];
    TextureRecipe recipe = {.kind = opacity->image ? BAKE_OPACITY : BAKE_COPY,
                            .inputs = {color->image, opacity->image}};
    const BakedTexture *baked = texture_bake(import, &recipe);
    if (!baked) return false;
    if (opacity->image) material->double_sided = true; // It is mostly hair or cloth, in cards.
    if (opacity->image && baked->has_transparency) {
        material->blended = true;
        material->alpha_cutoff = BLEND_ALPHA_CUTOFF;
    }
    return attach(import, baked, color->image ? color : opacity, &material->color_texture);
}

static bool build_normals(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const TextureSource *normal = &source->textures[SLOT_NORMAL];
    if (!mapped_image(normal) || source->normal_scale == 0) return true;
    TextureRecipe recipe = {.kind = BAKE_COPY, .inputs = {normal->image}};
    if (source->normal_may_be_heights || source->normal_scale != 1) {
        recipe.kind = source->normal_may_be_heights ? BAKE_BUMP : BAKE_NORMAL;
        recipe.strength = source->normal_scale;
    }
    const BakedTexture *baked = texture_bake(import, &recipe);
    return baked && attach(import, baked, normal, &material->normal_texture);
}

/// `material`'s metalness and roughness are factors before this, and means after it.
static bool attach_orm(Import *import, const BakedTexture *baked, const TextureSource *source,
                       GoreMaterial *material) {
    material->roughness_factor = material->roughness;
    material->metallic_factor = material->metallic;
    material->roughness *= baked->mean[1];
    material->metallic *= baked->mean[2];
    return attach(import, baked, source, &material->orm_texture);
}

static bool build_orm(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const TextureSource *occlusion = &source->textures[SLOT_OCCLUSION];
    const TextureSource *roughness = &source->textures[SLOT_ROUGHNESS];
    const TextureSource *metallic = &source->textures[SLOT_METALLIC];
    TextureRecipe recipe = {.kind = BAKE_ORM,
                            .inputs = {mapped_image(occlusion), roughness->image, metallic->image},
                            .strength = source->occlusion_strength,
                            .inverts_roughness = source->roughness_is_glossiness};
    const BakedTexture *baked = texture_bake(import, &recipe);
    if (!baked) return false;
    // Without its texture, the factor of 1 would turn a whole character to metal.
    if (metallic->image && !is_usable(metallic)) material->metallic = 0;
    const TextureSource *sampled = roughness->image  ? roughness
                                   : metallic->image ? metallic
                                                     : occlusion;
    return attach_orm(import, baked, sampled, material);
}

/// Converts to the metallic-roughness model: pixel by pixel if there are textures to be converted.
static bool build_glossy(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const TextureSource *diffuse = &source->textures[SLOT_COLOR];
    const TextureSource *glossy = &source->textures[SLOT_SPECULAR_GLOSSINESS];
    TextureRecipe recipe = {.kind = BAKE_GLOSSY_COLOR,
                            .inputs = {NULL, diffuse->image, mapped_image(glossy)},
                            .glossy.glossiness = source->glossiness};
    memcpy(recipe.glossy.diffuse, material->color, sizeof recipe.glossy.diffuse);
    memcpy(recipe.glossy.specular, source->specular, sizeof recipe.glossy.specular);
    bool may_be_metal = glm_vec3_max(recipe.glossy.specular) > brightest_dielectric;
    const BakedTexture *color = NULL;
    if (recipe.inputs[2] || (diffuse->image && may_be_metal && !glossy->image)) {
        color = texture_bake(import, &recipe);
        if (!color) return false;
    }
    // Without its texture, the factors of 1 would turn a whole character into a mirror.
    bool lost_texture = glossy->image && (glossy->is_unmapped || !is_usable(glossy));
    if (!color || !color->texture || lost_texture) {
        material->roughness = lost_texture ? default_material.roughness : 1 - source->glossiness;
        material->metallic =
            may_be_metal && !lost_texture
                ? specular_to_metallic(recipe.glossy.diffuse, source->specular, material->color)
                : 0;
        return build_color(import, source, material) && build_orm(import, source, material);
    }
    recipe.kind = BAKE_GLOSSY_ORM;
    recipe.inputs[0] = mapped_image(&source->textures[SLOT_OCCLUSION]);
    recipe.strength = source->occlusion_strength;
    const BakedTexture *orm = texture_bake(import, &recipe);
    const TextureSource *sampled = diffuse->image ? diffuse : glossy;
    glm_vec3_one(material->color);
    material->metallic = material->roughness = 1;
    return orm && attach(import, color, sampled, &material->color_texture) &&
           attach_orm(import, orm, sampled, material);
}

static bool build_emission(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const TextureSource *emissive = &source->textures[SLOT_EMISSIVE];
    if (!emissive->image || glm_vec3_max(material->emissive) == 0) return true;
    const BakedTexture *baked = bake_copy_of(import, emissive->image);
    if (!baked) return false;
    for (int i = 0; i < 3; i++) {
        material->emissive_factor[i] = material->emissive[i];
        material->emissive[i] *= baked->texture ? baked->linear_mean[i] : 0;
    }
    return attach(import, baked, emissive, &material->emissive_texture);
}

/// A file gives the colour in the shade by itself, and a GoreMaterial as a share of the lit colour.
static bool build_shade(Import *import, const MaterialSource *source, GoreMaterial *material) {
    const float darkest = 1e-3f;
    const BakedTexture *lit = bake_copy_of(import, source->textures[SLOT_COLOR].image);
    const BakedTexture *shade = bake_copy_of(import, source->textures[SLOT_SHADE].image);
    if (!lit || !shade) return false;
    for (int i = 0; i < 3; i++) {
        material->shade_color[i] =
            glm_clamp_zo(material->shade_color[i] * fmaxf(shade->linear_mean[i], darkest) /
                         fmaxf(material->color[i] * lit->linear_mean[i], darkest));
    }
    return true;
}

const GoreMaterial *material_build(Import *import, const MaterialSource *source) {
    GoreMaterial *material = IMPORT_KEEP(import, GoreMaterial, 1);
    if (!material) return NULL;
    *material = source->factors;
    material->name = import_keep_name(import, material->name);
    bool built = material->name &&
                 (source->is_specular_glossiness ? build_glossy(import, source, material)
                                                 : build_color(import, source, material) &&
                                                       build_orm(import, source, material));
    return built && build_normals(import, source, material) &&
                   build_emission(import, source, material) &&
                   (material->shading != GORE_SHADING_TOON || build_shade(import, source, material))
               ? material
               : NULL;
}
