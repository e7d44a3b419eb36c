// Assimp's materials, with their embedded or external textures.
#include "model/assimp/assimp_reader.h"

#include "base/ascii.h"
#include "base/math.h"
#include "model/materials/material_source.h"

#include <assimp/ObjMaterial.h>
#include <stdlib.h>
#include <string.h>

/// Exporters write a mirror finish when the artist set none, and few things in a game have one.
static const float least_roughness = 0.35f;
/// Exporters disagree on whether 0 is opaque or clear, and nobody means a mesh to be invisible.
static const float least_opacity = 0.02f;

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
        if (!ascii_compare(path_file_name(stored), path_file_name(name)))
            found = scene->mTextures[i];
    }
    return found;
}

static const struct aiMaterialProperty *find_property(const struct aiMaterial *material,
                                                      const char *key, unsigned semantic,
                                                      unsigned index) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mSemantic == semantic && property->mIndex == index &&
            strcmp(property->mKey.data, key) == 0)
            return property;
    }
    return NULL;
}

/// Empty if there is none. Assimp stores a length, the characters and a zero.
static const char *read_string(const struct aiMaterialProperty *property) {
    bool is_string = property && property->mType == aiPTI_String &&
                     property->mDataLength > sizeof(uint32_t) &&
                     property->mData[property->mDataLength - 1] == '\0';
    return is_string ? property->mData + sizeof(uint32_t) : "";
}

/// Integers, enumerations and flags; 0 if there is none.
static int32_t read_integer(const struct aiMaterialProperty *property) {
    int32_t value = 0;
    if (!property || (property->mType != aiPTI_Integer && property->mType != aiPTI_Buffer))
        return 0;
    if (property->mDataLength == 1) return property->mData[0] != 0;
    if (property->mDataLength >= sizeof value) memcpy(&value, property->mData, sizeof value);
    return value;
}

/// Overwrites as many numbers as the property has, kept within 0 to `most`.
static void read_numbers(const struct aiMaterialProperty *property, float *numbers, size_t count,
                         float most) {
    if (!property || (property->mType != aiPTI_Float && property->mType != aiPTI_Double)) return;
    size_t size = property->mType == aiPTI_Float ? sizeof(float) : sizeof(double);
    for (size_t i = 0; i < count && i < property->mDataLength / size; i++) {
        union {
            float single;
            double wide;
        } stored = {0};
        memcpy(&stored, property->mData + i * size, size);
        numbers[i] =
            (float)fmax(0, fmin(size == sizeof(float) ? stored.single : stored.wide, most));
    }
}

static bool read_texels(Import *import, const struct aiTexture *source, SourceImage *image) {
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
    image->file = (Bytes){pixels, 4 * count};
    image->width = (int)source->mWidth;
    image->height = (int)source->mHeight;
    return true;
}

static bool read_image(AssimpReader *reader, const char *name, SourceImage **result) {
    Import *import = reader->import;
    SourceImage *image = import->images;
    while (image && strcmp(image->name, name) != 0) image = image->next;
    *result = image ? image : image_add(import, name);
    if (image || !*result) return *result != NULL;
    const struct aiTexture *embedded = find_embedded(reader->scene, name);
    if (!embedded || !embedded->pcData || embedded->mWidth == 0)
        return image_read_file(import, *result, name);
    if (embedded->mHeight > 0) return read_texels(import, embedded, *result);
    // With no height, it is a whole picture file, and the width is its size.
    (*result)->file = (Bytes){(unsigned char *)embedded->pcData, embedded->mWidth};
    return true;
}

static const char *texture_name(const struct aiMaterial *material, enum aiTextureType type) {
    return read_string(find_property(material, AI_MATKEY_TEXTURE(type, 0)));
}

static GoreWrap read_wrap(const struct aiMaterialProperty *property) {
    int32_t mode = read_integer(property);
    return mode == aiTextureMapMode_Clamp    ? GORE_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? GORE_WRAP_MIRROR
                                             : GORE_WRAP_REPEAT;
}

