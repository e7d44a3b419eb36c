// glTF materials, with the extensions that change their shading.
#include "model/gltf/gltf.h"

#include "base/math.h"

/// The alpha of clear glass. Refraction is not drawn, so it needs some to be seen at all.
static const float clear_glass_alpha = 0.25f;
/// Texture coordinates that differ by less are the same: it is a pixel of a 1,024-pixel texture.
static const float same_uv_tolerance = 1e-3f;

static const UvMapping plain_mapping = {0, {{1, 0, 0}, {0, 1, 0}}};

/// Reads numbers that are kept within 0 to 1.
static bool read_factors(Gltf *gltf, Element element, const char *key, float *factors,
                         size_t count) {
    if (!gltf_numbers(gltf, element, key, factors, count)) return false;
    for (size_t i = 0; i < count; i++) factors[i] = glm_clamp_zo(factors[i]);
    return true;
}

static bool read_metallic_roughness(Gltf *gltf, Element pbr, MaterialSource *source,
                                    Element references[SLOT_COUNT]) {
    GoreMaterial *factors = &source->factors;
    factors->metallic = factors->roughness = 1;
    references[SLOT_COLOR] = element_child(pbr, "baseColorTexture");
    references[SLOT_ROUGHNESS] = element_child(pbr, "metallicRoughnessTexture");
    references[SLOT_METALLIC] = references[SLOT_ROUGHNESS];
    return read_factors(gltf, pbr, "baseColorFactor", factors->color, 4) &&
           read_factors(gltf, pbr, "metallicFactor", &factors->metallic, 1) &&
           read_factors(gltf, pbr, "roughnessFactor", &factors->roughness, 1);
}

static bool read_specular_glossiness(Gltf *gltf, Element pbr, MaterialSource *source,
                                     Element references[SLOT_COUNT]) {
    source->is_specular_glossiness = true;
    source->glossiness = 1;
    glm_vec3_one(source->specular);
    references[SLOT_COLOR] = element_child(pbr, "diffuseTexture");
    references[SLOT_SPECULAR_GLOSSINESS] = element_child(pbr, "specularGlossinessTexture");
    return read_factors(gltf, pbr, "diffuseFactor", source->factors.color, 4) &&
           read_factors(gltf, pbr, "specularFactor", source->specular, 3) &&
           read_factors(gltf, pbr, "glossinessFactor", &source->glossiness, 1);
}

static bool read_emission(Gltf *gltf, Element element, GoreMaterial *factors) {
    // VRM has an older extension for the same thing.
    float strength = 1;
    if (!read_factors(gltf, element, "emissiveFactor", factors->emissive, 3) ||
        !gltf_numbers(gltf, element_extension(element, "VRMC_materials_hdr_emissiveMultiplier"),
                      "emissiveMultiplier", &strength, 1) ||
        !gltf_numbers(gltf, element_extension(element, "KHR_materials_emissive_strength"),
                      "emissiveStrength", &strength, 1))
        return false;
    glm_vec3_scale(factors->emissive, fmaxf(strength, 0), factors->emissive);
    return true;
}

static bool read_alpha(Gltf *gltf, Element element, GoreMaterial *factors) {
    factors->blended = element_says(element, "alphaMode", "BLEND");
    if (element_says(element, "alphaMode", "MASK")) {
        factors->alpha_cutoff = 0.5f;
        if (!gltf_numbers(gltf, element, "alphaCutoff", &factors->alpha_cutoff, 1)) return false;
    }
    Element glass = element_extension(element, "KHR_materials_transmission");
    float transmission = 0;
    if (!read_factors(gltf, glass, "transmissionFactor", &transmission, 1)) return false;
    if (element_child(glass, "transmissionTexture").json) {
        // It may be a whole character with a visor, which is better opaque than all of glass.
        if (!import_warn(gltf->import, "material \"%s\": its transmissionTexture is ignored",
                         factors->name))
            return false;
    } else if (transmission > 0) {
        factors->blended = true;
        factors->color[3] *= glm_lerp(1, clear_glass_alpha, transmission);
    }
    if (factors->blended) factors->alpha_cutoff = BLEND_ALPHA_CUTOFF;
    return true;
}

