#include "effects/surface/stain_brush.h"

enum { OUTLINE_LEVEL = 128, OUTLINE_PER_TEXEL = 64, OUTLINE_REACH = 2 };
/// Blood at least this thick dries three times as slowly.
enum { THICK_BLOOD = 235, THICK_DRYING_ROUNDS = 3 };

static int least(int a, int b) {
    return a < b ? a : b;
}

static int greatest(int a, int b) {
    return a > b ? a : b;
}

void patch_cover(Patch *patch, int x, int y, float inside, float thickness) {
    if (inside <= -OUTLINE_REACH) return;
    ShapeTexel *texel = &patch->shape[y][x];
    int outline = (int)fminf(OUTLINE_LEVEL + OUTLINE_PER_TEXEL * inside, UINT8_MAX);
    int amount = (int)(UINT8_MAX * thickness * glm_clamp_zo(1 + inside / OUTLINE_REACH));
    texel->thickness = (uint8_t)greatest(texel->thickness, amount);
    // The margin is half a cell, so this is the nearest node.
    if (inside > 0) patch->colors[y / CELL_TEXELS][x / CELL_TEXELS] = patch->dye;
    if (outline <= texel->outline) return;
    patch->ink += outline - texel->outline;
    texel->outline = (uint8_t)outline;
    if (inside < -1) return;
    TexelBox *box = &patch->painted;
    *box = (TexelBox){{least(box->low[0], x), least(box->low[1], y)},
                      {greatest(box->high[0], x), greatest(box->high[1], y)}};
}

static ShapeTexel texel_at_node(const Patch *patch, int x, int y) {
    return patch->shape[PATCH_MARGIN + y * CELL_TEXELS][PATCH_MARGIN + x * CELL_TEXELS];
}

/// Dyes the nodes that filtering mixes into the box, apart from those under older blood.
static void wet_nodes(Patch *patch, TexelBox box, const int origin[2], Vec3 color) {
    int first[2], last[2];
    uint8_t bytes[3];
    for (int i = 0; i < 2; i++) {
        int start = origin[i] + PATCH_MARGIN;
        first[i] = greatest(divide_down(box.low[i] + 1 - start, CELL_TEXELS), 0);
        last[i] = least(divide_down(box.high[i] - 1 - start, CELL_TEXELS) + 1, PATCH_CELLS);
    }
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)(UINT8_MAX * sqrtf(glm_clamp_zo(color.raw[i])));
    patch->dye = (ColorNode){{bytes[0], bytes[1], bytes[2]}, UINT8_MAX};
    for (int y = first[1]; y <= last[1]; y++)
        for (int x = first[0]; x <= last[0]; x++)
            if (texel_at_node(patch, x, y).outline < OUTLINE_LEVEL)
                patch->colors[y][x] = patch->dye;
    patch->wet = patch->colors_changed = patch->shape_changed = true;
}

static void paint_patch(StainMap *map, PatchKey key, TexelBox box, Vec3 color, PatchPainter *paint,
                        const void *brush) {
    Patch *patch = stain_map_claim(map, key);
    if (!patch) return;
    const int origin[2] = {key.x * PATCH_SPAN - PATCH_MARGIN, key.y * PATCH_SPAN - PATCH_MARGIN};
    wet_nodes(patch, box, origin, color);
    for (int i = 0; i < 2; i++) {
        box.low[i] = greatest(box.low[i] - origin[i], 0);
        box.high[i] = least(box.high[i] - origin[i], PATCH_TEXELS - 1);
    }
    paint(patch, box, origin, brush);
}

void stain_paint(StainMap *map, const Spot *spot, TexelBox box, Vec3 color, PatchPainter *paint,
                 const void *brush) {
    const Carrier *carrier = spot_carrier(map, spot);
    int first[2], last[2], widest = 0;
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(spot->face, i);
        first[i] = greatest(divide_down(box.low[i], PATCH_SPAN),
                            (int)floorf(carrier->bounds.low.raw[axis] / PATCH_SIZE));
        last[i] = least(divide_down(box.high[i], PATCH_SPAN),
                        (int)floorf(carrier->bounds.high.raw[axis] / PATCH_SIZE));
        widest = greatest(widest, box.high[i] - box.low[i]);
    }
    float depth = spot->point.raw[spot->face / 2], facing = spot->normal.raw[spot->face / 2];
    float slope = sqrtf(fmaxf(1 / (facing * facing) - 1, 0));
    float reach = TEXEL_SIZE * (1 + slope * (float)widest);
    int last_layer = carrier_layer(carrier, depth + reach);
    for (int layer = carrier_layer(carrier, depth - reach); layer <= last_layer; layer++)
        for (int y = first[1]; y <= last[1]; y++)
            for (int x = first[0]; x <= last[0]; x++)
                paint_patch(map, (PatchKey){spot->carrier, spot->face, x, y, layer}, box, color,
                            paint, brush);
}

