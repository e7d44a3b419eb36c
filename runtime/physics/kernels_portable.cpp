#define WIDE portable
#include "physics/wide/bundles.hpp"

const gore::Kernels &gore::portable_kernels() {
    return portable::kernels;
}
