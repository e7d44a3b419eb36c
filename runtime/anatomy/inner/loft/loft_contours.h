// Outlines of the skin in a sleeve's planes, and rays cast within them.
#pragma once

#include "anatomy/inner/loft/loft.h"
#include "base/array.h"

/// A triangle's trace in a plane. The flesh is on its left.
typedef struct Trace {
    vec2s from, to;
    int triangle;
} Trace;

typedef ARRAY(Trace) Outline;

/// Fills one empty outline for each station. False if memory ran out.
bool sleeve_slice(const GoreAllocator *allocator, const Sleeve *sleeve, const Skin *skin,
                  PartMask parts, Outline *outlines);

/// What a ray from inside the flesh meets. Characters are overlapping shells, so the first surface
/// may lie within another part, and the last may be a hat or a skirt.
typedef struct Sounding {
    bool enclosed;
    float inner;  ///< To the first surface that it leaves.
    float outer;  ///< To open air.
    int triangle; ///< The one at `inner`.
} Sounding;

/// Casts every spoke from `center`, and returns how many were enclosed.
int outline_sound(const Outline *outline, const Sleeve *sleeve, vec2s center, bool has_mouth,
                  Sounding *soundings);
