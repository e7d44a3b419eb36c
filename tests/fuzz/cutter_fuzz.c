#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_cutter(bytes, size);
    return 0;
}
