// Painting into the stain map, and the drying of what is painted.
#pragma once

#include "effects/surface/stain_map.h"

/// A line with round ends, in the space of a body.
typedef struct Stroke {
    Vec3 from, to;
    float from_radius, to_radius;
    float thickness; ///< From 0, a film that can be seen through, to 1.
} Stroke;

/// Paints on the face that `spot` is on.
void stain_stroke(StainMap *map, const Spot *spot, Stroke stroke, Vec3 color);
/// From 0 to 1, how thick the blood at a spot is, and how wet; both 0 where it is clean.
typedef struct StainSample {
    float thickness, wetness;
    Vec3 color;
} StainSample;
StainSample stain_sample(const StainMap *map, const Spot *spot);

/// Takes this share of full wetness from thin blood. Call it once in each step.
void stain_dry(StainMap *map, float share);

// For brushes of other shapes

/// Called with the part of a box that is in `patch`, in the patch's own texels. `origin` is where
/// its first texel is on the face.
typedef void PatchPainter(Patch *patch, TexelBox box, const int origin[2], const void *brush);
/// Wets and colours the patches that hold `box`, and has `paint` shape the blood in each.
void stain_paint(StainMap *map, const Spot *spot, TexelBox box, Vec3 color, PatchPainter *paint,
                 const void *brush);
/// See GoreBloodPatch.shape. The reach is in texels, to each side of the outline.
enum { OUTLINE_LEVEL = 128, OUTLINE_PER_TEXEL = 64, OUTLINE_REACH = 2 };

/// Adds blood whose outline is `inside` texels beyond this texel's middle, or less than the reach
/// short of it. `thickness` is a byte.
static inline void patch_cover(Patch *patch, int x, int y, float inside, int thickness) {
    ShapeTexel *texel = &patch->shape[y][x];
    int outline = (int)(OUTLINE_LEVEL + OUTLINE_PER_TEXEL * inside);
    // The margin is half a cell, so this is the nearest node.
    if (outline >= OUTLINE_LEVEL)
        patch->colors[y / CELL_TEXELS][x / CELL_TEXELS] = patch->paint;
    else
        thickness = thickness * outline / OUTLINE_LEVEL;
    if (outline > UINT8_MAX) outline = UINT8_MAX;
    if (thickness > texel->thickness) texel->thickness = (uint8_t)thickness;
    if (outline <= texel->outline) return;
    patch->coverage += outline - texel->outline;
    texel->outline = (uint8_t)outline;
}
