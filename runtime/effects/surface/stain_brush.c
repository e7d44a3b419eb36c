#include "effects/surface/stain_brush.h"

/// Blood at least this thick dries three times as slowly.
enum { THICK_BLOOD = 235, THICK_SLOWNESS = 3 };
/// Patches dry in turns: each once in so many steps, or less often if there are very many.
enum { DRYING_TURNS = 20, MOST_DRIED_IN_A_STEP = 64 };

static int least(int a, int b) {
    return a < b ? a : b;
}

static int greatest(int a, int b) {
    return a > b ? a : b;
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
    patch->paint = (ColorNode){{bytes[0], bytes[1], bytes[2]}, UINT8_MAX};
    for (int y = first[1]; y <= last[1]; y++)
        for (int x = first[0]; x <= last[0]; x++)
            if (texel_at_node(patch, x, y).outline < OUTLINE_LEVEL)
                patch->colors[y][x] = patch->paint;
    patch->wet = patch->colors_changed = patch->shape_changed = true;
}

static void paint_patch(StainMap *map, PatchKey key, TexelBox box, Vec3 color, PatchPainter *paint,
                        const void *brush) {
    Patch *patch = stain_map_claim(map, key);
    if (!patch) return;
    const int origin[2] = {key.x * PATCH_SPAN - PATCH_MARGIN, key.y * PATCH_SPAN - PATCH_MARGIN};
    // Most patches have left the cache since they were last painted.
    int column = greatest(box.low[0] - origin[0], 0),
        last_row = least(box.high[1] - origin[1], PATCH_TEXELS - 1);
    for (int row = greatest(box.low[1] - origin[1], 0); row <= last_row; row++)
        __builtin_prefetch(&patch->shape[row][column]);
    if (!patch->wet) patch->dryness = (int64_t)map->dryness;
    wet_nodes(patch, box, origin, color);
    for (int i = 0; i < 2; i++) {
        box.low[i] = greatest(box.low[i] - origin[i], 0);
        box.high[i] = least(box.high[i] - origin[i], PATCH_TEXELS - 1);
        patch->painted.low[i] = least(patch->painted.low[i], box.low[i] + 1);
        patch->painted.high[i] = greatest(patch->painted.high[i], box.high[i] - 1);
    }
    paint(patch, box, origin, brush);
}

void stain_paint(StainMap *map, const Spot *spot, TexelBox box, Vec3 color, PatchPainter *paint,
                 const void *brush) {
    const StainedBody *owner = spot_body(map, spot);
    int first[2], last[2], widest = 0;
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(spot->face, i);
        first[i] = greatest(divide_down(box.low[i], PATCH_SPAN),
                            (int)floorf(owner->bounds.low.raw[axis] / PATCH_SIZE));
        last[i] = least(divide_down(box.high[i], PATCH_SPAN),
                        (int)floorf(owner->bounds.high.raw[axis] / PATCH_SIZE));
        widest = greatest(widest, box.high[i] - box.low[i]);
    }
    float depth = spot->point.raw[spot->face / 2], facing = spot->normal.raw[spot->face / 2];
    float slope = sqrtf(glm_max(1 / (facing * facing) - 1, 0));
    float reach = TEXEL_SIZE * (1 + slope * (float)widest);
    int last_layer = body_layer(owner, depth + reach);
    for (int layer = body_layer(owner, depth - reach); layer <= last_layer; layer++)
        for (int y = first[1]; y <= last[1]; y++)
            for (int x = first[0]; x <= last[0]; x++)
                paint_patch(map, (PatchKey){spot->owner, spot->face, x, y, layer}, box, color,
                            paint, brush);
}

/// A stroke on a face, in texels.
typedef struct FlatStroke {
    float from[2], run[2];
    float radius, widening;
    int thickness; ///< A byte.
} FlatStroke;

