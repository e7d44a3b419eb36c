#include "model/materials/texture_baking.h"

#include "base/math.h"
#include "base/random.h"

#include <string.h>

/// The share of light that a non-metal reflects head on.
static const float dielectric_specular = 0.04f;
/// How high white stands above black in a height map, as a share of the picture's width. No format
/// says; this makes a pattern of bricks look recessed by about its mortar's width.
static const float bump_height = 0.004f;
/// A mean is taken over about this many pixels.
enum { MEAN_SAMPLES = 1 << 16 };
enum { ENCODING_STEPS = 1024 };

typedef struct Bake {
    const TextureRecipe *recipe;
    GoreTexture inputs[BAKE_MAX_INPUTS];
    int width, height;
    uint8_t *pixels;
} Bake;

float srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static float linear_to_srgb(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

static uint8_t to_byte(float value) {
    return (uint8_t)(glm_clamp_zo(value) * UINT8_MAX + 0.5f);
}

static float from_byte(uint8_t value) {
    return (float)value / UINT8_MAX;
}

static size_t pixel_count(const GoreTexture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

static void measure_means(const GoreTexture *texture, float mean[3], float linear_mean[3]) {
    // An odd step does not keep to a few columns of a picture whose width is a power of two.
    size_t step = pixel_count(texture) / MEAN_SAMPLES | 1U;
    uint32_t histogram[3][UINT8_MAX + 1] = {{0}}, count = 0;
    for (size_t i = 0; i < pixel_count(texture); i += step, count++) {
        for (size_t channel = 0; channel < 3; channel++)
            histogram[channel][texture->pixels[4 * i + channel]]++;
    }
    for (int channel = 0; channel < 3; channel++) {
        mean[channel] = linear_mean[channel] = 0;
        for (int level = 0; level <= UINT8_MAX; level++) {
            float share = (float)histogram[channel][level] / (float)count;
            mean[channel] += share * from_byte((uint8_t)level);
            linear_mean[channel] += share * srgb_to_linear(from_byte((uint8_t)level));
        }
    }
}

static bool has_transparency(const GoreTexture *texture) {
    for (size_t i = 0; texture->pixels && i < pixel_count(texture); i++) {
        if (texture->pixels[4 * i + 3] < UINT8_MAX) return true;
    }
    return false;
}

/// The input's pixel that lies under a pixel of the result.
static const uint8_t *input_at(const Bake *bake, int input, int x, int y) {
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const GoreTexture *texture = &bake->inputs[input];
    if (!texture->pixels) return white;
    if (texture->width != bake->width) x = x * texture->width / bake->width;
    if (texture->height != bake->height) y = y * texture->height / bake->height;
    return texture->pixels + 4 * ((size_t)y * (size_t)texture->width + (size_t)x);
}

/// A mask is its picture's alpha if that has any, and otherwise its grey. Exporters also name the
/// colour's own picture as the mask, and then mean only its alpha. That also stands in for a
/// mask that is missing.
static void bake_opacity(const Bake *bake) {
    const TextureRecipe *recipe = bake->recipe;
    int mask = bake->inputs[1].pixels ? 1 : 0;
    bool by_alpha =
        recipe->inputs[0] == recipe->inputs[mask] || has_transparency(&bake->inputs[mask]);
    uint8_t *out = bake->pixels;
    for (int y = 0; y < bake->height; y++) {
        for (int x = 0; x < bake->width; x++, out += 4) {
            memcpy(out, input_at(bake, 0, x, y), 3);
            out[3] = input_at(bake, mask, x, y)[by_alpha ? 3 : 1];
        }
    }
}

/// A normal map's mean is close to the flat normal (0.5, 0.5, 1), which no grey is.
static bool looks_like_normals(const GoreTexture *texture) {
    const float tolerance = 0.15f;
    float mean[3], unused[3];
    measure_means(texture, mean, unused);
    return fabsf(mean[0] - 0.5f) < tolerance && fabsf(mean[1] - 0.5f) < tolerance &&
           mean[2] > 1 - 2 * tolerance;
}

/// By central differences. Rows run down, and a normal map's green points up.
static Vec3 normal_from_heights(const Bake *bake, int x, int y) {
    int width = bake->width, height = bake->height;
    int rightwards =
        input_at(bake, 0, (x + 1) % width, y)[1] - input_at(bake, 0, (x + width - 1) % width, y)[1];
    int downwards = input_at(bake, 0, x, (y + 1) % height)[1] -
                    input_at(bake, 0, x, (y + height - 1) % height)[1];
    float to_slope = bump_height * (float)width / (2 * UINT8_MAX);
    return v3((float)-rightwards * to_slope, (float)downwards * to_slope, 1);
}

static void bake_normals(const Bake *bake) {
    bool from_heights = bake->recipe->kind == BAKE_BUMP && !looks_like_normals(&bake->inputs[0]);
    uint8_t *out = bake->pixels;
    for (int y = 0; y < bake->height; y++) {
        for (int x = 0; x < bake->width; x++, out += 4) {
            const uint8_t *in = input_at(bake, 0, x, y);
            Vec3 normal = from_heights ? normal_from_heights(bake, x, y)
                                       : v3(2 * from_byte(in[0]) - 1, 2 * from_byte(in[1]) - 1,
                                            2 * from_byte(in[2]) - 1);
            normal.x *= bake->recipe->strength;
            normal.y *= bake->recipe->strength;
            normal = v3_direction(normal, v3(0, 0, 1));
            for (int i = 0; i < 3; i++) out[i] = to_byte(0.5f + 0.5f * normal.raw[i]);
            out[3] = UINT8_MAX;
        }
    }
}

static uint8_t occlusion_at(const Bake *bake, int x, int y) {
    return to_byte(1 - bake->recipe->strength * (1 - from_byte(input_at(bake, 0, x, y)[0])));
}

/// Each input gives the channel that it has in the result, which is also right for a grey one.
static void bake_orm(const Bake *bake) {
    bool inverts = bake->recipe->inverts_roughness && bake->inputs[1].pixels;
    uint8_t *out = bake->pixels;
    for (int y = 0; y < bake->height; y++) {
        for (int x = 0; x < bake->width; x++, out += 4) {
            uint8_t roughness = input_at(bake, 1, x, y)[1];
            out[0] = occlusion_at(bake, x, y);
            out[1] = inverts ? UINT8_MAX - roughness : roughness;
            out[2] = input_at(bake, 2, x, y)[2];
            out[3] = UINT8_MAX;
        }
    }
}

static float perceived_brightness(const float color[3]) {
    return sqrtf(0.299f * color[0] * color[0] + 0.587f * color[1] * color[1] +
                 0.114f * color[2] * color[2]);
}

// With colour c, metalness m and the dielectric reflectance f, the two models agree where
//   diffuse * (1 - max(specular)) = c * (1 - f) * (1 - m)   and   specular = f * (1 - m) + c * m.
// Eliminating c leaves a quadratic in m. Each equation then gives a c; the first is reliable for a
// non-metal and the second for a metal.
float specular_to_metallic(const float diffuse[3], const float specular[3], float color[3]) {
    const float f = dielectric_specular, tiny = 1e-6f;
    float diffuse_scale = (1 - glm_max(specular[0], glm_max(specular[1], specular[2]))) / (1 - f);
    float reflected = perceived_brightness(specular), metallic = 0;
    if (reflected > f) {
        float b = perceived_brightness(diffuse) * diffuse_scale + reflected - 2 * f;
        metallic = glm_clamp_zo((sqrtf(b * b - 4 * f * (f - reflected)) - b) / (2 * f));
    }
    for (int i = 0; i < 3; i++) {
        float from_diffuse = diffuse[i] * diffuse_scale / glm_max(1 - metallic, tiny);
        float from_specular = (specular[i] - f * (1 - metallic)) / glm_max(metallic, tiny);
        color[i] = glm_clamp_zo(glm_lerp(from_diffuse, from_specular, metallic * metallic));
    }
    return metallic;
}

static void bake_glossy(const Bake *bake) {
    const SpecularGlossiness *factors = &bake->recipe->glossy;
    // Encoding is looked up by the square root of the value, which spaces the steps about evenly.
    float decoded[UINT8_MAX + 1];
    uint8_t encoded[ENCODING_STEPS + 1];
    for (int i = 0; i <= UINT8_MAX; i++) decoded[i] = srgb_to_linear(from_byte((uint8_t)i));
    for (int i = 0; i <= ENCODING_STEPS; i++)
        encoded[i] = to_byte(linear_to_srgb(glm_pow2((float)i / ENCODING_STEPS)));
    uint8_t *out = bake->pixels;
    for (int y = 0; y < bake->height; y++) {
        for (int x = 0; x < bake->width; x++, out += 4) {
            const uint8_t *base = input_at(bake, 1, x, y), *gloss = input_at(bake, 2, x, y);
            float diffuse[3], specular[3], color[3];
            for (int i = 0; i < 3; i++) {
                diffuse[i] = factors->diffuse[i] * decoded[base[i]];
                specular[i] = factors->specular[i] * decoded[gloss[i]];
            }
            float metallic = specular_to_metallic(diffuse, specular, color);
            if (bake->recipe->kind == BAKE_GLOSSY_COLOR) {
                for (int i = 0; i < 3; i++)
                    out[i] = encoded[lroundf(sqrtf(color[i]) * ENCODING_STEPS)];
                out[3] = base[3];
            } else {
                out[0] = occlusion_at(bake, x, y);
                out[1] = to_byte(1 - factors->glossiness * from_byte(gloss[3]));
                out[2] = to_byte(metallic);
                out[3] = UINT8_MAX;
            }
        }
    }
}

static void bake_copy(const Bake *bake) {
    memcpy(bake->pixels, bake->inputs[0].pixels, 4 * pixel_count(&bake->inputs[0]));
}

static bool decode_inputs(Import *import, Arena *arena, Bake *bake) {
    SourceImage *const *images = bake->recipe->inputs;
    for (int i = 0; i < BAKE_MAX_INPUTS; i++) {
        GoreTexture *input = &bake->inputs[i];
        int first = 0;
        while (images[first] != images[i]) first++;
        if (first < i) *input = bake->inputs[first];
        if (first == i && images[i] && !image_decode(import, images[i], arena, input)) return false;
        if (input->pixels && input->width > bake->width) bake->width = input->width;
        if (input->pixels && input->height > bake->height) bake->height = input->height;
    }
    return true;
}

static bool run_recipe(Import *import, Arena *arena, BakedTexture *baked) {
    static void (*const kernels[])(const Bake *) = {
        [BAKE_COPY] = bake_copy,        [BAKE_OPACITY] = bake_opacity,
        [BAKE_NORMAL] = bake_normals,   [BAKE_BUMP] = bake_normals,
        [BAKE_ORM] = bake_orm,          [BAKE_GLOSSY_COLOR] = bake_glossy,
        [BAKE_GLOSSY_ORM] = bake_glossy};
    Bake bake = {.recipe = &baked->recipe};
    if (!decode_inputs(import, arena, &bake)) return false;
    if (bake.width == 0) return true;
    size_t size = 4 * (size_t)bake.width * (size_t)bake.height;
    GoreTexture *texture = IMPORT_KEEP(import, GoreTexture, 1);
    bake.pixels = texture ? IMPORT_KEEP(import, uint8_t, size) : NULL;
    if (!bake.pixels) return false;
    kernels[baked->recipe.kind](&bake);
    *texture = (GoreTexture){.key = hash_bytes(bake.pixels, size, (uint64_t)bake.width),
                             .pixels = bake.pixels,
                             .width = bake.width,
                             .height = bake.height};
    baked->texture = texture;
    baked->has_transparency = has_transparency(texture);
    measure_means(texture, baked->mean, baked->linear_mean);
    return true;
}

static bool is_same_recipe(const TextureRecipe *a, const TextureRecipe *b) {
    bool same = a->kind == b->kind && a->strength == b->strength &&
                a->inverts_roughness == b->inverts_roughness &&
                a->glossy.glossiness == b->glossy.glossiness;
    for (int i = 0; same && i < 3; i++) {
        same = a->inputs[i] == b->inputs[i] && a->glossy.diffuse[i] == b->glossy.diffuse[i] &&
               a->glossy.specular[i] == b->glossy.specular[i];
    }
    return same;
}

const BakedTexture *texture_bake(Import *import, const TextureRecipe *recipe) {
    static const BakedTexture white = {.mean = {1, 1, 1}, .linear_mean = {1, 1, 1}};
    if (!recipe->inputs[0] && !recipe->inputs[1] && !recipe->inputs[2]) return &white;
    for (const BakedTexture *known = import->textures; known; known = known->next) {
        if (is_same_recipe(&known->recipe, recipe)) return known;
    }
    BakedTexture *baked = IMPORT_SCRATCH(import, BakedTexture, 1);
    if (!baked) return NULL;
    *baked = white;
    baked->recipe = *recipe;
    Arena decoded = {.allocator = import->scratch.allocator};
    bool made = run_recipe(import, &decoded, baked);
    arena_free(&decoded);
    if (!made) return NULL;
    baked->next = import->textures;
    import->textures = baked;
    return baked;
}
