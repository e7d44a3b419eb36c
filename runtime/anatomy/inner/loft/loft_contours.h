// Outlines of the skin in a loft's planes, and rays cast within them.
#pragma once

#include "anatomy/inner/loft/loft.h"
#include "base/array.h"

/// A triangle's trace in a plane. The flesh is on its left.
typedef struct Segment {
    vec2s from, to;
    int triangle;
} Segment;

typedef ARRAY(Segment) SectionContour;

/// Fills one empty outline for each station. False if memory ran out.
bool loft_find_contours(const GoreAllocator *allocator, const Loft *loft, const BodySurface *skin,
                        PartMask parts, SectionContour *contours);

/// What a ray from inside the flesh meets. Characters are overlapping shells, so the first surface
/// may lie within another part, and the last may be a hat or a skirt.
typedef struct SpokeHit {
    bool enclosed;
    float inner;  ///< To the first surface that it leaves.
    float outer;  ///< To open air.
    int triangle; ///< The one at `inner`.
} SpokeHit;

/// Casts every spoke from `center`, and returns how many were enclosed.
int contour_cast_spokes(const SectionContour *contour, const Loft *loft, vec2s center,
                        bool has_mouth, SpokeHit *hits);
