// The body without its props, arranged for measuring.
#pragma once

#include "anatomy/anatomy.h"
#include "base/math.h"

typedef uint64_t PartMask; ///< Bit i stands for part i.

/// NO_PART gives an empty mask.
static inline PartMask part_mask(int part) {
    return part == NO_PART ? 0 : (PartMask)1 << part;
}

typedef struct Skin {
    const Anatomy *anatomy;
    Vec3 *positions;
    PartMask *triangle_parts; ///< The parts that move each triangle; none for a prop.
    int triangle_count;
} Skin;

/// False if memory ran out.
bool skin_prepare(Arena *arena, const Anatomy *anatomy, Skin *skin);
/// How far a ray goes before it leaves the flesh of `parts`, ignoring the first `skip` metres;
/// INFINITY if it never does.
float skin_distance_to_exit(const Skin *skin, PartMask parts, Vec3 origin, Vec3 direction,
                            float skip);
