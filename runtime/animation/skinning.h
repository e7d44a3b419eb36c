// Linear-blend skinning on the CPU.
#pragma once

#include "base/math_types.h"

#include <gore/mesh.h>

/// Stands in for the squared length of a normal that a collapsed bone has scaled to nothing.
static const float smallest_length_squared = 1e-30f;

/// Both paths give the same bits.
typedef enum SkinningPath { SKINNING_PORTABLE, SKINNING_AVX2 } SkinningPath;

/// The fastest path that this processor runs.
SkinningPath skinning_best_path(void);

/// Poses `count` vertices. Normals come out unit length; `normals` may be null.
void skin_vertices(SkinningPath path, const GoreVertex *vertices, uint32_t count, const Mat4 *skin,
                   Vec3 *positions, Vec3 *normals);

/// The blend of skin matrices that moves one vertex.
Mat4 skin_blend(const GoreVertex *vertex, const Mat4 *skin);
