#define WIDE portable
#define WIDE_LANES 4
#include "physics/wide/simd/bundles.hpp"

const gore::Kernels &gore::portable_kernels() {
    return portable::kernels;
}
