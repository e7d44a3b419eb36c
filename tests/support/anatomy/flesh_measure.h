// Measures the surface that pieces show, from its posed triangles alone. Innards are left out.
#pragma once

#include "anatomy/flesh.h"
#include "base/random.h"

typedef struct FleshMeasure {
    double volume, skin_area, cap_area;
    double open_length; ///< Of edges that an odd number of triangles share, to the micrometre.
    Bounds bounds;
    float mass;
} FleshMeasure;

FleshMeasure measure_flesh(const Flesh *flesh, const Mat4 *skin);
/// The sum over the pieces.
FleshMeasure measure_parting(const Separation *separation, const Mat4 *skin);
double sliver_volume(const Separation *separation);

/// These fail the test if the operation fails. The cut is right through, along a plane.
Separation cut_along(const Flesh *flesh, const Mat4 *skin, Vec3 point, Vec3 normal, Arena *scratch);
Separation sever_slices(const Flesh *flesh, SliceMask slices, bool shatter, Arena *scratch);
void destroy_pieces(const Separation *separation);

/// Fails unless the parts form one tree with the piece's mass, each with a hull and a shape.
void expect_sound_parts(const Flesh *flesh, const Anatomy *anatomy);

Vec3 random_unit_vector(Random *random);