/// A tapered capsule, by each texel's distance from its axis; four texels at a time.
static void paint_stroke(Patch *patch, TexelBox box, const int origin[2], const void *brush) {
    const FlatStroke stroke = *(const FlatStroke *)brush;
    const float *run = stroke.run;
    float per_length = 1 / (run[0] * run[0] + run[1] * run[1] + 1e-6f);
    float left = (float)origin[0] + 0.5f - stroke.from[0];
    // A row's texels that are within reach of the stroke's line are within `half` of where it
    // crosses.
    bool is_level = fabsf(run[1]) < 1;
    float slope = is_level ? 0 : run[0] / run[1];
    float widest = stroke.radius + glm_max(stroke.widening, 0) + OUTLINE_REACH;
    float half = is_level ? INFINITY : widest * sqrtf(1 + slope * slope);
    __m128i thickness = _mm_set1_epi32(stroke.thickness);
    for (int y = box.low[1]; y <= box.high[1]; y++) {
        float row = (float)(origin[1] + y) + 0.5f - stroke.from[1], middle = row * slope - left;
        int low = (int)glm_max(middle - half, (float)box.low[0]);
        int high = (int)glm_min(middle + half, (float)box.high[0]);
        for (int x = low - low % CELL_TEXELS; x <= high; x += CELL_TEXELS) {
            Float4 across = left + (_mm_setr_ps(0, 1, 2, 3) + (float)x);
            Float4 share = float4_clamp_zo((across * run[0] + row * run[1]) * per_length);
            Float4 along = row - share * run[1];
            across -= share * run[0];
            Float4 radius = stroke.radius + share * stroke.widening, reach = radius + OUTLINE_REACH;
            Float4 squared = across * across + along * along;
            patch_cover(patch, x, y, _mm_cmplt_ps(squared, reach * reach),
                        radius - _mm_sqrt_ps(squared), thickness);
        }
    }
}

void stain_stroke(StainMap *map, const Spot *spot, Stroke stroke, Vec3 color) {
    FlatStroke flat = {.radius = stroke.from_radius / TEXEL_SIZE,
                       .widening = (stroke.to_radius - stroke.from_radius) / TEXEL_SIZE,
                       .thickness = (int)(UINT8_MAX * glm_clamp_zo(stroke.thickness))};
    float end_radius = flat.radius + flat.widening;
    TexelBox box;
    for (int i = 0; i < 2; i++) {
        int axis = face_axis(spot->face, i);
        float from = stroke.from.raw[axis] / TEXEL_SIZE, to = stroke.to.raw[axis] / TEXEL_SIZE;
        flat.from[i] = from;
        flat.run[i] = to - from;
        box.low[i] =
            (int)floorf(glm_min(from - flat.radius, to - end_radius) + 0.5f) - OUTLINE_REACH;
        box.high[i] =
            (int)floorf(glm_max(from + flat.radius, to + end_radius) - 0.5f) + OUTLINE_REACH;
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

static void dry_patch(Patch *patch, int64_t dryness) {
    int thin_loss = (int)(dryness - patch->dryness);
    int thick_loss = (int)(dryness / THICK_SLOWNESS - patch->dryness / THICK_SLOWNESS);
    if (thin_loss == 0) return;
    patch->dryness = dryness;
    patch->wet = false;
    patch->colors_changed = true;
    for (int y = 0; y < PATCH_NODES; y++)
        for (int x = 0; x < PATCH_NODES; x++) {
            uint8_t *wetness = &patch->colors[y][x].wetness;
            if (*wetness == 0) continue;
            int loss = texel_at_node(patch, x, y).thickness < THICK_BLOOD ? thin_loss : thick_loss;
            *wetness = (uint8_t)greatest(*wetness - loss, 0);
            patch->wet = true;
        }
}

void stain_dry(StainMap *map, float share) {
    map->dryness += UINT8_MAX * share;
    int turns = greatest(DRYING_TURNS, map->patches.count / MOST_DRIED_IN_A_STEP);
    for (int slot = (int)(map->sim->step % turns); slot < map->patches.count; slot += turns) {
        Patch *patch = map->patches.items[slot];
        if (slot + 2 * turns < map->patches.count)
            __builtin_prefetch(&map->patches.items[slot + 2 * turns]->wet);
        if (patch->wet) dry_patch(patch, (int64_t)map->dryness);
    }
}
