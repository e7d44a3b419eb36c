#include "effects/surface/blood_drop.h"

#include "base/float4.h"

typedef uint32_t Bits4 __attribute__((vector_size(16)));

/// From -1 to 1, for each of four corners whose coordinates have been mixed into `bits`.
static Float4 lattice_values(Bits4 bits) {
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13U)) * 0x297a2d39U;
    return _mm_cvtepi32_ps((__m128i)(bits >> 8U)) / (float)(1U << 23U) - 1;
}

/// Value noise, with a lane for each axis, and then for each corner of a face of the lattice's
/// cell.
float surface_noise(Vec3 point, float size) {
    // Turned, so that the lattice lines up with no floor or wall.
    Float4 turned = _mm_setr_ps(0.64f, -0.6f, -0.48f, 0) * point.x +
                    _mm_setr_ps(0.48f, 0.8f, -0.36f, 0) * point.y +
                    _mm_setr_ps(0.6f, 0, 0.8f, 0) * point.z;
    Float4 place = turned / size, whole = float4_floor(place), part = place - whole;
    Float4 high = part * part * (3 - 2 * part), low = 1 - high;
    Bits4 cell = (Bits4)_mm_cvttps_epi32(whole);

    const uint32_t steps[] = {0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
    Bits4 face = (cell[0] * steps[0] + (Bits4){0, steps[0], 0, steps[0]}) ^
                 (cell[1] * steps[1] + (Bits4){0, 0, steps[1], steps[1]});
    Float4 weights = _mm_setr_ps(low[0], high[0], low[0], high[0]) *
                     _mm_setr_ps(low[1], low[1], high[1], high[1]);
    Float4 front = weights * low[2] * lattice_values(face ^ cell[2] * steps[2]);
    Float4 back = weights * high[2] * lattice_values(face ^ (cell[2] + 1) * steps[2]);
    return front[0] + front[1] + front[2] + front[3] + back[0] + back[1] + back[2] + back[3];
}
