// Four floats at once, with C's operators. Other operations are SSE2's, which base/math.h provides
// on every processor with the same results.
#pragma once

#include "base/math.h"

#include <string.h>

// Whether functions can be compiled for AVX2. The processor must still be asked before one is run.
#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define HAS_AVX2_PATH 1
#else
#define HAS_AVX2_PATH 0
#endif

typedef __m128 Float4;

/// The memory need not be aligned. After a vector of three, the fourth lane is whatever follows.
static inline Float4 float4_load(const void *floats) {
    Float4 value;
    memcpy(&value, floats, sizeof value);
    return value;
}

static inline void float4_store(void *floats, Float4 value) {
    memcpy(floats, &value, sizeof value);
}

static inline Float4 float4_from_v3(Vec3 v, float last) {
    return _mm_setr_ps(v.x, v.y, v.z, last);
}

static inline Float4 float4_from_bytes(const uint8_t bytes[4]) {
    int32_t packed = 0;
    memcpy(&packed, bytes, sizeof packed);
    __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(
        _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(packed), zero), zero));
}

/// Truncates, and clamps to 0..255.
static inline void float4_to_bytes(Float4 value, uint8_t bytes[4]) {
    __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(value), _mm_setzero_si128());
    int32_t packed = _mm_cvtsi128_si32(_mm_packus_epi16(words, words));
    memcpy(bytes, &packed, sizeof packed);
}

/// A lane that is not a number becomes 0.
static inline Float4 float4_clamp_zo(Float4 value) {
    return _mm_min_ps(_mm_max_ps(value, _mm_setzero_ps()), _mm_set1_ps(1));
}

static inline Float4 float4_floor(Float4 value) {
    Float4 truncated = _mm_cvtepi32_ps(_mm_cvttps_epi32(value));
    Float4 lowered = truncated - _mm_and_ps(_mm_cmplt_ps(value, truncated), _mm_set1_ps(1));
    Float4 has_fraction = _mm_cmplt_ps(glmm_abs(value), _mm_set1_ps(0x1p23f));
    return _mm_or_ps(_mm_and_ps(has_fraction, lowered), _mm_andnot_ps(has_fraction, value));
}

static inline Float4 float4_lerp(Float4 from, Float4 to, float share) {
    return from + (to - from) * share;
}

/// Bit `i` is set if `a[i] < b[i]`.
static inline unsigned float4_less(Float4 a, Float4 b) {
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
}

static inline Quat quat_from_float4(Float4 value) {
    Quat quat;
    float4_store(&quat, value);
    return quat;
}

/// `quat_slerp`, for loops over bones: a call passes a quaternion in halves, which is slow.
static inline Float4 float4_slerp(Float4 from, Float4 to, float t) {
    // Exactly, so that what has come to rest is drawn the same in every frame.
    if (_mm_movemask_ps(_mm_cmpeq_ps(from, to)) == 0xF) return from;
    float cosine = glmm_dot(from, to);
    float sign = cosine < 0 ? -1.0f : 1.0f;
    float from_share = 1 - t, to_share = t;
    // Within a few degrees, the chord is as good as the arc and needs no division by a tiny sine.
    if (cosine * sign < 0.9995f) {
        float angle = acosf(cosine * sign);
        from_share = sinf(from_share * angle);
        to_share = sinf(to_share * angle);
    }
    Float4 blend = from * from_share + to * (to_share * sign), squares = glmm_vdot(blend, blend);
    if (squares[0] <= 0) return _mm_setr_ps(0, 0, 0, 1);
    return blend / _mm_sqrt_ps(squares);
}
