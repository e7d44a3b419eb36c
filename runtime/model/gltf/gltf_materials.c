// glTF materials, reduced to what GoreMaterial can say.
#include "model/gltf/gltf.h"

#include "model/import_images.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct ImageFile {
    char name[256];
    Bytes file; ///< Null after a warning.
} ImageFile;

/// `image->json` is null if there is no texture, or only one in a format that cannot be read.
static bool find_image(Gltf *gltf, Element reference, Element *image) {
    Element texture;
    *image = (Element){0};
    if (!reference.json) return true;
    if (!gltf_require(gltf, reference, "index", "textures", &texture) ||
        !gltf_follow(gltf, texture, "source", "images", image)) {
        return image_error_to_warning(gltf->import,
                                      element_string(reference, "name", reference.list));
    }
    return image->json || import_warn(gltf->import,
                                      "textures[%d] is left out: it has no PNG or JPEG source, and "
                                      "KTX2, WebP and DDS are not read",
                                      texture.index);
}

static bool read_image_file(Gltf *gltf, Element image, ImageFile *picture) {
    const char *uri = element_string(image, "uri", NULL);
    const char *name =
        uri && strncmp(uri, "data:", 5) != 0 ? uri : element_string(image, "name", "");
    *picture = (ImageFile){0};
    snprintf(picture->name, sizeof picture->name, "%s", name);
    if (!name[0]) snprintf(picture->name, sizeof picture->name, "images[%d]", image.index);
    Element source;
    View view;
    Bytes file;
    if (uri && gltf_read_uri(gltf, uri, &gltf->temporary, &file)) {
        picture->file = file;
    } else if (!uri && gltf_require(gltf, image, "bufferView", "bufferViews", &source) &&
               gltf_read_view(gltf, source, &view)) {
        picture->file = (Bytes){(unsigned char *)view.data, view.size};
    }
    return picture->file.data || image_error_to_warning(gltf->import, picture->name);
}

static bool read_texture(Gltf *gltf, Element reference, const GoreTexture **texture) {
    Element element;
    if (!find_image(gltf, reference, &element)) return false;
    if (!element.json) return true;
    GltfImage *image = &gltf->images[element.index];
    if (!image->has_texture) {
        ImageFile picture;
        if (!read_image_file(gltf, element, &picture)) return false;
        if (picture.file.data &&
            !image_keep(gltf->import, picture.name, picture.file, &image->texture)) {
            return false;
        }
        image->has_texture = true;
    }
    *texture = image->texture;
    return true;
}

/// The mean of a texture: all ones if there is none, and that of a dull, dark, non-metal surface
/// if there is one that cannot be read.
static bool read_mean(Gltf *gltf, Element reference, bool srgb, float mean[4]) {
    for (int i = 0; i < 4; i++) mean[i] = !reference.json || (!srgb && i == 1) ? 1 : 0;
    Element element;
    if (!find_image(gltf, reference, &element)) return false;
    if (!element.json) return true;
    GltfImage *image = &gltf->images[element.index];
    if (!image->has_mean[srgb]) {
        ImageFile picture;
        if (!read_image_file(gltf, element, &picture)) return false;
        if (picture.file.data &&
            !image_mean(gltf->import, picture.name, picture.file, srgb, mean)) {
            return false;
        }
        memcpy(image->mean[srgb], mean, sizeof image->mean[srgb]);
        image->has_mean[srgb] = true;
    }
    memcpy(mean, image->mean[srgb], sizeof image->mean[srgb]);
    return true;
}