/// A stroke on a face, in texels.
typedef struct FlatStroke {
    float from[2], run[2];
    float radius, widening, thickness;
} FlatStroke;

static void paint_stroke(Patch *patch, TexelBox box, const int origin[2], const void *brush) {
    const FlatStroke *stroke = brush;
    const float *run = stroke->run;
    float per_length = 1 / (run[0] * run[0] + run[1] * run[1] + 1e-6f);
    for (int y = box.low[1]; y <= box.high[1]; y++)
        for (int x = box.low[0]; x <= box.high[0]; x++) {
            float across = (float)(origin[0] + x) + 0.5f - stroke->from[0];
            float along = (float)(origin[1] + y) + 0.5f - stroke->from[1];
            float share = glm_clamp_zo((across * run[0] + along * run[1]) * per_length);
            across -= share * run[0];
            along -= share * run[1];
            float radius = stroke->radius + share * stroke->widening;
            patch_cover(patch, x, y, radius - sqrtf(across * across + along * along),
                        stroke->thickness);
        }
}

void stain_stroke(StainMap *map, const Spot *spot, Stroke stroke, Vec3 color) {
    FlatStroke flat = {.radius = stroke.from_radius / TEXEL_SIZE,
                       .widening = (stroke.to_radius - stroke.from_radius) / TEXEL_SIZE,
                       .thickness = stroke.thickness};
    float reach = fmaxf(stroke.from_radius, stroke.to_radius) / TEXEL_SIZE + OUTLINE_REACH;
    TexelBox box;
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(spot->face, i);
        float from = stroke.from.raw[axis] / TEXEL_SIZE, to = stroke.to.raw[axis] / TEXEL_SIZE;
        flat.from[i] = from;
        flat.run[i] = to - from;
        box.low[i] = (int)floorf(fminf(from, to) - reach);
        box.high[i] = (int)floorf(fmaxf(from, to) + reach);
    }
    stain_paint(map, spot, box, color, paint_stroke, &flat);
}

StainSample stain_sample(const StainMap *map, const Spot *spot) {
    int place[2];
    const Patch *patch = stain_map_find(map, spot_key(map, spot, place));
    if (!patch) return (StainSample){0};
    ShapeTexel texel = patch->shape[place[1] + PATCH_MARGIN][place[0] + PATCH_MARGIN];
    if (texel.outline < OUTLINE_LEVEL) return (StainSample){0};
    ColorNode node = patch->colors[(place[1] + CELL_TEXELS / 2) / CELL_TEXELS]
                                  [(place[0] + CELL_TEXELS / 2) / CELL_TEXELS];
    Vec3 root = v3_scale(v3(node.color[0], node.color[1], node.color[2]), 1.0f / UINT8_MAX);
    return (StainSample){(float)texel.thickness / UINT8_MAX, (float)node.wetness / UINT8_MAX,
                         glms_vec3_mul(root, root)};
}

static void dry_patch(Patch *patch, bool thick_too) {
    patch->wet = false;
    patch->colors_changed = true;
    for (int y = 0; y < PATCH_NODES; y++)
        for (int x = 0; x < PATCH_NODES; x++) {
            uint8_t *wetness = &patch->colors[y][x].wetness;
            if (*wetness == 0) continue;
            *wetness -= thick_too || texel_at_node(patch, x, y).thickness < THICK_BLOOD;
            patch->wet = true;
        }
}

void stain_dry(StainMap *map, int64_t round) {
    for (int slot = 0; slot < map->patches.count; slot++) {
        Patch *patch = map->patches.items[slot];
        if (patch->wet) dry_patch(patch, round % THICK_DRYING_ROUNDS == 0);
    }
}
