// Arithmetic on several joints or contacts at once, one in each SIMD lane. The headers of this
// folder are compiled three times: sixteen lanes wide for AVX-512, eight for AVX2, and four for any
// processor. No lane's result depends on another's, and all use the same IEEE operations, so all
// give the same bits. WIDE is the namespace of each build, and WIDE_LANES its width.
#pragma once

#include "physics/wide/simd/kernels.hpp"

namespace gore::WIDE {

constexpr int LANES = WIDE_LANES;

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

/// Eight floats from each lane, such as a pose.
struct Vectors8 {
    Vectors4 first, second;
};

#if WIDE_LANES == 16

LANEWISE Floats splat(float value) {
    return _mm512_set1_ps(value);
}
// The forms without a mask draw a false warning from GCC 12.
constexpr __mmask16 ALL_LANES = 0xFFFF;
LANEWISE Floats square_root(Floats value) {
    return _mm512_maskz_sqrt_ps(ALL_LANES, value);
}
LANEWISE Floats minimum(Floats a, Floats b) {
    return _mm512_maskz_min_ps(ALL_LANES, a, b);
}
LANEWISE Floats maximum(Floats a, Floats b) {
    return _mm512_maskz_max_ps(ALL_LANES, a, b);
}
LANEWISE unsigned lane_bits(Mask mask) {
    return _mm512_movepi32_mask(__m512i(mask));
}

LANEWISE Vectors4 transposed(Floats a, Floats b, Floats c, Floats d) {
    Floats ab = _mm512_shuffle_ps(a, b, 0x44), cd = _mm512_shuffle_ps(c, d, 0x44);
    Floats ab_high = _mm512_shuffle_ps(a, b, 0xEE), cd_high = _mm512_shuffle_ps(c, d, 0xEE);
    return {{_mm512_shuffle_ps(ab, cd, 0x88), _mm512_shuffle_ps(ab, cd, 0xDD),
             _mm512_shuffle_ps(ab_high, cd_high, 0x88)},
            _mm512_shuffle_ps(ab_high, cd_high, 0xDD)};
}

/// Every fourth lane's floats, from `first` on.
template <typename Place> LANEWISE Floats load_row(Place place, int first) {
    Floats row = _mm512_maskz_broadcast_f32x4(ALL_LANES, _mm_loadu_ps(place(first)));
    row = _mm512_insertf32x4(row, _mm_loadu_ps(place(first + 4)), 1);
    row = _mm512_insertf32x4(row, _mm_loadu_ps(place(first + 8)), 2);
    return _mm512_insertf32x4(row, _mm_loadu_ps(place(first + 12)), 3);
}

template <typename Place> LANEWISE void store_row(Floats row, Place place, int first) {
    _mm_storeu_ps(place(first), __m128{row[0], row[1], row[2], row[3]});
    _mm_storeu_ps(place(first + 4), _mm512_maskz_extractf32x4_ps(0xFF, row, 1));
    _mm_storeu_ps(place(first + 8), _mm512_maskz_extractf32x4_ps(0xFF, row, 2));
    _mm_storeu_ps(place(first + 12), _mm512_maskz_extractf32x4_ps(0xFF, row, 3));
}

template <typename Place> LANEWISE Vectors4 gather(Place place) {
    return transposed(load_row(place, 0), load_row(place, 1), load_row(place, 2),
                      load_row(place, 3));
}

template <typename Place> LANEWISE void scatter(const Vectors4 &values, Place place) {
    Vectors4 rows = transposed(values.v.x, values.v.y, values.v.z, values.w);
    store_row(rows.v.x, place, 0);
    store_row(rows.v.y, place, 1);
    store_row(rows.v.z, place, 2);
    store_row(rows.w, place, 3);
}

template <typename Value> LANEWISE Floats from_lanes(Value value) {
    return Floats{value(0),  value(1),  value(2),  value(3), value(4),  value(5),
                  value(6),  value(7),  value(8),  value(9), value(10), value(11),
                  value(12), value(13), value(14), value(15)};
}

/// As two gathers of neighbouring floats, with half the loads.
template <typename Place> LANEWISE Vectors8 gather_eight(Place place) {
    Floats firsts[4], seconds[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        Floats halves[2];
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            const int lane = row + 8 * half;
            halves[half] = _mm512_insertf32x8(
                _mm512_maskz_broadcast_f32x8(ALL_LANES, _mm256_loadu_ps(place(lane))),
                _mm256_loadu_ps(place(lane + 4)), 1);
        }
        firsts[row] = _mm512_maskz_shuffle_f32x4(ALL_LANES, halves[0], halves[1], 0x88);
        seconds[row] = _mm512_maskz_shuffle_f32x4(ALL_LANES, halves[0], halves[1], 0xDD);
    }
    return {transposed(firsts[0], firsts[1], firsts[2], firsts[3]),
            transposed(seconds[0], seconds[1], seconds[2], seconds[3])};
}

template <typename Place> LANEWISE void scatter_eight(const Vectors8 &values, Place place) {
    const Vectors4 &a = values.first, &b = values.second;
    Vectors4 of_a = transposed(a.v.x, a.v.y, a.v.z, a.w),
             of_b = transposed(b.v.x, b.v.y, b.v.z, b.w);
    const Floats firsts[] = {of_a.v.x, of_a.v.y, of_a.v.z, of_a.w};
    const Floats seconds[] = {of_b.v.x, of_b.v.y, of_b.v.z, of_b.w};
    const Mask picks = {0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23};
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            const int lane = row + 8 * half;
            Floats both =
                _mm512_permutex2var_ps(firsts[row], __m512i(picks + 8 * half), seconds[row]);
            std::memcpy(place(lane), &both, sizeof both / 2);
            _mm256_storeu_ps(place(lane + 4), _mm512_maskz_extractf32x8_ps(0xFF, both, 1));
        }
    }
}

#elif WIDE_LANES == 8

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

#if WIDE_LANES < 16

template <typename Place> LANEWISE Vectors8 gather_eight(Place place) {
    return {gather(place), gather([&](int lane) { return place(lane) + 4; })};
}

template <typename Place> LANEWISE void scatter_eight(const Vectors8 &values, Place place) {
    scatter(values.first, place);
    scatter(values.second, [&](int lane) { return place(lane) + 4; });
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
