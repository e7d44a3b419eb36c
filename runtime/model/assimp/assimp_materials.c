// Assimp's materials, with their embedded or external textures.
#include "model/assimp/assimp_reader.h"

#include "model/import_images.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// Exporters write a mirror finish when the artist set none, and few things in a game have one.
static const float least_roughness = 0.35f;

/// Assimp names an embedded texture by "*" and its index, or by the path that it once had.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *found = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *stored = scene->mTextures[i]->mFilename.data;
        if (strcmp(stored, name) == 0) return scene->mTextures[i];
        if (!strcasecmp(path_file_name(stored), path_file_name(name))) found = scene->mTextures[i];
    }
    return found;
}

static bool keep_texels(Import *import, const struct aiTexture *source,
                        const GoreTexture **texture) {
    if (!import_check_limit(import,
                            source->mWidth > source->mHeight ? source->mWidth : source->mHeight,
                            IMPORT_MAX_TEXTURE_SIDE, "pixels along a texture's side")) {
        return false;
    }
    size_t count = (size_t)source->mWidth * source->mHeight;
    uint8_t *pixels = IMPORT_SCRATCH(import, uint8_t, count * 4);
    if (!pixels) return false;
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = source->pcData[i];
        memcpy(pixels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    *texture = image_keep_pixels(import, pixels, (int)source->mWidth, (int)source->mHeight);
    return *texture != NULL;
}

static bool load_image(AssimpReader *reader, const char *name, const GoreTexture **texture) {
    Import *import = reader->import;
    const struct aiTexture *embedded = find_embedded(reader->scene, name);
    if (embedded && embedded->pcData && embedded->mWidth > 0) {
        // With no height, it is a whole picture file, and the width is its size.
        Bytes file = {(unsigned char *)embedded->pcData, embedded->mWidth};
        return embedded->mHeight > 0 ? keep_texels(import, embedded, texture)
                                     : image_keep(import, name, file, texture);
    }
    char path[PATH_CAPACITY];
    if (!import_find_file(import, name, path)) {
        return import_warn(import, "texture \"%s\" is left out: the file is missing", name);
    }
    Arena temporary = {.allocator = import->scratch.allocator};
    Bytes file;
    bool loaded = import_read_file(import, &temporary, path, &file)
                      ? image_keep(import, name, file, texture)
                      : image_error_to_warning(import, name);
    arena_free(&temporary);
    return loaded;
}

static bool find_texture(const struct aiMaterial *source, enum aiTextureType type,
                         struct aiString *name) {
    return aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), name) == aiReturn_SUCCESS &&
           name->length > 0;
}

/// Leaves `*texture` alone if it is set already.
static bool read_texture(AssimpReader *reader, const struct aiMaterial *source,
                         enum aiTextureType type, const GoreTexture **texture) {
    Import *import = reader->import;
    struct aiString name;
    if (*texture || !find_texture(source, type, &name)) return true;
    for (int i = 0; i < reader->images.count; i++) {
        if (strcmp(reader->images.items[i].name, name.data) != 0) continue;
        *texture = reader->images.items[i].texture;
        return true;
    }
    if (!load_image(reader, name.data, texture)) return false;
    AssimpImage image = {arena_print(&import->scratch, "%s", name.data), *texture};
    return (image.name && ARRAY_PUSH(import->scratch.allocator, &reader->images, image)) ||
           FAIL_MEMORY(import->error);
}

/// Overwrites as many numbers as the material has, kept within 0 to 1.
static void read_factors(const struct aiMaterial *source, const char *key, unsigned type,
                         unsigned index, float *factors, unsigned count) {
    float read[4] = {0};
    unsigned read_count = count;
    if (aiGetMaterialFloatArray(source, key, type, index, read, &read_count) != aiReturn_SUCCESS) {
        return;
    }
    for (unsigned i = 0; i < count && i < read_count; i++) factors[i] = fmaxf(0, fminf(read[i], 1));
}

static void read_shading(const struct aiMaterial *source, GoreMaterial *material) {
    struct aiString name;
    // In these formats a texture replaces its factor, where in glTF it multiplies it.
    if (!material->color_texture) read_factors(source, AI_MATKEY_COLOR_DIFFUSE, material->color, 3);
    if (!find_texture(source, aiTextureType_EMISSIVE, &name)) {
        read_factors(source, AI_MATKEY_COLOR_EMISSIVE, material->emissive, 3);
    }
    if (!find_texture(source, aiTextureType_METALNESS, &name)) {
        read_factors(source, AI_MATKEY_METALLIC_FACTOR, &material->metallic, 1);
    }
    read_factors(source, AI_MATKEY_ROUGHNESS_FACTOR, &material->roughness, 1);
    material->roughness = fmaxf(material->roughness, least_roughness);
    if (find_texture(source, aiTextureType_OPACITY, &name)) {
        material->alpha_cutoff = BLEND_ALPHA_CUTOFF;
    }
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->double_sided = two_sided != 0 || material->alpha_cutoff > 0;
}

const GoreMaterial *assimp_read_material(AssimpReader *reader, unsigned index) {
    if (index >= reader->scene->mNumMaterials) return &default_material;
    if (reader->materials[index]) return reader->materials[index];
    const struct aiMaterial *source = reader->scene->mMaterials[index];
    GoreMaterial *material = IMPORT_KEEP(reader->import, GoreMaterial, 1);
    if (!material) return NULL;
    *material = default_material;
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    material->name = import_keep_name(reader->import, name.data);
    if (!material->name ||
        !read_texture(reader, source, aiTextureType_BASE_COLOR, &material->color_texture) ||
        !read_texture(reader, source, aiTextureType_DIFFUSE, &material->color_texture) ||
        !read_texture(reader, source, aiTextureType_NORMALS, &material->normal_texture) ||
        !read_texture(reader, source, aiTextureType_NORMAL_CAMERA, &material->normal_texture)) {
        return NULL;
    }
    read_shading(source, material);
    reader->materials[index] = material;
    return material;
}