/// Exporters often write one set of coordinates twice, so different sets are compared by value.
static bool compare_mappings(Gltf *gltf, const GltfVertices *vertices, const UvMapping *a,
                             const UvMapping *b, bool *same) {
    *same = true;
    for (int i = 0; i < 6; i++) {
        float first = a->transform[i / 3][i % 3], second = b->transform[i / 3][i % 3];
        *same &= fabsf(first - second) <= same_uv_tolerance * (i % 3 == 2 ? 1 : fabsf(first));
    }
    if (!*same || a->set == b->set) return true;
    Floats first, second;
    if (!gltf_read_uvs(gltf, vertices, a->set, &first) ||
        !gltf_read_uvs(gltf, vertices, b->set, &second))
        return false;
    for (size_t i = 0; first.values && second.values && i < 2 * (size_t)vertices->count; i++)
        *same &= fabsf(first.values[i] - second.values[i]) <= same_uv_tolerance;
    return true;
}

/// The first texture decides the mesh's coordinates, and one that needs others is not mapped.
static bool read_textures(Gltf *gltf, const Element references[SLOT_COUNT],
                          const GltfVertices *vertices, MaterialSource *source,
                          UvMapping *mapping) {
    bool has_mapping = false;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        TextureSource *texture = &source->textures[slot];
        UvMapping own;
        if (!references[slot].json) continue;
        if (!gltf_read_texture(gltf, references[slot], texture, &own)) return false;
        if (!has_mapping) *mapping = own;
        has_mapping = true;
        bool same = true;
        if (!compare_mappings(gltf, vertices, mapping, &own, &same)) return false;
        texture->is_unmapped = !same;
        if (!same && !import_warn(gltf->import,
                                  "material \"%s\": the detail of \"%s\" is left out, because it "
                                  "needs a second UV map; bake it onto the first",
                                  source->factors.name, texture->image->name))
            return false;
    }
    return true;
}

static bool read_new_material(Gltf *gltf, Element element, const GltfVertices *vertices,
                              GltfMaterial *result) {
    MaterialSource source = material_source_default();
    GoreMaterial *factors = &source.factors;
    factors->name = element_string(element, "name", "");
    factors->double_sided = json_is_true(element_child(element, "doubleSided").json);
    Element references[SLOT_COUNT] = {[SLOT_NORMAL] = element_child(element, "normalTexture"),
                                      [SLOT_EMISSIVE] = element_child(element, "emissiveTexture"),
                                      [SLOT_OCCLUSION] =
                                          element_child(element, "occlusionTexture")};
    Element glossy = element_extension(element, "KHR_materials_pbrSpecularGlossiness");
    Element pbr = element_child(element, "pbrMetallicRoughness");
    if (element_extension(element, "KHR_materials_unlit").json) {
        factors->shading = GORE_SHADING_UNLIT;
        glossy.json = NULL;
    }
    if (!(glossy.json ? read_specular_glossiness(gltf, glossy, &source, references)
                      : read_metallic_roughness(gltf, pbr, &source, references)) ||
        !gltf_numbers(gltf, references[SLOT_NORMAL], "scale", &source.normal_scale, 1) ||
        !read_factors(gltf, references[SLOT_OCCLUSION], "strength", &source.occlusion_strength,
                      1) ||
        !read_emission(gltf, element, factors) || !read_alpha(gltf, element, factors) ||
        !gltf_read_vrm_material(gltf, element, &source, &result->ignores_vertex_colors))
        return false;

    // Leave out what the shading has no use for. The factors are for renderers that light it.
    if (factors->shading != GORE_SHADING_LIT) {
        references[SLOT_ROUGHNESS] = references[SLOT_METALLIC] = references[SLOT_OCCLUSION] =
            (Element){0};
        factors->metallic = 0;
    }
    if (factors->shading == GORE_SHADING_UNLIT) {
        references[SLOT_NORMAL] = (Element){0};
        glm_vec3_zero(factors->emissive);
    }
    if (glm_vec3_max(factors->emissive) == 0) references[SLOT_EMISSIVE] = (Element){0};

    result->mapping = plain_mapping;
    if (!read_textures(gltf, references, vertices, &source, &result->mapping)) return false;
    result->material = material_build(gltf->import, &source);
    return result->material != NULL;
}

bool gltf_read_material(Gltf *gltf, Element element, const GltfVertices *vertices,
                        GltfMaterial *material) {
    *material = (GltfMaterial){&default_material, plain_mapping, false};
    if (!element.json) return true;
    GltfMaterial *cached = &gltf->materials[element.index];
    if (!cached->material && !read_new_material(gltf, element, vertices, cached)) return false;
    *material = *cached;
    return true;
}
