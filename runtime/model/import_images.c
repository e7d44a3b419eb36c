#include "model/import_images.h"

#include "base/math.h"
#include "base/random.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

const GoreMaterial default_material = {.name = "default", .color = {1, 1, 1, 1}, .roughness = 0.8f};

SourceImage *image_add(Import *import, const char *name) {
    SourceImage *image = IMPORT_SCRATCH(import, SourceImage, 1);
    char *copy = image ? IMPORT_SCRATCH(import, char, strlen(name) + 1) : NULL;
    if (!copy) return NULL;
    *image = (SourceImage){.next = import->images, .name = memcpy(copy, name, strlen(name) + 1)};
    import->images = image;
    return image;
}

bool image_reject(Import *import, SourceImage *image) {
    GoreResult code = import->error->code;
    image->is_unusable = true;
    return (code == GORE_BAD_FILE || code == GORE_NOT_FOUND) &&
           import_warn(import, "texture \"%s\" is left out: %s", image->name,
                       import->error->message);
}

bool image_read_file(Import *import, SourceImage *image, const char *name) {
    char path[PATH_CAPACITY];
    return (import_find_image(import, name, path) &&
            import_read_file(import, &import->scratch, path, &image->file)) ||
           image_reject(import, image);
}

/// KTX, KTX2, DDS or Basis.
static bool is_gpu_compressed(Bytes file) {
    static const char *const signatures[] = {"\xABKTX", "DDS ", "sB\x13"};
    for (int i = 0; i < COUNT_OF(signatures); i++) {
        size_t length = strlen(signatures[i]);
        if (file.size >= length && memcmp(file.data, signatures[i], length) == 0) return true;
    }
    return false;
}

static uint8_t *reserve_pixels(Import *import, Arena *arena, const GoreTexture *size) {
    if (size->width > IMPORT_MAX_TEXTURE_SIDE || size->height > IMPORT_MAX_TEXTURE_SIDE) {
        (void)IMPORT_FAIL(import, "it has %d by %d pixels; the limit is %d a side", size->width,
                          size->height, IMPORT_MAX_TEXTURE_SIDE);
        return NULL;
    }
    uint8_t *pixels = arena_reserve(arena, (size_t)size->width * (size_t)size->height, 4);
    if (!pixels) (void)FAIL_MEMORY(import->error);
    return pixels;
}

/// `decoded` has its size already.
static bool decode_webp(Import *import, Bytes file, Arena *arena, GoreTexture *decoded) {
    uint8_t *pixels = reserve_pixels(import, arena, decoded);
    if (!pixels) return false;
    int row_bytes = 4 * decoded->width;
    decoded->pixels = WebPDecodeRGBAInto(file.data, file.size, pixels,
                                         (size_t)row_bytes * (size_t)decoded->height, row_bytes);
    return decoded->pixels || IMPORT_FAIL(import, "it is truncated, damaged or animated");
}

static bool decode_with_stb(Import *import, Bytes file, Arena *arena, GoreTexture *decoded) {
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels) ||
        width <= 0 || height == 0 || height == INT32_MIN)
        return IMPORT_FAIL(import, "it is not a readable PNG, JPEG, WebP, TGA, BMP, GIF or PSD");
    // A BMP that is stored top row first has a negative height.
    *decoded = (GoreTexture){.width = width, .height = abs(height)};
    uint8_t *pixels = reserve_pixels(import, arena, decoded);
    if (!pixels) return false;
    uint8_t *loaded =
        stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (loaded && width == decoded->width && height == decoded->height)
        decoded->pixels = memcpy(pixels, loaded, 4 * (size_t)width * (size_t)height);
    stbi_image_free(loaded);
    return decoded->pixels || IMPORT_FAIL(import, "it is truncated or damaged");
}

bool image_decode_file(Import *import, Bytes file, Arena *arena, GoreTexture *decoded) {
    if (is_gpu_compressed(file)) {
        return IMPORT_FAIL(import, "KTX2, Basis and DDS are not read; convert it to PNG, as "
                                   "\"gltf-transform ktxdecompress IN.glb OUT.glb\" does for KTX2");
    }
    return WebPGetInfo(file.data, file.size, &decoded->width, &decoded->height)
               ? decode_webp(import, file, arena, decoded)
               : decode_with_stb(import, file, arena, decoded);
}

bool image_decode(Import *import, SourceImage *image, Arena *arena, GoreTexture *decoded) {
    *decoded = (GoreTexture){0};
    if (image->is_unusable) return true;
    if (image->width == 0)
        return image_decode_file(import, image->file, arena, decoded) ||
               image_reject(import, image);
    *decoded =
        (GoreTexture){.pixels = image->file.data, .width = image->width, .height = image->height};
    return true;
}

const GoreTexture *image_keep_pixels(Import *import, const uint8_t *pixels, int width, int height) {
    size_t size = (size_t)width * (size_t)height * 4;
    GoreTexture *texture = IMPORT_KEEP(import, GoreTexture, 1);
    uint8_t *copy = texture ? IMPORT_KEEP(import, uint8_t, size) : NULL;
    if (!copy) return NULL;
    memcpy(copy, pixels, size);
    *texture = (GoreTexture){hash_bytes(copy, size, (uint64_t)width), copy, width, height, {0}};
    return texture;
}
