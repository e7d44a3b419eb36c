#include "effects/surface/blood_drop.h"

static float lattice_value(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t bits = (x * 0x8da6b343U) ^ (y * 0xd8163841U) ^ (z * 0xcb1ab31fU);
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13U)) * 0x297a2d39U;
    return (float)(bits >> 8U) / (float)(1U << 23U) - 1;
}

float surface_noise(Vec3 point, float size) {
    // Turned, so that the lattice lines up with no floor or wall.
    Vec3 turned = v3(v3_dot(point, v3(0.64f, 0.48f, 0.6f)), v3_dot(point, v3(-0.6f, 0.8f, 0)),
                     v3_dot(point, v3(-0.48f, -0.36f, 0.8f)));
    uint32_t cell[3];
    float weights[3][2], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float place = turned.raw[axis] / size, whole = floorf(place), part = place - whole;
        cell[axis] = (uint32_t)(int64_t)whole;
        weights[axis][1] = part * part * (3 - 2 * part);
        weights[axis][0] = 1 - weights[axis][1];
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t x = corner & 1U, y = corner >> 1U & 1U, z = corner >> 2U;
        sum += weights[0][x] * weights[1][y] * weights[2][z] *
               lattice_value(cell[0] + x, cell[1] + y, cell[2] + z);
    }
    return sum;
}
