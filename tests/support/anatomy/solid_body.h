// A body made of plain solids, with a hand-made anatomy: a chain of one-bone parts up the Y axis.
#pragma once

#include "anatomy/flesh.h"
#include "base/array.h"

enum { SOLID_BODY_MAX_PARTS = 4 };

/// It must not move once started.
typedef struct SolidBody {
    ARRAY(GoreVertex) vertices;
    ARRAY(uint32_t) indices;
    float part_length;
    int rigid_bone; ///< Shapes that are added follow this bone alone; -1 to blend across joints.
    Bone bones[SOLID_BODY_MAX_PARTS];
    int bone_parts[SOLID_BODY_MAX_PARTS];
    Part parts[SOLID_BODY_MAX_PARTS];
    BoneHull hulls[SOLID_BODY_MAX_PARTS];
    Section section;
    Anatomy anatomy;
    Innards innards;
    SlicedModel *model;
    Mat4 bind_skin[SOLID_BODY_MAX_PARTS];
    Arena scratch;
} SolidBody;

/// Part i runs from y = i * part_length, and weighs 10 kg.
void solid_body_start(SolidBody *solid, int part_count, float part_length);
/// Sweeps an outline of (x, z) pairs, counter-clockwise from above, from `bottom` to `top`. It has
/// a texture seam up one side. With `closed`, fans about the outline's mean close its ends.
void solid_body_add_prism(SolidBody *solid, const float (*outline)[2], int count, float bottom,
                          float top, int rings, bool closed);
void solid_body_add_box(SolidBody *solid, Vec3 low, Vec3 high);
/// A ring about an upright axis.
void solid_body_add_torus(SolidBody *solid, Vec3 center, float radius, float thickness);
/// Reverses the triangles from `first_index` on.
void solid_body_turn_inside_out(SolidBody *solid, int first_index);
/// Fills in the anatomy and slices it. Returns the whole body.
const Flesh *solid_body_finish(SolidBody *solid);
/// Bends each joint by its rotation.
void solid_body_pose(const SolidBody *solid, const Quat *rotations, Mat4 *skin);
void solid_body_free(SolidBody *solid);
