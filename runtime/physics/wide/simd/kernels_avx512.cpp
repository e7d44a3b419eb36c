// Everything that other files share is included first, so that none of it is compiled for AVX-512.
#include "physics/wide/simd/kernels.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512vl"))),                 \
                             apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq,avx512vl")
#endif

#define WIDE avx512
#define WIDE_LANES 16
#include "physics/wide/simd/bundles.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

const gore::Kernels *gore::avx512_kernels() {
#if defined(__x86_64__)
    // Processors from before VBMI2 slow their clocks down for AVX-512, and the host's code with it.
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512vbmi2"))
        return &avx512::kernels;
#endif
    return nullptr;
}
