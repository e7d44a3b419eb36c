// Affine matrices as files have them: at any scale, mirrored, or flattened to nothing.
#pragma once

#include "base/math.h"

/// The determinant of the part that turns and scales. It is negative for a mirror.
double affine_determinant(const Mat4 *m);
/// The factor by which it changes lengths, on average.
float affine_scale(const Mat4 *m);
/// False, with the identity as `inverse`, if `m` flattens space or its inverse is not finite.
bool affine_invert(const Mat4 *m, Mat4 *inverse);
/// The unit normal of a surface after `m` has moved it.
Vec3 affine_normal(const Mat4 *m, Vec3 normal);
