// Arithmetic on several joints or contacts at once, one in each SIMD lane. The headers of this
// folder are compiled twice: eight lanes wide for AVX2, and four for any processor. No lane's
// result depends on another's, and both use the same IEEE operations, so both give the same bits.
// WIDE is the namespace of each build: `avx2` or `portable`.
#pragma once

#include "physics/wide/simd/kernels.hpp"

namespace gore::WIDE {

#ifdef WIDE_AVX2
constexpr int LANES = 8;
#else
constexpr int LANES = 4;
#endif

using Floats = float __attribute__((vector_size(sizeof(float) * LANES)));
/// A comparison sets all of a lane's bits, or none.
using Mask = int32_t __attribute__((vector_size(sizeof(int32_t) * LANES)));

#define LANEWISE inline __attribute__((always_inline))

struct Vectors {
    Floats x, y, z;
};

/// Four floats from each lane: a rotation, or a vector and its padding.
struct Vectors4 {
    Vectors v;
    Floats w;
};

#ifdef WIDE_AVX2

LANEWISE Floats splat(float value) {
    return _mm256_set1_ps(value);
}
LANEWISE Floats square_root(Floats value) {
    return _mm256_sqrt_ps(value);
}
LANEWISE Floats minimum(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}
LANEWISE Floats maximum(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}
LANEWISE unsigned lane_bits(Mask mask) {
    return unsigned(_mm256_movemask_ps(Floats(mask)));
}

LANEWISE Vectors4 transposed(Floats a, Floats b, Floats c, Floats d) {
    Floats ab = _mm256_unpacklo_ps(a, b), cd = _mm256_unpacklo_ps(c, d);
    Floats ab_high = _mm256_unpackhi_ps(a, b), cd_high = _mm256_unpackhi_ps(c, d);
    return {{_mm256_shuffle_ps(ab, cd, 0x44), _mm256_shuffle_ps(ab, cd, 0xEE),
             _mm256_shuffle_ps(ab_high, cd_high, 0x44)},
            _mm256_shuffle_ps(ab_high, cd_high, 0xEE)};
}

/// Loads four floats from `place(lane)` for each lane, and transposes them.
template <typename Place> LANEWISE Vectors4 gather(Place place) {
    return transposed(
        _mm256_loadu2_m128(place(4), place(0)), _mm256_loadu2_m128(place(5), place(1)),
        _mm256_loadu2_m128(place(6), place(2)), _mm256_loadu2_m128(place(7), place(3)));
}

template <typename Place> LANEWISE void scatter(const Vectors4 &values, Place place) {
    Vectors4 rows = transposed(values.v.x, values.v.y, values.v.z, values.w);
    _mm256_storeu2_m128(place(4), place(0), rows.v.x);
    _mm256_storeu2_m128(place(5), place(1), rows.v.y);
    _mm256_storeu2_m128(place(6), place(2), rows.v.z);
    _mm256_storeu2_m128(place(7), place(3), rows.w);
}

template <typename Value> LANEWISE Floats from_lanes(Value value) {
    return Floats{value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)};
}

#else

template <typename Value> LANEWISE Floats from_lanes(Value value) {
    return Floats{value(0), value(1), value(2), value(3)};
}

LANEWISE Floats splat(float value) {
    return Floats{value, value, value, value};
}
LANEWISE Floats square_root(Floats value) {
    return from_lanes([&](int lane) { return std::sqrt(value[lane]); });
}
LANEWISE Floats minimum(Floats a, Floats b) {
    return a < b ? a : b;
}
LANEWISE Floats maximum(Floats a, Floats b) {
    return a > b ? a : b;
}
LANEWISE unsigned lane_bits(Mask mask) {
    mask &= Mask{1, 2, 4, 8};
    return unsigned(mask[0] | mask[1] | mask[2] | mask[3]);
}

template <typename Place> LANEWISE Vectors4 gather(Place place) {
    Floats a, b, c, d;
    std::memcpy(&a, place(0), sizeof a);
    std::memcpy(&b, place(1), sizeof b);
    std::memcpy(&c, place(2), sizeof c);
    std::memcpy(&d, place(3), sizeof d);
    auto column = [&](int i) { return Floats{a[i], b[i], c[i], d[i]}; };
    return {{column(0), column(1), column(2)}, column(3)};
}

template <typename Place> LANEWISE void scatter(const Vectors4 &values, Place place) {
    for (int lane = 0; lane < LANES; lane++) {
        Floats row = {values.v.x[lane], values.v.y[lane], values.v.z[lane], values.w[lane]};
        std::memcpy(place(lane), &row, sizeof row);
    }
}

#endif

LANEWISE Floats absolute(Floats value) {
    return Floats(Mask(value) & INT32_MAX);
}
LANEWISE Floats clamp(Floats value, Floats low, Floats high) {
    return minimum(maximum(value, low), high);
}

/// As `std::atan2`, to 0.00002 radians: a minimax polynomial on one octant, then reflections.
LANEWISE Floats arc_tangent(Floats y, Floats x) {
    Floats rise = absolute(y), run = absolute(x);
    Floats t = minimum(rise, run) / maximum(maximum(rise, run), splat(1e-20f)), s = t * t;
    Floats angle =
        t * (0.999866f + s * (-0.3302995f + s * (0.180141f + s * (-0.085133f + s * 0.0208351f))));
    angle = rise > run ? SIMD_HALF_PI - angle : angle;
    angle = x < 0 ? SIMD_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

} // namespace gore::WIDE
