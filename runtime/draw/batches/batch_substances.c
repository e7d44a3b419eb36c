// The tiles of substances other than flesh: simpler cousins of the renderer's patterns. A tile is
// four features across, and the numbers are artwork.
#include "draw/batches/batcher.h"

enum { SIDE = 128, FEATURES_ACROSS = 4 };

const GoreSubstanceLayer *item_layer(const GoreDrawItem *item, const GoreMaterial *material) {
    const GoreSubstance *substance = item->substance;
    if (!substance || substance->is_flesh) return NULL;
    switch (material->surface) {
    case GORE_SURFACE_FLESH:
        return &substance->layers[substance->layer_count - 1];
    case GORE_SURFACE_BONE:
    case GORE_SURFACE_MARROW:
        return substance->bone.pattern == GORE_PATTERN_BONE ? NULL : &substance->bone;
    case GORE_SURFACE_ORGAN:
        return substance->organ.pattern == GORE_PATTERN_ORGAN ? NULL : &substance->organ;
    default:
        return material == substance->skin ? substance->layers : NULL;
    }
}

float layer_tile_size(const GoreSubstanceLayer *layer) {
    return layer->texture ? layer->size : FEATURES_ACROSS * layer->size;
}

Vec3 layer_color(const GoreSubstanceLayer *layer, Vec3 blood) {
    return v3_lerp(color_of(layer->color), blood, layer->blood);
}

/// From 0 to 1, and the same in every repeat of a tile that is `period` cells across.
static float cell_random(int x, int y, int period, uint32_t salt) {
    uint32_t mixed = (uint32_t)((x + period) % period) * 0x9E3779B1U ^
                     ((uint32_t)((y + period) % period) + salt * 64) * 0x85EBCA77U;
    mixed = (mixed ^ mixed >> 15U) * 0xC2B2AE3DU;
    return (float)(mixed >> 16U) / 65536;
}

/// Worley noise: the distances to the two nearest of some scattered points, and the nearest's
/// shade.
typedef struct Cell {
    float nearest, second, shade;
} Cell;

static Cell cell_at(float x, float y) {
    Cell cell = {9, 9, 0};
    for (int i = 0; i < 9; i++) {
        int column = (int)x + i % 3 - 1, row = (int)y + i / 3 - 1;
        float across = (float)column + cell_random(column, row, FEATURES_ACROSS, 1) - x,
              along = (float)row + cell_random(column, row, FEATURES_ACROSS, 2) - y;
        float distance = sqrtf(across * across + along * along);
        cell.second = glm_clamp(distance, cell.nearest, cell.second);
        if (distance >= cell.nearest) continue;
        cell.nearest = distance;
        cell.shade = cell_random(column, row, FEATURES_ACROSS, 3);
    }
    return cell;
}

/// A frame of struts, with cables or a gear in each bay.
static Vec3 machinery_texel(Vec3 metal, Vec3 sleeve, float x, float y) {
    float across = x - floorf(x) - 0.5f, along = y - floorf(y) - 0.5f;
    if (fmaxf(fabsf(across), fabsf(along)) > 0.45f) return v3_scale(metal, 0.55f);
    if (((int)x + (int)y) % 2) {
        float radius = hypotf(across, along), teeth = sinf(9 * atan2f(along, across)) > 0;
        bool is_gear = radius < 0.32f + 0.1f * teeth && fabsf(radius - 0.15f) > 0.04f;
        return is_gear ? glms_vec3_mul(metal, v3(1.25f, 0.85f, 0.35f)) : v3_scale(metal, 0.02f);
    }
    float column = roundf(3.4f * across), row = roundf(3.4f * along);
    float radius = hypotf(3.4f * across - column, 3.4f * along - row);
    if (radius < 0.2f) return v3(0.8f, 0.36f, 0.14f);
    if (radius > 0.46f) return v3_scale(metal, 0.02f);
    return (int)(column + row + 2) % 2 ? sleeve : v3(sleeve.z, 4 * sleeve.y, sleeve.x);
}

static Vec3 layer_texel(const GoreSubstanceLayer *layer, Vec3 color, float x, float y) {
    Vec3 accent = color_of(layer->accent);
    if (layer->pattern == GORE_PATTERN_MACHINERY) return machinery_texel(color, accent, x, y);
    if (layer->pattern == GORE_PATTERN_PLATING)
        return fminf(x - floorf(x), y - floorf(y)) < 0.05f ? accent : color;
    if (layer->pattern == GORE_PATTERN_PLAIN || layer->pattern == GORE_PATTERN_HOLLOW) return color;
    Cell cell = cell_at(x, y);
    if (layer->pattern == GORE_PATTERN_SPONGE || layer->pattern == GORE_PATTERN_GEL)
        return v3_lerp(accent, color,
                       glm_smoothstep(0.1f, 0.15f + 0.25f * cell.shade, cell.nearest));
    return v3_lerp(accent, v3_scale(color, 0.6f + 0.6f * cell.shade),
                   glm_smoothstep(0, 0.07f, cell.second - cell.nearest));
}

BatchTexture *art_for_layer(Batcher *batcher, const GoreSubstanceLayer *layer, Vec3 blood) {
    if (layer->texture) return batcher_model_texture(batcher, layer->texture);
    Vec3 color = layer_color(layer, blood);
    bool is_new = false;
    BatchTexture *tile = batcher_own_texture(
        batcher, HASH(color, HASH(layer->accent, layer->pattern)), SIDE, &is_new);
    for (int pixel = 0; is_new && pixel < SIDE * SIDE; pixel++) {
        int column = pixel % SIDE, row = pixel / SIDE;
        Vec3 texel = layer_texel(layer, color, (float)column * FEATURES_ACROSS / SIDE,
                                 (float)row * FEATURES_ACROSS / SIDE);
        float grain = 0.85f + 0.3f * cell_random(column, row, SIDE, 4);
        art_encode(v3_scale(texel, grain), 1, tile->pixels + 4 * (size_t)pixel);
    }
    return tile;
}
