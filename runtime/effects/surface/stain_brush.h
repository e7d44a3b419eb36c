// Painting into the stain map, and the drying of what is painted.
#pragma once

#include "base/float4.h"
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

_Static_assert(CELL_TEXELS == 4 && sizeof(ShapeTexel) == 4, "a cell's row of texels is one vector");

/// Adds blood to the four texels from `x`, which is a multiple of 4, where `mask` has all its bits.
/// Its outline is `inside` texels beyond each one's middle, or less than the reach short of it.
/// `thickness` holds bytes, each in 32 bits.
static inline void patch_cover(Patch *patch, int x, int y, Float4 mask, Float4 inside,
                               __m128i thickness) {
    Float4 level = _mm_and_ps(
        mask, _mm_min_ps(OUTLINE_LEVEL + OUTLINE_PER_TEXEL * inside, _mm_set1_ps(UINT8_MAX)));
    // The margin is half a cell, so this is the nearest node.
    if (float4_less(level, _mm_set1_ps(OUTLINE_LEVEL)) != 0xF)
        patch->colors[y / CELL_TEXELS][x / CELL_TEXELS] = patch->paint;
    // Outside the outline, thickness fades with it: it is multiplied by outline / OUTLINE_LEVEL.
    __m128i outline = _mm_cvttps_epi32(level), old;
    thickness = _mm_srli_epi32(
        _mm_mullo_epi16(thickness, _mm_min_epi16(outline, _mm_set1_epi32(OUTLINE_LEVEL))), 7);
    memcpy(&old, &patch->shape[y][x], sizeof old);
    __m128i texels = _mm_max_epu8(old, _mm_or_si128(outline, _mm_slli_epi32(thickness, 8)));
    memcpy(&patch->shape[y][x], &texels, sizeof texels);
    __m128i gains = _mm_sad_epu8(_mm_subs_epu8(outline, old), _mm_setzero_si128());
    patch->coverage += _mm_cvtsi128_si32(gains) + _mm_extract_epi16(gains, 4);
}
