// A body made of plain solids, with a hand-made anatomy: a chain of one-bone parts up the Y axis.
#pragma once

#include "anatomy/flesh.h"
#include "base/array.h"

enum { EFFIGY_MAX_PARTS = 4 };

/// It must not move once started.
typedef struct Effigy {
    ARRAY(GoreVertex) vertices;
    ARRAY(uint32_t) indices;
    float part_length;
    int rigid_bone; ///< Shapes that are added follow this bone alone; -1 to blend across joints.
    Bone bones[EFFIGY_MAX_PARTS];
    int bone_parts[EFFIGY_MAX_PARTS];
    Part parts[EFFIGY_MAX_PARTS];
    BoneHull hulls[EFFIGY_MAX_PARTS];
    Section section;
    Anatomy anatomy;
    Innards innards;
    SlicedModel *model;
    Mat4 bind_skin[EFFIGY_MAX_PARTS];
    Arena scratch;
} Effigy;

/// Part i runs from y = i * part_length, and weighs 10 kg.
void effigy_start(Effigy *effigy, int part_count, float part_length);
/// Sweeps an outline of (x, z) pairs, counter-clockwise from above, from `bottom` to `top`. It has
/// a texture seam up one side. With `closed`, fans about the outline's mean close its ends.
void effigy_add_prism(Effigy *effigy, const float (*outline)[2], int count, float bottom, float top,
                      int rings, bool closed);
void effigy_add_box(Effigy *effigy, Vec3 low, Vec3 high);
/// A ring about an upright axis.
void effigy_add_torus(Effigy *effigy, Vec3 center, float radius, float thickness);
/// Reverses the triangles from `first_index` on.
void effigy_turn_inside_out(Effigy *effigy, int first_index);
/// Fills in the anatomy and slices it. Returns the whole body.
const Flesh *effigy_finish(Effigy *effigy);
/// Bends each joint by its rotation.
void effigy_pose(const Effigy *effigy, const Quat *rotations, Mat4 *skin);
void effigy_free(Effigy *effigy);
