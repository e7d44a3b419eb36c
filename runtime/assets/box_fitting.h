// Approximating a mesh by a few oriented boxes, so that physics can throw it about.
#pragma once

#include "base/arena.h"
#include "physics/hull.h"
#include "physics/physics.h"

#include <gore/mesh.h>

typedef struct FittedShape {
    Rigid center; ///< The centre of mass and the principal axes, in the mesh's space.
    ChildBox boxes[COMPOUND_MAX_BOXES]; ///< Relative to `center`.
    int box_count;
    float ball_radius; ///< Above 0 if a sphere about `center` fits better than the boxes.
    float area;
    Hull hull; ///< In the mesh's space.
} FittedShape;

/// `mesh` has a triangle or more. The hull goes in `arena`. False if memory ran out.
bool box_fitting_fit(Arena *arena, const GoreMesh *mesh, FittedShape *fitted);
