// Everything that other files share is included first, so that none of it is compiled for AVX2.
#include "physics/wide/simd/kernels.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define WIDE avx2
#define WIDE_LANES 8
#include "physics/wide/simd/bundles.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

const gore::Kernels *gore::avx2_kernels() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) return &avx2::kernels;
#endif
    return nullptr;
}
