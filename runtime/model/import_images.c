#include "model/import_images.h"

#include "base/random.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

const GoreMaterial default_material = {.name = "default", .color = {1, 1, 1, 1}, .roughness = 0.8f};

bool image_error_to_warning(Import *import, const char *name) {
    GoreResult code = import->error->code;
    return (code == GORE_BAD_FILE || code == GORE_NOT_FOUND) &&
           import_warn(import, "texture \"%s\" is left out: %s", name, import->error->message);
}

/// The pixels, for stbi_image_free; or null with the error set.
static uint8_t *decode(Import *import, Bytes file, int *width, int *height) {
    int channels = 0;
    if (!stbi_info_from_memory(file.data, (int)file.size, width, height, &channels) ||
        *width <= 0 || *height == 0) {
        (void)IMPORT_FAIL(import, "it is not a readable PNG, JPEG, TGA, BMP, GIF or PSD");
        return NULL;
    }
    // A BMP that is stored top row first has a negative height.
    long long rows = llabs((long long)*height);
    if (*width > IMPORT_MAX_TEXTURE_SIDE || rows > IMPORT_MAX_TEXTURE_SIDE) {
        (void)IMPORT_FAIL(import, "it has %d by %lld pixels; the limit is %d a side", *width, rows,
                          IMPORT_MAX_TEXTURE_SIDE);
        return NULL;
    }
    uint8_t *pixels = stbi_load_from_memory(file.data, (int)file.size, width, height, &channels, 4);
    if (!pixels) (void)IMPORT_FAIL(import, "it is truncated or damaged");
    return pixels;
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

bool image_keep(Import *import, const char *name, Bytes file, const GoreTexture **texture) {
    int width = 0, height = 0;
    *texture = NULL;
    uint8_t *pixels = decode(import, file, &width, &height);
    if (!pixels) return image_error_to_warning(import, name);
    *texture = image_keep_pixels(import, pixels, width, height);
    stbi_image_free(pixels);
    return *texture != NULL;
}

static double srgb_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

bool image_mean(Import *import, const char *name, Bytes file, bool srgb, float mean[4]) {
    int width = 0, height = 0;
    uint8_t *pixels = decode(import, file, &width, &height);
    if (!pixels) return image_error_to_warning(import, name);
    size_t count = (size_t)width * (size_t)height;
    uint32_t histogram[4][UINT8_MAX + 1] = {{0}};
    for (size_t i = 0; i < count * 4; i++) histogram[i % 4][pixels[i]]++;
    stbi_image_free(pixels);
    for (int channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (int level = 0; level <= UINT8_MAX; level++) {
            double value = (double)level / UINT8_MAX;
            sum +=
                histogram[channel][level] * (srgb && channel < 3 ? srgb_to_linear(value) : value);
        }
        mean[channel] = (float)(sum / (double)count);
    }
    return import_charge(import, count, 4);
}
