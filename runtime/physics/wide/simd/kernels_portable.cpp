#define WIDE portable
#include "physics/wide/simd/bundles.hpp"

const gore::Kernels &gore::portable_kernels() {
    return portable::kernels;
}