static bool read_uv_mapping(Gltf *gltf, Element reference, GltfMaterial *result) {
    Element transform = element_extension(reference, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    size_t set = 0;
    if (!gltf_size(gltf, reference, "texCoord", &set) ||
        !gltf_size(gltf, transform, "texCoord", &set) ||
        !gltf_numbers(gltf, transform, "offset", offset, 2) ||
        !gltf_numbers(gltf, transform, "scale", scale, 2) ||
        !gltf_numbers(gltf, transform, "rotation", &angle, 1)) {
        return false;
    }
    const float rows[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                              {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(result->uv_transform, rows, sizeof rows);
    result->uv_set = set <= INT16_MAX ? (int)set : 0;
    return true;
}

static float clamp_unit(float value) {
    return fmaxf(0, fminf(value, 1));
}

static bool read_metallic_roughness(Gltf *gltf, Element pbr, GoreMaterial *material) {
    float mean[4], metallic = 1, roughness = 1;
    if (!gltf_numbers(gltf, pbr, "baseColorFactor", material->color, 4) ||
        !gltf_numbers(gltf, pbr, "metallicFactor", &metallic, 1) ||
        !gltf_numbers(gltf, pbr, "roughnessFactor", &roughness, 1) ||
        !read_mean(gltf, element_child(pbr, "metallicRoughnessTexture"), false, mean)) {
        return false;
    }
    material->roughness = clamp_unit(roughness * mean[1]);
    material->metallic = clamp_unit(metallic * mean[2]);
    return true;
}

static bool read_specular_glossiness(Gltf *gltf, Element pbr, GoreMaterial *material) {
    float mean[4], glossiness = 1;
    if (!gltf_numbers(gltf, pbr, "diffuseFactor", material->color, 4) ||
        !gltf_numbers(gltf, pbr, "glossinessFactor", &glossiness, 1) ||
        !read_mean(gltf, element_child(pbr, "specularGlossinessTexture"), true, mean)) {
        return false;
    }
    material->roughness = clamp_unit(1 - glossiness * mean[3]);
    return true;
}

static bool read_emission(Gltf *gltf, Element element, GoreMaterial *material) {
    float *emissive = material->emissive, mean[4], strength = 1;
    if (!gltf_numbers(gltf, element, "emissiveFactor", emissive, 3)) return false;
    if (emissive[0] == 0 && emissive[1] == 0 && emissive[2] == 0) return true;
    if (!gltf_numbers(gltf, element_extension(element, "KHR_materials_emissive_strength"),
                      "emissiveStrength", &strength, 1) ||
        !read_mean(gltf, element_child(element, "emissiveTexture"), true, mean)) {
        return false;
    }
    for (int i = 0; i < 3; i++)
        emissive[i] = clamp_unit(emissive[i]) * mean[i] * fmaxf(strength, 0);
    return true;
}

static bool read_alpha(Gltf *gltf, Element element, GoreMaterial *material) {
    if (element_says(element, "alphaMode", "MASK")) {
        material->alpha_cutoff = 0.5f;
        return gltf_numbers(gltf, element, "alphaCutoff", &material->alpha_cutoff, 1);
    }
    if (element_says(element, "alphaMode", "BLEND")) material->alpha_cutoff = BLEND_ALPHA_CUTOFF;
    return true;
}

static bool read_new_material(Gltf *gltf, Element element, GltfMaterial *result) {
    GoreMaterial *material = IMPORT_KEEP(gltf->import, GoreMaterial, 1);
    if (!material) return false;
    *material = default_material;
    material->name = import_keep_name(gltf->import, element_string(element, "name", NULL));
    material->double_sided = json_is_true(element_child(element, "doubleSided").json);
    Element glossy = element_extension(element, "KHR_materials_pbrSpecularGlossiness");
    Element pbr = element_child(element, "pbrMetallicRoughness");
    Element color = glossy.json ? element_child(glossy, "diffuseTexture")
                                : element_child(pbr, "baseColorTexture");
    Element normal = element_child(element, "normalTexture");
    if (!material->name ||
        !(glossy.json ? read_specular_glossiness(gltf, glossy, material)
                      : read_metallic_roughness(gltf, pbr, material)) ||
        !read_emission(gltf, element, material) || !read_alpha(gltf, element, material) ||
        !read_texture(gltf, color, &material->color_texture) ||
        !read_texture(gltf, normal, &material->normal_texture) ||
        !read_uv_mapping(gltf, color.json ? color : normal, result)) {
        return false;
    }
    for (int i = 0; i < 4; i++) material->color[i] = clamp_unit(material->color[i]);
    if (element_extension(element, "KHR_materials_unlit").json) material->metallic = 0;
    result->material = material;
    return true;
}

bool gltf_read_material(Gltf *gltf, Element element, GltfMaterial *material) {
    *material = (GltfMaterial){&default_material, 0, {{1, 0, 0}, {0, 1, 0}}};
    if (!element.json) return true;
    GltfMaterial *cached = &gltf->materials[element.index];
    if (!cached->material && !read_new_material(gltf, element, cached)) return false;
    *material = *cached;
    return true;
}
