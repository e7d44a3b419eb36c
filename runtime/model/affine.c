#include "model/affine.h"

// Doubles, because the cube of a quantised mesh's scale is near the end of a float's range.

static double cofactor(const Mat4 *m, int column, int row) {
    int c1 = (column + 1) % 3, c2 = (column + 2) % 3, r1 = (row + 1) % 3, r2 = (row + 2) % 3;
    return (double)m->raw[c1][r1] * m->raw[c2][r2] - (double)m->raw[c1][r2] * m->raw[c2][r1];
}

double affine_determinant(const Mat4 *m) {
    return m->m00 * cofactor(m, 0, 0) + m->m01 * cofactor(m, 0, 1) + m->m02 * cofactor(m, 0, 2);
}

float affine_scale(const Mat4 *m) {
    return (float)cbrt(fabs(affine_determinant(m)));
}

// The inverse of the 3x3 part is its adjugate over its determinant; the translation follows.
bool affine_invert(const Mat4 *m, Mat4 *inverse) {
    const double largest_element = 1e12;
    double determinant = affine_determinant(m);
    Mat4 result = m4_identity();
    bool usable = determinant != 0;
    for (int row = 0; usable && row < 3; row++) {
        double line[4] = {0};
        for (int column = 0; column < 3; column++) {
            line[column] = cofactor(m, row, column) / determinant;
            line[3] -= line[column] * m->raw[3][column];
        }
        for (int column = 0; usable && column < 4; column++) {
            usable = fabs(line[column]) <= largest_element;
            if (usable) result.raw[column][row] = (float)line[column];
        }
    }
    *inverse = usable ? result : m4_identity();
    return usable;
}

// Normals transform by the inverse transpose, which is the cofactor matrix up to a factor.
Vec3 affine_normal(const Mat4 *m, Vec3 normal) {
    double transformed[3] = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            transformed[row] += cofactor(m, column, row) * normal.raw[column];
        }
    }
    double length = sqrt(transformed[0] * transformed[0] + transformed[1] * transformed[1] +
                         transformed[2] * transformed[2]);
    if (!(length > 0 && isfinite(length))) return normal;
    length = copysign(length, affine_determinant(m));
    return v3((float)(transformed[0] / length), (float)(transformed[1] / length),
              (float)(transformed[2] / length));
}