/// Leaves `texture` alone if it has an image already.
static bool read_texture(AssimpReader *reader, const struct aiMaterial *material,
                         enum aiTextureType type, TextureSource *texture) {
    const char *name = texture_name(material, type);
    if (texture->image || !name[0]) return true;
    texture->sampler.wrap_u = read_wrap(find_property(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    texture->sampler.wrap_v = read_wrap(find_property(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    return read_image(reader, name, &texture->image);
}

static bool name_has_word(const char *path, const char *word) {
    for (const char *next = path_file_name(path); *next; next++) {
        if (ascii_compare_prefix(next, word, strlen(word)) == 0) return true;
    }
    return false;
}

static bool read_textures(AssimpReader *reader, const struct aiMaterial *material,
                          MaterialSource *source) {
    static const struct {
        enum aiTextureType type;
        TextureSlot slot;
    } uses[] = {
        {aiTextureType_BASE_COLOR, SLOT_COLOR},
        {aiTextureType_DIFFUSE, SLOT_COLOR},
        {aiTextureType_NORMALS, SLOT_NORMAL},
        {aiTextureType_NORMAL_CAMERA, SLOT_NORMAL},
        {aiTextureType_DIFFUSE_ROUGHNESS, SLOT_ROUGHNESS},
        {aiTextureType_EMISSION_COLOR, SLOT_EMISSIVE},
        {aiTextureType_EMISSIVE, SLOT_EMISSIVE},
        {aiTextureType_AMBIENT_OCCLUSION, SLOT_OCCLUSION},
        {aiTextureType_METALNESS, SLOT_METALLIC},
        {aiTextureType_OPACITY, SLOT_OPACITY},
    };
    TextureSource *textures = source->textures;
    for (int i = 0; i < COUNT_OF(uses); i++) {
        if (!read_texture(reader, material, uses[i].type, &textures[uses[i].slot])) return false;
    }
    // MTL's map_Bump and FBX's Bump hold heights or normals, depending on the exporter.
    source->normal_may_be_heights = !textures[SLOT_NORMAL].image;
    if (!read_texture(reader, material, aiTextureType_HEIGHT, &textures[SLOT_NORMAL])) return false;
    // Blender puts roughness where others put glossiness, so only the file's name can tell.
    const char *shininess = texture_name(material, aiTextureType_SHININESS);
    bool is_roughness = name_has_word(shininess, "rough");
    if (textures[SLOT_ROUGHNESS].image || !(is_roughness || name_has_word(shininess, "gloss")))
        return true;
    source->roughness_is_glossiness = !is_roughness;
    return read_texture(reader, material, aiTextureType_SHININESS, &textures[SLOT_ROUGHNESS]);
}

static bool has_texture(const MaterialSource *source, TextureSlot slot) {
    return source->textures[slot].image && !source->textures[slot].image->is_unusable;
}

/// In these formats a texture replaces its factor, where in glTF it multiplies it.
static void read_factors(const struct aiMaterial *material, MaterialSource *source) {
    const float strongest_bump = 16;
    GoreMaterial *factors = &source->factors;
    if (!has_texture(source, SLOT_COLOR))
        read_numbers(find_property(material, AI_MATKEY_COLOR_DIFFUSE), factors->color, 3, 1);
    read_numbers(find_property(material, AI_MATKEY_COLOR_EMISSIVE), factors->emissive, 3, 1);
    read_numbers(find_property(material, AI_MATKEY_METALLIC_FACTOR), &factors->metallic, 1, 1);
    read_numbers(find_property(material, AI_MATKEY_ROUGHNESS_FACTOR), &factors->roughness, 1, 1);
    factors->roughness = fmaxf(factors->roughness, least_roughness);
    if (source->textures[SLOT_EMISSIVE].image) glm_vec3_one(factors->emissive);
    if (source->textures[SLOT_METALLIC].image) factors->metallic = 1;
    if (has_texture(source, SLOT_ROUGHNESS)) factors->roughness = 1;
    enum aiTextureType bump =
        source->normal_may_be_heights ? aiTextureType_HEIGHT : aiTextureType_NORMALS;
    read_numbers(find_property(material, AI_MATKEY_OBJ_BUMPMULT(bump, 0)), &source->normal_scale, 1,
                 strongest_bump);
    factors->double_sided = read_integer(find_property(material, AI_MATKEY_TWOSIDED)) != 0;

    float opacity = 1;
    read_numbers(find_property(material, AI_MATKEY_OPACITY), &opacity, 1, 1);
    if (opacity < least_opacity || opacity > 1 - least_opacity ||
        source->textures[SLOT_OPACITY].image)
        return;
    factors->color[3] = opacity;
    factors->blended = true;
    factors->alpha_cutoff = BLEND_ALPHA_CUTOFF;
}

const GoreMaterial *assimp_read_material(AssimpReader *reader, unsigned index) {
    if (index >= reader->scene->mNumMaterials) return &default_material;
    if (reader->materials[index]) return reader->materials[index];
    const struct aiMaterial *material = reader->scene->mMaterials[index];
    MaterialSource source = material_source_default();
    source.factors.name = read_string(find_property(material, AI_MATKEY_NAME));
    if (!read_textures(reader, material, &source)) return NULL;
    read_factors(material, &source);
    reader->materials[index] = material_build(reader->import, &source);
    return reader->materials[index];
}
