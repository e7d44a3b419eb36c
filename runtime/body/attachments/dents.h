// The marks that hits leave on armour, which stay when it falls off.
#pragma once

#include "base/arena.h"
#include "base/math_types.h"

#include <gore/mesh.h>

enum { MAX_DENTS = 12 };

/// In the space of the dented model.
typedef struct Dent {
    Vec3 point, normal;
    Vec3 along;   ///< Its longer radius.
    float radius; ///< Its shorter one.
    int bone;     ///< The one that moves it, if the model is skinned.
} Dent;

/// A ring of the latest.
typedef struct Dents {
    int count, next;
    Dent items[MAX_DENTS];
} Dents;

void dents_add(Dents *dents, Dent dent);

/// MAX_DENTS craters of radius 1 that face +Z, one after another, each on the bone of its number.
/// False if memory ran out.
bool dent_mesh_build(Arena *arena, GoreMesh *mesh);
/// The range that draws the first `count` of them.
GoreMeshRange dent_mesh_range(int count);
/// From a crater's space to the model's.
Mat4 dent_matrix(const Dent *dent);
