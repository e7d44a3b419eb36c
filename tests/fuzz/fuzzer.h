// The functions by which libFuzzer and a target know each other.
#pragma once

#include "tests/support/fuzzing/fuzz_checks.h"

// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
// NOLINTEND(readability-identifier-naming)
