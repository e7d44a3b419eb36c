// The pictures that stand in for the renderer's procedural shading. The numbers are artwork.
#include "draw/batches/batcher.h"
#include "effects/surface/blood_drop.h"

#include <string.h>

enum { TILE_SIDE = 128 };
enum { TILE_TEXELS = TILE_SIDE * TILE_SIDE, FILM_LEVELS = 96, GRAIN_LEVELS = 16 };
static const float thickest_film = 0.9f; ///< The most of an innard's colour that blood hides.
/// Pictures' keys; a tile's and a page's are hashes.
enum { KEY_OF_SPRITES = 1, KEY_OF_WHITE };

/// How bright, and how opaque.
typedef struct SpriteTexel {
    float shade, alpha;
} SpriteTexel;

static float ramp(float from, float to, float value) {
    float share = glm_clamp_zo((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

static float noise(float x, float y, float size, float layer) {
    return surface_noise(v3(x, y, layer), size);
}

Vec3 art_dried(Vec3 blood, float wetness) {
    float luminance = v3_dot(blood, v3(0.21f, 0.72f, 0.07f));
    return v3_lerp(v3_add_scaled(v3_scale(blood, 0.27f), v3(0.1f, 0.17f, 0.1f), luminance), blood,
                   wetness);
}

/// A dark opening of this radius in a ragged halo of blood.
static SpriteTexel wound_texel(float radius, float opening, float ragged, float grain) {
    float depth = ramp(opening, opening * 0.6f, radius + 0.07f * grain);
    float lip = ramp(0.14f, 0, fabsf(radius - opening * 1.1f + 0.07f * grain));
    return (SpriteTexel){glm_lerp(0.42f + 0.14f * grain + 0.4f * lip, 0.03f + 0.02f * grain, depth),
                         ramp(0.8f, 0.7f, radius + 0.2f * ragged) * ramp(1, 0.92f, radius)};
}

static SpriteTexel drop_texel(float x, float y, float radius) {
    float glint = ramp(0.34f, 0.05f, hypotf(x + 0.3f, y - 0.35f));
    return (SpriteTexel){0.2f + 0.16f * (1 - radius) + 0.6f * glint, ramp(0.98f, 0.86f, radius)};
}

static SpriteTexel crown_texel(float x, float y) {
    float height = (y + 1) / 2, lane = x / (0.12f + 0.85f * height);
    float fingers = noise(lane, 0, 0.16f, 3), torn = noise(lane, y * 0.4f, 0.1f, 5);
    return (SpriteTexel){0.36f + 0.14f * torn, ramp(1, 0.9f, fabsf(lane)) * ramp(0, 0.05f, height) *
                                                   ramp(0.74f, 0.66f, height + 0.3f * fingers) *
                                                   ramp(-0.1f, 0.1f, torn + 0.9f - 1.3f * height)};
}

/// `x` and `y` run from -1 to 1.
static SpriteTexel sprite_texel(Sprite sprite, float x, float y) {
    float radius = hypotf(x, y), grain = noise(x, y, 0.09f, (float)sprite);
    float ragged = noise(x, y, 0.35f, (float)sprite) + 0.5f * grain;
    float run = fabsf(y + 0.3f * noise(x, 0, 0.5f, 7));
    switch (sprite) {
    case SPRITE_HOLE:
        return wound_texel(radius, 0.34f, ragged, grain);
    case SPRITE_GASH:
        return wound_texel(hypotf(x * x * x, y / sqrtf(1.02f - x * x)), 0.45f, ragged, grain);
    case SPRITE_CAVITY:
        return wound_texel(radius + 0.08f * ragged, 0.52f, ragged, grain);
    case SPRITE_STAIN:
        return (SpriteTexel){0.5f + 0.15f * ragged,
                             0.9f * ramp(0.62f, 0.52f, radius + 0.36f * ragged) *
                                 ramp(1, 0.9f, radius)};
    case SPRITE_TRAIL:
        return (SpriteTexel){0.4f + 0.3f * run,
                             0.9f * ramp(0.6f, 0.45f, run + 0.12f * x) * ramp(1, 0.92f, fabsf(x))};
    case SPRITE_SKIN_LAYERS:
        return (SpriteTexel){0.15f + 0.85f * ramp(-0.8f, -0.4f, x) * (0.8f + 0.2f * ragged),
                             ramp(0.6f, 0, x + 0.5f * ragged) *
                                 ramp(0.8f, 0.2f, noise(0, y, 0.3f, 2))};
    case SPRITE_DROP:
        return drop_texel(x, y, radius);
    case SPRITE_CROWN:
        return crown_texel(x, y);
    case SPRITE_CLOUD:
        return (SpriteTexel){
            0.8f + 0.14f * ragged,
            ramp(0.1f, 1, glm_clamp_zo(1 - radius * radius) * (0.8f + 0.45f * ragged))};
    default:
        return (SpriteTexel){1, ramp(1, 0, fabsf(y)) * ramp(-1, 0.8f, x) * ramp(1, 0.9f, x)};
    }
}

BatchTexture *art_sprites(Batcher *batcher) {
    enum { SIDE = SPRITE_SIDE * SPRITES_ALONG };
    const float half = SPRITE_SIDE / 2.0f, reach = half - SPRITE_MARGIN;
    bool is_new = false;
    BatchTexture *image = batcher_own_texture(batcher, KEY_OF_SPRITES, SIDE, &is_new);
    for (int pixel = 0; is_new && pixel < SIDE * SIDE; pixel++) {
        int column = pixel % SIDE, row = pixel / SIDE;
        int sprite = row / SPRITE_SIDE * SPRITES_ALONG + column / SPRITE_SIDE;
        if (sprite >= SPRITE_COUNT) continue;
        SpriteTexel ink = sprite_texel(
            (Sprite)sprite, glm_clamp(((float)(column % SPRITE_SIDE) + 0.5f - half) / reach, -1, 1),
            glm_clamp(((float)(row % SPRITE_SIDE) + 0.5f - half) / reach, -1, 1));
        art_encode(glms_vec3_fill(ink.shade), ink.alpha, image->pixels + 4 * (size_t)pixel);
    }
    return image;
}

/// Noise on a torus, so that it repeats over the unit square.
static float tile_noise(float u, float v, float size) {
    float ring = 1 + 0.5f * cosf(2 * PI * v);
    return surface_noise(
        v3(ring * cosf(2 * PI * u), ring * sinf(2 * PI * u), 0.8f * sinf(2 * PI * v)), size);
}

/// The patterns in every tissue's tile. Noise is slow, so it is made once.
typedef struct TissueNoise {
    struct FleshTexel {
        float meat, fat, blood; ///< How much it has of each of these colours.
    } flesh[TILE_TEXELS];
    uint16_t palette_entries[3]
                            [TILE_TEXELS]; ///< For bone, marrow and an organ; see `paint_innard`.
} TissueNoise;

/// `film` is from 0 to 1, and `fine` from -1 to 1.
static uint16_t palette_entry(float film, float fine) {
    return (uint16_t)(lroundf(sqrtf(film) * (FILM_LEVELS - 1)) * GRAIN_LEVELS +
                      lroundf(glm_clamp_zo((fine + 1) / 2) * (GRAIN_LEVELS - 1)));
}

static void make_tissue_noise(Batcher *batcher) {
    batcher->tissue_noise = MEMORY_NEW(batcher->allocator, TissueNoise, 1);
    batcher->failed |= !batcher->tissue_noise;
    for (int pixel = 0; batcher->tissue_noise && pixel < TILE_SIDE * TILE_SIDE; pixel++) {
        int column = pixel % TILE_SIDE, row = pixel / TILE_SIDE;
        float u = (float)column / TILE_SIDE, v = (float)row / TILE_SIDE;
        float broad = tile_noise(u, v, 0.6f), bundles = tile_noise(u, v, 0.3f);
        float fine = tile_noise(u, v, 0.1f), seam = ramp(0.12f, 0, fabsf(bundles + 0.2f * fine));
        float film = ramp(-0.3f, 0.6f, broad + 0.4f * fine);
        // Fat, or else dark blood, lies in the seams between bundles of muscle.
        float between = 0.8f * seam, fat = ramp(0.1f, 0.4f, broad);
        float blood = glm_lerp(0.8f + 0.5f * fine + 0.3f * bundles, 0.15f * (1 - fat), between);
        TissueNoise *tile = batcher->tissue_noise;
        tile->flesh[pixel] = (struct FleshTexel){1 - between, between * fat, blood};
        tile->palette_entries[0][pixel] = palette_entry(film, fine);
        tile->palette_entries[1][pixel] = palette_entry(ramp(-0.7f, 0.4f, fine), fine);
        tile->palette_entries[2][pixel] = palette_entry(0.25f + 0.75f * fmaxf(film, seam), fine);
    }
}

static void paint_flesh(const TissueNoise *noise, Vec3 blood, uint8_t *pixels) {
    const Float4 meat = _mm_setr_ps(0.02f, 0.008f, 0.007f, 0),
                 fat = _mm_setr_ps(0.42f, 0.22f, 0.17f, 0);
    const Float4 dye = float4_from_v3(blood, 0), opaque = _mm_setr_ps(0, 0, 0, 1);
    for (size_t i = 0; i < TILE_TEXELS; i++) {
        struct FleshTexel texel = noise->flesh[i];
        art_encode_squares((meat * texel.meat + fat * texel.fat) + (dye * texel.blood + opaque),
                           pixels + 4 * i);
    }
}

/// Bone, marrow or an organ, under a film of blood. A body has a dozen of these, so each texel is
/// looked up in a palette of the film's cover by the grain's shade.
static void paint_innard(const TissueNoise *noise, const GoreMaterial *material, Vec3 blood,
                         uint8_t *pixels) {
    uint8_t palette[FILM_LEVELS * GRAIN_LEVELS][4];
    for (int i = 0; i < COUNT_OF(palette); i++) {
        int film = i / GRAIN_LEVELS, grain = i % GRAIN_LEVELS;
        float fine = 2 * (float)grain / (GRAIN_LEVELS - 1) - 1;
        Vec3 own = v3_scale(color_of(material->color), 0.62f + 0.12f * fine);
        art_encode(
            v3_lerp(own, v3_scale(blood, 0.7f), thickest_film * (float)film / (FILM_LEVELS - 1)), 1,
            palette[i]);
    }
    int kind = material->surface == GORE_SURFACE_MARROW  ? 1
               : material->surface == GORE_SURFACE_ORGAN ? 2
                                                         : 0;
    for (size_t i = 0; i < TILE_TEXELS; i++)
        memcpy(pixels + 4 * i, palette[noise->palette_entries[kind][i]], sizeof *palette);
}

void art_prepare(Batcher *batcher) {
    if (!batcher->tissue_noise) make_tissue_noise(batcher);
}

BatchTexture *art_white(Batcher *batcher) {
    bool is_new = false;
    BatchTexture *white = batcher_own_texture(batcher, KEY_OF_WHITE, 1, &is_new);
    if (is_new) art_encode(v3(1, 1, 1), 1, white->pixels);
    return white;
}

BatchTexture *art_for_material(Batcher *batcher, const GoreMaterial *material, Vec3 blood) {
    bool is_new = false;
    if (surface_is_tissue(material->surface)) {
        uint64_t key = HASH(material->color, HASH(blood, material->surface));
        BatchTexture *tile = batcher_own_texture(batcher, key, TILE_SIDE, &is_new);
        if (is_new && material->surface == GORE_SURFACE_FLESH) {
            paint_flesh(batcher->tissue_noise, blood, tile->pixels);
        } else if (is_new) {
            paint_innard(batcher->tissue_noise, material, blood, tile->pixels);
        }
        return tile;
    }
    if (material->color_texture) return batcher_model_texture(batcher, material->color_texture);
    return art_white(batcher);
}
