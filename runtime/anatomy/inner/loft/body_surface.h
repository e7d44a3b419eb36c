// The body's triangles without its accessories, labelled by part for ray casts.
#pragma once

#include "anatomy/anatomy.h"
#include "base/math.h"

typedef uint64_t PartMask; ///< Bit i stands for part i.

/// NO_PART gives an empty mask.
static inline PartMask part_mask(int part) {
    return part == NO_PART ? 0 : (PartMask)1 << part;
}

typedef struct BodySurface {
    const Anatomy *anatomy;
    Vec3 *positions;
    PartMask *triangle_parts; ///< The parts that move each triangle; none for an accessory.
    int triangle_count;
} BodySurface;

/// False if memory ran out.
bool body_surface_build(Arena *arena, const Anatomy *anatomy, BodySurface *skin);
/// How far a ray goes before it leaves the flesh of `parts`, ignoring the first `skip` metres;
/// INFINITY if it never does.
float body_surface_exit_distance(const BodySurface *skin, PartMask parts, Vec3 origin,
                                 Vec3 direction, float skip);
